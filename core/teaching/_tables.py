"""Reading the keys of a lesson file's tables."""

from typing import Any, TypeVar

from core.errors import LabError, quoted

T = TypeVar("T")

LONGEST_TEXT = 4000
NAMES_OF_TYPES = {str: "text in quotes", int: "a whole number", bool: "true or false"}


def only(table: object, allowed: set[str]) -> None:
    """Refuse anything but a table whose keys are all allowed."""
    if not isinstance(table, dict):
        raise LabError("expected a table of keys, such as [[page]] or [page.versus]")
    for key in table.keys() - allowed:
        raise LabError(f"unknown key {quoted(key)}; the keys here are {', '.join(sorted(allowed))}")


def get(table: dict[str, Any], key: str, default: T, any_length: bool = False) -> T:
    """Return a key's value, which must be of the same type as the default."""
    value: T = table.get(key, default)
    if type(value) is not type(default):
        raise LabError(f"{key} must be {NAMES_OF_TYPES[type(default)]}")
    if isinstance(value, str) and not any_length and len(value) > LONGEST_TEXT:
        raise LabError(f"{key} is longer than {LONGEST_TEXT} characters; split the page")
    return value


def texts(table: dict[str, Any], key: str, each: str) -> tuple[str, ...]:
    """Return a key's text, or its list of texts. An error calls one of them `each`."""
    given = table.get(key, [])
    return tuple(
        get({each: text}, each, "") for text in (given if isinstance(given, list) else [given])
    )


def as_typed(value: object) -> str:
    """Return a TOML value as it would stand in a layout file, so [3, 5] becomes '3,5'."""
    if isinstance(value, list):
        nested = any(not isinstance(item, int) for item in value)
        return ("\n" if nested else ",").join(map(as_typed, value))
    return str(value)
