"""Loads a person's file, and then calls their search once for each request."""

import dis
import inspect
import traceback
from contextlib import redirect_stdout
from importlib import import_module
from types import ModuleType
from typing import Any

from core.guest.child import Host
from core.tester.child import arguments, loading, results
from core.tester.child.timer import Late, limited
from core.tester.conventions import Conventions

GRACE = 0.7
"""Code that cannot be interrupted has this many more seconds, and then the process ends."""


def serve(host: Host) -> None:
    named, skipped_lines = host.receive()
    module, faults, reset = loading.load(host, skipped_lines)
    numbers = [value for value in vars(module).values() if type(value) is int]
    host.send((_callables(module, named), numbers, faults))
    while True:
        fields, trial, seconds, watched = host.receive()
        if fields["maze"] == "numpy":
            import_module("numpy")  # This is slow, and is no part of the search's time.
        host.allow(seconds + GRACE)
        if (conventions := Conventions(**fields)).reset:
            exec(reset, vars(module))
        looks: list[Any] = []
        answer: dict[str, Any]
        try:
            with limited(seconds), redirect_stdout(printed := results.Printed()):
                given = arguments.Given(module, conventions, trial, looks if watched else None)
                value, owner = _call(module, conventions, given)
                paths = results.paths_in(value, given.start, given.goal, conventions.axes, owner)
            if value is None or value is True:
                paths |= printed.paths(given.goal)
            answer = {"ending": "returned", "paths": paths, "words": results.described(value)}
        except BaseException as error:
            ending = "late" if isinstance(error, Late) else _ending(error)
            _, source, line, words = host.explain(error)
            answer = {"ending": ending, "words": words, "source": source, "line": line}
        host.send({**answer, "looks": looks})


def _ending(error: BaseException) -> str:
    """Tell an exception that a `raise` statement meant from one that Python raised."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    meant = dis.opname[frame.f_code.co_code[frame.f_lasti]] == "RAISE_VARARGS"
    return "raised" if meant and isinstance(error, Exception) else "crashed"


def _parameters(function: Any) -> list[inspect.Parameter]:
    try:
        every = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def _callables(module: ModuleType, named: str) -> dict[str, list[tuple[str, bool]]]:
    """Return each function, class and method, with its parameters and whether they are needed."""
    found = {}
    for name, thing in list(vars(module).items()):
        own = getattr(thing, "__module__", None) == module.__name__
        if callable(thing) and (own or name == named.partition(".")[0]):
            found[name] = _parameters(thing)
            for key in dir(thing) if isinstance(thing, type) else ():
                method = inspect.getattr_static(thing, key, None)
                if isinstance(method, staticmethod | classmethod):
                    found[f"{name}.{key}"] = _parameters(getattr(thing, key))
                elif inspect.isfunction(method) and not key.startswith("__"):
                    found[f"{name}.{key}"] = found[name] + _parameters(method)[1:]
    return {name: [(p.name, p.default is p.empty) for p in each] for name, each in found.items()}


def _call(module: ModuleType, conventions: Conventions, given: arguments.Given) -> tuple[Any, Any]:
    """Return what the search returned and, if it is a method, its object."""
    roles = iter(conventions.arguments)

    def call(function: Any) -> Any:
        in_order, by_name = [], {}
        for parameter, role in zip(_parameters(function), roles, strict=False):
            value = parameter.default if role == "default" else given.value(role)
            if parameter.kind == parameter.KEYWORD_ONLY:
                by_name[parameter.name] = value
            else:
                in_order.append(value)
        return function(*in_order, **by_name)

    name, _, method = conventions.function.partition(".")
    thing = getattr(module, name)
    if not method:
        return call(thing), None
    owner = call(thing) if inspect.isfunction(inspect.getattr_static(thing, method)) else thing
    return call(getattr(owner, method)), owner
