"""Reading the value of a key. Files, lessons and command-line options all do it here."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from core.errors import LabError, quoted
from core.spaces.dice import MAX_SEED

MAX_LANDMARKS = 8

Parsers = Mapping[str, Callable[[str, str], Any]]
"""This maps each key to its parser, which takes the key as written (for errors) and the text."""


class Option(NamedTuple):
    """A key of a layout file. If it has `help`, it is also an option of the commands."""

    read: Callable[[str, str], Any] | None
    """This parses the text. None makes the option a switch, with a `--no-` form."""
    metavar: str = ""
    help: str = ""
    names_a_file: bool = False
    """If this is true, the option names a file, and the parser is given that file's text."""


def one_of(choices: Collection[str], metavar: str = "", help: str = "") -> Option:
    return Option(lambda key, text: choice(key, text, choices), metavar, help)


def choice(key: str, text: str, choices: Collection[str]) -> str:
    word = text.strip().lower()
    if word not in choices:
        raise LabError(f"{key} must be one of {', '.join(choices)}, not {quoted(text)}")
    return word


def decimal(key: str, text: str, most: float) -> float:
    """Read a number from 0 to `most`, with a decimal point or a decimal comma."""
    if re.fullmatch(r"\s*+(\d++[.,]?\d*+|[.,]\d++)(e-?\d{1,3})?\s*+", text, re.ASCII):
        value = float(text.replace(",", "."))
        if value <= most:
            return value
    raise LabError(f"{key} must be a number from 0 to {most}, not {quoted(text)}")


def dimensions(key: str, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9}) *[xX×] *(\d{1,9})", text.strip())
    if not match:
        raise LabError(f"{key} must be written WxH, such as 1280x720, not {quoted(text)}")
    return int(match[1]), int(match[2])


def whole(key: str, text: str, most: int) -> int:
    if not re.fullmatch(r"\d{1,19}", text.strip()) or int(text) > most:
        raise LabError(f"{key} must be a whole number from 0 to {most}, not {quoted(text)}")
    return int(text)


def seed(key: str, text: str) -> int:
    return whole(key, text, MAX_SEED)


def landmarks(key: str, words: list[str], place: Callable[[str, str], Any]) -> tuple[Any, ...]:
    if len(words) > MAX_LANDMARKS:
        raise LabError(f"there can be at most {MAX_LANDMARKS} landmarks, not {len(words)}")
    return tuple(place(f"each of the {key}", word) for word in words)
