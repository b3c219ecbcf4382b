"""The commands for homework: trace, audit and lesson."""

import csv
import json
import sys
from argparse import Namespace

from core.analysis import audit as auditing
from core.errors import LabError
from core.jobs import finish
from core.replay.marks import EXPANDS, MEANINGS, OPENS
from core.runs.run import Run
from core.search.cost import INFINITE
from core.search.events import GOAL, NO_PARENT
from core.spaces.table import space_of
from core.teaching import lesson_file
from core.teaching.decimals import in_line
from core.teaching.lesson import figures_of, fill, unfilled
from core.teaching.trace import entry, name_of, rows
from core.words import inert, printable
from game.cli import launch, reading

MOST_LISTED = 5_000_000


def trace(options: Namespace) -> int:
    if options.table:
        return _table(reading.begun(Run(reading.searchable(options))))
    run = reading.begun(Run(reading.searchable(options), keep=False))
    layout, space = run.layout, space_of(run.layout)
    out = csv.writer(sys.stdout, lineterminator="\n")
    own, parents = space.reports.columns
    more = ["collected" if layout.visits_all else "state"] * layout.has_states
    out.writerow(["event", *own, "g", "h", "f", *parents, *more])

    def fields(node: int) -> list[object]:
        if node == NO_PARENT:
            return [""] * len(parents)
        base = node if bases is None else int(bases[node])
        return [*map(inert, space.reports.fields(layout, base))]

    def state(node: int) -> list[object]:
        if run.tour:
            return [inert("; ".join(map(layout.name_of, run.tour.goals_of(node))))]
        return [layout.state_name(node)] if more else []

    while True:
        bases = run.bases
        for index, event in enumerate(run.timeline):
            word = event.kind.name.lower() if options.all else MEANINGS[event.kind].word
            word = run.timeline.milestones[index].name if word == "step" else word
            values = (layout.shown(v, 6) if v < INFINITE else "inf" for v in event[2:5])
            if word:
                row = [word, *fields(event.node), *values, *fields(event.parent)]
                out.writerow(row + state(event.node))
        if run.done:
            if run.timeline.unrecorded:
                reading.warn(f"{run.timeline.unrecorded:,} later expansions were only counted")
            return 0
        run.advance()


def _table(run: Run) -> int:
    timeline, shown = run.finish().timeline, run.layout.shown
    kinds = timeline.kind[: len(timeline)]
    if (listed := int(OPENS.take(kinds).cumsum()[EXPANDS.take(kinds)].sum())) > MOST_LISTED:
        raise LabError(
            f"this table would list {listed:,} open {run.layout.noun}s, and the limit is "
            f"{MOST_LISTED:,}; trace without --table has the same facts"
        )
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["step", "node", "g", "h", "f", "open"])
    for step, row in enumerate(rows(run, enumerate(timeline)), 1):
        if row.taken.kind != GOAL:
            name = name_of(run, row.taken.node)
            values = (shown(v, 6) if v < INFINITE else "inf" for v in row.taken[2:5])
            places = max(in_line(run.layout, row.waiting), 3)
            waiting = "; ".join(entry(run, event, places) for event in row.waiting)
            out.writerow([step, inert(name), *values, inert(waiting)])
    return 0


def audit(options: Namespace) -> int:
    found = finish(auditing.audit(reading.layout(options)))
    if options.json:
        print(json.dumps(found.result()))
    else:
        print(found.subject, *found.findings(), sep="\n")
        faults = list(found.faults())
        for line in faults or ([found.explain(found.worst)] if found.worst else []):
            print(line)
        if table := found.range_table():
            print(f"\n{auditing.RANGES_MEAN}")
            widths = [max(map(len, column)) for column in zip(*table, strict=True)]
            for row in table:
                print("  ".join(map(str.ljust, row, widths)).rstrip())
    return 0


def lesson(options: Namespace) -> int:
    read = lesson_file.named(options.lesson)
    if not (options.print or options.output):
        return launch.window(options)
    print(_printable_lines(read.title))
    for index, page in enumerate(read.pages, 1):
        lines = ["", f"Page {index}" + (f": {page.title}" if page.title else ""), page.text]
        if question := page.question:
            lines += [question.text, *(f"  {n}. {c}" for n, c in enumerate(question.choices, 1))]
        lines += [page.then] if page.then else []
        print(_printable_lines(fill("\n".join(lines), known := figures_of(page))))
        replies = (question.explain, *question.feedback) if question else ()
        for remark in unfilled("\n".join([*lines, *replies]), known):
            reading.warn(f"page {index}: {remark}")
    if read.recap:
        print(_printable_lines("\n".join(["", "Recap", *read.recap])))
    return 0


def _printable_lines(text: str) -> str:
    """Remove control characters, so that a lesson cannot send commands to the terminal."""
    return "\n".join(map(printable, text.split("\n")))
