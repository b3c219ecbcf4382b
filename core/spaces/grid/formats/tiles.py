"""A rectangle of marks or numbers, of which the user may have to say which are walls."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.errors import LabError, fault, on_line, quoted
from core.search.cost import Flags
from core.spaces.grid import regions
from core.spaces.grid.formats.rows import TOO_LARGE
from core.spaces.grid.model import MAX_SIDE

BLANK = "blank"
"""A space and an empty field both have this value."""
OUTSIDE = "none"
"""A cell that is in no level of a world has this value. It is always a wall."""
SHAPE, NOWHERE = -1, -2
"""Among a layer's numbers, these mark a cell under a shape, and one outside every level."""
MOST_VALUES = 20_000
NUMBER = re.compile(r"[-+]?\d{1,12}(\.\d{0,20})?(e[-+]?\d{1,2})?|0x[\da-f]{1,8}", re.ASCII)
WORDS = {"": BLANK, BLANK: BLANK, "space": BLANK, "true": "1", "false": "0"}
FLAG_LETTERS = {"start": "SP", "goal": "GE"}
USUAL_WALLS = set("#X%*@█▓■W+-|")


def value_of(token: str) -> str | None:
    """Return the one spelling of a cell's value, or None if it is no mark or whole number."""
    word = token.strip()
    if len(word) > 1 and word[0] == word[-1] and word[0] in "\"'":
        word = word[1:-1].strip()
    if word.lower() in WORDS:
        return WORDS[word.lower()]
    if NUMBER.fullmatch(word.lower()):
        number = float.fromhex(word) if "x" in word.lower() else float(word)
        return str(int(number)) if number.is_integer() else None
    return word.upper()[0] if len(word) == 1 and word.isprintable() else None


def is_number(value: str) -> bool:
    return bool(NUMBER.fullmatch(value))


def listed(option: str, text: str) -> frozenset[str]:
    """Parse the values of an option such as `--wall A,B`."""
    values = [value_of(word) for word in ([text] if text == "," else text.split(","))]
    if None in values:
        raise LabError(f"{option} takes marks or whole numbers, such as X,23, not {quoted(text)}")
    return frozenset(filter(None, values))


def listing(names: Sequence[str], most: int = 12, labels: Mapping[str, str] | None = None) -> str:
    """Return the first few names as a list for a message, each with its label if it has one."""
    shown = [
        (name if name == BLANK or is_number(name) else quoted(name))
        + (f" ({labels[name]})" if labels and name in labels else "")
        for name in names[:most]
    ]
    return ", ".join(shown) + f" and {len(names) - most:,} more" * (len(names) > most)


@dataclass(frozen=True, eq=False)
class Tiles:
    values: Sequence[str]
    cells: NDArray[np.uint16]
    """Each cell holds an index into `values`."""
    floor: frozenset[str] = frozenset()
    """These values are open ground, if the format says so."""
    labels: Mapping[str, str] = field(default_factory=dict)
    guess: frozenset[str] | None = None
    """These values are probably walls, if the file only hints at that."""

    @cached_property
    def walls(self) -> frozenset[str] | None:
        """These are the values that the format says are walls, or None if it does not say."""
        found = frozenset(self.values)
        return found - self.floor if found & self.floor else None

    @cached_property
    def counts(self) -> dict[str, int]:
        """This counts the cells of each value, the commonest first."""
        counts = np.bincount(self.cells.reshape(-1), minlength=len(self.values))
        order = np.argsort(-counts, kind="stable")
        return {self.values[index]: int(counts[index]) for index in order}

    @cached_property
    def flags(self) -> dict[str, str]:
        """This gives each flag's letter. One that stands more than once is a kind of ground."""
        pair = {"start": "A", "goal": "B"} if self.counts.get("A") == 1 else {}
        return {
            flag: letter
            for flag, letters in FLAG_LETTERS.items()
            for letter in reversed(letters + pair.get(flag, ""))
            if self.counts.get(letter) == 1
        }

    def where(self, values: Iterable[str]) -> Flags:
        wanted = set(values)
        return np.array([value in wanted for value in self.values]).take(self.cells)

    def likeliest_walls(self) -> set[str]:
        ground = [value for value in self.counts if value not in self.flags.values()]
        if marks := USUAL_WALLS.intersection(ground):
            return marks
        empty = next((value for value in (BLANK, "-1", "0", ".") if value in ground), None)
        for value in ground[:3] if len(ground) > 1 else ():
            walls = self.where([value])
            if regions.gaps(walls) is not None and (value != empty or _leaves_a_maze(walls)):
                return {value}
        return set(ground) - {empty or next(iter(ground), "")}


