"""A search that follows a layout as it is edited, and the searches it is compared with."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from core.analysis.yardstick import Yardstick
from core.errors import LabError
from core.layout import Layout, Place, Settings
from core.methods.guides.guide import Caption
from core.replay.marks import EXPANDS
from core.replay.state import State
from core.runs import milestones
from core.runs.run import Run
from core.search.events import GOAL, Kind, Milestone
from core.search.outcome import Found
from core.search.problem import Changes
from core.spaces.choosing import effective
from core.spaces.table import space_of
from core.teaching.narration import caption, status
from game.activities.playback import SPEEDS, Playback

PAUSES = {Kind.ROUND: 0.6, Kind.PATH: 1.2, Kind.MOVE: 0.4}
PAUSES |= dict.fromkeys((Kind.CONTRACT, Kind.WITNESS, Kind.SHORTCUT, Kind.SPARE), 0.7)
"""Playback pauses for this many seconds on each of these kinds of event."""


def _priority(run: Run) -> int:
    """Rank a run for the next slice of work. The lowest goes first.

    A run holds large arrays until it ends, so runs go one by one. One that has had more events than
    a search usually needs waits for the others.
    """
    return (run.timeline.total + run.timeline.unrecorded) // (3 * run.layout.ground.size + 1000)


TOO_FAST_TO_READ = 5000
"""From this many events a second, only milestones have captions."""


class LiveSearch:
    """Any change drops the searches that it touches and starts new ones."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.playback = Playback()
        self.run = Run(layout)
        self._effective: dict[Settings, Settings] = {}
        self._others: dict[Settings, Run] = {}
        self._yardstick = Yardstick(layout, [self.run])
        self._repairing: Milestone | None = None
        """This is where a robot met a change, until the search has been run that far again."""

    def follow(self, layout: Layout, compared: Iterable[Settings] = ()) -> None:
        old, self.layout = self.layout, layout
        shown, same = effective(layout), old.same_problem(layout)
        runs = self._yardstick.runs
        known = {run.layout.settings: run for run in runs if run.layout.same_problem(layout)}
        if not (same and shown == self.run.layout.settings) and not self._replan():
            self.run, self._repairing = Run(layout), None
            self.playback.restart()
        self._effective = {each: effective(layout, each) for each in compared}
        self._others = {
            settings: known[settings].without_events()
            if settings in known
            else Run(layout.but(settings=settings), keep=False)
            for settings in self._effective.values()
            if settings != shown or self.run.changes
        }
        self._yardstick = Yardstick(layout, [self.run, *self._others.values()])

    def _replan(self) -> bool:
        """If a robot is on its way and only the ground has changed, let it meet the change."""
        run, layout, began = self.run, self.layout, self.run.layout
        if not run.method.walks or (began.settings, began.trip) != (effective(layout), layout.trip):
            return False
        robot = self._repairing or milestones.robot_at(run, self.playback.position)
        walking = space_of(began).walking
        if not (robot and walking and walking.can_meet(began, layout.ground)):
            return False
        self.run = run.with_change(int(robot.figures["steps"]), layout.ground)
        self._repairing = robot
        self.playback.reach(len(self.run.timeline), False)
        return True

    def surprise(self, layout: Layout, changes: Changes) -> None:
        """Show a walk that begins on an earlier layout, and meets changes on the way."""
        self.run = Run(layout, changes=changes)

    def result_of(self, settings: Settings) -> Run:
        used = self._effective.get(settings) or effective(self.layout, settings)
        return self._others.get(used, self.run)

    def work(self) -> bool:
        """Run a slice of the search on show, or else of the yardstick, or else of another row."""
        if busy := not self.run.done:
            self.run.advance()
        elif not (busy := self._yardstick.advance()):
            waiting = [run for run in self._others.values() if not run.done]
            if busy := bool(waiting):
                min(waiting, key=_priority).advance()
        self.playback.reach(len(self.run.timeline), self.run.done)
        robot = self._repairing
        if robot and (span := milestones.repair_span(self.run, int(robot.figures["steps"]))):
            self.playback.jump(span[0] if self.playback.playing else span[1])
            self._repairing = None
        return self.catch_up() or busy  # Slice by slice, so that the next frame has little to do.

    @property
    def is_long(self) -> bool:
        """Return whether any search is still going, long past the events that it records."""
        runs = (self.run, *self._others.values())
        return any(run.timeline.unrecorded and not run.done for run in runs)

    def stop(self) -> None:
        for run in (self.run, *self._others.values()):
            run.stop()

    def catch_up(self) -> bool:
        """Bring the state towards the cursor. Return whether there is further to go."""
        return self.run.state.approach(self.playback.position)

    def tick(self) -> bool:
        return not self._repairing and self.playback.tick(self._pause)

    def _pause(self, position: int) -> tuple[int, float] | None:
        """Return the next milestone that playback lingers on, and for how many seconds."""
        timeline, steps, ahead = self.run.timeline, self.run.guide.steps, []
        for kind in (*PAUSES, Kind.STEP):
            places = timeline.places(kind)
            if (index := bisect_left(places, position)) < len(places):
                seconds = PAUSES.get(kind) or steps[timeline.milestones[places[index]].name].pause
                ahead.append((places[index] + 1, seconds))
        return min(ahead, default=None)

    @property
    def state(self) -> State:
        return self.run.state

    @property
    def done(self) -> bool:
        others = self._others.values()
        return self.run.done and self._yardstick.done and all(run.done for run in others)

    @property
    def shortest(self) -> int | None:
        return self._yardstick.cost

    @property
    def shorter_path(self) -> Found | None:
        """Return a shortest path, if the one on show is known to be longer."""
        best, found = self._yardstick.path, None if self.run.changes else self.run.found
        return best if self.layout.has_map and best and found and best.cost < found.cost else None

    def run_to(self, place: Place) -> None:
        """Stop just after a node is taken or, if it never is, after it is first reached."""
        timeline, bases = self.run.timeline, self.run.bases
        nodes = timeline.node[: len(timeline)]
        own = self.run.layout.copies(self.run.layout.ground.node(place))
        events = np.flatnonzero(np.isin(nodes if bases is None else bases[nodes], own, kind="sort"))
        if not len(events):
            never = "never reaches" if self.run.done else "has not yet reached"
            raise LabError(f"This search {never} {self.layout.label(place)}.")
        takes = events[EXPANDS.take(timeline.kind[events]) | (timeline.kind[events] == int(GOAL))]
        later = takes[takes >= self.playback.position]
        self.playback.seek(int(next(each for each in (later, takes, events) if len(each))[0]) + 1)

    @property
    def caption(self) -> Caption:
        playback, cursor = self.playback, self.state.cursor
        is_a_blur = playback.playing and SPEEDS[playback.speed] >= TOO_FAST_TO_READ
        if (
            is_a_blur
            and 0 < cursor < playback.length
            and not self.run.timeline.milestones.get(cursor - 1)
        ):
            return Caption("Searching.", "Pause, or slow down, to read what each step does.")
        return caption(self.run, self.state, self.shortest)

    @property
    def status(self) -> str:
        return status(self.run, self.state)
