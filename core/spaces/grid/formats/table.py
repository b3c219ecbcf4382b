"""Every kind of file that holds a grid."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from core.errors import LabError
from core.spaces.draft import Draft
from core.spaces.formats import FileFormat, Files, Format, Likeness, Unrecognised
from core.spaces.grid.formats import (
    arrays,
    export,
    keys,
    ldtk,
    marks,
    micromouse,
    movingai,
    pacman,
    ros,
    text,
    tiled,
    tiles,
)
from core.spaces.hints import Hints
from core.spaces.source import read_bytes
from core.spaces.values import Option, Parsers

Reader = Callable[[str, str, Parsers, Hints], Draft]
VALUES = ("wall", "floor")
OWN_LAST_ROW = re.compile(r"""(?i)(?:^|[\r\n])[.#\dSGABEX,;"\t ]++\s*+\Z""")
SAVED = re.compile(rf"(?:[^\W\d][\w -]*+:.*+\n)*+{text.OWN_ROW.pattern}\n")
"""Matches the beginning of a layout as a save writes it."""
LISTS_OF_NODES = re.compile(r"(?i)\W*+(?:vertices|network) |(?:\w++: .*+\s*+){3,}\Z")
"""Matches graphs of kinds that are not read, whose lines could pass for rows of marks."""


def _says_values(hints: Hints) -> bool:
    return hints.wall is not None or hints.floor is not None


def _likeness_of_own(words: str, hints: Hints) -> int:
    """Rank our own text above any other format that is only possible."""
    if _says_values(hints):
        return Likeness.NONE
    return Likeness.CERTAIN if SAVED.match(words) else Likeness.POSSIBLE


def _read_own(words: str, source: str, parsers: Parsers, hints: Hints) -> Draft:
    try:
        return text.read(words, source, parsers)
    except LabError as error:
        raise Unrecognised(str(error)) from error


def _read_marks(words: str, source: str, parsers: Parsers, hints: Hints) -> Draft:
    """Read a grid of other marks, or say what is wrong with it as a grid of our own."""
    if _says_values(hints):
        return marks.read(words, source, parsers, hints)
    if LISTS_OF_NODES.match(words):
        raise Unrecognised
    try:
        return text.read(words, source, parsers)
    except LabError as error:
        refusal = error if text.resembles_one(words) else Unrecognised()
        return marks.read_if_plain(words, source, parsers, hints, refusal)


def _other(
    title: str,
    suffixes: str,
    claims: Callable[[str], bool],
    read: Reader,
    options: Sequence[str] = (),
) -> Format:
    """Describe another program's format, which a layout's title or keys may happen to look like."""

    def likeness(words: str, hints: Hints) -> int:
        if _says_values(hints) and not options:
            return Likeness.NONE
        head, count = re.subn(r"(?im)^(name|note):.*", "", words[:100_000])
        return Likeness.LIKELY * claims(head + words[100_000:] if count else words)

    def read_either(words: str, source: str, parsers: Parsers, hints: Hints) -> Draft:
        if not _says_values(hints) and OWN_LAST_ROW.search(words[-5000:]):
            with suppress(LabError):
                return text.read(words, source, parsers)
        return read(words, source, parsers, hints)

    return Format(title, suffixes.split(), likeness, read_either, options)


def _read_picture(path: Path, hints: Hints) -> Draft:
    from core.spaces.grid.formats import picture  # Pillow is slow to load, and seldom needed.

    return picture.Drawing(read_bytes(path), str(path)).draft(hints)


FILES = Files(
    text.write,
    [
        Format("rows such as S.#G", (), _likeness_of_own, _read_own),
        Format(
            "Moving AI maps",
            [".map"],
            lambda words, hints: Likeness.LIKELY * movingai.is_map(words),
            lambda words, source, *_: movingai.read_map(words, source),
        ),
        _other("LDtk", ".ldtk .ldtkl", ldtk.claims, ldtk.read, (*VALUES, "layer")),
        _other("Tiled", ".tmx .tmj", tiled.claims, tiled.read, (*VALUES, "layer")),
        _other("ROS maps", ".yaml .yml", ros.claims, ros.read),
        _other("", ".maze", micromouse.claims, micromouse.read),
        _other("", ".lay", pacman.claims, pacman.read),
        _other("arrays", ".json .js .py .c .h", arrays.claims, arrays.read, (*VALUES, "layer")),
        Format(
            "",
            (),
            lambda words, hints: Likeness.LIKELY if _says_values(hints) else Likeness.FAINT,
            _read_marks,
            VALUES,
        ),
    ],
    [
        FileFormat(
            "pictures",
            (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".pgm"),
            _read_picture,
            ("size", "threshold", "invert"),
        )
    ],
    export.EXPORTS,
    {
        "wall": Option(tiles.listed, "A,B", "these marks or numbers are walls, and no others"),
        "floor": Option(tiles.listed, "A,B", "these marks or numbers are open, and no others"),
        "layer": Option(lambda key, name: name, "NAME", "the layers or the array with the walls"),
        "size": Option(keys.picture_size, "WxH|auto", "cells to make of a picture"),
        "threshold": Option(keys.threshold, "1..255", "the shade from which a pixel is light"),
        "invert": Option(None, "", "a picture's walls are light"),
    },
)
