"""Named nodes, and the edges between them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from core.derived import cached
from core.layout import Ground
from core.search.cost import INFINITE, Numbers, number
from core.spaces.graph import arranging, fixed_point
from core.spaces.graph.fixed_point import UNIT, Amount

GRAIN = UNIT // 1000
LARGEST, FURTHEST = 10**12, 10**8
"""A cost or an h can be at most LARGEST, and a coordinate at most FURTHEST."""
MAX_EDGES, MAX_NODES, LONGEST_NAME = 100_000, 200_000, 80
NONE = np.iinfo(np.int64).min
"""This stands for an h or a place that was not given."""

TAIL, HEAD, COST, BOTH = range(4)


class Edge(NamedTuple):
    tail: str
    head: str
    cost: Amount = UNIT
    both: bool = True
    """This is true if the edge goes both ways."""


def name_order(name: str) -> tuple[list[Any], str]:
    """Return a sort key that ignores case and reads digits as numbers: n2 comes before n10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def tidy_arcs(arcs: Numbers, size: int) -> Numbers:
    """Sort arcs, and keep only the cheapest from each node to each other."""
    arcs = arcs[np.lexsort((-arcs[:, BOTH], arcs[:, COST], arcs[:, TAIL] * size + arcs[:, HEAD]))]
    keys, firsts = np.unique(arcs[:, TAIL] * size + arcs[:, HEAD], return_index=True)
    arcs = arcs[firsts]
    back = np.minimum(np.searchsorted(keys, arcs[:, HEAD] * size + arcs[:, TAIL]), len(keys) - 1)
    arcs[:, BOTH] &= (arcs[back][:, [HEAD, TAIL, COST, BOTH]] == arcs).all(axis=1)
    return arcs


