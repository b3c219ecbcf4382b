"""A trial is a layout small enough to be tried by the thousand: a maze, or a network."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush
from math import inf, sqrt
from typing import Any, NamedTuple

Node = Any
"""A node is a maze's cell, as (x, y), or a network's letter."""
ROOT_2 = sqrt(2)
STRAIGHT = ((0, -1), (-1, 0), (1, 0), (0, 1))
SLANTED = ((-1, -1), (1, -1), (-1, 1), (1, 1))
OPEN_BESIDE = {"never": 2, "one": 1, "always": 0}
"""Under each corner rule, a diagonal needs this many of the two cells beside it to be open."""


class Moves(NamedTuple):
    """The rules by which a path on a maze is judged. A network has no use for them."""

    ways: int = 4
    corners: str = "never"
    diagonal: float = ROOT_2


@dataclass(frozen=True)
class Maze:
    rows: tuple[str, ...]
    """Each character is `#` for a wall, or `.` for floor."""
    start: Node
    goal: Node

    @classmethod
    def drawn(cls, picture: str) -> "Maze":
        """Read rows that have spaces between them. With no `G`, the goal is on the start."""
        rows = picture.split()
        at = {mark: (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row)}
        plain = tuple(row.replace("S", ".").replace("G", ".") for row in rows)
        return cls(plain, at["S"], at.get("G", at["S"]))

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    @cached_property
    def nodes(self) -> Collection[Node]:
        rows = enumerate(self.rows)
        return {(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "."}

    def steps(self, node: Node, moves: Moves) -> Mapping[Node, float]:
        (x, y), free = node, self.nodes
        found = {there: 1.0 for dx, dy in STRAIGHT if (there := (x + dx, y + dy)) in free}
        for dx, dy in SLANTED if moves.ways == 8 else ():
            beside = ((x + dx, y) in free) + ((x, y + dy) in free)
            if (x + dx, y + dy) in free and beside >= OPEN_BESIDE[moves.corners]:
                found[x + dx, y + dy] = moves.diagonal
        return found

    def estimate(self, node: Node, moves: Moves) -> float:
        """Return the cost to the goal if there were no walls."""
        dx, dy = abs(node[0] - self.goal[0]), abs(node[1] - self.goal[1])
        return float(dx + dy if moves.ways == 4 else abs(dx - dy) + min(dx, dy) * moves.diagonal)

    def name(self, node: Node) -> str:
        return "{},{}".format(*node)

    def transposed(self) -> "Maze":
        rows = tuple(map("".join, zip(*self.rows, strict=True)))
        return Maze(rows, self.start[::-1], self.goal[::-1])

    def turned(self) -> "Maze":
        """Return the maze after a quarter turn."""
        start, goal = ((x, len(self.rows) - 1 - y) for x, y in (self.start, self.goal))
        return Maze(self.rows[::-1], start, goal).transposed()

    def padded(self, width: int, height: int) -> "Maze":
        """Return the maze with walls added to its right and below, until it is of this size."""
        rows = (*self.rows, *[""] * (height - len(self.rows)))
        return replace(self, rows=tuple(row.ljust(width, "#") for row in rows))

    def simpler(self) -> Iterator["Maze"]:
        """Yield the maze less a row or a column, less a wall, or with a flag moved by a step."""
        yield from self._less_a_row()
        yield from (maze.transposed() for maze in self.transposed()._less_a_row())
        for y, row in enumerate(self.rows):
            for x in (x for x, mark in enumerate(row) if mark == "#"):
                cleared = f"{row[:x]}.{row[x + 1 :]}"
                yield replace(self, rows=(*self.rows[:y], cleared, *self.rows[y + 1 :]))
        apart = self.estimate(self.start, Moves())
        nearer = [replace(self, start=cell) for cell in self.steps(self.start, Moves(8))]
        nearer += [replace(self, goal=cell) for cell in self.steps(self.goal, Moves(8))]
        yield from (maze for maze in nearer if maze.estimate(maze.start, Moves()) < apart)

    def _less_a_row(self) -> Iterator["Maze"]:
        for gone in range(len(self.rows)):
            rows = self.rows[:gone] + self.rows[gone + 1 :]
            start, goal = (
                (x, y - (y > gone or y == len(rows))) for x, y in (self.start, self.goal)
            )
            if start in (maze := Maze(rows, start, goal)).nodes and goal in maze.nodes:
                yield maze

    def text(self, moves: Moves) -> str:
        """Return the maze as a layout file."""
        keys = ["moves: 8", f"corners: {moves.corners}"] * (moves.ways == 8)
        keys += ["diagonal: 1"] * (moves.ways == 8 and moves.diagonal == 1)
        cells = [list(row) for row in self.rows]
        if self.start == self.goal:
            keys += [f"{flag}: {self.name(self.start)}" for flag in ("start", "goal")]
        else:
            for (x, y), letter in ((self.start, "S"), (self.goal, "G")):
                cells[y][x] = letter
        return "\n".join([*keys, *map("".join, cells)]) + "\n"


@dataclass(frozen=True)
class Network:
    """A graph of two-way edges. Its heuristic is consistent, so no A* need reopen a node."""

    edges: Mapping[tuple[str, str], int]
    h: Mapping[str, int]
    start: Node
    goal: Node

    @property
    def nodes(self) -> Collection[Node]:
        return self.h.keys()

    @cached_property
    def neighbours(self) -> Mapping[str, dict[str, int]]:
        found: dict[str, dict[str, int]] = {node: {} for node in self.h}
        for (one, other), cost in self.edges.items():
            found[one][other] = found[other][one] = cost
        return found

    def steps(self, node: Node, moves: Moves) -> Mapping[Node, float]:
        return self.neighbours[node]

    def estimate(self, node: Node, moves: Moves) -> float:
        return self.h[node]

    def name(self, node: Node) -> str:
        return str(node)

    def unweighted(self) -> "Network":
        most = max(self.edges.values(), default=1)
        h = {node: value // most for node, value in self.h.items()}
        return replace(self, edges=dict.fromkeys(self.edges, 1), h=h)

    def simpler(self) -> Iterator["Network"]:
        """Yield the network less a node or an edge, or with lower numbers."""
        for gone in sorted(self.h.keys() - {self.start, self.goal}):
            edges = {ends: cost for ends, cost in self.edges.items() if gone not in ends}
            yield replace(self, edges=edges, h={n: h for n, h in self.h.items() if n != gone})
        for ends in self.edges:
            yield replace(self, edges={e: cost for e, cost in self.edges.items() if e != ends})
        if any(self.h.values()):
            yield replace(self, h=dict.fromkeys(self.h, 0))
        for (one, other), cost in self.edges.items():
            if cost > max(abs(self.h[one] - self.h[other]), 1):
                yield replace(self, edges={**self.edges, (one, other): cost - 1})

    def text(self, moves: Moves) -> str:
        """Return the network as a layout file."""
        lines = ["space: graph", f"start: {self.start}", f"goal: {self.goal}", ""]
        lines += [f"{one} -- {other} {cost}" for (one, other), cost in self.edges.items()]
        return "\n".join(lines + [f"{node} h={h}" for node, h in self.h.items()]) + "\n"


Trial = Maze | Network


def distances(trial: Trial, moves: Moves, source: Node) -> dict[Node, float]:
    """Return the least cost to each node, by Dijkstra's algorithm."""
    settled: dict[Node, float] = {}
    waiting = [(0.0, source)]
    while waiting:
        cost, node = heappop(waiting)
        if node not in settled:
            settled[node] = cost
            for there, step in trial.steps(node, moves).items():
                if there not in settled:
                    heappush(waiting, (cost + step, there))
    return settled


def shortest(trial: Trial, moves: Moves) -> float:
    """Return the cost of a shortest path by A*, which is infinite if there is none."""
    expanded, waiting = set(), [(0.0, 0.0, trial.start)]
    while waiting:
        _, minus_g, node = heappop(waiting)
        if node == trial.goal:
            return abs(minus_g)
        if node not in expanded:
            expanded.add(node)
            for there, step in trial.steps(node, moves).items():
                if there not in expanded:
                    g = step - minus_g
                    heappush(waiting, (g + trial.estimate(there, moves), -g, there))
    return inf
