"""The open nodes, first in line first. Each row is linked to its node on the board."""

from collections.abc import Callable
from functools import partial

from core.layout import Place
from core.methods.guides.moment import Moment
from core.runs.run import Run
from core.teaching import decimals, readings
from game.documents.editor import Editor
from game.theme import LABEL, SMALL, TINY
from game.views.toolbar import CONVENTIONS
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.painter import Painter
from game.widgets.scroll import scrolling
from game.widgets.ui import Control, Ui

ROW, MOST, LEADERS = 22, 500, 12
PREFIX = "open-node."


def linked(ui: Ui, run: Run) -> int | None:
    """Return the node whose row is pointed at, if any."""
    for name in (ui.hovered, ui.focus):
        if name and name.startswith(PREFIX):
            node = int(name.removeprefix(PREFIX))
            return node if node < len(run.state.marks) and run.state.marks[node] else None
    return None


def _name(paint: Painter, moment: Moment, node: int, room: float) -> str:
    """Return a node's name or, in a tree search, as much of the end of its route as fits."""
    if moment.bases is None or moment.layout.has_states:
        return moment.name(node)
    names = [*map(moment.name, moment.state.route(node, 30))]
    tries = ("…" * (first > 0) + " › ".join(names[first:]) for first in range(len(names)))
    return next((words for words in tries if paint.width(words, LABEL) <= room), names[-1])


def draw(
    ui: Ui,
    box: Box,
    run: Run,
    editor: Editor | None = None,
    pointed: Place | None = None,
    go: Callable[[Place], object] = lambda place: None,
) -> None:
    """Draw the list. Given an editor, it has a button that flips the rule for ties."""
    paint, theme, layout, guide = ui.paint, ui.paint.theme, run.layout, run.guide
    (waiting, words), moment, ties = (
        readings.waiting(run),
        run.moment(run.state),
        layout.settings.ties,
    )
    top, box = box.cut_top(24, 2)
    if editor and guide.order == "f":
        label = f"Ties: {CONVENTIONS[ties][0].lower()}"
        place, top = top.cut_right(max(136, paint.width(label, SMALL) + 14))
        flip = partial(editor.search_with, ties="smaller-g" if ties == "larger-g" else "larger-g")
        button(ui, "ties", place, label, "Flip the rule for equal f", flip, style=SMALL)
    paint.text(f"{len(waiting):,} {words}", top.inset(6, 0), SMALL, theme.muted)

    def write(row: Box, texts: list[str], head: bool = False) -> None:
        rank, rest = row.cut_right(12)[1].cut_left(36)
        paint.text(texts[0], rank, TINY, theme.muted, "right")
        label, rest = rest.cut_left(rest.w * (0.4 if run.bases is None else 0.55))
        for index, place in enumerate([label.cut_left(10)[1], *rest.columns(3)]):
            text = texts[index + 1]
            style = TINY.strong if head else SMALL if len(text) > (6 if index else 13) else LABEL
            paint.text(
                text,
                place,
                style.strong if index == 3 else style,
                None,
                "right" if index else "left",
            )

    head, box = box.cut_top(ROW - 2)
    noun = layout.searched_noun if run.bases is None or layout.has_states else "route"
    unit = layout.unit_name and f" ({layout.unit_name})"
    write(head, ["", noun.capitalize(), *(it + unit for it in ("g", "h", guide.f_name))], head=True)
    listed = waiting[:MOST]
    leaders = (run.timeline[index] for index in listed[:LEADERS].tolist())
    places = max(decimals.on_screen(run), decimals.in_line(layout, leaders), 0 if unit else 2)
    with scrolling(ui, "waiting", box, len(listed) * ROW) as area:
        first = max(int((box.y - area.y) // ROW) - 1, 0)
        for index in range(first, min(first + int(box.h // ROW) + 4, len(listed))):
            event = run.timeline[int(listed[index])]
            row, name = Box(area.x, area.y + index * ROW, area.w, ROW), f"{PREFIX}{event.node}"
            here = layout.ground.place(moment.base(event.node))
            if here == pointed or ui.hovered == name:
                paint.fill(row, theme.selected, 5)
            values = [layout.shown(value, places) for value in (event.g, event.h, event.f)]
            rank = "end" if guide.order == "route" and not index else str(index + 1)
            write(row, [rank, _name(paint, moment, event.node, row.w * 0.55 - 40), *values])
            ui.add(Control(name, row, f"Run to this {layout.noun}", partial(go, here), quiet=True))
