"""The board and the pane of a flat world, such as a map, where any point can be pointed at."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

import numpy as np
import pygame

from core.errors import EditError
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.spaces.board import Board, Pane, Spot
from game.spaces.camera import Camera, Framing, V, View, drag_or_click
from game.spaces.picture import Picture
from game.spaces.signs import FLAGS
from game.widgets.box import Box, Point
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Drag, Ui

STRIDE, FINE_STRIDE = 20, 4
"""An arrow key moves the marker this many points, without Shift and with it."""


def framed(
    make_view: Callable[[Box, float, Point], V],
    box: Box,
    middle: np.ndarray,
    size: np.ndarray,
    largest_scale: float,
) -> Framing[V]:
    """Return the framing in which a world of this size just fills a box."""
    scale = float((np.maximum(box[2:], 1) / size).min())
    return Framing(make_view, box, scale, middle, (0.5, largest_scale / scale), size)


class FlatBoard(Board):
    camera: Camera
    ground_name: ClassVar[str]

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self.camera = Camera()
        self.marker: Point | None = None
        """The keyboard is at this place on the ground, or at the start until it has moved."""
        self.pointer: tuple[FlatPane, Point] | None = None

    @abstractmethod
    def framing(self, box: Box) -> Framing[Any]:
        """Return how all of the layout fits within a box."""

    @abstractmethod
    def put_flag(self, flag: str, place: Point) -> None:
        """Move a flag to a place on the ground, as one undo step."""

    def actions(self, ui: Ui) -> Actions:
        def put(flag: str) -> None:
            if not self.pointer:
                words = f"Point at the {self.ground_name} first, to say where the {flag} goes."
                raise EditError(words)
            self.put_flag(flag, self.pointer[0].view.place_at(self.pointer[1]))

        return {**super().actions(ui), **{flag: partial(put, flag) for flag in FLAGS}}


class FlatPane(Pane):
    board: FlatBoard
    view: View
    point: Point | None = None
    """This is where the marker or the pointer is, while either is on this pane."""
    has_focus = False

    @abstractmethod
    def start_point(self) -> Point:
        """Return where the start flag is on screen."""

    @property
    def marker(self) -> Point:
        return self.view.point_at(self.board.marker) if self.board.marker else self.start_point()

    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        self.box, self.framing = box, self.board.framing(box)
        self.view = self.board.camera.view(self.framing)

    def follow(self, ui: Ui, picture: Picture) -> None:
        self.has_focus = ui.focus == self.name
        hovered = ui.pointer if ui.hovered == self.name and not self.board.touch else None
        self.point = self.marker if self.has_focus else hovered
        if self.point or not {ui.focus, ui.hovered} & self.board.panes.keys():
            self.board.pointer = (self, self.point) if self.point else None

    def draw_tool(self, paint: Painter) -> None:
        if self.has_focus and self.point:
            with paint.clipped(self.box):
                paint.icon("plus", *self.point, 34, paint.theme.accent)

    def spot_at(self, point: Point, radius: float) -> Spot | None:
        return Spot(point, radius, crowded=True) if self.box.holds(point) else None

    def pan_or_click(self, point: Point, click: Callable[[], object]) -> Drag:
        pan = None if self.board.touch else Drag(self.board.camera.panning(self.view, point))
        return drag_or_click(point, pan, click, self.finger)

    def key(self, event: pygame.Event) -> bool:
        """Move the marker with an arrow key, and keep it in sight. Enter is left to a subclass."""
        if event.key in ARROWS:
            stride = FINE_STRIDE if event.mod & pygame.KMOD_SHIFT else STRIDE
            x, y = (np.multiply(ARROWS[event.key], stride) + self.marker).tolist()
            self.board.camera.bring_into(self.box.inset(4), self.view, (x, y))
            self.board.marker = self.view.place_at((x, y))
        return event.key in (*ARROWS, *ENTER_KEYS)

    def zoom(self, point: Point | None, steps: float) -> None:
        pane, point = (self, point) if point else self.board.pointer or (self, None)
        Pane.zoom(pane, point, steps)
