"""The part of a search tree that is worth showing: one route, and the children of its nodes."""

from collections.abc import Callable, Sequence
from itertools import accumulate, cycle, pairwise
from typing import NamedTuple

import numpy as np

from core.replay.marks import MEANINGS, OPENS, Mark
from core.replay.state import State
from core.search.events import NO_PARENT, Event, Kind
from core.search.rules import weighted
from game.spaces.picture import Picture

LONGEST = 100
"""A route is cut to this many steps."""
ENDS, FADED = (Kind.CUT, Kind.LEAVE), Mark.EARLIER

Neighbours = Callable[[int], Sequence[tuple[int, int]]]
"""Such a function returns a node's neighbours, each with the cost of the step to it."""


class TreeNode(NamedTuple):
    event: Event
    mark: Mark


class Branches:
    """The route leads to the node of the latest event, or to the goal once the search has ended."""

    def __init__(self, picture: Picture, neighbours: Neighbours | None = None) -> None:
        """Give `neighbours` where asking the search's own problem would number new states."""
        self.picture, run, state = picture, picture.run, picture.state
        self.neighbours = neighbours or self._ask_the_problem
        self.route: list[TreeNode] = []
        self._visits: list[int] = []
        """For IDA*, this has the index of the event that added each node of the route."""
        at_end = not (run and state) or (run.done and state.cursor == len(run.timeline))
        path = run.found.nodes if run and run.found else picture.path
        self.is_solution = at_end and len(path) > 0
        self.is_counting = bool(state and state.timeline.latest(Kind.COUNT, state.cursor))
        """This is true once events are no longer recorded, so that the state is out of date."""
        self._is_deepening = bool(run and run.guide.order == "route")
        if state and state.latest and not self.is_counting:
            if self._is_deepening:
                self._follow_stack(state, state.latest)
            elif not self.is_solution:
                self._follow_parents(state.latest)
        if self.is_solution:
            self._follow_path(path[: LONGEST + 1].tolist(), int(path[-1]))
        self.length = len(path) if self.is_solution else len(self.route)
        """The route would have this many nodes, if it were not cut."""
        last = self.route[-1].mark if self.route else None
        self.is_backward = last in (Mark.OPEN_BACK, Mark.EXPANDED_BACK)

    def _ask_the_problem(self, node: int) -> list[tuple[int, int]]:
        run = self.picture.run
        return [*run.preparation.problem.neighbours(node)] if run else []

    def _latest(self, node: int, beside: Mark) -> TreeNode | None:
        state = self.picture.state
        if not state or self.is_counting or not (event := state.values(node, beside)):
            return None
        faded = state.marks.item(node) == FADED
        return TreeNode(event, FADED if faded else MEANINGS[event.kind].mark)

    def _follow_parents(self, event: Event) -> None:
        node, mark = event.node, MEANINGS[event.kind].mark or Mark.OPEN
        while node != NO_PARENT and len(self.route) <= LONGEST and (it := self._latest(node, mark)):
            self.route.insert(0, it)
            node = it.event.parent

    def _follow_stack(self, state: State, latest: Event) -> None:
        """Find IDA*'s route from the events of its round, since a node may be on it twice."""
        timeline, begin = state.timeline, state.timeline.place_of_latest(Kind.ROUND, state.cursor)
        kinds = timeline.kind[begin : state.cursor]
        self._round, self._depths = begin, OPENS.take(kinds).cumsum(dtype=np.int32)
        visits = np.flatnonzero(kinds == int(Kind.VISIT))
        last = np.zeros(self._depths.max() + 1, np.int64)
        last[self._depths.take(visits)] = visits + begin
        self._visits = last[1 : self._depths[-1] + 1].tolist()
        self.route = [TreeNode(timeline[index], Mark.OPEN) for index in self._visits]
        if latest.kind in ENDS:
            self.route.append(TreeNode(latest, MEANINGS[latest.kind].mark))

    def _follow_path(self, path: list[int], goal: int) -> None:
        """Make a solution the route, and work out the values that the search has not kept."""
        run, layout, self.route = self.picture.run, self.picture.layout, []
        priority = weighted(run.method.weights(run.layout.settings.weight)[-1] if run else 1)
        steps = pairwise(path[:2] if layout.steps_are_equal else path)
        costs = [dict(self.neighbours(here)).get(there, layout.unit) for here, there in steps]
        gs = accumulate(cycle(costs), initial=0)
        for parent, node, g in zip([NO_PARENT, *path], path, gs, strict=False):
            if not (it := self._latest(node, Mark.OPEN)) or it.event.g != g:
                h = run.preparation.problem.estimate(node) if run else 0
                event = Event(Kind.GOAL, node, g, h, priority(g, h), parent)
                it = TreeNode(event, Mark.TAKEN if node == goal else Mark.EXPANDED)
            self.route.append(it)

    def children(self, parent: TreeNode, depth: int | None) -> list[TreeNode]:
        """Return a node's children at the cursor. Only a node on the route is given a depth."""
        state, node = self.picture.state, parent.event.node
        if not self._is_deepening:
            found = (self._latest(there, parent.mark) for there, _ in self.neighbours(node))
            return [each for each in found if each and each.event.parent == node]
        if not state or depth is None or depth >= len(self._visits):
            return []
        begin = self._visits[depth] + 1  # Whatever has since come back to this depth is a child.
        back = np.flatnonzero(self._depths[begin - self._round :] == depth + 1) + begin
        events = (state.timeline[index] for index in back.tolist())
        return [TreeNode(each, MEANINGS[each.kind].mark) for each in events if each.kind in ENDS]
