"""Names and numbers, as they are typed in a graph's file or in the window."""

import re
import unicodedata
from collections.abc import Container, Sequence
from decimal import Decimal

from core.errors import LabError, quoted
from core.spaces import values
from core.spaces.graph.fixed_point import DEAD_END, UNIT, Amount, amount_of
from core.spaces.graph.model import FURTHEST, LARGEST, LONGEST_NAME
from core.words import printable

QUOTED = r'"(?:[^"]|"")*+"|“[^”]*+”'
NUMBER = re.compile(r"[+-]?(?:\d++[.,]?\d*+|[.,]\d++)(?:e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
PLAIN_WORD = re.compile(r"[^\W\d_][\w'’.]*+(?:-[\w'’.]++)*+")
NO_NUMBERS = ("nan", "inf", "infinity", "∞")
ENDLESS = re.compile(r"\+?(?:inf|infinity|∞)", re.IGNORECASE)


def clean(text: str) -> str:
    """Return a name as it is kept: printable, in one Unicode form, with single spaces."""
    words = text if text.isascii() else unicodedata.normalize("NFC", text)
    words = " ".join(printable(words).split())
    if not words:
        raise LabError("a node needs a name")
    if len(words) > LONGEST_NAME:
        raise LabError(f"the name {quoted(words)} is longer than {LONGEST_NAME} characters")
    return words


def name(key: str, text: str) -> str:
    """Read a name, with or without double quotes."""
    if re.fullmatch(QUOTED, text := text.strip()):
        text = text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]
    return clean(text)


def listed(text: str) -> list[str]:
    """Split a list of names at its commas and line ends, except within quotes."""
    return re.findall(rf"\s*+((?:{QUOTED})(?=\s*(?:[,\n]|$))|[^,\n]++)", text)


def names(key: str, text: str) -> tuple[str, ...]:
    return values.landmarks(key, listed(text), name)


def name_or_list(key: str, text: str) -> str:
    """Read a name, or keep what may be a list. Only the graph can tell which it is."""
    return text.strip() if len(listed(text)) > 1 else name(key, text)


def as_list(places: Sequence[str], nodes: Container[str]) -> str:
    """Return names with commas between them, in a form that is not itself the name of a node."""
    plain = ", ".join(map(written, places))
    return ", ".join(map(in_quotes, places)) if places[1:] and plain in nodes else plain


def written(text: str) -> str:
    """Return a name for a file, in quotes if it could be taken for anything else."""
    if text.isalnum() and text.isascii() and text[0].isalpha() and text.lower() not in NO_NUMBERS:
        return text
    words = text.split(" ")
    plain = all(map(PLAIN_WORD.fullmatch, words)) and words[-1].lower() not in NO_NUMBERS
    return text if plain or text.isdigit() else in_quotes(text)


def in_quotes(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def amount(what: str, text: str, signed: bool = False) -> Amount:
    """Read a cost or an h, in millionths."""
    typed = text.strip().replace("−", "-")
    if typed.isascii() and typed.isdigit() and len(typed) < 8:
        return int(typed) * UNIT
    if not NUMBER.fullmatch(typed):
        raise LabError(f"{what} must be a number, not {quoted(text.strip())}")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", typed):
        either = f"{typed.replace(',', '')} or {typed.replace(',', '.')}"
        raise LabError(f"{what} {typed} could be {either}; write one of those")
    value = Decimal(typed.replace(",", "."))
    if value < 0 and not signed:
        raise LabError(f"{what} cannot be negative, and this is {quoted(typed)}")
    if abs(value) > LARGEST:
        raise LabError(f"{what} can be at most {LARGEST:,}, not {quoted(typed)}")
    return amount_of(value)


def estimate(text: str) -> Amount:
    """Read an h, which is `inf` at a dead end."""
    return DEAD_END if ENDLESS.fullmatch(text.strip()) else amount("an h", text)


def coordinate(text: str) -> int:
    """Read the x or the y of a place, to the nearest millionth."""
    if abs(value := round(amount("a place", text, signed=True))) > FURTHEST * UNIT:
        raise LabError(f"a place can be at most {FURTHEST:,} from 0, not {quoted(text.strip())}")
    return value
