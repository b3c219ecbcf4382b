"""The kinds of file that say what they are: DOT, GraphML, Mermaid, and data in JSON or Python."""

import re
from collections.abc import Callable
from typing import NamedTuple

from core.spaces.graph.formats import dictionary, dot, graphml, mermaid
from core.spaces.graph.formats.draft import GraphDraft
from core.spaces.hints import Hints

FENCED = re.compile(r"^```[\w ]*+\r?\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Format(NamedTuple):
    recognises: Callable[[str, Hints], bool]
    read: Callable[[str, GraphDraft, Hints], GraphDraft]


FORMATS = [Format(kind.recognises, kind.read) for kind in (dot, graphml, mermaid, dictionary)]


def _unfenced(text: str) -> str:
    """Return the one block of code in a chat or a Markdown page, with its lines where they were."""
    text = text.removeprefix("\ufeff")
    if text.count("```") != 2 or not (block := FENCED.search(text)):
        return text
    return "\n" * text.count("\n", 0, block.start(1)) + block[1]


def format_of(text: str, hints: Hints) -> Format | None:
    if hints.wall is not None or hints.floor is not None:
        return None
    code = _unfenced(text)
    return next((kind for kind in FORMATS if kind.recognises(code, hints)), None)


def read(kind: Format, text: str, source: str, hints: Hints) -> GraphDraft:
    hints.allow_only("column", *["layer"] * (kind.read is dictionary.read))
    return kind.read(_unfenced(text), GraphDraft(source, None, imported=True), hints)
