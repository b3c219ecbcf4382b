"""When to draw, and how much."""

from enum import IntEnum

PROGRESS_SECONDS = 0.05
"""While only a search is changing the picture, it is drawn this often."""
DECAY, LONG_SECONDS = 0.93, 0.010
"""The time of a slow frame is capped, and then decays by this factor with each frame."""


class Need(IntEnum):
    NOTHING = 0
    SOON = 1
    """A search has gone on since the last frame."""
    PARTS = 2
    """Dragging or time has changed something, so the last frame can be drawn over."""
    WHOLE = 3
    """Anything at all may have changed."""


class Redraw:
    def __init__(self) -> None:
        self.need = Need.WHOLE
        self.controls_are_stale = True
        """If true, the next click or key waits for a frame, to reach the right control."""
        self._was_covered = False
        self.drawn_at = 0.0
        self._seconds = {False: 0.0, True: 0.0}

    def ask(self, need: Need, when: bool = True) -> None:
        if when and need > self.need:
            self.need = need

    def is_due(self, now: float) -> bool:
        return self.need >= Need.PARTS or now - self.drawn_at > PROGRESS_SECONDS

    @property
    def seconds(self) -> float:
        """Estimate how long the next frame will take to draw, from recent ones of its kind."""
        return self._seconds[self.need == Need.WHOLE]

    def begin(self, covered: bool) -> bool:
        """Start a frame. Return whether it can draw over the last, which a menu or tip forbids."""
        stays = self.need < Need.WHOLE and not (covered or self._was_covered)
        self.need, self.controls_are_stale, self._was_covered = Need.NOTHING, False, covered
        return stays

    def took(self, whole: bool, began: float, now: float) -> None:
        self._seconds[whole] = max(now - began, DECAY * min(self._seconds[whole], LONG_SECONDS))
        self.drawn_at = now
