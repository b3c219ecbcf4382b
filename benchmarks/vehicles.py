"""Vehicles on Nav2's depot, beside fastsim-navigation and SciPy.

python -m benchmarks.vehicles NAME VEHICLES
"""

import io
import json
import resource
import sys
import time
from contextlib import redirect_stderr
from pathlib import Path

import numpy as np

from core.runs.run import Run
from core.spaces.vehicle import controls, curves, heuristics, lattice, paths
from core.spaces.vehicle.layout import VehicleLayout

TRIPS = [
    ("300,120,0", "300,150,180"),
    ("100,150,0", "392,220,0"),
    ("340,280,0", "500,120,90"),
    ("40,40,0", "560,280,0"),
    ("560,40,180", "60,270,180"),
]
CELL, RADIUS, TURNING_RADIUS, PATIENCE = 0.05, 0.2, 0.5, 60
"""The first three are in metres. The peer is given a minute in place of its five seconds."""


def arguments(folder: Path, trip: tuple[str, str]) -> list[str]:
    size = ["--radius", f"{RADIUS}m", "--turning-radius", f"{TURNING_RADIUS}m"]
    return [str(folder / "depot.yaml"), "--start", trip[0], "--goal", trip[1], *size]


def depot(folder: Path, trip: tuple[str, str], *more: str) -> VehicleLayout:
    """Read the depot afresh, and forget every table that an earlier search made."""
    from game.cli import parser, reading

    lattice.lattice_for.cache_clear()
    heuristics._hop_lattice.cache_clear()
    controls.made_for.cache_clear()
    with redirect_stderr(io.StringIO()):
        return reading.layout(parser.parse(["solve", *arguments(folder, trip), *more]))


def timed(layout: VehicleLayout) -> tuple[float, Run]:
    began = time.perf_counter()
    run = Run(layout).finish()
    return time.perf_counter() - began, run


def hybrid(folder: Path) -> dict:
    """Return each trip's seconds and length in cells, ours and then the peer's."""
    import fastsim_navigation as peer

    found = {}
    timed(depot(folder, TRIPS[0], "--algorithm", "hybrid"))
    for trip in TRIPS:
        seconds, run = timed(layout := depot(folder, trip, "--algorithm", "hybrid"))
        length = abs(curves.progress(paths.poses_along(layout, run.found.path))).sum()
        request, config = peer.PlanRequest(), peer.PlannerConfig()
        for flag in ("start", "goal"):
            x, y, heading = layout.poses_of(flag)[0]
            place = (x + 0.5) * CELL, (layout.grid.height - y - 0.5) * CELL
            setattr(request, flag, peer.Pose2D(*place, heading))
        request.footprint = peer.CircleFootprint(RADIUS)
        config.minimum_turning_radius, config.max_planning_time_seconds = TURNING_RADIUS, PATIENCE
        cells = np.ascontiguousarray((layout.grid.cells[::-1] == 0) * np.uint8(254))
        began = time.perf_counter()
        poses = peer.HybridAStar(peer.Costmap(cells, CELL, 0, 0)).plan(request, config).path_array
        theirs = time.perf_counter() - began
        their_length = np.hypot(*np.diff(poses[:, :2], axis=0).T).sum() / CELL
        found[" to ".join(trip)] = [seconds, float(length), theirs, float(their_length)]
    return found


def on_the_lattice(folder: Path) -> dict:
    """Return each trip's seconds, ours and SciPy's. SciPy has no way to stop at a goal."""
    from scipy.sparse.csgraph import dijkstra

    from tests.vehicles import lattice_graph

    found, graph = {}, lattice_graph(depot(folder, TRIPS[0]))
    for trip in TRIPS:
        seconds, run = timed(layout := depot(folder, trip))
        began = time.perf_counter()
        costs = dijkstra(graph, indices=layout.node_of("start"))
        found[" to ".join(trip)] = [seconds, time.perf_counter() - began]
        assert costs[layout.node_of("goal")] == run.found.cost
    return found


def window(folder: Path) -> dict:
    from benchmarks.frames import Timed

    found, waits = {}, []
    for preset in ("parallel-parking", "reverse-in", "three-point-turn", "dead-end"):
        app = Timed(preset, "--window", "1366x768")
        x, y = app.layout.goal
        app.down(app.at((x, y)))
        for step in range(1, 30):
            old, began = app.search.run, time.perf_counter()
            app.move(app.at((x + step % 5, y - step % 3 - 7 * (preset[0] in "pr"))), held=1)
            while not app.search.run.done:
                app.app.frame()
            waits += [1000 * (time.perf_counter() - began)] * (app.search.run is not old)
        app.destroy()
    found["drag"] = {"median": float(np.median(waits)), "p99": max(waits)}
    for method in ("astar", "hybrid"):
        app = Timed(*arguments(folder, TRIPS[3]), "--algorithm", method, "--window", "1366x768")
        app.app.notices.clear()
        found[method] = app.playing(25_000, 600)
        app.destroy()
    return found


def memory(folder: Path) -> dict:
    from benchmarks.frames import Timed

    app = Timed(*arguments(folder, TRIPS[3]), "--window", "1366x768")
    for row in "123456":
        app.key(row)
        app.settle()
    return {"peak": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](Path(sys.argv[2]))))
