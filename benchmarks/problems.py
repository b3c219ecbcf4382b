"""A Python problem of 40,320 states, beside NetworkX's A* on the same states.

python -m benchmarks.problems all MAPS
"""

import json
import runpy
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import networkx as nx

import core
from core.files import opening
from core.runs.run import Run
from core.spaces.hints import Hints

PANCAKES = """
start, goal = (3, 7, 1, 8, 5, 2, 6, 4), (1, 2, 3, 4, 5, 6, 7, 8)

def neighbours(stack):
    return [(stack[:count][::-1] + stack[count:], 1) for count in range(2, 9)]

def heuristic(stack):  # A weak one, so that the search is long.
    return sum(abs(a - b) > 1 for a, b in zip(stack, stack[1:4]))
"""


def _timed(work: Callable[[], object]) -> tuple[float, object]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def _network(start: tuple, neighbours: Callable) -> nx.DiGraph:
    network, waiting = nx.DiGraph(), [start]
    for state in waiting:
        for after, cost in neighbours(state):
            if after not in network:
                waiting.append(after)
            network.add_edge(state, after, weight=cost)
    return network


def _once(file: Path) -> dict[str, tuple[float, float]]:
    own = runpy.run_path(str(file))
    start, goal, neighbours, h = map(own.get, ("start", "goal", "neighbours", "heuristic"))
    listing, layout = _timed(lambda: opening.from_file(file, Hints(run=True)).layout())
    recording, cost = _timed(lambda: Run(layout).result()["cost"])
    solving, result = _timed(lambda: core.solve(start, goal, neighbours, h))
    building, network = _timed(lambda: _network(start, neighbours))
    peer, length = _timed(lambda: nx.astar_path_length(network, start, goal, lambda s, _: h(s)))
    assert cost == length == result.cost
    return {
        "checked, searched and recorded, once both have its states": (recording, peer),
        "from the file, with its states listed or its graph built": (
            listing + recording,
            building + peer,
        ),
        "`core.solve`, against a graph that is already built": (solving, peer),
    }


def measure() -> dict:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "pancakes.py").write_text(PANCAKES)
        rounds = [_once(file) for _ in range(5)]
    return {
        way: [median(each[way][side] for each in rounds) for side in (0, 1)] for way in rounds[0]
    }


if __name__ == "__main__":
    print(json.dumps(measure()))
