"""A search as one web page, with a slide for each expansion. The page needs nothing but itself."""

from typing import Any

from markupsafe import Markup

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout
from core.runs.naming import describe
from core.runs.run import Run
from core.search.events import GOAL, NO_PARENT, Event
from core.search.problem import Changes
from core.teaching import conventions, decimals, readings, steps
from core.teaching.steps import Step
from core.words import printable
from game.spaces.board import Legend, Pane
from game.spaces.picture import Layers, Picture, usual_layers
from game.theme import Theme
from game.views import export, legend, pages
from game.widgets.figure import Figure
from game.widgets.icons import hex_code

ROOM = 660, 460
"""A board is drawn at this size, so that its words can still be read on a phone."""
MOST_STEPS, FEWEST_STEPS, MOST_DRAWN = 200, 10, 400_000
"""A page has fewer steps where they would draw more than `MOST_DRAWN` nodes in all."""
MOST_OPEN, MOST_ROWS = 8, 8
"""A slide lists so many open nodes, and so many of the trace's last rows: they fit one sheet."""
COLOURS = "page", "card", "line", "ink", "muted", "accent", "on_accent", "selected"


def most_steps(layout: Layout) -> int:
    """Return how many expansions one page can hold."""
    drawn = layout.ground.size if layout.has_map else 1
    return min(max(MOST_DRAWN // drawn, FEWEST_STEPS), MOST_STEPS)


def page(
    layout: Layout,
    theme: Theme,
    after: int | None = None,
    show: Layers | None = None,
    changes: Changes | None = None,
) -> Job[bytes]:
    """Return the slides of a whole search, or of its first `after` expansions."""
    most, show = most_steps(layout), show or usual_layers(layout)
    run, shortest = yield from export.searched(layout, changes, min(after or most, most))
    count = run.expanded if after is None else min(after, run.expanded)
    if count > most:
        raise LabError(
            f"this search takes more than the {most} expansions that a page of slides can hold; "
            f"keep its first ones with --after {most}, or use a smaller layout"
        )
    is_whole = run.done and count == run.expanded
    board, slides, trace = export.board_of(layout), [], list[dict[str, Any]]()
    pane, room = board.pane(), export.room_for(board, show, *ROOM)
    # The last slide has the most to say, so it settles where the words of all of them go.
    last = export.picture_at(run, steps.after(run, count + is_whole, shortest), show)
    pane.place((figure := Figure(*room, theme)).ruler, figure.box.inset(4), last)
    own = pane.legend(figure.ruler, last)
    _board(pane, own, last, figure)
    for number in range(count + 1 + is_whole):
        step = steps.after(run, number, shortest)
        picture = export.picture_at(run, step, show)
        if step.taken:
            trace.append({**_row(run, step.taken), "first": number})
        elif number and run.found and (goal := run.state.latest) and goal.kind == GOAL:
            trace.append({**_row(run, goal), "first": "Goal"})
        label = "Result" if number > count else f"Step {number}" if number else "Start"
        slides.append(
            {
                "label": label,
                "caption": [*map(printable, step.caption[:2])],
                **_board(pane, own, picture, Figure(*room, theme)),
                **_open_set(run, step),
                "trace": trace[-MOST_ROWS:],
                "earlier": max(len(trace) - MOST_ROWS, 0),
            }
        )
        yield number / (count + 2)
    colours = {name: hex_code(getattr(theme, name)) for name in COLOURS}
    text = yield from pages.filled(
        "slides.html",
        title=printable(layout.name) or "A search",
        method=describe(run.layout.but(settings=run.settings)),
        noun=layout.searched_noun.capitalize(),
        letters=conventions.letters(run.layout),
        colours=colours,
        slides=slides,
        is_whole=is_whole,
    )
    return text.encode(errors="replace")


def _board(pane: Pane, own: Legend, picture: Picture, figure: Figure) -> dict[str, Any]:
    pane.figure(figure, figure.box.inset(4), picture)
    keys = legend.entries(figure.theme, own, picture)
    return {
        "board": Markup(figure.svg(inline=True)),  # Which has escaped its own text.
        "legend": [(hex_code(key.colour), key.label) for key in keys if not (key.icon or key.disc)],
    }


def _row(run: Run, event: Event) -> dict[str, Any]:
    name, places = run.moment(run.state).name, max(decimals.on_screen(run), 2)
    return {
        "node": name(event.node),
        "parent": "–" if event.parent == NO_PARENT else name(event.parent),
        **{letter: run.layout.shown(getattr(event, letter), places) for letter in "ghf"},
    }


def _open_set(run: Run, step: Step) -> dict[str, Any]:
    (waiting, words), rows = readings.waiting(run), []
    for rank, index in enumerate(waiting[:MOST_OPEN].tolist(), 1):
        is_new = bool(step.taken) and index >= step.begin
        rows.append({**_row(run, run.timeline[index]), "first": rank, "is_new": is_new})
    title = f"{len(waiting):,} {words}"
    return {"open_title": title, "open": rows, "more": len(waiting) - len(rows)}
