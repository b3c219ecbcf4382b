"""The controls of a robot on a grid: its radius, the cost of its turns, and its headings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, cast

from core.search.cost import number
from core.spaces.grid import edits
from core.spaces.grid.layout import GridLayout
from game.documents.editor import Editor
from game.theme import LABEL
from game.widgets.box import Box
from game.widgets.controls import slider
from game.widgets.menu import Item
from game.widgets.ui import Ui

FIRST_RADIUS, FIRST_TURN_COST, WIDEST = 1.0, 2.0, 300


class Dial(NamedTuple):
    """A slider for a setting, from `least` up by some number of steps."""

    label: str
    tip: str
    value: float
    changed: Callable[[float], GridLayout]
    least: float
    step: float
    steps: int


def draw_dials(editor: Editor, dials: Sequence[Dial], ui: Ui, box: Box) -> None:
    """Draw sliders side by side. A drag of one shows its layouts as it goes, and is one edit."""
    paint, row = ui.paint, box._replace(w=min(box.w, WIDEST * len(dials)))
    for dial, place in zip(dials, row.columns(len(dials), 12), strict=True):
        words, track = place.cut_left(paint.width(f"{dial.label} 88.8", LABEL), 2)
        paint.text(f"{dial.label} {number(dial.value, 1)}", words, LABEL, paint.theme.muted)

        def change(notch: int, dial: Dial = dial) -> None:
            if (value := dial.least + notch * dial.step) != dial.value:
                editor.history.show(dial.changed(value))

        at = max((dial.value - dial.least) / dial.step, 0)
        name, done = f"dial.{dial.label}", editor.history.commit
        slider(ui, name, track, dial.tip, at, dial.steps, change, done)


def dials(layout: GridLayout) -> list[Dial]:
    """Return a slider for the radius and one for the cost of turning, if those are in use."""
    own, largest = layout.settings, max(min(layout.grid.width, layout.grid.height) // 10, 3)
    both = [
        Dial(
            "Radius",
            "How far a cell's middle must be from every wall",
            own.radius,
            partial(edits.with_radius, layout),
            FIRST_RADIUS,
            0.5,
            2 * min(largest, 20),
        ),
        Dial(
            "A turn costs",
            "What each quarter turn adds. A and Z turn a flag",
            own.turn_cost,
            lambda cost: layout.searched_with(turn_cost=cost),
            0.5,
            0.5,
            19,
        ),
    ]
    return [dial for dial in both if dial.value]


def radius_item(editor: Editor, label: str = "It has a radius") -> Item:
    radius = cast(GridLayout, editor.layout).settings.radius
    switch = partial(editor.change, lambda it: edits.with_radius(it, FIRST_RADIUS * (not radius)))
    return Item(label, "The walls grow a margin, and flags move out of it", switch, bool(radius))


def items(editor: Editor) -> list[Item]:
    cost = cast(GridLayout, editor.layout).settings.turn_cost
    switch = partial(editor.search_with, turn_cost=FIRST_TURN_COST * (not cost))
    turning = Item("Turning costs extra", "A state is a cell and a heading", switch, bool(cost))
    return [Item("The robot"), radius_item(editor), turning]


def turned(layout: GridLayout, flag: str, way: int) -> GridLayout:
    """Turn a flag to its next heading, anticlockwise for a `way` of 1. One of them is 'any'."""
    between, key = 360 // layout.settings.moves, f"{flag}_heading"
    now = getattr(layout.settings, key)
    headings = [*map(float, range(0, 360, between)), None]
    index = -1 if now is None else int(now // between)
    return layout.searched_with(**{key: headings[(index + way) % len(headings)]})
