"""The parts from which a board is declared. Each is read by one area of the window."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from core.layout import Layout
from core.spaces.draft import Draft
from core.spaces.table import conversions
from game.documents.editor import Editor
from game.shell.app import App
from game.shell.bindings import Actions, Command
from game.widgets.box import Box
from game.widgets.menu import Item
from game.widgets.painter import Painter
from game.widgets.ui import Ui

Accept = Callable[[Draft, Layout], object]
Thumbnail = Callable[[Painter, Box], None]
Widget = Callable[[Ui, Box], object]


def conversion_commands(source: str) -> dict[str, Command]:
    """Return the commands that turn a layout of this space into one of another, by name."""
    every = conversions(source)
    return {f"to-{it.name}": Command(f"Turn into a {it.name}", it.idea) for it in every}


class Toolbar(NamedTuple):
    """The toolbar has a button for each tool, of which the first is selected at the start."""

    hint: str
    """This line tells a newcomer what to do, where the layout has no note."""
    tools: Sequence[str]
    edits: Sequence[str]
    """These commands are in the edit menu."""
    edits_tip: str
    edits_label: str = "Edit"
    other_tools: Sequence[str] = ("pan",)
    rules: Callable[[Editor], list[Item]] | None = None
    """This returns the items of the Rules menu that only this space has."""


class Display(NamedTuple):
    """These say how a search of the space is shown, until the user chooses otherwise."""

    speed: Callable[[Any], float] = lambda layout: 50
    """This returns how many events of a layout's search to play in a second."""
    race_speedup: float = 1
    walk_seconds: float = 0
    """If this is set, the path that is found takes this long to act out."""
    tabs: Sequence[str] = ("code", "trace", "open", "flowchart", "about", "audit")
    shows_shortest: bool = False
    has_tree: bool = False
    """This is true if the search tree can be drawn beside the layout."""
    numbers: tuple[str, str] = "g, h and f", "f in each node, and g + h beside it"
    """The Show menu offers the usual numbers with this label and tip."""
    one_number: str = "{} in each node"
    """If this is empty, the board has no room for numbers or arrows."""
    is_opaque: bool = False
    """This is true if a pane paints every pixel of its box, and none outside it."""


class Samples(NamedTuple):
    """These make the gallery's pictures of layouts, and new layouts to begin from."""

    thumbnail: Callable[[Any], Thumbnail]
    """This is called on another thread. What it returns must be quick, and small to keep."""
    random: Callable[[float, int], Layout] | None = None
    """This takes the ratio of width to height that the layout should fill, and a seed."""
    blank: Callable[[], Layout] | None = None


class Opening(NamedTuple):
    """These steps come between reading a file and showing it."""

    prepare: Callable[[Any], object] | None = None
    """This works out, on another thread, whatever would hold up a layout's first frame."""
    preview: Callable[[App, Draft, Accept], object] | None = None
    """This asks the user how to read a file whose draft has a `choice`."""


class KioskControls(NamedTuple):
    """A kiosk offers these commands as buttons, and the space's first few presets."""

    commands: Sequence[str]
    hint: str
    presets: int = 5


class Palette(NamedTuple):
    """A palette is a control of the board's own, which stands after the tools."""

    width: float
    draw: Callable[[Ui, Box, Actions], object]
