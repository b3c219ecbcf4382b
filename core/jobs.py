"""Long work is a generator that pauses often, so that a window can draw between its slices."""

from collections.abc import Generator
from typing import Generic, TypeVar

from core.errors import LabError

T = TypeVar("T")

Job = Generator[float | None, None, T]
"""A job yields its progress (0 to 1, or None if it cannot tell), and returns its result."""


def finish(job: Job[T]) -> T:
    """Run a job to its end, for callers with nothing else to do."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result


class Shared(Generic[T]):
    """A job that several callers wait for. If one gives up, the next resumes the same work."""

    def __init__(self, job: Job[T]) -> None:
        self._job = job
        self._ending: StopIteration | LabError | None = None

    def wait(self) -> Job[T]:
        """Advance the job until it ends, and return its result or raise its error."""
        while self._ending is None:
            try:
                progress = next(self._job)
            except (StopIteration, LabError) as ending:
                self._ending = ending.with_traceback(None)
            else:
                yield progress
        if isinstance(self._ending, LabError):
            raise self._ending
        result: T = self._ending.value
        return result
