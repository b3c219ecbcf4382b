"""Large blocks of memory, reused because each edit starts a new search and drops an old one."""

import weakref
from collections import deque

import numpy as np

from core.search.cost import Bytes

KEPT = range(30_000_000, 120_000_000)
"""Blocks of these sizes are reused. The C library keeps smaller ones, and larger are too big."""

_spare: deque[Bytes] = deque(maxlen=1)


def block(size: int) -> Bytes:
    """Return uninitialised bytes, reused if possible: new pages can take a frame to arrive."""
    if size not in KEPT:
        return np.empty(size, np.uint8)
    try:
        memory = _spare.pop()
    except IndexError:
        memory = np.empty(KEPT.stop, np.uint8)
    lent = np.frombuffer(memory.data, np.uint8, size)
    weakref.finalize(lent, _spare.append, memory)  # Any view of it keeps it alive.
    return lent


def release() -> None:
    _spare.clear()
