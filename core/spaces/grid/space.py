"""The parts that make up the space of grids."""

import zlib
from collections import ChainMap
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from core.jobs import Job
from core.methods.catalog import TIES_BY_NODE, Method, astar_bound
from core.search.anytime import anytime
from core.search.best_first import astar, dijkstra, greedy
from core.search.bidirectional import bidirectional
from core.search.blind import breadth_first, depth_first
from core.search.cost import Flags, Numbers
from core.search.problem import LowerBound
from core.spaces import goals, parts
from core.spaces.grid import by_hand, counterexamples, edits, generators, regions, turning
from core.spaces.grid.formats import keys, table, text
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.heuristics import HEURISTICS
from core.spaces.grid.jump_guide import JUMP_POINTS
from core.spaces.grid.jump_points import jump_points, objection_to_costs
from core.spaces.grid.kernel import relatives
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, WALL, Cell
from core.spaces.grid.patch import GridPatch
from core.spaces.grid.problem import GridProblem, TableProblem
from core.spaces.methods import Coroutine, Kernel, Methods, with_kernels
from core.spaces.space import Space

COMPARED = {
    4: ("none", "euclidean", "manhattan"),
    8: ("none", "chebyshev", "euclidean", "octile", "manhattan"),
}
JPS = Method(
    "Jump points",
    jump_points,
    astar_bound,
    JUMP_POINTS,
    "Scans along lines, and opens only the cells where a path may turn.",
    needs_one_goal=True,
    conventions=TIES_BY_NODE,
    objection=objection_to_costs,
    after="bidirectional",
)
KERNELS: dict[Coroutine, Kernel] = {
    astar: relatives.astar,
    dijkstra: relatives.astar,
    breadth_first: relatives.breadth_first,
    depth_first: relatives.depth_first,
    greedy: relatives.greedy,
    bidirectional: relatives.bidirectional,
    jump_points: relatives.jumps,
    anytime: relatives.anytime,
}
RECORD = with_kernels(KERNELS)


def _problem(layout: GridLayout, landmarks: LowerBound | None) -> Job[GridProblem]:
    if not GRIDS.heuristic(layout).proven:
        return (yield from TableProblem.prepared(layout))
    return GridProblem(layout, lower_bound=landmarks)


def _true_costs(problem: GridProblem) -> Job[Numbers] | None:
    layout = problem.layout
    return turning.true_costs(layout, RECORD) if layout.settings.turn_cost else None


def _printed(layout: GridLayout, path: Sequence[int]) -> str:
    shown = text.marks_of(layout.grid)
    np.put(shown, np.asarray(path, np.intp), ord("*"))
    for (x, y), letter in (*((goal, "G") for goal in layout.goals), (layout.start, "S")):
        shown[y, x] = ord(letter)
    return text.as_lines(shown)


def _rules(layout: GridLayout) -> str:
    return f"{layout.settings.moves}-way moves" + ", diagonals cost 1" * layout.settings.king_moves


def _resembles(layout: GridLayout, model: GridLayout) -> bool:
    cells, first = layout.grid.cells, model.grid.cells
    if cells.shape != first.shape:
        return False
    drawn = first != PLAIN
    gone, added = (np.count_nonzero((cells != first) & part) for part in (drawn, ~drawn))
    return bool(3 * gone <= drawn.sum() and 2 * added <= max(drawn.sum(), 24))


def _corners(layout: GridLayout, reached: Flags) -> tuple[tuple[Cell, ...], Flags]:
    corners = regions.extremes(reached.reshape(layout.grid.cells.shape))
    return tuple(dict.fromkeys(corners)), reached


def _nearest(layout: GridLayout, reached: Flags) -> Cell:
    return regions.nearest(reached.reshape(layout.grid.cells.shape), layout.goal)


GRIDS = Space(
    title="Grids",
    one="grid",
    draft=GridDraft,
    files=table.FILES,
    options=keys.OPTIONS,
    problem=_problem,
    methods=Methods(
        GridProblem, {"jps": JPS}, RECORD, objection=turning.objection, states=turning.states
    ),
    heuristics=ChainMap[str, Any](goals.HEURISTICS, HEURISTICS),
    formula=parts.TYPED,
    presets=("empty", "walls", "u-trap", "detour", "walled-off"),
    generators={
        name: parts.Generator(
            partial(generators.generate, name),
            generators.USUAL_SIZE,
            *kind[1:],
            size_of=lambda layout: (layout.grid.width, layout.grid.height),
        )
        for name, kind in generators.GENERATORS.items()
    },
    comparison=parts.Comparison(
        lambda layout: (COMPARED[layout.settings.moves], layout.usual_heuristic)
    ),
    reports=parts.Reports(
        _printed,
        as_json=lambda layout, node: list(layout.grid.cell(node)),
        fields=lambda layout, node: layout.grid.cell(node),
        columns=(("x", "y"), ("parent_x", "parent_y")),
        nearest=_nearest,
        rules=_rules,
    ),
    editing=parts.Editing(
        GridPatch.between,
        lambda layout: (layout.grid.cells.shape, zlib.crc32(layout.grid.cells.data)),
        _resembles,
    ),
    auditing=parts.Auditing(distances=_true_costs),
    landmarks=parts.LandmarkPlacement(_corners, lambda layout: layout.grid.is_level),
    walking=parts.Walking(
        lambda layout, ground: layout.grid.cells.shape == ground.cells.shape,
        lambda layout, begin, end: edits.paint(layout, edits.line(begin, end), WALL).grid,
        relatives.expansions,
        relatives.first_plan,
    ),
    exercises=parts.Exercises(
        by_hand.exercise,
        lambda layout: layout.grid.width <= 16 and layout.grid.height <= 10,
        by_hand.steps_in_words,
        by_hand.cells_in,
        ("radius", "turn_cost", "start_heading", "goal_heading"),
    ),
    counterexamples=parts.Counterexamples(
        lambda seed, like: counterexamples.random_layout(seed, like.settings),
        counterexamples.simpler,
    ),
)
