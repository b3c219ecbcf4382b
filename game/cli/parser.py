"""Every command and option."""

import argparse
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from core.errors import LabError
from core.files.opening import PRESETS
from core.spaces import values
from core.spaces.grid import kernel
from core.spaces.table import BY_HAND, SPACES, generators
from core.teaching import lesson_file
from core.teaching.practice.exercises import MOST_SHEETS, USUAL_SHEETS, sheet_count
from core.words import capitalised
from game import __version__
from game.cli import commands, homework, launch, output, play, search_options, teaching, testing
from game.kiosk.config import idle_seconds

LAYOUT_HELP = f"a preset ({', '.join(PRESETS)}), a file or a share code"
TAKE_A_MINUS = ("--wall", "--floor", "--start", "--goal", "--landmarks")
Runner = Callable[[argparse.Namespace], int]
COMMANDS: dict[str, tuple[Runner, str]] = {
    "solve": (commands.solve, "print the path, and the figures"),
    "compare": (commands.compare, "print the comparison table"),
    "render": (commands.render, "write a picture, an animation or a page of slides"),
    "generate": (commands.generate, "print a layout made from a seed"),
    "share": (commands.share, "print the share code"),
    "convert": (commands.convert, "write a layout or its path for another program"),
    "check": (commands.check, "run scenarios, or pairs of nodes, against their known lengths"),
    "trace": (teaching.trace, "print every event as CSV"),
    "audit": (teaching.audit, "hold the weighted heuristic against true distances"),
    "test": (testing.test, "test your own A*, or a folder of them"),
    "worksheet": (homework.worksheet, "write exercises, and their answers, to a folder"),
    "mark": (homework.mark, "check an order of expansion, or a whole class's"),
    "lesson": (teaching.lesson, "open a lesson, or print its pages filled in"),
    "play": (play.play, "open a level, or list them"),
    "score": (play.score, "score a path or a set of walls on a level"),
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LabError(f"{message}; see '{self.prog} --help'")


def parse(arguments: list[str]) -> argparse.Namespace:
    """Parse a command line. A first word that names no command is a layout for the window."""
    arguments = _joined(arguments)
    if arguments and arguments[0] in COMMANDS:
        command = _command_parser(arguments[0])
        if arguments[0] in ("mark", "score"):
            return command.parse_intermixed_args(arguments[1:])
        return command.parse_args(arguments[1:])
    return _window_parser().parse_args(arguments)


def _joined(arguments: list[str]) -> list[str]:
    """Write `--floor -1,0` as `--floor=-1,0`, or argparse would take the value for an option."""
    joined: list[str] = []
    for word in arguments:
        if joined and joined[-1] in TAKE_A_MINUS and not re.match(r"--\w", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _base_parser(name: str, description: str, run: Runner, epilog: str | None = None) -> Parser:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = Parser(name, None, description, epilog, formatter_class=formatter, allow_abbrev=False)
    search = "compiled search" if kernel.in_use() else "pure Python search"
    version, words = f"A* Lab {__version__} ({search})", "print the version"
    shown = words if run is launch.window else argparse.SUPPRESS
    parser.add_argument("--version", action="version", version=version, help=shown)
    parser.set_defaults(run=run, layout=None, lesson=None, kiosk=False, idle=None, config=None)
    parser.set_defaults(playing=False, directed=None, space=None, start=None, goal=None)
    parser.set_defaults(runs_code=False)
    return parser


def _add_run_option(parser: Parser) -> None:
    words = "run LAYOUT, a Python file that defines a problem; this is no sandbox"
    parser.add_argument("--run", action="store_true", dest="runs_code", help=words)


def _window_parser() -> Parser:
    listed = "\n".join(f"  {name:<11}{words}" for name, (_, words) in COMMANDS.items())
    epilog = f"commands (each has its own --help):\n{listed}"
    parser = _base_parser(
        "astar-lab", "Open the A* Lab window, or run a command.", launch.window, epilog
    )
    add = parser.add_argument
    add("layout", nargs="?", metavar="LAYOUT", help=LAYOUT_HELP)
    add("--window", type=launch.window_size, metavar="WxH", help="size in pixels")
    add("--kiosk", action="store_true", help="full screen, with a looping show")
    add("--config", type=Path, metavar="FILE", help="a kiosk's astar-lab.toml")
    idle, words = partial(idle_seconds, "--idle"), "until a kiosk returns to its show (60)"
    add("--idle", type=idle, metavar="SECONDS", help=words)
    add("--licences", action="store_const", dest="run", const=commands.licences, help="print them")
    _add_run_option(parser)
    search_options.add_to(parser)
    return parser


def _command_parser(name: str) -> Parser:
    run, words = COMMANDS[name]
    parser = _base_parser(f"astar-lab {name}", f"{capitalised(words)}.", run)
    add = parser.add_argument
    if name not in ("render", "worksheet", "convert"):
        parser.set_defaults(run=partial(output.to_file, run))
        add("-o", "--output", metavar="FILE", help="write there, in UTF-8")
    if name == "generate":
        kind = partial(values.choice, "KIND", choices=generators())
        add("kind", type=kind, metavar="KIND", help=", ".join(generators()))
        size, seed = partial(values.dimensions, "--size"), partial(values.seed, "--seed")
        density = partial(values.decimal, "--density", most=1)
        add("--size", type=size, metavar="WxH", help="columns and rows")
        add("--seed", type=seed, default=1, metavar="N", help="1 unless given")
        one_of = parser.add_mutually_exclusive_group().add_argument
        one_of("--density", type=density, metavar="0..1", help="how full it is")
        depth = partial(values.whole, "--depth", most=100)
        one_of("--depth", type=depth, metavar="N", help="of a shuffle: moves from the goal")
        return parser
    if name == "test":
        testing.add_options(parser)
        add("--window", type=launch.window_size, metavar="WxH", help="in pixels")
        return parser
    if name == "lesson":
        add("lesson", metavar="NAME_OR_FILE", help=", ".join(lesson_file.shipped()))
        add("--print", action="store_true", help="print it instead")
        add("--window", type=launch.window_size, metavar="WxH", help="in pixels")
        return parser
    if name in ("play", "score"):
        _add_level_options(parser, name == "play")
        return parser
    if name == "check":
        add("layout", metavar="MAP", help="a Moving AI .map file, or the ground of other trips")
        add("scenarios", metavar="SCEN", help="its .scen file, or rows of source, target, distance")
    elif name == "worksheet":
        _add_worksheet_options(parser)
    elif name == "mark":
        _add_mark_options(parser)
    else:
        add("layout", metavar="LAYOUT", help=LAYOUT_HELP)
    if name in ("solve", "compare", "check", "audit", "mark"):
        add("--json", action="store_true", help="print JSON")
    if name in ("solve", "compare", "trace", "audit", "render"):
        _add_run_option(parser)
    if name == "compare":
        add("--algorithms", action="store_true", help="a row for each algorithm")
    if name == "trace":
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--all", action="store_true", help="also the events that A* lacks")
        either.add_argument("--table", action="store_true", help="a row for each expansion")
    if name == "render":
        add("-o", "--output", required=True, metavar="FILE", help=".png, .svg, .gif or .html")
        after, words = partial(values.whole, "--after", most=10**9), "stop after N expansions"
        add("--after", type=after, metavar="N", help=words)
    if name == "convert":
        words = ", ".join([".txt", *(end for s in SPACES.values() for end in s.files.exports)])
        add("-o", "--output", required=True, metavar="FILE", help=words)
        for conversion in filter(None, (space.conversion for space in SPACES.values())):
            words = f"turn a {conversion.source} into a {conversion.name}"
            add(f"--{conversion.name}", action="store_true", help=words)
        add("--path", action="store_true", help="the path instead: .json or .csv")
    search_options.add_to(parser, name)
    return parser


def _add_level_options(parser: Parser, playing: bool) -> None:
    add, words = parser.add_argument, "a level's name (see play --list), a file or a share code"
    parser.set_defaults(playing=playing)
    add("layout", nargs="?" if playing else None, metavar="LEVEL", help=words)
    add("--json", action="store_true", help="print JSON")
    if playing:
        add("--list", action="store_true", help="list the levels instead")
        add("--window", type=launch.window_size, metavar="WxH", help="in pixels")
    else:
        words = "a path with both flags; walls, with X,Y@N dropped after N steps; or tiles to slide"
        add("nodes", nargs="*", metavar="X,Y", help=words)


def _add_worksheet_options(parser: Parser) -> None:
    add, seed = parser.add_argument, partial(values.seed, "--seed")
    add("layout", nargs="?", metavar="LAYOUT", help="one exercise from this, in place of new ones")
    add("-o", "--output", required=True, metavar="DIR", help="the folder to write them in")
    space = partial(values.choice, "--space", choices=BY_HAND)
    add("--space", type=space, metavar="|".join(BY_HAND), help="grids unless given")
    words = f"1 to {MOST_SHEETS}; {USUAL_SHEETS} unless given"
    add("--count", type=partial(sheet_count, "--count"), metavar="N", help=words)
    add("--seed", type=seed, default=1, metavar="N", help="1 unless given")


def _add_mark_options(parser: Parser) -> None:
    add = parser.add_argument
    add("layout", metavar="LAYOUT", help=f"{LAYOUT_HELP}; for a class, the worksheets' folder")
    add("nodes", nargs="*", metavar="NODE", help="in the order of expansion: X,Y, or names")
    add("--class", dest="answers", metavar="CSV", help="rows of name, sheet and order")
    add("--any-tie", action="store_true", help="accept any way of breaking a tie")
