"""Measures a search's work by watching it, and holds that to ours and to Dijkstra's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from core.tester.conventions import Conventions
from core.tester.judging import Fault
from core.tester.replay import first_looks, replay
from core.tester.subject import Answer, Subject
from core.tester.trials import SLANTED, STRAIGHT, Maze, Moves, Node, Trial, distances
from core.tester.variants import Variant

FIELD = Maze(("." * 11,) * 11, (5, 5), (5, 5))
SLACK = 8
"""Work is wasteful only if it is well above the most that Dijkstra's could be, and this more."""


def short_trips() -> list[Maze]:
    """Return trips each way across open ground, where looking the wrong way shows most."""
    return [replace(FIELD, goal=(5 + 2 * dx, 5 + 2 * dy)) for dx, dy in (*STRAIGHT, *SLANTED)]


class Gauge(NamedTuple):
    reads: int
    """One expansion makes at most this many looks. With 0, the looks tell nothing."""

    @classmethod
    def of(cls, subject: Subject, conventions: Conventions) -> "Gauge":
        """Watch the shortest of trips. Code that copies or scans the maze cannot be measured."""
        if conventions.on_graphs:
            return cls(int("neighbours" in conventions.arguments))
        counts = []
        for trip in short_trips()[:4]:
            answer = subject.call(conventions, trip, watch=True)
            if answer.ending == "returned" and 0 < len(set(answer.looks)) < 80:
                counts.append(len(answer.looks))
        return cls(min(counts, default=0))

    def looks(self, answer: Answer) -> Sequence[Node] | None:
        return answer.looks if self.reads else None

    def repeats(self, answer: Answer) -> bool:
        """Return whether a node was read far more often than its neighbours could account for."""
        return (
            bool(self.reads) and max(Counter(answer.looks).values(), default=0) > 8 + 3 * self.reads
        )

    def waste(self, trial: Trial, answer: Answer, moves: Moves) -> Fault | None:
        if not self.reads:
            return None
        costs = distances(trial, moves, trial.start)
        most = [node for node, cost in costs.items() if cost <= costs.get(trial.goal, inf) + 1e-9]
        if (least := len(answer.looks) // self.reads) > 2 * len(most) + SLACK:
            words = f"It makes at least {least:,} expansions, and Dijkstra's algorithm needs"
            return Fault("wasteful", f"{words} at most {len(most):,}.")
        seen = {there for node in most for there in trial.steps(node, Moves(moves.ways, "always"))}
        looks = first_looks(trial, answer.looks)
        if (looked := len(looks)) > 1.1 * len(seen) + SLACK / 2 and _spreads(trial, looks):
            words = f"It looks at {looked:,} cells, and Dijkstra's algorithm, with no heuristic,"
            return Fault("wasteful", f"{words} at no more than {len(seen):,}.")
        return None


def _spreads(trial: Trial, looks: Sequence[Node]) -> bool:
    """Return whether looks spread out from the start alone, as those of a two-way search do not."""
    known = {trial.start}
    for node in looks:
        if known.isdisjoint(trial.steps(node, Moves(8, "always"))):
            return False
        known.add(node)
    return True


def totals(watched: Sequence[tuple[Trial, Answer]], moves: Moves) -> dict[str, int]:
    """Count the cells that their search and ours looked at, or the states that they expanded."""
    theirs = ours = 0
    for trial, answer in watched:
        best = replay(Variant(), trial, moves, None, ())
        steps = replay(Variant(), trial, moves, None, best.path).steps
        seen = [node for step in steps for node, *_ in step.opened]
        ours += len(
            first_looks(trial, seen if isinstance(trial, Maze) else [s.node for s in steps])
        )
        theirs += len(first_looks(trial, answer.looks))
    return {"layouts": len(watched), "yours": theirs, "ours": ours}
