"""This checkout's frames and compiled search, taking turns with another checkout's."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

ROUNDS = 5
HERE = Path(__file__).resolve().parents[1]
SEARCH = """
import json, pathlib, sys
from benchmarks import searches
print(json.dumps(searches.measure(pathlib.Path(sys.argv[1]), 100, [searches.compiled])))
"""
SUBJECTS = {"presets": "a preset", "frames": "Berlin_0_1024", "largest": "2048×2048 caves"}


def _figures(checkout: Path, maps: Path) -> Iterator[tuple[str, float]]:
    """Each checkout runs its own benchmark code, since the working folder is imported first."""

    def output(*words: str) -> dict:
        said = subprocess.check_output([sys.executable, *words, str(maps.resolve())], cwd=checkout)
        return json.loads(said.splitlines()[-1])

    version = subprocess.check_output([sys.executable, "-m", "game", "--version"], cwd=checkout)
    assert b"compiled" in version, f"build the kernels of {checkout} first"
    for name, subject in SUBJECTS.items():
        for doing, times in output("-m", "benchmarks.frames", name).items():
            for figure, value in times.items():
                yield f"{doing}, {subject}, {figure}", value
    yield "an edit to its new path", output("-m", "benchmarks.frames", "edit")["median"]
    means = output("-c", SEARCH).values()
    yield "compiled search", 1000 * geometric_mean(each["compiled"] for each in means)


def compare(other: Path, maps: Path) -> None:
    times: dict[str, dict[Path, list[float]]] = {}
    for _ in range(ROUNDS):
        for (what, ours), (_, theirs) in zip(
            _figures(HERE, maps), _figures(other, maps), strict=True
        ):
            for checkout, value in ((HERE, ours), (other, theirs)):
                times.setdefault(what, {}).setdefault(checkout, []).append(value)
    print(f"| ms, the median of {ROUNDS} rounds | this | the other | ratio |\n|" + " --- |" * 4)
    for what, sides in times.items():
        ours, theirs = median(sides[HERE]), median(sides[other])
        print(f"| {what} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} |")
