"""The commands that belong to no one board, from which buttons, tips and Help are made."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import pygame

from game.widgets.keyboard import chord

# With Ctrl held, some systems do not say what a key types. These are the keys that have + and −
# on US, German, Swiss, Japanese and French keyboards.
CTRL_PLUS = ("Ctrl++", "Ctrl+=", "Ctrl+Shift+=", "Ctrl+Shift++", "Ctrl+Shift+1", "Ctrl+Shift+;")
CTRL_MINUS = ("Ctrl+−", "Ctrl+6")

Actions = Mapping[str, Callable[[], object] | None]
"""This has what each command does in a scene, or None while it cannot be done."""


@dataclass(frozen=True)
class Command:
    label: str
    help: str
    keys: tuple[str, ...] = ()
    repeats: bool = False
    """If this is true, holding the key does the command again and again."""
    before: str = "swap"
    """Help lists a board's own command above this shared one, if they are in the same group."""
    in_parts: bool = False
    """This is true if the command changes only what a drag could, so less needs drawing again."""

    @property
    def shortcut(self) -> str:
        first = self.keys[0] if self.keys else ""
        return first.replace("Ctrl", "Cmd") if sys.platform == "darwin" else first

    @property
    def tip(self) -> str:
        return f"{self.help} ({self.shortcut})" if self.keys else self.help


Groups = Mapping[str, Mapping[str, Command]]
"""Commands are declared by name, under their headings in Help."""