def _leaves_a_maze(walls: Flags) -> bool:
    """Return whether these walls leave joined-up floor, and are no field round some rocks."""
    floor = (~walls).view(np.uint8)
    return bool(floor.mean() > 0.3 and regions.largest(floor).sum() > 0.8 * floor.sum())


class _ValueIndex(dict[str, int]):
    """An index for each token, which parses a spelling once however many cells have it."""

    def __init__(self) -> None:
        self.places: dict[str, int] = {}

    def __missing__(self, token: str) -> int:
        if (value := value_of(token)) is None:
            raise LabError(f"{quoted(token.strip())} is neither one mark nor a whole number")
        if len(self) == MOST_VALUES:
            raise LabError(f"a grid can have at most {MOST_VALUES:,} different values")
        self[token] = self.places.setdefault(value, len(self.places))
        return self[token]


def from_rows(rows: Iterable[tuple[int, Sequence[str]]], source: str) -> Tiles:
    """Return the tiles of rows that are each a line number and the cells as they were written."""
    known, lines, found = _ValueIndex(), list[int](), list[NDArray[np.uint16]]()
    for line, tokens in rows:
        if len(tokens) > MAX_SIDE or len(found) == MAX_SIDE:
            raise fault(source, line, TOO_LARGE)
        with on_line(source, line):
            found.append(np.fromiter(map(known.__getitem__, tokens), np.uint16, len(tokens)))
        lines.append(line)
    if not known:
        raise LabError(f"{source}: there is no grid")
    width = np.bincount([len(row) for row in found]).argmax()
    for line, row in zip(lines, found, strict=True):
        if len(row) != width:
            cause = f"this row has {len(row)} cells, but the others have {width}"
            raise fault(source, line, cause)
    return Tiles(list(known.places), np.stack(found))


def distinct(numbers: NDArray[Any]) -> NDArray[Any]:
    """Return the different numbers in order. NumPy's own `unique` is slower on a large layer."""
    ordered = np.sort(numbers, axis=None)
    found: NDArray[Any] = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    if len(found) > MOST_VALUES:
        raise LabError(f"a grid can have at most {MOST_VALUES:,} different values")
    return found


def from_numbers(numbers: NDArray[Any], floor: Iterable[int]) -> Tiles:
    """Return the tiles of a level editor's layer, of which `floor` are known to be open."""
    values = distinct(numbers)
    names = [{SHAPE: "#", NOWHERE: OUTSIDE}.get(value, str(value)) for value in values.tolist()]
    return Tiles(names, values.searchsorted(numbers).astype(np.uint16), frozenset(map(str, floor)))


def from_walls(walls: Flags) -> Tiles:
    return Tiles(["0", "#"], walls.astype(np.uint16), frozenset("0"))


def paste(block: NDArray[Any], onto: NDArray[Any], x: int, y: int) -> None:
    """Copy a block of cells with its corner at x,y. What falls outside is dropped."""
    block, window = block[max(-y, 0) :, max(-x, 0) :], onto[max(y, 0) :, max(x, 0) :]
    height, width = map(min, block.shape, window.shape)
    window[:height, :width] = block[:height, :width]


def numbered(names: Iterable[str]) -> list[str]:
    """Return the names, with a number for each that is empty or already in use."""
    made: dict[str, None] = {}
    for place, name in enumerate(names, 1):
        made[f"{name} ({place})" if name in made else name or str(place)] = None
    return list(made)
