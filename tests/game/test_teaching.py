import csv
import json

import pytest

from core.spaces.grid.model import WALL
from core.teaching.readings import lit_lines
from game.cli import main

SIZES = [(1024, 640), (1366, 768)]


def test_pointing_at_a_cell_shows_its_values_at_the_cursor(launch):
    app = launch("empty")
    app.move(app.at((10, 8)))
    assert app.says("10,8 · expanded · parent 9,8 g 3   h 11   f 14")
    app.key("home")
    assert app.says("10,8 · not reached")


def test_run_to_a_cell_by_key_or_by_button(launch):
    app = launch("detour")
    app.move(app.at((7, 8)))
    app.key("r")
    assert app.says("Expanded 7,8")
    before = app.layout
    app.click("run-to", (9, 9))
    assert app.says("Expanded 9,9") and app.layout is before
    app.click("run-to", (29, 17))
    assert "never reaches 29,17" in app.notice


def test_the_lit_line_follows_the_cursor(launch):
    app = launch("walled-off")
    assert lit_lines(app.search.run) == (9,)
    app.key("home")
    lines = []
    for _ in range(3):
        app.key("right")
        lines.append(lit_lines(app.search.run)[0])
    assert lines == [1, 3, 8]


def test_the_open_set_is_linked_to_the_grid_and_flips_the_ties(launch):
    app = launch("empty")
    app.click("tab.open")
    app.key("home", *["right"] * 6)
    first = next(name for name in app.ui.controls if name.startswith("open-node."))
    app.move(app.at(first))
    assert app.says("8,8 · open")
    app.click(first)
    assert app.says("Expanded 8,8")
    app.click("ties")
    assert app.layout.settings.ties == "smaller-g" and app.search.run.expanded > 14


def test_a_still_pointer_links_whichever_row_moves_under_it(launch):
    app = launch("empty")
    app.click("tab.open")
    app.key("home", *["right"] * 6)

    def first():
        return next(name for name in app.ui.controls if name.startswith("open-node."))

    app.move(app.at(first()))
    linked = set()
    for _ in range(12):
        app.key("right")
        assert app.ui.hovered == first()
        x, y = app.layout.grid.cell(int(first().removeprefix("open-node.")))
        assert app.says(f"{x},{y} · open")
        linked.add((x, y))
    assert len(linked) > 2


def test_a_heat_map_changes_the_colours_and_the_legend(launch):
    app = launch("walled-off")
    app.click("show", "menu.Heat map of g")
    assert app.says("g = 0") and app.colour((4, 9)) != app.colour((20, 0))


def test_audit_and_counterexample(launch):
    app = launch("detour")
    app.click("tab.audit")
    assert app.says("Admissible here")
    app.click("counterexample")
    assert app.says("never overestimates")
    app.key("escape", "4")
    assert app.says("Not admissible") and app.says("too high")
    app.click("counterexample")
    picture = app.lab.page.picture()
    assert app.layout.name == "Counterexample" and len(picture.path) > len(picture.rival) > 0


def test_painting_in_one_pane_changes_them_all(launch):
    app = launch("empty")
    app.click("page.race")
    assert app.lab.page.racing.playback.playing and not app.says("wins")
    app.key("end")
    assert app.says("A* (Manhattan) wins in 14 ticks. Dijkstra needs 311.")
    app.click("add-lane", "add-lane")
    app.drag((15, 3), (15, 14))
    lanes = app.lab.page.racing.race.lanes
    assert len(lanes) == 4 and all(lane.run.layout.grid[15, 9] == WALL for lane in lanes)
    app.click("differ")
    assert app.says("Tick 3.")
    app.click("remove1", "lane1", "menu.A* (Euclidean)", "page.explore", "page.race")
    names = [lane.name for lane in app.lab.page.racing.race.lanes]
    assert names == ["A* (Euclidean)", "Breadth-first", "A* (2 × Manhattan)"]


@pytest.mark.slow
@pytest.mark.parametrize("text_size", ["Normal", "Largest"])
@pytest.mark.parametrize("size", [*SIZES, (1024, 768), (3840, 2160)])
def test_no_text_is_cut_and_no_controls_overlap(launch, size, text_size):
    app = launch("detour", size=size)
    app.click("window", f"menu.{text_size}")
    tabs = (
        "tab.trace",
        "tab.open",
        "tab.flowchart",
        "tab.about",
        "tab.audit",
        "tab.code",
        "scrubber",
    )
    eight = ("rules", "menu.8-way, never past a corner", "row5", "scrubber", "terrain")
    race = ("page.race", "add-lane", "add-lane", "scrubber", "page.lessons", "help")
    for name in (*tabs, *eight, *race):
        app.click(name)
        assert app.ui.paint.shortened == [], name
        boxes = [c.box for c in app.ui.controls.values() if c.press and c.tip]
        for index, box in enumerate(boxes):
            assert all(min(box.within(other)[2:]) < 0.01 for other in boxes[:index]), name


def test_trace_is_csv_that_matches_the_search(capsys):
    assert main(["trace", "walls", "--weight", "2"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:3] == [
        "event,x,y,g,h,f,parent_x,parent_y",
        "open,3,8,0,24,48,,",
        "expand,3,8,0,24,48,,",
    ]
    names = [row["event"] for row in csv.DictReader(lines)]
    assert (names.count("expand"), names[-1]) == (69, "goal")


def test_the_audit_command(capsys):
    assert main(["audit", "empty", "--moves", "8", "--heuristic", "manhattan", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["admissible"], found["consistent"], found["overestimated"]) == (
        False,
        False,
        29 * 17,
    )


def test_printing_a_lesson(capsys):
    assert main(["lesson", "weight", "--print"]) == 0
    assert (
        "This path takes 39 steps. The shortest, drawn thin, takes 29." in capsys.readouterr().out
    )
    assert main(["lesson", "nothing", "--print"]) == 2


@pytest.mark.parametrize("tab", ["trace", "open", "flowchart", "about", "audit"])
def test_every_control_of_a_tab_can_be_pointed_at(launch, tab):
    app = launch("detour", "--moves", "8", size=SIZES[0])
    app.click("scrubber", f"tab.{tab}")
    for pixel in [app.at(name) for name in app.ui.controls]:
        app.move(pixel)
    assert not app.notice
