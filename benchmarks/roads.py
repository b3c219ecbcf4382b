"""Road networks: the searches beside their peers, and the window on Porto and New York.

python -m benchmarks.roads peers|window|memory ROADS
"""

import json
import math
import os
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pygame

from core.files import opening
from core.jobs import finish
from core.replay.timeline import Timeline
from core.runs.run import Run
from core.search.hierarchy import Climb
from core.search.rules import Rules
from core.spaces.arcs import hierarchies, searches

NEW_YORK, PORTO = "USA-road-d.NY.gr.gz", "porto.osm.pbf"


def timed(work: Callable[[], object]) -> tuple[object, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def peers(folder: Path) -> dict:
    """Milliseconds a query, and seconds to prepare. Every side must find the known distance."""
    import ch_router
    import networkit

    layout = opening.from_file(folder / NEW_YORK).layout(place=True)
    lines = (folder / "USA-road-d.NY.pairs.tsv").read_text().splitlines()
    pairs = [[*map(int, line.split())] for line in lines if line[0].isdigit()]
    network, unit = layout.roads.network, layout.unit
    arcs = network.arcs("distance")
    tails, costs = np.repeat(np.arange(arcs.size), np.diff(arcs.firsts)), arcs.costs // unit
    networkit.setNumberOfThreads(1)
    graph = networkit.Graph(arcs.size, weighted=True, directed=True)
    graph.addEdges((costs.astype(float), (tails.astype(np.uint64), arcs.ends.astype(np.uint64))))
    flat = (each.astype(np.uint32) for each in (tails, arcs.ends, costs))
    theirs, their_seconds = timed(partial(ch_router.ContractionHierarchy.build, arcs.size, *flat))
    ours, our_seconds = timed(lambda: finish(hierarchies.contract(arcs)))
    query, rules = ch_router.CHQuery(theirs), Rules()

    def run(trip, **settings) -> Callable[[], float]:
        return lambda: Run(trip.searched_with(**settings)).finish().found.cost / unit

    def kit(search) -> Callable[[], float]:
        return lambda: search.run().getDistance()

    def climb(start: int, goal: int) -> float:
        timeline = Timeline(arcs.size, 5000, blind=True)
        return finish(searches.climb(Climb(ours, start, goal), rules, timeline)).cost / unit

    def their_climb(start: int, goal: int, path: bool) -> float:
        query.reset().add_source(start).add_target(goal).run()
        if path:
            query.get_node_path()
        return query.get_distance()

    def sides(source: int, target: int) -> dict[str, Callable[[], float]]:
        trip, start, goal = layout.but(start=source, goal=target), source - 1, target - 1
        h = np.linalg.norm(network.places - network.places[goal], axis=1)
        h = (h * network.scale("distance") / unit).tolist()
        return {
            "A*": run(trip),
            "networkit, A*": kit(networkit.distance.AStar(graph, h, start, goal)),
            "networkit, bidirectional": kit(
                networkit.distance.BidirectionalDijkstra(graph, start, goal)
            ),
            "Dijkstra": run(trip, algorithm="dijkstra"),
            "bidirectional": run(trip, algorithm="bidirectional", heuristic="none"),
            "landmarks": run(trip, heuristic="alt"),
        }

    run(layout, heuristic="alt")()
    totals: dict[str, float] = {}
    for source, target, distance in pairs:
        for name, side in sides(source, target).items():
            found, seconds = timed(side)
            assert found == distance, (name, source, target)
            totals[name] = totals.get(name, 0) + 1000 * seconds / len(pairs)
    climbs = {
        "ch": climb,
        "ch-router": partial(their_climb, path=True),
        "ch-router, distance only": partial(their_climb, path=False),
    }
    times: dict[str, list[float]] = {name: [] for name in climbs}
    for name, side in [*climbs.items()] * 9:
        found, seconds = timed(lambda side=side: [side(a - 1, b - 1) for a, b, _ in pairs])
        assert found == [distance for _, _, distance in pairs], name
        times[name].append(1000 * seconds / len(pairs))
    totals |= {name: median(each) for name, each in times.items()}
    return {"queries": totals, "prepare": {"ch": our_seconds, "ch-router": their_seconds}}


def window(folder: Path) -> dict:
    from benchmarks.frames import Timed

    found = {}
    for name, file in (("Porto", PORTO), ("New York", NEW_YORK)):
        app = Timed("walls", "--window", "1920x1080")
        began = time.perf_counter()
        app.drop(folder / file)
        while app.layout.space != "roads" or not app.search.run.done:
            time.sleep(1 / 240)  # As the real loop does, which leaves the reader its turn.
            app.app.frame()
        found[f"{name}: drop"] = time.perf_counter() - began
        app.settle()
        app.key("escape")
        view = app.lab.page.board.panes["board"].view
        scale = app.ui.paint.scale

        def circle(turn: float, box=view.box, scale=scale) -> tuple[int, int]:
            x, y = box.cx + box.h * 0.3 * math.cos(turn), box.cy + box.h * 0.3 * math.sin(turn)
            return round(x * scale), round(y * scale)

        app.taken()
        app.down(circle(0))
        for step in range(300):
            app.move(circle(step / 20), held=1)
        app.up(circle(0))
        found[f"{name}: panning"] = app.taken()
        app.key("f")
        for step in range(300):
            app.post(pygame.MOUSEWHEEL, y=1 if step % 40 < 20 else -1)
        found[f"{name}: zooming"] = app.taken()
        app.key("f", "1")
        app.settle()
        found[f"{name}: playing"] = app.playing(100_000, 300)
        app.key("end", "3")
        app.settle()
        goal = app.lab.page.board.panes["board"].view.point(app.layout.roads.node(app.layout.goal))
        app.down(tuple(round(each * scale) for each in goal))
        app.taken()
        for step in range(400):
            app.move(circle(step / 40), held=1)
        found[f"{name}: dragging a flag"] = app.taken()
        app.up(circle(10))
        app.destroy()
    return found


def memory(folder: Path) -> dict:
    from benchmarks.frames import Timed

    app = Timed(str(folder / NEW_YORK), "--window", "1920x1080")
    for row in "12345":
        app.key(row)
        app.settle()
    return {"peak": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


if __name__ == "__main__":
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    measure = {"peers": peers, "window": window, "memory": memory}[sys.argv[1]]
    print(json.dumps(measure(Path(sys.argv[2]))))
