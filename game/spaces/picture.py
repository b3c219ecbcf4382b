"""Everything that is to be drawn on a board, gathered in one value. Nodes are numbers here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.analysis.audit import LEVELS, Audit
from core.layout import Layout, Place
from core.methods.guides.guide import Overlay
from core.replay.marks import Mark
from core.replay.state import State
from core.runs import milestones
from core.runs.run import Run
from core.search.cost import INFINITE, Bytes, Numbers
from core.search.outcome import Found
from core.search.rules import TREE_SEARCHES
from core.teaching import decimals

NO_ROUTE: Numbers = np.zeros(0, np.int64)
LONGEST_TRAIL = 8000
"""Of the route to a node, only so many of the last steps are drawn."""


@dataclass(frozen=True)
class Layers:
    """These are the optional layers of a picture, which the Show menu chooses."""

    numbers: str = "auto"
    """This is 'auto' (g, h and f where they fit), 'g', 'h', 'f', 'visits' or 'off'.

    A lesson may also ask for 'both', which is g and h without their sum.
    """
    heat: str = ""
    arrows: bool = False
    shortest: bool = False
    tree: bool = False
    by_hand: bool = False
    """If this is true, every node shows the h that the search uses, even before it is reached."""

    @property
    def main_number(self) -> str:
        """This is the name of the one number to show where there is room for no more, or ''."""
        return {"auto": "f", "both": "g", "off": ""}.get(self.numbers, self.numbers)


@dataclass(frozen=True)
class Heat:
    levels: Bytes
    """Each node has a level from 1 to LEVELS, or 0 for none."""
    lowest: str
    highest: str


@dataclass
class Picture:
    layout: Layout
    state: State | None = None
    show: Layers = field(default_factory=Layers)
    path: Numbers = field(default_factory=lambda: NO_ROUTE)
    found: Found | None = None
    """Once the search has ended, this is what it found, of which `path` may be only the start."""
    rival: Numbers = field(default_factory=lambda: NO_ROUTE)
    """This is a shortest path, to draw beside a longer one."""
    trail: Numbers = field(default_factory=lambda: NO_ROUTE)
    """This is the route to the node that is pointed at."""
    current: int | None = None
    rings: list[tuple[Place, str]] = field(default_factory=list)
    """These places are outlined, each in the theme's colour of that name."""
    robot: int | None = None
    travelled: float | None = None
    """While the path that was found is being acted out, this share of it lies behind."""
    easing: Mapping[int, float] = field(default_factory=dict)
    """This maps each node that has just changed to how far its animation has gone, 0 to 1."""
    landmarks: tuple[Place, ...] = ()
    overlay: Overlay = Overlay()
    heat: Heat | None = None
    audit: Audit | None = None
    run: Run | None = None
    places: int = 1
    """Numbers are written with this many decimals."""
    collected: Collection[int] = ()
    """On a tour, these are the goals that the state in question has collected."""

    def follow(self, node: int, route: Numbers) -> None:
        """Show the route to one of the search's nodes, and any goals that it has collected."""
        bases, tour = (self.run.bases, self.run.tour) if self.run else (None, None)
        self.trail = route if bases is None else bases[route]
        self.collected = tour.goals_of(node) if tour else ()

    @cached_property
    def _marks_and_events(self) -> tuple[Bytes, NDArray[np.int32]]:
        state, run = self.state, self.run
        assert state is not None
        if run is None or run.bases is None:
            return state.marks, state.last
        routes = run.moment(state).shown_routes
        if routes.max() < 0:
            return np.zeros(len(routes), np.uint8), np.zeros(len(routes), np.int32)
        return state.marks[routes] * (routes >= 0), state.last[routes]

    @property
    def marks(self) -> Bytes:
        return self._marks_and_events[0]

    @property
    def last(self) -> NDArray[np.int32]:
        """For each node that has a mark, this holds the index of the event that is shown."""
        return self._marks_and_events[1]

    @cached_property
    def visits(self) -> Numbers:
        """This counts the expansions at each node, whichever routes or states they were of."""
        state, bases = self.state, self.run.bases if self.run else None
        assert state is not None
        if bases is None:
            return cast(Numbers, state.visits)
        own = np.flatnonzero(state.visits)
        return np.bincount(bases[own], state.visits[own], len(self.marks)).astype(np.int64)

    def values(self, name: str, nodes: Numbers) -> Numbers:
        """Return the "g", "h", "f", "parent" or "visits" of some nodes that have a mark."""
        state, bases = self.state, self.run.bases if self.run else None
        assert state is not None
        if name == "visits":
            return self.visits.take(nodes).astype(np.int64)
        found: Numbers = getattr(state.timeline, name).take(self.last.take(nodes))
        if name == "parent" and bases is not None:
            return np.where(found < 0, found, bases[found])
        return found

    @property
    def is_informed(self) -> bool:
        return bool(self.run and self.run.layout.heuristic_used != "none")

    def parents(self, above: Mark = Mark.SEEN, most: int | None = None) -> tuple[Numbers, Numbers]:
        """Return the nodes that have a parent and a mark higher than `above`, and their parents."""
        if not self.state:
            return NO_ROUTE, NO_ROUTE
        nodes = np.flatnonzero(self.marks > int(above))[:most]
        parents = self.values("parent", nodes).astype(np.int64)
        return nodes[parents >= 0], parents[parents >= 0]

    def written(self, name: str, value: int, places: int | None = None) -> str:
        places = self.places if places is None else places
        return str(value) if name == "visits" else self.layout.shown(value, places)

    def shown(self, cost: int) -> str:
        return self.layout.shown(cost, self.places)


