"""An adjacency matrix, with names along its top and side or with none."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise

from core.errors import LabError, fault, on_line, quoted
from core.spaces.graph.formats import words
from core.spaces.graph.formats.amounts import is_measure
from core.spaces.graph.formats.parts import Parts
from core.spreadsheets import Row, trimmed

INFINITE = {"inf", "+inf", "infinity", "∞"}
BLANKS = {"", "-", "–", "—", "x", "none", "null", "na", "n/a", "nan"}
ZERO = re.compile(r"-?0++(?:[.,]0*+)?(?:[eE][-+]?0++)?")
NO_EDGE = INFINITE | BLANKS
Reader = Callable[[Sequence[Row], Parts, bool | None], None]


def _is_entry(cell: str) -> bool:
    return is_measure(cell) or cell.lower() in NO_EDGE


def is_named(rows: Sequence[Row], start: str | None) -> bool:
    """Return whether the first row has the names that stand down the side.

    Symmetric costs under an empty corner match in that way too, and then the start decides.
    """
    corner, *top = trimmed(rows[0].cells) or [""]
    side = {row.cells[0].casefold() for row in rows[1:]}
    if not any(name and name.casefold() in side for name in top):
        return False
    inside = [cell for row in rows[1:] for cell in row.cells[1:]]
    figures = sum(map(_is_entry, inside)) > 0.7 * len(inside)
    is_match = [*map(str.casefold, top)] == [row.cells[0].casefold() for row in rows[1:]]
    if is_bare(rows) and _has_empty_diagonal(rows):
        are_names = len({*top} - NO_EDGE) == len(rows) - 1 and start in (None, *top)
        return is_match and not corner and (are_names or bool(rows[1].cells[1]))
    is_numbered = not _is_entry(corner) and len(top) > 2 and is_match
    return not corner or (figures and (is_numbered or not any(map(is_measure, top))))


def _has_empty_diagonal(rows: Sequence[Row]) -> bool:
    cells = (row.cells[index] for index, row in enumerate(rows))
    return all(ZERO.fullmatch(cell) or cell.lower() in (*NO_EDGE, "-1") for cell in cells)


def is_bare(rows: Sequence[Row]) -> bool:
    """Return whether the rows are a square of costs. A small square may be a list of edges."""
    size = len(rows)
    if size < 2 or any(len(r.cells) < size or any(r.cells[size:]) for r in rows):
        return False
    is_numbers = all(_is_entry(cell) for row in rows[:50] for cell in row.cells)
    return is_numbers and (size > 3 or _has_empty_diagonal(rows))


def is_plainly_bare(rows: Sequence[Row]) -> bool:
    """Return whether the rows are symmetric distances, which no grid of tiles would be."""
    if not (is_bare(rows) and len(rows) > 2 and _has_empty_diagonal(rows)):
        return False
    cells = [row.cells[: len(rows)] for row in rows]
    is_varied = len({cell for row in cells for cell in row if len(cell) > 1} - NO_EDGE - {"-1"}) > 2
    above_diagonal = combinations(range(len(rows)), 2)
    return is_varied and all(cells[i][j] in ("", cells[j][i]) for i, j in above_diagonal)


def squared(rows: Sequence[Row]) -> list[Row]:
    """Return a matrix with the cells that it leaves out: a corner, one set of names, or a half.

    Rows that are no such matrix come back as they are.
    """
    top, *rest = rows
    names, side = trimmed(top.cells), [row.cells[0] for row in rows]
    if len(rest) > 1 and len(names) == len(rest):
        if {*names} == {*side[1:]} and len(rest[0].cells) > len(names):
            return [Row(top.line, ["", *names]), *rest]
        if not any(map(_is_entry, names)) and is_bare(rest) and _has_empty_diagonal(rest):
            named = (Row(row.line, [n, *row.cells]) for n, row in zip(names, rest, strict=True))
            return [Row(top.line, ["", *names]), *named]
    if len(rows) > 2 and len({*side}) == len(side) and not any(map(_is_entry, side)):
        inner = [Row(line, cells[1:]) for line, cells in rows]
        if is_bare(inner) and _has_empty_diagonal(inner):
            return [Row(top.line, ["", *side]), *rows]
    if len(rest) > 2 and all(len(b.cells) == len(a.cells) + 1 for a, b in pairwise(rest)):
        width = max(len(top.cells), len(rest[-1].cells))
        return [Row(line, (cells + [""] * width)[:width]) for line, cells in rows]
    return [*rows]


def read_bare(rows: Sequence[Row], parts: Parts, directed: bool | None) -> None:
    names = [parts.node(row.line, str(index)) for index, row in enumerate(rows)]
    _read_cells(dict(zip(names, rows, strict=True)), names, parts, directed)


def read_named(rows: Sequence[Row], parts: Parts, directed: bool | None) -> None:
    top, *rows = rows
    source, side = parts.draft.source, {row.cells[0] for row in rows}
    with on_line(source, top.line):
        spelt = {name.casefold(): name for name in side}
        cells = (c if c in side else spelt.get(c.casefold(), c) for c in trimmed(top.cells)[1:])
        names = [parts.node(top.line, words.clean(cell)) for cell in cells]
        if len(set(names)) < len(names):
            raise LabError("a name stands twice along the top of the matrix")
        if len(rows) != len(names):
            sizes = f"{len(names)} columns and {len(rows)} rows"
            raise LabError(f"the matrix is not square: it has {sizes}")
    by_name: dict[str, Row] = {}
    for line, (first, *rest) in rows:
        with on_line(source, line):
            if (name := words.clean(first)) in by_name or name not in parts.lines:
                raise LabError(f"the row {quoted(name)} has no column of its own in the matrix")
            if len(rest) < len(names) or any(rest[len(names) :]):
                count = f"{len(trimmed(rest))} of {len(names)}"
                raise LabError(f"the matrix is not square: this row has {count} cells")
        by_name[name] = Row(line, rest)
    _read_cells(by_name, names, parts, directed)


def _read_cells(
    rows: dict[str, Row], names: list[str], parts: Parts, directed: bool | None
) -> None:
    """Add an edge for each cost. A 0 is no edge, unless `inf` says that and so leaves 0 a cost."""
    source, zeros = parts.draft.source, []
    marks: dict[str, int] = {}
    sides = [0, 0]
    column_of = {name: index for index, name in enumerate(names)}
    written = Counter(cell.lower() for _, cells in rows.values() for cell in cells[: len(names)])
    no_edge = {"-1"} if written["-1"] > 1 and not written.keys() & NO_EDGE else NO_EDGE
    for tail, (line, cells) in rows.items():
        with on_line(source, line):
            for index, (head, cell) in enumerate(zip(names, cells, strict=False)):
                if cell.lower() in no_edge:
                    if head != tail:
                        marks.setdefault(cell.lower(), line)
                elif ZERO.fullmatch(cell):
                    if head != tail:
                        zeros.append((line, tail, head))
                else:
                    parts.edge(line, tail, head, cell, directed is False)
                    sides[index > column_of[tail]] += head != tail
    if zeros and not marks.keys() & INFINITE and marks:
        mark, line = next(iter(marks.items()))
        _, tail, head = zeros[0]
        cause = (
            f"{quoted(mark) if mark else 'an empty cell'} is no edge, so the 0 from {quoted(tail)} "
            f"to {quoted(head)} could be no edge or a free one"
        )
        raise fault(source, line, f"{cause}; write no edge in one way, or as inf if a 0 is a cost")
    for line, tail, head in zeros if marks else ():
        parts.edge(line, tail, head, "0", directed is False)
    half = len(names) * (len(names) - 1) / 2
    if directed is None and len(names) > 2 and sorted(sides) == [0, half]:
        raise LabError(
            f"{source}: only one half of the matrix is filled; give --no-directed if each cost "
            "serves both ways, or --directed if not"
        )
    parts.draft.account = "Each row has the costs from its node."
