"""A layout is a problem as it is saved: the ground, a start and a goal, and search settings."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol, Self

import numpy as np

from core.search.cost import INFINITE, Flags, number

MAX_WEIGHT = 10
FORMULA = "formula"
TOUR_HEURISTICS = SPANNING_TREE, BEST_ORDER = "spanning-tree", "best-order"
"""These heuristics are for a path that visits all of several goals."""

Place = Any
"""A place is a node as people name it, such as a cell or a town. Searches use its number."""


class Ground(Protocol):
    """The grid, graph or other world that is searched. It is immutable: an edit makes a new one."""

    @property
    def size(self) -> int:
        """This is the number of nodes, which count from 0."""

    @property
    def open_count(self) -> int:
        """This many nodes are passable. Unless a ground has walls, they all are."""
        return self.size

    def __contains__(self, place: Place) -> bool: ...

    def node(self, place: Place) -> int:
        """Return the number by which searches know a place."""

    def place(self, node: int) -> Place: ...

    def is_open(self, place: Place) -> bool:
        """Return whether a place exists and is passable."""
        return place in self

    def blocked(self) -> Flags:
        """Return, for each node, whether it is impassable."""
        return np.zeros(self.size, bool)


@dataclass(frozen=True)
class Settings:
    """The choices for a search. A formula beats a heuristic; with neither, the default is used."""

    algorithm: str = "astar"
    heuristic: str | None = None
    weight: float = 1.0
    ties: str = "larger-g"
    landmarks: tuple[Place, ...] = ()
    revisit: str | None = None
    """If this is None, nodes are revisited only where a shortest path depends on it."""
    goal_test: str = "taken"
    formula: str = ""

    def plain(self) -> Self:
        """Return default A*, keeping only a space's own settings, such as a grid's moves."""
        return replace(self, **vars(Settings()))

    def estimating(self, heuristic: str | None, weight: float = 1.0) -> Self:
        return replace(self, heuristic=heuristic, formula="", weight=weight)


class Layout(ABC):
    """The base of each space's layout: a frozen dataclass of its ground and the fields below."""

    space: ClassVar[str]
    noun: ClassVar[str]
    """This is the space's word for a node, such as "cell"."""
    step: ClassVar[str] = "step"
    cost_name: ClassVar[str] = "Cost"
    costing: ClassVar[str] = "costing {}"
    has_map: ClassVar[bool] = True
    """If this is false, nodes are not known in advance, and each search numbers those it finds."""
    name_order: ClassVar[str] = "the first by name"
    among: ClassVar[str] = ""
    """If an exact search is exact only among some paths, these words follow "shortest"."""
    is_code: ClassVar[bool] = False
    """Such a layout comes from running a person's file, and has no text of its own to save."""

    start: Place
    goal: Place
    settings: Settings
    name: str
    note: str
    extras: tuple[tuple[str, str], ...]
    """These are a level's keys and any unknown ones, which are kept for the next save."""
    other_goals: tuple[Place, ...] = ()
    visit: str = "any"
    """A space that allows several goals has these two as fields. `visit` is "any" or "all"."""

    @property
    def goals(self) -> tuple[Place, ...]:
        return self.goal, *self.other_goals

    @property
    def flags(self) -> tuple[Place, ...]:
        """The start comes first, and then every goal."""
        return self.start, *self.goals

    @property
    def visits_all(self) -> bool:
        """This is true if the path must pass several goals, so that a state is more than a node."""
        return self.visit == "all" and bool(self.other_goals)

    @property
    def states_per_node(self) -> int:
        """A search has this many states at each node, numbered from that many times the node."""
        return 1

    def state_name(self, state: int) -> str:
        """Return the name of one of those states."""
        return self.called(state // self.states_per_node)

    @property
    def has_states(self) -> bool:
        """This is true if a search can be at one node in several ways, as on a tour."""
        return self.visits_all or self.states_per_node > 1

    @property
    def trip(self) -> tuple[tuple[Place, ...], bool]:
        """This is all that says where a path begins and ends, for comparing and for caching."""
        return self.flags, self.visits_all

    def with_goals(self, goals: Iterable[Place], **changes: Any) -> Self:
        """Return a copy with these goals, which are kept in name order and without repeats."""
        ground = changes.pop("ground", self.ground)
        goal, *others = sorted(set(goals), key=ground.node)
        several = {"other_goals": tuple(others)} if others or self.other_goals else {}
        made = self.on(ground, goal=goal, **several, **changes)
        is_stranded = self.visits_all and not made.visits_all
        if is_stranded and made.settings.heuristic in TOUR_HEURISTICS:
            return made.searched_with(heuristic=None)
        return made

    @property
    def a_goal(self) -> str:
        """These are the words for whichever goal a sentence is about."""
        return "a goal" if self.other_goals else "the goal"

    def goal_name(self, goal: Place) -> str:
        """Return the short name by which one of several goals is known."""
        return self.label(goal)

    @property
    @abstractmethod
    def unit(self) -> int:
        """Costs are whole numbers, and this one stands for a cost of 1."""

    @property
    @abstractmethod
    def ground(self) -> Ground: ...

    @abstractmethod
    def on(self, ground: Any, **changes: Any) -> Self:
        """Return this layout on other ground."""

    def afresh(self) -> Self:
        """Return a layout for one search, with its own numbering if nodes are found on the way."""
        return self

    def release(self) -> None:  # noqa: B027
        """End any process that the layout needs, now that a newer run has replaced it."""

    @property
    @abstractmethod
    def usual_heuristic(self) -> str:
        """This is the space's usual estimate of the way to a goal."""

    @property
    def default_heuristic(self) -> str:
        """This heuristic is used if none is chosen."""
        return BEST_ORDER if self.visits_all else self.usual_heuristic

    @property
    @abstractmethod
    def steps_are_equal(self) -> bool:
        """This is true if the path of fewest steps is sure to be the cheapest."""

    @property
    def best_bound(self) -> float:
        """No search can have a bound below this, which is above 1 if the ground is approximate."""
        return 1.0

    @abstractmethod
    def label(self, place: Place) -> str:
        """Return a place as people write it."""

    def described(self, place: Place) -> str:
        """Return a place's label, and anything that the ground says about it."""
        return self.label(place)

    def by_name(self, first: int, second: int) -> tuple[str, str]:
        """Explain a tie broken by name: return what else the nodes share, and what decides."""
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
        """Return a node's name as it reads within a sentence."""
        return self.name_of(node)

    @property
    def heuristic_used(self) -> str:
        chosen = FORMULA if self.settings.formula else self.settings.heuristic
        return chosen or self.default_heuristic

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed."""
        changed: Self = replace(self, **changes)  # type: ignore[type-var]
        return changed

    def searched_with(self, **changes: Any) -> Self:
        """Return a copy with some settings changed."""
        return self.but(settings=replace(self.settings, **changes))

    def same_problem(self, other: "Layout") -> bool:
        """Return whether a search with these settings would go the same way on another layout."""
        return (self.trip, self.ground) == (other.trip, other.ground)

    @property
    def searched_noun(self) -> str:
        """This is the word for what a search of the layout opens and expands."""
        return "state" if self.has_states else self.noun

    def worded(self, text: str) -> str:
        """Replace "node" in a text by this layout's word for it."""
        return re.sub(r"\bnode(?=s?\b)", self.searched_noun, text)

    def shown(self, cost: int, places: int = 3) -> str:
        """Format a cost for people to read."""
        return "∞" if cost >= INFINITE else number(cost / self.unit, places)

    def in_units(self, cost: int) -> float:
        """Return a cost as a number for programs, which is whole if it can be."""
        return cost / self.unit if cost % self.unit else cost // self.unit

    @property
    def measure(self) -> tuple[str, float] | None:
        """If routes are given in a unit such as km, this is its name and the cost of one."""
        return None

    def amount(self, cost: int) -> str:
        """Format the cost of a route, briefly, and with its unit if it has one."""
        return self.brief(cost, 1 if cost >= 10 * self.unit else 2)

    def brief(self, cost: int, places: int = 2) -> str:
        """Format a cost with few decimals, unless three give it exactly or it would look like 0."""
        is_exact = cost * 1000 % self.unit == 0
        return self.shown(cost, 3 if is_exact or cost * 10 < self.unit else places)

    @property
    def unit_name(self) -> str:
        """This is what g, h and f are measured in, such as 'm', if anything."""
        return ""
