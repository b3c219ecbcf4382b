"""The ways in which a search can end."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.search.cost import Numbers

LONG_PATH = 100_000


def as_path(*parts: Iterable[int]) -> Sequence[int]:
    """Join runs of nodes into a list or, since a huge list is slow to free, into an array."""
    if len(parts) == 1 and isinstance(parts[0], array):
        return parts[0] if len(parts[0]) > LONG_PATH else parts[0].tolist()
    path = array("q")
    for part in parts:
        if isinstance(part, np.ndarray):
            path.frombytes(np.ascontiguousarray(part, np.int64).view(np.uint8).data)
        else:
            path.extend(part)
    return path if len(path) > LONG_PATH else path.tolist()


@dataclass(frozen=True)
class Found:
    path: Sequence[int]
    """The path lists every node from the start to the goal, both included."""
    cost: int

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @cached_property
    def nodes(self) -> Numbers:
        return np.asarray(self.path, np.int64)


@dataclass(frozen=True)
class Unreachable:
    """The search has shown that there is no path."""


@dataclass(frozen=True)
class Impossible(Unreachable):
    """There is no path, for a reason that was known without a search."""

    reason: str


@dataclass(frozen=True)
class OverBudget:
    """The search was stopped after this many events. There may or may not be a path."""

    budget: int


@dataclass(frozen=True)
class Halted(OverBudget):
    """The search was stopped by the user, or by some limit other than its budget."""

    cause: str
    remedy: str


@dataclass(frozen=True)
class Refused:
    """The method cannot search this layout, and did not try."""

    reason: str


@dataclass(frozen=True)
class Stale(Refused):
    """What the method prepared no longer holds, because the ground has changed."""

    change: str


Outcome = Found | Unreachable | OverBudget | Refused
