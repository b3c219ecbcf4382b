"""Work that cannot be cut into slices runs on a thread, and is waited for in slices."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from threading import Thread
from typing import TypeVar, cast

from core.jobs import Job

T = TypeVar("T")


class _Dropped(BaseException):
    """This ends work whose job has been dropped."""


def reporting(work: Callable[[Callable[[float], None]], T]) -> Job[T]:
    """Run work on a thread, passing it a progress callback. Dropping the job stops the work."""
    share, wanted = None, True

    def report(now: float) -> None:
        nonlocal share
        if not wanted:
            raise _Dropped
        share = now

    def run() -> T | None:
        with suppress(_Dropped):
            return work(report)
        return None

    job = on_thread(run)
    try:
        while True:
            next(job)
            yield share
    except StopIteration as end:
        return cast(T, end.value)
    finally:
        wanted = False


def on_thread(work: Callable[[], T]) -> Job[T]:
    """Run work on a thread. It must not touch pygame, nor anything that the window changes."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:  # Raised again by `result`, where it can be shown.
            future.set_exception(error)

    # Drawing lets go of the interpreter a hundred times a frame, and must soon get it back.
    sys.setswitchinterval(0.0002)
    Thread(target=run, daemon=True).start()
    while not wait([future], timeout=0.001).done:
        yield None
    return future.result()
