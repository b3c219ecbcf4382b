"""Rows of cells, from a spreadsheet or with spaces between them: a list of edges, or a matrix."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from core import spreadsheets
from core.errors import LabError, fault, on_line, quoted
from core.search.cost import counted
from core.spaces.graph.formats import matrix
from core.spaces.graph.formats.amounts import UNITS, is_measure, looks_numeric
from core.spaces.graph.formats.attributes import Attributed
from core.spaces.graph.formats.columns import Columns, named_ends
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.graph.formats.edge_table import EdgeTable
from core.spaces.graph.formats.lines import without_comment
from core.spaces.graph.formats.literals import attributes_in
from core.spaces.graph.formats.parts import Parts
from core.spaces.hints import Hints
from core.spreadsheets import Row, trimmed

Lines = Sequence[tuple[int, str]]
MOST_COLUMNS = 200
MATRIX_MARKET = re.compile(r"%%MatrixMarket matrix coordinate \w+ (general|symmetric)", re.I)
WITH_ATTRIBUTES = re.compile(r"([^\s{]++)\s++([^\s{=:]++)\s++(\{.*\})")
"""This matches a row as NetworkX's `write_edgelist` writes it: `0 1 {'weight': 4}`."""


def separator_of(lines: Lines) -> str:
    """Return the mark between cells, which is a space if there is no other."""
    texts = [text for _, text in lines if not _is_comment(text)][-20:]
    mark = spreadsheets.separator([text.split("{")[0] for text in texts])
    decimal = all(re.fullmatch(r"[^\s,]++\s++[^\s,]++\s++\d++(,\d++)?", text) for text in texts[1:])
    return " " if mark is None or (mark == "," and decimal and len(texts) > 1) else mark


def _is_comment(line: str) -> bool:
    return bool(re.match(r"#(?![,;\t]|\d)|%|//|sep=.$", line))


class Sheet:
    """A text split into rows, with its comments, titles and lines of counts set apart."""

    def __init__(self, lines: Lines, source: str) -> None:
        self.source, self.mark = source, separator_of(lines)
        self.comments = [(number, text) for number, text in lines if _is_comment(text)]
        rows = self._split([(number, text) for number, text in lines if not _is_comment(text)])
        widths = Counter(len(trimmed(row.cells)) for row in reversed(rows[-200:]))
        self.width = max(widths, key=lambda width: (widths[width], -width), default=0)
        if 2 < len(rows) <= MOST_COLUMNS and _is_whole_matrix(square := matrix.squared(rows)):
            self.above, self.rows, self.width = list[Row](), square, len(square)
            return
        first = next((i for i, row in enumerate(rows) if not self._stands_above(row, rows)), 0)
        for index, row in enumerate(rows[:5] if self.mark != " " else ()):
            if any(map(looks_numeric, row.cells)):
                break
            if all(named_ends(row.cells)) and "" in rows[first].cells[: len(row.cells)]:
                first = index  # The row above it groups the columns.
                break
        self.above, self.rows = rows[:first], rows[first:]

    def _split(self, lines: Lines) -> list[Row]:
        if self.mark == " ":
            tidied = (re.sub(r"\s+", " ", without_comment(text)).strip() for _, text in lines)
            texts = (re.sub(rf"(?i)^(\S+ \S+ [\d.,]+) ({UNITS})$", r"\1\2", t) for t in tidied)
            lines = list(zip((number for number, _ in lines), texts, strict=True))
        return [row for row in spreadsheets.rows(lines, self.mark, self.source) if any(row.cells)]

    def _stands_above(self, row: Row, rows: Sequence[Row]) -> bool:
        """Return whether a row is a title or a line of counts, if it comes before the table."""
        cells = trimmed(row.cells)
        if len(cells) == 1 or (len(cells) == 2 < self.width and all(map(str.isdecimal, cells))):
            return True
        if self.mark != " " or len(cells) == self.width or looks_numeric(cells[-1]):
            return False
        others = {cell for other in rows[:200] if other is not row for cell in other.cells}
        return not others.intersection(cells)

    def has_headings(self, said: Sequence[str] = ()) -> bool:
        """Return whether the first row names the columns."""
        first = self.rows[0].cells
        rest = [row for row in self.rows if row.cells != first]
        below = {cell for row in rest for cell in row.cells if cell}
        if {name.casefold() for name in said if not name.isdecimal()} & {*map(str.casefold, first)}:
            return True
        if all(ends := named_ends(first)):
            is_edge = not rest and any(map(looks_numeric, first))
            return not (is_edge or any(first[column] in below for end in ends for column in end))
        if not rest:
            return False
        if first == [*map(str, range(len(first)))]:  # A data frame numbers its columns.
            return not is_measure(rest[0].cells[0])
        if any(cell in below or looks_numeric(cell) for cell in first):
            return False
        return any(first[i : i + 1] != [""] for i, c in enumerate(rest[0].cells) if is_measure(c))

    def commented_headings(self) -> list[str]:
        """Return the headings in the comment just above the rows, as NumPy and SNAP write them."""
        above = [text for number, text in self.comments if number < self.rows[0].line]
        words = re.split(r"\s*[,;\t]\s*", last := above[-1].lstrip("#%/ ") if above else "")
        words = words if len(words) > 1 else last.split()
        return words if len(words) >= self.width and all(named_ends(words)) else []

    def take_counts(self) -> None:
        """Set apart a first row of counts that is as wide as the others, and check all counts."""
        first, edges = self.rows[0], len(self.rows) - 1
        cells = trimmed(first.cells)
        if self.market or (self.mark == " " and not self.above and edges > 1):
            nodes = {cell for row in self.rows[1:] for cell in row.cells[:2]}
            if self.market or _are_counts(cells, nodes, edges):
                if len(cells) > 2 and not self.market:
                    cause = "this could be an edge, or the numbers of nodes and edges; if it is an "
                    raise fault(self.source, first.line, f"{cause}edge, add 'from to cost' above")
                self.above, self.rows = [*self.above, first], self.rows[1:]
        counts, edges = self.counts, sum(len(trimmed(row.cells)) >= self.width for row in self.rows)
        nodes = {cell for row in self.rows for cell in row.cells[:2]}
        is_met = {edges, len(self.rows)}.intersection(counts)
        if counts and not is_met and (len(counts) > 1 or counts[0] < len(nodes)):
            said = " and ".join(f"{count:,}" for count in counts[:3])
            cause = f"the counts are {said}, but the file has {counted(len(self.rows), 'edge')}"
            raise fault(self.source, self.above[0].line, cause)

    @property
    def counts(self) -> list[int]:
        rows = (trimmed(row.cells) for row in self.above)
        return [int(cell) for cells in rows if all(map(_is_count, cells)) for cell in cells]

    @property
    def market(self) -> re.Match[str] | None:
        return MATRIX_MARKET.match(self.comments[0][1]) if self.comments else None


