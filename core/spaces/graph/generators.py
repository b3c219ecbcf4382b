"""Graphs made from a seed. The same options always give the same one."""

from collections.abc import Iterator
from dataclasses import replace
from math import isqrt

import numpy as np

from core.errors import LabError
from core.layout import Settings
from core.search.cost import number
from core.spaces.dice import SIDES, Dice
from core.spaces.graph import edits
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import COST, HEAD, MAX_EDGES, TAIL, Edge, Graph

USUAL_DENSITY = 0.4
MOST_NODES = MAX_EDGES // 3
GAP, SHIFT = 10, 2
"""Rows and columns of nodes are GAP apart, and a node is moved off them by SHIFT at most."""
LETTERS = "ABCDEFHIJKLMNOPQRTUVWXYZ"


def generate(size: tuple[int, int], seed: int, density: float | None = None) -> GraphLayout:
    """Make a connected graph in rough rows. No edges cross, and none costs less than its length."""
    (across, down), dice = size, Dice(seed)
    count, density = across * down, USUAL_DENSITY if density is None else density
    if not 2 <= count <= MOST_NODES:
        raise LabError(
            f"a generated graph can have 2 to {MOST_NODES:,} nodes, not {across} × {down}"
        )
    if not 0 <= density <= 1:
        raise LabError(f"the density must be from 0 to 1, not {density}")
    lattice = np.indices(size).reshape(2, -1).T * GAP
    places = (lattice + dice.rolls(count, 2) % (2 * SHIFT + 1)).tolist()
    start, goal = (down - 1) // 2, count - 1 - (down - 1) // 2
    others = iter(LETTERS if count <= len(LETTERS) + 2 else map("n{}".format, range(1, count)))
    names = [{start: "S", goal: "G"}.get(node) or next(others) for node in range(count)]

    def straight(one: int, other: int) -> int:
        return isqrt(sum((a - b) ** 2 for a, b in zip(places[one], places[other], strict=True)))

    pairs = list(_neighbours(across, down, dice))
    group, edges = list(range(count)), []
    for _, extra, toll, (one, other) in sorted(
        zip(*dice.rolls(3, len(pairs)).tolist(), pairs, strict=True)
    ):
        roots = _root(group, one), _root(group, other)
        if roots[0] != roots[1] or extra < density * SIDES:
            group[roots[0]] = roots[1]
            edges.append(
                Edge(names[one], names[other], (straight(one, other) + 1 + toll % 8) * UNIT)
            )
    given = {names[node]: straight(node, goal) * UNIT for node in range(count)}
    at = {name: (x * UNIT, y * UNIT) for name, (x, y) in zip(names, places, strict=True)}
    note = f"Made by graph at {across}x{down}, seed {seed}, density {number(density, 6)}."
    return GraphLayout(Graph.of(edges, given, at), "S", "G", name=f"Graph {seed}", note=note)


def _neighbours(across: int, down: int, dice: Dice) -> Iterator[tuple[int, int]]:
    """Yield the sides of each square of the lattice, and one of its diagonals."""
    for node, roll in enumerate(dice.rolls(across * down).tolist()):
        right, below = node // down + 1 < across, node % down + 1 < down
        if right:
            yield node, node + down
        if below:
            yield node, node + 1
        if right and below:
            yield (node, node + down + 1) if roll % 2 else (node + 1, node + down)


def _root(group: list[int], node: int) -> int:
    while group[node] != node:
        group[node] = group[group[node]]
        node = group[node]
    return node


def small_layout(seed: int, settings: Settings) -> GraphLayout:
    """Make a candidate counterexample, with random costs and, for early seeds, an admissible h."""
    graph, dice = generate((3 + seed // 300 % 2, 2), seed, 0.7).graph, Dice(seed)
    arcs, cost = graph.arcs.copy(), 1 + dice.rolls(graph.size, graph.size) % 14
    arcs[:, COST] = np.minimum(cost, cost.T)[arcs[:, TAIL], arcs[:, HEAD]] * UNIT
    true = np.where(np.arange(graph.size) == graph.node("G"), 0, 1000 * UNIT)
    for _ in graph.names:
        np.minimum.at(true, arcs[:, TAIL], arcs[:, COST] + true[arcs[:, HEAD]])
    given = dice.rolls(graph.size) % (true // UNIT * (1 if seed < 1000 else 3) + 1) * UNIT
    return GraphLayout(replace(graph, arcs=arcs, given=given), "S", "G", settings)


def simpler(layout: GraphLayout) -> Iterator[GraphLayout]:
    graph = layout.graph
    for name in graph.names:
        if name not in (layout.start, layout.goal):
            yield edits.delete_node(layout, name)
    for tail, head, cost, both in graph.edges.tolist():
        yield edits.disconnect(layout, Edge(graph.names[tail], graph.names[head], cost, bool(both)))
