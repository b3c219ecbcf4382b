"""A Python problem's search tree, with each state drawn as the text that its file gives."""

from functools import partial
from typing import cast

from core.layout import Place
from core.spaces.python.layout import PythonLayout
from game.shell.bindings import Actions
from game.spaces.branches import Branches
from game.spaces.parts import Toolbar
from game.spaces.picture import Picture
from game.spaces.signs import Pen, flag, ruler
from game.spaces.tree import StateArt, Tree
from game.spaces.tree_board import TreeBoard, TreePane
from game.theme import BODY, CONTROL, PAD, TINY, Colour, mix
from game.widgets.box import Box
from game.widgets.painter import Painter
from game.widgets.ui import Ui

MOST_ROWS, MOST_COLUMNS = 16, 40
WIDE, TALL = 1.0, 1.1
"""In a drawing of several lines, each character has a cell of this shape, so that columns align."""


def _lines(layout: PythonLayout, state: Place) -> list[str]:
    return layout.drawing(state)[:MOST_ROWS]


def _fit(paint: Painter, drawings: list[list[str]], room: Box) -> Box:
    if (rows := max(map(len, drawings))) == 1:
        width = max(paint.width(lines[0][:MOST_COLUMNS], BODY.strong) for lines in drawings)
        return room._replace(w=min(width + 3 * PAD, room.w), h=CONTROL)
    columns = min(max(len(line) for lines in drawings for line in lines), MOST_COLUMNS) or 1
    size = min(BODY.size, (room.w - 2 * PAD) / columns / WIDE, (room.h - PAD) / rows / TALL)
    size = max(size, 2)
    return room._replace(w=columns * size * WIDE + 2 * PAD, h=rows * size * TALL + PAD)


def _draw(
    layout: PythonLayout, pen: Pen, box: Box, state: Place, colour: Colour, rim: Colour | None
) -> None:
    ink, lines = pen.theme.ink, _lines(layout, state)
    pen.fill(box, colour, CONTROL / 4, rim or mix(colour, ink, 0.25), 2.5 if rim else 1)
    if len(lines) == 1:
        fits = ruler(pen).width(lines[0], BODY.strong) <= box.w - 8
        words, style = (lines[0], BODY.strong) if fits else (lines[0].replace(", ", ","), TINY)
        pen.text(words, box.inset(4, 0), style, ink, "centre")
    else:
        columns = min(max(map(len, lines)), MOST_COLUMNS) or 1
        size = min((box.w - 2 * PAD) / columns / WIDE, (box.h - PAD) / len(lines) / TALL)
        style = BODY.strong._replace(size=max(round(size), 2))
        cells = box.centred(columns * size * WIDE, len(lines) * size * TALL)
        for line, row in zip(lines, cells.rows(len(lines)), strict=True):
            for mark, cell in zip(line, row.columns(columns), strict=False):
                if mark.strip():
                    pen.text(mark, cell.inset(-size, 0), style, ink, "centre")
    world = layout.states.world
    for which, is_here in (("start", state == world.start), ("goal", world.is_goal(state))):
        if is_here:
            flag(pen, which, (box.x, box.y), CONTROL * 0.7)


class PythonPane(TreePane):
    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        layout = cast(PythonLayout, picture.layout)
        branches = Branches(picture, layout.steps_from)
        route = (layout.ground.place(node.event.node) for node in branches.route)
        drawings = [_lines(layout, state) for state in (layout.start, *route)]
        art = StateArt(partial(_fit, paint, drawings), partial(_draw, layout), needs_names=False)
        self.box, self.tree = box, Tree(box, branches, art, self.cursor.scroll_for(picture))

    def add_controls(self, ui: Ui) -> None:
        self.cursor.add_control(ui, self.board.pick)


class PythonBoard(TreeBoard):
    space = "python"
    pane_type = PythonPane
    toolbar = Toolbar(
        hint="Press Space to watch the tree grow. Save the file, and it runs again.",
        tools=(),
        other_tools=(),
        edits=(),
        edits_tip="",
    )

    def actions(self, ui: Ui) -> Actions:
        return {name: act for name, act in super().actions(ui).items() if name != "swap"}
