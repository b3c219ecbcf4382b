"""The plain data in a JSON text or a Python program. It is parsed, and never run."""

import ast
import json
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from textwrap import dedent
from typing import Any, NamedTuple

from core.errors import LabError, fault, quoted

LONGEST_PROGRAM = 4_000_000
NAMED = {"true": "true", "false": "false", "null": "none", "inf": "inf", "infinity": "inf"}
WRAPPERS = {"UndirectedGraph": True, "DiGraph": False, "OrderedDict": None, "array": None}
"""These calls only wrap their data. Each says whether it makes the edges two-way."""


class Numeral(str):
    """A number, as the text that the file has for it, so that nothing is rounded on the way."""


class Pairs:
    """A dictionary's keys and values, with any key that is repeated."""

    def __init__(self, pairs: Iterable[tuple["Data", "Data"]]) -> None:
        self.pairs = list(pairs)

    def __iter__(self) -> Iterator[tuple["Data", "Data"]]:
        return iter(self.pairs)


Data = str | Pairs | list["Data"]


class Variable(NamedTuple):
    name: str
    line: int
    data: Data
    is_two_way: bool = False
    is_changed: bool = False
    """This is set if the program goes on to change the data, so that this is not all of it."""


def variables(text: str, source: str) -> list[Variable]:
    """Return each piece of plain data. That of a JSON text, or of a bare literal, has no name."""
    with suppress(ValueError, RecursionError):
        hooks: dict[str, Any] = dict.fromkeys(
            ("parse_int", "parse_float", "parse_constant"), Numeral
        )
        return [Variable("", 0, _of_json(json.loads(text, object_pairs_hook=_pairs, **hooks)))]
    tree = _parsed(dedent(text).strip(" \t"), source)
    changed = set(_changed_names(tree))
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign | ast.AnnAssign) or node in tree.body[:1]:
            target = (
                node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
            )
            name, value = _last_name(target), getattr(node, "value", None)
            both = WRAPPERS.get(_last_name(value.func)) if isinstance(value, ast.Call) else False
            with suppress(ValueError, RecursionError):
                line = getattr(node, "lineno", 0)
                found.append(Variable(name, line, _of_python(value), bool(both), name in changed))
    return found


def attributes_in(text: str) -> dict[str, str]:
    """Read one dictionary, such as `{'weight': 4}`."""
    with suppress(ValueError, RecursionError, LabError):
        (statement,) = _parsed(text, "").body
        if isinstance(data := _of_python(getattr(statement, "value", None)), Pairs):
            return as_attributes(data)
    raise LabError(f"{quoted(text)} is not a dictionary of plain values")


def as_text(data: Data) -> str:
    """Return a name or a value as text. A tuple, such as a cell's name, keeps its brackets."""
    if isinstance(data, str):
        return str(data)
    parts = (value for _, value in data) if isinstance(data, Pairs) else data
    return f"({', '.join(map(as_text, parts))})"


def as_attributes(pairs: Pairs) -> dict[str, str]:
    return {as_text(key): as_text(value) for key, value in pairs}


def _parsed(text: str, source: str) -> ast.Module:
    if len(text) > LONGEST_PROGRAM:
        raise LabError(f"{source} is not whole JSON, and is too long to be read as Python")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        cause = f"this is neither JSON nor Python: {error.msg[:200]}"
        raise fault(source, error.lineno or 1, cause) from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise LabError(f"{source} is neither JSON nor Python") from error


def _pairs(pairs: list[tuple[str, object]]) -> Pairs:
    return Pairs([(key, _of_json(value)) for key, value in pairs])


def _of_json(value: object) -> Data:
    if isinstance(value, str | Pairs):
        return value
    if isinstance(value, list):
        return [_of_json(inner) for inner in value]
    return Numeral(str(value).lower())


def _last_name(node: ast.AST | None) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _of_python(node: ast.AST | None) -> Data:
    """Return the data that an expression spells out, or raise `ValueError` if it computes any."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.Constant(value):
            return Numeral(str(value).lower())
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
            return Numeral(-value)
        case ast.Name(name) | ast.Attribute(_, name) if name.lower() in NAMED:
            return Numeral(NAMED[name.lower()])
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return [_of_python(item) for item in items]
        case ast.Dict(keys, values):
            return Pairs(zip(map(_of_python, keys), map(_of_python, values), strict=True))
        case ast.Call(ast.Name("float"), [ast.Constant(str(text))], []):
            return Numeral(text)
        case ast.Call(ast.Name("dict"), [], keywords) if all(each.arg for each in keywords):
            return Pairs((each.arg or "", _of_python(each.value)) for each in keywords)
        case ast.Call(ast.Name("set" | "list"), [], []):
            return []
        case ast.Call(ast.Name("set" | "list" | "dict"), [inner], []):
            return _of_python(inner)
        case ast.Call(function, [inner], []) if _last_name(function) in WRAPPERS:
            return _of_python(inner)
    raise ValueError


def _changed_names(tree: ast.Module) -> Iterator[str]:
    """Yield the names that the program's own statements change, as `graph["A"]["B"] = 4` does."""
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            continue
        for node in ast.walk(statement):
            target: ast.AST | None = None
            if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
                target = node
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                changes = ("append", "add", "update", "extend", "pop", "remove", "connect")
                target = node.func.value if node.func.attr.startswith(changes) else None
            while isinstance(target, ast.Subscript):
                target = target.value
            if target:
                yield _last_name(target)
