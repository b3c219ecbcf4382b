"""What a space needs in order to allow several goals: a key, heuristics, limits and edits."""

from collections.abc import Callable
from typing import TypeVar

from core.errors import EditError
from core.layout import BEST_ORDER, SPANNING_TREE, Layout, Place
from core.search.rules import TREE_SEARCHES
from core.spaces.parts import Heuristic, Prepared
from core.spaces.values import one_of

AnyLayout = TypeVar("AnyLayout", bound=Layout)

MOST_GOALS, MOST_VISITED = 2000, 16
TOO_MANY = f"A path can visit at most {MOST_VISITED} goals, since each one doubles the states"
VISITS = ("any", "all")
OPTIONS = {"visit": one_of(VISITS, "any|all", "end at one goal, or pass them all")}


def _for_tours(name: str, idea: str) -> Heuristic:
    refusal = f"{name} is for visiting all of several goals."
    return Heuristic(
        name,
        idea,
        proven=True,
        objection=lambda layout: None if layout.visits_all else refusal,
        prepared=Prepared("the costs to each goal", "Measuring the way to each goal."),
    )


HEURISTICS = {
    SPANNING_TREE: _for_tours(
        "Spanning tree", "The way to the nearest goal left, plus a tree that joins those left."
    ),
    BEST_ORDER: _for_tours(
        "Best order", "The true cost, from a table of the best order for every set of goals."
    ),
}


def objection(layout: Layout) -> str | None:
    """Explain in one sentence why a layout's goals cannot all be visited."""
    if layout.visits_all and len(layout.goals) > MOST_VISITED:
        return f"{TOO_MANY}; this layout has {len(layout.goals):,}."
    if layout.visits_all and layout.settings.revisit in TREE_SEARCHES:
        return "Tree search cannot visit all goals: a route may have to pass a node twice."
    return None


def toggled(layout: AnyLayout, place: Place) -> AnyLayout:
    """Add a goal at a place, or remove the one that is there."""
    if layout.goals == (place,):
        raise EditError("That is the only goal. Add another before you remove it.")
    if place not in layout.goals and layout.visits_all and len(layout.goals) >= MOST_VISITED:
        raise EditError(f"{TOO_MANY}.")
    if place not in layout.goals and len(layout.goals) >= MOST_GOALS:
        raise EditError(f"A layout can have at most {MOST_GOALS:,} goals.")
    return layout.with_goals({*layout.goals} ^ {place}) if layout.ground.is_open(place) else layout


def carrying(layout: AnyLayout, index: int) -> Callable[[Place], AnyLayout]:
    """Return a function that gives the layout with one of its `flags` at the latest place given.

    The flag stays where it last was, rather than land on a wall or on another goal.
    """
    flags = [*layout.flags]

    def to(place: Place) -> AnyLayout:
        if layout.ground.is_open(place) and not (index and place in flags[1:]):
            flags[index] = place
        return layout if layout.flags == (*flags,) else layout.with_goals(flags[1:], start=flags[0])

    return to