@dataclass(frozen=True, eq=False)
class Graph(Ground):
    """An immutable graph. Its nodes are numbered in name order, which settles ties."""

    names: tuple[str, ...]
    arcs: Numbers
    """Each way of each edge has a row of tail, head, cost and both, sorted by `tidy_arcs`."""
    given: Numbers
    """This holds the h that was written beside each node, which is `INFINITE` at a dead end."""
    places: Numbers
    """This holds each node's x and y, in millionths."""
    unit: int = UNIT
    """This whole number stands for 1 in the graph's costs and its h."""

    @classmethod
    def of(
        cls,
        edges: Iterable[Edge],
        given: Mapping[str, Amount] = {},
        places: Mapping[str, tuple[int, int]] = {},
        others: Iterable[str] = (),
    ) -> "Graph":
        edges = list(edges)
        every = {*given, *places, *others, *(name for edge in edges for name in edge[:2])}
        names = tuple(sorted(every, key=name_order))
        node = {name: index for index, name in enumerate(names)}
        costs = [edge.cost for edge in edges]
        unit = fixed_point.unit_for(costs, [*given.values()], sum(sorted(costs)[-len(names) :]))
        rows = [
            (node[tail], node[head], fixed_point.whole_cost(cost, unit), both)
            for tail, head, cost, both in edges
        ]
        given = {name: fixed_point.whole_h(h, unit) for name, h in given.items()}
        arcs = np.array(rows, np.int64).reshape(-1, 4)
        back = arcs[arcs[:, BOTH] == 1][:, [HEAD, TAIL, COST, BOTH]]
        return cls(
            names,
            tidy_arcs(np.concatenate((arcs, back)), len(names)),
            np.array([given.get(name, NONE) for name in names], np.int64),
            np.array([places.get(name, (NONE, NONE)) for name in names], np.int64).reshape(-1, 2),
            unit,
        )

    def searches_like(self, other: "Graph") -> bool:
        """Return whether two graphs differ at most in where their nodes are drawn."""
        arrays = (self.arcs, other.arcs), (self.given, other.given)
        alike = (self.names, self.unit) == (other.names, other.unit)
        return alike and all(a is b or np.array_equal(a, b) for a, b in arrays)

    def __eq__(self, other: object) -> bool:
        alike = isinstance(other, Graph) and self.searches_like(other)
        return alike and np.array_equal(self.places, other.places)  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash(self.size)

    @property
    def size(self) -> int:
        return len(self.names)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return node_numbers(self)

    def __contains__(self, name: object) -> bool:
        return name in self.numbers

    def node(self, name: str) -> int:
        return self.numbers[name]

    def place(self, node: int) -> str:
        return self.names[node]

    @cached_property
    def edges(self) -> Numbers:
        """These are the arcs, but with one row for an edge that goes both ways."""
        arcs = self.arcs
        return np.asarray(arcs[(arcs[:, BOTH] == 0) | (arcs[:, TAIL] < arcs[:, HEAD])])

    def edge(self, tail: str, head: str) -> Edge | None:
        """Return the edge that can be taken from one node to another, if there is one."""
        tails, first = self.arcs[:, TAIL], self.node(tail)
        for _, there, cost, both in self.arcs[tails == first].tolist():
            if there == self.node(head):
                return Edge(tail, head, self.amount(cost), bool(both))
        return None

    def node_rows(self) -> Iterable[tuple[str, int, int, int]]:
        """Return each node's name, h, x and y."""
        return zip(self.names, self.given.tolist(), *self.places.T.tolist(), strict=True)

    def amount(self, whole: int) -> Amount:
        """Return one of its costs or h values in millionths, whatever its unit."""
        return fixed_point.amount_of(Decimal(whole) / self.unit)

    @property
    def finite_given(self) -> Numbers:
        """This holds each given h, with 0 for one that is missing or infinite."""
        return np.where(self.given < INFINITE, self.given.clip(0), 0)

    @cached_property
    def decimals(self) -> int:
        """Costs and h are shown to this many decimals: all, unless they are finely measured."""
        values = np.concatenate((self.arcs[:, COST], self.finite_given))
        values, places = values[values > 0], len(str(self.unit)) - 1
        exact = next(n for n in range(places + 1) if not (values % 10 ** (places - n)).any())
        zeros = max(places - len(str(int(np.median(values)))), 0) if exact > 4 else 0
        return exact if exact <= zeros + 4 else zeros + 3

    def shown(self, cost: int, places: int = 0) -> str:
        """Return a cost with at least these decimal places, and more if its costs need them."""
        return number(cost / self.unit, max(places, self.decimals))

    @cached_property
    def unplaced(self) -> Numbers:
        return np.flatnonzero(self.places[:, 0] == NONE)

    @cached_property
    def positions(self) -> Numbers:
        """These are the places, with any that were not given laid out, the same way each time."""
        if not len(self.unplaced):
            return self.places
        costs = self.edges[:, COST]
        length = UNIT * np.clip(np.median(costs) / self.unit if len(costs) else 0, 1, 1e5)
        fixed = np.where(self.places == NONE, np.nan, self.places / length)
        laid = arranging.arrange(self.names, self.edges[:, [TAIL, HEAD, BOTH]], fixed) * length
        laid = (
            np.clip(laid / (10 * GRAIN), -100 * FURTHEST, 100 * FURTHEST).round().astype(np.int64)
        )
        return np.where(self.places == NONE, laid * 10 * GRAIN, self.places)


@cached
def node_numbers(graph: Graph) -> dict[str, int]:
    """Return each node's number by its name. Edits that keep the names inherit it."""
    return dict(zip(graph.names, range(graph.size), strict=True))


@cached
def is_to_scale(graph: Graph) -> bool:
    """Return whether the nodes' places are a map, and not only a drawing.

    On a map most edges cost about their straight line, or up to three times as much.
    """
    if len(graph.unplaced):
        return False
    ends = graph.places[graph.edges[:, [TAIL, HEAD]]] / UNIT
    lengths, costs = np.hypot(*(ends[:, 0] - ends[:, 1]).T), graph.edges[:, COST] / graph.unit
    return bool(((0.9 * lengths <= costs) & (costs <= 3 * lengths)).sum() >= 0.75 * len(costs))
