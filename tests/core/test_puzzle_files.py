"""Puzzles as people write them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import LabError
from core.files import layout_text, share
from core.spaces.puzzle import text
from core.spaces.puzzle.frame import Frame
from core.spaces.puzzle.layout import Boards, PuzzleLayout
from tests.support import solved

CONTRACT = "space: puzzle\ngoal: _ 1 2 3 4 5 6 7 8\n\n7 2 4\n5 _ 6\n8 3 1\n"
BOARD = (7, 2, 4, 5, 0, 6, 8, 3, 1)


def read(words):
    return layout_text.read(words, "p.txt").layout()


def test_the_contracts_example(run, tmp_path):
    (path := tmp_path / "p.txt").write_text(CONTRACT)
    status, out, _ = run("solve", path, "--json")
    result = json.loads(out)
    assert (status, result["cost"], result["heuristic"], result["bound"]) == (0, 26, "manhattan", 1)
    assert result["path"][0] == list(BOARD) and result["path"][-1] == list(range(9))
    status, out, _ = run("solve", path, "--start", "2 7 4 5 0 6 8 3 1")
    assert status == 1 and "There is no solution. Pairs of tiles out of order: 15." in out
    assert run("trace", path)[1].splitlines()[1] == "open,7 2 4 5 0 6 8 3 1,0,18,18,"
    assert "b* 1.27" in run("compare", path)[1]
    assert "exactly 7 moves" in run("generate", "shuffle", "--depth", 7)[1]
    assert "does not apply" in run("generate", "town", "--depth", 7)[2]
    assert "does not apply" in run("solve", path, "--formula", "dx")[2]
    assert "cannot search puzzles" in run("solve", path, "--algorithm", "jps")[2]


@pytest.mark.parametrize(
    "rows",
    [
        "7 2 4\r\n5 0 6\r\n8 3 1",
        "724\n5_6\n831\n\n",
        "7,2,4\n5,,6\n8,3,1",
        "7;2;4;\n5;_;6;\n8;3;1;",
        "7\t2\t4\n5\t\t6\n8\t3\t1",
        "7 2 4 5 0 6 8 3 1",
        "724506831",
        "7 2 4 / 5 _ 6 / 8 3 1",
        "[[7, 2, 4], [5, 0, 6], [8, 3, 1]]",
        "[[7, 2, 4],\n [5, 0, 6],\n [8, 3, 1]]",
        "| 7 | 2 | 4 |\n| 5 | _ | 6 |\n| 8 | 3 | 1 |",
    ],
)
@pytest.mark.parametrize("key", ["", "space: puzzle\n"])
def test_each_way_of_writing_a_board(rows, key):
    if key or not rows.startswith("["):  # A bare array is a tile map.
        assert read(key + rows).start == BOARD
    assert text.typed("it", rows, Frame(4, 4)) == (Frame(3, 3), BOARD)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1 2 3/4 5 5/7 8 _", "tile 5 is repeated, and tile 6 is missing"),
        ("1 2 3/4 5 9/7 8 _", "no tile 9 on a board of 9 cells, and tile 6 is missing"),
        ("1 2 3/4 _ 6/7 8 0", "2 blanks"),
        ("1 2/3 4", "no blank"),
        ("1 2 3/4 5/6 7 _", "line 3: this row has 2 cells, and another has 3"),
        ("1 2 3 4 5/6 7 8 9 _", "2 × 2 to 4 × 4, and this is 5 × 2"),
        ("1/_", "this is 1 × 2"),
        ("1 2/x _", "'x' is not a tile"),
        ("goal: 1 2 3 _/1 2 3/4 5 _", "the goal has 4 cells, and the board has 6"),
        ("goal: 1 1 3 _/1 2/3 _", "in the goal, tile 1 is repeated"),
        ("", "has no board"),
        ("1 " * 100_000, "far longer"),
    ],
    ids=range(12),
)
def test_a_faulty_board_gets_its_cause(rows, cause):
    with pytest.raises(LabError) as refusal:
        read("space: puzzle\n" + rows.replace("/", "\n"))
    assert cause in str(refusal.value)


def test_a_title_is_the_name_unless_there_is_one():
    assert read("space: puzzle\nHomework\n1 2\n3 _").name == "Homework"
    assert read("space: puzzle\nHomework\nname: Mine\n1 2\n3 _").name == "Mine"


def test_a_grid_of_digits_is_still_a_grid():
    assert layout_text.read("1,2\n3,4").space == "grid"
    assert read("space: puzzle\nS2\n3G").space == "grid"


@given(st.integers(2, 4), st.integers(2, 4), st.randoms(), st.sampled_from(["large", "small"]))
def test_save_then_open_is_the_identity(width, height, rng, size):
    frame = Frame(width, height)
    boards = (tuple(rng.sample(range(frame.cells), frame.cells)) for _ in "sg")
    layout = PuzzleLayout(Boards(frame), *boards, name="1 2, 3;", note='"a": b,,')
    layout = layout.searched_with(databases=size, algorithm="ida")
    assert read(layout_text.write(layout)) == layout == share.read(share.write(layout)).layout()


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*'0123_ ,;/[]\t\n\n"x', "goal:", "start:", "15"]), max_size=24))
def test_any_text_gives_a_layout_or_the_one_error(pieces):
    try:
        layout = read("space: puzzle\n" + "".join(pieces))
    except LabError as error:
        assert "\n" not in str(error)
    else:
        assert read(layout_text.write(layout)) == layout


@pytest.mark.parametrize(
    ("words", "width"),
    [
        ("3\n1 2 3\n4 0 6\n7 5 8", 3),
        (" 3\r\n 1  2  3\r\n 4  0  6\r\n 7  5  8\r\n\r\n", 3),
        ("3 3\n1 2 3\n4 0 6\n7 5 8", 3),
        ("3x3\n1 2 3\n4 _ 6\n7 5 8", 3),
        ("3,,\n1,2,3\n4,0,6\n7,5,8", 3),
        ("8\n1 2 3 4 0 6 7 5 8", 3),
        ("3\n" + "\n".join("123406758"), 3),
        ("4\n" + "\n".join(map(str, [*range(1, 14), 0, 14, 15])), 4),
        ("2 3\n1 2 3 0 4 5", 3),
        ("3 2\n1 2\n0 4\n3 5", 2),
        ("2\n0 2\n1 3", 2),
    ],
)
def test_a_first_line_may_give_the_size(words, width):
    draft = layout_text.read(words)
    assert (draft.ground.frame.width, solved(draft.layout())["cost"]) == (width, 2)
    assert not draft.own_form


def test_a_size_is_told_from_a_row_and_must_be_right():
    assert layout_text.read("2 3\n1 0").layout().start == (2, 3, 1, 0)
    with pytest.raises(LabError, match="line 2: the size is 4 × 4, but the board is 3 × 3"):
        layout_text.read("space: puzzle\n4\n1 2 3\n4 0 6\n7 5 8")
