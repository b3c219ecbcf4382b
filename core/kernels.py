"""Loads the kernels: compiled versions of plain Python code, which are optional but faster."""

import os
from functools import cache
from importlib import import_module
from typing import Any

NOT_BUILT = "Large searches will be slow: install again with a C compiler, or from a wheel."


@cache
def _built(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        return None


def load(name: str) -> Any:
    """Return a compiled module, or None if it was not built or ASTAR_LAB_PURE is set."""
    return None if os.environ.get("ASTAR_LAB_PURE") else _built(name)


def are_built() -> bool:
    """Return whether the install compiled the kernels. They are all made by one compiler."""
    return _built("core.spaces.grid.kernel._grid_search") is not None
