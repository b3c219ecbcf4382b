"""Exercises and their answers as pages to print. Each file needs nothing but itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout
from core.runs.run import Run
from core.search.cost import number as written
from core.search.events import GOAL, NO_PARENT, Event
from core.spaces.history import History
from core.teaching import conventions, decimals, trace
from core.teaching.practice.desk import check_by_hand
from core.teaching.practice.exercises import MOST, MOST_EXPANSIONS, why_no_sheet
from game.documents.editor import Editor
from game.documents.homework import ANSWERS, SHEETS, sheet_name, sheet_text
from game.spaces.picture import Layers, picture_of
from game.spaces.table import board_for
from game.theme import PAPER
from game.views.pages import filled
from game.widgets.figure import Figure

FIGURE = 700, 360
MOST_COLUMNS = 22


def _searched(layout: Layout) -> Run:
    check_by_hand(layout)
    if reason := why_no_sheet(layout):
        raise LabError(reason)
    run = Run(layout)
    while not run.done and run.expanded <= MOST_EXPANSIONS:
        run.advance()
    run.raise_if_refused()
    if run.expanded > MOST_EXPANSIONS:
        raise LabError(
            f"this search takes over {MOST_EXPANSIONS} expansions: too many to do by hand"
        )
    return run


def _figures(run: Run, places: int) -> list[Markup]:
    """Return two SVG figures of an exercise: before its search, and after it."""
    board, made = board_for(Editor(History(run.layout, None))), []
    for cursor in (0, len(run.timeline)):
        run.state.seek(cursor)
        figure = Figure(*FIGURE, PAPER)
        picture = picture_of(run, Layers(arrows=True, by_hand=True))
        board.pane().figure(figure, figure.box.inset(4), replace(picture, places=places))
        made.append(Markup(figure.svg()))  # Which has escaped its own text.
    return made


def _exercise(number: int, layout: Layout) -> dict[str, Any]:
    run = _searched(layout)
    rows = list(trace.leading_rows(run, MOST_EXPANSIONS + 1))
    places, slack = decimals.on_paper(run)
    shown, (before, after) = partial(run.layout.shown, places=places), _figures(run, places)
    blur = f"Work to {places} decimals, and treat values within {written(slack, places)} as equal."

    def name(node: int) -> str:
        return "–" if node == NO_PARENT else layout.name_of(run.preparation.searched.base(node))

    def values(event: Event) -> dict[str, str]:
        figures = {letter: shown(getattr(event, letter)) for letter in "ghf"}
        return {"node": name(event.node), "parent": name(event.parent), **figures}

    def entry(event: Event) -> str:
        return trace.entry(run, event, places) if run.guide.order == "f" else name(event.node)

    def cell(figures: trace.Figures | None) -> dict[str, Any] | None:
        if figures is None:
            return None
        struck = figures.struck and shown(figures.struck.f)
        return {**values(figures.now), "struck": struck, "taken": figures.taken}

    columns, lines = trace.school_form(rows) if trace.has_school_form(run) else ([], [])
    fits = len(columns) <= MOST_COLUMNS
    return {
        "number": number,
        "title": layout.name if layout.name != f"Exercise {number}" else "",
        "method": conventions.method_in_words(layout),
        "noun": layout.noun,
        "start": layout.label(layout.start),
        "goal": " or ".join(map(layout.label, layout.goals)),
        "rules": conventions.in_full(layout) + [blur] * bool(slack),
        "letter": conventions.ranked_by(layout),
        "letters": conventions.letters(layout),
        "open_set": conventions.open_set_in_words(layout),
        "before": before,
        "after": after,
        "blank_rows": (MOST + 1) * (run.expanded // (MOST + 1) + 1),
        "rows": [
            {
                **values(row.taken),
                "is_goal": row.taken.kind == GOAL,
                "open": [(entry(each), each in row.changed) for each in row.waiting],
            }
            for row in rows
        ],
        "order": [name(row.taken.node) for row in rows if row.taken.kind != GOAL],
        "path": [*map(layout.name_of, run.found.path)] if run.found else [],
        "cost": shown(run.found.cost) if run.found else "",
        "columns": [*map(name, columns)] if fits else [],
        "school": [[cell(line.get(node)) for node in columns] for line in lines] if fits else [],
    }


def files(layouts: Sequence[Layout]) -> Job[dict[str, str]]:
    """Return the text of every file in a set of worksheets, by file name."""
    exercises = []
    for number, layout in enumerate(layouts, 1):
        exercises.append(_exercise(number, layout))
        yield number / len(layouts)
    made = {sheet_name(n): sheet_text(layout) for n, layout in enumerate(layouts, 1)}
    for name in (SHEETS, ANSWERS):
        made[name] = yield from filled("worksheet.html", exercises=exercises, key=name == ANSWERS)
    return made
