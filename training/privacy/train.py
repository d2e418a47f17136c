"""Trains the classifier of private passages, and writes data/documents/privacy.bin and probes.tsv."""

import argparse
from pathlib import Path

import torch
from network import EDGE, UNKNOWN, Network
from passages import HERE, lines, read_corpus, tokens
from torch import Tensor, nn
from vectors import embed, known_words

DATA = HERE.parent.parent / "data"
STEPS = 1200
# The private passages, hard negatives and other passages of one step.
BATCH = (40, 32, 56)
MAX_TOKENS = 40
WORDS = 19_000
VECTOR_SCALE = 0.15
FLAG_SCALE = 2.0
NOISE = 0.8
WORD_DROPOUT = 0.05
PREFIX_LENGTHS = range(20, 4, -1)
PROBES = [
    "His knee gives out on stairs.",
    "- MNG'D $1,250.50/mo; 98% on time: E-5s & 2LTs",
    "Zoë’s fiancé — İK ٣ ２ — is ill",
    "[masked] was rehospitalized with qzxv arthritislike pains",
    "Yes",
]


def features(model: Path, words: list[str], matters: set[str]) -> Tensor:
    """For the edge, the unknown word and each word: its vector, and whether it is a matter, a past tense or a plural."""
    vectors = nn.functional.normalize(torch.from_numpy(embed(model, words)))
    vectors = (vectors - vectors.mean(0)) / (vectors - vectors.mean(0)).std()
    past = {line.split("\t")[0] for line in lines(DATA / "evidence/irregular-verbs.tsv")[1:]}
    flags = torch.tensor([[word in matters, word.endswith("ed") or word in past, word.endswith("s")] for word in words])
    known = torch.cat([vectors * VECTOR_SCALE, flags * FLAG_SCALE], 1)
    return torch.cat([torch.randn(1, known.shape[1]) * VECTOR_SCALE, torch.zeros(1, known.shape[1]), known])


def encode(passages: list[str], rows: dict[str, int]) -> Tensor:
    def row(token: str) -> int:
        forms = [token, *(token[:length] for length in PREFIX_LENGTHS)]
        return next((rows[form] for form in forms if form in rows), UNKNOWN)

    encoded = [[row(token) for token in tokens(passage)[:MAX_TOKENS]] for passage in passages]
    return torch.tensor([[EDGE, *passage] + [EDGE] * (MAX_TOKENS + 1 - len(passage)) for passage in encoded])


def fit(table: Tensor, kinds: list[Tensor]) -> Network:
    network = Network(table.shape[1])
    optimizer = torch.optim.AdamW(network.parameters(), 0.01, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, STEPS)
    labels = (torch.arange(sum(BATCH)) < BATCH[0]).float()
    # Noise on the vectors makes a word's weights hold for its neighbours too.
    noise = torch.randn(4096, table.shape[1]) * NOISE * VECTOR_SCALE
    for _ in range(STEPS):
        rows = torch.cat([kind[torch.randint(len(kind), (count,))] for kind, count in zip(kinds, BATCH, strict=True)])
        rows = rows[:, : int((rows != EDGE).sum(1).max()) + 2]
        rows = rows.masked_fill((torch.rand(rows.shape) < WORD_DROPOUT) & (rows != EDGE), UNKNOWN)
        used, rows = rows.unique(return_inverse=True)
        words = network.words(table[used] + noise[torch.randint(len(noise), used.shape)])
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(network.score(words, rows), labels).backward()
        optimizer.step()
        schedule.step()
    return network.requires_grad_(False)


def export(network: Network, table: Tensor, rows: dict[str, int], seen: set[str]) -> None:
    """Writes the layers as 32-bit floats, then for each word its signed bytes, its letters and a line end."""
    quantized = (network.words(table) * 127).round()
    alone = network.score(quantized / 127, torch.tensor([[EDGE, row, EDGE] for row in range(len(table))])).tolist()
    # Of the words that training never saw, the most harmless are left out.
    kept = sorted(rows, key=lambda word: (word not in seen, -alone[rows[word]]))[:WORDS]
    rows = {word: rows[word] for word in sorted(kept)}
    layers = [network.detectors.weight.T, network.detectors.bias, network.weights.weight, network.weights.bias]
    parts = [layer.numpy().astype("<f4").tobytes() for layer in layers]
    for word, row in {"<edge>": EDGE, "<unknown>": UNKNOWN, **rows}.items():
        parts.append(quantized[row].to(torch.int8).numpy().tobytes() + word.encode() + b"\n")
    (DATA / "documents/privacy.bin").write_bytes(b"".join(parts))

    scores = network.score(quantized / 127, encode(PROBES, rows)).tolist()
    probes = [f"{text}\t{' '.join(tokens(text))}\t{score:.4f}\n" for text, score in zip(PROBES, scores, strict=True)]
    (HERE / "probes.tsv").write_text("".join(probes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the folder of all-MiniLM-L6-v2 in dutyref's cache")
    parser.add_argument("--corpus", type=Path, default=HERE.parent, help="the folder that holds pairs/ and cases/")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)

    private = lines(HERE / "private.txt") + lines(HERE / "private-in-cases.txt")
    kinds = [private, lines(HERE / "work.txt"), read_corpus(arguments.corpus).work]
    matters = {word for line in lines(HERE / "matters.txt") for word in line.split()}
    seen = matters | {token for kind in kinds for passage in kind for token in tokens(passage)}
    words = sorted(seen.union(known_words(arguments.model)))
    rows = {word: row for row, word in enumerate(words, UNKNOWN + 1)}
    table = features(arguments.model, words, matters)
    export(fit(table, [encode(kind, rows) for kind in kinds]), table, rows, seen)


if __name__ == "__main__":
    main()