def _is_whole_matrix(rows: Sequence[Row]) -> bool:
    """Return whether rows are a matrix from the first on, which empty cells might hide."""
    top, side = rows[0].cells[1:], [row.cells[0] for row in rows[1:]]
    return (top == side and len({*top} - {""}) == len(top)) or matrix.is_plainly_bare(rows)


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,9}", cell))


def _are_counts(cells: list[str], nodes: set[str], edges: int) -> bool:
    if len(cells) < 2 or not all(map(_is_count, cells)) or int(cells[1]) != edges:
        return False
    highest = max((int(node) for node in nodes if _is_count(node)), default=0)
    return len(nodes) <= int(cells[0]) <= max(2 * edges, highest + 1) and highest <= int(cells[0])


def read(lines: Lines, draft: GraphDraft, hints: Hints) -> GraphDraft:
    draft.imported = True
    if WITH_ATTRIBUTES.fullmatch(lines[-1][1]):
        return _read_with_attributes(lines, draft, hints)
    if not (sheet := Sheet(lines, draft.source)).rows:
        return Parts(draft).finish()
    for row in sheet.above:
        if not all(map(_is_count, cells := trimmed(row.cells))):
            draft.add_title(" ".join(cells))
    if not hints.column and (read_matrix := _matrix_reader(sheet, hints.start)):
        read_matrix(sheet.rows, parts := Parts(draft), hints.directed)
        return parts.finish(sheet.mark)
    if sheet.market and hints.directed is None:
        hints = hints.but(directed=sheet.market[1].lower() == "general")
    return EdgeTable(draft, _columns(sheet, hints), sheet.mark).draft(hints)


def _matrix_reader(sheet: Sheet, start: str | None) -> matrix.Reader | None:
    """Return the reader for the kind of matrix that a sheet holds, if it holds one."""
    if sheet.above and len(sheet.rows[0].cells) == len(sheet.rows) + 1 and sheet.mark == " ":
        with_top = matrix.squared([sheet.above[-1], *sheet.rows])
        sheet.rows = sheet.rows if with_top[0].cells[0] else with_top
    sheet.rows = matrix.squared(sheet.rows)
    if matrix.is_named(sheet.rows, start):
        return matrix.read_named
    return matrix.read_bare if matrix.is_bare(sheet.rows) and not sheet.market else None


