"""A graph with its flags, and how to search it."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from core.errors import LabError, quoted
from core.layout import FORMULA, Layout, Settings
from core.search.cost import INFINITE
from core.spaces.graph.model import COST, NONE, Graph

FROM_PLACES = ("euclidean", "manhattan", FORMULA)


@dataclass(frozen=True)
class GraphLayout(Layout):
    """A graph with a start and one or more goals, all of which must be among its nodes."""

    space = "graph"
    noun = "node"

    graph: Graph
    start: str
    goal: str
    settings: Settings = field(default_factory=Settings)
    name: str = ""
    note: str = ""
    extras: tuple[tuple[str, str], ...] = ()
    other_goals: tuple[str, ...] = ()
    visit: str = "any"

    def __post_init__(self) -> None:
        for flag, name in (("start", self.start), *(("goal", goal) for goal in self.goals)):
            if name not in self.graph:
                raise LabError(f"the {flag} {quoted(name)} is not a node")

    @property
    def ground(self) -> Graph:
        return self.graph

    @property
    def unit(self) -> int:
        return self.graph.unit

    def shown(self, cost: int, places: int = 3) -> str:
        return "∞" if cost >= INFINITE else self.graph.shown(cost, places)

    def on(self, ground: Graph, **changes: Any) -> Self:
        return self.but(graph=ground, **changes)

    @property
    def has_given(self) -> bool:
        return bool((self.graph.given != NONE).any())

    @property
    def given_is_for(self) -> str | None:
        """If the given h is 0 at some node but not at every goal, it is for the way to that one."""
        given = self.graph.given
        is_another = given[[*map(self.graph.node, self.goals)]].max() > 0 and (given == 0).any()
        return self.graph.names[int((given == 0).argmax())] if is_another else None

    @property
    def usual_heuristic(self) -> str:
        return "given" if self.has_given and not self.given_is_for else "none"

    @property
    def steps_are_equal(self) -> bool:
        costs = self.graph.arcs[:, COST]
        return bool(np.all(costs == costs[:1]))

    def label(self, place: str) -> str:
        return place

    def same_problem(self, other: Layout) -> bool:
        if self.heuristic_used in FROM_PLACES or not isinstance(other, GraphLayout):
            return super().same_problem(other)
        return self.trip == other.trip and self.graph.searches_like(other.graph)
