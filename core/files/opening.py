"""Opening whatever a person names: a preset, a file or a share code."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from importlib import resources
from itertools import chain
from pathlib import Path

from core.errors import LabError, quoted
from core.files import layout_text, share
from core.guest.parsing import defines_problem
from core.layout import Layout
from core.spaces.draft import Draft
from core.spaces.formats import FileFormat
from core.spaces.hints import NO_HINTS, Hints
from core.spaces.source import decode, read_bytes
from core.spaces.table import SPACES, space_of

PRESETS = tuple(name for space in SPACES.values() for name in space.presets)
FILE_FORMATS = [(space, kind) for space in SPACES.values() for kind in space.files.others]
TEXTS = (".txt", ".csv", ".tsv", ".map")
SUFFIXES = (
    *TEXTS,
    *(end for space in SPACES.values() for kind in space.files.formats for end in kind.suffixes),
    *(end for _, kind in FILE_FORMATS for end in kind.suffixes),
)
DOCUMENTS = (b"PK\3\4", b"%PDF", b"\xd0\xcf\x11\xe0")
"""Workbooks, archives and other documents begin like this. Saving one as UTF-8 would not help."""
DOWNLOADS = ("map", "interpreter")
"""Overpass gives its files these names, with no suffix."""


@cache
def level_names() -> frozenset[str]:
    files = resources.files("layouts").joinpath("levels").iterdir()
    return frozenset(file.name[:-4] for file in files if file.name.endswith(".txt"))


def preset(name: str) -> Draft:
    """Return the preset or the shipped level of this name.

    >>> preset("romania").layout({"start": "Lugoj"}).goal
    'Bucharest'
    """
    return layout_text.read(_preset_text(name), name)


def _preset_text(name: str) -> str:
    folder = "levels/" if name in level_names() else ""
    return resources.files("layouts").joinpath(f"{folder}{name}.txt").read_text("utf-8")


@lru_cache(maxsize=8)
def _preset_with(note: str, space: str) -> Layout | None:
    names = (name for name in SPACES[space].presets if f"note: {note}\n" in _preset_text(name))
    return next((preset(name).layout() for name in names), None)


def without_stale_note(layout: Layout) -> Layout:
    """Remove a preset's note from a layout that no longer resembles the preset."""
    model = _preset_with(layout.note, layout.space) if layout.note else None
    is_stale = model and not space_of(layout).editing.resembles(layout, model)
    return layout.but(note="") if is_stale else layout


def from_text(words: str, source: str, hints: Hints = NO_HINTS) -> Draft:
    """Read pasted text, which may be a layout in any format or hold a share code."""
    if (code := share.find_code(words)) is None:
        return layout_text.read(words, source, hints)
    if not share.is_code(words):
        with suppress(LabError):  # A layout's note may hold the code of another.
            if (draft := layout_text.read(words, source, hints)).layout():
                return draft
    return share.read(code)


def file_format(path: Path, space: str | None = None) -> FileFormat | None:
    """Return the format that reads a file for itself, going by its content or else its name."""
    kinds = [kind for own, kind in FILE_FORMATS if space in (None, own.key)]
    named = (kind for kind in kinds if path.name.lower().endswith(tuple(kind.suffixes)))
    return next(chain((kind for kind in kinds if kind.recognises(path)), named), None)


def from_file(path: Path, hints: Hints = NO_HINTS) -> Draft:
    if hints.run:
        hints.allow_only()
        draft = next(run for space in SPACES.values() if (run := space.files.run))(path, hints)
    elif kind := file_format(path, hints.space):
        hints.allow_only(*kind.options)
        draft = kind.read(path, hints)
    elif (data := read_bytes(path)).startswith(DOCUMENTS):
        raise layout_text.unknown(str(path))
    else:
        draft = from_text(decode(data, str(path)), str(path), replace(hints, folder=path.parent))
    return named_after(path, draft)


def named_after(path: Path, draft: Draft) -> Draft:
    if draft.imported:
        stem = path.stem.removesuffix(".osm").removesuffix(".gr")
        draft.keys.setdefault("name", " ".join(stem.encode(errors="replace").decode().split()))
    return draft


def as_path(name: str) -> Path | None:
    """Return the file that a name stands for, or None for a preset, a level or a share code."""
    if share.is_code(name) or name.lower() in PRESETS:
        return None
    if share.find_code(name) and not os.path.exists(name):
        return None
    return None if name.lower() in level_names() and not Path(name).is_file() else Path(name)


def from_name(name: str, hints: Hints = NO_HINTS) -> Draft:
    path = as_path(name)
    if path is None:
        hints.allow_only()
        if hints.run:
            raise LabError("--run needs a Python file, not a preset or a share code")
        draft = share.read(code) if (code := share.find_code(name)) else preset(name.lower())
        if hints.space not in (None, draft.space) or hints.directed is not None:
            raise LabError(f"--space and --directed apply only to files, not to {draft.source}")
        return draft
    try:
        return from_file(path, hints)
    except LabError as error:
        if isinstance(error.__cause__, FileNotFoundError):
            shown = quoted(name) if not name.isprintable() or len(name) > 200 else f"'{name}'"
            presets = ", ".join(PRESETS)
            raise LabError(f"there is no file or preset {shown}; presets: {presets}") from error
        if not hints.run and defines_problem(path):
            raise LabError(f"{name} is a Python problem, which runs only with --run") from error
        raise
