"""Layout files: optional `key: value` lines, then the grid."""

import re
from collections import Counter

import numpy as np

from core import spreadsheets
from core.errors import fault, quoted
from core.search import cost
from core.search.cost import Bytes
from core.spaces import head as heads
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.formats.rows import LONGEST_LINE, Line, plain_rows, separator
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, WALL, Grid
from core.spaces.head import HEAD_LINES, KEY_LINE
from core.spaces.source import lines_of
from core.spaces.values import Parsers

FLAG_MARKS = {"start": "SsAa", "goal": "GgEeBb"}
LETTERS = "SAGEBX"
UNKNOWN_MARK = re.compile(rf"[^.#0-9{LETTERS}{LETTERS.lower()}]")
OWN_ROW = re.compile(r"[.#2-9SG]+")


def read(text: str, source: str, keys: Parsers, kind: type[GridDraft] = GridDraft) -> GridDraft:
    """Read a layout file, or raise a `LabError` that names the line and the cause."""
    lines = [Line(*pair) for pair in enumerate(lines_of(text, source), 1)]
    mark = separator(lines)
    head, body = _split(lines, mark, source)
    draft = kind(source, Grid.empty(1, 1))
    read_head(head, draft, keys)
    rows = plain_rows(body, mark, source, draft.warnings, draft.keys.get("wall"))
    marks = _checked(rows, source)
    draft.lines["body"] = rows[0].number
    typed = [line.text.strip() for line in body if line.text.strip()]
    draft.own_form = (
        all(is_key(line.text) for line in head)
        and typed == [row.text for row in rows]
        and all(map(OWN_ROW.fullmatch, typed))
    )
    draft.ground = Grid(_cells(marks, rows, draft.keys.pop("wall", None), source))
    _find_flags(marks, rows, draft)
    draft.own_form &= "start" in draft.keys
    return draft


def resembles_one(text: str) -> bool:
    """Return whether a text was meant for a grid: it has only keys, or mostly a grid's marks."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()][:300]
    lines = lines[: 20 + sum(is_key(line.strip()) for line in lines)]
    rows = ["".join(re.split(r'[\s,;"]+', line)) for line in lines if not is_key(line.strip())]
    if lines and not rows:
        return any(re.match(r"(?i)\s*(space|name|moves|start|goal)\s*:", line) for line in lines)
    marked = [row for row in rows if 2 * len(UNKNOWN_MARK.findall(row)) <= len(row)]
    if any(re.search(r"\d\.\d", line) for line in lines) and not re.search(
        r"#|\.\.", "".join(rows)
    ):
        return False
    is_block = len(rows) > 1 and len({*map(len, rows)}) == 1 and len({*"".join(rows)}) <= 8
    worded = sum(bool(re.search(r"[^\W\d_]{3}", row)) for row in rows if UNKNOWN_MARK.search(row))
    return is_block or (2 * len(marked) >= len(rows) and worded <= max(2, len(rows) / 5))


def write(layout: GridLayout) -> str:
    marks, keyed = with_flags(layout)
    own, headed = layout.settings, []
    for flag, heading in (("start", own.start_heading), ("goal", own.goal_heading)):
        if heading is not None and not (flag == "goal" and layout.other_goals):
            headed.append(
                (flag, f"{layout.label(getattr(layout, flag))},{cost.number(heading, 9)}")
            )
    plain = layout.searched_with(start_heading=None, goal_heading=None)
    plain = plain.but(extras=(*headed, *layout.extras))
    keyed = [flag for flag in keyed if flag not in dict(headed)]
    return heads.write(plain, keyed, lambda it: " ".join(map(layout.label, it))) + as_lines(marks)


def with_flags(layout: GridLayout) -> tuple[Bytes, list[str]]:
    """Return the grid's marks, and the flags that need a key because their cell is in use."""
    marks, keyed = marks_of(layout.grid), []
    for flag, cells in (("start", [layout.start]), ("goal", layout.goals)):
        if layout.start in layout.goals or any(layout.grid[cell] != PLAIN for cell in cells):
            keyed.append(flag)
            continue
        for x, y in cells:
            marks[y, x] = ord(FLAG_MARKS[flag][0])
    return marks, keyed


def marks_of(grid: Grid) -> Bytes:
    return np.frombuffer(b"#.23456789", np.uint8).take(grid.cells)


