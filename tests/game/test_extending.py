"""A space needs no board of its own, and one that is deleted is not missed."""

import inspect
import re
import shutil
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image

from core.spaces.table import SPACES
from game.shell import log
from game.spaces.board import Board, Pane
from tests.support import ROOT, events
from tests.test_docs import examples
from tests.visitor import Visitor


@pytest.mark.parametrize("kind", [Board, Pane])
def test_a_board_and_its_pane_have_at_most_25_public_members(kind):
    attributes = re.findall(r"self\.(\w+)", inspect.getsource(kind))
    names = {*dir(kind), *kind.__annotations__, *attributes}
    assert len([name for name in names if not name.startswith("_")]) <= 25


@pytest.fixture
def sums(tmp_path):
    """A file of the manual's own example."""
    exec(next(code for code in examples("docs/extending.md", "python") if "sums" in code), {})
    (file := tmp_path / "sums.txt").write_text("space: sums\nstart: 1\ngoal: 100\n")
    yield file
    del SPACES["sums"]


def point_at(app, state):
    box = next(each.box for each in app.pane.tree.nodes if each.state == state)
    app.move(pixel := (box.cx * app.ui.paint.scale, box.cy * app.ui.paint.scale))
    return pixel


def test_its_tree_is_drawn_pointed_at_edited_and_saved(sums, launch):
    app = launch(sums, size=(1024, 640))
    route = [each.state for each in app.pane.tree.nodes if each.on_route]
    assert route == [1, 2, 3, 6, 12] and {*map(str, route)} <= {*app.words()}
    point_at(app, 6)
    assert app.says("6 · expanded · parent 3")
    app.key("g")
    app.tap(point_at(app, 12))
    assert app.says("Found a path of 4 steps")
    app.key("ctrl+s")
    app.finish_jobs()
    assert "goal: 12" in sums.read_text()
    app.key("home")
    assert app.says("1 → ? → 12")
    app.key("end")
    app.tab_to("board")
    app.key("down", "s", "return")
    assert app.layout.start == 2


def test_drawing_the_tree_numbers_no_state(sums, launch):
    app = launch(sums, "--goal", "3", "--heuristic", "none")
    numbering = app.search.run.layout.ground.numbering
    found = {event.node for event in events(app.search.run)}
    assert len(app.pane.tree.nodes) > 3 and len(numbering) == len(found)


@pytest.mark.slow
def test_every_tab_and_command_of_the_window_works_or_gives_one_message(sums, launch):
    app = launch(sums, size=(1024, 640))
    for tab in [name for name in app.ui.controls if name.startswith("tab.")]:
        app.click(tab)
    assert app.says("Admissible here")
    assert "counterexample" not in app.ui.controls
    app.key("n")
    assert "no random layouts" in app.notice
    app.key("ctrl+l")
    app.finish_jobs()
    assert "generate-sums" not in str([*app.ui.controls]) and app.says("Romania")
    app.key("escape")
    app.click("page.race")
    app.key("end")
    assert len(app.lab.page.board.panes) == 2 and app.says("Expanded 45")
    visitor = Visitor(app, seed=1)
    for count in range(200):
        if app.layout.space != "sums" or count % 50 == 0:
            app.ui.dismiss_all()
            app.drop(sums)
            app.finish_jobs()
            app.click("page.race" if count % 100 else "page.explore")
        visitor.act()
    assert not log.path_in(app.app.folders.data).exists()


def test_rows_never_overlap_in_a_short_pane(sums, launch):
    app = launch(sums, size=(1024, 640))
    app.click("window", "menu.Largest", "page.race", "add-lane", "add-lane")
    for key in ("home", "right", "right", "end"):
        app.key(key)
        rows = [row[0].box for row in app.pane.tree.rows]
        assert all(upper.bottom < lower.y for upper, lower in pairwise(rows))
    assert rows


def test_its_tree_is_rendered(sums, run, tmp_path):
    for suffix in ("svg", "png"):
        assert run("render", sums, "-o", tmp_path / f"tree.{suffix}")[0] == 0
    assert {"1", "2", "3", "6", "12"} <= {
        *ElementTree.parse(tmp_path / "tree.svg").getroot().itertext()
    }
    with Image.open(tmp_path / "tree.png") as picture:
        assert len(picture.getcolors(100_000)) > 10


WITHOUT_POLYGONS = """
import contextlib, io, os
import core
from driver import Driver
from game.cli import main, parser

assert core.__file__.startswith(os.getcwd())
assert main(["solve", "walls"]) == 0
assert main(["solve", "courtyard"]) == main(["solve", "layouts/courtyard.txt"]) == 2
assert main(["lesson", "meshes", "--print"]) == 2
for command in parser.COMMANDS:
    with contextlib.suppress(SystemExit), contextlib.redirect_stdout(said := io.StringIO()):
        main([command, "--help"])
    assert "usage" in said.getvalue() and "--mesh" not in said.getvalue()
app = Driver(["walls"])
app.click("edit")
assert app.says("Clear walls") and not app.says("mesh")
app.key("escape", "ctrl+l")
app.finish_jobs()
assert app.says("Romania") and "tile.courtyard" not in app.ui.controls
app.key("escape")
app.click("page.lessons")
assert app.says("Start here") and "meshes" not in [it.name for it in app.lab.lessons.shipped]
app.destroy()
Driver(["--kiosk"]).wait(0.1)
"""


def test_the_program_runs_without_the_polygons(tmp_path):
    copy = tmp_path / "copy"
    for folder in ("core", "game", "layouts", "assets"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("polygons"))
    shutil.copy(ROOT / "tests" / "driver.py", copy)
    for table in copy.glob("*/spaces/table.py"):
        kept = re.sub(r"(?im)^.*polygon.*\n", "", table.read_text("utf-8"))
        table.write_text(kept, "utf-8")
    done = subprocess.run([sys.executable, "-c", WITHOUT_POLYGONS], cwd=copy, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert not log.path_in(tmp_path / "home").exists()
