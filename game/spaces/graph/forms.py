"""The forms for typing a node's name and h, or an edge's cost. The search follows the typing."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import cast

import numpy as np

from core.errors import LabError
from core.spaces.graph import edits
from core.spaces.graph.fixed_point import written
from core.spaces.graph.formats import words
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import NONE, Edge
from game.documents.editor import Editor
from game.spaces.editing import sentence
from game.spaces.graph.view import GraphView
from game.theme import CONTROL_RADIUS, LABEL, SMALL
from game.widgets.box import Box, Point
from game.widgets.controls import button
from game.widgets.field import Field
from game.widgets.ui import Control, Ui

PREFIX, HEIGHT, ROW = "form.", 42, 30

Action = Callable[[], object]
Selection = str | Edge
"""A selection is a node's name or an edge."""


def owns(control: str | None) -> bool:
    return (control or "").startswith(PREFIX)


def _place(view: GraphView, anchor: Point, width: float, clear: float) -> Box:
    """Return the box near a point in which a form hides the fewest nodes."""
    (x, y), room = anchor, view.box
    tops = y + clear, y - clear - HEIGHT
    spots = [(x - width * share, top) for share in (0.5, 0.2, 0.8, 0, 1) for top in tops]
    spots += [(x + clear, y - HEIGHT / 2), (x - clear - width, y - HEIGHT / 2)]
    corners = np.clip(spots, (room.x, room.y), (room.right - width, room.bottom - HEIGHT))
    half, points = np.array((width, HEIGHT)) / 2, np.vstack((view.centres[:1000], [anchor] * 3))
    hidden = (np.abs(points - (corners + half)[:, None]) < half + clear - 4).all(axis=2).sum(axis=1)
    left, top = corners[hidden.argmin()].tolist()
    return Box(left, top, width, HEIGHT)


class Form(ABC):
    """A form edits the layout with every keystroke. A wrong value leaves the last good one."""

    width: float
    first: str
    old: Selection
    now: Selection
    """`old` is the node or edge before the form opened, and `now` is its last valid form."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.base = self.shown = cast(GraphLayout, editor.layout)
        self.fault = ""

    @abstractmethod
    def edited(self) -> GraphLayout:
        """Return the layout with what has been typed, or raise `LabError` if that is wrong."""

    @abstractmethod
    def anchor(self, view: GraphView) -> Point:
        """Return the point on screen beside which the form stands."""

    @abstractmethod
    def controls(self, ui: Ui, row: Box, done: Action) -> None:
        """Draw the form's own fields and buttons in a row."""

    def apply(self) -> None:
        try:
            self.shown, self.fault = self.edited(), ""
        except LabError as error:
            self.fault = sentence(error).rstrip(".")
        else:
            self.editor.history.show(self.shown)

    def cancel(self) -> None:
        self.fault, self.now, self.shown = "", self.old, self.base
        self.editor.history.show(self.base)

    def _stay(self, ui: Ui) -> None:
        """Take back the focus after a click, since losing it would close the form."""
        ui.focus = ui.focus or self.first

    def draw(self, ui: Ui, view: GraphView, clear: float, done: Action, delete: Action) -> None:
        paint, theme = ui.paint, ui.paint.theme
        box = _place(view, self.anchor(view), self.width, clear)
        if self.fault:  # The form grows away from its node or edge, to make room for the message.
            more = paint.height(self.fault, SMALL, self.width - 16)
            above = box.cy < self.anchor(view)[1] or box.bottom + more > view.box.bottom
            box = box._replace(y=box.y - more * above, h=box.h + more)
        paint.fill(box, theme.card, CONTROL_RADIUS + 2, theme.accent)
        ui.add(Control(PREFIX, box, press=partial(self._stay, ui)))
        row, rest = box.inset(6).cut_top(ROW, 2)
        cross, row = row.cut_right(ROW, 4)
        self.controls(ui, row, lambda: self.fault or done())
        button(ui, "form.delete", cross, "", "Delete it", delete, "bare", "bin")
        for control in ui.controls.values():
            if owns(control.name):
                control.escape = self.cancel
        if self.fault:
            paint.paragraph(self.fault, rest.inset(2, 0), SMALL, theme.warning)


class NodeForm(Form):
    old: str
    now: str
    width, first = 262, "form.name"

    def __init__(self, editor: Editor, name: str) -> None:
        super().__init__(editor)
        self.old = self.now = name
        h = int(self.base.graph.given[self.base.graph.node(name)])
        self.name = Field(name, self.apply)
        self.h = Field("" if h == NONE else written(h, self.base.unit), self.apply, keypad=".")

    def edited(self) -> GraphLayout:
        name, typed = words.clean(self.name.text), self.h.text.strip()
        layout = edits.rename(self.base, self.old, name)
        layout = edits.set_given(layout, name, words.estimate(typed) if typed else None)
        self.now = name
        return layout

    def anchor(self, view: GraphView) -> Point:
        return view.point(self.now)

    def controls(self, ui: Ui, row: Box, done: Action) -> None:
        h, row = row.cut_right(62, 4)
        letter, name = row.cut_right(14, 6)
        self.name.draw(ui, self.first, name, "Its name. Tab goes on to h, and Enter ends", done)
        ui.paint.text("h", letter, LABEL, ui.paint.theme.muted, "right")
        self.h.draw(ui, "form.h", h, "Its given heuristic, if any; inf marks a dead end", done)


class EdgeForm(Form):
    old: Edge
    now: Edge
    width, first = 226, "form.cost"

    def __init__(self, editor: Editor, edge: Edge) -> None:
        super().__init__(editor)
        self.old = self.now = self._way = edge
        self.cost = Field(written(edge.cost), self.apply, keypad=".")

    def edited(self) -> GraphLayout:
        edge = self._way._replace(cost=words.amount("a cost", self.cost.text))
        turned = edge.both or edge.tail != self.old.tail
        if turned and not self.old.both and self.base.graph.edge(self.old.head, self.old.tail):
            raise LabError("an arrow already goes the other way; delete that first")
        same = edge == self.old
        layout = self.base if same else edits.connect(edits.disconnect(self.base, self.old), edge)
        self.now = edge
        return layout

    def anchor(self, view: GraphView) -> Point:
        (x, y), (far_x, far_y) = view.point(self.now.tail), view.point(self.now.head)
        return (x + far_x) / 2, (y + far_y) / 2

    def _turn(self, ui: Ui) -> None:
        self._stay(ui)
        self._way = self._way._replace(tail=self._way.head, head=self._way.tail)
        self.apply()

    def _set_both(self, ui: Ui) -> None:
        self._stay(ui)
        self._way = self._way._replace(both=not self._way.both)
        self.apply()
        self.editor.choices["one way"] = not self.now.both

    def controls(self, ui: Ui, row: Box, done: Action) -> None:
        turn, row = row.cut_right(ROW, 4)
        way, cost = row.cut_right(76, 4)
        both = self._way.both
        self.cost.draw(ui, self.first, cost, "Its cost. Enter ends", done)
        tip, switch = "Whether it is an arrow. New edges follow suit", partial(self._set_both, ui)
        button(ui, "form.way", way, "One way", tip, switch, "plain" if both else "on", style=SMALL)
        swap = None if both else partial(self._turn, ui)
        button(ui, "form.turn", turn, "", "Turn it round", swap, icon="swap")
