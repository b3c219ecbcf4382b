"""A road network with its closures and two flags, and how to search it."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from core.derived import cached, share
from core.errors import LabError
from core.layout import Ground, Layout, Settings
from core.search.arcs import Arcs
from core.search.cost import number
from core.spaces.roads.network import UNIT, Network

Closure = tuple[int, int]
"""A closure is the two nodes of a stretch of road, the lower first. It is shut both ways."""


@dataclass(frozen=True)
class Roads(Ground):
    """A network and its closures. A node's place is its id, which its copies share."""

    network: Network
    closures: frozenset[Closure] = frozenset()
    prepared_for: frozenset[Closure] = frozenset()
    """The contraction hierarchy was prepared with these closures."""

    @property
    def size(self) -> int:
        return self.network.turns.size

    def __contains__(self, place: object) -> bool:
        return isinstance(place, int) and self.place(self.node(place)) == place

    def node(self, place: int) -> int:
        return min(int(self.network.ids.searchsorted(place)), self.network.size - 1)

    def place(self, node: int) -> int:
        return int(self.network.ids[self.network.turns.originals[node]])

    def arcs(self, cost: str, backward: bool = False) -> Arcs:
        return self._arcs(cost, backward)

    @cached
    def _arcs(self, cost: str, backward: bool) -> Arcs:
        closed = [*self.closures, *((other, one) for one, other in self.closures)]
        return self.network.arcs(cost, backward, closed)

    def with_closures(self, closures: frozenset[Closure]) -> "Roads":
        return replace(self, closures=closures)

    def prepared_again(self) -> "Roads":
        return share(replace(self, prepared_for=self.closures), self)


@dataclass(frozen=True)
class _Cost:
    cost: str = "distance"


@dataclass(frozen=True)
class RoadSettings(Settings, _Cost):
    """Every space's settings, after the choice of what a road costs."""


@dataclass(frozen=True)
class RoadLayout(Layout):
    space = "roads"
    noun = "node"
    name_order = "the one with the lowest id"
    unit = UNIT

    roads: Roads
    start: int
    goal: int
    settings: RoadSettings = field(default_factory=RoadSettings)
    name: str = ""
    note: str = ""
    extras: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        for flag in ("start", "goal"):
            if getattr(self, flag) not in self.roads:
                raise LabError(f"the {flag} {getattr(self, flag)} is not a node of a drivable road")
        if self.settings.cost not in self.roads.network.costs_offered:
            raise LabError("this file has costs of its own, and no speeds to make times from")

    @property
    def ground(self) -> Roads:
        return self.roads

    def on(self, ground: Roads, **changes: Any) -> Self:
        return self.but(roads=ground, **changes)

    @property
    def usual_heuristic(self) -> str:
        return "euclidean"

    @property
    def steps_are_equal(self) -> bool:
        return False

    def label(self, place: int) -> str:
        return str(place)

    def called(self, node: int) -> str:
        """Return a node's id after a #, since a bare one would read as a count."""
        return f"#{self.name_of(node)}"

    def described(self, place: int) -> str:
        return f"Node {place}"

    def by_name(self, first: int, second: int) -> tuple[str, str]:
        if self.roads.place(first) < self.roads.place(second):
            return "", "lower id"
        return "", "lower number, which a split node's copies get last,"

    def copies(self, node: int) -> list[int]:
        return self.roads.network.turns.nodes_at(node)

    def count_places(self, flags: np.ndarray) -> int:
        return super().count_places(self.roads.network.turns.highest(flags))

    def shown(self, cost: int, places: int = 3) -> str:
        """Format a cost to one decimal at most, unless a trace asks for more than three."""
        return super().shown(cost, places if places > 3 else min(places, 1))

    @property
    def measure(self) -> tuple[str, float]:
        if self.roads.network.own_costs is not None:
            return "Cost", 1
        return ("km", 1000) if self.settings.cost == "distance" else ("min", 60)

    @property
    def unit_name(self) -> str:
        return {"km": "m", "min": "s"}.get(self.measure[0], "")

    def brief(self, cost: int, places: int = 2) -> str:
        return self.shown(cost, 0 if self.unit_name else 1)

    def amount(self, cost: int) -> str:
        (name, size), small = self.measure, self.unit_name
        if name == "Cost":
            return f"{cost // UNIT:,}"
        if cost < size * UNIT:
            return f"{max(round(cost / UNIT), cost > 0):d} {small}"
        return f"{number(cost / UNIT / size, 1)} {name}"
