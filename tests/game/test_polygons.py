"""Drawing obstacles, and watching the searches of a mesh."""

import numpy as np
import pygame
import pytest

from core import kernels
from core.files import opening, share
from core.search.events import Kind
from core.spaces.polygons import boulders, edits
from game.shell import log
from game.spaces.polygons import scene, tools
from game.spaces.polygons.board import blank
from game.spaces.polygons.shapes import Shapes
from game.theme import THEMES

BOX = edits.box((30, 10), (60, 50))
ONE = share.write(edits.with_obstacle(blank(), 0, BOX))


def at(app, place):
    view = app.lab.page.board.panes["board"].view
    return tuple(each * app.ui.paint.scale for each in view.point_at(place))


def drag(app, *places, release=True):
    app.down(at(app, places[0]))
    for place in places[1:]:
        app.move(at(app, place), held=1)
    if release:
        app.up(at(app, places[-1]))


def colour(app, place):
    return tuple(app.app.window.get_surface().get_at(at(app, place)))[:3]


def test_an_obstacle_a_corner_and_a_flag_are_dragged_and_the_path_follows(launch):
    app = launch(ONE, "--algorithm", "polyanya")
    assert app.says("102.3 long")
    drag(app, (45, 30), (45, 40), (45, 52), release=False)
    assert app.layout.land.obstacles == (edits.box((30, 32), (60, 72)),) and app.says("90 long.")
    app.up(at(app, (45, 52)))
    app.key("ctrl+z")
    assert app.layout.land.obstacles == (BOX,)
    drag(app, (30, 10), (25, 20))
    drag(app, (5, 30), (5, 5))
    assert app.layout.land.obstacles[0][0] == (25, 20) and app.layout.start == (5, 5)


def test_a_faulty_shape_keeps_the_last_good_mesh_and_says_why(launch):
    app = launch(ONE)
    drag(app, (30, 10), (40, 20), (80, 30), release=False)
    assert app.says("outline crosses itself") and app.layout.land.obstacles[0][0] == (40, 20)
    app.up(at(app, (80, 30)))
    drag(app, (5, 30), (10, 30), (55, 40), release=False)
    assert app.says("is inside an obstacle") and app.layout.start == (10, 30)
    app.up(at(app, (55, 40)))
    assert app.says("is inside")
    app.key("ctrl+z")
    assert not app.says("is inside")
    drag(app, (50, 30), (50, 40), (50, 99))
    assert app.says("must be on the ground")


def test_boxes_corners_and_erasing(launch):
    app = launch(ONE)
    app.click("box")
    drag(app, (70, 5), (75, 9), (80, 20))
    app.click("corners")
    for place in ((70, 40), (85, 45), (72, 55), (70, 40)):
        app.tap(at(app, place))
    drawn = edits.box((70, 5), (80, 20)), ((70, 40), (85, 45), (72, 55))
    assert app.layout.land.obstacles[1:] == drawn
    app.tap(at(app, (10, 10)))
    app.key("escape", "e")
    app.tap(at(app, (45, 30)))
    assert app.layout.land.obstacles == drawn and not app.lab.page.board.tools.corners


def test_the_keyboard_alone_draws_a_box_and_moves_a_flag(launch):
    app = launch(share.write(blank()))
    app.tab_to("board")
    app.key("return", "up", "up", "return")
    assert app.layout.start[1] < 30
    app.key("u", *["right"] * 6, "return", *["right", "down"] * 3, "return")
    assert len(app.layout.land.obstacles) == 1
    before = app.layout
    app.key("down", "down", "return", "right", "down", "escape")
    assert app.layout == before


def test_the_radius_shrinks_the_ground_and_never_swallows_a_flag(launch):
    app = launch(ONE, "--algorithm", "polyanya")
    cost = app.search.run.found.cost
    app.click("radius", along=0.6)
    assert 1 < app.layout.land.radius < 3 and app.search.run.found.cost > cost
    assert colour(app, (45, 9.5)) == scene.colours(THEMES["light"])[scene.MARGIN]
    app.click("radius", along=0.01)
    drag(app, (5, 30), (1, 30))
    app.click("radius", along=0.9)
    assert app.layout.land.radius == 0 and app.says("too near an obstacle")


@pytest.mark.parametrize("held", ["obstacle", "flag", "radius"])
def test_a_drag_shows_a_rough_margin_and_says_so_and_ends_with_the_fine_one(launch, held):
    before = edits.with_radius(boulders.generate((100, 60), 1), 0.5)
    app = launch(share.write(before))
    x, y = np.mean(before.land.obstacles[5], 0) if held == "obstacle" else before.start
    ends = at(app, (x, y)), at(app, (x, y + 2))
    begin, end = (app.at("radius", 0.2), app.at("radius", 0.4)) if held == "radius" else ends
    app.down(begin)
    app.move(end, held=1)
    rough = app.layout
    assert app.search.run.bound == 1.02 and app.says("within 2% of the shortest")
    app.up(end)
    app.finish_jobs()
    assert app.says("within 0.1% of the shortest") and not app.says("lways shortest")
    assert app.layout == share.read(share.write(rough)).layout() != before
    assert len(app.layout.land.mesh) > 3 * len(rough.land.mesh)
    app.key("ctrl+z")
    assert app.layout == before and not app.lab.document.history.can_undo


