"""One search of one layout, from its first event to its outcome."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout, Place, Settings
from core.methods.catalog import Method
from core.methods.guides.guide import Guide
from core.methods.guides.moment import Moment
from core.replay.recording import record
from core.replay.state import LayeredState, State
from core.replay.timeline import Timeline
from core.runs.distances import nearest_reachable
from core.runs.preparation import Preparation, rules_of
from core.search.cost import Numbers
from core.search.events import Event, Kind
from core.search.outcome import Found, Halted, Impossible, Outcome, OverBudget, Refused, Unreachable
from core.search.problem import Changes
from core.search.routes import TreeOf
from core.search.tour import Tour
from core.search.walk import Walk
from core.spaces.choosing import effective, method_of, objection
from core.spaces.table import space_of

STATUS = {Found: "found", Unreachable: "unreachable", OverBudget: "limit"}
STATUS |= {Impossible: STATUS[Unreachable], Halted: STATUS[OverBudget]}
SPARE_ROOM = 16384
"""The grid's kernel needs room for this many events before it writes a slice."""


class Run:
    """One search of a layout. It does nothing until it is advanced, a slice at a time.

    With `keep` off, events are counted and then dropped, which is all that a row of a table needs.
    `changes` are met on the way by a method that walks; its path is then the one it walked.

    >>> from core.files.opening import preset
    >>> run = Run(preset("walls").layout()).finish()
    >>> run.found.steps, run.expanded, run.bound
    (32, 134, 1.0)
    """

    def __init__(self, layout: Layout, keep: bool = True, changes: Changes | None = None) -> None:
        self.method = method_of(layout)
        self.layout = layout = layout.but(settings=effective(layout)).afresh()
        self.changes = changes or {}
        self.keep = keep
        # Room for all but the rarest searches. Memory is not used until an event is put in it.
        room = 3 * layout.ground.open_count + SPARE_ROOM if keep else 0
        nodes = layout.ground.size * layout.states_per_node
        first = room if layout.has_map else min(room, SPARE_ROOM)  # Few searches go further.
        self.timeline = Timeline(nodes, first, blind=layout.heuristic_used == "none")
        self.timeline.ample = room
        reason = objection(layout)
        self.outcome: Outcome | None = Refused(reason) if reason else None
        self.outcome = self.outcome or self.method.stale(layout)
        self.progress: float | None = None
        """This is how far the preparation has come, from 0 to 1, while that is known."""
        self.expanded = self.scanned = 0
        self.preparation = Preparation(layout.settings.landmarks, rules=rules_of(layout))
        self._job = _search(self.method, layout, self.changes, self.timeline, self.preparation)
        self._guides: dict[str, Guide] = {}
        self._bases: Numbers = np.zeros(0, np.int64)

    @property
    def bound(self) -> float | None:
        """The path costs at most this many times the shortest. It is None with no guarantee yet."""
        if self.changes or isinstance(self.outcome, Refused):
            return None
        return self.method.bound(self.layout, self.preparation.rules)

    @property
    def settings(self) -> Settings:
        """These are the layout's settings, with `revisit` as the heuristic's check decided it."""
        return replace(self.layout.settings, revisit=self.preparation.rules.revisit)

    @property
    def chose_to_revisit(self) -> bool:
        """This is true if nodes are revisited unasked, as h is admissible but not consistent."""
        return self.layout.settings.revisit is None and self.preparation.rules.revisit != "never"

    @property
    def guide(self) -> Guide:
        if (revisit := self.preparation.rules.revisit) not in self._guides:
            self._guides[revisit] = self.method.guide.adapt(self.method.guide, self.settings)
        return self._guides[revisit]

    @cached_property
    def state(self) -> State:
        return (State if self.guide.is_best_first else LayeredState)(self.timeline)

    @property
    def bases(self) -> Numbers | None:
        """If a search has nodes of its own, this holds the layout's node for each of them."""
        searched = self.preparation.searched
        if self.layout.states_per_node > 1:
            return _each_repeated(self.layout.ground.size, self.layout.states_per_node)
        if type(searched) not in (TreeOf, Tour):
            return None
        if len(self._bases) < len(searched.ends):
            self._bases = np.array(searched.ends, np.int64)
        return self._bases

    @property
    def tour(self) -> Tour | None:
        """If all of several goals are to be visited, this says what each state stands for."""
        return searched if isinstance(searched := self.preparation.searched, Tour) else None

    @property
    def expands_each_once(self) -> bool:
        return self.method.guide.is_best_first and self.preparation.rules.revisit == "never"

    def moment(self, state: State) -> Moment:
        return Moment(self.layout, state, self.bases, self.tour)

    @property
    def is_prepared(self) -> bool:
        """This is true if the search relies on work that is done once for many trips."""
        return bool(self.method.prepare or space_of(self.layout).heuristic(self.layout).prepared)

    @property
    def figures(self) -> Mapping[str, float | None]:
        """These are the fields that the space adds to a result, once the search has ended."""
        return self._figures if self.done and self.preparation.problem else {}

    @cached_property
    def _figures(self) -> Mapping[str, float | None]:
        return space_of(self.layout).reports.figures(self.preparation.problem, self.found)

    @property
    def done(self) -> bool:
        return self.outcome is not None

    @property
    def found(self) -> Found | None:
        return self.outcome if isinstance(self.outcome, Found) else None

    @property
    def goals_in_order(self) -> list[int]:
        """These are the goals on the path that was found, in the order that it first meets them."""
        goals = {*map(self.layout.ground.node, self.layout.goals)}
        return [*dict.fromkeys(filter(goals.__contains__, self.found.path if self.found else ()))]

    @property
    def nearest(self) -> Place | None:
        """If there is no path, this is the reachable place nearest the goal as the crow flies."""
        floods = self.keep and self.guide.is_best_first and self.bases is None
        floods = floods and not self.layout.other_goals
        return self._nearest if floods and isinstance(self.outcome, Unreachable) else None

    @cached_property
    def _nearest(self) -> Place | None:
        if not (nearest := space_of(self.layout).reports.nearest):
            return None
        if self.state.cursor == len(self.timeline):
            return nearest(self.layout, np.not_equal(self.state.marks, 0))
        reached = np.zeros(self.layout.ground.size, bool)
        reached[self.timeline.node[: len(self.timeline)]] = True
        return nearest(self.layout, reached)

    def advance(self) -> None:
        """Do one short slice of the search."""
        if self.done:
            return
        if not self.keep:
            self.timeline.clear()
        begin, unrecorded = len(self.timeline), self.timeline.unrecorded
        try:
            self.progress = next(self._job)
        except StopIteration as end:
            self.outcome = end.value
            if not self.keep:
                self.preparation.walk = None
        self.expanded += self.timeline.expanded(begin, len(self.timeline))
        self.expanded += self.timeline.unrecorded - unrecorded
        if not self.method.guide.is_best_first:
            self.scanned += self.timeline.count([Kind.SCAN], begin, len(self.timeline))

    def feed(self, report: Event | Outcome) -> None:
        """Take the next event, or the outcome, of a search by hand. Use this or `advance`."""
        if isinstance(report, Event):
            self.timeline.append(report)
            self.expanded += report.kind == Kind.EXPAND
        else:
            self.outcome = report

    def stop(self) -> None:
        if not self.done:
            self._job.close()
            self.outcome = Halted(self.timeline.total, "Stopped.", "An edit will start it afresh.")

    def finish(self) -> "Run":
        while not self.done:
            self.advance()
        return self

    def raise_if_refused(self) -> None:
        if isinstance(self.outcome, Refused):
            raise LabError(self.outcome.reason)

    def with_change(self, steps: int, ground: Any) -> "Run":
        """Return a run whose robot finds new ground after some steps. It may reuse this run."""
        changes = {step: old for step, old in self.changes.items() if step < steps}
        changes[steps] = ground
        walk = self.preparation.walk
        if not (walk and walk.legs and self.keep):
            return Run(self.layout, self.keep, changes)
        search = walk.resume(steps, changes)
        length = self.timeline.places(Kind.PATH)[len(walk.legs) - 1] + 1
        self.state.cut(length)
        self.timeline.cut(length)
        self.changes, self.outcome = changes, None
        self.expanded = self.timeline.expanded(0, length)
        self._job = record(search, self.timeline, self.method.budget(self.layout))
        return self

    def without_events(self) -> "Run":
        """Return the same search without its events, which take most of its memory."""
        if not self.keep:
            return self
        if not self.done:
            return Run(self.layout, keep=False)
        light = copy(self)
        light.keep, light.timeline = False, Timeline(0, 0)
        light.state, light.preparation = State(light.timeline), replace(self.preparation, walk=None)
        return light

    def result(self) -> dict[str, Any]:
        """Finish the search, and return the fields that `--json` prints.

        >>> from core.files.opening import preset
        >>> result = Run(preset("romania").layout()).result()
        >>> result["status"], result["cost"], result["path"][:2]
        ('found', 418, ['Arad', 'Sibiu'])
        """
        self.finish().raise_if_refused()
        assert self.outcome is not None
        layout, found, space = self.layout, self.found, space_of(self.layout)
        ending: dict[str, object] = {}
        if found and layout.visits_all:
            ending["order"] = [space.reports.as_json(layout, node) for node in self.goals_in_order]
        elif isinstance(self.outcome, Impossible):
            ending["reason"] = self.outcome.reason
        elif isinstance(self.outcome, Halted):
            ending["reason"] = f"{self.outcome.cause} {self.outcome.remedy}"
        elif isinstance(self.outcome, Unreachable) and (near := nearest_reachable(layout)):
            place = space.reports.as_json(layout, layout.ground.node(near[0]))
            ending["nearest"] = {layout.noun: place, "cost": layout.in_units(near[1])}
        return {
            "algorithm": layout.settings.algorithm,
            "heuristic": layout.heuristic_used,
            "weight": layout.settings.weight,
            "status": STATUS[type(self.outcome)],
            "cost": layout.in_units(found.cost) if found else None,
            "steps": found.steps if found else None,
            "expanded": self.expanded,
            **({"scanned": self.scanned} if Kind.SCAN in self.guide.lines else {}),
            **({"prepared": self.preparation.work} if self.is_prepared else {}),
            **self.figures,
            "bound": self.bound,
            "path": space.reports.listed(layout, found.path) if found else [],
            **ending,
        }


@lru_cache(maxsize=1)
def _each_repeated(count: int, times: int) -> Numbers:
    nodes: Any = np.arange(count, dtype=np.int32).repeat(times)
    return np.asarray(nodes)


def _search(
    method: Method, layout: Layout, changes: Changes, timeline: Timeline, preparation: Preparation
) -> Job[Outcome]:
    """Prepare and search. This is no method of `Run`, so that a dropped run is freed at once."""
    space, unchecked, search = space_of(layout), preparation.rules, method.search
    try:
        yield from preparation.complete(layout)
    except LabError as error:
        return Refused(str(error))
    if preparation.impossible:
        return preparation.impossible
    problem, rules, budget = preparation.searched, preparation.rules, method.budget(layout)
    if method.walks:  # A change to the ground may spoil what was checked of the heuristic.
        walking = space.walking
        walk = preparation.walk = Walk(problem, unchecked, walking.counter if walking else None)
        planning = walking.planner(walk.planner, unchecked, timeline) if walking else None
        yield from planning or ()
        return (yield from record(walk.search(changes, bool(planning)), timeline, budget))
    return (yield from space.methods.record(search, problem, rules, timeline, budget))
