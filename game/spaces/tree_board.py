"""The board of any space that has none of its own: a search tree, with each state as its text."""

from functools import partial

from core.layout import Layout, Place
from core.spaces.states import StateLayout
from game.spaces.board import Board, Pane, Spot
from game.spaces.branches import Branches
from game.spaces.parts import Display, Samples, Toolbar
from game.spaces.picture import Picture
from game.spaces.signs import FLAGS, Pen, flag
from game.spaces.tree import StateArt, Tree, TreeCursor
from game.theme import BODY, CONTROL, LARGE, PAD, Colour, mix
from game.widgets.box import Box
from game.widgets.figure import Figure
from game.widgets.painter import Painter
from game.widgets.ui import Ui


def _draw_question(layout: Layout, pen: Pen, box: Box) -> None:
    words = f"{layout.label(layout.start)} → ? → {layout.label(layout.goal)}"
    pen.text(words, box, LARGE, pen.theme.muted, "centre")


def _draw_state(
    layout: Layout, pen: Pen, box: Box, state: Place, colour: Colour, rim: Colour | None
) -> None:
    pen.fill(box, colour, box.h / 4, rim or mix(colour, pen.theme.ink, 0.25), 2.5 if rim else 1)
    pen.text(layout.label(state), box.inset(4, 0), BODY.strong, pen.theme.ink, "centre")
    for which in FLAGS:
        if state == getattr(layout, which):
            flag(pen, which, (box.x, box.y), box.h * 0.7)


class TreePane(Pane):
    def __init__(self, board: Board, name: str) -> None:
        super().__init__(board, name)
        self.cursor = TreeCursor(name)

    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        layout = picture.layout
        branches = Branches(picture, layout.steps_from if isinstance(layout, StateLayout) else None)
        route = (layout.ground.place(node.event.node) for node in branches.route)
        labels = map(layout.label, (layout.start, layout.goal, *route))
        width = max(paint.width(label, BODY.strong) for label in labels) + 3 * PAD
        art = StateArt(
            lambda room: room._replace(w=min(width, room.w), h=CONTROL),
            partial(_draw_state, layout),
            needs_names=False,
        )
        self.box, self.tree = box, Tree(box, branches, art, self.cursor.scroll_for(picture))

    def follow(self, ui: Ui, picture: Picture) -> None:
        self.pointed = self.cursor.follow(ui, self.tree)

    def draw(self, paint: Pen, picture: Picture) -> None:
        linked = next((place for place, colour in picture.rings if colour == "accent"), None)
        self.tree.draw(paint, linked if self.pointed is None else self.pointed)
        if not self.tree.rows:
            _draw_question(picture.layout, paint, self.box)

    def add_controls(self, ui: Ui) -> None:
        self.cursor.add_control(ui, self.board.pick or self._put_flag)

    def _put_flag(self, state: Place) -> None:
        self.editor.change(lambda layout: layout.but(**{self.editor.tool: state}))

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        self.place(figure.ruler, box, picture)
        self.draw(figure, picture)

    def spot(self, paint: Painter, place: Place) -> Spot | None:
        return self.cursor.spot(place)


class TreeBoard(Board):
    pane_type = TreePane
    toolbar = Toolbar(
        hint="Press Space to watch the tree grow. Click in it to move the start or the goal.",
        tools=FLAGS,
        other_tools=(),
        edits=("swap",),
        edits_tip="Swap the flags",
    )
    samples = Samples(lambda layout: partial(_draw_question, layout))
    display = Display(
        speed=lambda layout: 2,
        numbers=("g, h and f", "Under each state of the tree"),
        one_number="Only {}",
    )
