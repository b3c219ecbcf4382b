"""Grids, as the rest of the program knows them."""

import zlib
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from core.errors import LabError
from core.jobs import Job
from core.layout import Layout
from core.replay.timeline import Timeline
from core.search.cost import Flags
from core.search.outcome import Outcome
from core.search.problem import LowerBound
from core.search.rules import Rules
from core.spaces.dice import Dice
from core.spaces.draft import Draft
from core.spaces.grid import by_hand, edits, generators, heuristics, kernel, regions, small
from core.spaces.grid.formats import export, keys, marks, table, text
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.generators import USUAL_SIZE
from core.spaces.grid.layout import GridLayout, GridSettings
from core.spaces.grid.model import PLAIN, WALL, Cell, Grid
from core.spaces.grid.patch import GridPatch
from core.spaces.grid.problem import GridProblem, TableProblem
from core.spaces.hints import Hints
from core.spaces.space import Space
from core.spaces.values import Parsers

COMPARED = {
    4: ("none", "euclidean", "manhattan"),
    8: ("none", "chebyshev", "euclidean", "octile", "manhattan"),
}


class GridSpace(Space[GridLayout]):
    key = GridLayout.space
    title = "Grids"
    one = "grid"
    settings = GridSettings()
    draft_type = GridDraft
    problem_type = GridProblem
    by_hand = takes_formulas = True
    heuristics = heuristics.HEURISTICS
    ties = ("larger-g", "smaller-g", "name", "first")
    revisits = ("never", "cheaper")
    keys = keys.KEYS
    presets = ("empty", "walls", "u-trap", "detour", "walled-off")
    generators = generators.GENERATORS
    usual_size = USUAL_SIZE
    suffixes = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".pgm")
    opens = "rows such as S.#G, arrays, pictures, Tiled, LDtk, ROS and Moving AI maps"
    other_texts = tuple(suffix for kind in table.FORMATS for suffix in kind.suffixes)
    forms = export.FORMS
    columns = (("x", "y"), ("parent_x", "parent_y"))

    def claims(self, words: str, hints: Hints) -> bool:
        return table.claims(words, hints)

    def recognises(self, words: str) -> bool:
        return text.resembles_one(words)

    def read(self, words: str, source: str, keys: Parsers, hints: Hints) -> Draft:
        return table.read(words, source, keys, hints)

    def read_loosely(
        self, words: str, source: str, keys: Parsers, hints: Hints, refusal: LabError
    ) -> Draft:
        return marks.read_if_plain(words, source, keys, hints, refusal)

    def read_bytes(self, data: bytes, source: str, hints: Hints) -> Draft:
        from core.spaces.grid.formats import picture  # Pillow is slow to load, and seldom needed.

        hints.allow_only("size", "threshold", "invert")
        return picture.Drawing(data, source).draft(hints)

    def write(self, layout: GridLayout) -> str:
        return text.write(layout)

    def generate(
        self, kind: str, size: tuple[int, int], seed: int, density: float | None
    ) -> GridLayout:
        return generators.generate(kind, size, seed, density)

    def size_like(self, layout: Layout) -> tuple[int, int]:
        own = isinstance(layout, GridLayout) and (layout.grid.width, layout.grid.height)
        return own or self.usual_size

    def patch(self, source: Layout, target: GridLayout) -> GridPatch:
        return GridPatch.between(source, target)

    def digest(self, layout: GridLayout) -> object:
        return layout.grid.cells.shape, zlib.crc32(layout.grid.cells.data)

    def resembles(self, layout: GridLayout, model: GridLayout) -> bool:
        cells, first = layout.grid.cells, model.grid.cells
        if cells.shape != first.shape:
            return False
        drawn = first != PLAIN
        gone, added = (np.count_nonzero((cells != first) & part) for part in (drawn, ~drawn))
        return bool(3 * gone <= drawn.sum() and 2 * added <= max(drawn.sum(), 24))

    def problem(self, layout: GridLayout, floor: LowerBound | None = None) -> Job[GridProblem]:
        if not self.heuristic(layout).proven:
            return (yield from TableProblem.prepared(layout))
        return GridProblem(layout, lower_bound=floor)

    def compiled(
        self, problem: GridProblem, rules: Rules, timeline: Timeline
    ) -> Job[Outcome] | None:
        return kernel.if_able(problem, rules, timeline)

    def stretch(self, layout: GridLayout) -> float:
        return super().stretch(layout) * heuristics.stretch(layout.settings)

    def compared(self, layout: GridLayout) -> tuple[Sequence[str], str]:
        return COMPARED[layout.settings.moves], layout.usual_heuristic

    def landmarks(self, layout: GridLayout, reached: Flags) -> tuple[tuple[Cell, ...], Flags]:
        corners = regions.extremes(reached.reshape(layout.grid.cells.shape))
        return tuple(dict.fromkeys(corners)), reached

    def can_meet(self, layout: GridLayout, ground: Grid) -> bool:
        return layout.grid.cells.shape == ground.cells.shape

    def is_symmetric(self, layout: GridLayout) -> bool:
        return layout.grid.is_level

    def fields(self, layout: GridLayout, node: int) -> Sequence[object]:
        return layout.grid.cell(node)

    def as_json(self, layout: GridLayout, node: int) -> object:
        return list(layout.grid.cell(node))

    def printed(self, layout: GridLayout, path: Sequence[int]) -> str:
        shown = text.marks_of(layout.grid)
        np.put(shown, np.asarray(path, np.intp), ord("*"))
        for (x, y), letter in ((layout.goal, "G"), (layout.start, "S")):
            shown[y, x] = ord(letter)
        return text.as_lines(shown)

    def nearest(self, layout: GridLayout, reached: Callable[[], Flags]) -> Cell:
        return regions.nearest(reached().reshape(layout.grid.cells.shape), layout.goal)

    def rules_in_words(self, layout: GridLayout) -> str:
        return f"{layout.settings.moves}-way moves"

    def blocked(self, layout: GridLayout, begin: Cell, end: Cell) -> Grid:
        return edits.paint(layout, edits.line(begin, end), WALL).grid

    def exercise(self, dice: Dice, settings: GridSettings) -> GridLayout:
        return by_hand.exercise(dice, settings)

    def is_small(self, layout: GridLayout) -> bool:
        return layout.grid.width <= 16 and layout.grid.height <= 10

    def steps_in_words(self, layout: GridLayout) -> str:
        return by_hand.steps_in_words(layout)

    def places_in(self, layout: GridLayout, text: str) -> list[Cell]:
        return by_hand.cells_in(layout, text)

    def small_layout(self, seed: int, like: GridLayout) -> GridLayout:
        return small.random_layout(seed, like.settings)

    def simpler(self, layout: GridLayout) -> Iterator[GridLayout]:
        return small.simpler(layout)
