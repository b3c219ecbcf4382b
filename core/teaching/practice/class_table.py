"""A class's answers as a spreadsheet or a form saved them, and which column holds what."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from core import spreadsheets
from core.errors import LabError
from core.spaces import lists
from core.spaces.source import lines_of
from core.spreadsheets import Row, best_named, plain_words

NEEDED = ("name", "sheet", "order")
ROLES = (*NEEDED, "path", "cost")
MOST_ROWS, HEAD_ROWS, MOST_COLUMNS = 20_000, 10, 1000

SHEET = re.compile(
    r"(?:(?:work)?sheet|exercise|ex\.?)? *(?:number|no\.?|nr\.?|#)? *0*([1-9]\d{0,2})"
    r"(?:\.txt|[.,]0*)?",
    re.IGNORECASE | re.ASCII,
)
FIRST_NAME, LAST_NAME = r"(?:first|given|fore) ?names?", r"(?:last|family|sur) ?name"
PLAIN_HEADINGS = {
    "order": "(?:expansion )?order|order of expansion|answer|nodes|cells",
    "cost": "(?:(?:final|total|path|route) )*cost",
    "path": "(?:final )?(?:path|route)",
    "sheet": "(?:(?:work)?sheet|exercise)(?: number| no| nr)?",
    "name": "(?:(?:your|student|student s|pupil) )?(?:full )?name",
}
"""These headings name a role and nothing else."""
NO_ANSWER = (
    r"(?!(?:points|feedback|right answer|is|are|was|does|did|why|explain|comments?)\b"
    r"|.*\b(?:score|feedback|how many|number of (?:nodes|cells|steps))\b)"
)
"""This passes over a form's own marks for a question, and questions that want other answers."""
LOOSE_HEADINGS = {
    "order": (
        r".*\b(?:expanded|expansions?|expand)\b.*",
        r"(?!.*\b(?:path|route)\b).*\b(?:order|visited)\b.*",
    ),
    "cost": (
        r"(?=.*\b(?:path|route|total|final|solution)\b).*\bcost\b.*|what is (?:the|its) cost",
    ),
    "path": (r"(?!.*\b(?:length|cost|steps)\b).*\b(?:path|route)\b.*",),
    "sheet": (r".*\b(?:(?:work)?sheet|exercise)\b.*",),
    "name": (
        rf"(?:your )?{FIRST_NAME}",
        r"student|pupil|learner|participant",
        r"(?!.*\b(?:user|file|group|class|course|teacher|tutor)\b).*\b(?:sur)?name\b.*",
        r"user ?name|(?:student|candidate) (?:id|number|no)",
        r"e ?mail(?: address)?",
    ),
}
"""These match the questions of a form that ask for each role, the best first."""
BOOKKEEPING = re.compile(
    rf"(?:your )?(?:{FIRST_NAME}|{LAST_NAME})|state|status|started on|completed|duration"
    r"|(?:points|feedback|grade|total)\b.*|.*\b(?:time|timestamp|e ?mail|score|feedback)\b.*"
)
"""A form adds these columns by itself, so they are not offered as a sheet or an order."""

Columns = Mapping[str, int | None]
Choices = Mapping[str, Sequence[int | None]]


class Entry(NamedTuple):
    """One student's row."""

    line: int
    name: str
    sheet: str
    order: str
    path: str | None
    cost: str | None
    """The path and the cost are None if the table has no column for them."""
    others: Mapping[str, str]
    """This holds every cell but the name and the sheet, by heading."""
    beside_order: str
    """An order runs on into this cell, the next one, if its commas are not in quotes."""
    is_overlong: bool
    """This is set if the row has cells beyond the headings that cannot be the order's."""


class Unsettled(LabError):
    """The headings leave a choice of columns, which only the user can make."""

    def __init__(self, table: "ClassTable", choices: Choices, likeliest: Columns) -> None:
        self.table, self.likeliest, parts = table, likeliest, []
        for role in (roles := [role for role in ROLES if role in choices]):
            headings = [table.headings[column] for column in choices[role] if column is not None]
            could = f"could be {spreadsheets.listed(headings)}" if headings else "has no column"
            parts.append(f"the {role} {could}")
        options = " ".join(f'--column "{role}=HEADING"' for role in roles)
        unsaid = "the headings do not say which column is which"
        super().__init__(f"{table.source}: {unsaid}: {'; '.join(parts)}. Choose with {options}")


