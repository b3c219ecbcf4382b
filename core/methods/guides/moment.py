"""The facts that a caption is made from."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.layout import Layout
from core.replay.marks import MARK_OF, MEANINGS, Mark
from core.replay.state import LayeredState, State
from core.search.cost import Numbers, decimals_for, number
from core.search.events import GOAL, Event, Kind, Milestone
from core.search.tour import Tour


@dataclass
class Moment:
    """A search just after one of its events.

    >>> from core.files.opening import preset
    >>> from core.runs.run import Run
    >>> run = Run(preset("romania").layout()).finish()
    >>> moment = run.moment(run.state.seek(1))
    >>> moment.here, moment.shown(moment.event.g), moment.shown(moment.event.h)
    ('Arad', '0', '366')
    """

    layout: Layout
    state: State
    bases: Numbers | None = None
    """If a search has nodes of its own, this holds the layout's node for each of them."""
    tour: Tour | None = None

    @cached_property
    def event(self) -> Event:
        return self.state.timeline[self.state.cursor - 1]

    @cached_property
    def index_before(self) -> int | None:
        """This is the index of the previous event that marked the same node in the same layer."""
        timeline, layer = self.state.timeline, LayeredState.ROW_OF[MARK_OF]
        earlier = np.flatnonzero(timeline.node[: self.state.cursor - 1] == self.event.node)
        earlier = earlier[layer[timeline.kind[earlier]] == layer[self.event.kind]]
        return int(earlier[-1]) if len(earlier) else None

    @property
    def before(self) -> Event | None:
        return None if self.index_before is None else self.state.timeline[self.index_before]

    @property
    def mark(self) -> Mark:
        return MEANINGS[self.event.kind].mark

    def latest(self, kind: Kind) -> Milestone | None:
        return self.state.timeline.latest(kind, self.state.cursor)

    @property
    def milestone(self) -> Milestone:
        """This is the latest event as a milestone, which it must be."""
        return self.state.timeline.milestones[self.state.cursor - 1]

    def so_far(self, kind: Kind) -> int:
        """Count the milestones of a kind so far."""
        return bisect_left(self.state.timeline.places(kind), self.state.cursor)

    def base(self, node: int) -> int:
        return node if self.bases is None else int(self.bases[node])

    def name(self, node: int) -> str:
        """Return a node's name and, on a tour, the set of goals that it has collected."""
        if self.layout.states_per_node > 1:
            return self.layout.state_name(node)
        name = self.layout.called(self.base(node))
        if not self.tour:
            return name
        names = self.goal_names(self.tour.goals_of(node))
        return f"{name} {{{('' if all(len(it) == 1 for it in names) else ', ').join(names)}}}"

    def goal_names(self, goals: Iterable[int]) -> list[str]:
        return [self.layout.goal_name(self.layout.ground.place(goal)) for goal in goals]

    @cached_property
    def goals(self) -> list[int]:
        """These are the layout's nodes that are goals."""
        return [*map(self.layout.ground.node, self.layout.goals)]

    @property
    def here(self) -> str:
        return self.name(self.event.node)

    @property
    def at_goal(self) -> bool:
        if self.tour:
            return self.tour.is_goal(self.event.node)
        return any(self.base(self.event.node) in self.layout.copies(goal) for goal in self.goals)

    @property
    def the_goal(self) -> str:
        """These words name the goal of the latest event, so far as it needs a name."""
        return f"the goal {self.here}" if self.layout.other_goals else "the goal"

    @cached_property
    def shown_routes(self) -> Numbers:
        """Where there are `bases`, this holds the search's node that is shown at each, or −1.

        It is the latest event's or, at the end, the path's. Else a tree search shows the open route
        of lowest f, and failing that it shows, as a tour does, whichever had the last event.
        """
        state, shown = self.state, np.full(self.layout.ground.size, -1)
        assert self.bases is not None
        routes = np.flatnonzero(state.marks)
        if self.layout.has_states:  # There are too many states to sort in each frame.
            events = np.full(len(shown), -1, np.int32)
            np.maximum.at(events, self.bases[routes], state.last[routes])
            routes = state.timeline.node[events[events >= 0]].astype(np.intp)
        else:
            last, waiting = state.last[routes], state.marks[routes] == int(Mark.OPEN)
            routes = routes[np.lexsort((np.where(waiting, -state.timeline.f[last], last), waiting))]
        shown[self.bases[routes]] = routes
        if latest := state.latest:
            own = state.route(latest.node) if latest.kind == GOAL else [latest.node]
            shown[self.bases[own]] = own
        return shown

    def shown_node(self, base: int) -> int:
        """Return the node that is shown for a place: of several, the one that is furthest on."""
        if self.bases is not None:
            return int(self.shown_routes[base])
        marks, last = self.state.marks, self.state.last
        return max(self.layout.copies(base), key=lambda node: (marks[node], -last[node]))

    def values(self, base: int) -> Event | None:
        """Return the latest event of one of the layout's nodes."""
        node = self.shown_node(base)
        return self.state.values(node) if node >= 0 else None

    @property
    def goal_waiting(self) -> Event | None:
        """This is the latest event of the cheapest goal that is open, if any is."""
        marks = self.state.marks
        nodes = self.tour.final_states() if self.tour else map(self.shown_node, self.goals)
        waiting = (node for node in nodes if 0 <= node < len(marks) and marks[node] == Mark.OPEN)
        return min(filter(None, map(self.state.values, waiting)), key=lambda it: it.g, default=None)

    def shown(self, cost: int) -> str:
        return f"{self.layout.brief(cost)} {self.layout.unit_name}".rstrip()

    def shown_apart(self, one: int, other: int) -> tuple[str, str]:
        """Return two unequal costs, with more decimals if they would otherwise look the same."""
        if self.shown(one) != self.shown(other):
            return self.shown(one), self.shown(other)
        layout, places = self.layout, 3
        if layout.shown(one) == layout.shown(other):
            places = max(decimals_for(abs(one - other), layout.unit), 4)
        first, second = (f"{layout.shown(it, places)} {layout.unit_name}" for it in (one, other))
        return first.rstrip(), second.rstrip()

    def sum(self, event: Event, weight: float | None = None) -> str:
        """Show how an event's f was worked out, such as 'f = 4 + 2 × 10 = 24'."""
        weight = self.layout.settings.weight if weight is None else weight
        times = "" if weight == 1 else f"{number(weight, 6)} × "
        return f"f = {self.shown(event.g)} + {times}{self.shown(event.h)} = {self.shown(event.f)}"
