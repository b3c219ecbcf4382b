"""The options that say how to read a layout and search it, which most commands share."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from core import spreadsheets
from core.errors import LabError
from core.files import keys
from core.methods.catalog import Method
from core.spaces import values
from core.spaces.space import Space
from core.spaces.table import DEFAULT_SPACE, SPACES


class Scope(NamedTuple):
    """What a command can work on. Its help lists no option for anything else."""

    takes: Callable[[Space], object] = bool
    without: Sequence[str] = ()
    runs: Callable[[Method], object] = bool
    roles: Sequence[str] = spreadsheets.EDGE_ROLES


_STORED = Scope(lambda space: not space.files.run)
_NOT_BY_HAND = ("visit", "turn-cost")
SCOPES = {
    "share": _STORED,
    "convert": _STORED,
    "check": Scope(lambda it: it.scenarios or it is DEFAULT_SPACE, ("start", "goal", "visit")),
    "audit": Scope(without=("algorithm", "ties", "revisit", "goal-test", "visit")),
    "worksheet": Scope(
        lambda it: it.exercises, (*_NOT_BY_HAND, "radius"), lambda method: method.open_set
    ),
    "mark": Scope(lambda it: it.exercises, _NOT_BY_HAND, roles=spreadsheets.ROLES),
}


class _Columns(argparse.Action):
    """This action gathers every `--column` into one mapping from a role to its heading."""

    def __call__(self, parser: object, options: object, pair: Any, option: object = None) -> None:
        said = getattr(options, self.dest) or {}
        if said.setdefault(*pair) != pair[1]:
            raise LabError(f"--column {pair[0]} is given twice, differently")
        setattr(options, self.dest, said)


def add_to(parser: argparse.ArgumentParser, command: str = "") -> None:
    """Add every option. One that does not apply is hidden, and is refused later with the reason."""
    scope = SCOPES.get(command, Scope())
    spaces = {key: space for key, space in SPACES.items() if scope.takes(space)}
    listed = keys.search_keys(spaces.values(), scope.runs)
    add = parser.add_argument_group("search options (each beats the layout's own key)").add_argument
    for key, (form, _) in keys.search_keys().items():
        words = listed[key][1] if key in listed and key not in scope.without else argparse.SUPPRESS
        add(f"--{key}", action="append" if key == "goal" else "store", metavar=form, help=words)
    add = parser.add_argument_group("for other programs' files").add_argument
    for each in SPACES.values():
        for key, (read, form, words, _) in each.files.options.items():
            words = words if scope.takes(each) else argparse.SUPPRESS
            if read:
                add(f"--{key}", type=partial(read, f"--{key}"), metavar=form, help=words)
            else:
                add(f"--{key}", action=argparse.BooleanOptionalAction, help=words)
    if command != "worksheet":  # There it also chooses the kind of exercise.
        space = partial(values.choice, "--space", choices=SPACES)
        add("--space", type=space, metavar="NAME", help=f"read it as one of {', '.join(spaces)}")
    words = f"which column is which, for the roles {', '.join(scope.roles)}"
    words = words if "graph" in spaces else argparse.SUPPRESS
    column = partial(spreadsheets.column_option, "--column")
    add("--column", type=column, action=_Columns, metavar="ROLE=HEADING", help=words)
