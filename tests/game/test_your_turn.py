"""Running the search by hand, the trace table, homework and the projector, in the window."""

import json
from xml.etree import ElementTree

import pytest

from core.files import opening, share
from core.jobs import finish
from core.methods.catalog import METHODS
from core.runs.run import Run
from core.search.events import EXPAND
from core.teaching.practice import exercises
from game.documents.progress import Progress
from game.spaces.graph import edges
from game.theme import scale_for
from game.views import export
from tests.support import events, typed

TOWNS = ["@Arad", "@Sibiu", "@Rimnicu Vilcea", "@Fagaras", "@Pitesti", "@Bucharest"]
BACK = ["@Pitesti", "@Rimnicu Vilcea", "@Sibiu", "@Arad"]


def practice(app):
    return app.lab.page.turn.practice


def test_picking_to_the_end_with_one_mistake(launch):
    app = launch("romania")
    layout = app.layout
    app.click("turn", *TOWNS[:3], "@Pitesti")
    assert app.says("Pitesti has the lowest h, but A* takes the lowest f.")
    chips = [words for words in app.words() if words in ("Craiova 526", "Fagaras 415")]
    assert chips[-2:] == ["Craiova 526", "Fagaras 415"]  # By name, which gives nothing away.
    app.click("@Fagaras", "stop")
    assert app.says("ends only when it is taken")
    app.click(*TOWNS[4:], "stop", *BACK)
    assert app.says("costs 418") and app.says("Took the lowest h") and app.says("9 of 11 answers")
    assert app.layout is layout
    assert launch().lab.progress.mistakes == {"lowest-h": 1, "early-stop": 1}
    app.click("random")
    assert app.layout.name == "Exercise" and exercises.chances(app.layout)["lowest-h"]
    assert practice(app).layout is app.layout and not practice(app).moves


def test_computing_by_keyboard_alone(launch):
    app = launch(share.write(typed("S2G")), size=(1024, 640))
    app.key("y")
    app.tab_to("level.compute")
    app.key("return")
    app.tab_to("board")
    app.key("return", "o")
    app.type("o")  # The same key press, as text.
    for number in "1", "2", "3":
        app.type(number)
        app.key("return")
        assert app.says("costs more") == (number == "1")
    app.key("right", "return", "l", "return", "h")
    assert app.says("Hint 1 of 3: g is the parent's g")
    app.key("ctrl+z", "o")
    for number in "33":
        app.type(number)
        app.key("return")
    app.key("right", "return", "x", "left", "return", "left", "return")
    assert app.says("costs 3") and practice(app).tally == {"step": 1}
    assert launch().lab.progress.level == "compute"


def test_an_exam_keeps_its_feedback_for_the_end(launch):
    app = launch(share.write(typed("SG")))
    app.click("turn", "level.exam", (0, 0), "open-it")
    assert "hint" not in app.ui.controls
    for number in "51":
        app.type(number)
        app.key("return", "m")
        assert not app.says("too high") and not app.says("Right")
    app.click((1, 0), "stop", (0, 0))
    assert app.says("Step 1: 5 is too high.") and app.says("by your own figures")
    assert not app.says("Exam passed!")


def test_an_exam_with_no_mistake_is_celebrated(launch):
    app = launch(share.write(typed("SG")), size=(1024, 640))
    app.click("turn", "level.exam", (0, 0), "open-it")
    for number in "11":
        app.type(number)
        app.key("return")
    app.click((1, 0), "stop", (0, 0))
    assert app.says("Exam passed!") and app.says("Full marks!") and not app.ui.paint.shortened


@pytest.mark.parametrize("layout", ["too-soon", share.write(typed("S.#/..G"))])
def test_nothing_edits_the_layout_during_a_turn(launch, layout):
    app = launch(layout)
    target = "@A" if layout == "too-soon" else (2, 0)
    app.key("y")
    app.drag(target, target, button=3)
    app.tab_to("board")
    app.key("delete", "shift+right", "w", "return")
    assert app.lab.page.board.editor.layout is app.layout and not app.lab.document.modified


