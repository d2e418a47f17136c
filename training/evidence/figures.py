"""How well the judge does on held-out clients and pairs."""

from dataclasses import dataclass

import torch
from corpus import BORDERLINE, SHOWS, Corpus, Sheet
from network import Judge
from torch import Tensor

QUOTES = 3


@dataclass
class Figures:
    threshold: float
    first_quote_right: float
    tasks_found: float
    unrelated_rows_clean: float

    def __str__(self) -> str:
        return f"{self.first_quote_right:.3f}/{self.tasks_found:.3f}/{self.unrelated_rows_clean:.3f} at {self.threshold:.2f}"


@torch.no_grad()
def chances(judge: Judge, sheet: Sheet, offset: float = 0.0) -> Tensor:
    texts = judge.encode(sheet.duties + sheet.passages)
    same_work, did_it = judge.compare(texts[: len(sheet.duties)], texts[len(sheet.duties) :])
    return (same_work + offset).sigmoid() * did_it.sigmoid()


def curve(cases: list[Sheet], scores: list[Tensor]) -> list[Figures]:
    """The worksheets' figures at each threshold. A first quote that is borderline counts neither way."""
    labelled = [torch.tensor(case.labels) for case in cases]
    ranked = [each.topk(QUOTES) for each in scores]
    best = torch.cat([top.values for top in ranked])
    labels = torch.cat([each.gather(1, top.indices) for each, top in zip(labelled, ranked, strict=True)])
    is_control = torch.tensor([each for case in cases for each in case.is_control])
    is_shown = torch.cat([(each == SHOWS).any(1) for each in labelled]) & ~is_control

    def at(threshold: float) -> Figures:
        is_quoted = best >= threshold
        right, wrong = (is_quoted[:, 0] & (labels[:, 0] == label) for label in (SHOWS, 0.0))
        found = (is_quoted & (labels == SHOWS)).any(1)
        precision = right[(right | wrong) & ~is_control].float().mean().nan_to_num()
        shares = (precision, found[is_shown].float().mean(), 1 - wrong[is_control].float().mean())
        return Figures(threshold, *map(float, shares))

    return [at(step / 100) for step in range(1, 100)]


def summary(points: list[Figures]) -> str:
    nearest = [min(points, key=lambda point: abs(point.tasks_found - found)) for found in (0.5, 0.6, 0.7)]
    return "right/found/clean " + ", ".join(map(str, nearest))


def report(judge: Judge, held_out: Corpus) -> str:
    judge.eval()
    points = curve(held_out.cases, [chances(judge, case) for case in held_out.cases])
    passed = torch.cat([chances(judge, group, 10 * judge.few.item())[0] for group in held_out.groups]) >= 0.5
    labels = torch.tensor([label for group in held_out.groups for label in group.labels[0]])
    found, rejected = passed[labels == SHOWS].float().mean(), (~passed)[labels < BORDERLINE].float().mean()
    return f"{summary(points)}; pairs found {found:.3f}, rejected {rejected:.3f}"