GROUPS: Groups = {
    "Watch": {
        "play": Command("Play", "Play the search, or pause it", ("Space",)),
        "next-page": Command("Next", "Lessons: the next page", ("PageDown",)),
        "previous-page": Command("Back", "Lessons: the page before", ("PageUp",)),
        "forward": Command("Step on", "One event on", ("→", "PageDown"), True, in_parts=True),
        "back": Command("Step back", "One event back", ("←", "PageUp"), True, in_parts=True),
        "first": Command("First", "Jump to before the first event", ("Home",)),
        "last": Command("Last", "Jump to the last event", ("End",)),
        "faster": Command("Faster", "Play faster", ("+", "="), True),
        "slower": Command("Slower", "Play slower", ("−",), True),
        "run-to": Command("Run to here", "Run to what is pointed at, or next clicked", ("R",)),
        "halt": Command("Stop", "Stop a search that is taking long", (".",)),
        "differ": Command("First difference", "Race: jump to where the searches part", ("D",)),
        "add-lane": Command("Add a pane", "Race another search, up to four"),
        **{
            f"row{n}": Command(f"Row {n}", f"Show row {n} of the table", (str(n),))
            for n in range(1, 7)
        },
    },
    "Select": {
        "deselect": Command("Deselect", "Let go of them", ("Escape",)),
    },
    "Draw": {
        "erase": Command("Erase", "Erase walls, nodes, edges or obstacles", ("E",)),
        "start": Command("Start", "Place the start flag", ("S",)),
        "goal": Command("Goal", "Place the goal flag", ("G",)),
        "swap": Command("Swap the flags", "Go the other way"),
        "undo": Command("Undo", "Undo", ("Ctrl+Z",), True),
        "redo": Command("Redo", "Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), True),
        "clear": Command("Clear walls", "Remove every wall, or what is pointed at", ("Delete",)),
        "random": Command("New random layout", "A new random layout", ("N",)),
    },
    "By hand": {
        "turn": Command("Your turn", "Run the search by hand, or stop doing so", ("Y",)),
        "open-it": Command("Open", "Open the neighbour: it has no g yet", ("O",)),
        "improve-it": Command("Improve", "Improve it: this route is cheaper", ("I",)),
        "leave-it": Command("Leave", "Leave it as it is", ("L",)),
        "stop": Command("End the search", "Say that the search is over", ("X",)),
        "hint": Command("Hint", "The rule, then where to look, then the answer", ("H",)),
        "show-me": Command("Show me", "Have this answer given for you", ("M",)),
    },
    "Play": {
        "go": Command("Go!", "Press the big button", ("Space",)),
        "one-step": Command("One step", "Stop the robot: play turn by turn", ("T",), True),
        "again": Command("Start again", "Start the level again", ("R",)),
        "search": Command("See how it thought", "Show where the rival looked", ("S",)),
        "next-level": Command("Next level", "The next level", ("N",)),
        "daily": Command("Level of the day", "Today’s easy and hard boards", ("D",)),
        "all-games": Command("All games", "Every level of every game", ("A",)),
        "to-map": Command("Map", "Go back", ("Backspace", "Escape")),
        "challenge": Command("Challenge a friend", "Copy the level and your score", ("Ctrl+C",)),
        "make-level": Command("Make a level", "Draw a level of your own, test it and send it"),
    },
    "Look": {
        "mute": Command("Sound", "Sound on or off", ("M",)),
        "calm": Command("Reduce motion", "Turn the animation off"),
        "zoom-in": Command("Zoom in", "Zoom in", CTRL_PLUS, True),
        "zoom-out": Command("Zoom out", "Zoom out", CTRL_MINUS, True),
        "fit": Command("Fit", "Fit the whole layout in the window", ("F", "Ctrl+0")),
        "pan": Command("Pan", "Drag the view; so does the middle button", ("P",)),
        "projector": Command("Projector", "Only the board, the caption and the transport", ("F5",)),
        "fullscreen": Command("Full screen", "Full screen, or back to a window", ("F11",)),
        "help": Command("Help", "List the keys", ("F1",)),
    },
    "Keep": {
        "gallery": Command("Layouts", "Presets and your own layouts", ("Ctrl+L",)),
        "open": Command("Open…", "Open a layout, a map or your own A*", ("Ctrl+O",)),
        "save": Command("Save", "Save the layout", ("Ctrl+S",)),
        "save-as": Command("Save as…", "Save it under a new name", ("Ctrl+Shift+S",)),
        "copy": Command("Copy the share code", "Copy the share code", ("Ctrl+C",)),
        "paste": Command(
            "Paste a code or layout", "Paste a share code, a layout or cells", ("Ctrl+V",)
        ),
        "png": Command("Picture (PNG)…", "Save the search as it is now as a PNG"),
        "svg": Command("Figure (SVG)…", "Save this view as an SVG, sharp at any size"),
        "gif": Command("Animation of the run…", "In Explore, save the whole search as a GIF"),
        "slides": Command("Slides of the run…", "In Explore, save a web page with every step"),
        "export": Command("For another program…", "Save the layout or its path as CSV, JSON…"),
        "worksheets": Command("Worksheets…", "Make exercises to print, with their answers"),
        "mark-class": Command("Mark a class…", "Mark the answers in a folder of worksheets"),
        "quit": Command("Quit", "Quit; unsaved work is kept", ("Ctrl+Q", "Ctrl+Shift+Q")),
    },
}


def by_name(groups: Groups) -> dict[str, Command]:
    return {name: command for group in groups.values() for name, command in group.items()}


COMMANDS = by_name(GROUPS)


def joined(boards: Sequence[Groups]) -> Groups:
    """Return the shared commands with those of some boards. New headings go after "Draw"."""

    def group(title: str) -> dict[str, Command]:
        every = {n: c for each in (*boards, GROUPS) for n, c in each.get(title, {}).items()}
        rank = {name: index for index, name in enumerate(GROUPS.get(title, ()))}
        order = sorted(every, key=lambda name: rank.get(name, rank.get(every[name].before, 0)))
        return {name: every[name] for name in order}

    return {title: group(title) for title in chain(("Watch", "Select", "Draw"), *boards, GROUPS)}


def command_for(event: pygame.Event, commands: Mapping[str, Command] = COMMANDS) -> str | None:
    """Return the name of the first of the commands that has this key, or None."""
    key = "" if event.mod & pygame.KMOD_LALT else chord(event)
    return next((name for name, command in commands.items() if key in command.keys), None)
