"""Heuristics that people type. `ast` parses a formula, and NumPy works it out: it is never run."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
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
"""This is added before rounding down, so that a float's error does not turn 4 into 3."""

Reals = NDArray[np.float64]
Term = Callable[[Mapping[str, Any]], Any]

NAMES = ("dx", "dy", "x", "y", "cross")
OF_ONE = {"abs": np.abs, "sqrt": np.sqrt}
OF_MANY = {"min": np.minimum, "max": np.maximum}
FUNCTIONS = (*OF_ONE, *OF_MANY)
SIGNS = {"+": "+", "-": "-", "−": "-"}
OPERATORS = SIGNS | {"*": "*", "×": "*", "/": "/", "÷": "/", "^": "**", "**": "**"}
"""This maps each way of typing an operator to Python's way."""
OPERATIONS: dict[type, Any] = {ast.Mult: np.multiply, ast.Div: np.divide, ast.Pow: np.power}
OPERATIONS |= {ast.Add: np.add, ast.UAdd: np.add, ast.Sub: np.subtract, ast.USub: np.subtract}
NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?", re.IGNORECASE)
TOKEN = re.compile(rf"{NUMBER.pattern}|\w+|\*\*|\S|\Z", re.IGNORECASE)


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
    """Return a formula's values as whole numbers, or name the first that cannot be an estimate."""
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
    """Return the value of the key `formula` on one line, if it can be parsed."""
    parse(text := " ".join(text.split()))
    return text


@lru_cache(maxsize=16)
def parse(text: str) -> Formula:
    if len(text) > LONGEST:
        raise FormulaError(f"is longer than {LONGEST} characters", LONGEST)
    tokens = [(found[0].lower(), found.start()) for found in TOKEN.finditer(text)]
    # Each token gets a line of its own, so a node's line number says where it was typed.
    tree = ast.parse("({})".format("\n".join(_as_python(tokens))), mode="eval")
    term = _term(tree.body, [at for _, at in tokens], 1)
    return Formula(term, frozenset(token for token, _ in tokens if token in NAMES))


def _as_python(tokens: Sequence[tuple[str, int]]) -> Iterator[str]:
    """Yield each token as Python spells it, or raise an error at the first that is out of place."""
    before, brackets = "", list[str]()  # For each open bracket, its function or its last comma.
    for token, at in tokens:
        cause, spelt = "", OPERATORS.get(token, token)
        if token == "(" and not _ends_a_value(before):
            brackets.append(before if before in FUNCTIONS else "(")
            spelt = "(" if before in FUNCTIONS else "group("
        elif before in FUNCTIONS:
            cause = "needs ( before"
        elif not _ends_a_value(before):
            if NUMBER.fullmatch(token):
                spelt = repr(float(token)).replace("inf", "1e999")
            elif token not in (*NAMES, *FUNCTIONS, *SIGNS):
                known = f"can use {', '.join((*NAMES, *FUNCTIONS))}, but not"
                cause = known if re.match(r"\w", token) else "needs a number or a name before"
        elif token in OPERATORS or not (token or brackets):
            pass
        elif not brackets:
            cause = "has an extra" if token == ")" else "needs + - * / or ^ before"
        elif token == "," and brackets[-1] in (*OF_MANY, ","):
            brackets[-1] = ","
        elif brackets.pop() in OF_MANY:
            cause = "needs a comma and another value before"
        elif token != ")":
            cause = "needs ) before"
        if cause:
            raise FormulaError(f"{cause} {quoted(token) if token else 'its end'}", at)
        yield spelt
        before = token


def _ends_a_value(token: str) -> bool:
    return token in (*NAMES, ")") or bool(NUMBER.fullmatch(token))


def _term(node: Any, places: list[int], depth: int, is_base: bool = False) -> Term:
    """Return the function that works out a node of the syntax tree from the names' values."""
    at = places[node.lineno - 1]
    if depth > DEEPEST:
        raise FormulaError(f"is nested more than {DEEPEST} deep", at)
    match node:
        case ast.Name(name):
            return lambda values: values[name]
        case ast.BinOp(left, operator, right):
            is_power = isinstance(operator, ast.Pow)
            sides = _term(left, places, depth, is_power), _term(right, places, depth)
            term = _applied(OPERATIONS[type(operator)], *sides)
            if not is_power:
                return term
        case ast.UnaryOp(sign, operand):
            sides = (lambda values: 0.0), _term(operand, places, depth + 1)
            term = _applied(OPERATIONS[type(sign)], *sides)
        case ast.Call(ast.Name(name), arguments):
            terms = [_term(each, places, depth + 1) for each in arguments]
            term = reduce(lambda a, b: _applied(OF_MANY[name], a, b), terms)
            term = _applied(OF_ONE[name], term) if name in OF_ONE else term
        case _:
            term = _applied(lambda: node.value)
    with np.errstate(all="ignore"), suppress(KeyError):  # A part with no names has one value.
        if not (is_base or np.isfinite(term({}))):
            raise FormulaError("has a number that is too large, or is no number", at)
    return term


def _applied(function: Callable[..., Any], *terms: Term) -> Term:
    return lambda values: function(*(term(values) for term in terms))
