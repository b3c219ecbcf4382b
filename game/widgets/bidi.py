"""Bidirectional text: a line is cut into runs that each have one font and one direction."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional, category

from game.widgets import fonts

DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "EN": "digit", "AN": "digit"}


class TextRun(NamedTuple):
    text: str
    path: str = fonts.INTER
    script: str = ""
    right_to_left: bool = False


def _levels(text: str) -> list[int]:
    """Return each character's embedding level. Odd levels run from right to left.

    This is Unicode's bidirectional algorithm for one plain line: no embeddings or bracket pairs.
    """
    kinds = [DIRECTIONS.get(bidirectional(character), "") for character in text]
    if "R" not in kinds:
        return [0] * len(text)
    base = last = next(kind for kind in kinds if kind in ("L", "R"))
    for index, kind in enumerate(kinds):
        inside = 0 < index < len(text) - 1 and kinds[index - 1] == kinds[index + 1] == "digit"
        if inside and bidirectional(text[index]) in ("CS", "ES"):  # As in 1.5 and 3,4.
            kinds[index] = "digit"
        elif index and bidirectional(text[index]) == "NSM":
            kinds[index] = kinds[index - 1]
        elif kind == "digit" and last == "L":
            kinds[index] = "L"
        elif kind in ("L", "R"):
            last = kind
    level = {"L": 0 if base == "L" else 2, "R": 1, "digit": 2}
    groups = [(kind, len(list(same))) for kind, same in groupby(kinds)]
    sides = [base, *("R" if kind == "digit" else kind for kind, _ in groups), base]
    levels = []
    for before, (kind, count), after in zip(sides, groups, sides[2:], strict=False):
        levels += [level[kind or (before if before == after else base)]] * count
    return levels


@lru_cache(maxsize=1024)
def _is_plain(character: str, bold: bool) -> bool:
    """Return whether Inter has a character, and it does not run from right to left."""
    is_rightward = DIRECTIONS.get(bidirectional(character)) != "R"
    return character.isascii() or (is_rightward and fonts.path_for(character, bold) == fonts.INTER)


def text_runs(text: str, bold: bool) -> list[TextRun]:
    """Return a line's runs from left to right. The text of each stays in the order typed."""
    if text.isascii() or all(_is_plain(character, bold) for character in set(text)):
        return [TextRun(text)]
    faces: list[tuple[str, str]] = []
    for character in text:
        if faces and category(character) in ("Mn", "Mc", "Cf"):  # It belongs to the last letter.
            faces.append(faces[-1])
        else:
            path = fonts.INTER if character.isascii() else fonts.path_for(character, bold)
            faces.append((path, fonts.script_of(character) if path else ""))
    pieces = zip(text, _levels(text), faces, strict=True)
    found = [
        (level, TextRun("".join(piece[0] for piece in same), path, script, level % 2 == 1))
        for (level, (path, script)), same in groupby(pieces, lambda piece: piece[1:])
    ]
    return [run for _, run in _reordered(_reordered(found, 2), 1)]


def _reordered(found: list[tuple[int, TextRun]], depth: int) -> list[tuple[int, TextRun]]:
    """Reverse each stretch of runs that are at this level or deeper."""
    spans = [(deep, list(span)) for deep, span in groupby(found, lambda each: each[0] >= depth)]
    return [each for deep, span in spans for each in (span[::-1] if deep else span)]
