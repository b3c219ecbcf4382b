"""Where the cursor is in a search, and how it moves by itself."""

from collections.abc import Callable
from math import inf

from game.shell.bindings import Actions
from game.shell.scheduler import TICKS_PER_SECOND

SPEEDS = (1, 2, 5, 10, 25, 50, 100, 250, 1_000, 5_000, 25_000, 100_000, 500_000, inf)
"""Speeds are in events per second."""
LINGERS_UP_TO = 250
"""At a higher speed, pauses shrink in proportion."""

Pause = Callable[[int], tuple[int, float] | None]
"""Given a position, this returns the next one that is worth a pause, and its seconds."""


class Playback:
    """The cursor starts at the end, and stays there while more events arrive."""

    def __init__(self) -> None:
        self.length = 0
        self.complete = False
        self.playing = False
        self.speed = SPEEDS.index(50)
        self._position: int | None = None
        self._accumulator = 0.0
        self._speed_is_chosen = False

    @property
    def position(self) -> int:
        return self.length if self._position is None else min(self._position, self.length)

    @property
    def at_end(self) -> bool:
        return self.complete and self.position == self.length

    @property
    def waits_at_start(self) -> bool:
        return self._position == 0 and not self.playing

    def reach(self, length: int, complete: bool) -> None:
        """Take note of how far the search has come."""
        self.length, self.complete = length, complete

    def restart(self) -> None:
        """Switch to a new search. Play on from the same position or, if paused, show its end."""
        self.reach(0, False)
        if not self.playing:
            self.to_end()

    def seek(self, position: int) -> None:
        """Stop at a position. If the search is not there yet, the cursor follows until it is."""
        self.playing = False
        self._position = max(position, 0)

    def jump(self, position: int) -> None:
        """Move to a position without stopping playback."""
        self._position = position

    def to_end(self) -> None:
        self.playing, self._position = False, None

    def play(self) -> None:
        if self._position is None or self.at_end:
            self._position = 0
        self.playing, self._accumulator = True, 0

    def toggle(self) -> None:
        if self.playing:
            self.seek(self.position)
        else:
            self.play()

    def suggest(self, speed: float) -> None:
        """Take the slowest speed that is at least this fast, unless the user has chosen one."""
        if not self._speed_is_chosen:
            self.speed = next(i for i, each in enumerate(SPEEDS) if each >= max(speed, SPEEDS[1]))

    def set_speed(self, index: int) -> None:
        self._speed_is_chosen = True
        self.speed = min(max(index, 0), len(SPEEDS) - 1)

    def tick(self, pause: Pause = lambda position: None) -> bool:
        """Advance by one fixed step of time. Return whether anything changed."""
        if not self.playing:
            return False
        before = self.position
        if SPEEDS[self.speed] != inf:
            self._advance(SPEEDS[self.speed], pause)
        if SPEEDS[self.speed] == inf or self.at_end:
            self.to_end()
        return self.position != before or not self.playing

    def _advance(self, speed: float, pause: Pause) -> None:
        position = self._position or 0
        if position > self.length and not self.complete:
            return
        self._accumulator += speed
        while (due := int(self._accumulator // TICKS_PER_SECOND)) > 0:
            stop, seconds = pause(position) or (inf, 0)
            if position + due < stop:
                stop, seconds = position + due, 0
            self._accumulator -= (
                stop - position + seconds * min(speed, LINGERS_UP_TO)
            ) * TICKS_PER_SECOND
            position = int(stop)
        self._position = position

    def actions(self) -> Actions:
        return {
            "play": self.toggle,
            "forward": lambda: self.seek(min(self.position + 1, self.length)),
            "back": lambda: self.seek(self.position - 1),
            "first": lambda: self.seek(0),
            "last": self.to_end,
            "faster": lambda: self.set_speed(self.speed + 1),
            "slower": lambda: self.set_speed(self.speed - 1),
        }
