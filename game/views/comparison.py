"""The card with the comparison table and the choices that shape it."""

from dataclasses import replace
from functools import partial

from core.layout import MAX_WEIGHT, TOUR_HEURISTICS, Settings
from core.search.cost import number
from core.spaces.choosing import methods_for
from core.spaces.table import space_of
from game.activities.live_search import LiveSearch
from game.activities.table_rows import TableRows
from game.theme import CONTROL, LABEL, SMALL
from game.views import table
from game.views.formula_row import FormulaRow
from game.widgets.box import Box
from game.widgets.controls import slider
from game.widgets.menu import Item, dropdown
from game.widgets.ui import Ui

CHROME = 10 + CONTROL + 6 + table.HEADER + 8


def height(rows: TableRows, room: float) -> float:
    """Return the height that the table's card needs, up to the room that there is."""
    fixed = CHROME + table.FORMULA * (rows.formula_row is not None)
    for row in (table.ROOMY, table.ROOMY - 4, table.TIGHT + 8):
        if fixed + row * len(rows.rows) <= room:
            return fixed + row * len(rows.rows)
    return room


def draw(ui: Ui, box: Box, rows: TableRows, search: LiveSearch, typed: FormulaRow) -> None:
    paint, layout = ui.paint, rows.editor.layout
    own, space = layout.settings, space_of(layout)
    paint.card(box)
    head, body = box.inset(10, 9).cut_top(CONTROL, 6)

    def choice(label: str, tip: str, ticked: bool, settings: Settings) -> Item:
        return Item(label, layout.worded(tip), partial(rows.use, settings), ticked)

    def methods() -> list[Item]:
        return [
            choice(method.name, method.idea, key == own.algorithm, replace(own, algorithm=key))
            for key, method in methods_for(layout).items()
        ]

    def compared() -> list[Item]:
        by, now = partial(setattr, rows, "by_algorithm"), rows.by_algorithm
        items = [
            Item("Compare"),
            Item("Heuristics", "One method, each heuristic", partial(by, False), not now),
            Item("Algorithms", "One heuristic, each method", partial(by, True), now),
            Item("Use the heuristic"),
        ]
        for key, each in space.heuristics_of(layout).items():
            item = choice(each.name, each.idea, key == layout.heuristic_used, own.estimating(key))
            reason = each.objection(layout)
            if key not in TOUR_HEURISTICS or layout.other_goals:
                items.append(Item(each.name, reason) if reason else item)
        reason = space.heuristic(layout.searched_with(formula="0")).objection(layout)
        begin = None if reason else partial(typed.begin, ui)
        tip = reason or "Type your own, and watch the search follow"
        return [*items, Item("Your own formula…", tip, begin, bool(own.formula))]

    shown = search.layout.settings.weight == rows.slider  # If not, only its own row has the figure.
    weight = f"Weight {number(rows.slider, 6)}" if shown else "Weight"
    track, head = head.cut_right(head.w * 0.26)
    words, head = head.cut_right(max(paint.width(t, LABEL) for t in (weight, "Weight 8.8")) + 2, 4)
    name = (method := search.run.method).name
    name = method.brief or name if paint.width(name, LABEL) > head.w - 26 else name
    dropdown(ui, "method", head, name, "The search method", methods)
    paint.text(weight, words, LABEL, paint.theme.muted, "right")
    tip, done = f"Multiplies the heuristic in {rows.slider_sets}", rows.editor.history.commit
    slider(ui, "weight", track, tip, rows.slider * 10, MAX_WEIGHT * 10, rows.set_weight, done)
    title = "Algorithms" if rows.by_algorithm else "Heuristics"
    place = Box(body.x, body.y, 100, table.HEADER - 2)
    tip = "Compare heuristics or algorithms, or type a formula"
    dropdown(ui, "compare", place, title, tip, compared, SMALL)
    table.draw(ui, body, search, rows, typed)
