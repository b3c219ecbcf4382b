"""Robots and vehicles in the window, and the parking game."""

from xml.etree import ElementTree

import pygame
import pytest

from core.play import levels
from core.spaces.vehicle.space import VEHICLES
from game.spaces.vehicle.drawing import Scene
from tests.playing import pick, recorded, round_of, touch, watch

pytestmark = pytest.mark.usefixtures("nothing_logged")


def pixel(app, point):
    return tuple(int(each * app.ui.paint.scale) for each in point)


def spied(monkeypatch, name):
    """Return a list that gets the arguments of each call of one of a scene's methods."""
    calls, real = [], getattr(Scene, name)
    monkeypatch.setattr(Scene, name, lambda it, *rest: calls.append(rest) or real(it, *rest))
    return calls


def test_the_rules_menu_gives_a_robot_a_radius_and_a_cost_for_turning(launch):
    app = launch("empty")
    before = app.search.run.found.cost
    app.click("rules", "menu.Turning costs extra")
    app.key("a", "a")
    app.wait(0.3)
    assert app.layout.settings.start_heading == 90 and app.search.run.found.cost > before
    app.click("rules", "menu.It has a radius")
    app.click("dial.Radius", along=0.5)
    app.wait(0.3)
    assert app.layout.settings.radius > 1 and app.search.run.found and app.says("Too near")


def test_the_parking_place_is_dragged_by_any_part_and_never_into_a_wall(launch):
    app = launch("reverse-in")
    app.drag((24, 20), (30, 11))
    assert app.layout.goal == (30, 9) and app.search.run.finish().found
    app.drag((30, 9), (32, 9), (29, 18))
    assert app.layout.goal == (32, 9)
    app.key("ctrl+z", "ctrl+z")
    assert app.layout.goal == (24, 18)


def test_a_knob_or_a_key_turns_the_car(launch):
    app = launch("reverse-in")
    app.down(pixel(app, app.pane.scene.handle("start")))
    app.move(app.at((9, 5)), held=1)
    app.up(app.at((9, 5)))
    assert app.layout.settings.start_heading == 45
    app.key("z")
    assert app.layout.settings.start_heading == 26.6


def test_the_sliders_set_the_turning_radius_and_the_body(launch):
    app = launch("three-point-turn", size=(1024, 640))
    app.click("start")
    for name in ("Turning radius", "Length", "Width"):
        app.tab_to(f"dial.{name}")
        app.key("left")
    own = app.layout.settings
    assert (own.turning_radius, own.body) == (4.5, (5.5, 2.5))


def test_pointing_at_a_pose_crosses_its_blocked_moves(launch, monkeypatch):
    app, crosses = launch("reverse-in"), spied(monkeypatch, "cross")
    app.wait(0.3)
    app.move(app.at((24, 18)))
    crosses.clear()
    app.words()
    assert len(crosses) == 4  # At the back of the bay it cannot turn backwards.


def test_the_car_drives_the_path_and_its_wheels_turn(launch, monkeypatch):
    app, drawn = launch("three-point-turn"), spied(monkeypatch, "vehicle")
    app.key("space")
    app.wait(7, fps=10)
    driven = [(pose, more[0]) for pose, _, *more in drawn if more]
    assert driven[-1][0][:2] == pytest.approx(app.layout.goal)
    assert min(bend for _, bend in driven) < -0.05 < 0.05 < max(bend for _, bend in driven)


def test_a_race_is_against_hybrid_astar_whose_shots_are_drawn(launch, monkeypatch):
    app, crosses = launch("dead-end"), spied(monkeypatch, "cross")
    app.click("page.race")
    app.wait(1, fps=10)
    assert app.says("Hybrid A*") and crosses


def test_a_grid_takes_a_car_and_gives_it_back(launch):
    app = launch("empty")
    grid = app.layout.grid
    app.click("edit", "menu.Turn into a vehicle")
    app.finish_jobs()
    assert app.layout.space == "vehicle" and app.search.run.finish().found
    app.click("edit", "menu.Take the car away")
    app.wait(0.1)
    assert (app.layout.space, app.layout.grid) == ("grid", grid)


@pytest.mark.parametrize("method", ["astar", "ara", "hybrid"])
def test_every_tab_and_layer_draws_at_any_moment(launch, method):
    app = launch("parallel-parking", "--algorithm", method, size=(1024, 640))
    for tab in ("trace", "open", "flowchart", "about", "audit", "code"):
        app.click(f"tab.{tab}")
        app.click("scrubber", along=0.4)
        app.move(app.at((9, 9)))
        app.wait(0.1)
    app.click("show", "menu.Heat map of h")
    assert app.says("h = ") and not app.ui.paint.shortened


@pytest.mark.parametrize("name", VEHICLES.presets[:2])
def test_a_vehicle_is_rendered_and_traced(run, tmp_path, name):
    for suffix in ("svg", "png"):
        assert run("render", name, "-o", tmp_path / f"car.{suffix}")[0] == 0
    assert len(ElementTree.parse(tmp_path / "car.svg").findall(".//{*}rect[@transform]")) > 8
    assert pygame.image.load(tmp_path / "car.png").width > 500
    assert "heading" in run("trace", name)[1].splitlines()[0]


def test_star_can_be_beaten_at_backing_in(launch):
    app = launch("walls")
    app.click("page.play")
    pick(app, "back-in")
    touch(app, *recorded(levels.shipped()["back-in"]))
    watch(app)
    assert round_of(app).stars == 3 and app.says("You win by 4.27!")


def test_parking_by_keyboard_with_a_blocked_move_and_one_taken_back(launch):
    app = launch("pull-in")
    app.finish_jobs()
    app.tab_to("field")
    app.key("left", "left", "return")
    assert app.says("would hit something") and not round_of(app).has_begun
    app.key("right", "right", "return", "return", "return", "down", "return", "up")
    assert round_of(app).score == 2
    app.key("right", "right", "return", "return")
    watch(app)
    assert app.says("Nobody can do better!")


def test_typed_parking_moves_are_checked(run):
    best = levels.record()["pull-in"]["moves"].split()
    assert run("score", "pull-in", *best)[0] == 0
    assert "not parked" in run("score", "pull-in", *best[:-1])[2]
    assert "at move 2, no clear move" in run("score", "pull-in", best[0], best[-1])[2]


def test_the_audit_of_a_cell_is_that_of_a_pose_on_it(launch):
    app = launch("reverse-in")
    app.click("tab.audit")
    assert app.says("At 5,9 at 0° the heuristic is") and app.says("true cost 39.1")
    assert not app.says("cannot reach")


def test_a_race_says_when_a_path_off_the_lattice_is_shorter(launch):
    app = launch("reverse-in")
    app.click("page.race", "last")
    assert app.says("Hybrid A* (Both) beats the shortest on this lattice by 3.")
