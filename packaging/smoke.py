"""Runs a built executable away from the checkout: its commands, then its window.

python packaging/smoke.py dist/astar-lab
"""

import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from unused import FOR_GUESTS

MOST_BYTES = 60_000_000
PATIENCE = 60
SEARCHES = Path(__file__).resolve().parents[1] / "tests" / "searches"
PATTERNS = "--heuristic", "patterns", "--databases", "small"
OTHER_FILES = {
    "map.tmx": '<map orientation="orthogonal"><layer width="3" height="1"><data encoding="base64" '
    'compression="zstd">KLUv/SAMYQAAAAAAAAEAAAAAAAAA</data></layer></map>',
    "map.yaml": "image: map.pgm\noccupied_thresh: 0.65\nfree_thresh: 0.196",
    "town.osm": '<osm version="0.6"><node id="1" lat="0" lon="0"/>'
    '<node id="2" lat="0.001" lon="0"/>'
    '<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>',
    "map.pgm": "P2 3 1 255 254 0 254",
}
PROBLEM = f"""import core, numpy, {", ".join(FOR_GUESTS)}
start, goal = 0, 9
def neighbours(n): return [(n + core.STEP, fractions.Fraction(1, 2))] * (n < 20)
def heuristic(n): return 0
"""
TOWN_AS_PBF = (
    "AAAADQoJT1NNSGVhZGVyGDsQLxo3eJxT4vMvzg1OzkjNTdQNM9AzU+JySc0rTvXLT0ktbmIUyMlMyi/OzSzN1TfSMzLW"
    "MwQAX2cOkwAAAAsKB09TTURhdGEYJBAaGiB4nONi4mIQEhES4mJiYnJiYVgwh9GLiYEhCIgBHb8ClAAAAAsKB09TTURh"
    "dGEYMhAmGi54nOMS4WLgYs/ITM8oT6zkYi8oysxNLKoU4pPi4WAUYmSUYmRyYmJiAgCiJgcI"
)


def require(holds: object, claim: str) -> None:
    print("ok  " if holds else "FAIL", claim)
    if not holds:
        raise SystemExit(1)


def main(program: Path, folder: Path) -> None:
    environment = {**os.environ, "ASTAR_LAB_HOME": str(folder)}

    def output(*words: str) -> str:
        done = subprocess.run(
            [program, *words], cwd=folder, env=environment, capture_output=True, timeout=PATIENCE
        )
        sys.stderr.write(done.stderr.decode(errors="replace"))
        return done.stdout.decode()

    require(program.stat().st_size < MOST_BYTES, f"{program.stat().st_size / 1e6:.0f} MB")
    require("compiled" in output("--version"), "the compiled search")
    require(json.loads(output("solve", "detour", "--json"))["expanded"] == 133, "presets")
    require(json.loads(output("solve", "romania", "--json"))["cost"] == 418, "graphs")
    output("render", "romania", "-o", "romania.png")
    require((folder / "romania.png").exists(), "a graph's picture")
    output("worksheet", "--count", "2", "-o", "sheets")
    require("<svg" in (folder / "sheets" / "answers.html").read_text("utf-8"), "worksheets")
    require(json.loads(output("score", "the-bait", "8,1", "--json"))["stars"] == 3, "levels")
    require("39 steps" in output("lesson", "weight", "--print"), "lessons")
    require(all(name in output("--licences") for name in ("Inter", "numpy", "SDL")), "licences")
    require("√2 ×" in output("compare", "empty", "--moves", "8"), "UTF-8 output")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        ended = subprocess.run([program, "trace", "walls"], stdout=pipe, timeout=PATIENCE)
    require(ended.returncode == 0, "a closed pipe")
    output("render", "walls", "-o", "walls.gif")
    require(
        "found" in output("solve", "walls.gif", "--json", "--start", "0,0", "--goal", "5,5"),
        "pictures",
    )

    for name, words in OTHER_FILES.items():
        (folder / name).write_text(words)
    for name in ("map.tmx", "map.yaml"):
        output("convert", name, "-o", "map.json")
        require(json.loads((folder / "map.json").read_text()) == [[0, 1, 0]], name)
        (folder / "map.json").unlink()

    flags = "--start", "1", "--goal", "2", "--json"
    (folder / "town.pbf").write_bytes(base64.b64decode(TOWN_AS_PBF))
    for name in ("town.osm", "town.pbf"):
        route = json.loads(output("solve", name, "--algorithm", "ch", *flags))
        require(round(route["cost"]) == 111, name)
    output("render", "riverside", "-o", "town.png")
    require((folder / "town.png").exists(), "a town's picture")

    slid = json.loads(output("solve", "hard-fifteen", "--algorithm", "ida", "--json", *PATTERNS))
    require(slid["cost"] == 52, "puzzles")

    pulled = json.loads(output("solve", "wrong-corridor", "--algorithm", "polyanya", "--json"))
    require(round(pulled["cost"]) == 59, "polygons")

    for method, cost in (("astar", 39), ("hybrid", 36)):
        parked = json.loads(output("solve", "reverse-in", "--algorithm", method, "--json"))
        require(round(parked["cost"]) == cost, f"a vehicle, with {method}")

    # A window that cannot find its art still draws a frame, but it logs the error.
    environment["ASTAR_LAB_FIRST_FRAME"] = "1"
    drawn = all("drawn" in output("play", *level) for level in ([], ["the-pond"], ["back-in"]))
    require(drawn and not (folder / "astar-lab.log").exists(), "the art of the map and of a level")
    del environment["ASTAR_LAB_FIRST_FRAME"]

    (folder / "core.py").write_text("STEP = 3")
    (folder / "sums.py").write_text(PROBLEM)
    summed = json.loads(output("solve", "--run", "sums.py", "--json"))
    require((summed["cost"], summed["bound"]) == (1.5, 1), "a Python problem, beside a core.py")
    for name, verdict in (("occupancy", "right"), ("graph_early_goal", "not-shortest")):
        shutil.copy(SEARCHES / f"{name}.py", folder)
        tested = json.loads(output("test", f"{name}.py", "--json", "--trials", "200"))
        require(tested["verdict"] == verdict, f"a person's search that is {verdict}")

    # Only a running window writes unsaved work, and `--moves 8` makes some.
    window = subprocess.Popen([program, "--moves", "8"], cwd=folder, env=environment)
    try:
        deadline = time.monotonic() + PATIENCE
        while not list(folder.glob("unsaved/*.json")) and window.poll() is None:
            if time.monotonic() > deadline:
                break
            time.sleep(0.1)
        time.sleep(2)
        require(list(folder.glob("unsaved/*.json")) and window.poll() is None, "the window runs")
        require(not (folder / "astar-lab.log").exists(), "nothing was logged")
    finally:
        if sys.platform == "win32":  # The program is a child of the process that unpacked it.
            whole = subprocess.run(["taskkill", "/f", "/t", "/pid", str(window.pid)], check=False)
            if whole.returncode:  # Wine has no /t.
                subprocess.run(["taskkill", "/f", "/im", program.name], check=False)
        window.terminate()
        window.wait(PATIENCE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
