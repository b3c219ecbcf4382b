"""The comparison table."""

import re
from functools import partial

from core.analysis.comparison import (
    asides,
    cost_is_steps,
    excess,
    other_work,
    preparation_note,
    trips_to_pay_off,
    verdict,
)
from core.runs.run import Run
from core.search.cost import counted
from core.search.outcome import OverBudget, Refused
from game.activities.live_search import LiveSearch
from game.activities.table_rows import TableRows
from game.theme import BODY, CONTROL_RADIUS, LABEL, SMALL, TINY, mix
from game.views.formula_row import FormulaRow
from game.widgets.box import Box
from game.widgets.scroll import scrolling
from game.widgets.ui import Control, Ui

HEADER, ROOMY, TIGHT, FORMULA = 26, 66, 35, 32


def draw(ui: Ui, box: Box, search: LiveSearch, table: TableRows, typed: FormulaRow) -> None:
    paint, theme, rows, selected = ui.paint, ui.paint.theme, table.rows, table.selected
    runs = [search.result_of(row.settings) for row in rows]
    with_cost = not all(map(cost_is_steps, runs))
    aside_weights = len({run.method.name for run in runs}) > 1  # Otherwise the labels have them.
    most = max([1, *(run.expanded + run.scanned for run in runs if not _gave_up(run))])
    costs = {run.found.cost for run in runs if run.found}
    are_alike = len({*map(search.layout.amount, costs)}) < len(costs)
    figures = [_figures(run, with_cost, are_alike) for run in runs]
    heads = ["Expanded", f"{search.layout.step.capitalize()}s", search.layout.cost_name][
        : 3 if with_cost else 2
    ]
    if measure := search.layout.measure:
        heads[1:] = measure[:1]
    widths = [
        max(paint.width(head, TINY.strong), *(paint.width(t, LABEL.strong) for t in column)) + 13
        for head, column in zip(heads, zip(*figures, strict=True), strict=True)
    ]

    def columns(line: Box) -> list[Box]:
        places = []
        for width in reversed(widths):
            place, line = line.cut_right(width)
            places.append(place)
        return [line, *reversed(places)]

    head, body = box.cut_top(HEADER)
    for word, place in zip(heads, columns(head.inset(12, 0))[1:], strict=True):
        paint.text(word, place, TINY.strong, theme.muted, "right")
    extra = [FORMULA * (index == table.formula_row) for index in range(len(rows))]
    height = min(max((body.h - sum(extra)) / len(rows), TIGHT), ROOMY)
    roomy, shortest = height >= ROOMY - 5, search.shortest
    if ui.scrolled_for.get("table") != (now := (selected, len(rows), body.h)):
        ui.scrolled_for["table"], top = now, selected * height + sum(extra[:selected])
        bottom = top + height + extra[selected]
        ui.scrolled["table"] = min(max(ui.scrolled.get("table", 0), bottom - body.h), top)
    with scrolling(ui, "table", body, height * len(rows) + sum(extra)) as area:
        for index, run in enumerate(runs):
            place, area = area.cut_top(height + extra[index])
            name, chosen = f"row{index + 1}", index == selected
            if chosen:
                paint.fill(place.inset(0, 1), theme.selected, CONTROL_RADIUS, theme.accent)
            elif ui.hovered == name:
                paint.fill(place.inset(0, 1), mix(theme.card, theme.ink, 0.04), CONTROL_RADIUS)
            field, figured = place.cut_bottom(extra[index])
            inside = figured.centred(place.w - 24, 54 if roomy else min(height - 5, 34))
            first, second = inside.cut_top(22 if roomy else inside.h * 0.56)
            label, *cells = columns(first)
            style = BODY if roomy else LABEL
            title = rows[index].label
            title = (
                run.method.brief or title if paint.width(title, style.strong) > label.w else title
            )
            paint.text(title, label, style.strong if chosen else style)
            longer = excess(run, shortest) > 0
            for column, (text, cell) in enumerate(zip(figures[index], cells, strict=True)):
                warn = longer and column == len(cells) - 1
                paint.text(text, cell, LABEL.strong, theme.warning if warn else None, "right")
            remark = verdict(run, shortest) if run.done else "Searching…"
            if (
                run.is_prepared
                and not (run.done or run.expanded)
                or measure
                and run.found
                and run.bound == 1
            ):
                remark = preparation_note(run, runs)
            bar, words = second.cut_top(13) if roomy else second.cut_left(second.w * 0.18, 7)
            bar = bar.centred(bar.w, 7 if roomy else 6)
            scans = [(run.expanded + run.scanned, theme.expanded_back)] if run.scanned else []
            shade = theme.warning if run.expanded > most else theme.expanded  # Off the scale.
            for work, colour in [*scans, (run.expanded, shade)] if run.expanded else ():
                paint.fill(bar._replace(w=max(bar.w * min(work / most, 1), 4)), colour, 4)
            if fault := typed.fault if extra[index] else "":
                remark = fault
            ink = theme.warning if longer or fault else theme.muted
            small = SMALL if roomy else TINY
            listed = [] if measure else asides(run) if aside_weights else other_work(run)
            other = " · ".join(listed)
            if chosen and search.run.changes:  # The row is not of the walk on show.
                other = "if begun now"
            beside = label.cut_left(paint.width(title, style.strong), 6)[1]
            if other and paint.width(other, TINY) <= beside.w:
                paint.text(other, beside, TINY, theme.muted, "right")
            elif other and paint.width(f"{remark} · {other}", small) <= words.w:
                remark = f"{remark} · {other}"
            elif paint.width(brief := re.sub(r"(\S+) to prepare", r"+\1", other), TINY) <= beside.w:
                paint.text(brief, beside, TINY, theme.muted, "right")
            if paint.width(remark, small) > words.w:
                remark = remark.replace("at most", "≤").replace("the shortest", "shortest")
            if paint.width(remark, small) > words.w:
                remark = remark.replace("Can overestimate", "Can be high")
            if paint.width(remark, small) > words.w:
                remark = remark.partition(" to prepare · ")[2].capitalize() or remark
            paint.text(remark, words, small, ink)
            key = f" ({index + 1})" if index < 6 else ""
            tip = rows[index].about + _more_about(run, runs)
            ui.add(Control(name, place, f"{tip} Show it{key}", partial(table.choose, index)))
            if extra[index]:
                typed.draw(ui, field.inset(12, 0).cut_top(26)[0])