def as_lines(marks: Bytes) -> str:
    return np.pad(marks, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().decode("ascii")


def _split(lines: list[Line], mark: str | None, source: str) -> tuple[list[Line], list[Line]]:
    """Return the lines of keys and titles, and then the lines of the grid."""
    last_row = next((line for line in reversed(lines) if line.text.strip()), lines[0])
    width = _width(last_row.text, mark)
    head: list[Line] = []
    for line in lines:
        words = line.text.strip()
        if not words.strip(f" {mark or ''}"):
            continue  # Blank if a key or a title follows; otherwise it is left to the grid.
        if mark and len(words) <= LONGEST_LINE:
            words = mark.join(spreadsheets.cells(line.text.strip(" "), mark)).strip(f" {mark}")
            words = words.replace(f":{mark}", ": ", 1).replace("\t", ",")
        if not is_key(words) and not _is_title(words, _width(line.text, mark) == width):
            break
        if len(head) == HEAD_LINES:
            raise fault(source, line.number, "this does not look like a layout: no grid has begun")
        head.append(Line(line.number, words))
    return head, lines[head[-1].number if head else 0 :]


def _width(text: str, mark: str | None) -> int:
    return text.count(mark) + 1 if mark else len(text.strip())


def is_key(words: str) -> bool:
    """Return whether a line is a key, such as 'base: 1', and no mistyped row, such as 'S:..'."""
    match = KEY_LINE.fullmatch(words)
    return bool(match and (UNKNOWN_MARK.search(match[1].strip()) or match[2][:1] in ("", " ")))


def _is_title(words: str, as_wide_as_a_row: bool) -> bool:
    """Return whether a line is words. In doubt it is a row, so that it cannot vanish unseen."""
    words = words[:LONGEST_LINE]
    letters = [letter for letter in words.upper() if letter.isalpha()]
    foreign = set(letters) - set(LETTERS)
    if not foreign or not re.search(r"[^\W\d_]{2}", words):
        return False
    walls = letters.count("X")
    if words.count(".") + words.count("#") + walls >= len(letters) - walls:
        return False
    lone_marks = re.search(r"(^|[,;])[.#\w]?[,;]|[,;][.#\w]?$", words)
    spaced_words = re.search(r"[^\W\d_]{3} | [^\W\d_]{3}", words)
    marked = "." in words or "#" in words
    if lone_marks and as_wide_as_a_row:
        return False
    return bool(spaced_words) or not (marked or (as_wide_as_a_row and len(foreign) < 2))


def read_head(head: list[Line], draft: GridDraft, keys: Parsers) -> None:
    for number, words in head:
        if is_key(words):
            heads.read_key(draft, number, words, keys)
    draft.keys = draft.in_cells(draft.keys)
    if titles := [line.text for line in head if not is_key(line.text)]:
        draft.keys.setdefault("name", titles[0])


def _checked(rows: list[Line], source: str) -> Bytes:
    """Return the rows as an array of characters, after checking every mark and length."""
    width = Counter(len(row.text) for row in rows).most_common(1)[0][0]
    for number, text in rows:
        if unknown := UNKNOWN_MARK.search(text):
            if is_key(text):
                raise fault(source, number, "a key: value line must stand above the grid")
            where = f"unknown mark {quoted(unknown[0])} at x = {unknown.start()}"
            raise fault(source, number, f"{where}; use . # S G or 1 to 9")
        if len(text) != width:
            cause = f"this row has a length of {len(text)} cells, but the others have {width}"
            raise fault(source, number, cause)
    joined = "".join(row.text for row in rows).encode("ascii")
    return np.frombuffer(joined, np.uint8).reshape(len(rows), width)


def _cells(marks: Bytes, rows: list[Line], wall: str | None, source: str) -> Bytes:
    value = np.full(128, PLAIN, np.uint8)
    value[list(b"23456789")] = range(2, 10)
    value[list(b"#Xx")] = WALL
    if wall:
        value[ord(wall)] = WALL
    elif zero := next((row for row in rows if "0" in row.text), None):
        if any(re.search(r"[.#2-9]", row.text) for row in rows):
            cause = "unknown mark '0'; terrain is 1 to 9, or add 'wall: 0' if 0 is a wall"
        else:
            cause = "a grid of 0s and 1s can be read both ways; add 'wall: 1' or 'wall: 0' above it"
        raise fault(source, zero.number, cause)
    return value[marks]


def _find_flags(marks: Bytes, rows: list[Line], draft: GridDraft) -> None:
    for flag, letters in FLAG_MARKS.items():
        marked = np.isin(marks, list(letters.encode()))
        # Goals of different letters are more likely a slip, or a maze's other furniture.
        is_one_letter = len(set(marks[marked].tobytes().upper())) == 1
        if flag == "goal" and flag not in draft.keys and is_one_letter:
            draft.offer(marked)
            draft.lines[flag] = rows[int(marked.any(axis=1).argmax())].number
            continue
        for y, x in np.argwhere(marked)[:2].tolist():
            if draft.keys.setdefault(flag, (x, y)) != (x, y):
                cause = f"two {flag}s: one at {x},{y}, and one on line {draft.lines[flag]}"
                raise fault(draft.source, rows[y].number, cause)
            draft.lines[flag] = rows[y].number
