"""`test`, and the window's page for it."""

import csv
import json
import os
import shlex
import sys

import pytest

from core.tester import sitting, subject, verdicts
from game.widgets.dialog import DEFAULT_BUTTON
from tests.support import ROOT

SEARCHES = ROOT / "tests" / "searches"
PLAIN = (SEARCHES / "plain.py").read_text()
SQUARED = PLAIN.replace("abs(cell[0] - goal[0])", "(cell[0] - goal[0]) ** 2").replace(
    "abs(cell[1] - goal[1])", "(cell[1] - goal[1]) ** 2"
)
AS_A_PROGRAM = """
import json, sys
for line in sys.stdin:
    trial = json.loads(line)
    print("thinking")
    path = astar(trial["maze"], tuple(trial["start"][::-1]), tuple(trial["goal"][::-1]))
    print(json.dumps(path and [cell[::-1] for cell in path]), flush=True)
"""


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(sitting, "TRIALS", 60)


@pytest.fixture
def written(tmp_path):
    def write(code, name="mine.py"):
        (tmp_path / name).write_text(code)
        return tmp_path / name

    return write


def test_a_pass_says_what_was_found(run):
    status, out, _ = run("test", SEARCHES / "occupancy.py", "--json")
    result = json.loads(out)
    assert (status, result["verdict"], result["tried"]) == (0, "right", 60)
    assert [result[key] for key in ("layout", "expected", "got", "cause")] == [None] * 4
    found = {"maze": "numpy", "wall": 100, "moves": 8, "corners": "always", "ends": "goal"}
    assert found.items() <= result["conventions"].items()


def test_an_option_is_obeyed_and_a_function_can_be_named(run, written):
    file = written(PLAIN + "def bfs(maze, start, goal):\n    return astar(maze, start, goal)\n")
    status, out, _ = run("test", f"{file}:bfs", "--moves", "8", "--corners", "never")
    assert status == 1 and "Not the shortest" in out and "bfs(maze, start, goal)" in out


def test_the_wrapper_that_is_printed_makes_it_testable(run, written):
    code = PLAIN.replace("astar(maze, start, goal):", "astar(job):\n    maze, start, goal = job\n")
    status, out, errors = run("test", file := written(code))
    assert (status, out) == (2, "")
    wrapper = errors.partition("\n\n")[2]
    assert len(wrapper.splitlines()) == 3
    written(code + wrapper.replace("astar(job)", "astar((maze, start, goal))"))
    assert run("test", file)[0] == 0


def test_a_variable_that_only_the_demo_sets_is_no_verdict(run, written):
    code = PLAIN.replace("!= 1", "!= WALL") + "if __name__ == '__main__':\n    WALL = 1\n"
    status, _, errors = run("test", written(code))
    assert status == 2 and "'WALL'" in errors


def test_a_search_that_hangs_is_stopped_at_its_line(run, written, monkeypatch):
    monkeypatch.setattr(sitting, "PATIENT", 3 * subject.QUICK)
    monkeypatch.setattr(verdicts, "SHRUNK_BY", 0)
    monkeypatch.setattr(sitting, "MOST_HANGS", 0)
    hang = "if start == goal:\n        while True: pass\n    while heap:"
    status, out, _ = run("test", written(PLAIN.replace("while heap:", hang)))
    assert status == 1 and "It never ends. It was still running at line 12 of mine.py" in out


def test_a_command_in_any_language(run, written):
    command = shlex.join([sys.executable, str(written(PLAIN + AS_A_PROGRAM))])
    status, out, _ = run("test", "--command", command, "--json")
    assert (status, json.loads(out)["conventions"]["axes"]) == (0, "x,y")
    status, _, errors = run("test", "--command", "no-such-program-of-ours")
    assert status == 2 and "could not be started" in errors


def test_one_bad_file_never_stops_a_folder(run, written, tmp_path):
    written("def astar(:", "=broken.py")
    written(PLAIN.replace("return None", "import os; os._exit(3)"), "exits.py")
    written("import os\nos._exit(1)\n" + PLAIN, "game.py")
    status, out, _ = run("test", tmp_path, "--trials", 40)
    rows = [(row["file"], row["verdict"]) for row in csv.DictReader(out.splitlines())]
    assert rows == [("'=broken.py", "not-tested"), ("exits.py", "crash"), ("game.py", "right")]
    assert status == 1
    assert run("test", tmp_path, "-o", tmp_path / "game.py")[0] == 2


def test_a_dropped_file_runs_only_on_a_yes_and_again_when_saved(
    launch, written, tmp_path, monkeypatch, nothing_logged
):
    monkeypatch.setattr(sitting, "TRIALS", 500)
    file, lab = written(SQUARED + "open('ran', 'w')\n"), launch("walls", size=(1024, 640))
    lab.drop(file)
    lab.finish_jobs()
    assert lab.says("Run mine.py?") and not (tmp_path / "ran").exists()
    lab.click(DEFAULT_BUTTON)
    lab.finish_jobs()
    for words in ("not the shortest path", "squared distance", "Here they part.", "Looked at"):
        assert lab.says(words)
    lab.key("home")
    assert lab.says("Ready.")
    lab.key("d")
    assert lab.says("Here they part.")
    monkeypatch.setattr(sitting, "TRIALS", 20)
    os.utime(written(PLAIN), (1, 1))
    lab.wait(0.6)
    lab.finish_jobs()
    assert lab.says("mine.py: right.")
    lab.click("explore-it")
    assert lab.lab.page_name == "explore" and lab.layout.grid.width == 11


def test_a_list_of_directions_is_not_offered_as_a_layout(launch, tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "def astar(maze, start, goal):\n    while maze:\n"
        "        for step in ((0, 1), (1, 0), (0, -1), (-1, 0)):\n            pass\n"
    )
    app = launch("walls")
    app.drop(file)
    app.finish_jobs()
    assert app.says("holds a search") and not app.says("Open its layout")
