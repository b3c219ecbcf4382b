"""The grid of a layout file as people really save it, turned into one mark for each cell."""

import re
from string import digits
from typing import NamedTuple

from core import spreadsheets
from core.errors import LabError, fault, quoted
from core.spaces.grid.model import MAX_SIDE

LONGEST_LINE = 8 * MAX_SIDE
TOO_LARGE = f"a grid can be at most {MAX_SIDE} × {MAX_SIDE} cells"


class Line(NamedTuple):
    number: int
    text: str


def separator(lines: list[Line]) -> str | None:
    """Return the comma, semicolon or tab between cells, if a spreadsheet saved this grid."""
    sample = [line.text[:LONGEST_LINE] for line in lines if line.text.strip()][-9:]
    for mark in ",;\t":
        # A tab at one end of a line may only be indentation, so one must stand between cells.
        texts = [text.strip() for text in sample] if mark == "\t" else sample
        split = [text.split(mark) for text in texts if mark in text]
        single = [all(len(field.strip(' "')) <= 1 for field in fields) for fields in split]
        if any(single) and 2 * sum(mark in text for text in sample) >= len(sample):
            return mark
    tabbed = [text.split("\t") for text in sample if ":" not in text and "\t" in text]
    if len({(len(fields), bool(fields[0])) for fields in tabbed}) > 1 and all(
        len(field.strip()) <= 1 for fields in tabbed for field in fields
    ):
        return "\t"
    return None


def plain_rows(
    lines: list[Line], mark: str | None, source: str, warn: list[str], wall: str | None = None
) -> list[Line]:
    """Return the rows with one character for each cell, and '.' for an open one."""
    filled = [line for line in lines if line.text.strip(" " if mark == "\t" else None)]
    if not filled:
        raise LabError(f"{source}: there is no grid; type rows such as S..#.G")
    if len(filled) > MAX_SIDE:
        raise fault(source, filled[MAX_SIDE].number, f"too many rows: {TOO_LARGE}")
    for line in filled:
        if len(line.text.rstrip()) > LONGEST_LINE:
            raise fault(source, line.number, f"the row is too long: {TOO_LARGE}")
    if mark:
        rows = _separated(filled, mark, source, warn, wall)
    else:
        rows = _unseparated(lines, filled, source, warn, wall)
    for row in rows:
        if len(row.text) > MAX_SIDE:
            raise fault(source, row.number, f"the row has {len(row.text)} cells: {TOO_LARGE}")
    return rows


def _separated(
    filled: list[Line], mark: str, source: str, warn: list[str], wall: str | None
) -> list[Line]:
    """Read rows with separators. If open cells are dots, an empty row is only a spacer."""
    empty = {line.number for line in filled if not line.text.strip(f' "{mark}')}
    if any("." in line.text for line in filled):
        filled = [line for line in filled if line.number not in empty]
    elif filled[0].number in empty and filled[0].number > 1:
        warn.append(f"{source}, line {filled[0].number}: read as a row of open cells")
    rows = [_joined(line, mark, source) for line in filled]
    typed = set("".join(row.text.rstrip(" ") for row in rows))
    # Where open cells are written out, a column that is empty all the way down is not ground.
    written_out = "." in typed or (" " not in typed and typed & set(digits) - {wall})
    spare = min(len(text) - len(text.rstrip(" ")) for _, text in rows) if written_out else 0
    return [Line(n, text[: len(text) - spare].replace(" ", ".")) for n, text in rows]


def _joined(line: Line, mark: str, source: str) -> Line:
    """Return a row's fields as one character each, with a space for an empty field."""
    cells = [field.strip() or " " for field in spreadsheets.cells(line.text.strip(" "), mark)]
    text = "".join(cells)
    if len(text) != len(cells):
        long = next(cell for cell in cells if len(cell) > 1)
        raise fault(source, line.number, f"unknown mark {quoted(long)}: a cell is one character")
    return Line(line.number, text)


def _unseparated(
    lines: list[Line], filled: list[Line], source: str, warn: list[str], wall: str | None
) -> list[Line]:
    stripped = [Line(line.number, line.text.strip()) for line in filled]
    has_gaps = any(" " in row.text for row in stripped)
    has_dots = any("." in row.text for row in stripped)
    if has_gaps and not wall:
        _refuse_long_numbers(stripped, source)
    if has_gaps and all(not row.text[1::2].strip(" ") for row in stripped):
        # Every second character is a space. A further space can only be an open cell.
        rows = [Line(row.number, row.text[::2]) for row in stripped]
        if has_dots or any(re.search(r"\d", row.text) for row in rows):
            return rows
        if not any(" " in row.text for row in rows) and len({len(r.text) for r in rows}) == 1:
            cause = "the spaces could be open cells or gaps between cells; type . for an open cell"
            raise fault(source, rows[0].number, cause)
    if has_dots:
        return stripped
    indents = {len(line.text) - len(line.text.lstrip()) for line in filled}
    even = len({len(row.text) for row in stripped}) == 1
    if not has_gaps and len(indents) == 1 and (even or not any(" " in n.text for n in filled)):
        return stripped
    if not wall and set(re.findall(r"[\d#Xx]", "".join(row.text for row in stripped))) == {"1"}:
        first = next(row for row in stripped if "1" in row.text)
        cause = "1 is open ground, and so are the spaces; add 'wall: 1' above if the 1s are walls"
        raise fault(source, first.number, cause)
    return _with_spaces_open(lines, filled, source, warn)


def _refuse_long_numbers(rows: list[Line], source: str) -> None:
    """Refuse a table of spaced numbers that would otherwise be read digit by digit."""
    if all(re.fullmatch(r"(?:\d++|\S)(?: +(?:\d++|\S))++", row.text) for row in rows):
        for row in rows if len({len(row.text.split()) for row in rows}) == 1 else ():
            if long := re.search(r"\d\d+", row.text):
                cause = f"{quoted(long[0])} cannot be a cell: a cell is one digit, from 1 to 9"
                raise fault(source, row.number, cause)


def _with_spaces_open(
    lines: list[Line], filled: list[Line], source: str, warn: list[str]
) -> list[Line]:
    """Read a maze drawn with spaces. Unless its right edge is solid, a blank line is a row."""
    ends = {len(line.text.rstrip()) for line in filled}
    lengths = {len(line.text) for line in filled}
    if max(ends) > MAX_SIDE or min(lengths) > MAX_SIDE:
        raise fault(source, max(filled, key=lambda line: len(line.text)).number, TOO_LARGE)
    blank = " " * min(lengths)
    # Spaces at the right are cells only in an exact rectangle that is not walled on that side.
    has_open_side = len(ends) > 1 or any(line.text == blank for line in lines)
    width = max(lengths) if len(lengths) == 1 and has_open_side else max(ends)
    rows: list[Line] = []
    for line in lines:
        if not line.text.strip() and line.text != " " * width:
            if len(ends) == 1 or not filled[0].number < line.number < filled[-1].number:
                continue
            warn.append(f"{source}, line {line.number}: read as a row of open cells")
        if len(rows) == MAX_SIDE:
            raise fault(source, line.number, f"too many rows: {TOO_LARGE}")
        rows.append(Line(line.number, line.text.rstrip().ljust(width).replace(" ", ".")))
    return rows
