"""Prints every speed and memory figure beside its target.

    pip install -e ".[bench]"
    xvfb-run -a -s "-screen 0 1920x1080x24" python -m benchmarks MAPS

MAPS is a folder with the Moving AI maps that docs/performance.md lists.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks import beside, marking, searches, tester


def row(what: str, target: str, measured: str) -> None:
    print(f"| {what} | {target} | {measured} |", flush=True)


def first_frame(program: list[str]) -> float:
    """Seconds from starting the process to the end of its first frame, as the median of nine."""
    times = []
    for _ in range(9):
        began = time.perf_counter()
        environment = {**os.environ, "ASTAR_LAB_FIRST_FRAME": "1"}
        with subprocess.Popen(program, env=environment, stdout=subprocess.PIPE) as process:
            assert process.stdout.readline()
            times.append(time.perf_counter() - began)
    return median(times)


def in_a_process(module: str, maps: Path, name: str) -> dict:
    command = [sys.executable, "-m", f"benchmarks.{module}", name, str(maps)]
    with tempfile.TemporaryDirectory() as home:
        said = subprocess.check_output(command, env={**os.environ, "ASTAR_LAB_HOME": home})
    return json.loads(said.splitlines()[-1])


def spread(times: dict) -> str:
    return f"{times['median']:.1f} / {times['p99']:.1f} ms"


def window(maps: Path, executable: str | None) -> None:
    measured = partial(in_a_process, "frames", maps)
    row("first frame", "under 0.6 s", f"{first_frame([sys.executable, '-m', 'game']):.2f} s")
    if executable:
        row("first frame of the executable", "under 1.5 s", f"{first_frame([executable]):.2f} s")
    small = measured("presets")
    row("frame while painting a preset, 1366×768", "under 8 ms", spread(small["painting"]))
    row("the same, in a race of four", "under 16 ms", spread(small["race"]))
    for doing, times in measured("frames").items():
        row(f"frame while {doing}, Berlin_0_1024, 1920×1080", "99th under 16.7 ms", spread(times))
    for doing, times in measured("largest").items():
        row(f"frame while {doing}, 2048×2048 caves", "responsive", spread(times))
    waits = "{median:.0f} ms median, {worst:.0f} ms at worst".format(**measured("edit"))
    row("an edit to its new path, Berlin_0_512", "under 50 ms", waits)
    row(
        "peak memory, Berlin_0_1024, every row",
        "under 400 MB",
        f"{measured('memory')['peak']:.0f} MB",
    )
    row("a window at rest", "under 2% of a core", f"{measured('rest')['percent']:.1f}%")
    sizes = measured("flat")
    for unit, what in (("ns", "time"), ("bytes", "memory")):
        figures = ", ".join(f"{each[unit]:.0f}" for each in sizes.values())
        row(f"{what} per event at {'², '.join(sizes)}²", "flat", f"{figures} {unit}")


def methods(maps: Path) -> None:
    """The whole process of a `solve`. The methods take turns, five times over."""
    trip = searches.longest(maps, "Berlin_0_1024", 1)[0]
    command = [sys.executable, "-m", "game", "solve", str(maps / "Berlin_0_1024.map"), "--json"]
    command += ["--start", "{},{}".format(*trip.start), "--goal", "{},{}".format(*trip.goal)]
    names = ("astar", "bfs", "dfs", "greedy", "bidirectional", "jps", "ara", "dstar-lite")
    ways = [f"--algorithm {name}" for name in names]
    ways += ["--ties name", "--ties first", "--goal-test reached"]
    times: dict[str, list[float]] = {way: [] for way in ways}
    for way in ways * 5:
        began = time.perf_counter()
        subprocess.check_output([*command, *way.split()])
        times[way].append(time.perf_counter() - began)
    for way, seconds in times.items():
        words = f"{median(seconds):.2f} s, {median(seconds) / median(times[ways[0]]):.2f}× A*'s"
        row(f"`solve {way}`, Berlin_0_1024", "2×; aim 1.3×", words)
    for name in ("Berlin_0_512", "Berlin_0_1024"):
        each = (searches.repairs(maps, name, side) for side in (1, 5, 15))
        words = "; ".join(f"{ms:.1f} ms for {count:,} expanded" for ms, count in each)
        row(f"D* Lite's repair after 1, 5² and 15² walls, {name}", "follows the change", words)


def goals(maps: Path) -> None:
    for way, times in in_a_process("goals", maps, "all").items():
        subject = "NetworkX and python-tsp" if way == "peer" else f"`{way}`"
        target = "under 2 s" if way == "best-order" else "none"
        seconds = "{median:.3f} s median, {worst:.2f} s at worst".format(**times)
        row(f"visiting twelve goals, 30×18, with {subject}", target, seconds)


def problems(maps: Path) -> None:
    for doing, (ours, theirs) in in_a_process("problems", maps, "all").items():
        figures = f"{ours:.2f} s to {theirs:.2f} s: {theirs / ours:.2f} × its speed"
        row(f"a Python problem against NetworkX: {doing}", "a third of its speed", figures)


def a_class() -> None:
    for space in ("graph", "grid"):
        setting, marks = marking.measure(space)
        row(f"setting 30 sheets of {space}s", "none", f"{setting:.1f} s")
        row(f"marking 1,000 rows on {space}s", "under 5 s", f"{marks:.1f} s")


def graphs(maps: Path) -> None:
    cases = [
        ("laptop", "500 nodes, 1366×768", "under 16.7 ms"),
        ("editing", "500 nodes, 1920×1080", "under 16.7 ms"),
        ("labelled", "60 labelled nodes, 1920×1080", "99th under 16.7 ms; aim 12"),
        ("largest", "33,180 nodes, 1920×1080", "responsive"),
    ]
    for name, subject, target in cases:
        for doing, times in in_a_process("graphs", maps, name).items():
            row(f"frame while {doing}, {subject}", target, spread(times))
    typed = in_a_process("graphs", maps, "formula")
    row("frame while typing a formula, Berlin_0_1024", "under 16.7 ms", spread(typed["frames"]))
    row("a key to that formula's checked result", "none", f"{typed['wait']:.0f} ms median")


def play(maps: Path) -> None:
    for size in ("laptop", "large"):
        for doing, times in in_a_process("play", maps, size).items():
            row(f"frame in {doing}", "99th under 16.7 ms", spread(times))
    screens, waits = in_a_process("play", maps, "opening").values()
    for screen, wait in screens.items():
        row(f"a click to the first frame of {screen}, 1920×1080", "under 150 ms", f"{wait:.0f} ms")
    slowest = max(waits, key=waits.get)
    words = f"{median(waits.values()):.0f} ms median, {waits[slowest]:.0f} ms for `{slowest}`"
    row("a click to a level's first frame, 1920×1080", "under 150 ms", words)
    for where, percent in in_a_process("play", maps, "rest").items():
        row(f"at rest {where}", "under 2% of a core", f"{percent:.1f}%")


def workshop(maps: Path) -> None:
    times = in_a_process("workshop", maps, "imports")
    each = "; ".join(f"{kind} {ms / 1000:.1f}" for kind, ms in times.items())
    row(
        "the slowest import at the grid limit",
        "under 2 s",
        f"{max(times.values()) / 1000:.1f} s ({each})",
    )
    for what, ms in in_a_process("workshop", maps, "edits").items():
        row(what, "under 100 ms", f"{ms:.0f} ms")


def roads(folder: Path) -> None:
    found = in_a_process("roads", folder, "peers")
    ms, seconds = found["queries"], found["prepare"]
    ratios = {
        "A* against the faster of networkit's": (
            "2×; aim 4×",
            min(ms["networkit, A*"], ms["networkit, bidirectional"]) / ms["A*"],
        ),
        "`ch` preparation against ch-router": ("1×; aim 2×", seconds["ch-router"] / seconds["ch"]),
        "`ch` query against ch-router, both with the path": (
            "0.8×; aim 1×",
            ms["ch-router"] / ms["ch"],
        ),
    }
    for what, (target, ratio) in ratios.items():
        row(f"New York: {what}", f"at least {target}", f"{ratio:.2f}×")
    row(
        "New York: ms a query", "none", "; ".join(f"{name} {each:.3g}" for name, each in ms.items())
    )
    row(
        "New York: seconds to prepare",
        "none",
        "; ".join(f"{n} {s:.1f}" for n, s in seconds.items()),
    )
    for what, figures in in_a_process("roads", folder, "window").items():
        if isinstance(figures, dict):
            row(f"{what}, 1920×1080", "99th under 16.7 ms", spread(figures))
        else:
            row(f"{what} to the first route", "under 5 s; aim 2 s", f"{figures:.1f} s")
    peak = in_a_process("roads", folder, "memory")["peak"]
    row("New York: peak memory, every row", "under 600 MB; aim 300", f"{peak:.0f} MB")


def puzzles(folder: Path) -> None:
    measured = partial(in_a_process, "puzzles", folder)
    found, rates = measured("korf"), measured("peer")
    mean = "{generated:,.0f}; all 100 in {seconds:.1f} s".format(**found)
    row("mean `generated` on Korf's 100, `ida` with `patterns`", "1.8 million; aim 617,555", mean)
    made = "{making:.1f} s, {peak:.0f} MB".format(**found)
    row("making the large databases", "2 minutes, 500 MB; aim 30 s", made)
    theirs = max(rate for name, rate in rates.items() if name.startswith("slidingpuzzle"))
    for name, case in (
        ("same board", "on `fifteen-puzzle`"),
        ("first search", "on `fifteen-puzzle`, as a process's first search"),
        ("hard board", "with ours on `hard-fifteen`"),
    ):
        ratio = f"{rates[name] / theirs:,.0f}× ({rates[name]:,.0f} against {theirs:,.0f})"
        row(f"boards a second against slidingpuzzle, {case}", "100×; aim 500×", ratio)
    row(
        "the hardest eight-puzzle, every row",
        "2 s; aim 0.3 s",
        f"{measured('table')['seconds']:.2f} s",
    )
    for doing, times in measured("window").items():
        row(f"frame while {doing}, 1920×1080", "99th under 16.7 ms; aim 12", spread(times))


def polygons(folder: Path) -> None:
    measured = partial(in_a_process, "polygons", folder)
    found = measured("peer")
    each = "{ours:.2f} ms against {theirs:.2f}; it gets {right} of the 160 right".format(**found)
    ratio = found["theirs"] / found["ours"]
    row("`polyanya` against extremitypathfinder, arena", "at least 1×", f"{ratio:.1f}× ({each})")
    found = measured("aurora")
    words = "{ratio:.0f}× ({ours:.2f} ms against {theirs:.0f})".format(**found)
    row("`polyanya` against its coroutine, aurora", "70×; aim 140×", words)
    found = measured("harvest")
    row("Iron Harvest's scenarios", "all 2,000", "{matched:,}, at {ms:.1f} ms each".format(**found))
    for what, figures in measured("window").items():
        if isinstance(figures, dict):
            row(f"frame while {what}", "99th under 16.7 ms; aim 12", spread(figures))
        else:
            row(what, "under 2 s", f"{figures:.1f} s")


def vehicles(folder: Path) -> None:
    measured = partial(in_a_process, "vehicles", folder)
    for trip, (ours, length, theirs, their_length) in measured("hybrid").items():
        words = f"{theirs / ours:.1f}× ({ours:.3f} s to {theirs:.2f}); {length:.1f} cells to "
        words += f"{their_length:.1f}" if their_length else "no path"
        row(f"`hybrid` against fastsim-navigation, {trip}", "2×, at most 5% longer; aim 10×", words)
    for trip, (ours, theirs) in measured("on_the_lattice").items():
        words = f"{theirs / ours:.1f}× ({ours:.3f} s to {theirs:.2f})"
        row(f"lattice `astar` against SciPy's Dijkstra, {trip}", "3×; aim 10×", words)
    found = measured("window")
    row("dragging a parking place, to the new path", "100 ms; aim 33", spread(found.pop("drag")))
    for method, times in found.items():
        row(f"frame while playing `{method}` on the depot", "99th under 16.7 ms", spread(times))
    peak = measured("memory")["peak"]
    row("the depot: peak memory, every row", "under 600 MB; aim 300", f"{peak:.0f} MB")


def growth(maps: Path) -> None:
    found = in_a_process("growth", maps, "all")
    row("turning random512 into a mesh", "under 5 s", f"{found.pop('random512'):.1f} s")
    for case, (usual, larger, work) in found.items():
        words = (
            f"{usual:.2f} s, then {larger:.2f}: {larger / usual:.0f}× for {work:.0f}× the events"
        )
        row(f"ten times the size: {case}", "in step with the events", words)


def stalls(maps: Path) -> None:
    from benchmarks.stalls import CASES

    for case in CASES:
        found = in_a_process("stalls", maps, case)
        words = "{worst:.0f} ms, with {peak:.0f} MB at the peak".format(**found)
        if "first" in found:
            words += "; {first:.2f} s for the first, {last:.2f} s for the last".format(**found)
        row(f"longest frame: {case}", "no freeze", words)


def peers(maps: Path, count: int) -> None:
    means = searches.measure(maps, count)
    pairs = [
        ("coroutine", "python_pathfinding", "none"),
        ("compiled", "pyastar2d", "1.5× on each map; aim 2×"),
        ("compiled", "tcod", "none"),
        ("compiled", "w9_pathfinding", "none"),
    ]
    for ours, theirs, target in pairs:
        ratios = [times[theirs] / times[ours] for times in means.values()]
        each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        what = f"{ours} search against {theirs.replace('_', '-')}"
        row(what, target, f"{geometric_mean(ratios):.2f}× (by map: {each})")
    sides = list(next(iter(means.values())))
    print(
        "\n| ms a search |",
        " | ".join(sides).replace("_", "-"),
        "|\n|" + " --- |" * (len(sides) + 1),
    )
    for name, times in means.items():
        print(f"| {name} |", " | ".join(f"{1000 * seconds:.1f}" for seconds in times.values()), "|")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("maps", type=Path, metavar="MAPS")
    parser.add_argument("--scenarios", type=int, default=100, help="the longest N of each map")
    parser.add_argument("--only", nargs="+", help="some parts, as docs/performance.md lists them")
    parser.add_argument("--meshes", type=Path, help="also time polygons, on this folder's meshes")
    parser.add_argument("--puzzles", type=Path, help="also time puzzles; it has korf100.tsv")
    parser.add_argument("--roads", type=Path, help="also time roads, on this folder's networks")
    parser.add_argument("--vehicles", type=Path, help="also time vehicles; it has Nav2's depot")
    parser.add_argument("--beside", type=Path, help="only compare with this other checkout")
    parser.add_argument("--executable", help="also time the start of this built program")
    options = parser.parse_args()
    parts = {
        "window": partial(window, options.maps, options.executable),
        "methods": partial(methods, options.maps),
        "goals": partial(goals, options.maps),
        "problems": partial(problems, options.maps),
        "class": a_class,
        "graphs": partial(graphs, options.maps),
        "play": partial(play, options.maps),
        "workshop": partial(workshop, options.maps),
        "growth": partial(growth, options.maps),
        "stalls": partial(stalls, options.maps),
        "roads": lambda: options.roads and roads(options.roads),
        "puzzles": lambda: options.puzzles and puzzles(options.puzzles),
        "polygons": lambda: options.meshes and polygons(options.meshes),
        "vehicles": lambda: options.vehicles and vehicles(options.vehicles),
        "tester": tester.report,
        "peers": partial(peers, options.maps, options.scenarios),
    }
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ASTAR_LAB_HOME=home, PYGAME_HIDE_SUPPORT_PROMPT="1")
        if options.beside:
            beside.compare(options.beside, options.maps)
            return
        print("| what | target | measured |\n| --- | --- | --- |")
        for name in options.only or parts:
            parts[name]()


main()
