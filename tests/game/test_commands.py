import json
import os
import subprocess
import sys

import pytest
from PIL import Image, ImageSequence

from core.files import layout_text
from core.runs.run import Run
from core.spaces.grid.generators import generate
from game import __version__
from game.cli import main
from tests.support import MOVINGAI, ROOT, needs_movingai


def in_a_process(*arguments, **environment):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")
    kept = {key: value for key, value in os.environ.items() if key not in hidden}
    command = [sys.executable, "-m", "game", *map(str, arguments)]
    return subprocess.run(
        command, cwd=ROOT, env=kept | environment, capture_output=True, timeout=60
    )


def test_solve(run, tmp_path):
    (tmp_path / "a.txt").write_text("colour: red\nS#G\n...")
    status, out, err = run("solve", tmp_path / "a.txt")
    assert (status, out.splitlines()[:2]) == (0, ["S#G", "***"])
    assert "warning" in err and "line 1" in err
    assert json.loads(run("solve", tmp_path / "a.txt", "--json", "--goal", "0,1")[1]) == {
        "algorithm": "astar",
        "heuristic": "manhattan",
        "weight": 1,
        "status": "found",
        "cost": 1,
        "steps": 1,
        "expanded": 1,
        "bound": 1,
        "path": [[0, 0], [0, 1]],
    }


def test_no_path_is_status_1(run):
    status, out, _ = run("solve", "walled-off")
    assert status == 1 and "Every reachable cell had to be expanded" in out
    assert run("compare", "walled-off")[0] == 0


def test_compare(run):
    assert "10 longer" in run("compare", "detour")[1]
    rows = json.loads(run("compare", "detour", "--json", "--moves", "8", "--weight", "1,5")[1])
    names = ["none", "chebyshev", "euclidean", "octile", "manhattan", "octile"]
    assert [row["heuristic"] for row in rows] == names
    assert [row["weight"] for row in rows] == [1, 1, 1, 1, 1, 1.5]


@pytest.mark.parametrize(
    "words",
    [
        "solve",
        "solve nowhere",
        "solve .",
        "solve empty --weight -1",
        "solve empty --weight inf",
        "solve empty --heuristic magic",
        "solve walls --start 4,7",
        "solve empty --goal 99,0",
        "solve empty --size 3x3",
        "solve empty --colour",
        "solve astar1:xx",
        "generate forest",
        "generate maze --size 3000x3",
        "generate maze --seed -1",
        "generate caves --density 2",
        "render empty -o a.jpg",
        "render empty -o /no/such/folder/a.png",
        "--window 10x10",
        "slove empty",
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, words):
    status, out, err = run(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_share_then_solve(run):
    code = run("share", "detour", "--weight", "2")[1].strip()
    assert json.loads(run("solve", code, "--json")[1])["steps"] == 39


def test_generate(run):
    printed = run("generate", "caves", "--size", "40x20", "--seed", "5", "--density", "0.4")[1]
    assert layout_text.read(printed).layout() == generate("caves", (40, 20), 5, 0.4)


@pytest.mark.parametrize(
    "rows", ["SG", "S" + "." * 79 + ("\n" + "." * 80) * 60 + "\n" + "#" * 79 + "G"], ids=len
)
def test_a_gif_of_any_run_is_at_most_20_seconds(run, tmp_path, rows):
    (tmp_path / "a.txt").write_text(rows)
    assert (
        run("render", tmp_path / "a.txt", "--heuristic", "none", "-o", tmp_path / "a.gif")[0] == 0
    )
    with Image.open(tmp_path / "a.gif") as gif:
        times = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert len(times) > 1 and min(times) >= 20 and sum(times) <= 20_000


def test_render_needs_no_display_and_never_overwrites_its_input(run, tmp_path):
    picture = tmp_path / "a.png"
    done = in_a_process("render", "detour", "-o", picture)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    with Image.open(picture) as image:
        assert {(242, 195, 91), (14, 138, 83)} <= {colour for _, colour in image.getcolors(99999)}
    before = picture.read_bytes()
    assert run("render", picture, "--start", "0,0", "--goal", "1,1", "-o", picture)[0] == 2
    assert picture.read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_window_says_when_there_is_no_display():
    done = in_a_process()
    assert done.returncode == 2 and b"astar-lab solve" in done.stderr and b"render" in done.stderr


def test_help_and_version_on_a_narrow_console():
    assert __version__ in in_a_process("--version").stdout.decode()
    assert b"compare" in in_a_process("--help").stdout
    done = in_a_process("compare", "empty", "--moves", "8", PYTHONIOENCODING="cp1252")
    assert done.returncode == 0 and "√2" in done.stdout.decode()


def test_check_lists_bad_rows_and_goes_on(run, tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 4\nmap\n...@\n")
    ends = ["0 0 2 0 2", "0 0 3 0 3", "nonsense", "1 0 1 0 0", "0 0 1 0 7", "0 0 9 0 9"]
    (tmp_path / "a.scen").write_text("version 1\n" + "".join(f"0 a b.map 4 1 {e}\n" for e in ends))
    status, out, err = run("check", tmp_path / "a.map", tmp_path / "a.scen", "--json")
    report = json.loads(out)
    assert (status, err, report["scenarios"], report["matched"]) == (1, "", 6, 2)
    assert [row["line"] for row in report["invalid"]] == [3, 4, 7]
    assert [(row["line"], row["cost"]) for row in report["mismatched"]] == [(6, 1)]


@needs_movingai
@pytest.mark.parametrize(
    ("name", "count"), [("arena", 160), ("den312d", 320), ("random-32-32-20", 100)]
)
def test_check_matches_moving_ai(run, name, count):
    status, out, _ = run(
        "check", MOVINGAI / f"{name}.map", *MOVINGAI.glob(f"{name}*.scen"), "--json"
    )
    assert (status, json.loads(out)["matched"]) == (0, count)


@pytest.mark.parametrize(
    "words",
    ["solve walled-off", "compare empty --moves 8", "generate maze", "share walls", "trace empty"]
    + ["audit empty --json", "lesson weight --print"],
)
def test_a_command_writes_to_a_file_what_it_would_print(run, tmp_path, words):
    status, printed, _ = run(*words.split())
    assert run(*words.split(), "-o", tmp_path / "out") == (status, "", "")
    assert (tmp_path / "out").read_bytes() == printed.encode()


def test_a_file_is_not_replaced_by_a_failure_or_by_what_is_made_from_it(run, tmp_path):
    (path := tmp_path / "a.txt").write_text("S.G")
    assert run("solve", "nowhere", "-o", path)[0] == run("solve", path, "-o", path)[0] == 2
    assert run("solve", path, "-o", tmp_path)[0] == run("solve", path, "-o", "a\0")[0] == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["S.G"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(run, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    assert run("share", "empty", "-o", pipe)[0] == 0
    assert os.read(reader, 7) == b"astar1:" and pipe.is_fifo()
    os.close(reader)


@pytest.mark.parametrize("words", [("courtyard", "--algorithm", "funnel"), ("walled-off",)])
def test_solve_searches_no_more_once_it_has_begun_to_print(capsys, monkeypatch, words):
    advance, printed = Run.advance, []
    monkeypatch.setattr(
        Run, "advance", lambda it: printed.append(capsys.readouterr().out) or advance(it)
    )
    main(["solve", *words])
    assert printed and not any(printed) and capsys.readouterr().out