def sheet_number(cell: str) -> int | None:
    """Return the number in a cell such as `2`, `02.txt` or `Ex 2`."""
    found = SHEET.fullmatch(lists.bare(normalize("NFKC", cell[:200])))
    return int(found[1]) if found else None


@dataclass(frozen=True)
class ClassTable:
    source: str
    headings: list[str]
    """There is one for each cell of the longest row, and some may be empty."""
    rows: list[Row]

    def cells(self, column: int) -> list[str]:
        """Return the filled cells of a column."""
        return [cells[column] for _, cells in self.rows if column < len(cells) and cells[column]]

    def columns(self, said: Mapping[str, str], one_sheet: bool = False) -> Columns:
        """Return the column that has each role. With only `one_sheet`, none need number it."""
        chosen = spreadsheets.chosen(self.headings, said, ROLES)
        for role in ("order", "sheet")[: 2 - one_sheet]:
            if chosen.get(role, 0) is None:
                raise LabError(f"a class cannot be marked without a column for the {role}")
        # An anonymous form has a column called Name, with nothing in it.
        unfilled = [i for i in best_named(self.headings, ["name"]) if not self.cells(i)]
        named = _named(self.headings, chosen, unfilled)
        if unfilled and "name" not in named:
            named = _named(self.headings, chosen)
        absent = [
            role for role in NEEDED if role not in named and (role, True) != ("sheet", one_sheet)
        ]
        taken = [found[0] for found in named.values() if len(found) == 1]
        choices = {role: found for role, found in named.items() if len(found) > 1}
        choices |= {role: self._unnamed(role, taken) for role in absent}
        likeliest = {role: next(iter((named | choices).get(role, ())), None) for role in ROLES}
        if choices:
            raise Unsettled(self, choices, likeliest)
        return likeliest

    def _unnamed(self, role: str, taken: Sequence[int | None]) -> list[int | None]:
        """Return the columns that could have a role which no heading names."""
        free = [i for i, heading in enumerate(self.headings) if heading and i not in taken]
        asked = [i for i in free if not BOOKKEEPING.fullmatch(plain_words(self.headings[i]))]

        def fits(column: int) -> bool:
            cells = self.cells(column)[:HEAD_ROWS]
            numbers = sum(sheet_number(cell) is not None for cell in cells)
            return bool(cells) and (2 * numbers > len(cells)) == (role == "sheet")

        return [*filter(fits, asked)] or [*free]

    def entries(self, columns: Columns, reserved: Sequence[str]) -> Iterator[Entry]:
        """Yield the rows. No other column keeps a heading that is `reserved`, or used twice."""
        order, headings = columns["order"], self.headings
        assert order is not None
        headed = [i for i, heading in enumerate(headings) if heading or i in columns.values()]
        # An order may run on through the cells that have no heading.
        after = next((i for i in headed if i > order), len(headings))
        end = headed[-1] + 1 if after < len(headings) else after
        names = self._name_columns(columns["name"])
        used = {columns["sheet"], *range(order + 1, after), *names[: len(names) == 1]}
        kept = [i for i in range(len(headings)) if i not in used and (headings[i] or self.cells(i))]
        titles = _distinct([headings[i] or f"column {i + 1}" for i in kept], reserved)
        for line, cells in self.rows:
            cells = cells + [""] * (len(headings) + 1 - len(cells))
            cells[order] = " ".join(filter(None, cells[order:after]))
            own = {role: None if at is None else cells[at] for role, at in columns.items()}
            first, *last = [cells[column] for column in names] or [""]
            name = " ".join([first, *(part for part in last if not first.endswith(f" {part}"))])
            sheet = "1" if own["sheet"] is None else own["sheet"]
            others = {title: cells[column] for title, column in zip(titles, kept, strict=True)}
            answers = cells[order], own["path"], own["cost"]
            yield Entry(line, name.strip(), sheet, *answers, others, cells[after], any(cells[end:]))

    def _name_columns(self, column: int | None) -> list[int]:
        """Return the column of names, or both columns if it has only the first or the last."""
        first = best_named(self.headings, [f"(?:your )?{FIRST_NAME}", "name"])
        pair = first[:1] + best_named(self.headings, [f"(?:your )?{LAST_NAME}"])[:1]
        return pair if column in pair else [] if column is None else [column]


