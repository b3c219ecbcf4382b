"""Mazes drawn with posts and dashes, as micromouse contests publish them.

Maze cell i,j is grid cell 2i+1,2j+1, and the walls and posts take the cells between.
"""

import re

import numpy as np

from core.errors import fault, on_line, quoted
from core.spaces.grid import regions
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.formats.rows import Line
from core.spaces.grid.formats.text import read_head
from core.spaces.grid.model import Grid, check_size
from core.spaces.head import HEAD_LINES
from core.spaces.hints import Hints
from core.spaces.source import lines_of
from core.spaces.values import Parsers

POSTS = re.compile(r"([ \t]*+)[oO+]((?:-{1,9}+| {1,9}+)[oO+])(?:(?:-++| ++)[oO+])*+\s*+")


def claims(text: str) -> bool:
    lines = text[:60_000].splitlines()[: HEAD_LINES + 3]
    return any("-" in line and POSTS.fullmatch(line) for line in lines) and "|" in text


def read(text: str, source: str, keys: Parsers, hints: Hints) -> GridDraft:
    lines = [Line(*pair) for pair in enumerate(lines_of(text, source), 1) if pair[1].strip()]
    first, top = next((i, m) for i, line in enumerate(lines) if (m := POSTS.fullmatch(line.text)))
    last = max(i for i, line in enumerate(lines) if re.match(r"\s*+(\||[oO+][- ])", line.text))
    draft = GridDraft(source, Grid.empty(1, 1), imported=True)
    read_head([Line(n, words.strip()) for n, words in lines[:first]], draft, keys)
    indent, pitch, rows = len(top[1]), len(top[2]), lines[first : last + 1]
    across = len(top[0].strip()) // pitch
    with on_line(source, rows[0].number):
        check_size(2 * across + 1, len(rows))
    if len(rows) % 2 == 0 or len(rows) < 3:
        raise fault(source, rows[-1].number, "the maze must end with a row of posts")
    texts = [_checked(row, y, indent, pitch, across, source) for y, row in enumerate(rows)]
    marks = np.frombuffer("".join(texts).encode(), np.uint8).reshape(len(rows), -1)
    insides = marks[:, :-1].reshape(len(rows), across, pitch)[:, :, 1:]
    walls = np.zeros((len(rows), 2 * across + 1), bool)
    walls[:, ::2] = marks[:, ::pitch] != ord(" ")
    walls[::2, 1::2] = insides[::2, :, 0] == ord("-")
    draft.ground = Grid((~walls).view(np.uint8))
    starts, goals = np.zeros((2, *walls.shape), bool)
    starts[:, 1::2] = (insides == ord("S")).any(2)
    goals[:, 1::2] = ((insides == ord("G")) | (insides == ord("E"))).any(2)
    for y, x in np.argwhere(starts)[:2].tolist():
        if draft.keys.setdefault("start", (x, y)) != (x, y):
            raise fault(source, rows[y].number, "two starts: a maze has one S")
    draft.offer(goals)
    # In a contest the mouse runs from the bottom left corner to the middle.
    middle = (across - 1) | 1, (len(rows) // 2 - 1) | 1
    draft.likely = regions.doors(walls) or {"start": (1, len(rows) - 2), "goal": middle}
    return draft


def _checked(row: Line, y: int, indent: int, pitch: int, across: int, source: str) -> str:
    inside = pitch - 1
    if y % 2:
        shape = rf"(?:[| ][ SGE*.]{{{inside}}})*+[| ]"
        wanted = "| between cells, and S or G in them"
    else:
        shape = rf"(?:[O+ ](?:-{{{inside}}}| {{{inside}}}))*+[O+ ]"
        wanted = f"posts with {'-' * inside} or spaces between them"
    text = row.text[indent:].rstrip().upper().ljust(across * pitch + 1)
    fits = re.match(shape, text)
    if len(text) > across * pitch + 1 or not fits or fits.end() < len(text):
        found = quoted(row.text[indent + (fits.end() - 1 if fits else 0) :].rstrip())
        raise fault(source, row.number, f"expected {wanted}, in line with the top, not {found}")
    return text
