"""Interrupts a person's code. Windows has no such timer, so there the process ends instead."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class Late(BaseException):
    """The time is up."""


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    rung = False

    def ring(*_: object) -> None:
        nonlocal rung
        rung = True
        raise Late

    signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    if rung:  # A bare `except:` has swallowed it.
        raise Late
