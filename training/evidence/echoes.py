"""Groups of passages that repeat a task's own words, in the frames of frames.tsv.

The written pairs word each deed differently from its duty, and each trap alike. Trained on those alone, the judge
takes a plain "Operated a forklift" for a trap.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
SEED, GROUPS = 7, 600


class Verbs:
    """Takes a spelling for right if the written cases and pairs use it."""

    def __init__(self) -> None:
        files = sorted([*HERE.parent.glob("cases/*.toml"), *HERE.parent.glob("pairs/*.tsv")])
        self.words = set(re.findall("[a-z]+", " ".join(file.read_text() for file in files).lower()))
        lines = (HERE.parent.parent / "data/evidence/irregular-verbs.tsv").read_text().splitlines()[:0:-1]
        self.irregular = {present: past for past, present in map(str.split, lines)}

    def forms(self, phrase: str) -> dict[str, str] | None:
        verb, _, rest = phrase.partition(" ")
        verb = verb.lower()
        stems = [verb + verb[-1], verb.removesuffix("e"), verb[:-1] + "i"]
        past = self.irregular.get(verb) or next((f"{stem}ed" for stem in stems if f"{stem}ed" in self.words), None)
        if not past or not rest or rest.startswith(("and ", "or ")):
            return None
        doubles = past.startswith(stems[0])
        present = re.sub("(?<=[^aeiou])ys$", "ies", re.sub("(s|sh|ch|x)s$", r"\1es", f"{verb}s"))
        forms = {"do": verb, "did": past, "does": present, "doing": stems[0 if doubles else 1] + "ing"}
        return {name: f"{form} {rest}" for name, form in forms.items()}


def core(task: str) -> str:
    """The verb and its object."""
    return re.split(r"[,.]| (?:using|to|for|in|by|with|according|as|that|when|during|on|at|from) ", task)[0]


def groups(tasks: list[dict[str, str]]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each duty with its labelled passages."""
    chance, verbs = random.Random(SEED), Verbs()
    frames = [line.split("\t") for line in (HERE / "frames.tsv").read_text().splitlines()[1:]]
    deeds, traps = ([frame for frame in frames if (frame[0] == "shows") == shows] for shows in (True, False))
    jobs = defaultdict(list)
    for row in tasks:
        if len(core(row["Task"]).split()) <= 6 and (forms := verbs.forms(core(row["Task"]))):
            jobs[row["O*NET-SOC Code"]].append((row["Task"], forms))

    def fill(frame: str, forms: dict[str, str], other: dict[str, str]) -> str:
        text = frame.format(**forms, **{f"other_{name}": form for name, form in other.items()})
        return text if text.startswith("o ") else text[0].upper() + text[1:]

    for job in chance.sample([job for job in jobs.values() if len(job) > 1], GROUPS):
        (task, forms), (_, other) = chance.sample(job, 2)
        # A task's first few words show it only where they are most of it.
        is_whole = len(task) < 2 * len(forms["do"])
        duty = task if is_whole else chance.choice([forms["do"], core(task)])
        passages = [
            (kind, fill(frame, forms, other)) for kind, frame in chance.sample(deeds, 2) + chance.sample(traps, 2)
        ]
        plain = chance.choice([frame for _, frame in deeds if "other_" not in frame])
        yield duty, [*passages, ("neighbour", fill(plain, other, forms))]