def _columns(sheet: Sheet, hints: Hints) -> Columns:
    """Return the headings, and the rows under them made equally long."""
    if sheet.has_headings([*(hints.column or {}).values()]):
        first = sheet.rows[0].cells
        sheet.rows = [row for row in sheet.rows if row.cells != first]
        headings = trimmed(first)
    else:
        headings = sheet.commented_headings()
        sheet.take_counts()
    if not (2 <= (width := len(headings) or sheet.width) <= MOST_COLUMNS and sheet.rows):
        cause = f"a table of edges has a row for each, and 2 to {MOST_COLUMNS} columns"
        raise LabError(f"{sheet.source}: {cause}")
    nodes = {cell for row in sheet.rows for cell in row.cells[:2]}
    for number, text in sheet.comments if sheet.mark != " " else ():
        cells = [cell.strip() for cell in text.split(sheet.mark)]
        if re.match(r"\W\w", text) and cells[0][1:] not in nodes and nodes.intersection(cells[1:2]):
            cause = f"{quoted(cells[0])} could be a node or a comment; put a name in double quotes"
            raise fault(sheet.source, number, cause)
    for line, cells in sheet.rows:
        count = len(trimmed(cells))
        if count > width or count < (min(width, 2) if sheet.mark != " " else width):
            has, wanted = counted(count, "cell"), counted(width, "column")
            raise fault(sheet.source, line, f"this row has {has}, and the table {wanted}")
    rows = [Row(line, (cells + [""] * width)[:width]) for line, cells in sheet.rows]
    return Columns(headings or [str(n + 1) for n in range(width)], rows, bool(headings))


def _read_with_attributes(lines: Lines, draft: GraphDraft, hints: Hints) -> GraphDraft:
    graph = Attributed(draft)
    for number, text in lines:
        with on_line(draft.source, number):
            if found := WITH_ATTRIBUTES.fullmatch(text):
                graph.edge(number, found[1], found[2], None, attributes_in(found[3]))
            elif not _is_comment(text):
                raise LabError("expected two nodes and their attributes, as in 0 1 {'weight': 4}")
    return graph.read(hints)


def likeness(lines: Lines, hints: Hints) -> int:
    """Return 2 if the first lines are plainly a graph's, 1 if they could be, and else 0."""
    if lines and WITH_ATTRIBUTES.fullmatch(lines[-1][1]):
        return 2
    with suppress(LabError):
        sheet = Sheet(lines, "")
        cells = {cell for row in sheet.rows for cell in row.cells}
        if sheet.width < 2 or not sheet.rows or cells & {".", "#", "[", "]"}:
            return 0
        if sheet.market or hints.column or hints.directed is not None:
            return 2
        return _likeness(sheet, cells, hints.start or "")
    return 2 if all(named_ends(re.split("[,;\t]", lines[0][1]))) else 0  # It cannot be split.


def _likeness(sheet: Sheet, cells: set[str], start: str) -> int:
    names_a_node = bool(start) and (start in cells or not re.search("[,; ]", start))
    reader, rows = _matrix_reader(sheet, start or None), sheet.rows
    if names_a_node:
        is_table = sheet.mark != " " or sheet.width <= 3 or all(map(is_measure, cells))
        if reader or is_table or start in cells:
            return 2
    if reader is matrix.read_named:
        top = trimmed(rows[0].cells)[1:]
        return int(len({*top}) == len(top) > 1 and not all(map(is_measure, top)))
    if reader:
        return 2 if matrix.is_plainly_bare(rows) else 0
    is_headed = sheet.has_headings()
    if (is_headed and all(named_ends(rows[0].cells))) or sheet.commented_headings():
        return 2
    if re.fullmatch(r"\d++,\d++", start):  # That is a cell of a grid.
        return 0
    body = [trimmed(row.cells) for row in (rows[1:] if is_headed else rows)]
    even = [row for row in body if len(row) == sheet.width and all(row[:2])]
    if len(even) < max(len(body) - 1, 1):
        return 0
    ends = [name for row in even for name in row[:2]]
    is_counted = len(even) in sheet.counts[1:] and 2 < len({*ends}) <= max(sheet.counts)
    if is_counted and sheet.width <= 3 and all(a != b and _is_count(a) for a, b, *_ in even):
        return 1
    if _are_tiles(even) or all(len(cell) < 2 and cell in "0123456789SG" for cell in cells):
        return 0
    is_worded = any(re.search(r"[^\W\d]\w", name) for name in ends)
    is_costed = all(looks_numeric(row[-1]) for row in even)
    is_joined = len({*ends}) < len(ends) and len({(a, b) for a, b, *_ in even}) > 0.8 * len(even)
    if sheet.width == 3 and is_costed and is_worded and len(even) > 1:
        return 2
    if sheet.mark != " " and not all(map(is_measure, ends)):
        are_names = not any(map(looks_numeric, ends))
        return int(sheet.width <= 3 or ((is_headed or is_costed) and are_names))
    if is_headed or any("." in row[-1] and is_measure(row[-1]) for row in even):
        return int(is_joined or sheet.width <= 3)
    return int(is_joined and (sheet.width == 2 or (sheet.width == 3 and is_costed)))


def _are_tiles(rows: Sequence[list[str]]) -> bool:
    """Return whether rows repeat a few marks, which as edges would be loops or twins."""
    pairs = {(tail, head) for tail, head, *_ in rows if tail != head}
    marks = {cell for row in rows for cell in row}
    has_twins = len(pairs) < len(rows)
    is_few = (len(marks) <= 5 and has_twins) or len(marks) < 3 <= len(rows) * len(rows[0])
    is_signs = not all(re.match(r"(?!-\d)\W*\w", name) for pair in pairs for name in pair)
    return is_few or is_signs or 2 * len(pairs) <= len(rows)
