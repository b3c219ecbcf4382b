"""A board, the goal that it should become, and how to search for the way."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from core import kernels
from core.errors import LabError
from core.layout import Ground, Layout, Settings
from core.search.cost import MILLION, counted
from core.search.numbering import Numbering
from core.spaces.puzzle.frame import Frame, Tiles, sign_of

KERNEL = "core.spaces.puzzle._search"
MOST_BOARDS = 500_000
"""A search that remembers boards is stopped once it has found so many."""
SPARE = 8


@dataclass(frozen=True)
class Boards(Ground):
    """Every board of one frame. Two of these are equal, whichever they have numbered so far."""

    frame: Frame

    @property
    def size(self) -> int:
        """This is above any number that a search gives to a board."""
        return min(self.frame.boards, MOST_BOARDS) + SPARE

    @cached_property
    def numbering(self) -> Numbering[Tiles]:
        """Boards are numbered as a search finds them. The kernel packs each into 8 bytes."""
        kernel = kernels.load(KERNEL)
        return kernel.Numbering(self.frame.cells, self.size) if kernel else Numbering()

    def __contains__(self, place: object) -> bool:
        return isinstance(place, tuple) and sorted(place) == list(range(self.frame.cells))

    def node(self, place: Tiles) -> int:
        """Return a board's number, or a spare one. Numbering it here would change the ties."""
        number = self.numbering.find(place)
        return self.size - 1 if number is None else number

    def place(self, node: int) -> Tiles:
        return self.numbering.state(node)


@dataclass(frozen=True)
class _Databases:
    databases: str = "large"


@dataclass(frozen=True)
class PuzzleSettings(Settings, _Databases):
    """Every space's settings, after the size of a puzzle's pattern databases."""


@dataclass(frozen=True)
class PuzzleLayout(Layout):
    space = "puzzle"
    noun = "board"
    step = "move"
    has_map = False
    name_order = "the one that was found first"
    unit = MILLION  # So that a weighted h is exact.

    boards: Boards
    start: Tiles
    goal: Tiles
    settings: PuzzleSettings = field(default_factory=PuzzleSettings)
    name: str = ""
    note: str = ""
    extras: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        for flag in ("start", "goal"):
            if getattr(self, flag) not in self.boards:
                raise LabError(f"the {flag} is not a board of {self.frame}")

    @property
    def ground(self) -> Boards:
        return self.boards

    @property
    def frame(self) -> Frame:
        return self.boards.frame

    def on(self, ground: Boards, **changes: Any) -> Self:
        return self.but(boards=ground, **changes)

    def afresh(self) -> Self:
        """Return a layout with a new numbering, in which the goal is 0 and the start is 1."""
        boards = Boards(self.frame)
        for board in (self.goal, self.start):
            boards.numbering.number(board)
        return self.on(boards)

    @property
    def usual_heuristic(self) -> str:
        return "manhattan"

    @property
    def steps_are_equal(self) -> bool:
        return True

    def label(self, place: Tiles) -> str:
        return " / ".join(" ".join(map(sign_of, row)) for row in self.frame.rows(place))

    def called(self, node: int) -> str:
        return f"#{node}" if node else "the goal"

    def described(self, place: Tiles) -> str:
        node = self.boards.numbering.find(place)
        return self.label(place) if node is None else self.called(node).capitalize()

    def by_name(self, first: int, second: int) -> tuple[str, str]:
        return "", "lower number"

    def amount(self, cost: int) -> str:
        return counted(cost // self.unit, self.step)
