"""The trace table: a row for each node taken, with the open set after it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from core.runs.run import Run
from core.search.events import GOAL
from core.teaching import decimals
from core.teaching.trace import Row, entry, name_of, worked_out
from game.theme import LABEL, SMALL, TINY, mix
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.painter import Painter
from game.widgets.scroll import scrolling
from game.widgets.ui import Control, Ui

HEAD, LINE, NUMBER, TAKEN, PENDING = 24, 23, 30, 108, 32
MOST_SQUEEZED = 1.15
"""A sum that is wider than its room by more than this gives way to its result."""
MOST_FITTED = 40
"""In a longer table every row has two lines, so that only those in sight need be measured."""

Chip = tuple[str, bool, Box]
"""A chip holds an open node's words, whether this row changed it, and its box in the row."""


def _chips(
    paint: Painter, run: Run, row: Row, width: float, by_name: bool, places: int, lines: int
) -> list[Chip]:
    base = run.preparation.searched.base
    waiting = sorted(row.waiting, key=lambda each: base(each.node)) if by_name else row.waiting
    places = max(places, decimals.in_line(run.layout, row.waiting))
    chips, x, line = list[Chip](), 0.0, 0
    for index, event in enumerate(waiting):
        words, left = entry(run, event, places), len(waiting) + row.more - index
        wide = min(paint.width(words, TINY.strong) + 12, width)
        if x + wide > width and line + 1 < lines:
            x, line = 0, line + 1
        if line + 1 == lines and x + wide + 44 * (left > 1) > width:
            break
        chips.append((words, event in row.changed, Box(x, line * LINE, wide, LINE - 3)))
        x += wide + 4
    if left := len(waiting) + row.more - len(chips):
        x, line = (0, line + 1) if x + 40 > width else (x, line)
        chips.append((f"+{left:,}", False, Box(x, line * LINE, 40, LINE - 3)))
    return chips


def heading(ui: Ui, box: Box, run: Run, school_form: Callable[[], object] | None) -> Box:
    """Draw the table's heading, and return the room under it."""
    paint, (head, body) = ui.paint, box.cut_top(HEAD, 4)
    taken, after = head.cut_left(NUMBER)[1].cut_left(TAKEN)
    paint.text("Taken", taken, TINY.strong, paint.theme.muted)
    if school_form:
        place, after = after.cut_right(62, 2)
        tip = f"The school form: a column for each {run.layout.noun}, with old values struck out"
        button(ui, "school-form", place, f"By {run.layout.noun}", tip, school_form, style=TINY)
    words = f"Open after, with {'g' if run.layout.heuristic_used == 'none' else run.guide.f_name}"
    words += run.layout.unit_name and f" in {run.layout.unit_name}"
    paint.text(words, after, TINY.strong, paint.theme.muted)
    paint.rule(head.x, head.bottom + 2, head.w)
    return body


def draw(
    ui: Ui,
    box: Box,
    run: Run,
    rows: Sequence[Row],
    current: int,
    go: Callable[[int], object] | None = None,
    foot: str = "",
) -> None:
    """Draw the rows. Without `go` they list open nodes by name, so as not to give the next away.

    `current` is the index of a row; one past the last stands for a row that is yet to be.
    """
    paint, theme = ui.paint, ui.paint.theme
    short, places = len(rows) <= MOST_FITTED, decimals.on_screen(run)
    width = box.w - NUMBER - TAKEN - 10
    chips = partial(_chips, paint, run, width=width, by_name=not go, places=places)
    fitted = [chips(row, lines=8) for row in rows] if short else []
    heights = [max(each[-1][2].bottom if each else 0, 2 * LINE - 8) + 12 for each in fitted]
    tops = [0, *accumulate(heights or [2 * LINE + 9] * len(rows))]
    height = tops[-1] + PENDING * (current == len(rows) or bool(foot))
    if ui.scrolled_for.get("trace") != (now := (current, tops[: current + 2][-1])):
        top, bottom = [*tops, height][max(current, 0) :][:2]
        ui.scrolled_for["trace"] = now
        ui.scrolled["trace"] = min(max(ui.scrolled.get("trace", 0), bottom - box.h), top)
    with scrolling(ui, "trace", box, height, "" if go else "Your trace so far") as area:
        for index, row in enumerate(rows):
            place = Box(area.x, area.y + tops[index], area.w, tops[index + 1] - tops[index])
            if not place.inset(0, -60).within(box).h:
                continue
            name = f"trace.{index + 1}"
            if index == current or ui.hovered == name:
                shade = theme.selected if index == current else mix(theme.card, theme.ink, 0.04)
                paint.fill(place.inset(0, 1), shade, 6)
            paint.rule(place.x, place.bottom - 1, place.w)
            _row(
                paint,
                place.inset(0, 6),
                run,
                row,
                index,
                fitted[index] if short else chips(row, lines=2),
                places,
            )
            if go:
                ui.add(Control(name, place, "Go to this step", partial(go, row.end), quiet=True))
        last = Box(area.x, area.y + tops[-1] + 2, area.w, PENDING - 2)
        if current == len(rows):
            paint.fill(last, theme.selected, 6)
            paint.text(str(len(rows) + 1), last._replace(w=NUMBER), SMALL, theme.accent, "centre")
            paint.text("?", last.cut_left(NUMBER)[1], LABEL.strong, theme.accent)
        paint.caption("", foot, last.inset(6, 0), SMALL)


def _row(
    paint: Painter, box: Box, run: Run, row: Row, index: int, chips: list[Chip], places: int
) -> None:
    theme = paint.theme
    number, rest = box.cut_left(NUMBER)
    taken, after = rest.cut_left(TAKEN)
    name, figures = taken.cut_right(4)[1].cut_top(LINE - 3)
    if row.taken.kind == GOAL:
        paint.icon("goal", number.cx, name.cy, 20, theme.goal)
    else:
        small = TINY._replace(size=TINY.size - 2 * (index >= 999))
        paint.text(str(index + 1), number._replace(h=name.h), small, theme.muted, "centre")
    paint.caption(name_of(run, row.taken.node), "", name, LABEL)
    sum_ = worked_out(run, row.taken, places)
    if paint.width(sum_, TINY) > MOST_SQUEEZED * figures.w:
        sum_ = f"{run.guide.f_name} = {run.layout.shown(row.taken.f, places)}"
    paint.caption("", sum_, figures._replace(h=17), TINY)
    for words, changed, chip in chips:
        chip = chip._replace(x=after.x + chip.x, y=after.y + chip.y)
        paint.fill(chip, theme.open if changed else mix(theme.card, theme.ink, 0.06), 5)
        paint.text(words, chip, TINY.strong if changed else TINY, align="centre")
