"""Visiting all of twelve goals on 30 × 18 grids, beside NetworkX and python-tsp.

python -m benchmarks.goals all MAPS
"""

import json
import random
import time
from statistics import median

import networkx as nx
import numpy as np
from python_tsp.exact import solve_tsp_dynamic_programming

from core.runs.run import Run
from core.spaces.grid.generators import GENERATORS, generate
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.problem import GridProblem

SEEDS, GOALS = 6, 12


def _network(layout: GridLayout) -> nx.DiGraph:
    problem, network = GridProblem(layout), nx.DiGraph()
    for node in np.flatnonzero(~layout.grid.blocked()).tolist():
        network.add_weighted_edges_from((node, *step) for step in problem.neighbours(node))
    return network


def _peer(network: nx.DiGraph, flags: list[int]) -> int:
    reached = [nx.single_source_dijkstra_path_length(network, flag) for flag in flags]
    costs = np.array([[0, *(row[goal] for goal in flags[1:])] for row in reached])
    return int(solve_tsp_dynamic_programming(costs)[1])  # Going back to the start is free.


def measure() -> dict:
    """Time each way on every kind of grid. Each gets a new grid, so that nothing is cached."""
    times: dict[str, list[float]] = {"best-order": [], "spanning-tree": [], "peer": []}
    for kind, seed in ((kind, seed) for kind in GENERATORS for seed in range(SEEDS)):
        costs = set()
        for way, seconds in times.items():
            layout = generate(kind, (30, 18), seed).searched_with(moves=(4, 8)[seed % 2])
            network, start = _network(layout), layout.grid.node(layout.start)
            goals = random.Random(seed).sample(sorted(nx.descendants(network, start)), GOALS)
            layout = layout.with_goals(map(layout.grid.cell, goals), visit="all")
            began = time.perf_counter()
            if way == "peer":
                costs.add(_peer(network, [start, *goals]))
            else:
                costs.add(Run(layout.searched_with(heuristic=way)).finish().found.cost)
            seconds.append(time.perf_counter() - began)
        assert len(costs) == 1, (kind, seed)
    return {way: {"median": median(each), "worst": max(each)} for way, each in times.items()}


if __name__ == "__main__":
    print(json.dumps(measure()))
