"""Jump point search: A* that opens only the cells at which a shortest path may have to turn.

On level ground many paths are the same steps in another order. Only one order is tried: *leading*
steps as early as possible. Diagonals lead or, with 4-way moves, steps to the left and right.
"""

from array import array
from collections.abc import Generator
from itertools import pairwise

from core.search.events import EXPAND, GOAL, Event, Kind, Search
from core.search.open_set import OpenSet
from core.search.outcome import Found, Unreachable, as_path
from core.search.rules import Rules, weighted
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.movement import DIRECTIONS, LENGTHS, filled
from core.spaces.grid.problem import GridProblem

Way = tuple[int, int]
BIT = {way: 1 << bit for bit, way in enumerate(DIRECTIONS)}
LENGTH = dict(zip(DIRECTIONS, LENGTHS, strict=True))


def branches(way: Way, moves: int) -> list[Way]:
    """Return the directions of a step's natural neighbours, which are always scanned."""
    dx, dy = way
    if moves == 4:
        return [(0, -1), (0, 1)] if dx else []
    return [(dx, 0), (0, dy)] if dx and dy else []


def turns(way: Way, moves: int) -> list[tuple[Way, list[Way]]]:
    """Return each turn that a wall may force, with the steps that otherwise make it needless.

    Those steps begin one cell back, end where the turn does, and are cheaper or lead earlier.
    """
    dx, dy = way
    if dx and dy:
        return [((dx, -dy), [(dx, 0), (dx, 0)]), ((-dx, dy), [(0, dy), (0, dy)])]
    sides = [(dy, dx), (-dy, -dx)]
    if moves == 4:
        return [(side, [side, way]) for side in sides if dy]
    slants = [(dx + x, dy + y) for x, y in sides]
    return [(side, [slant]) for side, slant in zip(sides, slants, strict=True)] + [
        (slant, [slant, way]) for slant in slants
    ]


class Scanner:
    def __init__(self, problem: GridProblem) -> None:
        grid, moves = problem.layout.grid, problem.layout.settings.moves
        self.exits, self.goal, self.terrain = problem.exits, problem.goal, grid.steepest
        self.step = {(dx, dy): dy * grid.width + dx for dx, dy in DIRECTIONS}
        self.branches = {way: branches(way, moves) for way in DIRECTIONS}
        self.turns = {way: turns(way, moves) for way in DIRECTIONS}

    def forced(self, node: int, way: Way) -> list[Way]:
        """Return the turns that a wall forces on a path which enters the node this way."""
        exits, found = self.exits, []
        for turn, instead in self.turns[way]:
            if exits[node] & BIT[turn]:
                at = node - self.step[way]
                for step in instead:
                    if not exits[at] & BIT[step]:
                        found.append(turn)
                        break
                    at += self.step[step]
        return found

    def jump(self, node: int, g: int, way: Way) -> Generator[Event, None, tuple[int, int] | None]:
        """Scan one way, and return the first jump point with its g, or None at a dead end."""
        origin, step, cost = node, self.step[way], LENGTH[way] * self.terrain
        while self.exits[node] & BIT[way]:
            node, g = node + step, g + cost
            yield Event(Kind.SCAN, node, g, 0, g, origin)
            if node == self.goal or self.forced(node, way):
                return node, g
            for branch in self.branches[way]:
                if (yield from self.jump(node, g, branch)):
                    return node, g
        return None


def jump_points(problem: GridProblem, rules: Rules) -> Search:
    scanner, open_set = Scanner(problem), OpenSet(problem, weighted(rules.weight), rules.ties)
    # The way in rules out other ways on only if it is a shortest one, which overestimates spoil.
    exact = rules.inflation == 1
    entered: dict[int, Way] = {}
    yield open_set.add(problem.start, g=0)
    while open_set:
        taken = open_set.take()
        node = taken.node
        yield taken.as_kind(GOAL if node == problem.goal else EXPAND)
        if node == problem.goal:
            corners = yield from open_set.path_to(node)
            path, width = array("q", corners[:1]), problem.layout.grid.width
            for count, line in enumerate(pairwise(corners), 1):
                path.extend(filled(line, width)[1:])
                if count % 128 == 0:
                    yield None
            return Found(as_path(path), taken.g)
        ways: list[Way] = list(DIRECTIONS)
        if exact and (came := entered.get(node)):
            ways = [came, *scanner.branches[came], *scanner.forced(node, came)]
        for way in ways:
            if not (landing := (yield from scanner.jump(node, taken.g, way))):
                continue
            point, g = landing
            if not open_set.has_expanded(point) and open_set.would_keep(point, g):
                entered[point] = way
                yield open_set.add(point, g, parent=node)
    return Unreachable()


def objection_to_costs(layout: GridLayout) -> str | None:
    if layout.settings.king_moves:
        return "Jump point search needs diagonals that cost √2: its rules for skipping assume it."
    if layout.grid.is_level:
        return None
    return "Jump point search cannot search terrain: it skips cells that may hold a cheaper way."
