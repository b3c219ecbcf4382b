"""What the user has said about a file that does not speak for itself."""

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
"""The options that only some files can take."""


@dataclass(frozen=True)
class Hints:
    size: Size | None = None
    directed: bool | None = None
    """Whether each row of a table is an edge that goes one way only."""
    start: str | None = None
    wall: frozenset[str] | None = None
    floor: frozenset[str] | None = None
    layer: str | None = None
    column: Mapping[str, str] | None = None
    """The heading of the column that has each role."""
    space: str | None = None
    """The key of the space that the file is to be read as."""
    threshold: int | None = None
    """The shade, from 1 to 255, from which a pixel is light."""
    invert: bool | None = None
    guess: bool = False
    """Whether what has not been said may be guessed, because the user will be shown the result."""
    folder: Path | None = None
    """Where the file lies, if it is one."""
    progress: Callable[[float], object] = lambda share: None
    """Is told how far a long reading has come. To stop it, it raises an exception."""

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
