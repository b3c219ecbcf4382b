"""How the time to read and search a layout grows, in each space, when it is ten times as large.

python -m benchmarks.growth all MAPS
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from math import cos, isqrt, sin, tau
from pathlib import Path

import core
from core.files import layout_text, opening
from core.runs.run import Run
from core.spaces.graph import generators as graphs
from core.spaces.grid.generators import generate
from core.spaces.polygons import boulders, cells
from core.spaces.polygons.land import Land
from core.spaces.polygons.layout import PolygonLayout


def _sides(area: int) -> tuple[int, int]:
    return isqrt(area), isqrt(area)


def _disc(corners: int) -> str:
    turns = (tau * n / corners for n in range(corners))
    disc = tuple((round(500 + 400 * cos(it), 6), round(500 + 400 * sin(it), 6)) for it in turns)
    return layout_text.write(PolygonLayout(Land((1000, 1000), (disc,)), (90, 500), (910, 501)))


def _blind(layout) -> str:
    return layout_text.write(layout.searched_with(heuristic="none"))


def _car(area: int) -> str:
    side = isqrt(area)
    head = f"turning-radius: 5\nheuristic: none\nstart: 5,5,0\ngoal: {side - 5},{side - 5},90\n"
    return head + ("." * side + "\n") * side


def _town(area: int) -> str:
    side = isqrt(area)
    nodes = (
        f'<node id="{n + 1}" lat="{n // side / 1000}" lon="{n % side / 1000}"/>'
        for n in range(side * side)
    )
    ids = range(1, side * side + 1)
    streets = [ids[n * side :][:side] for n in range(side)] + [ids[n::side] for n in range(side)]
    refs = ("".join(f'<nd ref="{node}"/>' for node in street) for street in streets)
    tag = '<tag k="highway" v="residential"/>'
    ways = (f'<way id="{n}">{each}{tag}</way>' for n, each in enumerate(refs, 1))
    return "\n".join(['<?xml version="1.0"?>', '<osm version="0.6">', *nodes, *ways, "</osm>"])


CASES: dict[str, tuple[int, Callable[[int], str]]] = {
    "a grid of 300,000 cells": (300_000, lambda n: _blind(generate("scatter", _sides(n), 1))),
    "a graph of 2,500 nodes": (2500, lambda n: _blind(graphs.generate(_sides(n), 1))),
    "a town of 20,000 crossings": (20_000, _town),
    "500 boulders": (100_000, lambda n: layout_text.write(boulders.generate(_sides(n), 1, 1))),
    "a round obstacle of 2,000 corners": (2000, _disc),
    "a car on 10,000 cells": (10_000, _car),
}


def _solved(folder: Path, text: str) -> tuple[float, int]:
    (path := folder / "layout").write_text(text)
    began = time.perf_counter()
    run = Run(opening.from_file(path).layout(place=True), keep=False).finish()
    assert run.found, run.outcome
    return time.perf_counter() - began, run.timeline.total


def _sums(goal: int) -> tuple[float, int]:
    began = time.perf_counter()
    result = core.solve(1, goal, lambda n: [(n + 1, 1), (n + 3, 2)])
    return time.perf_counter() - began, result.expanded


def measure(maps: Path, folder: Path) -> dict:
    """Return each case's seconds at both sizes, and how many times more events the larger has."""
    pairs = {
        name: [_solved(folder, make(size * n)) for n in (1, 1, 10)][1:]
        for name, (size, make) in CASES.items()
    }
    pairs["a Python problem of 20,000 states"] = [_sums(20_000), _sums(200_000)]
    found: dict = {name: [a[0], b[0], b[1] / a[1]] for name, (a, b) in pairs.items()}
    grid = opening.from_file(maps / "random512-10-0.map").layout(place=True)
    began = time.perf_counter()
    cells.meshed(grid)
    return found | {"random512": time.perf_counter() - began}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(Path(sys.argv[2]), Path(scratch))))
