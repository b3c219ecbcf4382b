"""The numbers of one file, which must agree about their decimal mark and their unit."""

import re
from collections.abc import Iterable
from functools import cache

from core.errors import LabError, quoted
from core.spaces.graph.fixed_point import DEAD_END, Amount
from core.spaces.graph.formats import words

UNITS = (
    r"km|kms|m|mi|miles?|ft|kilomet(?:re|er)s?|met(?:re|er)s?"
    r"|ms|s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|days?|steps?|units?|[€$£¥]|eur|usd|gbp"
)
MEASURE = re.compile(rf"([€$£¥]?)\s*+([-+−]?[\d.,]++(?:e[-+]?\d++)?)\s*+({UNITS}|)\.?", re.I)
SAME_UNIT = {"kilomet": "km", "met": "m", "mile": "mi", "sec": "s", "min": "min", "hour": "h"}
EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
"""This matches a number such as 1.200, whose mark may be for decimals or for thousands."""
GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:(?:\1\d{3})+|(?=[.,]))(?:(?!\1)[.,]\d+)?")
"""This matches a number whose first mark can only be for thousands, such as 1,200.5."""
MARKS = {",": "comma", ".": "point"}


def is_measure(text: str) -> bool:
    """Return whether a text is a number, with or without a unit."""
    return bool(MEASURE.fullmatch(text.strip()))


def looks_numeric(text: str) -> bool:
    """Return whether a text was meant for a number, as -3, 1.2.3, $5 and inf were."""
    meant = re.match(r"[€$£¥]? ?[-+−]?[.,]?\d", text)
    return bool(meant) or text.lower().lstrip("+-") in words.NO_NUMBERS


class Amounts:
    """Reads each of a file's numbers in the light of all the others."""

    def __init__(self, texts: Iterable[str], separator: str = ",") -> None:
        self.examples: dict[str, str] = {}
        """This maps each mark that is certainly a decimal mark to a number that shows so."""
        has_whole = False
        for text in set(texts):
            number = found[2] if (found := MEASURE.fullmatch(text)) else ""
            has_whole |= number.isdigit()
            if (marks := re.findall("[.,]", number)) and not EITHER.fullmatch(number):
                repeated = marks.count(marks[-1]) > 1
                mark = ".,".replace(marks[-1], "") if repeated else marks[-1]
                self.examples[mark] = min(number, self.examples.get(mark, number))
        # Where a comma does not separate cells, a spreadsheet may use points for thousands.
        self.doubts_points = separator == ";" or (separator == "\t" and has_whole)
        self._first_cost: tuple[str, str] | None = None

    def read(self, what: str, text: str, is_cost: bool = True) -> Amount:
        """Return a number in millionths. An h may go without the unit that the costs have."""
        if not is_cost and words.ENDLESS.fullmatch(text.strip()):
            return DEAD_END
        found = MEASURE.fullmatch(text)
        value = words.amount(what, self._plain(what, found[2]) if found else text)
        unit = _unit(found[1] or found[3]) if found else ""
        if value and (is_cost or unit):
            first_unit, first = self._first_cost = self._first_cost or (unit, text)
            if unit != first_unit:
                both = f"{quoted(first)} and {quoted(text)}"
                raise LabError(f"{both} are not in the same unit; write every number in one")
        return value

    def _plain(self, what: str, number: str) -> str:
        """Return a number with no mark for thousands, or refuse one that could be either."""
        if grouped := GROUPED.fullmatch(number):
            return number.replace(grouped[1], "").replace(",", ".") + "e0"
        if not EITHER.fullmatch(number):
            return number
        mark, other = ",." if "," in number else ".,"
        whole = number.replace(mark, "")
        if example := self.examples.get(other):
            raise LabError(
                f"{example} has a decimal {MARKS[other]}, so {number} could be {whole}; "
                "write every number the same way, with no mark for thousands"
            )
        if mark in self.examples or (mark == "." and not self.doubts_points):
            return number.replace(",", ".")
        decimal = number + "0" if number[-1] != "0" else number.rstrip("0").rstrip(mark)
        raise LabError(f"{what} {number} could be {whole} or {decimal}; write one of those")


@cache
def _unit(word: str) -> str:
    """Return one spelling for a unit, so that 1 mile and 2 miles agree."""
    word = word.lower()
    short = next((unit for stem, unit in SAME_UNIT.items() if word.startswith(stem)), None)
    return short or {"kms": "km", "hr": "h", "hrs": "h"}.get(word) or re.sub(r"(?<=..)s$", "", word)
