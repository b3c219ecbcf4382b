"""The animations of a search: nodes ease in, walls pop, and a robot walks what was found.

It only dresses a picture that is already true, and any change cuts it short.
"""

from math import floor

import numpy as np

from core.layout import Ground
from core.runs.run import Run
from core.search.outcome import Unreachable
from game.activities.playback import Playback
from game.shell.effects import Effects
from game.spaces.board import Pane
from game.spaces.picture import Picture
from game.spaces.table import board_type
from game.widgets import robot
from game.widgets.box import Box
from game.widgets.easing import along, ease
from game.widgets.painter import Painter
from game.widgets.robot import Pose

EASE_SECONDS, DRAW_SECONDS, LONGEST_WALK, MOOD_SECONDS = 0.2, 0.45, 2.5, 1.35
STEPS_A_SECOND = 10
MOST_NODES, MOST_AT_ONCE = 6000, 60
"""Nothing is animated in a larger layout than this, or when more nodes change at once."""


class Flourish:
    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self._ages: dict[int, float] = {}
        """This holds the seconds since each node changed, for as long as it is animated."""
        self._ending: float | None = None
        """This many seconds have passed since the search ended."""
        self._length = 0.0
        self._run: Run | None = None
        self._ground: Ground | None = None
        self._cursor, self._was_playing, self._was_stuck = 0, False, False

    def tick(self, seconds: float) -> bool:
        moving = bool(self._ages) or self._ending is not None
        self._ages = {n: age + seconds for n, age in self._ages.items() if age < EASE_SECONDS}
        if self._ending is not None:
            self._ending = self._ending + seconds if self._ending < self._length else None
        return moving

    def _notice(self, run: Run, ground: Ground, playback: Playback) -> None:
        cursor, timeline, changed = run.state.cursor, run.timeline, []
        at_end = run.done and cursor == len(timeline)
        stuck = at_end and isinstance(run.outcome, Unreachable)
        if run is not self._run or cursor != self._cursor:
            self._ending = None
        if run is self._run and cursor > self._cursor:
            if playback.playing or cursor == self._cursor + 1:
                self.effects.closing_in(timeline.h[cursor - 1], timeline.h[0])
            if cursor - self._cursor <= MOST_AT_ONCE and run.bases is None:
                changed = timeline.node[self._cursor : cursor].tolist()
        was = self._ground
        if was and was is not ground and was.size == ground.size <= MOST_NODES:
            changed = np.flatnonzero(ground.blocked() & ~was.blocked()).tolist()
        if self.effects.moving and ground.size <= MOST_NODES and len(changed) <= MOST_AT_ONCE:
            self._ages |= dict.fromkeys(changed, 0)
        played_out = at_end and self._was_playing and not run.method.walks
        if (played_out and (run.found or stuck)) or (stuck and not self._was_stuck):
            self.effects.sound("think" if stuck else "arrive")
            self._ending = 0
            self._length = MOOD_SECONDS + (0 if stuck else DRAW_SECONDS + _walk_seconds(run))
        if not self.effects.moving:
            self._ending = None
        self._run, self._ground, self._cursor = run, ground, cursor
        catching_up = playback.at_end and not at_end  # A long search takes frames to get there.
        self._was_playing = playback.playing or (self._was_playing and catching_up)
        self._was_stuck = stuck if run.done else self._was_stuck

    def dress(self, picture: Picture, playback: Playback) -> Picture:
        if picture.run:
            self._notice(picture.run, picture.layout.ground, playback)
        else:  # The robot of the last run must not walk on another layout.
            self._ending = None
        size = picture.layout.ground.size
        picture.easing = {n: age / EASE_SECONDS for n, age in self._ages.items() if n < size}
        if picture.run and self._ending is not None and self._ending < DRAW_SECONDS:
            picture.path = picture.path[
                : round(len(picture.path) * ease(self._ending / DRAW_SECONDS))
            ]
        elif picture.run and picture.run.found and self._ending is not None:
            picture.travelled = min((self._ending - DRAW_SECONDS) / _walk_seconds(picture.run), 1)
        return picture

    def draw(self, paint: Painter, box: Box, pane: Pane) -> None:
        """Draw the robot over a board that has been drawn."""
        run, seconds = self._run, self._ending
        if run is None or seconds is None or (run.found and pane.has_traveller):
            return
        places, part, pose = [run.layout.start], 0.0, Pose("puzzled", seconds)
        if found := run.found:
            walking = max(seconds - DRAW_SECONDS, 0)
            gone = min(walking / _walk_seconds(run), 1) * found.steps
            places = [run.layout.ground.place(node) for node in found.path[floor(gone) :][:2]]
            over = walking - _walk_seconds(run)
            part, pose = gone % 1, Pose("cheering", over) if over > 0 else Pose("walking", walking)
        spots = [spot for place in places if (spot := pane.spot(paint, place))]
        if len(spots) == len(places):
            points = [spot.centre for spot in spots]
            pose = pose._replace(facing=-1 if points[-1][0] < points[0][0] else 1)
            with paint.clipped(box):
                robot.draw(
                    paint, along(points, part), min(max(spots[0].radius * 2.6, 34), 64), pose
                )


def _walk_seconds(run: Run) -> float:
    if not run.found:
        return 0
    usual = min(max(run.found.steps / STEPS_A_SECOND, 1.2), LONGEST_WALK)
    return board_type(run.layout.space).display.walk_seconds or usual
