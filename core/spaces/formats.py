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


class Unrecognised(LabError):
    """A reader has found that a text is not of its format after all, so the next may try."""


@dataclass(frozen=True)
class Format:
    """A kind of text. It is known by what it holds, whatever the file is called."""

    title: str
    """This names it in the list of what can be opened. An empty title is left out."""
    suffixes: Sequence[str]
    """The Open dialog shows files with these endings."""
    likeness: Callable[[str, Hints], int]
    read: Callable[[str, str, Parsers, Hints], Draft]
    """This takes the text, the name of its source, the parsers of its keys, and the hints."""
    options: Sequence[str] = ()
    """These fields of `Hints` apply to the format."""


@dataclass(frozen=True)
class FileFormat:
    """A kind of file that is not text, or is too large to be read as one."""

    title: str
    suffixes: Sequence[str]
    read: Callable[[Path, Hints], Draft]
    options: Sequence[str] = ()
    recognises: Callable[[Path], bool] = lambda path: False
    """This tells whether a file with another suffix is of this kind."""
    is_slow: bool = False


@dataclass(frozen=True)
class Export:
    """A way of writing a layout for another program."""

    title: str
    write: Callable[[Any], str]
    remark: Callable[[Any], str]
    """This says what the format cannot hold of a layout, and how to open it again."""


@dataclass(frozen=True)
class Files:
    write: Callable[[Any], str]
    """This gives text that reads back as exactly the same layout."""
    formats: Sequence[Format]
    """The first format is the space's own."""
    others: Sequence[FileFormat] = ()
    exports: Mapping[str, Export] = field(default_factory=dict)
    """These are keyed by suffix."""
    options: Mapping[str, Option] = field(default_factory=dict)
    """These command-line options say how to read its formats. Each is a field of `Hints`."""
    run: Callable[[Path, Hints], Draft] | None = None
    """This runs a file as code. It is called only if `Hints.run` is set."""
    examples: Callable[[], Mapping[Path, str]] = dict
    """This gives the shipped files that can be run, each with a line about it."""
