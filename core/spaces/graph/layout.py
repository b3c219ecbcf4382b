"""A graph with its two flags, and how to search it."""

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
    """A graph with a start and a goal, both of which must be among its nodes."""

    space = "graph"
    noun = "node"

    graph: Graph
    start: str
    goal: str
    settings: Settings = field(default_factory=Settings)
    name: str = ""
    note: str = ""
    extras: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        for flag in ("start", "goal"):
            if getattr(self, flag) not in self.graph:
                raise LabError(f"the {flag} {quoted(getattr(self, flag))} is not a node")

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
    def given_is_for(self) -> str:
        """The given h measures the way to this node: the goal, unless only another's h is 0."""
        given = self.graph.given
        is_another = given[self.graph.node(self.goal)] > 0 and (given == 0).any()
        return self.graph.names[int((given == 0).argmax())] if is_another else self.goal

    @property
    def usual_heuristic(self) -> str:
        return "given" if self.has_given and self.given_is_for == self.goal else "none"

    @property
    def steps_are_equal(self) -> bool:
        costs = self.graph.arcs[:, COST]
        return bool(np.all(costs == costs[:1]))

    def label(self, place: str) -> str:
        return place

    def same_problem(self, other: Layout) -> bool:
        if self.heuristic_used in FROM_PLACES or not isinstance(other, GraphLayout):
            return super().same_problem(other)
        flags = (self.start, self.goal) == (other.start, other.goal)
        return flags and self.graph.searches_like(other.graph)
