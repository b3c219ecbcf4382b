"""The command `test`, for a person's own search or a folder of them."""

import csv
import json
import os
import sys
import time
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from core.errors import LabError, quoted
from core.spaces import values
from core.tester import conventions
from core.words import inert, printable
from game.cli import launch

COLUMNS = (
    "file",
    "verdict",
    "tried",
    "expected",
    "got",
    "cause",
    "detail",
    "conventions",
    "layout",
)
UNTESTED = "not-tested"
CHOICES = {
    "maze": (conventions.MAZES, "what the maze is made of"),
    "axes": (conventions.AXES, "how a cell is written"),
    "moves": (("4", "8"), "4-way or 8-way moves"),
    "corners": (("never", "one", "always"), "when a diagonal may pass walls"),
    "diagonal": (("1", "sqrt2"), "what a diagonal costs; sqrt2 allows 1.4 and the like"),
    "neighbours": (conventions.NEIGHBOURS, "what the function `neighbours` returns"),
    "path-axes": (conventions.AXES, "how the path's cells are written"),
    "path-order": (conventions.ORDERS, "which way the path runs"),
    "ends": (conventions.ENDS, "which of its ends the path includes"),
}
SWITCHES = {
    "border": "every maze has a border of walls",
    "reset": "empty the file's global lists for each call",
    "waypoints": "the path lists only its turns",
}


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tested", nargs="?", metavar="FILE[:FUNCTION]", help="a Python file, or a folder of them")
    add("--command", metavar="WORDS", help="a program in any language, in place of a file")
    add("--json", action="store_true", help="print JSON")
    add("--show", action="store_true", help="open the window on the failing layout")
    count = partial(values.whole, "--trials", most=100_000)
    add("--trials", type=count, metavar="N", help="how many layouts to try, if there is time")
    add = parser.add_argument_group("conventions (each is found out unless given)").add_argument
    add("--arguments", type=_roles, metavar="ROLES", help="in order, such as start,goal,maze")
    add("--cells", metavar="KIND", help="tuple, list, or the name of your own class")
    add("--wall", type=_values, metavar="VALUE", help="what a wall is in the maze")
    add("--floor", type=_values, metavar="VALUE", help="what an open cell is")
    add("--path-in", metavar="PLACE", help="where the path is, such as result[0]")
    for key, (choices, words) in CHOICES.items():
        read = partial(values.choice, f"--{key}", choices=choices)
        add(f"--{key}", type=read, metavar="|".join(choices), help=words)
    for key, words in SWITCHES.items():
        add(f"--{key}", action=BooleanOptionalAction, help=words)


def _roles(text: str) -> tuple[str, ...]:
    words = text.replace(",", " ").replace("neighbors", "neighbours").split()
    return tuple(values.choice("each of --arguments", word, conventions.ROLES) for word in words)


def _values(text: str) -> list[Any]:
    """Return what a word may stand for: `1` is the number, or else the character."""
    for kind in (int, float):
        with suppress(ValueError):
            return [kind(text), text]
    return [{"True": True, "False": False, "None": None}.get(text, text)]


def told(options: Namespace) -> dict[str, Any]:
    keys = ("trials", "arguments", "cells", "wall", "floor", "path-in", *CHOICES, *SWITCHES)
    given = {name: getattr(options, name) for name in (key.replace("-", "_") for key in keys)}
    given["moves"] = given["moves"] and int(given["moves"])
    if given["trials"] == 0:
        raise LabError("--trials must be at least 1")
    return {name: value for name, value in given.items() if value is not None}


def subject(options: Namespace) -> tuple[Path | None, str]:
    """Return the file and the function's name, if any, or else no file and the command."""
    if bool(options.tested) == bool((options.command or "").strip()):
        raise LabError("give either a file or --command; see 'astar-lab test --help'")
    if not options.tested:
        return None, options.command
    file, colon, name = options.tested.rpartition(":")
    if colon and name.replace(".", "_").isidentifier() and not os.path.exists(options.tested):
        return Path(file), name
    return Path(options.tested), ""


def test(options: Namespace) -> int:
    from core.tester.examination import examine
    from core.tester.report import HEADLINES

    file, name = subject(options)
    if file and os.path.isdir(file):
        return _folder(file, name, options)
    report = examine(file, name, told(options), time.monotonic)
    if options.json:
        print(json.dumps(report.result()))
    else:
        print(f"{HEADLINES[report.verdict]}. {printable(report.detail)}")
        if report.fault:
            print(f"\n{report.trial.text(report.moves)}")
            if report.path:
                print("Its path:", " → ".join(map(report.trial.name, report.path[:60])))
            print(f"Likely cause: {report.cause}" if report.cause else "The cause is not clear.")
        print(f"Read as: {printable(report.reading)}.")
    if options.show:
        sys.stdout.flush()
        launch.window_for(options, lambda lab: lab.show_test(file, name, told(options), report))
    return int(report.verdict != "right")


def _folder(folder: Path, name: str, options: Namespace) -> int:
    """Print a row for each Python file, as soon as it has been tested."""
    from core.tester.examination import examine

    if options.show:
        raise LabError("--show needs one file, not a folder")
    if not (files := sorted(file for file in folder.glob("*.py") if file.name != "__init__.py")):
        raise LabError(f"{quoted(str(folder))} holds no .py files")
    out, rows, said = csv.writer(sys.stdout, lineterminator="\n"), [], told(options)
    if not options.json:
        out.writerow(COLUMNS)
    for file in files:
        try:
            report = examine(file, name, said, time.monotonic)
            row, reading = report.result(), report.reading
        except (LabError, OSError) as error:
            row = dict.fromkeys(COLUMNS) | {"verdict": UNTESTED, "tried": 0}
            row["detail"], reading = str(error).partition("\n")[0], ""
        rows.append(row := row | {"file": file.name})
        if not options.json:
            layout = " / ".join(filter(None, (row["layout"] or "").splitlines()))
            cells = map((row | {"conventions": reading, "layout": layout}).get, COLUMNS)
            out.writerow(inert(printable(c) if isinstance(c, str) else c) for c in cells)
            sys.stdout.flush()
    if options.json:
        print(json.dumps(rows))
    return int(any(row["verdict"] != "right" for row in rows))
