"""A whole problem as a person keeps it: the ground, its two flags and how to search it."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol, Self

import numpy as np

from core.search.cost import INFINITE, Flags, number

MAX_WEIGHT = 10
FORMULA = "formula"

Place = Any
"""A node as people name it, such as a cell or a town. Searches use its number instead."""


class Ground(Protocol):
    """What is searched. It never changes: an edit makes another."""

    @property
    def size(self) -> int: ...

    @property
    def open_count(self) -> int: ...

    def __contains__(self, place: Place) -> bool: ...

    def node(self, place: Place) -> int: ...

    def place(self, node: int) -> Place: ...

    def is_open(self, place: Place) -> bool:
        """Whether it is there, and can be stood on."""

    def blocked(self) -> Flags:
        """For each node, whether it cannot."""


@dataclass(frozen=True)
class Settings:
    """How to search. A formula beats a heuristic; with neither, the usual one applies."""

    algorithm: str = "astar"
    heuristic: str | None = None
    weight: float = 1.0
    ties: str = "larger-g"
    landmarks: tuple[Place, ...] = ()
    revisit: str | None = None
    """If it is not set, nodes are revisited only where a shortest path depends on that."""
    goal_test: str = "taken"
    formula: str = ""

    def plain(self) -> Self:
        """A* as it comes, keeping only what a space adds, such as a grid's moves."""
        return replace(self, **vars(Settings()))

    def estimating(self, heuristic: str | None, weight: float = 1.0) -> Self:
        return replace(self, heuristic=heuristic, formula="", weight=weight)


class Layout(ABC):
    """Each space's is a frozen dataclass with these fields, and one more for its ground."""

    space: ClassVar[str]
    noun: ClassVar[str]
    """What a node is called."""
    step: ClassVar[str] = "step"
    cost_name: ClassVar[str] = "Cost"
    costing: ClassVar[str] = "costing {}"
    has_map: ClassVar[bool] = True
    """Without one, each search numbers the nodes for itself, as it finds them."""
    name_order: ClassVar[str] = "the first by name"

    start: Place
    goal: Place
    settings: Settings
    name: str
    note: str
    extras: tuple[tuple[str, str], ...]
    """A level's keys, and any that this program does not know, kept for the next save."""

    @property
    @abstractmethod
    def unit(self) -> int:
        """The whole number that stands for a cost of 1."""

    @property
    @abstractmethod
    def ground(self) -> Ground: ...

    @abstractmethod
    def on(self, ground: Any, **changes: Any) -> Self:
        """The same layout on other ground."""

    def afresh(self) -> Self:
        """For one search. It has numbers of its own for any nodes that are made as it goes."""
        return self

    @property
    @abstractmethod
    def usual_heuristic(self) -> str: ...

    @property
    @abstractmethod
    def steps_are_equal(self) -> bool:
        """Whether the path of fewest steps is sure to be the cheapest."""

    @property
    def best_bound(self) -> float:
        """The lowest bound that any search can have: above 1 if the ground is approximated."""
        return 1.0

    @abstractmethod
    def label(self, place: Place) -> str: ...

    def described(self, place: Place) -> str:
        """Its label, and anything that the ground says about it."""
        return self.label(place)

    def by_name(self, first: int, second: int) -> tuple[str, str]:
        """Why one node's name comes before another's: what else they tie on, and what decides."""
        return "", "first name"

    def copies(self, node: int) -> list[int]:
        """Return a node and any others that stand for the same place."""
        return [node]

    def count_places(self, flags: np.ndarray) -> int:
        """Return how many places have a node whose flag is set."""
        return int(np.count_nonzero(flags))

    def name_of(self, node: int) -> str:
        return self.label(self.ground.place(node))

    def called(self, node: int) -> str:
        """Its name within a sentence."""
        return self.name_of(node)

    @property
    def heuristic_used(self) -> str:
        return FORMULA if self.settings.formula else self.settings.heuristic or self.usual_heuristic

    def but(self, **changes: Any) -> Self:
        """With some fields changed."""
        changed: Self = replace(self, **changes)  # type: ignore[type-var]
        return changed

    def searched_with(self, **changes: Any) -> Self:
        """With some of its settings changed."""
        return self.but(settings=replace(self.settings, **changes))

    def same_problem(self, other: "Layout") -> bool:
        """Whether a search with this layout's settings would go the same way on another."""
        return (self.start, self.goal, self.ground) == (other.start, other.goal, other.ground)

    def worded(self, text: str) -> str:
        """The program's own words, with this space's for "node"."""
        return text if self.noun == "node" else re.sub(r"\bnode(?=s?\b)", self.noun, text)

    def shown(self, cost: int, places: int = 3) -> str:
        """A cost, ready to be read."""
        return "∞" if cost >= INFINITE else number(cost / self.unit, places)

    @property
    def measure(self) -> tuple[str, float] | None:
        """Where steps mean nothing to people: the unit of a whole route, and the cost of one."""
        return None

    def amount(self, cost: int) -> str:
        """The cost of a route, with its unit if it has one."""
        return self.shown(cost)
