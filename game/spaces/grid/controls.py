"""The controls that only a grid has."""

from functools import partial
from math import atan2, degrees
from typing import cast

from core.spaces.grid import edits
from core.spaces.grid.formats.keys import grid_size
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, STEEPEST
from game.documents.editor import Editor
from game.spaces.grid import robot
from game.spaces.grid.brush import Brush
from game.spaces.grid.cells import terrain_colour
from game.theme import CONTROL, LABEL, SMALL
from game.widgets.box import Box
from game.widgets.controls import Look, button
from game.widgets.dialog import Dialog, labelled
from game.widgets.field import Field
from game.widgets.icons import icon
from game.widgets.menu import Item
from game.widgets.ui import Ui

ACROSS, DOWN = {0: "left", 0.5: "", 1: "right"}, {0: "top", 0.5: "", 1: "bottom"}
MOVE_RULES = {
    (4, "never"): ("4-way", "Up, down, left and right"),
    (8, "never"): ("8-way, never past a corner", "A diagonal needs both cells beside it open"),
    (8, "one"): ("8-way, past one corner", "A diagonal needs one cell beside it open"),
    (8, "always"): ("8-way, between corners too", "A diagonal may squeeze between two walls"),
}


def rules(editor: Editor) -> list[Item]:
    settings = cast(GridLayout, editor.layout).settings
    now = (settings.moves, settings.corners if settings.moves == 8 else "never")
    items = [Item("Moves")] + [
        Item(*words, partial(editor.search_with, moves=rule[0], corners=rule[1]), rule == now)
        for rule, words in MOVE_RULES.items()
    ]
    if settings.moves == 8:
        switch = partial(editor.search_with, diagonal="sqrt2" if settings.king_moves else "1")
        tip = "The same as a straight step, in place of √2"
        items.append(Item("A diagonal costs 1", tip, switch, settings.king_moves))
    return items + robot.items(editor)


def terrain_costs(brush: Brush, ui: Ui, box: Box) -> None:
    paint, theme = ui.paint, ui.paint.theme
    words, box = box.cut_left(paint.width("Cost to enter", LABEL), 10)
    paint.text("Cost to enter", words, LABEL, theme.muted)
    width = min(box.w / STEEPEST - 4, 32)
    for cost in range(PLAIN, STEEPEST + 1):
        place, box = box.cut_left(width, 4)
        place, chosen = place.centred(width, 26), cost == brush.terrain
        tip = f"Paint ground that costs {cost} to enter"
        button(ui, f"terrain.{cost}", place, "", tip, partial(setattr, brush, "terrain", cost))
        colour = terrain_colour(theme, theme.card, cost)
        paint.fill(place, colour, 6, theme.accent if chosen else theme.line, 2 if chosen else 1)
        paint.text(str(cost), place, LABEL.strong if chosen else LABEL, align="centre")


class ResizeDialog(Dialog):
    first_focus = "size"

    def __init__(self, ui: Ui, editor: Editor) -> None:
        super().__init__(ui)
        self.editor, grid = editor, cast(GridLayout, editor.layout).grid
        self.size = Field(f"{grid.width}x{grid.height}", keypad="x")
        self.anchor: edits.Anchor = (0, 0)

    def _resize(self) -> None:
        width, height = grid_size("The size", self.size.text)
        self.editor.change(lambda layout: edits.resize(layout, width, height, self.anchor))

    def draw(self, ui: Ui) -> None:
        rest = self.frame(ui, ui.paint.box.centred(420, 296), "Resize the grid")
        resize = partial(self.attempt, self._resize)
        place, rest = labelled(ui, rest, "Size")
        self.size.draw(ui, "size", place, "Columns x rows, up to 2048x2048", resize)
        square, words = labelled(ui, rest, "Keep")[0]._replace(h=112).cut_left(112, 14)
        for (down, level), row in zip(DOWN.items(), square.rows(3, 4), strict=True):
            for (across, side), place in zip(ACROSS.items(), row.columns(3, 4), strict=True):
                name, on = f"{level} {side}".strip() or "middle", self.anchor == (across, down)
                choose = partial(setattr, self, "anchor", (across, down))
                look: Look = "on" if on else "plain"
                tip = f"Keep the {name} where it is"
                button(ui, f"anchor.{name}", place, "", tip, choose, look, "tick" * on)
                gap = across - self.anchor[0], down - self.anchor[1]
                if max(map(abs, gap)) == 0.5:  # Cells are added or cut this way.
                    turn = round(degrees(atan2(gap[1], gap[0])))
                    arrow = icon("arrow", ui.paint.pixels(30), ui.paint.theme.muted, turn)
                    ui.paint.centre(arrow, place.cx, place.cy)
        about = "The tick stays put. Rows and columns are added, or cut off, where the arrows "
        about += "point. A border of walls stays whole."
        ui.paint.paragraph(about, words, SMALL, ui.paint.theme.muted)
        row, rest = rest.cut_top(116)[1].cut_bottom(CONTROL, 2)
        self.show_fault(ui, rest)
        self.buttons(ui, row, ("Resize", "Change the size", resize))
