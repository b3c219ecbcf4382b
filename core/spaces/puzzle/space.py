"""The parts that make up the space of sliding puzzles."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from core.jobs import Job
from core.replay.timeline import Timeline
from core.search.deepening import deepening, iterative_deepening
from core.search.outcome import Found, Impossible, Outcome
from core.search.problem import LowerBound
from core.search.rules import Rules
from core.spaces import parts, values
from core.spaces.formats import Files, Format, Likeness
from core.spaces.hints import Hints
from core.spaces.methods import Coroutine, Methods
from core.spaces.parts import Heuristic, Prepared
from core.spaces.puzzle import best_first, edits, ida_star, shuffling, text
from core.spaces.puzzle.frame import Frame, tile_slid
from core.spaces.puzzle.layout import MOST_BOARDS, PuzzleLayout
from core.spaces.puzzle.problem import PuzzleProblem, problem_of, turned
from core.spaces.space import Space
from core.spaces.values import Option

PATTERNS = Prepared(
    "the pattern databases", "Searching backward from the goal, to fill the tables."
)


def branching(generated: int, depth: int) -> float | None:
    """Return the b for which an even tree of this depth has so many nodes: b + b² + … + b^depth."""
    if not depth:
        return None
    low, high = 1.0, max(generated, 1) ** (1 / depth)
    for _ in range(30):
        middle = (low + high) / 2
        nodes = middle * (middle**depth - 1) / (middle - 1) if middle > 1 else depth
        low, high = (middle, high) if nodes < generated else (low, middle)
    return round(low, 3)


def _likeness(words: str, hints: Hints) -> int:
    names_a_cell = hints.start and hints.start.count(",") == 1
    if not (hints.given or names_a_cell) and text.is_plainly_a_board(words):
        return Likeness.LIKELY
    return Likeness.POSSIBLE if text.may_be_a_board(words) else Likeness.NONE


def _problem(layout: PuzzleLayout, landmarks: LowerBound | None) -> Job[PuzzleProblem]:
    if layout.frame.why_unsolvable(layout.start, layout.goal):
        layout = layout.searched_with(databases="small")  # No search will use them.
    problem = yield from problem_of(layout)
    if layout.settings.algorithm == "bidirectional":
        problem.back = yield from problem_of(turned(layout))
        problem.work += problem.back.work
    return problem


def _record(
    search: Coroutine, problem: PuzzleProblem, rules: Rules, timeline: Timeline, budget: int | None
) -> Job[Outcome]:
    """Record a search within a limit on its memory or its time, in place of a budget of events."""
    layout = problem.layout
    if reason := layout.frame.why_unsolvable(layout.start, layout.goal):
        return Impossible(reason)
    if search in (deepening, iterative_deepening):  # With no h, a board's f is its depth.
        ida = ida_star.compiled if problem.twin else ida_star.plain
        return (yield from ida(problem, rules, timeline))
    quick = best_first.compiled(search, problem, rules, timeline)
    return (yield from quick or best_first.plain(search, problem, rules, timeline))


def _too_many_to_audit(layout: PuzzleLayout) -> str | None:
    if (frame := layout.frame).boards <= MOST_BOARDS:
        return None
    return f"On {frame}, {frame.boards:,} boards can reach the goal: too many to audit."


def _figures(problem: PuzzleProblem, found: Found | None) -> Mapping[str, float | None]:
    factor = branching(problem.generated, found.steps) if found else None
    return {"generated": problem.generated, "branching": factor}


def _printed(layout: PuzzleLayout, path: Sequence[int]) -> str:
    start, goal = (text.drawn(layout.frame, board) for board in (layout.start, layout.goal))
    signs = ("→" if row == (len(start) - 1) // 2 else " " for row in range(len(start)))
    lines = [f"{a}   {sign}   {b}" for a, sign, b in zip(start, signs, goal, strict=True)]
    slid = [str(tile_slid(*pair)) for pair in pairwise(map(layout.boards.place, path))]
    return "\n".join([*lines, *([f"\nSlide {' '.join(slid)}"] if slid else []), ""])


def _about(layout: PuzzleLayout) -> Mapping[str, str]:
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


def _small_layout(seed: int, like: PuzzleLayout) -> PuzzleLayout:
    small = edits.solved(like, Frame(*shuffling.USUAL_SIZE), not like.goal[0])
    return shuffling.shuffled(small, seed, min(6 + seed // 4, 22)).but(extras=())


PUZZLES = Space(
    title="Puzzles",
    one="puzzle",
    draft=text.PuzzleDraft,
    files=Files(text.write, [Format("rows of tiles", (), _likeness, text.read)]),
    options={
        "start": Option(text.tiles, "NODE", "the tiles, on one line"),
        "goal": Option(text.tiles, "NODE", "the tiles, on one line"),
        "databases": values.one_of(
            ("large", "small"), "SIZE", "large pattern databases, or small ones that are soon ready"
        ),
    },
    problem=_problem,
    methods=Methods(PuzzleProblem, record=_record),
    heuristics={
        "none": parts.NO_HEURISTIC,
        "misplaced": Heuristic("Misplaced tiles", "One move for each tile that is not home.", True),
        "manhattan": Heuristic("Manhattan", "Each tile's rows and columns from home.", True),
        "conflict": Heuristic(
            "Linear conflicts", "Manhattan, and two more for each tile that must step aside.", True
        ),
        "patterns": Heuristic(
            "Pattern databases",
            "The exact cost of each group of tiles, looked up and added.",
            True,
            prepared=PATTERNS,
        ),
    },
    presets=("eight-puzzle", "hardest-eight", "fifteen-puzzle", "hard-fifteen"),
    generators={
        "shuffle": parts.Generator(
            shuffling.generate,
            shuffling.USUAL_SIZE,
            shuffling.USUAL_DENSITY,
            "Depth",
            "A board that is some moves from the goal: 100 times the density.",
            lambda layout: (layout.frame.width, layout.frame.height),
        )
    },
    reports=parts.Reports(
        _printed,
        as_json=lambda layout, node: list(layout.boards.place(node)),
        fields=lambda layout, node: [" ".join(map(str, layout.boards.place(node)))],
        figures=_figures,
        about=_about,
    ),
    editing=parts.Editing(digest=lambda layout: layout.frame),
    auditing=parts.Auditing(_too_many_to_audit),
    counterexamples=parts.Counterexamples(_small_layout),
)
