"""Random graphs, and answers worked out without any of the product's search code."""

import math
import random
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import networkx as nx
from hypothesis import strategies as st

from core.files import layout_text

NAMES = ["a", "B", "c", "n2", "n10", "Né", "S", "G", "Old Town"]


@cache
def by_name(name):
    return [int(p) if p.isdigit() else p for p in re.split(r"(\d+)", name.lower())]


@dataclass
class Example:
    steps: dict
    """From each node, the cost to each neighbour."""
    h: dict
    start: str
    goal: str
    text: str

    def layout(self, **settings):
        return layout_text.read(self.text).layout({"heuristic": "given", **settings})

    def to_goal(self):
        graph = nx.DiGraph()
        graph.add_nodes_from(self.steps)
        graph.add_weighted_edges_from(
            (b, a, cost) for a, steps in self.steps.items() for b, cost in steps.items()
        )
        return nx.single_source_dijkstra_path_length(graph, self.goal)

    def shortest(self):
        return self.to_goal().get(self.start, math.inf)

    def walked(self, path):
        assert (path[0], path[-1]) == (self.start, self.goal)
        return sum(self.steps[a][b] for a, b in zip(path, path[1:], strict=False))

    def too_high(self):
        return {node for node, true in self.to_goal().items() if self.h[node] > true}

    def broken_edges(self):
        edges = ((a, b, cost) for a in self.steps for b, cost in self.steps[a].items())
        return {(a, b) for a, b, cost in edges if self.h[a] - self.h[b] > cost}

    def is_consistent(self):
        return not self.broken_edges() and self.h[self.goal] == 0


@st.composite
def graphs(draw, free_edges=True):
    """Few different costs, so that ties are common, and every kind of h."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    names = rng.sample(NAMES, rng.randint(2, len(NAMES)))
    costs = rng.choice([["1"], ["1", "2", "3"], ["0.1", "0.2", "0.3"], ["1", "2", "4", "9"]])
    costs += ["0"] * (free_edges and rng.random() < 0.2)
    steps, lines = {name: {} for name in names}, []
    for _ in range(rng.randint(len(names) - 1, 3 * len(names))):
        (a, b), cost, arrow = rng.sample(names, 2), rng.choice(costs), rng.choice(["--", "->"])
        lines.append(f"{a} {arrow} {b} {cost}")
        for tail, head in [(a, b), (b, a)][: 1 + (arrow == "--")]:
            steps[tail][head] = min(Fraction(cost), steps[tail].get(head, math.inf))
    example = Example(steps, {}, rng.choice(names), rng.choice(names), "")
    true, kind = example.to_goal(), rng.choice(["zero", "consistent", "admissible", "any"])
    for name in names:
        most = true.get(name, Fraction(3))
        h = {"zero": 0, "consistent": most / 2, "admissible": rng.choice([0, most])}.get(kind)
        example.h[name] = Fraction(rng.randint(0, 5)) if h is None else h
        at = f"{rng.randint(0, 3)},{rng.randint(0, 3)}"
        lines.append(f"{name} h={float(example.h[name])} at={at}")
    rng.shuffle(lines)
    example.text = "\n".join([f"start: {example.start}", f"goal: {example.goal}", *lines])
    return example


def naive(example, algorithm, weight, ties, revisit, goal_test, patience=40):
    """The nodes expanded, and the path. The open set is a list, searched through each time."""
    tree, blind = revisit in ("acyclic", "always"), algorithm in ("bfs", "dfs")

    def rank(entry):
        route, g, age = entry
        if blind:
            return age if algorithm == "bfs" else -age
        h = example.h[route[-1]]
        f = {"astar": g + Fraction(weight) * h, "dijkstra": g, "greedy": h}[algorithm]
        name, names = by_name(route[-1]), [*map(by_name, route)]
        tie = {"larger-g": (-g, name), "smaller-g": (g, name), "name": name, "route": names}
        return f, tie.get(ties, 0), age

    waiting, best, order, age = [([example.start], 0, 0)], {example.start: 0}, [], 0
    while waiting:
        if len(order) == patience:
            return order, "unfinished"
        waiting.remove(entry := min(waiting, key=rank))
        route, g, _ = entry
        if route[-1] == example.goal:
            return order, route
        order.append(route[-1])
        backward = algorithm == "dfs" and ties in ("name", "route")
        for there in sorted(example.steps[route[-1]], key=by_name, reverse=backward):
            new_g, age = g + example.steps[route[-1]][there], age + 1
            if revisit == "acyclic" and there in route:
                continue
            if not tree:
                closed = there in order and (blind or revisit == "never")
                keeps = there in best and (algorithm == "bfs" or new_g >= best[there])
                if closed or (keeps and algorithm != "dfs"):
                    continue
                best[there] = new_g
                waiting = [other for other in waiting if other[0][-1] != there]
            waiting.append(([*route, there], new_g, age))
            if goal_test == "reached" and there == example.goal:
                return order, [*route, there]
    return order, []
