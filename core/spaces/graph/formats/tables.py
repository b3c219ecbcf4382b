"""A graph from a spreadsheet: a list of edges, or a matrix with names along both sides."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from core.errors import LabError, fault, quoted
from core.search.cost import counted
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.formats import words
from core.spaces.graph.formats.draft import Parts
from core.spaces.graph.model import Edge

NO_EDGE = {"", "-", "–", "—", "x", "inf", "infinity", "∞"}
REMARK = re.compile(r"```|# [^\W\d_]{2}")
"""A fence round text from a chat, or a comment."""
HEADINGS = (
    {"from", "source", "src", "start", "origin", "tail", "node1", "node 1"},
    {"to", "target", "dst", "end", "destination", "head", "node2", "node 2"},
    {"cost", "weight", "distance", "length"},
)


class Row(NamedTuple):
    line: int
    cells: list[str]


def separator(lines: Sequence[str]) -> str | None:
    """A comma comes last, since beside another separator it is a decimal comma."""
    unquoted = [re.sub(r'"[^"]*+"', "", line) for line in lines]
    return next((m for m in "\t;," if 2 * sum(m in line for line in unquoted) > len(lines)), None)


def without_padding(line: str) -> str:
    """Less what a spreadsheet adds to a line of one cell: empty cells, and quotes round a key."""
    line = line.strip()
    if found := re.fullmatch(r'"((?:start|goal|name|note):(?:[^"]|"")*+)"[,;\t ]++', line, re.I):
        return found[1].replace('""', '"')
    line = re.sub(r"^(start|goal|space):[,;\t]", r"\1: ", line, flags=re.I)
    return line if re.match(r"(?i)(name|note):", line) else line.rstrip(",;\t ")


def _rows(lines: Sequence[tuple[int, str]], source: str) -> list[Row]:
    mark, rows = separator([line for _, line in lines[-20:]]) or ",", []
    for number, line in lines:
        try:
            cells = next(csv.reader([line], delimiter=mark, skipinitialspace=mark != "\t"))
        except csv.Error as error:
            raise fault(source, number, f"the line cannot be split into cells: {error}") from error
        rows.append(Row(number, [cell.strip() for cell in cells]))
    return rows


def _is_number(cell: str) -> bool:
    return bool(words.NUMBER.fullmatch(cell))


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((index + 1 for index, cell in enumerate(cells) if cell), default=0)]


def _sample(text: str) -> list[Row]:
    """The first rows, if the text is a table."""
    lines = [line for line in text[:20_000].splitlines()[:40] if without_padding(line)]
    lines = [line for line in lines if not REMARK.match(line)]
    lines = [line for line in lines if not re.match(r"\W*+[^\W\d][\w -]*+:", line)]
    with suppress(LabError):
        return _untitled(_rows(list(enumerate(lines)), "")) if separator(lines) else []
    return []


def has_long_names(text: str) -> bool:
    """Whether it is plainly a list of edges, whose first rows a grid would take for titles."""
    rows = [_trimmed(row.cells) for row in _sample(text)]
    costed = [row for row in rows if len(row) == 3 and _is_number(row[2])]
    worded = any(re.search(r"[^\W\d]\w", name) for row in costed for name in row[:2])
    return worded and len(costed) >= max(len(rows) - 1, 2)


def looks_like_one(text: str, surely: bool = False) -> bool:
    """Unless it `surely` is, a table in which every cell could be a grid's is left to grids."""
    rows = _sample(text)
    cells = {cell for row in rows for cell in row.cells}
    if not rows or cells & {".", "#"}:
        return False
    if _is_matrix(rows):
        return surely or any(cell and not _is_number(cell) for cell in rows[0].cells[1:])
    named = all(len(row.cells) > 1 and all(row.cells[:2]) for row in rows[:-1] or rows)
    narrow = len(_trimmed(rows[0].cells)) <= 3 or _columns(rows[0]) is not None
    return (
        named
        and narrow
        and (surely or not all(len(cell) < 2 and cell in "0123456789SG" for cell in cells))
    )


def _untitled(rows: list[Row]) -> list[Row]:
    """Less a title in the first cell of a row of its own."""
    titled = len(rows) > 1 and len(_trimmed(rows[0].cells)) == 1
    return rows[1:] if titled else rows


