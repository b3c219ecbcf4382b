"""Grids of other marks, and tables of tile numbers."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent

from core import spreadsheets
from core.errors import LabError, fault
from core.spaces.grid.formats import tiles
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.formats.layers import Layers
from core.spaces.grid.formats.rows import TOO_LARGE, Line
from core.spaces.grid.formats.text import UNKNOWN_MARK, is_key, read_head
from core.spaces.grid.formats.tiles import BLANK, Tiles
from core.spaces.grid.model import MAX_SIDE, Grid
from core.spaces.head import HEAD_LINES
from core.spaces.hints import Hints
from core.spaces.source import lines_of
from core.spaces.values import Parsers

WORD = re.compile(r"[^\W\d_]{3,}")
MOST_MARKS = 16


def read(text: str, source: str, keys: Parsers, hints: Hints) -> GridDraft:
    return _layers(text, source, keys).draft(hints)


def read_if_plain(
    text: str, source: str, keys: Parsers, hints: Hints, refusal: LabError
) -> GridDraft:
    """Read a refused text as other marks, unless it may be a mistyped layout of our own."""
    try:
        layers = _layers(text, source, keys)
    except LabError as error:
        last = text.rstrip()[-200:].rpartition("\n")[2]
        is_table = re.fullmatch(r"[-\d ]*+(?:[,;][-\d ]*+){3,}", last) and re.search(r"\d\d", last)
        raise (error if is_table else refusal) from None
    found = layers.tiles("")
    ground = {value: n for value, n in found.counts.items() if value not in found.flags.values()}
    numbers = all(tiles.is_number(value) or value == BLANK for value in ground)
    foreign = sum(n for value, n in ground.items() if value != BLANK and _is_foreign(value))
    plain = numbers or (10 * foreign >= found.cells.size and len(ground) <= MOST_MARKS)
    ours = numbers and not foreign and BLANK not in ground  # So the fault lies elsewhere.
    worded = [line for line in text[-2000:].splitlines() if WORD.search(line.lower())]
    is_prose = len({*map(len, worded)}) > 1 and any(len({*w}) > 3 for w in WORD.findall(text[-60:]))
    if not plain or ours or is_prose or min(found.cells.shape) < 2:
        raise refusal
    try:
        return layers.draft(hints)
    except LabError as error:
        if "unknown mark ','" in str(refusal) or "too long" in str(refusal):
            raise
        if not str(refusal).startswith(f"{source}, line"):
            raise
        raise LabError(f"{refusal}. Otherwise, {str(error).removeprefix(f'{source}: ')}") from None


def _is_foreign(value: str) -> bool:
    return len(value) > 1 or value == "0" or bool(UNKNOWN_MARK.match(value))


def head_and_body(text: str, source: str, keys: Parsers) -> tuple[GridDraft, list[Line]]:
    """Return a draft with only the keys and title, and the other lines that are not blank."""
    numbered = enumerate(lines_of(text, source), 1)
    lines = [Line(n, line) for n, line in numbered if line.strip() and not line.startswith("```")]
    draft, count = GridDraft(source, Grid.empty(1, 1), imported=True), 0
    while count < min(len(lines) - 1, HEAD_LINES) and _is_words(lines[count].text, lines[-1].text):
        count += 1
    read_head([Line(n, line.strip(" \t,;")) for n, line in lines[:count]], draft, keys)
    if len(lines) - count > MAX_SIDE:
        raise fault(source, lines[count + MAX_SIDE].number, f"too many rows: {TOO_LARGE}")
    return draft, lines[count:]


def _is_words(line: str, last_row: str) -> bool:
    """Return whether a line above a grid is a key or a title, and not a row of marks."""
    if is_key(line.strip()) and ":" not in last_row:
        return True
    if any(line.strip(f" {m}").count(m) == last_row.strip(f" {m}").count(m) > 0 for m in ",;\t"):
        return False  # A row with a fault in it must not vanish.
    words = [set(word.lower()) for word in WORD.findall(line[:200]) if not tiles.value_of(word)]
    strange = any(len(word) > 2 and len(word - set(last_row.lower())) > 1 for word in words)
    return strange and (len(line.strip()) != len(last_row.strip()) or " " in line.strip())


def padded(body: list[Line], source: str) -> list[Line]:
    """Return rows without their shared indent. Where spaces are cells, short rows are filled."""
    texts = dedent("\n".join(line.text.rstrip() for line in body)).split("\n")
    width = max(map(len, texts)) if any(" " in text for text in texts) else 0
    if width > 2 * MAX_SIDE:
        raise fault(source, max(body, key=lambda line: len(line.text)).number, TOO_LARGE)
    return [Line(n, text.ljust(width)) for (n, _), text in zip(body, texts, strict=False)]


def _layers(text: str, source: str, keys: Parsers) -> Layers:
    draft, body = head_and_body(text, source, keys)
    draft.keys.pop("wall", None)
    found = _without_headings(tiles.from_rows(_rows(body, source), source), draft)
    return Layers(draft, {"": lambda: found})


def _rows(body: list[Line], source: str) -> Iterator[tuple[int, Sequence[str]]]:
    sample = [line.text[:200].strip() for line in body[-9:]]
    for mark in ",;\t":
        fields = [field for text in sample for field in spreadsheets.cells(text, mark)[:-1]]
        cells = sum(tiles.value_of(field) is not None for field in fields)
        if 2 * sum(mark in text for text in sample) > len(sample) and cells > 0.8 * len(fields):
            return _separated(body, mark)
    words = [text.split() for text in sample]
    if all(len(row) > 1 and all(map(tiles.is_number, row[:-1])) for row in words):
        counts = {len(line.text.split(None, MAX_SIDE)) for line in body[-9:]}
        if len(counts) == 1 or not any("  " in text for text in sample):
            return ((n, text.split(None, MAX_SIDE)) for n, text in body)
    rows = padded(body, source)
    step = 1 if any(text[1::2].strip() for _, text in rows) else 2
    return ((n, text[::step]) for n, text in rows)


def _separated(body: list[Line], mark: str) -> Iterator[tuple[int, Sequence[str]]]:
    """Split rows into cells. Empty fields at their ends are dropped if they are only padding."""
    trimmed = [Line(n, short) for n, text in body if (short := text.rstrip(f" {mark}"))]
    even = len({text.count(mark) for _, text in trimmed}) == 1
    if even and not any(2 * mark in text or text.startswith(mark) for _, text in trimmed):
        body = trimmed
    return ((n, spreadsheets.cells(text, mark, MAX_SIDE)) for n, text in body)


def _without_headings(found: Tiles, draft: GridDraft) -> Tiles:
    """Return the tiles without a data frame's numbering of its columns and rows."""
    top = [found.values[index] for index in found.cells[0]]
    side = int(top[0] == BLANK)
    if len(top) < 4 or len(found.cells) < 2 or top[side:] != [*map(str, range(len(top) - side))]:
        return found
    draft.warnings.append(f"{draft.source}: its first row only numbers the columns, and is skipped")
    rows = found.cells[1:, side:].tolist()
    return tiles.from_rows(((0, [found.values[i] for i in row]) for row in rows), draft.source)
