"""Every kind of text that holds a grid, other than our own."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from core.errors import LabError
from core.spaces.grid.formats import (
    arrays,
    ldtk,
    marks,
    micromouse,
    movingai,
    pacman,
    ros,
    text,
    tiled,
)
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.hints import Hints
from core.spaces.values import Parsers

VALUES = ("wall", "floor")


class Format(NamedTuple):
    suffixes: Sequence[str]
    """For the Open dialog. A file is known by what it holds, whatever its name."""
    claims: Callable[[str], bool]
    read: Callable[[str, str, Parsers, Hints], GridDraft]
    options: Sequence[str] = ()


MOVING_AI = Format(
    [".map"], movingai.is_map, lambda words, name, *_: movingai.read_map(words, name)
)
FORMATS = (
    MOVING_AI,
    Format([".ldtk", ".ldtkl"], ldtk.claims, ldtk.read, (*VALUES, "layer")),
    Format([".tmx", ".tmj"], tiled.claims, tiled.read, (*VALUES, "layer")),
    Format([".yaml", ".yml"], ros.claims, ros.read),
    Format([".maze"], micromouse.claims, micromouse.read),
    Format([".lay"], pacman.claims, pacman.read),
    Format([".json", ".js", ".py", ".c", ".h"], arrays.claims, arrays.read, (*VALUES, "layer")),
)
OWN = Format([], lambda words: True, lambda words, name, keys, _: text.read(words, name, keys))
OWN_LAST_ROW = re.compile(r"""(?i)(?:^|[\r\n])[.#\dSGABEX,;"\t ]++\s*+\Z""")
OTHER_MARKS = Format([], lambda words: True, marks.read, VALUES)


def _says_values(hints: Hints) -> bool:
    return hints.wall is not None or hints.floor is not None


def _claiming(words: str) -> list[Format]:
    """The name and the note of a layout may say anything."""
    words = re.sub(r"(?im)^(name|note):.*", "", words[:100_000]) + words[100_000:]
    return [kind for kind in FORMATS if kind.claims(words)]


def claims(words: str, hints: Hints) -> bool:
    return _says_values(hints) or bool(_claiming(words))


def read(words: str, source: str, keys: Parsers, hints: Hints) -> GridDraft:
    claiming = _claiming(words)
    if _says_values(hints) and MOVING_AI not in claiming:
        claiming = [kind for kind in claiming if kind.options] + [OTHER_MARKS]
    elif claiming and MOVING_AI not in claiming and OWN_LAST_ROW.search(words[-5000:]):
        with suppress(LabError):  # Its title or its keys may only look like another kind.
            return text.read(words, source, keys)
    kind = claiming[0] if claiming else OWN
    hints.allow_only(*kind.options)
    return kind.read(words, source, keys, hints)
