"""The keys of a layout in each space. Files, lessons and options all read them here."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from core.errors import LabError
from core.layout import MAX_WEIGHT
from core.methods.catalog import Method
from core.search.rules import GOAL_TESTS, REVISITS, TIES
from core.spaces import formula
from core.spaces.choosing import every_method
from core.spaces.draft import Goals
from core.spaces.level_keys import LEVEL_KEYS
from core.spaces.space import Space
from core.spaces.table import SPACES
from core.spaces.values import Parsers, choice, decimal


def search_keys(
    spaces: Collection[Space] = SPACES.values(), suits: Callable[[Method], object] = bool
) -> dict[str, tuple[str, str]]:
    """Return the keys that a command or a lesson's page can set, each with a metavar and help.

    Only what these spaces have is included, and of their methods only those that suit.
    """
    listed = (space for space in spaces if space.heuristics)
    heuristics = (f"on {s.title.lower()} {', '.join(s.heuristics)}" for s in listed)
    offered = {key for space in spaces for key in space.methods.table()}
    methods = (key for key, method in every_method().items() if key in offered and suits(method))
    found = {
        "algorithm": ("NAME", ", ".join(methods)),
        "heuristic": ("NAME", "; ".join(heuristics)),
        "formula": ("TEXT", "a heuristic of your own, such as 'max(dx, dy) + 0.4 * min(dx, dy)'"),
        "weight": ("W", f"multiplies the heuristic: 0 to {MAX_WEIGHT}"),
        "ties": ("RULE", f"which of two nodes with equal f is first: {', '.join(TIES)}"),
        "revisit": ("RULE", f"when a node is opened again: {', '.join(REVISITS)}"),
        "goal-test": ("RULE", f"when the goal ends the search: {', '.join(GOAL_TESTS)}"),
    }
    for space in spaces:
        for key, (_, metavar, words, _) in space.options.items():
            if words:
                before = f"{found[key][1]}; " if key in found else ""
                found[key] = metavar, f"{before}on {space.title.lower()}: {words}"
    return found


def of(space: Space) -> Parsers:
    """Return what reads the text of each key that a space's layouts can have."""

    def among(own: Sequence[str], every: Sequence[str]) -> Callable[[str, str], str]:
        def read(key: str, text: str) -> str:
            if (word := text.strip().lower()) in every and word not in own:
                elsewhere = f"{key} {word} does not apply to {space.title.lower()}"
                raise LabError(f"{elsewhere}; choose {', '.join(own)}")
            return choice(key, text, own)

        return read

    heuristics = [name for each in SPACES.values() for name in each.heuristics]
    return {
        "space": partial(choice, choices=[space.key]),
        "name": lambda key, text: text,
        "note": lambda key, text: text,
        "algorithm": partial(choice, choices=every_method()),
        "heuristic": among(list(space.heuristics), heuristics),
        "weight": partial(decimal, most=MAX_WEIGHT),
        "ties": among(space.methods.ties, TIES),
        "revisit": among(space.methods.revisits, REVISITS),
        "goal-test": partial(choice, choices=GOAL_TESTS),
        "formula": formula.checked,
        **LEVEL_KEYS,
        **{key: option.read for key, option in space.options.items() if option.read},
    }


def options(space: Space, typed: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Read search keys as they were typed, ready for `Draft.layout`. `goal` may be a list."""
    parsers = of(space)
    for key in typed.keys() - parsers.keys():
        raise LabError(f"{prefix}{key} does not apply to {space.title.lower()}")
    if typed.keys() >= {"heuristic", "formula"}:
        raise LabError(f"give {prefix}heuristic or {prefix}formula, not both")

    def read(key: str, text: str | list[str]) -> Any:
        if isinstance(text, list):
            return Goals(read(key, each) for each in text) if text[1:] else read(key, *text)
        return parsers[key](prefix + key, text)

    return {key.replace("-", "_"): read(key, text) for key, text in typed.items()}
