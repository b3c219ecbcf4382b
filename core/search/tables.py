"""A number for each node, and the paths that are read out of such tables."""

from array import array
from collections.abc import Generator, Sequence
from itertools import pairwise
from typing import Protocol, TypeVar

import numpy as np

from core.search.cost import Numbers
from core.search.events import NO_PARENT
from core.search.outcome import as_path
from core.search.problem import Problem

T = TypeVar("T")

Pausing = Generator[None, None, T]
"""This is work within a search that has no events, and yields None to pause if it is long."""

VAST = 1 << 21
STRIDE = 2048
"""This many steps of a path are handled between pauses."""


class Table(Protocol):
    def __getitem__(self, node: int, /) -> int: ...

    def __setitem__(self, node: int, value: int, /) -> None: ...


class _Sparse(dict[int, int]):
    def __init__(self, default: int) -> None:
        self.default = default

    def __missing__(self, node: int) -> int:
        return self.default


class _Vast:
    """A table too large to fill in one frame. It stores differences, since zeros are free."""

    def __init__(self, size: int, default: int) -> None:
        self.default, self.differences = default, np.zeros(size, np.int64).data

    def __getitem__(self, node: int) -> int:
        return self.differences[node] + self.default

    def __setitem__(self, node: int, value: int) -> None:
        self.differences[node] = value - self.default


def table(problem: Problem, default: int) -> Table:
    """Return a number for each node: in an array if their count is known, or else a dict."""
    size = getattr(problem, "size", None)
    if size is None:
        return _Sparse(default)
    return _Vast(size, default) if size > VAST else np.full(size, default, np.int64).data


def fill(table: Table, nodes: Numbers, values: Numbers) -> None:
    """Set many numbers at once, in a table that is an array."""
    if isinstance(table, _Vast):
        np.asarray(table.differences)[nodes] = values.astype(np.int64) - table.default
    else:
        np.asarray(table)[nodes] = values


def follow(parents: Table, node: int) -> Pausing[Sequence[int]]:
    """Return the route to a node, found by following parents back to the start."""
    route = array("q")
    while node != NO_PARENT:
        route.append(node)
        node = parents[node]
        if len(route) % STRIDE == 0:
            yield None
    return as_path(route[::-1])


def step_cost(problem: Problem, here: int, there: int) -> int:
    return dict(problem.neighbours(here))[there]


def cost_of(problem: Problem, path: Sequence[int]) -> Pausing[int]:
    cost = 0
    for count, (here, there) in enumerate(pairwise(path), 1):
        cost += step_cost(problem, here, there)
        if count % (STRIDE // 4) == 0:
            yield None
    return cost
