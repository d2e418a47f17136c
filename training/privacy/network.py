"""The network. src/documents/privacy/classifier.rs computes the same score."""

import torch
from torch import Tensor, nn

WIDTH = 12
DETECTORS = 32
# The rows before the words': what lies beyond a passage's ends, and an unknown word.
EDGE, UNKNOWN = 0, 1


class Network(nn.Module):
    """Each detector looks at every token in its context, and the detectors' strongest responses are weighed."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.projection = nn.Linear(features, WIDTH)
        self.detectors = nn.Linear(4 * WIDTH, DETECTORS)
        self.weights = nn.Linear(DETECTORS, 1)

    def words(self, features: Tensor) -> Tensor:
        return self.projection(features).tanh()

    def score(self, words: Tensor, rows: Tensor) -> Tensor:
        """The log odds that each passage is private. A passage is its tokens' rows of `words`, between edges."""
        text = nn.functional.embedding(rows, words)
        before, token, after = text[:, :-2], text[:, 1:-1], text[:, 2:]
        earlier = before.cumsum(1) / torch.arange(1, before.shape[1] + 1)[:, None]
        responses = self.detectors(torch.cat([earlier, before, token, after], 2)).relu()
        return self.weights((responses * (rows != EDGE)[:, 1:-1, None]).max(1).values)[:, 0]