def test_a_large_layout_gives_way_to_an_exercise_under_its_rules(launch):
    app = launch("walls", "--ties", "name", "--algorithm", "dijkstra")
    app.click((0, 0))
    mine = app.layout
    app.key("y")
    assert app.says("small enough") and app.layout.settings == mine.settings
    app.key("y")
    assert app.layout == mine


def test_a_relative_is_refused_and_a_turn_is_taken_up_again(launch):
    app = launch("romania", "--algorithm", "ida")
    app.key("y")
    assert "cannot be run by hand" in app.notice and app.lab.page_name == "explore"
    app.click("method", "menu.A*", "turn", "@Arad", "page.explore", "turn")
    assert practice(app).desk.run.expanded == 1


@pytest.mark.parametrize(
    "text", ["", "[1]", "[" * 5000, '{"lessons": 3, "mistakes": {"tie": "x"}}']
)
def test_damaged_progress_starts_afresh(tmp_path, text):
    (tmp_path / "p").write_text(text)
    Progress(tmp_path / "p").finish_exercise({"tie": 2}, False)
    assert (Progress(tmp_path / "p").mistakes, Progress(tmp_path / "p").lessons) == ({"tie": 2}, [])


def test_two_windows_both_add_to_progress(tmp_path):
    (tmp_path / "p").write_text('{"newer": 1}')
    one, other = Progress(tmp_path / "p"), Progress(tmp_path / "p")
    one.finish_lesson("trap")
    other.finish_lesson("ida")
    kept = json.loads((tmp_path / "p").read_text())
    assert kept == {"version": 1, "newer": 1, "lessons": ["trap", "ida"]}


def test_a_row_of_the_trace_is_a_way_there(launch):
    app = launch("romania")
    app.click("tab.trace", "trace.5")
    assert app.says("317 + 100 = 417") and app.says("Improved Bucharest")
    assert {"Bucharest 450", "Bucharest 418"} <= set(app.words())
    app.click("school-form")
    assert app.says("450 418")
    app.click("school.2")
    assert app.search.state.expanded == 2 and not app.ui.layers


def test_a_long_trace_follows_the_cursor(launch):
    app = launch("walled-off")
    app.click("tab.trace")
    assert "trace.491" in app.ui.controls and "trace.1" not in app.ui.controls
    app.key("home", "right", "right")
    assert "trace.1" in app.ui.controls


def test_the_rows_and_columns_are_numbered(launch):
    words = launch("walls").words()
    assert words.count("15") >= 2 and "29" in words


def test_setting_and_marking_homework(launch, tmp_path):
    app = launch("romania", "--ties", "name")
    for _ in range(2):
        app.click("file", "menu.Worksheets…")
        app.type("3")
        app.key("tab")
        app.type("7")
        app.key("return")
        app.finish_jobs()
    assert "Wrote 3 exercises" in app.notice and "Worksheets 7 (2)" in app.notice
    folder = tmp_path / "home" / "layouts" / "Worksheets 7"
    sheet = opening.from_file(folder / "03.txt").layout()
    assert (sheet.space, sheet.settings.ties) == ("graph", "name")
    order = "".join(sheet.name_of(e.node) for e in events(Run(sheet)) if e.kind == EXPAND)
    with (folder / "class.csv").open("a", encoding="utf-8") as file:
        file.write(f"Zoë,3,{order}\nSecond,3,S\nThird,4,S\n")
    app.click("file", "menu.Mark a class…")
    app.type(str(folder / "class.csv"))
    app.key("return")
    assert app.says("1 right, and 1 with a mistake") and app.says("Line 4: there is no sheet 4")
    assert "Zoë,3,true" in (folder / "class marked.csv").read_text("utf-8-sig")


def test_a_bad_count_keeps_the_dialog_open(launch):
    app = launch("walls")
    app.click("file", "menu.Worksheets…")
    app.type("500")
    app.key("return")
    assert app.ui.layers and app.says("from 1 to 200, not '500'")


