"""Finds everything that could be a path in whatever a person's search returned."""

import io
import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, islice
from numbers import Real
from typing import Any

from core.tester.conventions import PRINTED, X_Y

LONGEST = 5000
PLACES = ("position", "pos", "state", "point", "coords", "coord", "cell", "location", "loc", "name")
PAIRS = (("x", "y"), ("row", "col"), ("row", "column"), ("r", "c"), ("i", "j"))
PARENTS = ("parent", "previous", "prev", "came_from", "predecessor")
WAYS = {"up u north n": (0, -1), "down d south s": (0, 1), "left l west w": (-1, 0)}
WAYS |= {"right r east e": (1, 0)}


class Printed(io.StringIO):
    """This keeps the first of what is printed, since some searches only print their path."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < 20 * LONGEST else len(text)

    def paths(self, goal: Any) -> dict[str, Any]:
        pairs = re.findall(r"[(\[](-?\d{1,4}), ?(-?\d{1,4})[)\]]", self.getvalue())
        cells = [(int(one), int(other)) for one, other in pairs]
        return {PRINTED: cells} if cells and isinstance(goal, tuple) else {}


def described(value: Any) -> str:
    return reprlib.repr(value)[:80]


def paths_in(value: Any, start: Any, goal: Any, axes: str, owner: Any = None) -> dict[str, Any]:
    """Return lists of nodes, each under a name for where it was found, such as `result[0]`."""
    value = _listed(value)
    places = {"result": value}
    if isinstance(value, tuple | list) and len(value) <= 8:
        places |= {f"result[{index}]": item for index, item in enumerate(value)}
    for prefix, holder in (("result", value), ("self", owner)):
        fields = islice(_fields(holder).items(), 40)
        places |= {f"{prefix}.{key}": item for key, item in fields if isinstance(key, str)}
    found = {}
    for place, item in places.items():
        items = _unwound(_listed(item), goal)
        if items is None:
            continue
        nodes = [_node(each, type(goal)) for each in items]
        if None not in nodes:
            found[place] = nodes
        if isinstance(goal, tuple) and (steps := _steps(items, nodes, axes)):
            cells = accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=start)
            found[f"{place} as moves"] = list(cells)
    return found


def _listed(value: Any) -> Any:
    return list(islice(value, LONGEST)) if isinstance(value, Iterator) else value


def _fields(thing: Any) -> Mapping[Any, Any]:
    if isinstance(thing, Mapping):
        return thing
    slots = {key: getattr(thing, key, None) for key in getattr(thing, "__slots__", ())}
    return {**slots, **getattr(thing, "__dict__", {})}


def _unwound(value: Any, goal: Any) -> list[Any] | None:
    """Return the items of a sequence, or follow parents from a last node or in a dictionary."""
    if isinstance(value, Mapping):
        chain = [goal] if goal in value else []
        while chain and len(chain) < LONGEST:
            parent = _node(value.get(chain[-1]), type(goal))
            if parent in (None, chain[-1]):
                break
            chain.append(parent)
        return chain[::-1]
    if link := next((key for key in PARENTS if key in _fields(value)), None):
        chain = [value]
        while (parent := _fields(chain[-1]).get(link)) is not None and len(chain) < LONGEST:
            chain.append(parent)
        return chain[::-1]
    is_sequence = isinstance(value, Iterable) and getattr(value, "shape", None) != ()
    return list(islice(value, LONGEST)) if is_sequence and not isinstance(value, set) else None


def _node(thing: Any, kind: type, depth: int = 0) -> Any:
    """Return a thing as a cell or, if `kind` is `str`, as a graph's state. Otherwise None."""
    if isinstance(thing, str):
        return str(thing) if kind is str and len(thing) == 1 else None
    if thing is None or isinstance(thing, Real) or depth > 2:
        return None
    thing = thing.tolist() if hasattr(thing, "tolist") else thing
    if isinstance(thing, tuple | list):
        if len(thing) not in (2, 3):
            return None
        if kind is tuple and all(isinstance(n, Real) and n % 1 == 0 for n in thing[:2]):
            return int(thing[0]), int(thing[1])
        return _node(thing[0], kind, depth + 1)

    def get(key: str) -> Any:
        return thing.get(key) if isinstance(thing, Mapping) else getattr(thing, key, None)

    inner = [*map(get, PLACES), *((get(one), get(other)) for one, other in PAIRS)]
    return next(filter(None, (_node(each, kind, depth + 1) for each in inner)), None)


def _steps(items: list[Any], nodes: list[Any], axes: str) -> list[Any] | None:
    """Read a path as moves, such as `"RRD"`, `["up", "left"]` or `[(0, 1), (1, 0)]`."""
    if all(node and max(map(abs, node)) == 1 for node in nodes):
        return nodes
    way = 1 if axes == X_Y else -1
    named = {word: step[::way] for words, step in WAYS.items() for word in words.split()}
    steps = [named.get(item.lower()) if isinstance(item, str) else None for item in items]
    return None if None in steps else steps
