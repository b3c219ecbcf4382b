"""Marking each row of a class's answers, and writing the marks as a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

from core.errors import LabError, quoted
from core.spaces.space import exercises_of
from core.spaces.table import space_of
from core.teaching.practice.class_table import Entry, sheet_number
from core.teaching.practice.grading import Key
from core.words import inert, printable

FIELDS = ("name", "sheet", "correct", "first_mistake", "reason", "score")
"""The marks have these columns, and then the other columns of the answers."""
IN_QUOTES = "put an answer that has commas in double quotes"
MOST_LINES = 5


class Result(NamedTuple):
    name: str
    sheet: str
    correct: bool | None
    """This and the score are None for a row that could not be marked."""
    first_mistake: int | None
    reason: str
    score: float | None
    others: Mapping[str, str]
    line: int
    kind: str = ""
    """These few words say what kind of mistake came first, if any did."""

    def fields(self) -> dict[str, object]:
        """Return the row of marks, by heading."""
        return {**dict(zip(FIELDS, self, strict=False)), **self.others}


def marked(entry: Entry, key_to: Callable[[int], Key], any_tie: bool = False) -> Result:
    """Mark one row. `key_to` is given only a number, so no student's text can name a file."""
    who = printable(entry.name), printable(entry.sheet)
    try:
        if entry.is_overlong:
            raise LabError(f"the row has more cells than there are headings; {IN_QUOTES}")
        if (number := sheet_number(entry.sheet)) is None:
            raise LabError(f"the sheet must be a number, not {quoted(entry.sheet)}")
        key = key_to(number)
        if not (order := exercises_of(space_of(key.layout)).places_in(key.layout, entry.order)):
            raise LabError("no order is given")
        grade = key.grade(order, entry.path, entry.cost, any_tie)
        if len(order) == 1 and grade.first_mistake and _is_one_node(key, entry.beside_order):
            raise LabError(f"the order seems to run on into the next column; {IN_QUOTES}")
    except LabError as error:
        return Result(
            *who, None, None, f"Line {entry.line}: {error}", None, entry.others, entry.line
        )
    correct, place, reason, score, kind = grade
    return Result(*who, correct, place, reason, score, entry.others, entry.line, kind)


def repeated_names(results: Sequence[Result]) -> list[str]:
    """Return a sentence for each name that is on several rows, whatever its case or spacing."""
    rows: dict[str, list[Result]] = {}
    for result in results:
        if name := " ".join(normalize("NFKC", result.name).casefold().split()):
            rows.setdefault(name, []).append(result)
    return [
        f"{quoted(same[0].name)} appears {'twice' if len(same) == 2 else f'{len(same):,} times'}, "
        f"on lines {', '.join(str(each.line) for each in same[:MOST_LINES])}"
        f"{'…' * (len(same) > MOST_LINES)}; each row is marked"
        for same in rows.values()
        if same[1:]
    ]


class Common(NamedTuple):
    """A kind of mistake, how many rows began with it, and a row where it was most often made."""

    kind: str
    rows: int
    example: Result


def commonest(results: Sequence[Result]) -> list[Common]:
    """Return each kind of mistake that the class made, the commonest first."""

    def where(result: Result) -> tuple[int | None, int | None]:
        return sheet_number(result.sheet), result.first_mistake

    found = []
    for kind, count in Counter(each.kind for each in results if each.kind).most_common():
        alike = [each for each in results if each.kind == kind]
        ((place, _),) = Counter(map(where, alike)).most_common(1)
        found.append(Common(kind, count, next(each for each in alike if where(each) == place)))
    return found


def _is_one_node(key: Key, cell: str) -> bool:
    with suppress(LabError):
        return len(exercises_of(space_of(key.layout)).places_in(key.layout, cell)) == 1
    return False


def as_csv(results: Sequence[Result]) -> str:
    """Return the marks as text that is safe to open in a spreadsheet."""

    def safe(cell: object) -> object:
        if isinstance(cell, str):
            return inert("\n".join(map(printable, cell.split("\n"))))
        return str(cell).lower() if isinstance(cell, bool) else cell

    text = io.StringIO()
    out = csv.writer(text, lineterminator="\n")
    out.writerow(map(safe, results[0].fields() if results else FIELDS))
    out.writerows(map(safe, result.fields().values()) for result in results)
    return text.getvalue()