def _is_matrix(rows: list[Row]) -> bool:
    corner, *top = _trimmed(rows[0].cells) or [""]
    side = {row.cells[0].casefold() for row in rows[1:]}
    if not any(name.casefold() in side for name in top):
        return False
    inside = [cell for row in rows[1:] for cell in row.cells[1:]]
    figures = sum(_is_number(cell) or cell.lower() in NO_EDGE for cell in inside)
    return not corner or (not any(map(_is_number, top)) and figures > 0.7 * len(inside))


def _columns(row: Row) -> list[int | None] | None:
    """Of from, to and cost, if a row is headings that are known."""
    found = [next((i for i, c in enumerate(row.cells) if c.lower() in h), None) for h in HEADINGS]
    return found if None not in found[:2] else None


@contextmanager
def _on(parts: Parts, row: Row) -> Iterator[None]:
    try:
        yield
    except LabError as error:
        raise fault(parts.draft.source, row.line, str(error)) from error


def read(lines: Sequence[tuple[int, str]], parts: Parts, directed: bool) -> None:
    every = _rows(lines, parts.draft.source)
    if len(rows := _untitled(every)) < len(every):
        parts.draft.keys.setdefault("name", every[0].cells[0])
    if _is_matrix(rows):
        _read_matrix(rows, parts)
    else:
        _read_list(rows, parts, directed)


def _read_list(rows: list[Row], parts: Parts, directed: bool) -> None:
    first, columns = _trimmed(rows[0].cells), _columns(rows[0])
    named_again = {cell for row in rows[1:] for cell in row.cells[:2]} & set(first[:2])
    wordy = len(first) == 3 and not re.search(r"\d", first[2]) and len(rows) > 1
    if (columns and not any(map(_is_number, first))) or (wordy and not named_again):
        rows = rows[1:]
    else:
        columns = None
    tail, head, cost = columns or (0, 1, 2)
    if cost is None and len(first) == 3:
        (cost,) = {0, 1, 2} - {tail, head}
    for row in rows:
        with _on(parts, row):
            count, cells = len(_trimmed(row.cells)), dict[int | None, str](enumerate(row.cells))
            if count < 2 or count > (max(len(first), 3) if columns else 3):
                raise LabError(f"a row is from, to and cost, and this has {counted(count, 'cell')}")
            value = parts.amount(row.line, "a cost", cells[cost]) if cells.get(cost) else UNIT
            ends = (words.clean(cells.get(column, "")) for column in (tail, head))
            parts.edge(row.line, Edge(next(ends), next(ends), value, not directed))


def _read_matrix(rows: list[Row], parts: Parts) -> None:
    """A 0 is no edge, unless the matrix has some other way of saying that."""
    top, *rows = rows
    with _on(parts, top):
        side = {row.cells[0] for row in rows}
        spelt = {name.casefold(): name for name in side}
        cells = (c if c in side else spelt.get(c.casefold(), c) for c in _trimmed(top.cells)[1:])
        names = [parts.node(top.line, words.clean(cell)) for cell in cells]
        if len(set(names)) < len(names):
            raise LabError("a name stands twice along the top of the matrix")
        if len(rows) != len(names):
            raise LabError(
                f"the matrix is not square: it has {len(names)} columns and {len(rows)} rows"
            )
    costs: dict[tuple[str, str], tuple[Row, str]] = {}
    waiting, has_blanks = set(names), False
    for row in rows:
        with _on(parts, row):
            if (name := words.clean(row.cells[0])) not in waiting:
                raise LabError(f"the row {quoted(name)} has no column of its own in the matrix")
            waiting.remove(name)
            if len(row.cells) <= len(names) or any(row.cells[len(names) + 1 :]):
                count = len(_trimmed(row.cells)) - 1
                raise LabError(
                    f"the matrix is not square: this row has {count} of {len(names)} cells"
                )
        for other, cell in zip(names, row.cells[1:], strict=False):
            if other != name and cell.lower() in NO_EDGE:
                has_blanks = True
            elif other != name:
                costs[name, other] = row, cell
    for (tail, head), (row, cell) in costs.items():
        both = (head, tail) in costs and costs[head, tail][1] == cell
        if (has_blanks or cell != "0") and not (both and head < tail):
            with _on(parts, row):
                if (cost := parts.amount(row.line, "a cost", cell)) or has_blanks:
                    parts.edge(row.line, Edge(tail, head, cost, both))
