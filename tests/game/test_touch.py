"""By finger alone: no keys, no wheel and no hovering."""

import numpy as np
import pytest

from core.files.opening import preset


@pytest.fixture
def touch(launch):
    def begin(*arguments):
        app = launch(*arguments, size=(1024, 640))
        app.finger = True
        return app

    return begin


def test_undo_takes_back_the_corners_of_an_outline_before_any_edit(touch):
    app = touch("courtyard")
    app.click("edit", "menu.Swap the flags", "corners")
    swapped, (x, y), hand = app.layout, app.at("board"), app.lab.page.board.tools
    app.tap((x, y))
    app.tap((x + 60, y))
    first = hand.corners[0]
    app.click("undo")
    assert hand.corners == [first]
    app.click("undo")
    assert not hand.corners and app.layout is swapped
    app.click("undo")
    assert app.layout.start == swapped.goal


@pytest.mark.parametrize("name", ["detour", "romania", "riverside", "courtyard"])
def test_every_map_swaps_its_flags_from_the_same_place(touch, name):
    app = touch(name)
    before = app.layout
    app.click("edit")
    assert next(n for n in app.ui.controls if n.startswith("menu.")) == "menu.Swap the flags"
    app.click("menu.Swap the flags")
    assert (app.layout.start, app.layout.goal) == (before.goal, before.start)
    assert app.search.run.found


@pytest.mark.parametrize("name", ["walls", "riverside", "courtyard"])
@pytest.mark.parametrize("finger", [True, False])
def test_a_finger_takes_a_flag_from_further_off_than_a_mouse(touch, name, finger):
    app = touch(name)
    app.finger, start, scale = finger, app.layout.start, app.ui.paint.scale
    x, y = app.pane.spot(app.ui.paint, start).centre
    app.down((x * scale, (y + 20) * scale))
    app.move(end := ((x + 40) * scale, (y - 60) * scale), held=1)
    app.up(end)
    assert (app.layout.start != start) == finger


def test_a_finger_that_rolls_a_little_still_closes_a_road(touch):
    app = touch("riverside")
    app.click("close-road")
    ends = map(app.pane.view.point, app.search.run.found.path[20:22])
    x, y = np.mean([*ends], axis=0) * app.ui.paint.scale
    app.down((x, y))
    app.move((x + 7, y), held=1)
    app.up((x + 7, y))
    assert app.layout.roads.closures


def test_a_finger_beside_a_node_takes_it_and_one_on_bare_ground_pans(touch):
    app = touch("romania")
    (x, y), scale, graph = app.at("@Eforie"), app.ui.paint.scale, app.layout.graph
    assert app.pane.plot.radius < 20
    app.down((x + 0.5, y - 21.5 * scale))
    app.up((x + 0.5, y - 21.5 * scale))
    assert app.lab.page.board.tools.selected == "Eforie" and app.layout.graph is graph
    app.key("escape")
    app.click("zoom-in")
    before, box = app.at("@Sibiu"), app.pane.box
    app.down((x := (box.right - 9) * scale, y := (box.y + 9) * scale))
    app.move((x - 30, y + 30), held=1)
    app.up((x - 30, y + 30))
    assert app.at("@Sibiu") != before and app.layout.graph is graph


def test_a_keypad_types_a_number_and_only_a_finger_gets_one(touch):
    app = touch("romania")
    app.click("@Sibiu/Fagaras", "keypad.4", "keypad.7", "keypad.Erase", "keypad.2", "keypad..")
    app.click("keypad.5", "keypad.Enter")
    assert app.layout.graph.edge("Sibiu", "Fagaras").cost == 42.5 * app.layout.unit
    assert "keypad" not in app.ui.controls
    app.finger = False
    app.click("@Sibiu/Fagaras")
    assert app.ui.controls[app.ui.focus].typed and "keypad" not in app.ui.controls


def test_a_list_scrolls_from_one_of_its_buttons_without_pressing_it(touch):
    app = touch("walls")
    app.click("page.lessons")
    words, before = app.words(), dict(app.ui.scrolled)
    app.down((500, 560))
    assert app.ui.pressed
    app.move((500, 500), held=1)
    app.move((500, 460), held=1)
    app.up((500, 460))
    assert app.ui.scrolled != before and app.says(words[-2]) and app.says("More about A*")


def test_holding_a_button_shows_its_tip(touch):
    app = touch("walls")
    app.down(app.at("fit"))
    assert not app.ui.tipped
    app.wait(0.6)
    assert app.ui.tipped.name == "fit"


@pytest.mark.parametrize(("seconds", "presses"), [(0.1, True), (0.8, True), (1.2, False)])
def test_a_finger_that_stays_to_read_a_tip_presses_nothing(touch, seconds, presses):
    app = touch("walls")
    app.down(app.at("erase"))
    app.wait(seconds)
    app.up(app.at("erase"))
    assert (app.lab.editor.tool == "erase") == presses


@pytest.mark.parametrize("finger", [True, False])
def test_what_a_lifted_finger_points_at_goes_after_a_while(touch, finger):
    app = touch("walls")
    app.finger = finger
    app.click((11, 7))
    app.wait(2)
    assert app.says("11,7")
    app.wait(2)
    assert app.says("11,7") != finger


def test_a_finger_that_rolls_over_a_line_paints_one_cell(touch):
    app = touch("empty")
    x, y = np.mean([app.at((5, 2)), app.at((6, 2))], axis=0).tolist()
    app.down((x - 3, y))
    app.move((x + 3, y), held=1)
    app.up((x + 3, y))
    assert [app.layout.grid.is_open((column, 2)) for column in (5, 6)] == [False, True]
    app.drag((5, 4), (7, 4))
    assert not any(app.layout.grid.is_open((column, 4)) for column in (5, 6, 7))


@pytest.mark.parametrize("way", [["leave"], ["page.explore"], ["page.race", "page.explore"]])
def test_closing_an_exercise_that_stood_in_brings_the_layout_back(touch, way):
    app = touch("walls")
    mine = app.layout
    app.click("turn")
    app.finish_jobs()
    assert app.layout != mine
    app.click(*way)
    assert app.layout == mine and app.lab.page_name == "explore"


def test_a_board_that_the_search_passes_through_cannot_be_slid(touch):
    app = touch("eight-puzzle")
    app.click("scrubber", along=0.5)
    app.wait(1)
    for along in (0.2, 0.5, 0.8):
        app.click("board", along=along)
    assert app.layout.start == preset("eight-puzzle").layout().start and "search's" in app.notice


def test_a_kiosk_prepares_again_when_a_road_is_closed(touch):
    app = touch("riverside", "--kiosk")
    app.tap((5, 5))
    visit = app.lab.scene
    view, (one, other) = visit.board.panes["board"].view, visit.search.run.found.path[20:22]
    middle = [
        (a + b) / 2 * app.ui.paint.scale
        for a, b in zip(*map(view.point, (one, other)), strict=True)
    ]
    app.click("close-road")
    app.tap(tuple(middle))
    app.click("row5")
    assert visit.editor.layout.roads.closures and visit.search.run.found and app.says(" km")
    assert not app.says("gave up") and not app.says("costs")


def test_a_turn_is_taken_by_finger(touch):
    app = touch("romania")
    app.click("turn")
    app.finish_jobs()
    app.click("@Arad")
    assert app.says("Expanding Arad opened Sibiu, Timisoara and Zerind.")
