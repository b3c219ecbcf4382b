"""The keys that make a layout a level. They stay among its extras, where `core.play` reads them."""

import re
from functools import partial

from core.errors import LabError, quoted
from core.spaces.values import Parsers, choice, decimal

GAME_NAMES = ("route", "scout", "longest", "fool", "chase", "slide", "park")
CLUES = ("steps", "distance", "both")
MOST_WALLS = 999
HIGHEST_SCORE = 100_000_000


def wall_count(key: str, text: str) -> int:
    if not re.fullmatch(r"\d{1,3}", text.strip(), re.ASCII):
        raise LabError(f"{key} must be a whole number up to {MOST_WALLS}, not {quoted(text)}")
    return int(text)


LEVEL_KEYS: Parsers = {
    "game": partial(choice, choices=GAME_NAMES),
    "walls": wall_count,
    "clue": partial(choice, choices=CLUES),
    "par": partial(decimal, most=HIGHEST_SCORE),
    "beat": partial(decimal, most=HIGHEST_SCORE),
}
