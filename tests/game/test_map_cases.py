"""Each small map that was once misread gives its right value, by command and in the window."""

import json

import pytest

from core.files import opening
from tests.support import INPUTS

FLAGS = "--start 0,0 --goal 2,0"
CASES = {
    "poly-radius-gap.txt": ("", 72.85),
    "poly-radius-long.txt": ("", 78.686),
    "poly-flag-on-outline.txt": ("", None),
    "collinear.mesh": ("--start 0.5,1 --goal 1,1", 0.5),
    "navmesh.obj": ("--start 0,0 --goal 4,3", 5),
    "object-collision.tmx": (f"{FLAGS} --layer Collisions", 6),
    "collides-property.tmx": (FLAGS, 6),
    "level.ldtk": (f"{FLAGS} --wall 1", 6),
    "rgba.yaml": (FLAGS, None),
    "comprehension.py": (f"{FLAGS} --wall 1", 6),
    "size-line-puzzle.txt": ("", 2),
}


@pytest.mark.parametrize("name", CASES)
def test_by_command(run, name):
    options, cost = CASES[name]
    status, out, err = run("solve", INPUTS / "maps" / name, "--json", *options.split())
    assert (status, err) == (int(cost is None), "")
    assert json.loads(out)["cost"] == (cost and pytest.approx(cost, rel=1e-3))


@pytest.mark.parametrize("name", CASES)
def test_a_drop_and_enter_give_the_same_ground(launch, name):
    app, (options, cost) = launch("walls"), CASES[name]
    app.drop(INPUTS / "maps" / name)
    app.finish_jobs()
    if app.ui.layers:
        app.key("return")
        app.finish_jobs()
    if options:
        start, goal = (tuple(json.loads(f"[{each}]")) for each in options.split()[1:4:2])
        app.lab.editor.change(lambda layout: layout.but(start=start, goal=goal))
        app.finish_jobs()
    assert app.search.run.result()["cost"] == (cost and pytest.approx(cost, rel=1e-3))


def test_with_no_option_a_command_lists_the_layers_and_crosses_no_wall(run):
    status, _, err = run("solve", INPUTS / "maps/object-collision.tmx", *FLAGS.split())
    assert status == 2 and "'Decor', 'Collisions'" in err and "--layer 'Collisions'" in err


def test_the_preview_adds_one_layers_walls_to_anothers(launch):
    app = launch(INPUTS / "maps/object-collision.tmx", size=(1024, 640))
    app.finish_jobs()
    app.click("layer", "menu.Also Decor")
    app.finish_jobs()
    assert app.says("Collisions, Decor") and not app.ui.paint.shortened
    app.key("return")
    app.finish_jobs()
    assert app.layout.grid.cells.tolist() == [[1, 0, 1], [1, 0, 1], [1, 1, 0]]


def test_a_value_that_the_file_makes_a_wall_can_be_opened_in_the_preview(launch):
    app = launch(INPUTS / "maps/collides-property.tmx")
    app.finish_jobs()
    app.click("value.0")
    app.finish_jobs()
    app.click("value.2", "dialog.ok")
    app.finish_jobs()
    assert app.layout.grid.cells.tolist() == [[1, 1, 1], [1, 1, 1], [1, 1, 0]]


def test_the_open_dialog_lists_them():
    assert {".ldtk", ".ldtkl", ".obj"} <= set(opening.SUFFIXES)
