"""What a space must say in order to be drawn, pointed at and edited."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, NamedTuple

from core.layout import Place
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.spaces.editing import Editing
from game.spaces.parts import Display, KioskControls, Opening, Samples, Toolbar
from game.spaces.picture import Picture
from game.theme import Colour, Theme
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.painter import Painter
from game.widgets.ui import Ui

ZOOM_STEP = 1.25


class Key(NamedTuple):
    """An entry of the legend."""

    colour: Colour
    label: str
    sign: str = ""


class Spot(NamedTuple):
    """Where a node is drawn, in points."""

    centre: Point
    radius: float
    crowded: bool = False
    """Whether there are numbers round it that a label must keep clear of."""


class Board(Editing, ABC):
    """It may be drawn in several panes, which then share one camera and one editor."""

    space: ClassVar[str]
    toolbar: ClassVar[Toolbar]
    samples: ClassVar[Samples]
    display: ClassVar[Display] = Display()
    opening: ClassVar[Opening] = Opening()
    kiosk: ClassVar[KioskControls] = KioskControls((), "", presets=0)
    palette_width: ClassVar[float] = 0

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor)
        self.touch = touch
        """For fingers: no zoom, no hover, no typing, and things that are easier to hit."""
        self.pick: Callable[[Place], object] | None = None
        """While set, a click names a node, and neither the pointer nor a key edits."""
        if editor.tool not in (*self.toolbar.tools, *self.toolbar.other_tools):
            editor.tool = self.toolbar.tools[0]

    # Whole layouts

    @staticmethod
    @abstractmethod
    def extent(layout: Any) -> tuple[float, float]:
        """Its width and height, in any unit."""

    @staticmethod
    @abstractmethod
    def room(layout: Any, widest: int, tallest: int) -> tuple[int, int]:
        """The size at which to export it."""

    # Drawing and pointing

    @abstractmethod
    def paint(self, paint: Painter, box: Box, picture: Picture) -> None:
        """Through the camera, with nothing that reacts."""

    @abstractmethod
    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        """As SVG. Asked of a new board, so that all of the layout is in it."""

    @abstractmethod
    def place(self, ui: Ui, box: Box, name: str) -> Place | None:
        """Say where a pane goes. Returns the node that is pointed at there."""

    @abstractmethod
    def draw(self, ui: Ui, box: Box, picture: Picture, name: str) -> None:
        """A pane that has been placed, and that takes the pointer and the keyboard."""

    @abstractmethod
    def spot(self, paint: Painter, name: str, place: Place) -> Spot | None:
        """None if it is out of that pane's sight, or needs no label now."""

    def fit(self) -> None:
        return

    def zoom(self, factor: float) -> None:
        return

    def keys(self, theme: Theme) -> list[Key]:
        """For the legend, after those of the search."""
        return []

    def key_colour(self, theme: Theme, key: Key) -> Colour:
        """For a board that draws the search in colours of its own."""
        return key.colour

    def footnote(self, picture: Picture) -> str:
        """How to read the numbers."""
        return ""

    # Controls of its own

    @abstractmethod
    def own_actions(self, ui: Ui) -> Actions: ...

    def draw_options(self, ui: Ui, box: Box) -> None:
        """For the tool in hand, in place of the note."""
        raise NotImplementedError

    def draw_palette(self, ui: Ui, box: Box, actions: Actions) -> None:
        """After the tools, if it has a `palette_width`."""
        raise NotImplementedError

    def paste(self, words: str) -> bool:
        """Returns whether the text was taken as a part of the layout, rather than a whole one."""
        return False

    @property
    def has_options(self) -> bool:
        return False

    def take(self, tool: str) -> None:
        self.editor.tool, self.pick = tool, None

    def actions(self, ui: Ui) -> Actions:
        history, others = self.editor.history, () if self.touch else self.toolbar.other_tools
        return {
            "undo": history.undo if history.can_undo else None,
            "redo": history.redo if history.can_redo else None,
            **self.own_actions(ui),
            **{tool: partial(self.take, tool) for tool in (*self.toolbar.tools, *others)},
            **self.view_actions(),
        }

    def swap_flags(self) -> None:
        self.editor.change(lambda layout: layout.but(start=layout.goal, goal=layout.start))

    def view_actions(self) -> Actions:
        return {
            "zoom-in": partial(self.zoom, ZOOM_STEP**2),
            "zoom-out": partial(self.zoom, ZOOM_STEP**-2),
            "fit": self.fit,
        }


def pixel_of(ui: Ui, point: Point) -> Point:
    return point[0] * ui.paint.scale, point[1] * ui.paint.scale
