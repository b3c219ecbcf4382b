"""The one table of search methods. The window and the commands know a method only from here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from math import inf
from typing import Any

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout, Settings
from core.methods import contracting
from core.methods.guides import meshes
from core.methods.guides.anytime import ANYTIME
from core.methods.guides.astar import ASTAR, GREEDY
from core.methods.guides.bidirectional import BIDIRECTIONAL
from core.methods.guides.blind import BREADTH_FIRST, DEPTH_FIRST, DIJKSTRA
from core.methods.guides.deepening import DEEPENING
from core.methods.guides.guide import Guide
from core.methods.guides.hierarchy import HIERARCHY
from core.methods.guides.jump_points import JUMP_POINTS
from core.methods.guides.replanning import REPLANNING
from core.replay.timeline import Timeline
from core.search.anytime import anytime, weights
from core.search.arcs import OfArcs
from core.search.best_first import astar, dijkstra, greedy
from core.search.bidirectional import bidirectional
from core.search.blind import breadth_first, depth_first, queue, stack
from core.search.deepening import deepening
from core.search.events import Search
from core.search.hierarchy import climb
from core.search.open_set import OpenSet
from core.search.outcome import Outcome
from core.search.problem import Changeable, Reversible
from core.search.rules import REVISITS, TIES, TREE_SEARCHES, Rules, weighted
from core.search.walk import Walk, replanning
from core.spaces.arcs import searches
from core.spaces.grid.jump_points import jump_points, unless_level
from core.spaces.grid.kernel import relatives
from core.spaces.grid.problem import GridProblem
from core.spaces.polygons import cells
from core.spaces.polygons.corridor import through_middles
from core.spaces.polygons.funnel import funnel
from core.spaces.polygons.layout import PolygonLayout
from core.spaces.polygons.polyanya import polyanya
from core.spaces.table import space_of

EVERY_CONVENTION = (*TIES, *REVISITS, "reached")
TIES_BY_NODE = ("smaller-g", "name", "first")


def usual_budget(layout: Layout) -> int:
    """Expanding each node once never takes so many, but a tree search may never end."""
    if layout.settings.revisit in TREE_SEARCHES:
        return 40_000 if layout.settings.ties == "route" else 200_000  # Long routes, long names.
    return max(2_000_000, 8 * layout.ground.size)


@dataclass(frozen=True)
class Method:
    name: str
    search: Callable[[Any, Rules], Search]
    bound: Callable[[Layout, Rules], float | None]
    """The cost is at most this many times the shortest; None if nothing is guaranteed."""
    guide: Guide
    idea: str
    """One sentence, for menus."""
    informed: bool = True
    """Whether it uses the heuristic."""
    weighted: bool = True
    """Whether the weight makes a difference to it."""
    needs: tuple[type, ...] = ()
    """The kinds of problem that its problem must be."""
    conventions: tuple[str, ...] = ()
    """The values of ties, revisit and goal-test that it follows, besides the usual ones."""
    compiled: bool = False
    """Whether its events are those of `astar`, so that a space's kernel may stand in for it."""
    walk: Callable[[Any, Rules], Walk] | None = None
    """For one that walks its path, and copes with changes to the ground on the way."""
    budget: Callable[[Layout], int] = usual_budget
    """The events after which it is stopped."""
    objection: Callable[[Any], str | None] = lambda layout: None
    """Why it cannot search a layout, in one sentence."""
    weights: Callable[[float], list[float]] = lambda chosen: [chosen]
    """The weight of each round, given the one that was chosen."""
    open_set: Callable[[Any, Rules], OpenSet] | None = None
    """For one that is `best_first` on this open set, and so can be run by hand."""
    prepare: Callable[[Layout, Any], Job[Any]] | None = None
    """Makes the problem that it searches, with the `work` that this took, from the plain one."""
    kernel: Callable[[Any, Rules, Timeline], Job[Outcome] | None] | None = None
    """A faster way to record its own events, where there is one for the problem and rules."""

    brief: str = ""
    """For where its name does not fit."""

    def suits(self, layout: Layout) -> bool:
        return all(kind in space_of(layout).problem_type.__mro__ for kind in self.needs)


