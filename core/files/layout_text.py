"""Reading and writing the text of a layout, in any space."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from core.errors import LabError
from core.files import keys
from core.layout import Layout
from core.spaces.draft import Draft
from core.spaces.formats import Format, Likeness, Unrecognised
from core.spaces.hints import NO_HINTS, Hints
from core.spaces.source import within_limit
from core.spaces.space import Space
from core.spaces.table import DEFAULT_SPACE, SPACES, adoptions, space_of

SPACE_KEY = re.compile(
    r'(?:^|[\r\n])[ \t"\ufeff]*+space[ \t]*+:[ \t,;]*+(\w++)[ \t",;]*+(?=[\r\n]|$)', re.I
)
HEAD_LENGTH = 1 << 21


def _through_the_keys(head: str) -> str:
    """Return the text up to its last line with a colon, so that a large grid is not searched."""
    if (colon := head.rfind(":")) < 0:
        return ""
    return head[: head.find("\n", colon) + 1 or None]


def _likeliest(
    words: str, hints: Hints, spaces: Iterable[Space], least: int
) -> Iterator[tuple[Space, Format]]:
    """Yield the formats that a text looks like, likeliest first. Among equals the table decides."""
    later = []
    for space in spaces:
        for kind in space.files.formats:
            if (likeness := kind.likeness(words, hints)) == Likeness.CERTAIN:
                yield space, kind
            elif likeness >= least:
                later.append((likeness, space, kind))
    yield from (each[1:] for each in sorted(later, key=lambda each: -each[0]))


def _read_as(space: Space, kind: Format, words: str, source: str, hints: Hints) -> Draft:
    hints.allow_only(*kind.options)
    return kind.read(words, source, keys.of(space), hints)


def _read_in(space: Space, words: str, source: str, hints: Hints) -> Draft:
    """Read a text whose space is known, as that space's own unless it is likely another's."""
    hints = hints.but(space=space.key)
    likely = (kind for _, kind in _likeliest(words, hints, [space], Likeness.LIKELY))
    return _read_as(space, next(likely, space.files.formats[0]), words, source, hints)


def read(words: str, source: str = "the layout", hints: Hints = NO_HINTS) -> Draft:
    """Read any text as a draft, or raise a `LabError` that names the line and the cause."""
    if not words.strip():
        raise LabError(f"{source} is empty")
    if hints.space:
        return _read_in(SPACES[hints.space], words, source, hints)
    key = SPACE_KEY.search(head := _through_the_keys(words[:HEAD_LENGTH]))
    for space, source_key, adoption in adoptions():
        if (not key or key[1].lower() in (source_key, space.key)) and adoption.in_text.search(head):
            return _read_in(space, words, source, hints)
    if named := SPACES.get(key[1].lower()) if key else None:
        try:
            return _read_in(named, words, source, hints)
        except LabError:
            with suppress(LabError):  # It may be from before the key had a meaning.
                if (draft := _read_in(DEFAULT_SPACE, words, source, hints)).layout():
                    return draft
            raise
    for space, kind in _likeliest(words, hints, SPACES.values(), Likeness.FAINT):
        with suppress(Unrecognised):
            return _read_as(space, kind, words, source, hints)
    raise unknown(source)


def unknown(source: str) -> LabError:
    """Return the error for a file that no format recognises."""
    titles = ((space.title.lower(), _titles(space)) for space in SPACES.values())
    kinds = "; ".join(f"{name} ({own})" if own else name for name, own in titles)
    return LabError(f"{source} is not a kind of file that A* Lab opens. It opens {kinds}")


def _titles(space: Space) -> str:
    titles = [kind.title for kind in space.files.formats] + [k.title for k in space.files.others]
    return ", ".join(filter(None, titles))


def write(layout: Layout) -> str:
    """Return text that reads back as exactly this layout, or refuse if it would be too large."""
    return within_limit(space_of(layout).files.write(layout), "as text, this layout")


def draft_of(layout: Layout) -> Draft:
    """Return a layout as a draft, so that options can be applied to it again."""
    return space_of(layout).draft.of(layout)
