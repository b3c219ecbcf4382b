import base64
import json
import zlib

import pytest

from core.errors import LabError
from core.guest.parsing import defines_problem
from core.teaching import lesson_file

pytestmark = pytest.mark.usefixtures("nothing_logged")

SUMS = """open(__file__ + ".ran", "a").write("x")
start, goal = 1, {}
def neighbours(n):
    return [(after, 1) for after in (n + 1, 2 * n) if after < 99]
def heuristic_far(n): return 50
"""
FAN = """start, goal = "root", "leaf40"
def neighbours(state):
    return [(f"leaf{n}", 1) for n in range(1, 41) if state == start]
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "sums.py").write_text(SUMS.format(10))
    return path


def runs(file):
    return len(mark.read_text()) if (mark := file.with_suffix(".py.ran")).exists() else 0


def save(app, file, source):
    file.write_text(source)
    app.wait(0.6, fps=10)
    app.finish_jobs()


def test_a_dropped_problem_runs_after_a_yes_and_again_when_saved(launch, file):
    app = launch("walls")
    for keys, count in ((["return"], 0), (["tab", "return"], 1)):
        app.drop(file)
        app.finish_jobs()
        assert app.says("Run sums.py?") and not runs(file)
        app.key(*keys)
        app.finish_jobs()
        assert runs(file) == count
    assert app.search.run.found.steps == 4 and app.says("heuristic_far")
    app.click("row1")
    save(app, file, SUMS.format(64) + "\n1 / 0")
    assert "sums.py, line 7: ZeroDivisionError" in app.notice and app.search.run.found.steps == 4
    save(app, file, SUMS.format(64))
    assert app.search.run.found.steps == 6 and app.layout.heuristic_used == "none"
    assert not app.app.notices.problem
    app.click("row2", "page.race")
    app.lab.page.entries[1] = {"heuristic": "heuristic_far"}
    save(app, file, SUMS.format(7).replace("_far", "_other"))
    assert app.layout.heuristic_used == "heuristic_other"
    app.wait(1, fps=5)


def test_the_tree_counts_the_children_that_it_has_no_room_for(launch, file):
    app = launch("walls", size=(1024, 640))
    file.write_text(FAN)
    app.drop(file)
    app.finish_jobs()
    app.key("tab", "return")
    app.finish_jobs()
    shown = [words for words in app.words() if words.startswith("leaf")]
    assert "leaf40" in shown and app.says(f"{40 - len(shown)} more children")


def test_the_gallery_copies_an_example_out(launch):
    app = launch("walls")
    app.key("ctrl+l")
    app.tab_to("tile.ladder.py")
    app.key("return")
    app.click("dialog.destructive")
    app.finish_jobs()
    copy = app.app.folders.documents / "ladder.py"
    assert app.lab.document.origin.path == copy and str(copy) in app.notice
    assert app.says("COLD") and app.search.run.found.steps == 4
    for tab in ("trace", "open", "flowchart", "about", "audit"):
        app.click(f"tab.{tab}")
    assert not any(app.lab.actions(app.ui)[name] for name in ("save", "copy", "export"))


def test_a_graph_in_python_still_opens_without_being_run(launch, file):
    file.write_text('graph = {"A": {"B": 2}, "B": {"C": 3}}\n' + SUMS.format(10))
    app = launch("walls")
    app.drop(file)
    app.finish_jobs()
    assert app.layout.space == "graph" and not runs(file)
    app.click("notice.offer")
    assert app.says("Run sums.py?") and not runs(file)


def test_nothing_else_runs_it(launch, run, file, tmp_path):
    for text in (file.read_text(), f"space: python\nfile: {file}\n{file.read_text()}"):
        code = "astar1:" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()
        assert run("solve", code)[0] == run("solve", "--run", code)[0] == 2
    for source in ('layout = "sums.py"', f"python = {json.dumps(file.read_text())}"):
        with pytest.raises(LabError):
            lesson_file.read(f'title = "T"\n[[page]]\ntext = "t"\n{source}', "a.toml", tmp_path)
    (config := tmp_path / "astar-lab.toml").write_text('playlist = ["sums.py"]')
    for words in (
        *(["solve", file], ["play", file], ["play", "--run", file], ["score", file, "1,1"]),
        *([file], ["--kiosk", file], ["--kiosk", "--run", file], ["--config", config]),
    ):
        status, _, errors = run(*words)
        assert status == 2 and ("sums.py" in errors or "--run" in errors), words
    launch("--kiosk").drop(file)
    assert not runs(file)


def test_it_does_not_come_back_at_the_next_launch(launch, file):
    app = launch("--run", file)
    app.lab.editor.search_with(ties="first")
    app.app.frame()
    assert not app.lab.document.modified
    app.lab.close()
    again = launch()
    again.key("ctrl+l")
    again.finish_jobs()
    assert again.layout.space == "grid" and not again.notice and runs(file) == 1


def test_a_search_with_a_demo_is_not_taken_for_a_problem(file):
    assert defines_problem(file)
    file.write_text(SUMS.format(1) + "def astar(maze, start, goal):\n    while maze: pass")
    assert not defines_problem(file)
