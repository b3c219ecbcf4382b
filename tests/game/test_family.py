"""A*'s relatives, in the window and on the command line."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

from core.files import share
from core.methods.catalog import METHODS
from core.replay.marks import Mark
from core.runs import milestones
from core.runs.run import Run
from core.search.events import Kind
from game.cli import main
from game.views import export, panes, poster
from game.widgets.painter import Painter
from tests.support import GRID_METHODS, MOVINGAI, ROOT, needs_movingai

pytestmark = pytest.mark.usefixtures("small_budget")
every_method = pytest.mark.parametrize("algorithm", GRID_METHODS)


RACERS = ["dijkstra"]
"""What a race begins with."""
OFFERED = {key: it for key, it in GRID_METHODS.items() if key != "iddfs"}
"""Iterative deepening is listed only on a very small grid, or once it has been asked for."""


def robot(app):
    move = milestones.robot_at(app.search.run, app.search.playback.position)
    return move and app.layout.grid.cell(move.node)


def walking(launch, steps=3):
    """On Empty, paused with the robot some steps along."""
    app = launch("empty", "--algorithm", "dstar-lite")
    app.search.playback.seek(app.search.run.timeline.places(Kind.MOVE)[steps] + 1)
    app.wait(0.1)
    return app


def ahead(app, steps):
    path = [app.layout.grid.cell(node) for node in app.search.run.found.path]
    return path[path.index(robot(app)) + steps]


@pytest.mark.slow
@every_method
def test_each_method_fills_every_tab_with_nothing_cut(launch, algorithm):
    asked = () if algorithm in OFFERED else ("--algorithm", algorithm)
    app = launch("detour", "--moves", "8", *asked, size=(1024, 640))
    app.click(*() if asked else ("method", f"menu.{GRID_METHODS[algorithm].name}"))
    assert app.layout.settings.algorithm == algorithm and not app.ui.paint.shortened
    for along, tab in enumerate(("open", "flowchart", "about", "audit", "code"), 1):
        app.click(f"tab.{tab}")
        app.click("scrubber", along=along / 6)
        assert app.ui.paint.shortened == []
    assert app.says(GRID_METHODS[algorithm].guide.code[0]) and not app.notice


def test_the_window_knows_no_method_by_name():
    source = "".join(path.read_text("utf-8") for path in Path(ROOT, "game").rglob("*.py"))
    assert [name for name in [*METHODS][1:] if f'"{name}"' in source] == RACERS


def test_the_table_of_algorithms(launch):
    app = launch("detour")
    app.click("compare", "menu.Algorithms")
    assert [row.label for row in app.lab.page.table_rows.rows] == [m.name for m in OFFERED.values()]
    assert app.says("10 longer · no guarantee") and app.says("scanned")
    app.click("row5")
    assert app.says("That is 10 more than the shortest")


def test_a_refusal_is_a_sentence_that_goes_when_its_cause_does(launch):
    app = launch("empty", "--algorithm", "jps")
    app.click("terrain", (3, 3), "play")
    app.wait(0.1)
    assert app.says("cannot search terrain") and not app.says("Always shortest")
    app.click("page.race", "lane2", "menu.Jump points (Manhattan)", "last")
    assert app.says("cannot search terrain")
    app.click("page.explore", "undo")
    assert app.says("Found a path of 14 steps.")


def test_a_wall_in_the_robots_way_is_repaired_from_where_it_stands(launch):
    app = walking(launch)
    stood, blocked, first_plan = robot(app), ahead(app, 2), app.search.state.expanded
    app.click(blocked)
    assert robot(app) == stood and app.says("A new plan") and app.says("searching afresh")
    assert app.search.state.expanded - first_plan < first_plan
    app.key("end")
    assert app.says("The robot arrived") and not app.says("It is a shortest")
    assert app.layout.grid.node(blocked) not in app.search.run.found.path
    fresh = app.search.result_of(app.layout.settings)
    assert fresh.result() == Run(app.layout).result()


def test_rewinding_a_walk_shows_the_grid_of_that_time(launch):
    app = walking(launch)
    blocked = ahead(app, 2)
    app.click(blocked)
    app.move((0, 0))
    assert app.colour(blocked) == app.ui.paint.theme.wall
    app.key("home")
    assert app.colour(blocked) == app.ui.paint.theme.card


def test_the_robot_walks_slowly_enough_to_paint_and_plays_on(launch):
    app = walking(launch, 0)
    app.key("space")
    app.wait(1)
    assert 1 <= abs(robot(app)[0] - 8) + abs(robot(app)[1] - 9) <= 3
    app.click(ahead(app, 2))
    assert app.search.playback.playing and app.search.run.changes
    app.wait(12, fps=4)
    assert app.says("The robot arrived")


def test_a_robot_that_is_shut_in_goes_on_when_a_way_opens(launch):
    app = walking(launch)
    x, y = stood = robot(app)
    app.click((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
    assert app.says("The robot is cut off.")
    app.click((x + 1, y), stood)
    assert robot(app) == stood and app.says("A new plan")
    app.key("end")
    assert app.says("The robot arrived")


def test_moving_a_flag_or_painting_after_arrival_plans_afresh(launch):
    app = walking(launch)
    app.click(ahead(app, 2))
    app.drag(app.layout.goal, (25, 3))
    assert not app.search.run.changes
    app.click((1, 1))
    assert not app.search.run.changes and app.says("It is a shortest one")


def test_a_landmark_is_dragged_shared_and_undone(launch):
    app = launch("u-trap", "--heuristic", "alt")
    grid, before = app.layout.grid, app.search.run.expanded
    app.drag((29, 0), (29, 4), (29, 9))
    assert (29, 9) in app.layout.settings.landmarks and app.layout.grid == grid
    assert app.search.run.expanded < before and app.says("to prepare")
    assert share.read(share.write(app.layout)).layout() == app.layout
    app.click("undo")
    assert app.search.run.expanded == before


@every_method
def test_a_trace_has_the_contracts_events_and_the_results_count(capsys, algorithm):
    options = ["empty", "--algorithm", algorithm, *["--goal", "5,8"] * (algorithm == "iddfs")]
    assert main(["solve", *options, "--json"]) == 0
    expanded = json.loads(capsys.readouterr().out)["expanded"]
    assert main(["trace", *options]) == 0
    names = [row["event"] for row in csv.DictReader(capsys.readouterr().out.splitlines())]
    assert set(names) <= {"open", "improve", "expand", "goal"}
    assert (names.count("expand"), names[-1]) == (expanded, "goal")


def test_a_full_trace_has_the_other_events(capsys):
    assert main(["trace", "empty", "--algorithm", "jps", "--all"]) == 0
    assert "\nscan," in capsys.readouterr().out


@pytest.mark.parametrize("command", ["solve", "compare", "trace", "render"])
def test_a_refusal_has_status_2(capsys, tmp_path, command):
    (tmp_path / "a.txt").write_text("S2G")
    output = ["-o", str(tmp_path / "a.gif")] if command == "render" else []
    assert main([command, str(tmp_path / "a.txt"), "--algorithm", "jps", *output]) == 2
    out, error = capsys.readouterr()
    assert not out and error.count("\n") == 1 and "cannot search terrain" in error


def test_comparing_algorithms(capsys):
    assert main(["compare", "walls", "--algorithms", "--json"]) == 0
    results = {each["algorithm"]: each for each in json.loads(capsys.readouterr().out)}
    assert list(results) == list(OFFERED) and results["ida"]["status"] == "limit"
    assert {each["cost"] for each in results.values() if each["bound"] == 1} == {32, None}


@needs_movingai
@pytest.mark.parametrize(
    "search",
    [
        *(f"--algorithm={name}" for name in ("bidirectional", "jps", "ara", "dstar-lite")),
        "--heuristic=alt",
    ],
)
def test_check_matches_arena(search):
    files = [str(MOVINGAI / name) for name in ("arena.map", "arena.map.scen")]
    assert main(["check", *files, search]) == 0


def test_the_animation_of_a_walk_has_its_repair(launch, monkeypatch):
    app, drawn = walking(launch), []
    app.click(ahead(app, 2))
    monkeypatch.setattr(export, "MOST_FRAMES", 3)
    draw = poster.draw
    monkeypatch.setattr(poster, "draw", lambda *given: drawn.append(given[2]) or draw(*given))
    app.click("file", "menu.Animation of the run…", "dialog.ok")
    while app.app.jobs.tasks:
        app.wait(0.1)
    assert drawn[-1].head.startswith("The robot arrived") and "1 repair" in drawn[-1].detail


def test_a_wall_painted_on_a_reached_cell_is_called_a_wall(launch):
    app = walking(launch)
    app.click(blocked := ahead(app, 2))
    assert app.says("{},{} · wall".format(*blocked))


def test_the_table_scrolls_to_the_method_picked(launch):
    app = launch("empty", "--algorithm", "dstar-lite", size=(1024, 640))
    app.click("compare", "menu.Algorithms")
    last = f"row{len(OFFERED)}"
    assert app.ui.controls[last].box.h > 34 > app.ui.controls["row1"].box.h
    app.key("1")
    assert app.ui.controls["row1"].box.h > 34 > app.ui.controls[last].box.h


def test_a_lane_that_explodes_does_not_flatten_the_chart(launch, monkeypatch):
    app, curves = launch("u-trap"), []
    app.click("page.race")
    assert not app.says("log scale")
    app.lab.page.entries[:] = [{"algorithm": "greedy"}, {"algorithm": "ida"}]
    app.key("end")
    monkeypatch.setattr(panes, "LOPSIDED", 2)  # IDA* has a small budget here.
    monkeypatch.setattr(Painter, "curve", lambda paint, points, colour: curves.append(points))
    assert app.says("log scale")
    quick, slow = (points[-1][0] - points[0][0] for points in curves[-2:])
    assert slow / 2 < quick < slow


def test_lanes_that_run_as_one_each_keep_their_key_in_the_chart(launch, monkeypatch):
    app, keys = launch("u-trap"), []
    app.click("page.race")
    app.lab.page.entries[:] = [{"algorithm": "bfs"}, {"algorithm": "bfs"}, {"algorithm": "bfs"}]
    app.key("end")
    monkeypatch.setattr(panes, "_key", lambda paint, x, y, *rest: keys.append(x))
    app.words()
    assert np.diff(keys[-3:]) == pytest.approx([-panes.KEY] * 2)


def test_a_lesson_says_that_there_is_no_shortest_path_though_its_search_gave_up(launch, tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        'title = "T"\n[[page]]\nlayout = "walled-off"\nalgorithm = "ida"\n'
        'text = "Steps $steps, shortest $shortest."'
    )
    assert launch("lesson", path).says("Steps (no result), shortest (no path).")


def test_a_cells_f_is_shown_with_the_weight_that_made_it(launch):
    app = launch("detour", "--algorithm", "ara")
    app.move(app.at(app.layout.start))
    assert app.says("g 0   h 21   f 63   (weight 3)") and app.says("3→1 × Manhattan")


def test_an_estimate_that_fails_the_audit_is_not_also_called_safe_everywhere(launch):
    app = launch("detour", "--algorithm", "ara", "--weight", "2")
    app.click("tab.audit")
    assert app.says("Not admissible") and not app.says("on every grid")
    app.key("3")
    assert app.says("on every grid with 4-way moves")


def test_the_legend_counts_no_cell_that_a_new_wall_hides(launch):
    app = walking(launch)
    app.click(ahead(app, 2))
    hidden = app.search.state.marks[app.layout.grid.cells.reshape(-1) == 0].tolist()
    assert hidden == [Mark.ASIDE] and app.says(f"Raised {app.search.state.count(Mark.ASIDE) - 1}")
