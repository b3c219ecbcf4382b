"""The layouts that are tried: probes for conventions, traps for known bugs, and seeded ones."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, count
from string import ascii_uppercase

from core.spaces.dice import Dice
from core.tester.trials import Maze, Moves, Network, distances

MAZE_PROBES = (
    "...... ..#... .S#G.. ..#... ..#... ......",
    "...... ...G.. ..###. ...S.. ...... ......",
    "...... ...#.. ...#.. ..G#S. ...#.. ......",
    "...... ...... ..S... .###.. ..G... ......",
    "......... .....#... ....S#.G. .....#... .........",
    "..... ..... ..... ..... ..S.. .###. ..G.. ..... .....",
)
"""Each has a wall that no path can miss by luck, whichever way its axes are read."""
OPEN_FIELD = "..... .S.G. ..... ..... ....."
WALL_TO_GO_ROUND = (
    "........... ...#####... .......#... .S.....#.G. .......#... ...#####... ..........."
)
MAZE_TRAPS = (
    "SG ..",
    "S. .G",
    "S# .G",
    "S# #G",
    "... .S. ...",  # The start is on the goal.
    "S. .#",
    "S.. ... ..G",
    "S#G .#. ...",  # An index of -1 would be a short cut.
    "S#. .#. .#G",  # There is no path.
    "S#. ##. ..G",
    "S... .... ..## ..#G",
    "S...... ......G",  # It is far from square.
    "S.#.... ..#.#.. ....#.G",
    WALL_TO_GO_ROUND,
    "S.......... ##########. ........... .########## ........... ##########. G..........",
)
LARGE = 200
"""A trial with more nodes than this may take a right but slow search a long time."""


def maze_probes() -> list[Maze]:
    return [*map(Maze.drawn, MAZE_PROBES)]


def mazes() -> Iterator[Maze]:
    """Yield each trap in all of its eight positions, and then seeded mazes without end."""
    for maze in map(Maze.drawn, MAZE_TRAPS):
        turns = [maze := maze.turned() for _ in range(4)]
        yield from dict.fromkeys([*turns[::-1], *map(Maze.transposed, turns)])
    for seed in count():
        dice, most = Dice(seed), 24 if seed % 100 == 99 else min(6 + seed // 20, 13)
        yield random_maze(dice, dice.between(most // 3, most), dice.between(most // 3, most))


def random_maze(dice: Dice, width: int, height: int) -> Maze:
    """Scatter walls. Most trips run between opposite sides, since a long way has more to miss."""
    density, kind, *places = dice.rolls(6).tolist()
    walls = (dice.rolls(height, width) % 100 < 10 + density % 28).tolist()
    start, goal = ((x % width, y % height) for x, y in (places[:2], places[2:]))
    if kind % 3 == 1:
        start, goal = (0, start[1]), (width - 1, goal[1])
    elif kind % 3 == 2:
        start, goal = (start[0], 0), (goal[0], height - 1)
    for x, y in (start, goal):
        walls[y][x] = False
    rows = tuple("".join(".#"[wall] for wall in row) for row in walls)
    return Maze(rows, start, goal) if kind % 2 else Maze(rows, goal, start)


def _network(edges: str, goal: str = "G") -> Network:
    """Read edges such as `SA2`, which joins S and A at a cost of 2."""
    costs = {(edge[0], edge[1]): int(edge[2:]) for edge in edges.split()}
    return Network(costs, dict.fromkeys(["S", *filter(str.isalpha, edges), goal], 0), "S", goal)


def network_probes() -> list[Network]:
    return [*map(_network, ("SA1 AB2 BG1", "SB2 SC1 BA1 AG3", "SC1 CD1 CA2 AG1 GB1"))]


def networks() -> Iterator[Network]:
    """Yield the traps, and then seeded networks without end."""
    yield _network("SG1")
    yield _network("SG3 SA1 AG1")  # The goal is first reached by a dear edge.
    yield _network("SB3 SA1 AB1 BG1")  # A waiting node is reached again, more cheaply.
    yield _network("SA1", goal="S")
    yield _network("SA1 AB1 BS1")  # There is no path, and there is a circle.
    for seed in count():
        dice = Dice(seed)
        names = ascii_uppercase[: dice.between(4, min(6 + seed // 10, 18))]
        rolls = dice.rolls(len(names) ** 2).tolist()
        pairs = zip(combinations(names, 2), rolls, strict=False)
        edges = {ends: 1 + roll // 100 % 9 for ends, roll in pairs if roll % len(names) < 3}
        start, goal = (names[roll % len(names)] for roll in rolls[-2:])
        blind = Network(edges, dict.fromkeys(names, 0), start, goal)
        # Any share of the true distances is consistent, even when it is rounded down.
        true, quarters = distances(blind, Moves(), goal), 1 + seed % 4
        yield replace(blind, h={name: int(true.get(name, 0)) * quarters // 4 for name in names})
