"""What the projector view can keep beside the board: the open set, or the code."""

from collections.abc import Callable
from functools import partial

from core.runs.run import Run
from game.views.tabs import code, open_set
from game.widgets.box import Box
from game.widgets.controls import button
from game.widgets.menu import Item, open_menu
from game.widgets.painter import Painter
from game.widgets.ui import Ui

KEPT = {
    "": ("Only the board", "Give the board all the room"),
    "open": ("Keep the open set", "What is waiting, first in line first"),
    "code": ("Keep the code", "The method line by line, with the current line lit"),
}
WIDTHS = {"open": 290, "code": 350}
SHARE, LARGEST, CORNER = 0.38, 1.5, 30


def draw_beside(paint: Painter, box: Box, kept: str, run: Run) -> Box:
    """Draw a tab at the right, as large as it can be, and return the room left for the board."""
    if not kept:
        return box
    zoom = min(max(box.w * SHARE / WIDTHS["code"], 1), LARGEST)
    card, rest = box.cut_right(WIDTHS[kept] * zoom, 8)
    paint.card(card)
    inside = Box(*(length / zoom for length in card.inset(8).cut_top(CORNER)[1]))
    still = Ui()  # It is only to be looked at, so its controls get no input.
    still.begin(large := Painter(paint.surface, paint.scale * zoom, paint.theme))
    (open_set if kept == "open" else code).draw(still, inside, run)
    paint.shortened += large.shortened
    return rest


def draw_menu(ui: Ui, box: Box, kept: str, keep: Callable[[str], object]) -> None:
    """Draw the button that chooses what is kept, next to the one that closes the view."""

    def items() -> list[Item]:
        return [Item(*words, partial(keep, key), key == kept) for key, words in KEPT.items()]

    place = box.inset(4).cut_top(26)[0].cut_right(CORNER)[1].cut_right(26)[0]
    tip = "Keep the open set or the code beside the board"
    button(ui, "kept", place, "", tip, partial(open_menu, ui, place, items), "bare", "menu")
