"""A puzzle as text: its keys, and then a line for each row of tiles."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import isqrt

from core.errors import LabError, fault, prefixed, quoted
from core.spaces import head
from core.spaces.draft import Draft
from core.spaces.hints import NO_HINTS, Hints
from core.spaces.puzzle.frame import BLANK, LONGEST_SIDE, SHORTEST_SIDE, Frame, Tiles, sign_of
from core.spaces.puzzle.layout import Boards, PuzzleLayout, PuzzleSettings
from core.spaces.source import lines_of
from core.spaces.values import Parsers

MOST_LINES, LONGEST_ROW = 1000, 400
BLANKS = ("_", "__", "0", "00", "")
ROW_END = re.compile(r"/|[\])] *,? *[\[(]")
FIRST_FIELD = re.compile(r'"([^"]*)"[,;]*|([^"]*?:.*?)[,;]+')
"""This matches a key as a spreadsheet saves it."""
BARE_BOARD = re.compile(r'(?:\s*\d *[xX×])?[\d_\s,;/|()"\[\]]{4,400}', re.ASCII)
SIZE_LINE = re.compile(r'"?(\d\d?)"?(?:[ ,;\txX×]+"?(\d)"?)?[ ,;\t]*')


def _tile(word: str) -> int:
    if word in BLANKS:
        return BLANK
    if not re.fullmatch(r"\d{1,4}", word, re.ASCII):
        raise LabError(f"{quoted(word)} is not a tile: write a number, or _ for the blank")
    return int(word)


def _words(row: str) -> list[str]:
    """Split a row into tiles. A spreadsheet's empty field is the blank; '724' is three tiles."""
    if len(row) > LONGEST_ROW:
        raise LabError("boards run from 2 × 2 to 4 × 4, and this row is far longer")
    row = re.sub(r'[|"()\[\]]', " ", re.sub(r"\] *, *$", "", row))
    words = [word for field in re.split("[,;\t]", row) for word in field.split() or [""]]
    return list(words[0]) if len(words) == 1 else words


def _check(tiles: Sequence[int]) -> Tiles:
    counts = Counter(tiles)
    absent = [tile for tile in range(1, len(tiles)) if tile not in counts]
    missing = f", and tile {absent[0]} is missing" if absent else ""
    if counts[BLANK] > 1:
        raise LabError(f"there are {counts[BLANK]} blanks{missing}; a board has one")
    for tile, count in counts.items():
        if count > 1:
            raise LabError(f"tile {tile} is repeated{missing or ', and there is no blank'}")
    if not counts[BLANK]:
        raise LabError("there is no blank; write it as _ or 0")
    if absent:
        raise LabError(f"there is no tile {max(tiles)} on a board of {len(tiles)} cells{missing}")
    return tuple(tiles)


def tiles(key: str, text: str) -> Tiles:
    """Read a whole board from one line, as a key or an option gives it."""
    with prefixed(f"in the {key.lstrip('-')}, "):
        words = [word for row in ROW_END.split(text.strip()) for word in _words(row)]
        return _check([*map(_tile, words)])


def _board(rows: Sequence[tuple[int, str]], source: str, like: Frame | None) -> tuple[Frame, Tiles]:
    """Read a board from numbered lines. One row alone is a whole board: square, or else `like`."""
    number = rows[0][0]
    try:
        split = []
        for number, line in rows:  # noqa: B007
            split += [(number, _words(row)) for row in ROW_END.split(line) if row.strip(" [],")]
        if not split:
            raise LabError("there are no tiles")
        while all(len(words) > 1 and words[-1] == "" for _, words in split[:99]) and split[1:]:
            split = [(number, words[:-1]) for number, words in split[:99]]
        width, board = Counter(len(words) for _, words in split).most_common(1)[0][0], list[int]()
        for number, words in split:  # noqa: B007
            board += map(_tile, words)
            if len(words) != width:
                raise LabError(f"this row has {len(words)} cells, and another has {width}")
        number, height = rows[0][0], len(split)
        if height == 1 and like and like.cells == width:
            width, height = like.width, like.height
        elif height == 1 and isqrt(width) ** 2 == width:
            width = height = isqrt(width)
        elif height == 1 and width <= LONGEST_SIDE**2:
            raise LabError(f"{width} cells make no square; give each row a line, or end it with /")
        return Frame(width, height), _check(board)
    except LabError as error:
        raise fault(source, number, str(error)) from error


