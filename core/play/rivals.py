"""The rivals are searches with characters. A level's settings say which one it has."""

from typing import NamedTuple

from core.layout import Layout
from core.search.cost import number
from core.spaces.choosing import effective, method_of


class Rival(NamedTuple):
    name: str
    boast: str
    """The rival says this of its own search."""
    number: str = ""
    """If it always looks next at the lowest of some number, this says what that number is."""


def rival_of(layout: Layout) -> Rival:
    """Return Flood for a search with no heuristic, Dash for a reckless one, and else Star."""
    settings, name = effective(layout), method_of(layout).name
    algorithm, is_blind = settings.algorithm, settings.heuristic == "none"
    if algorithm in ("astar", "dijkstra") and is_blind:
        boast = "I look everywhere, so I never miss a way."
        hasty = "I spread out evenly, and stop as soon as I see the flag."
        return Rival("Flood", boast if settings.goal_test == "taken" else hasty, "the way so far")
    if algorithm == "greedy" and not is_blind:
        return Rival("Dash", "I always head straight for the flag.", "the distance to the flag")
    if algorithm == "astar" and settings.weight != 1:
        times = number(settings.weight)
        boast = f"Today I multiply my guess of the distance by {times}."
        return Rival("Star", boast, f"the way so far plus {times} × its guess")
    if algorithm == "astar":
        boast = "I count the way so far, and guess the rest."
        return Rival("Star", boast, "the way so far plus its guess of the rest")
    if algorithm == "dstar-lite":
        return Rival("Star", "Block me, and I will think again.")
    character = "Dash" if algorithm == "dfs" else "Flood" if is_blind else "Star"
    return Rival(character, f"Today my search is {name}.")
