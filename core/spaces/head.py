"""The `key: value` lines with which a layout file of any space begins."""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

from core.errors import LabError, fault, quoted
from core.layout import Layout, Place
from core.spaces.draft import Draft
from core.spaces.level_keys import LEVEL_KEYS
from core.spaces.values import Parsers

KEY_LINE = re.compile(r"([^\W\d][\w -]{0,60}):(.*)", re.DOTALL)
MAX_HEAD = 200
"""At most this many keys are kept without being understood."""
HEAD_LINES = MAX_HEAD + 50
"""Saving adds keys of our own to those, and what was saved must open again."""
NEWER_KEYS = ("space", "revisit", "goal-test", "formula", "visit", *LEVEL_KEYS)
"""An older file may have used these for something else, so a senseless value is only kept."""


def read_key(draft: Draft, number: int, words: str, keys: Parsers) -> None:
    typed, _, text = (part.strip() for part in words.partition(":"))
    key = typed.lower()
    if len(draft.extras) == HEAD_LINES:
        raise fault(draft.source, number, "this does not look like a layout: it has too many keys")
    try:
        if key not in keys:
            raise LabError(f"unknown key {quoted(typed)}")
        value = keys[key](key, text)
    except LabError as error:
        if key in keys and key not in (*NEWER_KEYS, *draft.newer_keys):
            raise fault(draft.source, number, str(error)) from error
        if sum(kept.lower() not in LEVEL_KEYS for kept, _ in draft.extras) == MAX_HEAD:
            cause = f"this does not look like a layout: more than {MAX_HEAD} keys are unknown"
            raise fault(draft.source, number, cause) from error
        draft.extras += ((typed, text),)
        kept = f"{error}; it is kept, and has no effect"
        draft.warnings.append(f"{draft.source}, line {number}: {kept}")
        return
    if key in LEVEL_KEYS:
        draft.extras += ((typed, text),)
        return
    name = key.replace("-", "_")
    if draft.keys.setdefault(name, value) != value:
        cause = f"{key} was already given, differently, on line {draft.lines[name]}"
        raise fault(draft.source, number, cause)
    draft.lines[name] = number


def write(layout: Layout, flags: Iterable[str], places: Callable[[Iterable[Place]], str]) -> str:
    """Return a line for each key that is not at its default, and for each of `flags`."""
    head = [(key, value) for key, value in (("name", layout.name), ("note", layout.note)) if value]
    for setting in fields(layout.settings):
        value: Any = getattr(layout.settings, setting.name)
        if value != setting.default:
            text = places(value) if setting.name == "landmarks" else str(value)
            text = text.removesuffix(".0") if isinstance(value, float) else text
            head.append((setting.name.replace("_", "-"), text))
    head += [(flag, places(layout.goals if flag == "goal" else [layout.start])) for flag in flags]
    head += [("visit", layout.visit)] * (layout.visit != Layout.visit)
    return "".join(f"{key}: {value}".rstrip() + "\n" for key, value in (*head, *layout.extras))