def _after_size(rows: Sequence[tuple[int, str]], source: str) -> tuple[Frame, Tiles] | None:
    """Return the board if its first line gives its size, as in many courses' files.

    That is its side, its rows and columns, or its number of tiles. The tiles may then be on lines
    of any length.
    """
    if len(rows) < 2 or not (size := SIZE_LINE.fullmatch(rows[0][1])):
        return None
    with suppress(LabError):
        _board(rows, source, None)
        return None  # It is a row of a narrow board.
    first, second = int(size[1]), int(size[2] or size[1])
    if not size[2] and first in (8, 9, 15, 16):
        first = second = isqrt(first + 1)
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (first, second)):
        if size[2] or first < 2 or len(rows) != first + 1:
            return None
        raise fault(source, rows[0][0], f"boards run from 2 × 2 to 4 × 4, not {first} × {first}")
    body = rows[1:]
    if all(re.fullmatch(r"\d\d?|_", line) for _, line in body) and len(body) > LONGEST_SIDE:
        body = [(body[0][0], " ".join(line for _, line in body))]
    elif size[2] and len(_words(body[0][1])) == 2 and len(body) not in (first, second):
        return None
    frame, board = _board(body, source, Frame(second, first))
    if sorted((frame.width, frame.height)) != sorted((first, second)):
        cause = f"the size is {first} × {second}, but the board is {frame.height} × {frame.width}"
        raise fault(source, rows[0][0], cause)
    return frame, board


class PuzzleDraft(Draft):
    space = PuzzleLayout.space
    layout_type = PuzzleLayout
    settings_type = PuzzleSettings

    def locate(self, what: str, place: Tiles) -> Tiles:
        if len(place) != (cells := self.ground.frame.cells):
            raise LabError(f"the {what} has {len(place)} cells, and the board has {cells}")
        return place

    def default_flags(self) -> Mapping[str, Tiles]:
        return {}

    def missing(self, flag: str) -> LabError:
        return LabError(f"{self.source} has no {flag}")


def read(text: str, source: str, keys: Parsers, hints: Hints = NO_HINTS) -> PuzzleDraft:
    draft, rows, start = PuzzleDraft(source, None, own_form=True), list[tuple[int, str]](), None
    title = ""
    is_sheet = bool(re.search("[,;]", text.rstrip().rpartition("\n")[2]))
    for number, line in enumerate(lines_of(text, source, MOST_LINES), 1):
        words = line.strip()
        if is_sheet and len(words) < LONGEST_ROW and (sheet := FIRST_FIELD.fullmatch(words)):
            words, draft.own_form = sheet[1] or sheet[2] or "", False
        if key := head.KEY_LINE.fullmatch(words):
            if key[1].strip().lower() not in ("name", "note"):
                words = words.rstrip(",;")
            head.read_key(draft, number, words, keys)
            start = (number, key[2]) if key[1].strip().lower() == "start" else start
        elif not (rows or title or draft.keys.get("name")) and re.match(r"[^\W\d_]{2}", words):
            title, draft.own_form = words.rstrip(",;"), False
        elif words.strip(",;[]"):
            rows.append((number, line.strip(" ") if "\t" in words else words))
            draft.own_form &= not re.search(r"[^\d_ ]", words)
    if not (rows or start):
        raise LabError(f"{source} has no board: give each row of tiles a line")
    sized = _after_size(rows, source)
    frame, board = sized or _board(rows or [start or (0, "")], source, None)
    draft.own_form &= not sized
    if draft.keys.setdefault("start", board) != board:
        raise fault(source, draft.lines["start"], "the start differs from the board that is drawn")
    draft.ground = Boards(frame)
    draft.keys.setdefault("goal", frame.in_order)
    draft.keys.setdefault("name", title)
    return draft


def is_plainly_a_board(text: str) -> bool:
    """Return whether a text is nothing but rows of different tiles and a blank."""
    with suppress(LabError):
        return bool(BARE_BOARD.fullmatch(text.lstrip("\ufeff")) and read(text, "", {}))
    return False


def may_be_a_board(text: str) -> bool:
    """Return whether a text is only a blank and mostly different numbers, unlike a grid."""
    if not BARE_BOARD.fullmatch(text.lstrip("\ufeff")):
        return False
    words = re.findall(r"\w+" if re.search(r"\w[ ,;\t]+\w", text) else r"\w", text)
    return "_" in text or ("0" in words and 3 * len(set(words)) > 2 * len(words))


def typed(what: str, text: str, like: Frame) -> tuple[Frame, Tiles]:
    rows = [(0, line.strip()) for line in text.splitlines()[:MOST_LINES] if line.strip()]
    try:
        return _board(rows or [(0, "")], "", like)
    except LabError as error:
        raise LabError(f"in {what}, {error.__cause__}") from error


def drawn(frame: Frame, board: Tiles) -> list[str]:
    wide = len(str(frame.cells - 1))
    return [" ".join(sign_of(tile).rjust(wide) for tile in row) for row in frame.rows(board)]


def write(layout: PuzzleLayout) -> str:
    flags = [] if layout.goal == layout.frame.in_order else ["goal"]
    keys = head.write(layout, flags, lambda boards: " ".join(map(sign_of, next(iter(boards)))))
    return "\n".join([f"space: {layout.space}\n{keys}", *drawn(layout.frame, layout.start), ""])
