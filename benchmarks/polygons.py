"""Polygons: the peer, Iron Harvest's scenarios, and the window.

python -m benchmarks.polygons NAME FOLDER
"""

import json
import math
import os
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.puzzles import timed
from core.analysis import pairs
from core.files import opening, share
from core.spaces.polygons import boulders, edits, meshing
from core.spaces.polygons.points import GRAIN, point


def _scenarios(folder: Path, name: str) -> list:
    return pairs.read((folder / f"{name}.mesh.scen").read_text(), name)


def peer(folder: Path) -> dict:
    """Ours is a whole `check` of one row. The peer's visibility graph is made first, untimed."""
    from extremitypathfinder import PolygonEnvironment
    from shapely.geometry.polygon import orient

    draft, rows = opening.from_file(folder / "arena.mesh"), _scenarios(folder, "arena")
    ground = orient(meshing.outline_of(draft.ground.mesh)[0].simplify(0))
    outside, *holes = (
        np.array(r.coords[:-1]) / GRAIN for r in (ground.exterior, *ground.interiors)
    )
    (theirs := PolygonEnvironment()).store(outside, holes)
    seconds, right = np.zeros(2), 0
    for row in rows * 5:
        flags = point("", row.source), point("", row.target)
        fault, ours = timed(lambda row=row: pairs.check(draft, {}, row))
        (_, length), other = timed(
            lambda flags=flags: theirs.find_shortest_path(*flags, verify=False)
        )
        assert not fault
        seconds += ours, other
        right += bool(length is not None and abs(length - row.distance) < 0.001)
    ours, other = 1000 * seconds / (5 * len(rows))
    return {"ours": ours, "theirs": other, "right": right // 5}


def aurora(folder: Path) -> dict:
    """Each scenario is a whole `check`, first with the kernel and then with the coroutine."""
    draft, rows = (
        opening.from_file(folder / "aurora-merged.mesh"),
        _scenarios(folder, "aurora-merged"),
    )
    seconds = np.zeros(2)
    for is_pure, chosen in ((0, rows), *((n % 2, rows[n // 2 :: 10]) for n in range(20))):
        os.environ["ASTAR_LAB_PURE"] = "1" * is_pure
        faults, took = timed(lambda chosen=chosen: [pairs.check(draft, {}, row) for row in chosen])
        seconds[is_pure] += took * (chosen is not rows)  # The first round only fills the caches.
        assert not any(faults)
    ours, theirs = 1000 * seconds / len(rows)
    return {"ours": ours, "theirs": theirs, "ratio": theirs / ours}


def harvest(folder: Path) -> dict:
    draft, rows = (
        opening.from_file(folder / "scene_mp_2p_01.mesh"),
        _scenarios(folder, "scene_mp_2p_01"),
    )
    faults, seconds = timed(lambda: [pairs.check(draft, {}, row) for row in rows])
    return {"matched": faults.count(None), "ms": 1000 * seconds / len(rows)}


def _circling(app, centre, reach: float) -> dict:
    app.down(centre)
    app.taken()
    for step in range(300):
        across, down = math.sin(step / 5), 1 - math.cos(step / 5)
        app.move((centre[0] + reach * across, centre[1] + reach * down), held=1)
        keeps_up = app.search.run.done or reach >= 100 or app.layout.land.radius
        assert keeps_up, "with no radius, the path must be found within the frame"
    found = app.taken()
    app.up((centre[0], centre[1] + reach))
    return found


def window(folder: Path) -> dict:
    from benchmarks.frames import Timed

    found, layout = {}, boulders.generate((152, 70), 1, 1).searched_with(algorithm="funnel")
    assert len(layout.land.obstacles) == 50
    for size, radius in (("1366x768", 1), ("1366x768", 0), ("1920x1080", 0)):
        app = Timed(share.write(edits.with_radius(layout, radius)), "--window", size)
        middle = app.lab.page.board.panes["board"].view.point_at(
            np.mean(layout.land.obstacles[27], 0)
        )
        centre = [each * app.ui.paint.scale for each in middle]
        what = "dragging one of 50 obstacles" + " with a radius" * radius
        found[f"{what}, {size.replace('x', '×')}"] = _circling(app, centre, 40)
        assert app.lab.editor.history.can_undo
    began = time.perf_counter()
    app.drop(folder / "aurora-merged.mesh")
    while app.layout.name != "aurora-merged" or not app.search.run.done:
        time.sleep(1 / 240)
        app.app.frame()
    found["aurora-merged: drop to the first path"] = time.perf_counter() - began
    app.settle()
    app.key("escape", "p")
    found["panning aurora-merged, 1920×1080"] = _circling(app, app.at("board"), 100)
    return found


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](Path(sys.argv[2]))))
