"""Typed heuristics. A formula is parsed into arithmetic on arrays, and is never executed."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import LabError, quoted
from core.search.cost import MOST_COST, Numbers, number

LONGEST, DEEPEST = 200, 20
LARGEST = 1e9
"""Any larger h, times the largest weight, would not fit the whole numbers that costs are."""
NUDGE = 1e-4
"""More than a float's error and less than one whole number, so 3.9999999 is not rounded down."""

Reals = NDArray[np.float64]
Term = Callable[[Mapping[str, Any]], Any]

NAMES = ("dx", "dy", "x", "y", "cross")
OF_ONE = {"abs": np.abs, "sqrt": np.sqrt}
OF_MANY = {"min": np.minimum, "max": np.maximum}
SUMS = {"+": np.add, "-": np.subtract, "−": np.subtract}
PRODUCTS = {"*": np.multiply, "×": np.multiply, "/": np.divide, "÷": np.divide}
TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|\w+|\*\*|\S", re.IGNORECASE)


class FormulaError(LabError):
    def __init__(self, cause: str, at: int) -> None:
        super().__init__(f"the formula {cause}, at character {at + 1}")
        self.cause, self.at = cause, at


@dataclass(frozen=True)
class Formula:
    term: Term
    names: frozenset[str]

    def at(
        self, x: Reals, y: Reals, start: tuple[float, float], goal: tuple[float, float]
    ) -> Reals:
        across, down = x - goal[0], y - goal[1]
        values = {"x": x, "y": y, "dx": np.abs(across), "dy": np.abs(down)}
        if "cross" in self.names:
            line = start[0] - goal[0], start[1] - goal[1]
            length = np.hypot(*line)
            off = np.abs(across * line[1] - down * line[0])
            values["cross"] = off / length if length else np.hypot(across, down)
        with np.errstate(all="ignore"):
            return np.broadcast_to(self.term(values), np.broadcast(x, y).shape).astype(np.float64)


def costs(values: Reals, unit: int, name_of: Callable[[int], str]) -> Numbers:
    """As whole numbers. The first value that cannot be an estimate is named by its index."""
    most = min(LARGEST, MOST_COST / unit)
    usable = (values >= -1e-9) & (values <= most)
    if not usable.all():
        index = int(usable.argmin())
        value = float(values[index])
        said = "no finite number" if not np.isfinite(value) else f"{value:.6g}"
        limit = "it cannot be negative" if value < 0 else f"it can be at most {number(most, 0)}"
        reason = f"; {limit}" if np.isfinite(value) else ""
        raise LabError(f"The formula gives {said} at {name_of(index)}{reason}.")
    return np.asarray(np.maximum(values, 0) * unit + NUDGE, np.int64)


def checked(key: str, text: str) -> str:
    """The value of the key `formula`, on one line."""
    parse(text := " ".join(text.split()))
    return text


@lru_cache(maxsize=16)
def parse(text: str) -> Formula:
    if len(text) > LONGEST:
        raise FormulaError(f"is longer than {LONGEST} characters", LONGEST)
    parser = _Parser(text)
    term = parser.sum()
    if parser.next:
        raise parser.fault("needs + - * / or ^ before" if parser.next != ")" else "has an extra")
    return Formula(term, frozenset(parser.used))


class _Parser:
    """Recursive descent: a sum of products of powers of atoms."""

    def __init__(self, text: str) -> None:
        self.tokens = [(found[0].lower(), found.start()) for found in TOKEN.finditer(text)]
        self.tokens = [("", len(text)), *reversed(self.tokens)]
        self.used: list[str] = []
        self.depth = 0

    @property
    def next(self) -> str:
        return self.tokens[-1][0]

    def fault(self, words: str) -> FormulaError:
        token, at = self.tokens[-1]
        return FormulaError(f"{words} {quoted(token) if token else 'its end'}", at)

    def take(self, *wanted: str) -> str:
        return self.tokens.pop()[0] if self.next in wanted else ""

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise self.fault(f"needs {token} before")

    def sum(self) -> Term:
        term = self.product()
        while sign := self.take(*SUMS):
            term = _applied(SUMS[sign], term, self.product())
        return term

    def product(self) -> Term:
        term = self.power()
        while sign := self.take(*PRODUCTS):
            term = _applied(PRODUCTS[sign], term, self.power())
        return term

    def power(self) -> Term:
        """As in mathematics, -2^2 is -4 and 2^3^2 is 2^9."""
        self.depth, at, names = self.depth + 1, self.tokens[-1][1], len(self.used)
        if self.depth > DEEPEST:
            raise FormulaError(f"is nested more than {DEEPEST} deep", at)
        if sign := self.take(*SUMS):
            term = _applied(SUMS[sign], lambda values: 0.0, self.power())
        else:
            term = self.atom()
            if self.take("^", "**"):
                term = _applied(np.power, term, self.power())
        with np.errstate(all="ignore"):
            if len(self.used) == names and not np.isfinite(term({})):
                raise FormulaError("has a number that is too large, or is no number", at)
        self.depth -= 1
        return term

    def atom(self) -> Term:
        if self.take("("):
            term = self.sum()
            self.expect(")")
            return term
        if name := self.take(*NAMES):
            self.used.append(name)
            return lambda values: values[name]
        if name := self.take(*OF_ONE, *OF_MANY):
            self.expect("(")
            terms = [self.sum()]
            if name in OF_MANY and self.next != ",":
                raise self.fault("needs a comma and another value before")
            while name in OF_MANY and self.take(","):
                terms.append(self.sum())
            self.expect(")")
            if name in OF_ONE:
                return _applied(OF_ONE[name], *terms)
            return reduce(lambda a, b: _applied(OF_MANY[name], a, b), terms)
        if re.fullmatch(r"[0-9.]+(e[+-]?[0-9]+)?", self.next) and self.next != ".":
            value = float(self.tokens.pop()[0])
            return lambda values: value
        if re.match(r"\w", self.next):
            raise self.fault(f"can use {', '.join((*NAMES, *OF_ONE, *OF_MANY))}, but not")
        raise self.fault("needs a number or a name before")


def _applied(function: Callable[..., Any], *terms: Term) -> Term:
    return lambda values: function(*(term(values) for term in terms))