def _distinct(headings: Sequence[str], reserved: Sequence[str]) -> list[str]:
    """Return the headings, with a number after each that is already in use."""
    used = dict.fromkeys(reserved)
    for heading in headings:
        title, count = heading, 1
        while title in used:
            title = f"{heading} ({(count := count + 1)})"
        used[title] = None
    return [*used][len(reserved) :]


def _named(
    headings: Sequence[str], chosen: Columns, passed_over: Sequence[int] = ()
) -> dict[str, list[int | None]]:
    """Return the columns that were chosen for each role, or else whose headings name it best."""
    found: dict[str, list[int | None]] = {role: [column] for role, column in chosen.items()}
    plain = [(role, [pattern]) for role, pattern in PLAIN_HEADINGS.items()]
    loose = [(role, [NO_ANSWER + f"(?:{p})" for p in own]) for role, own in LOOSE_HEADINGS.items()]
    for role, patterns in plain + loose:
        taken = [*passed_over, *(column for columns in found.values() for column in columns)]
        if role not in found and (columns := best_named(headings, patterns, taken)):
            found[role] = [*columns]
    return found


def read(text: str, source: str, said: Mapping[str, str]) -> ClassTable:
    """Read a table whose headings may stand below a title. `said` has those that the user gave.

    A table with no headings has the columns name, sheet and order.
    """
    lines, typed = lines_of(text, source, MOST_ROWS), {each.casefold() for each in said.values()}

    def rows(mark: str) -> Iterator[Row]:
        return (
            row for row in spreadsheets.rows(enumerate(lines, 1), mark, source) if any(row.cells)
        )

    def merit(cells: list[str]) -> tuple[int, bool, int]:
        """Rank a row as the table's first: by the roles that it names, or else as an answer."""
        cells = cells[:MOST_COLUMNS]
        is_answer = len(cells) > 2 and sheet_number(cells[1]) is not None
        given = sum(cell.casefold() in typed and not cell.isdigit() for cell in cells)
        roles = len(_named(cells, {})) + given if sum(map(bool, cells)) > 1 else 0
        is_heading = roles > 2 or not any(map(sheet_number, cells))
        return roles * is_heading, is_answer, 0 if roles and is_heading else sum(map(bool, cells))

    tops: list[tuple[str, Row]] = []
    for mark in "\t;,":
        with suppress(LabError):  # Its quotes may make sense only with another separator.
            tops += ((mark, row) for row in islice(rows(mark), HEAD_ROWS))
    mark, top = max(tops, key=lambda top: merit(top[1].cells), default=(",", Row(0, [])))
    body, (roles, is_answer, _) = [*rows(mark)], merit(top.cells)
    if (width := max((len(row.cells) for row in body), default=0)) > MOST_COLUMNS:
        raise LabError(f"{source}: a row can have at most {MOST_COLUMNS:,} cells, not {width:,}")
    if not roles:  # The first row that is more than a title has headings, or else an answer.
        top = next((row for row in body if sum(map(bool, row.cells)) >= len(NEEDED)), top)
    by_position = said.get("order", "").isdigit() and not said.get("sheet", "").isdigit()
    if roles or not (by_position or any(map(sheet_number, top.cells))):
        headings = top.cells
        body = [row for row in body if row.cells != headings and not _is_title(row, top)]
    elif is_answer and not said.keys() & NEEDED:
        headings = [*NEEDED]
    else:
        count = int(said["order"]) if said.get("order", "").isdigit() else width
        headings = [f"column {number}" for number in range(1, min(count, width) + 1)]
    return ClassTable(source, headings + [""] * (width - len(headings)), body)


def _is_title(row: Row, headings: Row) -> bool:
    """Return whether a row stands above the headings and is too empty to be an answer."""
    filled = [cell for cell in row.cells if cell]
    is_answer = len(filled) >= len(NEEDED) and any(map(sheet_number, filled))
    return row.line < headings.line and not is_answer
