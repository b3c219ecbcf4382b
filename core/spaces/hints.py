"""Hints are what the user has said about how to read a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final, Literal

from core.errors import LabError

AUTO: Final = "auto"
Size = tuple[int, int] | Literal["auto"]

APPLIES_TO = {
    "size": "pictures",
    "threshold": "pictures",
    "invert": "pictures",
    "wall": "files of marks, numbers or tiles",
    "floor": "files of marks, numbers or tiles",
    "layer": "Tiled and LDtk maps, and files of arrays",
    "column": "tables of edges, and a class's answers",
}
"""These options apply only to some kinds of file."""


@dataclass(frozen=True)
class Hints:
    size: Size | None = None
    directed: bool | None = None
    """This is true if each row of a table is an edge that goes one way only."""
    start: str | None = None
    wall: frozenset[str] | None = None
    floor: frozenset[str] | None = None
    layer: str | None = None
    column: Mapping[str, str] | None = None
    """This maps each role to the heading of its column."""
    space: str | None = None
    """The file is read as the space with this key."""
    threshold: int | None = None
    """A pixel is light from this shade up, which is from 1 to 255."""
    invert: bool | None = None
    guess: bool = False
    """This allows guesses, because the user will be shown the result."""
    run: bool = False
    """The user has asked for this very file to be run as Python."""
    folder: Path | None = None
    """This is the file's folder, unless the text was pasted."""
    progress: Callable[[float], object] = lambda share: None
    """This is called with the progress of a long reading, and can stop it by raising an error."""

    def but(self, **changes: Any) -> "Hints":
        return replace(self, **changes)

    @property
    def given(self) -> list[str]:
        return [option for option in APPLIES_TO if getattr(self, option) is not None]

    def allow_only(self, *options: str) -> None:
        for option in self.given:
            if option not in options:
                raise LabError(f"--{option} applies only to {APPLIES_TO[option]}")


NO_HINTS = Hints()
GUESS = Hints(guess=True)
