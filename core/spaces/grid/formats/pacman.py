"""The Pac-Man mazes of AI courses: % is a wall, P the start, and each dot a goal."""

import re

from core.errors import fault, quoted
from core.spaces.grid.formats import marks, tiles
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.model import Grid
from core.spaces.hints import Hints
from core.spaces.values import Parsers

UNKNOWN_MARK = re.compile(r"[^%P.OG1-4 ]", re.IGNORECASE)
"""Besides walls, dots and P, a maze may have O for a capsule, and G or a digit for a ghost."""


def claims(text: str) -> bool:
    """Return whether a text is a Pac-Man maze. One with an S only uses % for its walls."""
    rows = re.findall(r"(?m)^[ \t]*+%.*%", text[-20_000:].replace("\r", "\n"))
    body = "".join(rows)
    odd = len(UNKNOWN_MARK.findall(body))
    return len(rows) > 1 and odd <= 1 and not re.search(r"(?m)^[ \t]*+%.*[Ss]", text)


def read(text: str, source: str, keys: Parsers, hints: Hints) -> GridDraft:
    draft, body = marks.head_and_body(text, source, keys)
    rows = marks.padded(body, source)
    width = len(rows[-1].text.rstrip())
    for number, row in rows:
        if unknown := UNKNOWN_MARK.search(row):
            cause = f"unknown mark {quoted(unknown[0])}; a Pac-Man maze has % P . o and G"
            raise fault(source, number, cause)
        # A short row may be a tunnel, whose spaces an editor has trimmed.
        if (length := len(row.rstrip())) > width or (length < width and row.startswith("%")):
            raise fault(source, number, f"this row has {length} cells, but the last has {width}")
    found = tiles.from_rows(rows, source)
    draft.ground = Grid((~found.where("%")).view("uint8"))
    if found.counts.get("P", 0) > 1:
        lines = [number for number, row in rows for _ in range(row.upper().count("P"))]
        raise fault(source, lines[1], f"two starts: there is also a P on line {lines[0]}")
    if "P" in found.counts:
        draft.keys.setdefault("start", draft.ground.cell(int(found.where("P").argmax())))
    draft.offer(found.where("."))
    return draft
