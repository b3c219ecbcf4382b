"""A network as flat arrays, which the plain searches and the compiled ones both read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from core.search.cost import Flags, Numbers
from core.search.problem import Problem

Nodes = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Arcs:
    """A directed graph in compressed sparse row form.

    The arcs that leave node n are rows `firsts[n]` up to `firsts[n + 1]`, sorted by their ends.
    """

    firsts: Nodes
    ends: Nodes
    costs: Numbers

    @classmethod
    def of(cls, size: int, tails: np.ndarray, heads: np.ndarray, costs: Numbers) -> "Arcs":
        """Build a graph from unsorted arcs. Of parallel arcs, only the cheapest is kept."""
        keys = tails.astype(np.int64) * size + heads
        order = np.argsort(keys, kind="stable")
        begins = np.flatnonzero(np.diff(keys[order], prepend=-1))
        cheapest = np.minimum.reduceat(costs[order], begins) if len(keys) else costs
        counts = np.bincount(tails[order[begins]], minlength=size)
        firsts = np.append(0, counts.cumsum()).astype(np.int32)
        return cls(firsts, heads[order[begins]].astype(np.int32), cheapest)

    @property
    def size(self) -> int:
        return len(self.firsts) - 1

    @cached_property
    def most_from_one(self) -> int:
        return int(np.diff(self.firsts).max())

    def span(self, node: int) -> slice:
        return slice(*self.firsts.data[node : node + 2])

    def find(self, tail: int, head: int) -> int | None:
        """Return the row of the arc from one node to another, or None if there is none."""
        ends = self.ends.data[span := self.span(tail)].tolist()
        return span.start + ends.index(head) if head in ends else None

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        span = self.span(node)
        return list(zip(self.ends.data[span], self.costs.data[span], strict=True))

    def steps(self, nodes: Numbers) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        """Yield the tails, heads and costs of all the arcs that leave these nodes."""
        firsts, counts = self.firsts[nodes], self.firsts[nodes + 1] - self.firsts[nodes]
        rows = np.repeat(firsts - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        yield np.repeat(nodes, counts), self.ends[rows].astype(np.int64), self.costs[rows]

    def without(self, pairs: list[tuple[int, int]]) -> "Arcs":
        gone = sorted(at for pair in pairs if (at := self.find(*pair)) is not None)
        kept: Flags = np.ones(len(self.ends), bool)
        kept[gone] = False
        firsts = self.firsts - np.searchsorted(gone, self.firsts).astype(np.int32)
        return Arcs(firsts, self.ends[kept], self.costs[kept])


class OfArcs(Problem, Protocol):
    """A problem whose steps are all listed beforehand, as contraction hierarchies need."""

    arcs: Arcs
