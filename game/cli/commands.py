"""The commands that need no display. Each returns its exit status."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any

from core.analysis import pairs, scenarios
from core.analysis.comparison import (
    FIRST_WEIGHT,
    algorithm_rows,
    branching,
    cost_is_steps,
    heuristic_rows,
    other_work,
    preparation_note,
    promise,
    row_of,
    verdict,
)
from core.analysis.yardstick import Yardstick, shortest_cost
from core.errors import LabError
from core.files import export as exporting
from core.files import layout_text
from core.files import share as share_codes
from core.jobs import Job, finish
from core.layout import Settings
from core.runs.distances import nearest_reachable
from core.runs.naming import describe
from core.runs.run import Run
from core.search.cost import number
from core.search.outcome import Refused, Unreachable
from core.spaces.draft import Draft
from core.spaces.source import read_text
from core.spaces.table import SPACES, generators, space_of
from core.teaching.narration import ending
from game.cli import reading
from game.cli.output import target

NO_PATH = MISMATCH = 1


def solve(options: Namespace) -> int:
    draft = reading.draft(options)
    reading.check_search(layout := reading.layout_of(draft, options))
    run = reading.begun(Run(layout, keep=False)).finish()
    run.raise_if_refused()
    layout, found = run.layout, run.found
    if options.json:
        print(json.dumps(_result(run, draft)))
    else:
        # Any further search comes first, so that nothing is left to wait for after the answer.
        verdict = ending(run, shortest_cost(run) if found else None)
        near = isinstance(run.outcome, Unreachable) and nearest_reachable(layout)
        print(space_of(layout).reports.printed(layout, found.path if found else []))
        print(" ".join(verdict[:2]))
        if near:
            place = f"{layout.label(near[0])}, at a cost of {layout.shown(near[1])}"
            print(f"The nearest {layout.noun} to the goal that can be reached is {place}.")
        figures = [describe(layout.but(settings=run.settings))]
        if found:
            figures += [f"cost {layout.shown(found.cost)}", f"steps {found.steps}"]
        figures += [f"expanded {run.expanded}", *other_work(run)]
        figures += [f"generated {run.figures['generated']}", *branching(run)] if run.figures else []
        print(", ".join([*figures, promise(run)] if found else figures))
        _print_account(draft)
    return 0 if found else NO_PATH


def _result(run: Run, draft: Draft) -> dict[str, Any]:
    return run.result() | ({"cost_column": draft.cost_column} if draft.cost_column else {})


def _print_account(draft: Draft) -> None:
    if draft.account:
        print(draft.account)


def compare(options: Namespace) -> int:
    draft = reading.draft(options)
    layout, heading = reading.layout_of(draft, options), "Heuristic"
    if not options.algorithms:
        reading.check_search(layout)
    if options.algorithms or space_of(layout).comparison.entrants:
        rows, heading = algorithm_rows(layout), "Algorithm"
    else:
        given = options.weight is not None or layout.settings.weight != 1
        rows = heuristic_rows(layout, layout.settings.weight if given else FIRST_WEIGHT)
        rows += [row_of(layout, layout.settings)] if layout.settings.formula else []
    if layout.settings.formula:
        reading.begun(Run(layout.searched_with(algorithm=Settings.algorithm), keep=False))
    runs = [Run(layout.but(settings=row.settings), keep=False).finish() for row in rows]
    if all(isinstance(run.outcome, Refused) for run in runs):
        runs[0].raise_if_refused()
    if options.json:
        searched = [run for run in runs if not isinstance(run.outcome, Refused)]
        print(json.dumps([_result(run, draft) for run in searched]))
        return 0
    shortest, shown = Yardstick(layout, runs).finish().cost, layout.shown
    table = [[heading, "Expanded", f"{layout.step.capitalize()}s", layout.cost_name, "Guarantee"]]
    for row, run in zip(rows, runs, strict=True):
        none = ["no path" if isinstance(run.outcome, Unreachable) else "-", "-"]
        path = [str(run.found.steps), shown(run.found.cost)] if run.found else none
        remark = run.outcome.reason if isinstance(run.outcome, Refused) else verdict(run, shortest)
        is_noted = layout.measure and run.is_prepared
        work = [*branching(run), *([preparation_note(run, runs)] if is_noted else other_work(run))]
        table.append([row.label, str(run.expanded), *path, " · ".join([remark, *work])])
    if all(map(cost_is_steps, runs)):
        table = [[*line[:3], line[4]] for line in table]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for label, *figures, remark in table:
        aligned = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=False))
        print(label.ljust(widths[0]), *aligned, remark, sep="  ")
    _print_account(draft)
    return 0


def render(options: Namespace) -> int:
    from game.documents import storage
    from game.theme import THEMES
    from game.views import export, slides

    output = target(options)
    makers: dict[str, Callable[..., Job[bytes]]] = {
        ".png": export.still_png,
        ".svg": export.still_svg,
        ".gif": export.gif,
        ".html": slides.page,
    }
    if not (make := makers.get(output.suffix.lower())):
        raise LabError(f"the output must end in .png, .svg, .gif or .html, not '{output.name}'")
    layout = reading.layout(options)
    storage.write(output, finish(make(layout, THEMES["light"], options.after)))
    return 0


def generate(options: Namespace) -> int:
    kind = generators()[options.kind]
    size, density = options.size or kind.size, options.density
    if options.depth is not None:
        if kind.density_label != "Depth":
            raise LabError(f"--depth does not apply to {options.kind}; use --density")
        density = options.depth / 100
    print(layout_text.write(kind.make(size, options.seed, density)), end="")
    return 0


def share(options: Namespace) -> int:
    print(share_codes.write(reading.layout(options)))
    return 0


def convert(options: Namespace) -> int:
    from game.documents import storage

    output = target(options)
    suffix = output.suffix.lower()
    layout = reading.searchable(options) if options.path else reading.layout(options, place=True)
    for space in SPACES.values():
        if (conversion := space.conversion) and (
            getattr(options, conversion.name)
            or (suffix in space.files.exports and layout.space == conversion.source)
        ):
            layout, loss = conversion.convert(layout)
            if loss:
                reading.warn(loss)
    forms = exporting.forms(layout)
    if suffix not in (offered := exporting.PATH_SUFFIXES if options.path else forms):
        what = "a path" if options.path else f"a {space_of(layout).one}"
        raise LabError(f"for {what} the output must end in {' or '.join(offered)}")
    if not options.path:
        words, remark = forms[suffix].write(layout), forms[suffix].remark(layout)
    elif (run := reading.begun(Run(layout, keep=False)).finish()).found:
        words, remark = exporting.path_text(run.layout, run.found.path, suffix), ""
    else:
        raise LabError("the search found no path to write")
    storage.write(output, words.encode())
    if remark:
        reading.warn(remark)
    return 0


def check(options: Namespace) -> int:
    from tqdm import tqdm

    if options.start or options.goal:
        raise LabError("check takes each start and goal from the scenario file")
    draft = reading.draft(options)
    said, text = reading.search_options(options, draft.space), read_text(Path(options.scenarios))
    rows: Sequence[Any]
    one: Callable[[Any], object]
    if SPACES[draft.space].scenarios:
        draft.layout(said, place=True)  # So that an option's fault is not blamed on every row.
        rows = pairs.read(text, options.scenarios)
        one = partial(pairs.check, draft, said, warn=reading.warn)
    else:
        rows = scenarios.read(draft, text, options.scenarios)
        one = partial(scenarios.check, draft.ground, draft.settings(said))
    progress = tqdm(rows, unit=" scenarios", leave=False, disable=not sys.stderr.isatty())
    faults = [one(row) for row in progress]
    invalid = [fault for fault in faults if isinstance(fault, scenarios.Invalid)]
    mismatched = [fault for fault in faults if isinstance(fault, scenarios.Mismatch)]
    matched = faults.count(None)
    if options.json:
        lists = {"mismatched": [*map(asdict, mismatched)], "invalid": [*map(asdict, invalid)]}
        print(json.dumps({"scenarios": len(rows), "matched": matched, **lists}))
    else:
        for row in invalid:
            print(f"line {row.line}: invalid: {row.reason}")
        for miss in mismatched:
            got = miss.status if miss.cost is None else number(miss.cost)
            print(f"line {miss.line}: expected {number(miss.expected)}, got {got}")
        rest = f"{len(mismatched)} mismatched, {len(invalid)} invalid"
        print(f"{matched} of {len(rows)} scenarios matched, {rest}")
    return MISMATCH if mismatched else 0


def licences(options: Namespace) -> int:
    """Print the font's licence and, in an executable, those of everything else it holds."""
    for file in sorted(resources.files("assets").iterdir(), key=lambda file: file.name):
        if file.name.endswith("-LICENSE.txt"):
            print(f"===== {file.name} =====", file.read_text("utf-8"), sep="\n\n")
    return 0
