"""The switches for motion and sound, and the sounds themselves. Each is a few short sine notes."""

from functools import lru_cache

import numpy as np

from game.shell.speaker import RATE, Samples, Speaker

SCALE = (0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24)
"""No two notes of a pentatonic scale clash. These are semitones above middle C."""
MIDDLE_C = 261.63
TUNES = {
    "wall": (-5, 2),
    "lift": (2, -5),
    "no": (-11, -12),
    "think": (7, 4, 7),
    "star1": (12, 16),
    "star2": (16, 19),
    "star3": (19, 24, 28),
    "arrive": (7, 12),
}
NOTE_SECONDS, RING_SECONDS, LOUDNESS = 0.055, 0.16, 0.16
LEAST_GAP = 0.07
"""At least this many seconds pass between the notes of a search."""


@lru_cache(maxsize=32)
def synthesised(notes: tuple[int, ...]) -> Samples:
    time = np.arange(int(RATE * RING_SECONDS)) / RATE
    shape = np.minimum(time / 0.004, 1) * (1 - time / RING_SECONDS) ** 3
    gap = int(RATE * NOTE_SECONDS)
    samples = np.zeros(gap * (len(notes) - 1) + len(time), np.float32)
    for index, note in enumerate(notes):
        wave = np.sin(2 * np.pi * MIDDLE_C * 2 ** (note / 12) * time)
        samples[index * gap :][: len(time)] += LOUDNESS * shape * wave
    return samples


def pitch(h: float, first_h: float) -> int:
    """Return a note that rises as h falls from its value at the start."""
    nearness = 1 - min(h / first_h, 1) if first_h > 0 else 0
    return SCALE[round(nearness * (len(SCALE) - 1))]


class Effects:
    def __init__(self) -> None:
        self.speaker = Speaker()
        self.audible = False
        self.moving = True
        self._quiet_for = 0.0

    def tick(self, seconds: float) -> None:
        self._quiet_for += seconds
        if self._quiet_for > 5:  # An open device keeps a thread awake.
            self.speaker.close()

    def _play(self, notes: tuple[int, ...]) -> None:
        if self.audible:
            self._quiet_for = 0
            self.speaker.play(synthesised(notes))

    def sound(self, name: str) -> None:
        self._play(TUNES[name])

    def closing_in(self, h: float, first_h: float) -> None:
        if self._quiet_for >= LEAST_GAP:
            self._play((pitch(h, first_h),))
