"""The one error that a person is meant to read."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager


class LabError(Exception):
    """The request cannot be carried out. The message tells the user why."""


def fault(source: str, line: int, cause: str) -> LabError:
    """Return an error that names a file, one of its lines and the cause. Line 0 is left out.

    >>> fault("maze.txt", 3, "the row is too short")
    LabError('maze.txt, line 3: the row is too short')
    """
    return LabError(f"{source}, line {line}: {cause}" if line else f"{source}: {cause}")


@contextmanager
def prefixed(where: str) -> Iterator[None]:
    """Put some words in front of any `LabError` that is raised inside."""
    try:
        yield
    except LabError as error:
        raise LabError(f"{where}{error}") from error


def on_line(source: str, line: int) -> AbstractContextManager[None]:
    """Put a file and one of its lines in front of any `LabError` that is raised inside."""
    return prefixed(str(fault(source, line, "")))


def quoted(text: str) -> str:
    """Return a user's text in quotes, short and printable enough for a message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


class EditError(LabError):
    """An edit cannot be made. Nothing is lost, so the message is shown only briefly."""


class Unlistable(LabError):
    """A layout has too many nodes for every one of them to be looked at."""
