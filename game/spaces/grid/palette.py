"""The grid's drawing tools, behind one button."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.shell.bindings import Actions, Command, by_name
from game.shell.buttons import command_button
from game.spaces.grid.brush import SHAPES, SIZES, SYMMETRIES, Brush
from game.theme import CONTROL_RADIUS, LABEL, SMALL, TINY, mix
from game.widgets.box import Box
from game.widgets.controls import beside, button
from game.widgets.menu import opener
from game.widgets.ui import Control, Ui

GROUPS = {
    "Select": {
        "select": Command("Select", "Select cells, then drag them", ("V",)),
        "select-all": Command("Select all", "Select the whole grid", ("Ctrl+A",)),
        "copy-cells": Command("Copy", "Copy the selected cells, as text", ("Ctrl+C",)),
        "cut-cells": Command("Cut", "Copy them, and delete them", ("Ctrl+X",)),
        "paste-cells": Command("Paste", "Paste copied cells; so does the usual key"),
        "delete-cells": Command("Delete", "Delete the selected cells", ("Delete", "Backspace")),
        "mirror": Command("Mirror", "Swap their left and right", ("H",)),
        "flip": Command("Flip", "Swap their top and bottom", ("J",)),
        "rotate": Command("Rotate", "Turn them clockwise", ("C",)),
    },
    "Draw": {
        "wall": Command("Wall", "Draw walls; drag from a wall to erase", ("W",), before="erase"),
        "terrain": Command(
            "Terrain", "Paint ground that costs more to enter", ("T",), before="start"
        ),
        "freehand": Command("Freehand", "Draw wherever you drag", ("Q",)),
        "line": Command("Line", "Draw straight lines", ("L",)),
        "rectangle": Command("Block", "Draw solid rectangles", ("U",)),
        "outline": Command("Outline", "Draw the outline of a rectangle, such as a room", ("O",)),
        "fill": Command("Fill", "Fill an area of like cells", ("K",)),
        "symmetry": Command("Symmetry", "Mirror what you draw, in the next way", ("X",)),
        "brush": Command("Brush", "Take the next brush size", ("B",), before="undo"),
        "turn-left": Command(
            "Turn left", "Turn a flag: the one pointed at, or the start", ("A",), True
        ),
        "turn-right": Command("Turn right", "Turn it clockwise", ("Z",), True),
        "flatten": Command("Clear terrain", "Make all terrain plain ground"),
        "resize": Command("Resize the grid…", "Add or remove rows and columns"),
    },
}
COMMANDS = by_name(GROUPS)
WIDTH, HEADING, TALL, SHORT, GAP = 404, 26, 54, 40, 4
MIRRORS = ("Off", "Left, right", "Top, bottom", "Both")
SELECTION = ("copy-cells", "paste-cells", "delete-cells", "mirror", "flip", "rotate")


def draw_button(brush: Brush, ui: Ui, box: Box, actions: Actions) -> None:
    selecting = brush.editor.tool == "select"
    held = "select" if selecting else brush.shape

    def drop() -> None:
        ui.open(ToolMenu(ui, box, brush, actions, held), f"palette.{held}" if ui.focus else None)

    opener(ui, "palette", box, "", "Shapes, selecting, symmetry and the brush's size", drop)
    usual = (held, brush.size, brush.symmetry) == (SHAPES[0], SIZES[0], SYMMETRIES[0])
    ink = ui.paint.theme.ink if usual else ui.paint.theme.accent
    ui.paint.icon(held, box.x + 17, box.cy, 20, ink)


@dataclass
class ToolMenu:
    ui: Ui
    anchor: Box
    brush: Brush
    actions: Actions
    held: str

    def dismiss(self) -> None:
        """Closing the menu changes nothing."""

    def _button(
        self, name: str, box: Box, label: str, tip: str, act: Callable[[], object] | None, on: bool
    ) -> None:
        def choose() -> None:
            self.ui.close(self)
            if act:
                act()

        button(self.ui, f"palette.{name}", box, label, tip, choose, "on" if on else "plain")

    def _row(self, rest: Box, heading: str, key: str, height: float) -> tuple[Box, Box]:
        head, rest = rest.cut_top(HEADING)
        self.ui.paint.text(heading, head, SMALL.strong, self.ui.paint.theme.muted)
        self.ui.paint.text(key, head, SMALL, self.ui.paint.theme.muted, "right")
        return rest.cut_top(height)

    def draw(self, ui: Ui) -> None:
        paint, theme, brush = ui.paint, ui.paint.theme, self.brush
        ui.add(Control("outside", paint.box, press=ui.dismiss))
        box = beside(self.anchor, WIDTH, 3 * HEADING + TALL + 2 * SHORT + 16, paint.box)
        paint.fill(box, theme.card, CONTROL_RADIUS, mix(theme.line, theme.muted, 0.4))
        ui.add(Control("menu", box))
        row, rest = self._row(box.inset(10, 4), "Tool", "", TALL)
        for name, place in zip((*SHAPES, "select"), row.columns(len(SHAPES) + 1, GAP), strict=True):
            command, on = COMMANDS[name], name == self.held
            self._button(name, place, "", command.tip, self.actions.get(name), on)
            ink = theme.accent if on else theme.ink
            paint.icon(name, place.cx, place.y + 19, 22, ink)
            paint.text(command.label, place.cut_bottom(24)[0], TINY, ink, "centre")
        row, rest = self._row(rest, "Symmetry", COMMANDS["symmetry"].shortcut, SHORT)
        for symmetry, label, place in zip(SYMMETRIES, MIRRORS, row.columns(4, GAP), strict=True):
            choose, on = partial(setattr, brush, "symmetry", symmetry), symmetry == brush.symmetry
            self._button(label, place, label, "Mirror what you draw", choose, on)
        row, rest = self._row(rest, "Brush size", COMMANDS["brush"].shortcut, SHORT)
        for size, place in zip(SIZES, row.columns(len(SIZES), GAP), strict=True):
            choose, tip = partial(setattr, brush, "size", size), f"{size} × {size} cells"
            self._button(str(size), place, str(size), tip, choose, size == brush.size)


def draw_selection(actions: Actions, ui: Ui, box: Box) -> None:
    """Draw a button for each thing that can be done with the selection."""
    widths = [ui.paint.width(COMMANDS[name].label, LABEL) for name in SELECTION]
    places = box.centred(box.w, min(box.h, 30)).row_of(widths, GAP, 10)
    for name, place in zip(SELECTION, places, strict=True):
        command_button(ui, name, place, actions, commands=COMMANDS)
    hint = "Drag it to move it." if "delete-cells" in actions else "Drag over some cells."
    if ui.paint.width(hint, LABEL) < (rest := box.cut_left(places[-1].right - box.x, 12)[1]).w:
        ui.paint.text(hint, rest, LABEL, ui.paint.theme.muted)
