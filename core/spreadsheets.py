"""Tables as spreadsheets save them: their rows, and which column plays which role."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from core.errors import LabError, fault, quoted

EDGE_ROLES = ("from", "to", "cost", "direction")
ROLES = (*EDGE_ROLES, "name", "sheet", "order", "path")
"""`--column` can give these roles: four for edges and, with `cost`, five for a class."""
NO_COLUMN = "none"
"""Given as a heading, this says that no column has the role."""


class Row(NamedTuple):
    line: int
    """The row begins on the line of this number."""
    cells: list[str]


def separator(lines: Sequence[str]) -> str | None:
    """Return the tab, semicolon or comma that most of these lines have between cells.

    The comma is tried last, because beside another separator it is a decimal comma.
    """
    unquoted = [re.sub(r'"[^"]*+"', "", line) for line in lines]
    return next((m for m in "\t;," if 2 * sum(m in line for line in unquoted) > len(lines)), None)


def rows(lines: Iterable[tuple[int, str]], mark: str, source: str) -> Iterator[Row]:
    """Split numbered lines into trimmed cells. A cell in quotes may run over several lines."""
    numbers: list[int] = []

    def texts() -> Iterator[str]:
        for number, text in lines:
            numbers.append(number)
            yield f"{text}\n"
        if numbers:  # The reader wants more, so it is still inside a cell.
            raise fault(source, numbers[0], "a double quote in this row is never closed")

    try:
        for cells in csv.reader(texts(), delimiter=mark, skipinitialspace=mark != "\t"):
            yield Row(numbers[0], [cell.strip() for cell in cells])
            numbers.clear()
    except csv.Error as error:
        raise fault(source, numbers[0], f"the row cannot be split into cells: {error}") from error


def cells(line: str, mark: str, most: int = -1) -> list[str]:
    """Split one line into cells, which keep their spaces. An unpaired quote is only a character.

    A line with no quotes is split at most `most` times, which bounds the work on a huge one.
    """
    if '"' in line and line.count('"') % 2 == 0:
        with suppress(csv.Error):  # A cell is too long to be anything that we read.
            return next(csv.reader([line], delimiter=mark))
    return line.split(mark, most)


def trimmed(cells: list[str]) -> list[str]:
    """Return the cells of a row without the empty ones at its end."""
    return cells[: max((index + 1 for index, cell in enumerate(cells) if cell), default=0)]


def column_option(option: str, text: str) -> tuple[str, str]:
    """Read `ROLE=HEADING`, as `--column` takes it."""
    role, equals, heading = (part.strip() for part in text.partition("="))
    if not (equals and heading and role.lower() in ROLES):
        form = f"ROLE=HEADING, where ROLE is one of {', '.join(ROLES)}"
        raise LabError(f"{option} must be written {form}, not {quoted(text)}")
    return role.lower(), heading


def plain_words(heading: str) -> str:
    """Return a heading as lower-case words, so that `FromNode_ID` becomes `from node id`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)", " ", heading[:200])
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def best_named(
    headings: Sequence[str], patterns: Sequence[str], taken: Collection[int | None] = ()
) -> list[int]:
    """Return the free columns whose headings name a role best. More than one leaves a choice.

    The patterns run from the best name to the worst, and match the whole of `plain_words`.
    """
    free = {i: plain_words(heading) for i, heading in enumerate(headings) if i not in taken}
    for pattern in patterns:
        if found := [i for i, words in free.items() if re.fullmatch(pattern, words)]:
            return found
    return []


def chosen(
    headings: Sequence[str], said: Mapping[str, str], roles: Collection[str]
) -> dict[str, int | None]:
    """Return the column that the user gave to each role, by its heading or its number from 1."""
    columns: dict[str, int | None] = {}
    for role, heading in said.items():
        if role not in roles:
            raise LabError(f"--column {role} does not apply here; the roles are {', '.join(roles)}")
        alike = [i for i, each in enumerate(headings) if each.casefold() == heading.casefold()]
        exact = [i for i in alike if headings[i] == heading] or alike
        if len(exact) > 1:
            numbers = " or ".join(f"--column {role}={i + 1}" for i in exact)
            raise LabError(f"{len(exact)} columns are called {quoted(heading)}; give {numbers}")
        if exact:
            column = exact[0]
        elif heading.lower() == NO_COLUMN:
            columns[role] = None
            continue
        elif re.fullmatch(r"[1-9][0-9]{0,3}", heading) and int(heading) <= len(headings):
            column = int(heading) - 1
        else:
            raise LabError(f"there is no column {quoted(heading)}; there are {listed(headings)}")
        if other := next((each for each, taken in columns.items() if taken == column), None):
            raise LabError(f"the column {quoted(heading)} cannot be both {other} and {role}")
        columns[role] = column
    return columns


def option_for(headings: Sequence[str], column: int | None) -> str:
    """Return what `--column` takes for a column: its heading, or else its number from 1."""
    if column is None:
        return NO_COLUMN
    heading = headings[column]
    is_clear = heading.lower() not in ("", NO_COLUMN) and headings.count(heading) == 1
    return heading if is_clear else str(column + 1)


def listed(headings: Sequence[str], most: int = 12) -> str:
    """Return some headings as a list within a sentence."""
    named = [quoted(heading) for heading in headings if heading]
    return ", ".join(named[:most]) + f" and {len(named) - most:,} more" * (len(named) > most)
