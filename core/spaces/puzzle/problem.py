"""A puzzle, as a search sees it."""

from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any

import numpy as np

from core import kernels
from core.jobs import Job
from core.search.cost import Numbers
from core.search.numbering import StateProblem
from core.search.problem import Listable, Reversible
from core.spaces.puzzle import patterns
from core.spaces.puzzle.frame import Tiles
from core.spaces.puzzle.heuristics import Relaxation, must_leave
from core.spaces.puzzle.layout import KERNEL, PuzzleLayout


class PuzzleProblem(StateProblem[Tiles], Reversible, Listable):
    """A puzzle as a graph of boards. Only a small frame can be listed, by searching all of it."""

    def __init__(self, layout: PuzzleLayout, databases: patterns.Patterns | None = None) -> None:
        self.layout, self.frame, self.size = layout, layout.frame, layout.boards.size
        self.relaxation, self.patterns = Relaxation(layout.frame, layout.goal), databases
        self.work = databases.entries if databases else 0
        self.generated = 0
        """This counts the successors that the search has made, except the move straight back."""
        self.back: PuzzleProblem | None = None
        self.moves_left: Callable[[Tiles], int]
        """This gives a board's estimate, in moves."""
        self.twin: Any = None
        """This is the compiled estimate, if the kernel is in use."""
        name = layout.heuristic_used
        if kernel := kernels.load(KERNEL):
            self.twin = kernel.Estimate(name, self.relaxation, must_leave, databases)
            self.moves_left = self.twin.of
        else:
            self.moves_left = databases.estimate if databases else getattr(self.relaxation, name)
        moves, moves_left, unit = self.frame.moves, self.moves_left, layout.unit
        super().__init__(
            layout.start,
            layout.goal,
            neighbours=lambda board: zip(moves(board), repeat(unit)),
            estimate=lambda board: moves_left(board) * unit,
            numbering=layout.boards.numbering,
        )

    def steps(self, nodes: Numbers) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        pairs = [(here, there) for here in nodes.tolist() for there, _ in self.neighbours(here)]
        here, there = np.array(pairs, np.int64).reshape(-1, 2).T
        yield here, there, np.full(len(pairs), self.layout.unit)

    def reversed(self) -> "PuzzleProblem":
        """Return the problem backward. With pattern databases, `back` must have been made."""
        return self.back or PuzzleProblem(turned(self.layout))


def turned(layout: PuzzleLayout) -> PuzzleLayout:
    return layout.but(start=layout.goal, goal=layout.start)


def problem_of(layout: PuzzleLayout) -> Job[PuzzleProblem]:
    if layout.heuristic_used != "patterns":
        return PuzzleProblem(layout)
    large = layout.settings.databases == "large"
    return PuzzleProblem(layout, (yield from patterns.for_goal(layout.frame, layout.goal, large)))
