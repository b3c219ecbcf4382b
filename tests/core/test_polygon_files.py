"""Polygons and meshes as files."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import LabError
from core.files import layout_text, opening, share
from core.spaces.polygons import edits, mesh_file
from tests.support import solved

HEAD = "space: polygons\nsize: 100x60\nstart: 5,30\ngoal: 95,30\n\n"
BOX = ((30, 10), (60, 10), (60, 50), (30, 50))
TWO = "mesh 2 4 2  0 0 3 0 1 -1  4 0 2 0 -1  4 4 3 1 0 -1  0 4 2 1 -1"
TWO += " 3 0 1 2 1 -1 -1  3 0 2 3 -1 0 -1"
THREE = (
    "mesh\n3\n5 3\n0 0\n4 0\n4 4\n0 4\n8 0\n1 3 1 2 3 2 0 -3\n1 3 1 3 4 0 1 0\n0 3 2 5 3 -1 0 0\n"
)


def read(words, **options):
    return layout_text.read(words, "p.txt").layout(options)


@pytest.mark.parametrize(
    "line",
    [
        "obstacle 30,10 60,10 60,50 30,50",
        "Obstacle: 30, 10  60, 10\t60, 50 30, 50",
        "obstacle (30, 10), (60, 10), (60, 50), (30, 50)",
        "obstacle [[30,10],[60,10],[60,50],[30,50]]",
        "obstacle 30 10, 60 10, 60 50, 30 50",
        "obstacle 30 10 60 10 60 50 30 50",
        "obstacle,30,10,60,10,60,50,30,50,,",
        "# A box.\r\nobstacle 3e1,10.0 +60,10 60,50 30,50\r\n",
    ],
)
def test_each_way_of_writing_an_obstacle(line):
    assert read(HEAD + line).land.obstacles == (BOX,)
    if "[" not in line:  # With no space key, an array is a tile map.
        assert read(HEAD.removeprefix("space: polygons\n") + line).land.obstacles == (BOX,)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (HEAD + "obstacle 0,20 10,20 10,40 0,40", "line 3: the start, 5,30, is inside an obstacle"),
        (HEAD.replace("95,", "101,"), "the goal, 101,30, is off the ground"),
        (HEAD + "radius: 6", "too near an obstacle or the border for a radius"),
        (HEAD + "radius: 99", "too near an obstacle or the border for a radius"),
        (
            HEAD + "obstacle 30,10 60,50 60,10 30,50",
            "line 6: this obstacle's outline crosses itself",
        ),
        (HEAD + "obstacle 20,0 30,10 40,20 40,0 30,10 20,20", "crosses itself"),
        (HEAD + "obstacle 1,1 2,2 3,3", "enclose nothing"),
        (HEAD + "obstacle 1,1 5,1 9,1 5,1 5,5", "out and back"),
        (HEAD + "obstacle 1,1 2,2", "three corners"),
        (HEAD + "obstacle 1,1 2,nan 3,1", "must be finite"),
        (HEAD + "obstacle inf,1 2,2 3,1", "must be finite"),
        (HEAD + "obstacle 1,1 2,1e999 3,1", "must be finite"),
        (HEAD + "obstacle 1,1 2,1e9 3,1", "1,000,000 at most"),
        (HEAD + "obstacle 1,5,1 2,5,2 3,1", "full stop for decimals"),
        (HEAD + "obstacle" + " 1,1" * 200_001, "limit is 200,000 corners"),
        (HEAD + "obstacle 1,1 2,1 1,2\n" * 66_667, "limit is 200,000 corners"),
        (HEAD + "wall 1,1", "expected a key or 'obstacle"),
        (HEAD.replace("size: 100x60\n", ""), "has no size"),
        (HEAD.replace("100x", "0x"), "more than 0"),
        (HEAD.replace("goal: 95,30\n", ""), "has no goal"),
        (TWO.replace("-1 0 -1", "-1 -1 -1"), "neighbours disagree: polygon 0 has polygon 1"),
        (TWO.replace("3 0 1 2 1", "3 0 2 1 1"), "at polygon 0, the corners run clockwise"),
        (TWO.replace("3 0 2 3", "3 0 2 9"), "no vertex of this file"),
        (TWO.replace("mesh 2", "mesh 7"), "version 7"),
        (TWO.replace("4 4 3", "4 nan 3"), "at vertex 2, a coordinate must be finite"),
        (TWO[:-6], "ends too soon"),
        (TWO + " 7", "follows the last polygon"),
        ("mesh 2 200001 5", "limit is 200,000 corners"),
        (THREE.replace("2 0 -3", "2 0 3"), "neighbours disagree"),
    ],
    ids=range(29),
)
def test_a_fault_gets_one_message_with_its_cause(words, cause):
    with pytest.raises(LabError) as refusal:
        read(words)
    assert cause in str(refusal.value) and "\n" not in str(refusal.value)


def test_an_outline_may_touch_itself_or_repeat_its_first_corner():
    keyhole = "obstacle 30,10 60,10 60,50 30,50 30,10 40,20 40,40 50,40 50,20 40,20 30,10"
    assert len(read(HEAD + keyhole).land.mesh.islands()) == 2


@pytest.mark.parametrize("words", [TWO, THREE])
def test_a_mesh_opens_as_it_is_and_can_be_saved_and_built_on(words):
    draft = layout_text.read(words)
    layout = draft.layout({"start": (3, 0), "goal": (0, 3), "algorithm": "polyanya"})
    assert draft.imported and len(layout.land.mesh) == 2 and draft.layout(place=True)
    assert solved(layout)["path"] == [[3, 0], [0, 3]]
    built = edits.with_obstacle(layout, 0, edits.box((-1, -1), (2, 2)))
    assert solved(built)["path"] == [[3, 0], [2, 2], [0, 3]]
    for each in (layout, built):
        assert share.read(share.write(each)).layout() == each


def test_a_written_mesh_lists_the_polygons_round_each_vertex():
    assert mesh_file.write(mesh_file.read(TWO)).split() == TWO.split()


@pytest.mark.parametrize("name", ["courtyard", "wrong-corridor", "narrow-squeeze"])
def test_save_then_open_is_the_identity(name):
    layout = edits.with_obstacle(
        opening.preset(name).layout(), 9, [(-0.0, 1e-7), (1 / 3, 2), (2, 0.1)]
    )
    assert read(layout_text.write(layout)) == layout


@settings(max_examples=200)
@given(st.sampled_from([TWO, THREE, HEAD + "obstacle 30,10 60,10 60,50"]), st.randoms())
def test_any_change_to_a_file_gives_a_layout_or_the_one_error(words, rng):
    words = words.split(" ")
    for _ in range(2):
        words[rng.randrange(len(words))] = rng.choice(
            ["", "-1", "0", "1", "2", "3", "4", "x", "9" * 30, "1,1"]
        )
    try:
        layout = layout_text.read(" ".join(words)).layout(place=True)
    except LabError:
        return
    assert solved(layout, algorithm="polyanya")["status"] in ("found", "unreachable")


def test_the_commands(run, tmp_path):
    assert run("convert", "detour", "--mesh", "-o", own := tmp_path / "d.txt")[0] == 0
    rows = json.loads(run("compare", own, "--json")[1])
    assert [row["algorithm"] for row in rows] == ["cells", "astar", "funnel", "polyanya"]
    assert (rows[0]["cost"], rows[0]["expanded"]) == (29, 133) and rows[3]["cost"] < 29
    assert run("convert", "detour", "-o", mesh := tmp_path / "d.mesh")[0] == 0
    flags = [",".join(map(str, rows[3]["path"][end])) for end in (0, -1)]
    row = "\t".join(["0", "d.mesh", "9", "9", *",".join(flags).split(",")])
    (scen := tmp_path / "d.scen").write_text(
        f"version 1\n{row}\t{rows[3]['cost']}\n{row}\t{rows[3]['cost'] + 0.005}\n"
    )
    status, out, _ = run("check", mesh, scen, "--algorithm", "polyanya")
    assert status == 1 and "1 of 2 scenarios matched" in out
    for name in ("courtyard", "eight-puzzle"):
        assert run("convert", name, "--path", "-o", tmp_path / f"{name}.csv")[0] == 0
    assert (tmp_path / "courtyard.csv").read_text().startswith("x,y\n6,50\n")
    trace = run("trace", "courtyard", "--algorithm", "astar")[1]
    assert trace.startswith("event,node,g,h,f,parent\nopen,polygon ")
    assert "Length" in run("compare", "narrow-squeeze", "--radius", "2.5")[1]
    for words, cause in (
        (("solve", "courtyard", "--algorithm", "bfs"), "cannot search polygons"),
        (("solve", "detour", "--algorithm", "funnel"), "cannot search grids"),
        (("solve", "romania", "--radius", "1"), "does not apply to graphs"),
        (("solve", "courtyard", "--heuristic", "manhattan"), "applies to cells"),
        (("convert", "romania", "--mesh", "-o", own), "only a grid"),
    ):
        assert cause in run(*words)[2]
