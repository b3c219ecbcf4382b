"""Searches for the best walls: through every set that could matter, or by annealing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import exp

import numpy as np

from core.errors import LabError
from core.jobs import Job
from core.play import scoring
from core.play.chase import Chase, Drop
from core.play.level import Level
from core.search.events import EXPAND
from core.spaces.choosing import effective
from core.spaces.dice import SIDES, Dice
from core.spaces.grid.model import Cell

Trial = Callable[[Sequence[Cell]], tuple[float, list[Cell]] | None]
"""A trial returns the score of some walls and the cells that matter, or None if illegal.

More walls can raise the score only if at least one of them is on a cell that matters.
"""


@dataclass(frozen=True)
class Solution:
    score: float
    drops: tuple[Drop, ...]
    proven: bool = False


def _solution(score: float, walls: Sequence[Cell], proven: bool = False) -> Solution:
    return Solution(score, tuple(Drop(0, cell) for cell in walls), proven)


def search_trial(level: Level) -> Trial:
    """Return a trial that runs the very searches that the game runs.

    The shortest path gets longer only if a wall lands on it. A fooled robot goes another way only
    if a wall lands on a cell that it expanded; any other wall can only narrow the gap.
    """
    layout, grid, settings = level.layout, level.layout.grid, effective(level.layout)
    is_simple = settings.algorithm in ("greedy", "astar") and settings.heuristic != "alt"
    is_simple &= settings.revisit == "never" or not (settings.revisit or settings.formula)

    def trial(walls: Sequence[Cell]) -> tuple[float, list[Cell]] | None:
        try:
            verdict = scoring.judge(level, walls)
        except LabError:
            return None
        cells, timeline = scoring.way_of(verdict.robot), verdict.robot.timeline
        if level.game == "fool":
            expanded = timeline.node[np.flatnonzero(timeline.kind[: len(timeline)] == int(EXPAND))]
            cells += map(grid.cell, expanded.tolist() if is_simple else range(grid.size))
        if layout.settings.moves == 8:  # A wall beside a diagonal step can forbid it.
            cells += [
                (x + i, y + j) for x, y in cells for i, j in ((1, 0), (0, 1), (-1, 0), (0, -1))
            ]
        taken = {layout.start, layout.goal, *walls}
        free = (cell for cell in dict.fromkeys(cells) if cell not in taken and grid.is_open(cell))
        return verdict.score, list(free)

    return trial


def flood_trial(level: Level) -> Trial:
    """Return a far quicker trial for Longest way with equal steps: a flood fill on a bitboard.

    Each cell is a bit, with a spare one after each row. A shift moves every cell a step at once.
    """
    layout, grid = level.layout, level.layout.grid
    row, each = grid.width + 1, grid.steepest
    cells = [grid.cell(node) for node in np.flatnonzero(grid.cells).tolist()]
    bit = {(x, y): 1 << y * row + x for x, y in cells}
    cell_of = {value: cell for cell, value in bit.items()}
    ground, start, goal = sum(cell_of), bit[layout.start], bit[layout.goal]

    def trial(walls: Sequence[Cell]) -> tuple[float, list[Cell]] | None:
        unseen, front, fronts = ground - start - sum(bit[cell] for cell in walls), start, []
        while not front & goal:
            front = (front << 1 | front >> 1 | front << row | front >> row) & unseen
            if not front:
                return None
            unseen -= front
            fronts.append(front)
        here, path = goal, []
        for front in reversed(fronts[:-1]):
            here = (here << 1 | here >> 1 | here << row | here >> row) & front
            here &= -here  # The lowest of them.
            path.append(cell_of[here])
        return len(fronts) * each, path

    return trial


def is_quick(level: Level) -> bool:
    return (
        level.game == "longest" and level.layout.settings.moves == 4 and level.layout.grid.is_level
    )


def trial_for(level: Level) -> Trial:
    return flood_trial(level) if is_quick(level) else search_trial(level)


def exhaust(level: Level, trials: int) -> Job[Solution]:
    """Try every set of walls that could matter. The best is proven unless the trials run out.

    Each branch puts a wall on one cell that matters, and leaves free those of the branches before
    it, so that no set is tried twice.
    """
    trial = trial_for(level)

    def sets(walls: list[Cell], free: frozenset[Cell]) -> Iterator[tuple[float, list[Cell]]]:
        score, matter = trial(walls) or (-1, [])
        yield score, walls
        for cell in matter if len(walls) < level.walls else ():
            if cell not in free:
                yield from sets([*walls, cell], free)
                free |= {cell}

    best: tuple[float, list[Cell]] = -1, []
    for count, (score, walls) in enumerate(sets([], frozenset())):
        if count == trials:
            return _solution(*best)
        if (score, -len(walls)) > (best[0], -len(best[1])):
            best = score, walls
        yield count / trials
    return _solution(*best, proven=True)


def anneal(level: Level, trials: int, seed: int = 1, rounds: int = 1) -> Job[Solution]:
    """Search by simulated annealing: move a wall or two, and sometimes keep a worse set."""
    trial, dice, length = trial_for(level), Dice(seed), max(trials // rounds, 1)
    empty = trial([])
    assert empty
    best: tuple[float, list[Cell]] = empty[0], []
    for count in range(trials):
        if count % length == 0:
            walls, score = list[Cell](), empty[0]
        how, chance, *picks = dice.rolls(6).tolist()
        moved = list(walls)
        for pick in picks[: 1 + (how % 4 == 0)] if len(walls) == level.walls or how % 3 else ():
            if moved:
                moved.pop(pick % len(moved))
        now = trial(moved)
        for pick in picks[2:]:
            if now and now[1] and len(moved) < level.walls:
                moved.append(now[1][pick % len(now[1])])
                now = trial(moved)
        heat = 0.3 + 1.5 * (1 - count % length / length)
        if now and chance < SIDES * exp(min(now[0] - score, 0) / heat):
            walls, score = moved, now[0]
            if score > best[0]:
                best = score, walls
        yield count / trials
    return _solution(*best)


def beam_search(level: Level, width: int) -> Job[Solution]:
    """Solve a chase by beam search, in which each wall lands just in front of the robot."""
    best = Solution(Chase(level).score, ())
    beam = [best]
    for placed in range(level.walls):
        tries: dict[tuple[Cell, frozenset[Cell]], Solution] = {}
        for before in beam:
            ahead = Chase(level, before.drops)
            for steps, cell in enumerate(ahead.plan[1:-1], ahead.steps):
                yield placed / level.walls
                try:
                    chase = Chase(level, drops := (*before.drops, Drop(steps, cell)))
                except LabError:
                    continue
                state = chase.robot, frozenset(chase.walls)
                if state not in tries or chase.score > tries[state].score:
                    tries[state] = Solution(chase.score, drops)
        beam = sorted(tries.values(), key=lambda each: -each.score)[:width]
        best = max([best, *beam], key=lambda each: each.score)
    return best


def solve(level: Level, trials: int) -> Job[Solution]:
    """Return the best walls found. The same level and trials always give the same walls."""
    if level.game == "chase":
        return (yield from beam_search(level, max(trials // 1000, 1)))
    first = yield from exhaust(level, trials)
    if first.proven:
        return first
    second = yield from anneal(level, trials // 2, rounds=max(trials // 40_000, 1))
    return max(first, second, key=lambda each: each.score)
