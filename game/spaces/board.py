"""The two classes from which a space's part of the window is made: `Board` and `Pane`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

import pygame

from core.layout import Place
from game.documents.editor import Editor
from game.shell.bindings import Actions, Groups
from game.spaces.camera import Camera, Framing
from game.spaces.editing import Editing
from game.spaces.parts import Display, KioskControls, Opening, Palette, Samples, Toolbar, Widget
from game.spaces.picture import Picture
from game.theme import FINGER, LABEL, Colour
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.painter import Painter
from game.widgets.ui import Control, Drag, Ui

ZOOM_STEP = 1.25


class Swatch(NamedTuple):
    colour: Colour
    label: str
    icon: str = ""
    ink: Colour | None = None
    """An icon with a colour of its own is drawn alone. Any other is a warning on the swatch."""
    disc: str = ""
    """This digit is written on a disc beside the swatch."""


class Legend(NamedTuple):
    """A pane adds these to the legend of the search."""

    swatches: Sequence[Swatch] = ()
    footnote: str = ""
    colours: Mapping[Colour, Colour] = {}
    """This maps the usual colour of a mark to the one in which the pane draws it."""


class Spot(NamedTuple):
    """A spot is the circle on screen where a node is drawn."""

    centre: Point
    radius: float
    crowded: bool = False
    """This is true if there are numbers round it that a label must keep clear of."""


class Board(Editing, ABC):
    """A board holds what all the panes of a layout share: its tools, commands and camera."""

    space: ClassVar[str]
    pane_type: ClassVar[type["Pane"]]
    commands: ClassVar[Groups] = {}
    """These are the commands that no other board has. Their names must be unique."""
    toolbar: ClassVar[Toolbar]
    samples: ClassVar[Samples]
    display: ClassVar[Display] = Display()
    opening: ClassVar[Opening] = Opening()
    kiosk: ClassVar[KioskControls] = KioskControls((), "Press Play to watch.", presets=0)
    camera: Camera | None = None
    palette: Palette | None = None

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        """With `touch` there is no zooming, hovering or typing, and targets are larger."""
        super().__init__(editor)
        self.touch = touch
        self.panes: dict[str, Any] = {}
        self.pick: Callable[[Place], object] | None = None
        """While this is set, a click passes it a node, and nothing edits the layout."""
        if self.toolbar.tools and editor.tool not in (
            *self.toolbar.tools,
            *self.toolbar.other_tools,
        ):
            editor.tool = self.toolbar.tools[0]

    def pane(self, name: str = "") -> "Pane":
        """Return the pane of this name, which lasts from frame to frame, or a new unnamed one."""
        pane = self.panes.get(name) or self.pane_type(self, name)
        self.panes |= {name: pane} if name else {}
        return pane

    def extent(self) -> tuple[float, float]:
        """Return the layout's width and height, in any unit."""
        return 3, 2

    def room(self, widest: int, tallest: int) -> tuple[int, int]:
        """Return the size in points at which to export the layout."""
        width, height = self.extent()
        return widest, round(min(max(widest * height / width, 240), tallest))

    def actions(self, ui: Ui) -> Actions:
        """Return what each command does now. A subclass adds its own commands."""
        history, others = self.editor.history, () if self.touch else self.toolbar.other_tools
        swap = partial(self.editor.change, lambda it: it.but(start=it.goal, goal=it.start))
        return {
            "undo": history.undo if history.can_undo else None,
            "redo": history.redo if history.can_redo else None,
            "swap": None if self.layout.other_goals else swap,
            **{tool: partial(self.take, tool) for tool in (*self.toolbar.tools, *others)},
            **self.view_actions(),
        }

    def view_actions(self) -> Actions:
        """Return only the commands that move the camera."""

        def zoom(steps: int) -> None:
            for pane in list(self.panes.values())[:1]:
                pane.zoom(None, steps)

        actions = {"zoom-in": partial(zoom, 2), "zoom-out": partial(zoom, -2)}
        return {**actions, "fit": self.fit} if self.camera else {}

    def take(self, tool: str) -> None:
        """Select a tool, and give up whatever the last one had begun."""
        self.editor.tool, self.pick = tool, None

    def fit(self) -> None:
        """Bring all of the layout into view."""
        if self.camera:
            self.camera.fit()

    def options(self) -> Widget | None:
        """Return what the selected tool shows in place of the layout's note, if anything."""
        return None

    def paste(self, words: str) -> bool:
        """Paste text into the layout and return True, unless it should replace the layout."""
        return False


class Pane(Editing, ABC):
    """A pane shows a board in one box. Explore has one pane, and a race has several.

    A frame calls `place`, `follow`, `draw`, `draw_tool` and `add_controls`, in that order. Only the
    first two change anything, and only the last takes input. A still picture needs only `paint`.
    """

    tip = ""
    has_rulers = False
    has_traveller = False
    """If this is true the pane acts out a picture's path, and no robot walks it."""
    framing: Framing[Any]
    """If the board has a camera, `place` sets this."""

    def __init__(self, board: Board, name: str) -> None:
        super().__init__(board.editor)
        self.board, self.name = board, name
        self.box = Box(0, 0, 0, 0)
        """The pointer works on the pane within this box, which `place` sets."""
        self.pointed: Place | None = None
        self._ui: Ui | None = None

    @property
    def finger(self) -> float:
        """This is how far the latest press reaches if a finger made it, and otherwise 0."""
        return FINGER / 2 if self.board.touch or (self._ui and self._ui.touching) else 0

    @abstractmethod
    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        """Work out where everything of a picture goes within a box."""

    def follow(self, ui: Ui, picture: Picture) -> None:
        """Follow the pointer and the focus, and set `pointed` to the node that they are on."""

    @abstractmethod
    def draw(self, paint: Painter, picture: Picture) -> None:
        """Draw the picture that was last given to `place`."""

    def draw_tool(self, paint: Painter) -> None:
        """Draw the keyboard's marker and any edit under way, over the picture."""

    def add_controls(self, ui: Ui) -> None:
        """Send the pointer and the keyboard to `grab`, `key`, `zoom` and `escape`."""
        self._ui, tip = ui, "" if self.board.touch else self.tip
        wheel = self.zoom if self.board.camera and not self.board.touch else None
        handlers = partial(self.grab, ui), self.key, wheel
        ui.add(Control(self.name, self.box, tip, None, *handlers, escape=self.escape, quiet=True))

    def paint(self, paint: Painter, box: Box, picture: Picture) -> None:
        self.place(paint, box, picture)
        self.draw(paint, picture)

    @abstractmethod
    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        """Draw a picture as SVG."""

    def legend(self, paint: Painter, picture: Picture) -> Legend:
        return Legend()

    def spot(self, paint: Painter, place: Place) -> Spot | None:
        """Return where a node is drawn, or None if it is out of sight or needs no label now."""
        return None

    def grab(self, ui: Ui, point: Point, button: int) -> Drag | None:
        """Handle the press of a mouse button, and return the drag that it begins, if any."""
        return None

    def key(self, event: pygame.Event) -> bool:
        """Handle a key while the pane has the focus, and return whether it was used."""
        return False

    def escape(self) -> None:
        """Give up any edit under way, just before Escape takes the focus away."""

    def zoom(self, point: Point | None, steps: float) -> None:
        if camera := self.board.camera:
            camera.zoom_at(self.framing, point or (self.box.cx, self.box.cy), ZOOM_STEP**steps)


def instruction(words: str, warning: str = "") -> Widget:
    """Return a line of text for `Board.options`."""
    return lambda ui, box: ui.paint.caption(warning, words, box, LABEL, ui.paint.theme.warning)