def _as_inflated(layout: Layout, rules: Rules) -> float | None:
    if rules.goal_test == "reached":
        return None
    if rules.inflation < inf:
        return rules.inflation
    return max(1.0, rules.weight) if rules.admissible and rules.revisit != "never" else None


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
        _as_inflated,
        ASTAR,
        "Takes the node with the lowest g + h.",
        open_set=_by_f,
        conventions=EVERY_CONVENTION,
        compiled=True,
    ),
    "dijkstra": Method(
        "Dijkstra",
        dijkstra,
        _as_inflated,
        DIJKSTRA,
        "Takes the node that is cheapest to reach.",
        open_set=_by_f,
        informed=False,
        conventions=EVERY_CONVENTION,
        compiled=True,
    ),
    "bfs": Method(
        "Breadth-first",
        breadth_first,
        lambda layout, rules: 1.0 if layout.steps_are_equal else None,
        BREADTH_FIRST,
        "Takes the node that has waited longest.",
        open_set=queue,
        kernel=relatives.breadth_first,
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
        kernel=relatives.depth_first,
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
        kernel=relatives.greedy,
        weighted=False,
        conventions=EVERY_CONVENTION,
    ),
    "bidirectional": Method(
        "Bidirectional",
        bidirectional,
        _as_inflated,
        BIDIRECTIONAL,
        "Runs A* from both flags in turn.",
        needs=(Reversible,),
        kernel=lambda *trip: searches.bidirectional(*trip) or relatives.bidirectional(*trip),
        conventions=TIES_BY_NODE,
    ),
    "jps": Method(
        "Jump points",
        jump_points,
        _as_inflated,
        JUMP_POINTS,
        "Scans along lines, and opens only the cells where a path may turn.",
        needs=(GridProblem,),
        conventions=TIES_BY_NODE,
        objection=unless_level,
        kernel=relatives.jumps,
    ),
    "ara": Method(
        "ARA*",
        anytime,
        lambda layout, rules: _as_inflated(layout, replace(rules, weight=1.0)),
        ANYTIME,
        "Finds a path quickly, then improves it as the weight falls to 1.",
        conventions=TIES_BY_NODE,
        weights=weights,
        kernel=relatives.anytime,
    ),
    "ida": Method(
        "IDA*",
        deepening,
        _as_inflated,
        DEEPENING,
        "Searches depth-first under a rising limit, remembering only one route.",
        budget=lambda layout: 500_000,
    ),
    "dstar-lite": Method(
        "D* Lite",
        replanning,
        _as_inflated,
        REPLANNING,
        "A robot walks the path, and repairs it when you block its way.",
        needs=(Changeable,),
        walk=partial(Walk, counter=relatives.expansions),
        objection=_unless_by_landmarks,
    ),
    "ch": Method(
        "Contraction hierarchies",
        climb,
        lambda layout, rules: 1.0,
        HIERARCHY,
        "Prepares shortcuts once, and then only climbs from both flags.",
        informed=False,
        needs=(OfArcs,),
        prepare=contracting.prepare,
        kernel=searches.climb,
        brief="Hierarchies",
    ),
}


def _no_bound(layout: Layout, rules: Rules) -> None:
    return None


MESH_METHODS = {
    "astar": Method(
        "A*, edge middles",
        through_middles,
        _no_bound,
        meshes.MIDDLES,
        "Goes from polygon to polygon, through the middles of their edges.",
        brief="A*, middles",
        conventions=TIES_BY_NODE,
    ),
    "funnel": Method(
        "Funnel",
        funnel,
        _no_bound,
        meshes.FUNNEL,
        "Takes A*'s corridor of polygons, and pulls the path tight.",
        conventions=TIES_BY_NODE,
    ),
    "polyanya": Method(
        "Polyanya",
        polyanya,
        lambda layout, rules: layout.best_bound,
        meshes.POLYANYA,
        "Searches wedges of what can be seen, and finds the shortest path at any angle.",
        weighted=False,
        conventions=TIES_BY_NODE,
    ),
    "cells": Method(
        "A* over cells",
        astar,
        _no_bound,
        meshes.CELLS,
        "The same trip on the grid that the mesh was made from.",
        conventions=TIES_BY_NODE,
        objection=cells.objection,
    ),
}
OWN_METHODS = {PolygonLayout.space: MESH_METHODS}
"""For a space that is no graph, in place of `METHODS`."""


def method_names() -> list[str]:
    return [*dict.fromkeys(chain(METHODS, *OWN_METHODS.values()))]


def _table(layout: Layout) -> dict[str, Method]:
    return OWN_METHODS.get(layout.space, METHODS)


def _method(layout: Layout, key: str) -> Method:
    """It may be another space's, so that it can be refused by name."""
    return next(
        each[key] for each in (_table(layout), METHODS, *OWN_METHODS.values()) if key in each
    )


def method_of(layout: Layout) -> Method:
    return _method(layout, layout.settings.algorithm)


def methods_for(layout: Layout) -> dict[str, Method]:
    offers, own = space_of(layout).offers, _table(layout).items()
    return {key: method for key, method in own if method.suits(layout) and offers(layout, key)}


def objection(layout: Layout) -> str | None:
    """Why a layout cannot be searched as its settings ask, in one sentence."""
    method, space = method_of(layout), space_of(layout)
    if layout.settings.algorithm not in _table(layout) or not method.suits(layout):
        return f"{method.name} cannot search {space.title.lower()}."
    return method.objection(layout) or (space.objection(layout) if method.informed else None)


def check(layout: Layout) -> None:
    if reason := objection(layout):
        raise LabError(reason)


def effective(layout: Layout, settings: Settings | None = None) -> Settings:
    """Settings as the search will use them, so that equal searches have equal settings."""
    own = settings or layout.settings
    method = _method(layout, own.algorithm)
    formula = own.formula if method.informed else ""
    heuristic: str | None = "none"
    if method.informed:
        heuristic = None if formula else own.heuristic or layout.but(settings=own).usual_heuristic
    unused = {
        name: getattr(Settings, name)
        for name in ("ties", "revisit", "goal_test")
        if getattr(own, name) not in method.conventions
    }
    estimating = layout.but(settings=replace(own, heuristic=heuristic, formula=formula))
    if own.revisit == "never" and space_of(layout).heuristic(estimating).proven:
        unused["revisit"] = None  # With such a heuristic, that is what it comes to anyway.
    return replace(
        own,
        heuristic=heuristic,
        formula=formula,
        weight=own.weight if method.informed and method.weighted else 1.0,
        landmarks=own.landmarks if heuristic == "alt" else (),
        **unused,
    )