@pytest.mark.parametrize(("way", "words"), [("page.race", "Dijkstra"), ("turn", "h 253")])
def test_any_view_is_a_figure_for_slides(launch, tmp_path, way, words):
    app = launch("romania")
    app.click(way, "file", "menu.Figure (SVG)…")
    app.key("return")
    app.finish_jobs()
    figure = ElementTree.parse(tmp_path / "home" / "layouts" / "Romania.svg")
    assert words in figure.getroot().itertext()


@pytest.mark.parametrize("way", ["page.explore", "page.race", "turn"])
def test_one_key_leaves_the_board_the_caption_and_the_transport(launch, way):
    app = launch("romania", size=(1024, 768))
    app.click(way)
    before = set(app.ui.controls)
    app.key("f5")
    assert not {"file", "method", "level.exam", "node", "tab.code"} & set(app.ui.controls)
    assert {"play", "stop"} & set(app.ui.controls) and not app.ui.paint.shortened
    app.key("escape")
    assert set(app.ui.controls) == before


@pytest.mark.parametrize("keys", [[], ["f5"], ["y"]])
@pytest.mark.parametrize("name", ["romania", "lure"])
def test_no_label_of_a_graph_vanishes_at_the_largest_text(launch, name, keys):
    assert scale_for((1024, 768), "largest") >= 1.5 * scale_for((1024, 768))
    app = launch(name, size=(1024, 768))
    app.click("window", "menu.Largest")
    app.key(*keys)
    plot = app.lab.page.board.panes["board"].plot
    assert plot.numbered and len(plot.costs) == len(plot.edges) and not app.ui.paint.shortened
    assert [label.lines for label in plot.labels.values()] == [2] * app.layout.graph.size


@pytest.mark.parametrize("command", ["Open…", "Save as…", "Worksheets…", "Mark a class…"])
def test_a_dialog_fits_at_the_largest_text(launch, command):
    app = launch("walls", size=(1024, 768))
    app.click("window", "menu.Largest", "file", f"menu.{command}")
    card = app.ui.controls["dialog"].box
    assert card.x > 0 and card.y > 0 and app.ui.controls["dialog.ok"].box.h == 32
    assert not [words for words in app.ui.paint.shortened if "/" not in words]


def test_a_click_on_the_board_or_on_hint_leaves_the_field_ready(launch):
    app = launch(share.write(typed("S2G")))
    app.lab.progress.choose_level("compute")
    app.click("turn", (0, 0), "open-it", (1, 0), "hint")
    app.type("2")
    app.key("return")
    assert practice(app).asks == "f"


def test_a_turn_says_which_method_it_runs(launch):
    app = launch("lure", size=(1024, 640))
    app.click("turn", "@Home")
    assert app.says("Greedy best-first takes the open node with the lowest h.") and not app.says(
        "g + h"
    )
    assert app.says("In a node: h.") and app.says("g 9") and not app.ui.paint.shortened


@pytest.mark.parametrize(("name", "one_way"), [("too-soon", True), ("romania", False)])
def test_a_parent_is_a_dot_and_an_arrowhead_means_one_way(launch, monkeypatch, name, one_way):
    heads = []
    monkeypatch.setattr(edges, "arrowheads", lambda paint, tips, *rest: heads.extend(tips.tolist()))
    app = launch(name)
    app.key("y")
    assert not app.says("To its parent")
    app.key("m")
    assert app.says("To its parent") and app.says("One way") == bool(heads) == one_way
    panes = app.lab.page.panes()
    svg = ElementTree.fromstring(finish(export.svg(panes, app.ui.paint.theme)))
    words = "".join(svg.itertext())
    assert len(svg.findall("{*}circle")) == len(panes[0][1].parents()[0]) > 0
    assert "a dot marks the edge" in words and ("an arrowhead means one way" in words) == one_way


@pytest.mark.parametrize("method", ["dijkstra", "bfs", "dfs"])
def test_each_methods_rule_fits_the_smallest_window(launch, method):
    app = launch("lure", "--algorithm", method, size=(1024, 640))
    app.key("y")
    assert app.says(f"{METHODS[method].name} takes") and not app.ui.paint.shortened
