"""Puzzles: Korf's instances, the databases, the peer, and the window.

python -m benchmarks.puzzles NAME FOLDER
"""

import csv
import json
import random
import resource
import sys
import time
from functools import partial
from pathlib import Path
from statistics import mean

from core.analysis.comparison import heuristic_rows
from core.files import opening
from core.jobs import finish
from core.runs.run import Run
from core.spaces.puzzle import patterns
from core.spaces.puzzle.frame import Frame
from core.spaces.puzzle.layout import Boards, PuzzleLayout

FIFTEEN, KORFS_GOAL = Frame(4, 4), tuple(range(16))


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def korf(folder: Path) -> dict:
    """The cache starts empty, so the databases are made and stored."""
    _, making = timed(lambda: finish(patterns.for_goal(FIFTEEN, KORFS_GOAL, large=True)))
    peak, counts, total = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, [], 0.0
    for row in csv.DictReader((folder / "korf100.tsv").read_text().splitlines(), delimiter="\t"):
        layout = PuzzleLayout(Boards(FIFTEEN), tuple(map(int, row["tiles"].split())), KORFS_GOAL)
        run = Run(layout.searched_with(algorithm="ida", heuristic="patterns"))
        result, seconds = timed(run.result)
        assert result["cost"] == int(row["optimal"]), row["id"]
        counts, total = [*counts, result["generated"]], total + seconds
    return {"making": making, "peak": peak, "generated": mean(counts), "seconds": total}


def peer(folder: Path) -> dict:
    """Boards generated a second, by IDA* with Manhattan. The peer gets the board it can finish."""
    import slidingpuzzle

    easy, hard = (opening.preset(name).layout() for name in ("fifteen-puzzle", "hard-fifteen"))
    board, rates = slidingpuzzle.from_iter(4, 4, easy.start), {}
    search = partial(slidingpuzzle.search, board, heuristic=slidingpuzzle.manhattan_distance)
    for name in ("ida*", "a*"):
        theirs, seconds = timed(partial(search, name))
        rates[f"slidingpuzzle, {name}"] = theirs.generated / seconds
    for name, layout in (("first search", easy), ("same board", easy), ("hard board", hard)):
        ours, seconds = timed(Run(layout.searched_with(algorithm="ida")).result)
        rates[name] = ours["generated"] / seconds
    return rates


def table(folder: Path) -> dict:
    """Every row, with its databases, on a board that is as far from the goal as any."""
    layout = opening.preset("hardest-eight").layout()
    runs = (Run(layout.but(settings=row.settings), keep=False) for row in heuristic_rows(layout))
    return {"seconds": timed(lambda: [run.finish() for run in runs])[1]}


def window(folder: Path) -> dict:
    from benchmarks.frames import Timed

    app, found = Timed("eight-puzzle", "--window", "1920x1080"), {}
    rng = random.Random(1)
    app.taken()
    for move in range(60):  # Towards the goal by the hint, and then about by clicks.
        if move < 20:
            app.key("h")
        else:
            frame, tiles = app.layout.frame, app.layout.start
            middle = app.pane.panel.tray.middle(rng.choice(frame.beside[tiles.index(0)]))
            app.tap(tuple(round(each * app.ui.paint.scale) for each in middle))
            assert app.layout.start != tiles
        for _ in range(15):
            time.sleep(1 / 60)
            app.app.frame()
    found["sliding tiles"] = app.taken()
    hard = opening.preset("hard-fifteen").layout()
    app.lab.editor.history.change(hard.searched_with(algorithm="ida", heuristic="patterns"))
    while not app.app.frame() or not app.search.run.done:
        pass
    found["making the large databases"] = app.taken()
    app.key("3")
    while not app.search.run.done:
        app.app.frame()
    found["IDA* counts"] = app.taken()
    return found


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](Path(sys.argv[2]))))
