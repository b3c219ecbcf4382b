"""The kinds of file that a space opens and writes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any

from core.errors import LabError
from core.spaces.draft import Draft
from core.spaces.hints import Hints
from core.spaces.values import Option, Parsers


class Likeness(IntEnum):
    """How much a text looks like a format. The likeliest format of all reads it."""

    NONE = 0
    FAINT = 1
    POSSIBLE = 2
    LIKELY = 3
    CERTAIN = 4
    """The text says what it is."""


class Unrecognised(LabError):
    """A reader has found that a text is not of its format after all, so the next may try."""


@dataclass(frozen=True)
class Format:
    """A kind of text. It is known by what it holds, whatever the file is called."""

    title: str
    """Its name in the list of what can be opened. An empty one is left out of that."""
    suffixes: Sequence[str]
    """The endings that the Open dialog shows."""
    likeness: Callable[[str, Hints], int]
    read: Callable[[str, str, Parsers, Hints], Draft]
    """Takes the text, the name of its source, the readers of its keys, and the user's hints."""
    options: Sequence[str] = ()
    """The hints that apply to it."""


@dataclass(frozen=True)
class FileFormat:
    """A kind of file that is not text, or is too large to be read as one."""

    title: str
    suffixes: Sequence[str]
    read: Callable[[Path, Hints], Draft]
    options: Sequence[str] = ()
    recognises: Callable[[Path], bool] = lambda path: False
    """Whether a file with another name is of this kind."""
    is_slow: bool = False


@dataclass(frozen=True)
class Export:
    """A way of writing a layout for another program."""

    title: str
    write: Callable[[Any], str]
    remark: Callable[[Any], str]
    """What it cannot hold of a layout, and how to open it again."""


@dataclass(frozen=True)
class Files:
    write: Callable[[Any], str]
    """Text that reads back as exactly this layout."""
    formats: Sequence[Format]
    """The first is the space's own."""
    others: Sequence[FileFormat] = ()
    exports: Mapping[str, Export] = field(default_factory=dict)
    """These are keyed by suffix."""
    options: Mapping[str, Option] = field(default_factory=dict)
    """The command-line options that say how to read its formats. Each is a field of `Hints`."""
