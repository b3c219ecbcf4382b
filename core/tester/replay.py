"""Runs a variant of our own loop beside a person's search, to see whether they behave alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from math import inf
from typing import Any, NamedTuple

from core.tester.trials import Maze, Moves, Node, Trial
from core.tester.variants import Variant


class Step(NamedTuple):
    node: Node
    g: float
    f: float
    opened: list[tuple[Node, float, float]]
    """Each node that was opened or improved is here, with its g and f."""
    looked: int
    """This many of their looks have been accounted for."""


@dataclass
class Replay:
    steps: list[Step] = field(default_factory=list)
    path: list[Node] = field(default_factory=list)
    parted: int | None = None
    """This many steps agree with their looks. It is None if all do."""

    @property
    def agreed(self) -> float:
        """This many of their looks came before the two parted."""
        if self.parted is None:
            return inf
        return self.steps[self.parted - 1].looked if self.parted else 0


def first_looks(trial: Trial, looks: Sequence[Node]) -> list[Node]:
    """Return the open nodes in the order first seen, less the flags, which may be checked early."""
    flags = trial.start, trial.goal
    return [node for node in dict.fromkeys(looks) if node in trial.nodes and node not in flags]


class _Guide:
    """Breaks ties as their search did, so that only a real difference shows."""

    def __init__(
        self, trial: Trial, moves: Moves, reads: Sequence[Node] | None, path: Sequence[Node]
    ) -> None:
        self.trial, self.moves, self.reads, self.path = trial, moves, reads or (), set(path)
        self.looks = None if reads is None else first_looks(trial, reads)
        self.place = {node: index for index, node in enumerate(self.looks or ())}
        self.place |= {trial.start: -1, trial.goal: -1}
        self.looked = 0

    def _after(self, node: Node) -> int:
        """Return how many looks are explained if a node is next, or -1 if it cannot be next."""
        trial, looks, end = self.trial, self.looks or [], self.looked
        if node == trial.goal:
            return end + 1 if end == len(looks) else -1
        needed: Any = [node]
        possible: Any = needed
        if isinstance(trial, Maze):
            needed = trial.steps(node, self.moves)
            possible = trial.steps(node, Moves(self.moves.ways, "always"))
        while end < len(looks) and looks[end] in possible:
            end += 1
        is_last = end == len(looks) and trial.goal in needed
        return end if is_last or all(self.place.get(n, inf) < end for n in needed) else -1

    def _around(self, node: Node) -> int:
        """Count the neighbours of a cell that were read in a row, along with the next look.

        Where two tied cells could both have made that look, this tells which one did.
        """
        if not (isinstance(self.trial, Maze) and self.looks and self.looks[self.looked :]):
            return 0

        def is_beside(cell: Node) -> bool:
            dx, dy = abs(cell[0] - node[0]), abs(cell[1] - node[1])
            return bool((dx + dy if self.moves.ways == 4 else max(dx, dy)) <= 1)

        at = self.reads.index(self.looks[self.looked])
        after, before = self.reads[at : at + 24], self.reads[max(at - 24, 0) : at][::-1]
        found = {*takewhile(is_beside, after)}
        return len((found | {*takewhile(is_beside, before)}) - {node}) if found else 0

    def choose(self, tied: list[Node]) -> Node | None:
        if self.looks is None:
            return max(tied, key=lambda node: (node in self.path, node == self.trial.goal))
        ends = {node: end for node in tied if (end := self._after(node)) >= 0}
        if not ends:
            return None
        looking = [node for node in ends if ends[node] > self.looked]
        if looking[1:]:
            node = max(looking, key=lambda n: (self._around(n), ends[n], n in self.path))
        else:
            node = max(looking or ends, key=self.path.__contains__)
        self.looked = min(ends[node], len(self.looks))
        return node


def replay(
    variant: Variant,
    trial: Trial,
    moves: Moves,
    looks: Sequence[Node] | None,
    path: Sequence[Node],
    to_end: bool = False,
) -> Replay:
    """Run a variant beside their looks and path. Unless `to_end`, stop where the two part."""
    guide, made, ticks = _Guide(trial, moves, looks, path), Replay(), count()

    def priority(node: Node, g: float, step: float) -> Any:
        if variant.order in ("node", "row"):
            return node if variant.order == "node" else node[::-1]
        if variant.order in ("oldest", "newest"):
            return next(ticks) * (1 if variant.order == "oldest" else -1)
        so_far = {"f": g, "h": 0, "step": step}[variant.order]
        return round(so_far + variant.h(trial, node, moves), 7)

    g, parents = {trial.start: 0.0}, {trial.start: None}
    waiting = {trial.start: priority(trial.start, 0, 0)}
    while waiting and len(made.steps) < 20 * len(trial.nodes):
        lowest = min(waiting.values())
        tied = [node for node, f in waiting.items() if f == lowest]
        if (node := guide.choose(tied)) is None:
            made.parted, guide.looks = len(made.steps), None
            if not to_end:
                return made
            node = guide.choose(tied)
        made.steps.append(Step(node, g[node], waiting.pop(node), [], guide.looked))
        for there, step in trial.steps(node, moves).items() if node != trial.goal else ():
            cost = (lowest if variant.carries_f else g[node]) + step
            if there in g:
                may = variant.update == "cheaper" or (
                    there in waiting and variant.update != "never"
                )
                if not (may and (variant.update == "always" or cost < g[there] - 1e-9)):
                    continue
            if not (there in waiting and variant.update == "stale"):
                waiting[there] = priority(there, cost, step)
            g[there], parents[there] = cost, node
            made.steps[-1].opened.append((there, cost, waiting[there]))
        if node == trial.goal or (variant.stops_early and trial.goal in g):
            made.path = [trial.goal]
            while (parent := parents[made.path[0]]) is not None:
                made.path.insert(0, parent)
            break
    if guide.looks and guide.looked < len(guide.looks):
        made.parted = len(made.steps)
    return made
