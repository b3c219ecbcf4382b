"""The layout of a Python problem. It lives in its file, so it is never edited or saved here."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from core.derived import share
from core.layout import Settings
from core.search.cost import MOST_COST, decimals_for, number
from core.search.numbering import Numbering
from core.spaces.python.atlas import Atlas
from core.spaces.python.listing import Listing
from core.spaces.python.program import Scout
from core.spaces.python.world import World
from core.spaces.states import MOST_STATES, StateLayout, States

ANY_GOAL = -1
"""This stands in for the goal, unless that is known to be one state."""


@dataclass(frozen=True)
class Explored(States):
    """A world, with what is known of it. Copies differ only in the states they have numbered."""

    world: World
    listing: Listing | None = None
    atlas: Atlas | None = field(default=None, compare=False)
    scout: Scout | None = None
    goal_label: str = "a goal"

    @property
    def size(self) -> int:  # type: ignore[override]
        return 1 + (self.atlas.arcs.size if self.atlas else MOST_STATES)

    @cached_property
    def numbering(self) -> Numbering[Any]:
        numbering = Numbering[Any]()
        numbering.number(self.world.start)
        return numbering

    def node(self, place: Any) -> int:
        found = self.numbering.find(place)
        return self.size - 1 if found is None else min(found, self.size - 1)


@dataclass(frozen=True)
class PythonSettings(Settings):
    revisit: str | None = "cheaper"

    def plain(self) -> Self:
        return type(self)()


@dataclass(frozen=True)
class PythonLayout(StateLayout):
    space = "python"
    noun = "state"
    is_code = True

    states: Explored

    @property
    def unit(self) -> int:  # type: ignore[override]
        return self.states.world.scale.unit

    @property
    def usual_heuristic(self) -> str:
        return next(iter(self.states.world.heuristics), "none")

    def afresh(self) -> Self:
        return self.on(share(replace(self.states), self.states))

    def steps_from(self, node: int) -> list[tuple[int, int]]:
        states, cheapest = self.states, dict[int, float]()
        for state, cost in states.world.steps(states.place(node)):
            cheapest[state] = min(cost, cheapest.get(state, cost))
        return [(states.node(state), states.world.scale[cost]) for state, cost in cheapest.items()]

    def label(self, place: Any) -> str:
        if (listing := self.states.listing) is None:
            return str(place)
        return self.states.goal_label if place == ANY_GOAL else listing.labels[place]

    def drawing(self, place: int) -> list[str]:
        """Return the lines of text by which a state is drawn."""
        listing = self.states.listing
        is_shown = listing is not None and listing.drawings and place != ANY_GOAL
        text = listing.drawings[place] if listing and is_shown else self.label(place)
        return text.expandtabs(4).strip("\n").split("\n")

    def shown(self, cost: int, places: int = 3) -> str:
        """Format a cost, with more decimals where it would otherwise look like 0."""
        if cost >= MOST_COST:
            return "∞"
        return number(cost / self.unit, max(places, decimals_for(cost or self.unit, self.unit) + 1))

    def release(self) -> None:
        if self.states.scout:
            self.states.scout.guest.close()
