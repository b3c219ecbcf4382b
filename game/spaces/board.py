"""What a space must say in order to be drawn, pointed at and edited."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from core.layout import Layout, Place
from core.spaces.draft import Draft
from game.documents.editor import Editor
from game.shell.app import App
from game.shell.bindings import Actions
from game.spaces.editing import Editing
from game.spaces.picture import Picture
from game.theme import Colour, Theme
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.menu import Item
from game.widgets.painter import Painter
from game.widgets.ui import Ui

ZOOM_STEP = 1.25

Accept = Callable[[Draft, Layout], object]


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
    tools: ClassVar[Sequence[str]]
    """Commands. The first is in hand at the start."""
    other_tools: ClassVar[Sequence[str]] = ("pan",)
    """Those with no button of their own in the toolbar."""
    palette_width: ClassVar[float] = 0
    edits: ClassVar[tuple[str, str, Sequence[str]]]
    """The label, the tip and the commands of its menu of edits."""
    hint: ClassVar[str]
    tabs: ClassVar[Sequence[str]] = ("code", "trace", "open", "flowchart", "about", "audit")
    shows_shortest: ClassVar[bool] = False
    """Whether a shortest path is drawn beside a longer one, until the user chooses."""
    race_pace: ClassVar[float] = 1
    """How many times its `speed` a race is played at."""
    touch_commands: ClassVar[Sequence[str]]
    touch_hint: ClassVar[str]
    touch_presets: ClassVar[int] = 5
    """How many of its space's presets a kiosk offers."""
    numbering: ClassVar[tuple[str, str, str]] = (
        "g, h and f",
        "f in each node, and g + h beside it",
        "{} in each node",
    )
    """For the Show menu: the label and tip of the usual numbers, and the label of any one."""

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor)
        self.touch = touch
        """For fingers: no zoom, no hover, no typing, and things that are easier to hit."""
        self.pick: Callable[[Place], object] | None = None
        """While set, a click names a node, and neither the pointer nor a key edits."""
        if editor.tool not in (*self.tools, *self.other_tools):
            editor.tool = self.tools[0]

    # Whole layouts

    @staticmethod
    @abstractmethod
    def extent(layout: Any) -> tuple[float, float]:
        """Its width and height, in any unit."""

    @staticmethod
    @abstractmethod
    def room(layout: Any, widest: int, tallest: int) -> tuple[int, int]:
        """The size at which to export it."""

    @staticmethod
    @abstractmethod
    def thumbnail(layout: Any) -> Callable[[Painter, Box], None]:
        """Called on another thread. What it returns must be quick, and small to keep."""

    @staticmethod
    @abstractmethod
    def random_layout(aspect: float, seed: int) -> Layout:
        """To fill room of about this width to height."""

    @staticmethod
    def speed(layout: Any) -> float:
        """The events a second at which to play it, until the user chooses."""
        return 50

    @staticmethod
    def blank() -> Layout | None:
        """To begin from nothing, where no preset serves for that."""
        return None

    @staticmethod
    def warm(layout: Any) -> None:
        """Called on another thread, to work out beforehand whatever would hold up a frame."""
        return

    @staticmethod
    def preview(app: App, draft: Draft, accept: Accept) -> None:
        """Let the user settle how to read a file whose draft has a `choice`."""
        raise NotImplementedError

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

    def rules(self) -> tuple[str, list[Item]]:
        """The label of the menu of rules, and what this space adds to it."""
        return "Rules", []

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
        history, others = self.editor.history, () if self.touch else self.other_tools
        return {
            "undo": history.undo if history.can_undo else None,
            "redo": history.redo if history.can_redo else None,
            **self.own_actions(ui),
            **{tool: partial(self.take, tool) for tool in (*self.tools, *others)},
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
