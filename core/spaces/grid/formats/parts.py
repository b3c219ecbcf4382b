"""Reading the nested parts of a level editor's file, any of which may be missing or damaged."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from core.errors import LabError, prefixed, quoted

Part = dict[str, Any]
"""A part is a map, a level, a layer, a tileset, a tile or an object, as JSON has it."""
OPENS_JSON = re.compile(r"(?:\s*+(?:```|//|#).*+)*+\s*+\{")
"""This skips any fence or comment, so that such a file is refused and not read as an array."""
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


@contextmanager
def expecting(kind: str, source: str) -> Iterator[None]:
    """Turn the errors that come of a missing or misshapen part into one message."""
    try:
        yield
    except DAMAGE as error:
        is_key = isinstance(error, KeyError) and len(str(error)) < 40
        cause = f"{error} is missing" if is_key else "a part has the wrong form"
        raise LabError(f"{source} is not a whole {kind}: {cause}") from error


def number(part: Part, key: str, default: float | None = 0) -> float:
    """Return a part's number. With a default of None, it must have one."""
    value = float(part[key] if default is None else part.get(key, default))
    if not abs(value) < 1e9:
        raise ValueError(key)
    return value


@contextmanager
def in_layer(name: str, source: str) -> Iterator[None]:
    """Name the file and the layer in any error that comes of reading that layer."""
    where = f"{source}, layer {quoted(name)}"
    with expecting("layer", where), prefixed(f"{where}: "):
        yield