def test_the_edges_that_fan_out_from_a_curve_are_drawn_only_where_they_can_be_told_apart():
    land = opening.preset("narrow-squeeze").layout().land
    far, near = (len(Shapes.of(land).portals(scale)) for scale in (6, 600))
    assert near == (land.mesh.beyond >= 0).sum() // 2 > 3 * far > 0


def test_large_ground_is_meshed_when_the_drag_ends(launch, monkeypatch):
    monkeypatch.setattr(tools, "LIVE_CORNERS", 1)
    app = launch(ONE)
    drag(app, (45, 30), (50, 30), release=False)
    assert app.layout.land.obstacles == (BOX,)
    app.up(at(app, (50, 30)))
    app.finish_jobs()
    assert app.layout.land.obstacles == (edits.box((35, 10), (65, 50)),)


def test_a_grid_becomes_a_mesh_and_shows_the_trip_both_ways(launch):
    app = launch("detour")
    grid = app.layout
    app.click("edit", "menu.Turn into a mesh")
    app.finish_jobs()
    assert app.search.run.bound == 1
    app.key("1")
    assert app.says("A* over cells") and app.says("133") and app.says("4.31 longer")
    assert app.says("Shortest") and len(app.lab.page.picture().rival) == 4
    app.key("ctrl+z", "ctrl+z")
    assert app.layout == grid and not app.lab.page.show.shortest


@pytest.mark.parametrize("compiled", [True, False])
def test_each_polygon_is_drawn_in_the_colour_of_its_state(launch, monkeypatch, compiled):
    if not compiled:
        monkeypatch.setattr(kernels, "load", lambda name: None)
    app = launch("courtyard", "--algorithm", "astar")
    app.click("show", "menu.No numbers")
    app.key("home", *["right"] * 9)
    shown = app.lab.page.board.panes["board"].scene
    fills, tones = scene.colours(THEMES["light"]), shown.tones()
    right = [colour(app, place) == fills[tones[n]] for n, place in enumerate(shown.shapes.middles)]
    assert len({*tones}) == 3 and sum(right) >= len(right) - 2  # A line may cross a middle.
    assert colour(app, (23, 45)) == THEMES["light"].wall


def test_the_funnel_and_the_wedges_are_shown_step_by_step(launch):
    app = launch("courtyard", "--algorithm", "funnel")
    timeline = app.search.run.timeline
    for name, words in (
        ("narrow", "A funnel opens at 6,50"),
        ("fix", "Fixed a corner at 16,26"),
    ):
        steps = timeline.places(Kind.STEP)
        app.search.playback.seek(next(n for n in steps if timeline.milestones[n].name == name) + 1)
        assert app.says(words) and len(app.pane.scene.shaded()) == 3
    app.key("3", "home", "right", "right")
    shown = app.lab.page.board.panes["board"].scene
    root, *ends = shown.wedges([0])[0]
    assert tuple(root) == (6, 50)
    app.move(at(app, np.mean(ends, 0)))
    assert app.says("Wedge 0 · expanded")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theme", "text"), [("Light", "Normal"), ("Dark", "Large"), ("High contrast", "Largest")]
)
def test_every_method_and_tab_fits_the_smallest_window(launch, theme, text):
    app = launch("detour", size=(1024, 640))
    app.click("window", f"menu.{theme}", "window", f"menu.{text}", "edit", "menu.Turn into a mesh")
    app.finish_jobs()
    for row in "1234":
        for tab in app.lab.page.board.display.tabs:
            app.key(row)
            app.click(f"tab.{tab}")
            app.key("end", "left", "left")
            app.move(app.at("board", 0.3))
            assert app.words() and not app.ui.paint.shortened
    assert not log.path_in(app.app.folders.data).exists()


@pytest.mark.parametrize("suffix", ["png", "svg", "gif"])
def test_pictures(run, tmp_path, suffix):
    out = tmp_path / f"p.{suffix}"
    assert run("render", "narrow-squeeze", "-o", out)[0] == 0
    pixels = pygame.surfarray.array3d(pygame.image.load(out))
    assert (pixels == THEMES["light"].wall).all(2).mean() > 0.03 or suffix == "gif"


def test_the_kiosk_has_every_space(launch):
    app = launch("--kiosk", "courtyard", size=(1024, 640))
    app.wait(1, fps=4)
    app.tap((500, 300))
    for key in ("puzzle", "polygons"):
        app.click(f"space.{key}")
        assert app.words() and not app.ui.paint.shortened
    assert app.says(opening.preset("wrong-corridor").layout().name) and app.says("Polyanya")
    assert app.lab.scene.search.run.bound == 1


def test_a_rule_that_leaves_no_choice_is_not_offered(launch):
    app = launch(ONE)
    app.click("rules")
    assert app.says("Ties on f") and not app.says("Revisit")


def test_with_a_radius_the_legend_does_not_call_the_thin_path_the_shortest(launch):
    app = launch("narrow-squeeze", "--algorithm", "astar")
    assert "Shorter" in app.words() and "Shortest" not in app.words()
