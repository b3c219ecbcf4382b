"""A command as a button, or as an item of a menu."""

from collections.abc import Mapping

from game.shell.bindings import COMMANDS, Actions, Command
from game.widgets.box import Box
from game.widgets.controls import Look, button
from game.widgets.menu import Item
from game.widgets.ui import Ui


def command_button(
    ui: Ui,
    name: str,
    box: Box,
    actions: Actions,
    look: Look = "plain",
    icon: str = "",
    commands: Mapping[str, Command] = COMMANDS,
) -> None:
    command = commands[name]
    button(ui, name, box, command.label, command.tip, actions.get(name), look, icon)


def command_item(
    name: str, actions: Actions, ticked: bool = False, commands: Mapping[str, Command] = COMMANDS
) -> Item:
    command = commands[name]
    return Item(command.label, command.help, actions.get(name), ticked, command.shortcut)