def _more_about(run: Run, runs: list[Run]) -> str:
    if run.is_prepared and isinstance(run.outcome, Refused):
        return f" {run.outcome.reason}"
    if run.layout.measure and run.is_prepared and (trips := trips_to_pay_off(run, runs)):
        took = f"Preparing took {run.preparation.work:,} expansions"
        return f" {took}: what it saves in {counted(trips, 'such trip')}, over plain search."
    branching = run.figures.get("branching")
    factor = f" Its effective branching factor, b*, is {branching:.1f}." if branching else ""
    return factor + "".join(f" Also {work}." for work in other_work(run))


def _gave_up(run: Run) -> bool:
    """Return whether a search ran out of budget, or still may. Its bar is then drawn full."""
    return isinstance(run.outcome, OverBudget) or not (run.done or run.expands_each_once)


def _figures(run: Run, with_cost: bool, in_full: bool) -> list[str]:
    """Return a row's figures. Its cost is `in_full` if two rows would otherwise look alike."""
    blank = "–" if run.done else "…"
    if measure := run.layout.measure:
        whole = run.found.cost / run.layout.unit / measure[1] if run.found else 0
        figure = f"{whole:,.{0 if measure[1] == 1 else 2 if whole < 10 else 1}f}"
        return [f"{run.expanded:,}", figure if run.found else blank]
    steps = f"{run.found.steps:,}" if run.found else blank
    shown = run.layout.shown if in_full or run.layout.steps_are_equal else run.layout.amount
    cost = shown(run.found.cost) if run.found else blank
    return [f"{run.expanded:,}", steps, cost][: 3 if with_cost else 2]
