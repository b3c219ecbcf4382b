"""Caches for values that are slow to work out from an immutable object, such as a graph.

A value is stored on that object, its *owner*, as `functools.cached_property` would store it, so it
is freed with its owner. `dataclasses.replace` makes an owner with nothing cached. No lock is taken:
if two threads ask at once, both do the work, and neither waits.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar, TypeVarTuple

Owner = TypeVar("Owner")
Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


def _caches(owner: Any) -> dict[object, Any]:
    caches: dict[object, Any] | None = getattr(owner, "_caches", None)
    return vars(owner).setdefault("_caches", {}) if caches is None else caches


def cached(function: Callable[[Owner, *Arguments], Value]) -> Callable[[Owner, *Arguments], Value]:
    """Cache every result of a function for as long as its first argument lives."""

    @wraps(function)
    def wrapper(owner: Owner, *arguments: *Arguments) -> Value:
        results: dict[object, Value] = _caches(owner).setdefault(wrapper, {})
        if arguments not in results:
            results[arguments] = function(owner, *arguments)
        return results[arguments]

    return wrapper


class Latest(Generic[Value]):
    """A cache that holds one value for each owner, with the key that it was worked out for.

    Set `costs_only` if the value depends only on its owner's nodes and the costs of its steps.
    """

    def __init__(self, costs_only: bool = False) -> None:
        self.costs_only = costs_only

    def get(self, owner: object, key: object = ()) -> Value | None:
        """Return the owner's value, or None if it has none for this key."""
        held: tuple[object, Value] | None = _caches(owner).get(self)
        return held[1] if held and held[0] == key else None

    def put(self, owner: object, value: Value, key: object = ()) -> Value:
        """Replace the owner's value, and return the new one."""
        _caches(owner)[self] = key, value
        return value


def inherit(new: Owner, old: Owner, *functions: object, same_costs: bool = False) -> Owner:
    """Give an edited owner the results of these `cached` functions, and return it.

    With `same_costs`, it also gets the value of every `Latest` that depends on costs only.
    """
    for cache, held in _caches(old).copy().items():
        if cache in functions or (same_costs and isinstance(cache, Latest) and cache.costs_only):
            _caches(new)[cache] = held
    return new


def share(new: Owner, old: Owner) -> Owner:
    """Make a copy use the very caches of its original, and return it."""
    vars(new)["_caches"] = _caches(old)
    return new
