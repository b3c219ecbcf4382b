"""The keys of a layout in each space. Files, lessons and options all read them here."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from core.errors import LabError
from core.layout import MAX_WEIGHT
from core.methods.catalog import method_names
from core.search.rules import GOAL_TESTS, REVISITS, TIES
from core.spaces import formula
from core.spaces.level_keys import LEVEL_KEYS
from core.spaces.space import Space
from core.spaces.table import SPACES
from core.spaces.values import Parsers, choice, decimal

SEARCH_KEYS = (
    *("algorithm", "heuristic", "weight", "moves", "corners", "ties", "revisit", "goal-test"),
    *("formula", "landmarks", "start", "goal", "cost", "databases", "radius"),
)
"""Those that a command or a lesson's page can set."""


def of(space: Space[Any]) -> Parsers:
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
        "algorithm": partial(choice, choices=method_names()),
        "heuristic": among(list(space.heuristics), heuristics),
        "weight": partial(decimal, most=MAX_WEIGHT),
        "ties": among(space.ties, TIES),
        "revisit": among(space.revisits, REVISITS),
        "goal-test": partial(choice, choices=GOAL_TESTS),
        "formula": formula.checked,
        **LEVEL_KEYS,
        **space.keys,
    }


def options(space: Space[Any], typed: Mapping[str, str], prefix: str = "") -> dict[str, Any]:
    """Search keys as they were typed, made ready for `Draft.layout`."""
    parsers = of(space)
    for key in typed.keys() - parsers.keys():
        raise LabError(f"{prefix}{key} does not apply to {space.title.lower()}")
    if typed.keys() >= {"heuristic", "formula"}:
        raise LabError(f"give {prefix}heuristic or {prefix}formula, not both")
    return {key.replace("-", "_"): parsers[key](prefix + key, text) for key, text in typed.items()}
