"""The methods that can search any space. A space lists those that only it has for itself."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from core.jobs import Job
from core.layout import Layout
from core.methods.guides.anytime import ANYTIME
from core.methods.guides.astar import ASTAR, GREEDY
from core.methods.guides.bidirectional import BIDIRECTIONAL
from core.methods.guides.blind import BREADTH_FIRST, DEPTH_FIRST, DIJKSTRA
from core.methods.guides.deepening import BY_DEPTH, DEEPENING
from core.methods.guides.guide import Guide
from core.methods.guides.replanning import REPLANNING
from core.search.anytime import anytime, weights
from core.search.best_first import astar, dijkstra, greedy
from core.search.bidirectional import bidirectional
from core.search.blind import breadth_first, depth_first, queue, stack
from core.search.deepening import deepening, iterative_deepening
from core.search.events import Search
from core.search.open_set import OpenSet
from core.search.outcome import Stale
from core.search.problem import Changeable, Reversible
from core.search.rules import REVISITS, TIES, TREE_SEARCHES, Rules, weighted
from core.search.walk import replanning

EVERY_CONVENTION = (*TIES, *REVISITS, "reached")
TIES_BY_NODE = ("smaller-g", "name", "first")


def usual_budget(layout: Layout) -> int:
    """Return more events than expanding each node once can take, or fewer for a tree search."""
    if layout.settings.revisit in TREE_SEARCHES:
        return 40_000 if layout.settings.ties == "route" else 200_000  # Long routes, long names.
    return max(2_000_000, 8 * layout.ground.size * layout.states_per_node)


@dataclass(frozen=True)
class Method:
    """A search's coroutine, with what the window and the commands need to know about it.

    `METHODS` holds them by the key that `--algorithm` takes.

    >>> METHODS["astar"].name, METHODS["bfs"].informed
    ('A*', False)
    """

    name: str
    search: Callable[[Any, Rules], Search]
    bound: Callable[[Layout, Rules], float | None]
    """This gives the most that a path can cost, as a multiple of the shortest, or None."""
    guide: Guide
    idea: str
    """Menus show this one sentence."""
    informed: bool = True
    """An informed method uses the heuristic."""
    weighted: bool = True
    """A weighted method multiplies the heuristic by the weight."""
    needs: tuple[type, ...] = ()
    """A problem must have these protocols for the method to search it."""
    needs_one_goal: bool = False
    """Such a method aims at `goal` itself, rather than ask `is_goal`."""
    conventions: tuple[str, ...] = ()
    """The method follows these values of ties, revisit and goal-test, besides the defaults."""
    walks: bool = False
    """A method that walks moves along its path, and copes with changes on the way."""
    budget: Callable[[Layout], int] = usual_budget
    """This gives the number of events after which a search is stopped."""
    weights: Callable[[float], list[float]] = lambda chosen: [chosen]
    """This gives the weight of each round, from the one that was chosen."""
    open_set: Callable[[Any, Rules], OpenSet] | None = None
    """If the method is `best_first` on some open set, this makes it, for searching by hand."""
    prepare: Callable[[Layout, Any], Job[Any]] | None = None
    """This turns the plain problem into the one that is searched, which counts its `work`."""
    stale: Callable[[Any], Stale | None] = lambda layout: None
    """This explains why what was prepared for a layout no longer holds."""
    objection: Callable[[Any], str | None] = lambda layout: None
    """This explains in one sentence why the method cannot search a layout."""
    is_offered: Callable[[Any], bool] = lambda layout: True
    why_longer: str = "it does not promise a short path"
    """This explains why a path with no guarantee can be longer than the shortest."""
    brief: str = ""
    """This name is used where the full one does not fit."""
    after: str = ""
    """In menus the method follows the one with this key, or else comes last."""


def astar_bound(layout: Layout, rules: Rules) -> float | None:
    """Return the bound of A* under some rules, which its relatives share."""
    if rules.goal_test == "reached":
        return None
    if rules.inflation < inf:
        return rules.inflation
    return max(1.0, rules.weight) if rules.admissible and rules.revisit != "never" else None


def _fewest_steps_bound(layout: Layout, rules: Rules) -> float | None:
    return 1.0 if layout.steps_are_equal else None


def _by_f(problem: Any, rules: Rules) -> OpenSet:
    return OpenSet(problem, weighted(rules.weight), rules.ties)


def _unless_by_landmarks(layout: Layout) -> str | None:
    if layout.heuristic_used != "alt":
        return None
    return "D* Lite cannot use landmarks: their distances go stale as soon as a way opens."


METHODS = {
    "astar": Method(
        "A*",
        astar,
        astar_bound,
        ASTAR,
        "Takes the node with the lowest g + h.",
        open_set=_by_f,
        conventions=EVERY_CONVENTION,
    ),
    "dijkstra": Method(
        "Dijkstra",
        dijkstra,
        astar_bound,
        DIJKSTRA,
        "Takes the node that is cheapest to reach.",
        open_set=_by_f,
        informed=False,
        conventions=EVERY_CONVENTION,
    ),
    "bfs": Method(
        "Breadth-first",
        breadth_first,
        _fewest_steps_bound,
        BREADTH_FIRST,
        "Takes the node that has waited longest.",
        open_set=queue,
        informed=False,
        conventions=(*TREE_SEARCHES, "reached"),
    ),
    "dfs": Method(
        "Depth-first",
        depth_first,
        lambda layout, rules: None,
        DEPTH_FIRST,
        "Takes the node that was opened last.",
        open_set=stack,
        informed=False,
        conventions=("name", "route", *TREE_SEARCHES, "reached"),
    ),
    "greedy": Method(
        "Greedy best-first",
        greedy,
        lambda layout, rules: None,
        GREEDY,
        "Takes the node that looks nearest the goal.",
        open_set=lambda problem, rules: OpenSet(problem, lambda g, h: h, rules.ties),
        weighted=False,
        conventions=EVERY_CONVENTION,
    ),
    "bidirectional": Method(
        "Bidirectional",
        bidirectional,
        astar_bound,
        BIDIRECTIONAL,
        "Runs A* from both flags in turn.",
        needs=(Reversible,),
        needs_one_goal=True,
        conventions=TIES_BY_NODE,
    ),
    "ara": Method(
        "ARA*",
        anytime,
        lambda layout, rules: astar_bound(layout, replace(rules, weight=1.0)),
        ANYTIME,
        "Finds a path quickly, then improves it as the weight falls to 1.",
        conventions=TIES_BY_NODE,
        weights=weights,
    ),
    "ida": Method(
        "IDA*",
        deepening,
        astar_bound,
        DEEPENING,
        "Searches depth-first under a rising limit, remembering only one route.",
        budget=lambda layout: 500_000,
    ),
    "dstar-lite": Method(
        "D* Lite",
        replanning,
        astar_bound,
        REPLANNING,
        "A robot walks the path, and repairs it when you block its way.",
        needs=(Changeable,),
        needs_one_goal=True,
        walks=True,
        objection=_unless_by_landmarks,
    ),
    "iddfs": Method(
        "Iterative deepening",
        iterative_deepening,
        _fewest_steps_bound,
        BY_DEPTH,
        "Searches depth-first to a depth of 0, then 1, then 2, and so on.",
        informed=False,
        budget=lambda layout: 200_000,
        # On a larger map there are so many routes that it would only ever give up.
        is_offered=lambda layout: not layout.has_map or layout.ground.size <= 100,
        why_longer="it counts steps, and not their costs",
        brief="Deepening",
    ),
}
