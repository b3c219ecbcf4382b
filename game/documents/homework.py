"""A folder of worksheets: writing it, and marking a class against it."""

import os
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path

from core.errors import LabError
from core.files import layout_text, opening
from core.jobs import Job
from core.layout import Layout
from core.runs.preparation import with_revisit_decided
from core.search.cost import counted
from core.spaces.draft import Draft
from core.spaces.source import read_text
from core.teaching.practice import class_table, classes
from core.teaching.practice.exercises import MOST_SHEETS
from core.teaching.practice.grading import Key
from game.documents import storage

SHEETS, ANSWERS, CLASS = "sheets.html", "answers.html", "class.csv"


def sheet_name(number: int) -> str:
    return f"{number:02}.txt"


def sheet_text(layout: Layout) -> str:
    """Return an exercise's file. It states every convention, even one that is at its default."""
    layout, stated = with_revisit_decided(layout), []
    for setting in fields(layout.settings):
        if setting.default and getattr(layout.settings, setting.name) == setting.default:
            stated.append((setting.name.replace("_", "-"), str(setting.default).removesuffix(".0")))
    return layout_text.write(layout.but(extras=(*stated, *layout.extras)))


def sheets_in(folder: Path) -> list[str]:
    """Return the names of the exercises' files that a folder holds."""
    names = map(sheet_name, range(1, MOST_SHEETS + 1))
    return [name for name in names if os.path.lexists(folder / name)]


def write(folder: Path, files: Mapping[str, str]) -> None:
    """Write a set of worksheets, unless the folder holds a different set."""
    if os.path.exists(folder) and not folder.is_dir():
        raise LabError(f"{folder} is a file; give a folder for the worksheets")
    held = sheets_in(folder)
    if len(held) < len(files.keys() - {SHEETS, ANSWERS, CLASS}):  # Then only the pages can tell.
        held += [name for name in (SHEETS, ANSWERS) if os.path.lexists(folder / name)]
    if other := [name for name in held if not _holds(folder / name, files.get(name))]:
        raise LabError(
            f"{folder} holds a different set of worksheets ({other[0]} is not the same), which a "
            "class may be working on; choose another folder, or remove that one first"
        )
    for name, text in files.items():
        data = text.encode(errors="replace")
        storage.write(folder / name, data, make_folder=not os.path.exists(folder))


def _holds(path: Path, text: str | None) -> bool:
    """Return whether a file has this page, or this exercise and nothing more."""
    try:
        if path.name in (SHEETS, ANSWERS):
            return read_text(path).splitlines() == (text or "").splitlines()
        draft = _read_sheet(path)
        return draft.own_form and sheet_text(draft.layout()) == text
    except LabError:
        return False


def _read_sheet(path: Path) -> Draft:
    draft = opening.from_file(path)
    draft.keys.setdefault("revisit", "never")  # A sheet of version 1 printed that rule.
    return draft


def summary(folder: Path, count: int) -> str:
    return f"Wrote {counted(count, 'exercise')} to {folder}: print {SHEETS}, and keep {ANSWERS}."


def first_sheet(folder: Path) -> Path:
    """Return the first exercise's file, or refuse a folder that has none."""
    if not (held := sheets_in(folder)):
        raise LabError(f"{folder} is not a folder of worksheets: it has no {sheet_name(1)}")
    return folder / held[0]


def sheet(folder: Path, number: int) -> Layout:
    """Return one of a folder's exercises, as it is marked."""
    return _read_sheet(folder / sheet_name(number)).layout()


def mark_class(
    folder: Path,
    answers: Path,
    said: Mapping[str, str],
    any_tie: bool = False,
    layout_of: Callable[[Draft], Layout] = lambda draft: draft.layout(),
) -> Job[list[classes.Result]]:
    """Mark every row. `said` maps each role that the user has named to its column's heading."""
    first_sheet(folder)

    @cache
    def key_to(number: int) -> Key:
        if not (path := folder / sheet_name(number)).exists():
            raise LabError(f"there is no sheet {number}")
        return Key(layout_of(_read_sheet(path)))

    if answers.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise LabError(f"{answers} is a workbook; save it as CSV UTF-8, and mark that")
    table, results = class_table.read(read_text(answers), str(answers), said), []
    if not table.rows:
        raise LabError(f"{answers} holds no answers yet: add a row for each student")
    columns = table.columns(said, one_sheet=sheets_in(folder) == [sheet_name(1)])
    for entry in table.entries(columns, classes.FIELDS):
        results.append(classes.marked(entry, key_to, any_tie))
        yield len(results) / len(table.rows)
    return results