def usual_layers(layout: Layout) -> Layers:
    """Return the layers for a user who has chosen none. A tree search is shown with its tree."""
    return Layers(tree=layout.settings.revisit in TREE_SEARCHES)


def picture_of(run: Run, show: Layers | None = None) -> Picture:
    """Return the picture of a run at its cursor."""
    state, show, guide = run.state, show or Layers(), run.guide
    if show.numbers == "auto" and guide.numbers != "auto":
        show = replace(show, numbers=guide.numbers)
    picture = Picture(milestones.layout_at(run, state.cursor), state, show, run=run)
    picture.landmarks, picture.places = run.preparation.landmarks, decimals.on_screen(run)
    picture.overlay = guide.overlay(run.moment(state))
    if path := milestones.path_at(run, state.cursor):
        picture.path = path.nodes
    if robot := milestones.robot_at(run, state.cursor):
        picture.robot = robot.node
    if run.done and state.cursor == len(run.timeline):
        picture.path, picture.found = run.found.nodes if run.found else picture.path, run.found
        picture.rings += [(run.nearest, "warning")] if run.nearest else []
        picture.collected = run.tour.goals if run.tour and run.found else ()
    elif event := state.latest:
        node = run.moment(state).base(event.node)
        picture.current = None if node == picture.robot else node
        if guide.trail:
            picture.follow(event.node, guide.trail(state))
        elif run.tour:
            picture.follow(event.node, np.asarray(state.route(event.node, LONGEST_TRAIL), np.int64))
    if show.heat:
        picture.heat = _heat(picture, show.heat)
    return picture


def _heat(picture: Picture, name: str) -> Heat | None:
    nodes = np.flatnonzero(picture.marks > int(Mark.SEEN))
    values = picture.values(name, nodes)
    if values.max(initial=0) >= INFINITE:
        nodes, values = nodes[values < INFINITE], values[values < INFINITE]
    if not len(nodes):
        return None
    low, high = int(values.min()), int(values.max())
    levels = np.zeros(len(picture.marks), np.uint8)
    levels[nodes] = 1 + (values - low) / max(high - low, 1) * (LEVELS - 1)
    return Heat(levels, *(f"{name} = {picture.written(name, value)}" for value in (low, high)))


def picture_of_audit(audit: Audit | None, search: Picture) -> Picture:
    """Return a picture that has the audit in place of a search's marks, under the same paths."""
    picture = Picture(search.layout, path=search.path, rival=search.rival, audit=audit)
    picture.landmarks, picture.found = search.landmarks, search.found
    if audit:
        picture.heat = Heat(audit.levels, "Far short", "Exact")
        picture.rings += [(audit.worst, "ink")] if audit.worst is not None else []
    return picture
