"""People's text, made safe to draw or print."""

from collections.abc import Iterable
from unicodedata import category

JOINERS = "\u200c\u200d"
"""These characters have no shape, but Persian, Hindi and emoji are spelt with them."""


def is_writing(character: str) -> bool:
    """Return whether a character is ordinary text, and no control or direction mark."""
    return character.isprintable() or character in JOINERS or category(character) == "Zs"


def printable(text: str) -> str:
    """Return text as one line. Control characters become spaces, and invisible ones go."""
    if text.isprintable():
        return text
    return "".join(c if is_writing(c) else "" if category(c) == "Cf" else " " for c in text)


def capitalised(text: str) -> str:
    """Return text with its first letter as a capital, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def enumerated(names: Iterable[str]) -> str:
    """Return names as a sentence lists them: A, B and C."""
    listed = [*names]
    return " and ".join(filter(None, (", ".join(listed[:-1]), *listed[-1:])))


def inert(field: object) -> object:
    """Return a CSV field with an apostrophe before it if a spreadsheet would run it."""
    risky = isinstance(field, str) and field.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{field}" if risky else field
