"""The text of a layout, in whichever space."""

import re
from contextlib import suppress
from typing import Any

from core.errors import LabError
from core.files import keys
from core.layout import Layout
from core.spaces.draft import Draft
from core.spaces.hints import NO_HINTS, Hints
from core.spaces.source import within_limit
from core.spaces.space import Space
from core.spaces.table import DEFAULT_SPACE, SPACES, space_of

SPACE_KEY = re.compile(
    r'(?:^|[\r\n])[ \t"\ufeff]*+space[ \t]*+:[ \t,;]*+(\w++)[ \t",;]*+(?=[\r\n]|$)', re.I
)
HEAD_LENGTH = 1 << 21


def _through_the_keys(head: str) -> str:
    """Up to the end of the last line with a colon. Searching a large grid would hold up a frame."""
    if (colon := head.rfind(":")) < 0:
        return ""
    return head[: head.find("\n", colon) + 1 or None]


def read(words: str, source: str = "the layout", hints: Hints = NO_HINTS) -> Draft:
    """Any text gives a draft, or a `LabError` that names the line and the cause."""

    def as_space(space: Space[Any]) -> Draft:
        return space.read(words, source, keys.of(space), hints)

    if not words.strip():
        raise LabError(f"{source} is empty")
    if hints.space:
        return as_space(SPACES[hints.space])
    key = SPACE_KEY.search(_through_the_keys(words[:HEAD_LENGTH]))
    if named := SPACES.get(key[1].lower()) if key else None:
        try:
            hints = hints.but(space=named.key)
            return as_space(named)
        except LabError:
            with suppress(LabError):  # It may be from before the key had a meaning.
                if named is not DEFAULT_SPACE and (draft := as_space(DEFAULT_SPACE)).layout():
                    return draft
            raise
    for space in SPACES.values():
        if space.is_declared(words, hints):
            return as_space(space)
    for space in SPACES.values():
        if space.claims(words, hints):
            return as_space(space)
    try:
        return as_space(DEFAULT_SPACE)
    except LabError as error:
        for space in SPACES.values():
            if space is not DEFAULT_SPACE and space.recognises(words):
                return as_space(space)
        refusal = error if DEFAULT_SPACE.recognises(words) else unknown(source)
        return DEFAULT_SPACE.read_loosely(words, source, keys.of(DEFAULT_SPACE), hints, refusal)


def unknown(source: str) -> LabError:
    """Return the error for a file that no reader recognises."""
    kinds = "; ".join(f"{space.title.lower()} ({space.opens})" for space in SPACES.values())
    return LabError(f"{source} is not a kind of file that A* Lab opens. It opens {kinds}")


def write(layout: Layout) -> str:
    """Return text that reads back as exactly this layout, or refuse if it would be too large."""
    return within_limit(space_of(layout).write(layout), "as text, this layout")


def draft_of(layout: Layout) -> Draft:
    """A layout, open again to options."""
    return space_of(layout).draft_type.of(layout)
