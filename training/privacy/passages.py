"""The labelled passages, and how they are cut into tokens."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
# One case in this many is held out.
HELD_OUT = 4
BREAK = re.compile(r"\n|(?<=[a-z0-9)]{2}[.!?]) +|;|--")
# Most remarks on a spouse are neither clearly private nor work.
DOUBTFUL = re.compile(r"\b(wife|husband|married)\b", re.IGNORECASE)


@dataclass
class Corpus:
    work: list[str]
    held_out: list[str]
    # The held-out passages that hold a phrase labelled as evidence of a duty.
    held_out_evidence: list[str]


def tokens(text: str) -> list[str]:
    """Runs of ASCII letters in lower case, "0" for each run of digits, and the signs $, % and :."""
    return [token.lower() for token in re.findall("[A-Za-z]+|0|[$%:]", re.sub("[0-9]+", "0", text))]


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if line and not line.startswith("#")]


def cut(text: str) -> list[str]:
    return [passage.strip() for passage in BREAK.split(text) if tokens(passage)]


def read_corpus(folder: Path) -> Corpus:
    """The evidence model's pairs and cases, without their private and doubtful passages."""
    corpus = Corpus([], [], [])
    for path in sorted(folder.glob("pairs/*.tsv")):
        rows = [line.split("\t") for line in lines(path)]
        corpus.work += [row[-1] for row in rows if row[0] not in ("duty", "done-to")]
    for number, path in enumerate(sorted(folder.glob("cases/*.toml"))):
        case = tomllib.loads(path.read_text())
        passages = [passage for document in case["documents"] for passage in cut(document["text"])]
        if number % HELD_OUT:
            corpus.work += passages
            continue
        shown = [phrases for sheet in case["worksheets"] for phrases in sheet.get("shows", {}).values()]
        parts = {part for phrases in shown for phrase in phrases for part in cut(phrase)}
        corpus.held_out += passages
        corpus.held_out_evidence += [passage for passage in passages if any(part in passage for part in parts)]
    private = set(lines(HERE / "private-in-cases.txt"))
    corpus.work = [text for text in dict.fromkeys(corpus.work) if text not in private and not DOUBTFUL.search(text)]
    return corpus
