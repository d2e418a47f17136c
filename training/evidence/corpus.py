"""The labelled texts, as prepare.py writes them."""

import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path

SHOWS, BORDERLINE = 1.0, 0.5


@dataclass
class Sheet:
    """One client's passages against their duties, one group of single pairs, or deeds for one occupation's tasks."""

    name: str
    passages: list[str]
    # None where no label tells.
    is_deed: list[bool | None]
    duties: list[str] = field(default_factory=list)
    # For each duty, a label for each passage.
    labels: list[list[float]] = field(default_factory=list)
    occupations: list[str] = field(default_factory=list)
    is_control: list[bool] = field(default_factory=list)

    def add(self, duty: str, labels: list[float], occupation: str, is_control: bool) -> None:
        self.duties.append(duty)
        self.labels.append(labels)
        self.occupations.append(occupation)
        self.is_control.append(is_control)

    def is_held_out(self) -> bool:
        """By name, so that new data moves no client across the line."""
        return zlib.crc32(self.name.encode()) % 7 == 0


@dataclass
class Corpus:
    cases: list[Sheet]
    groups: list[Sheet]
    jobs: list[Sheet]

    @staticmethod
    def read(path: Path) -> "Corpus":
        parts = json.loads(path.read_text())
        return Corpus(*([Sheet(**sheet) for sheet in parts[kind]] for kind in ("cases", "groups", "jobs")))

    def part(self, held_out: bool) -> "Corpus":
        kinds = (self.cases, self.groups, self.jobs)
        return Corpus(*([sheet for sheet in sheets if sheet.is_held_out() == held_out] for sheets in kinds))
