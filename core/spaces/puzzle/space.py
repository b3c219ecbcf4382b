"""Puzzles, as the rest of the program knows them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from core.jobs import Job
from core.layout import Layout
from core.replay.timeline import Timeline
from core.search.events import Search
from core.search.outcome import Found, Impossible, Outcome
from core.search.problem import LowerBound
from core.search.rules import Rules
from core.spaces import values
from core.spaces.draft import Draft
from core.spaces.hints import Hints
from core.spaces.puzzle import edits, forgetting, remembering, shuffling, text
from core.spaces.puzzle.frame import Frame, tile_slid
from core.spaces.puzzle.layout import MOST_BOARDS, PuzzleLayout, PuzzleSettings
from core.spaces.puzzle.problem import PuzzleProblem, problem_of, turned
from core.spaces.space import NO_HEURISTIC, Named, Prepared, Space
from core.spaces.values import Parsers

PATTERNS = Prepared(
    "the pattern databases", "Searching backward from the goal, to fill the tables."
)


def branching(generated: int, depth: int) -> float | None:
    """The b for which an even tree of this depth has so many nodes: b + b² + … + b^depth."""
    if not depth:
        return None
    low, high = 1.0, max(generated, 1) ** (1 / depth)
    for _ in range(30):
        middle = (low + high) / 2
        nodes = float((middle ** np.arange(1, depth + 1)).sum())
        low, high = (middle, high) if nodes < generated else (low, middle)
    return round(low, 3)


class PuzzleSpace(Space[PuzzleLayout]):
    key = PuzzleLayout.space
    title = "Puzzles"
    one = "puzzle"
    settings = PuzzleSettings()
    draft_type = text.PuzzleDraft
    problem_type = PuzzleProblem
    heuristics = {
        "none": NO_HEURISTIC,
        "misplaced": Named("Misplaced tiles", "One move for each tile that is not home.", True),
        "manhattan": Named("Manhattan", "Each tile's rows and columns from home.", True),
        "conflict": Named(
            "Linear conflicts", "Manhattan, and two more for each tile that must step aside.", True
        ),
        "patterns": Named(
            "Pattern databases", "The exact cost of each group of tiles, looked up and added.", True
        ),
    }
    keys = {
        "start": text.tiles,
        "goal": text.tiles,
        "databases": lambda key, words: values.choice(key, words, ("large", "small")),
    }
    opens = "rows of tiles"
    presets = ("eight-puzzle", "hardest-eight", "fifteen-puzzle", "hard-fifteen")
    generators = shuffling.GENERATORS
    usual_size = shuffling.USUAL_SIZE

    def read(self, words: str, source: str, keys: Parsers, hints: Hints) -> Draft:
        hints.allow_only()
        return text.read(words, source, keys)

    def claims(self, words: str, hints: Hints) -> bool:
        names_a_cell = hints.start and hints.start.count(",") == 1
        return not (hints.given or names_a_cell) and text.is_plainly_one(words)

    def recognises(self, words: str) -> bool:
        return text.may_be_one(words)

    def write(self, layout: PuzzleLayout) -> str:
        return text.write(layout)

    def generate(
        self, kind: str, size: tuple[int, int], seed: int, density: float | None
    ) -> PuzzleLayout:
        return shuffling.generate(size, seed, density)

    def size_like(self, layout: Layout) -> tuple[int, int]:
        own = layout.frame if isinstance(layout, PuzzleLayout) else Frame(*self.usual_size)
        return own.width, own.height

    def digest(self, layout: PuzzleLayout) -> object:
        return layout.frame

    def problem(self, layout: PuzzleLayout, floor: LowerBound | None = None) -> Job[PuzzleProblem]:
        if layout.frame.why_unsolvable(layout.start, layout.goal):
            layout = layout.searched_with(databases="small")  # No search will use them.
        problem = yield from problem_of(layout)
        if layout.settings.algorithm == "bidirectional":
            problem.back = yield from problem_of(turned(layout))
            problem.work += problem.back.work
        return problem

    def prepared(self, layout: PuzzleLayout) -> Prepared | None:
        return PATTERNS if layout.heuristic_used == "patterns" else None

    def compiled(
        self, problem: PuzzleProblem, rules: Rules, timeline: Timeline
    ) -> Job[Outcome] | None:
        return remembering.compiled("astar", problem, rules, timeline)

    def conduct(
        self,
        method: Callable[[Any, Rules], Search],
        problem: PuzzleProblem,
        rules: Rules,
        timeline: Timeline,
    ) -> Job[Outcome]:
        layout, algorithm = problem.layout, problem.layout.settings.algorithm
        if reason := layout.frame.why_unsolvable(layout.start, layout.goal):
            return Impossible(reason)
        if algorithm == "ida" and problem.twin:
            return (yield from forgetting.compiled(problem, rules, timeline))
        if algorithm == "ida":
            return (yield from forgetting.plain(method, problem, rules, timeline))
        quick = remembering.compiled(algorithm, problem, rules, timeline)
        return (yield from quick or remembering.plain(method, problem, rules, timeline))

    def unlistable(self, layout: PuzzleLayout) -> str | None:
        if (frame := layout.frame).boards <= MOST_BOARDS:
            return None
        return f"On {frame}, {frame.boards:,} boards can reach the goal: too many to audit."

    def is_symmetric(self, layout: PuzzleLayout) -> bool:
        return True

    def figures(self, problem: PuzzleProblem, found: Found | None) -> Mapping[str, float | None]:
        factor = branching(problem.generated, found.steps) if found else None
        return {"generated": problem.generated, "branching": factor}

    def fields(self, layout: PuzzleLayout, node: int) -> Sequence[object]:
        return [" ".join(map(str, layout.boards.place(node)))]

    def as_json(self, layout: PuzzleLayout, node: int) -> object:
        return list(layout.boards.place(node))

    def printed(self, layout: PuzzleLayout, path: Sequence[int]) -> str:
        start, goal = (text.drawn(layout.frame, board) for board in (layout.start, layout.goal))
        signs = ("→" if row == (len(start) - 1) // 2 else " " for row in range(len(start)))
        lines = [f"{a}   {sign}   {b}" for a, sign, b in zip(start, signs, goal, strict=True)]
        slid = [str(tile_slid(*pair)) for pair in pairwise(map(layout.boards.place, path))]
        return "\n".join([*lines, *([f"\nSlide {' '.join(slid)}"] if slid else []), ""])

    def about(self, layout: PuzzleLayout) -> Mapping[str, str]:
        return {
            "Where is the map?": (
                f"There is none. A place is a whole board, and {layout.frame.boards:,} of them can "
                "reach the goal. The search makes each from its parent, and numbers it as it does."
            ),
            "The branching factor": (
                "b* in the table says how many times larger the search grows, on average, with "
                "each move of the solution. With a perfect heuristic it would be close to 1."
            ),
        }

    def small_layout(self, seed: int, like: PuzzleLayout) -> PuzzleLayout:
        small = edits.solved(like, Frame(*self.usual_size), not like.goal[0])
        return shuffling.shuffled(small, seed, min(6 + seed // 4, 22)).but(extras=())
