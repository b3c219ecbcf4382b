"""The tools, and the controls that go with a board."""

from collections.abc import Callable, Sequence
from functools import partial

from core.search.rules import GOAL_TESTS
from core.spaces.choosing import method_of
from core.spaces.table import space_of
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.shell.buttons import command_button, command_item
from game.spaces.board import Board
from game.spaces.table import COMMANDS
from game.theme import LABEL
from game.widgets.box import Box
from game.widgets.menu import Item, dropdown
from game.widgets.ui import Ui

CONVENTIONS = {
    "larger-g": ("Larger g first", "Press on along the route that has come furthest"),
    "smaller-g": ("Smaller g first", "Try every equally good route, to see why ties matter"),
    "name": ("By name", "Alphabetical order or, on a grid, reading order"),
    "first": ("Oldest first", "Whichever was opened or improved earliest"),
    "route": ("By the whole route", "By the names along the route from the start"),
    None: ("Only if h needs it", "If h is admissible but not consistent, a cheaper route revisits"),
    "never": ("Never", "An expanded node is closed for good"),
    "cheaper": ("If a route is cheaper", "A strictly cheaper route opens an expanded node again"),
    "acyclic": ("Tree search, no loops", "Each route is an entry of its own, with no node twice"),
    "always": ("Tree search, with loops", "Each route is an entry of its own. It may never end"),
    "taken": ("When it is taken", "The goal must come first in the open set"),
    "reached": ("When it is reached", "Stop early, though a cheaper way may remain"),
}
VISITS = {
    "any": ("End at any one", "The search ends at whichever goal is cheapest to reach"),
    "all": ("Visit them all", "The path passes every goal, in the best order"),
}
KEYS = ("ties", "revisit", "goal_test")
VIEW_ICONS = {
    "run-to": "run-to",
    "pan": "pan",
    "zoom-out": "minus",
    "zoom-in": "plus",
    "fit": "fit",
}


def convention_items(editor: Editor, any_method: bool = False) -> list[Item]:
    """Return the Rules menu. A convention that the method does not follow is greyed out."""
    layout, space, items = editor.layout, space_of(editor.layout), list[Item]()
    method = method_of(layout)
    if layout.other_goals:
        items.append(Item("Goals"))
        for visit, (label, tip) in VISITS.items():
            change = partial(editor.history.change, layout.with_goals(layout.goals, visit=visit))
            items.append(Item(label, tip, change, layout.visit == visit))
    for heading, key, values in (
        ("Ties on f", "ties", space.methods.ties),
        (
            "Revisit",
            "revisit",
            (None, *space.methods.revisits) if space.methods.revisits[1:] else (),
        ),
        ("Test for the goal", "goal_test", GOAL_TESTS),
    ):
        if len(values) < 2:
            continue
        items.append(Item(heading))
        for value in values:
            label, tip = CONVENTIONS[value]
            follows = any_method or value in (values[0], "never") or value in method.conventions
            choose = partial(editor.search_with, **{key: value}) if follows else None
            tip = layout.worded(tip) if follows else f"{method.name} has no such rule"
            items.append(Item(label, tip, choose, getattr(layout.settings, key) == value))
    return items


def draw(
    ui: Ui,
    box: Box,
    board: Board,
    actions: Actions,
    conventions: Callable[[], Sequence[Item]] | None,
    show: Callable[[], Sequence[Item]],
) -> None:
    ui.paint.wipe(box)
    earlier = len(ui.controls)
    place, box = box.cut_right(70, 6)
    dropdown(ui, "show", place, "Show", "Numbers, arrows and heat maps", show)
    if conventions:
        label, own = "Rules", board.toolbar.rules or (lambda editor: [])
        settings = board.editor.layout.settings
        if changed := sum(getattr(settings, key) != getattr(type(settings), key) for key in KEYS):
            label = f"{label} +{changed}"
        place, box = box.cut_right(max(76, ui.paint.width(label, LABEL) + 34), 8)
        tip = "What a move is, and the conventions for ties, revisiting and the goal"
        dropdown(ui, "rules", place, label, tip, lambda: [*own(board.editor), *conventions()])
    if "turn" in actions:
        place, box = box.cut_right(84, 6)
        command_button(ui, "turn", place, actions, "primary")
    widths = [ui.paint.width(COMMANDS[tool].label, LABEL.strong) for tool in board.toolbar.tools]
    palette = [board.palette.width] if board.palette else []
    label, tip, names = board.toolbar.edits_label, board.toolbar.edits_tip, board.toolbar.edits
    edits = max(52, ui.paint.width(label, LABEL) + 18)
    *tools, undo, redo, menu = box.row_of([*widths, *palette, 14, 14, edits], 5, 14)
    for tool, place in zip(board.toolbar.tools, tools, strict=False):
        on = board.editor.tool == tool and not board.pick
        command_button(ui, tool, place, actions, "on" if on else "plain", commands=COMMANDS)
    if board.palette:
        board.palette.draw(ui, tools[-1], actions)
    command_button(ui, "undo", undo, actions, icon="undo")
    command_button(ui, "redo", redo, actions, icon="redo")
    item = partial(command_item, actions=actions, commands=COMMANDS)
    if names:
        dropdown(ui, "edit", menu, label, tip, lambda: [*map(item, names)])
    for control in sorted([*ui.controls.values()][earlier:], key=lambda each: each.box.x):
        ui.controls[control.name] = ui.controls.pop(control.name)  # Tab goes from left to right.


def facts(board: Board, actions: Actions) -> object:
    """Return a value that changes whenever the toolbar must be drawn again during a drag."""
    return board, board.editor.tool, bool(board.pick), [name for name in actions if actions[name]]


def note(ui: Ui, box: Box, board: Board, instead: str = "") -> None:
    """Draw the selected tool's options if it has any, or else the layout's note."""
    if options := board.options():
        options(ui, box)
    else:
        ui.paint.caption("", instead or board.editor.layout.note or board.toolbar.hint, box, LABEL)


def view_controls(ui: Ui, box: Box, board: Board, actions: Actions, picking: bool = False) -> Box:
    """Draw the pan and zoom buttons at a box's bottom right, and return the room that is left."""
    icons = {name: icon for name, icon in VIEW_ICONS.items() if name in actions}
    row, above = box.cut_bottom(26)
    if "halt" in actions:
        place, row = row.cut_right(60, 4)
        command_button(ui, "halt", place, actions, "primary")
    if not icons:
        return above if above.h else row
    strip, rest = row.cut_right(27 * len(icons), 4)
    lit = "run-to" if picking else board.editor.tool

    def buttons() -> None:
        for (name, icon), place in zip(icons.items(), strip.columns(len(icons), 1), strict=True):
            command_button(ui, name, place, actions, "on" if name == lit else "bare", icon)

    ui.patch("view", strip, buttons, lit)
    return above if above.h else rest
