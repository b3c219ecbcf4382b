import pygame
import pytest

from core.runs.run import Run
from core.spaces.grid.model import PLAIN, WALL
from game.activities.playback import SPEEDS
from game.spaces.table import COMMANDS
from game.theme import THEMES
from tests.support import events, solved

LIGHT = THEMES["light"]


def walls(app):
    return app.layout.grid.size - app.layout.grid.open_count


@pytest.mark.parametrize("size", [(1024, 640), (1366, 768), (1280, 1024), (3840, 2160)])
def test_it_opens_on_a_solved_random_layout_that_fills_the_room(launch, size):
    app = launch(size=size)
    grid, view = app.layout.grid, app.lab.page.board.panes["board"].view
    assert (app.layout.start, app.layout.goal) == ((0, grid.height - 1), (grid.width - 1, 0))
    assert app.says("Found a path") and app.says("Drag on the grid") and walls(app)
    assert (
        grid.width * view.scale > 0.9 * view.rect.w and grid.height * view.scale > 0.9 * view.rect.h
    )


def test_the_table_shows_real_figures_and_a_click_shows_that_search(launch):
    app = launch()
    app.click("layouts", "tile.detour")
    assert {"443", "257", "133", "136", "29", "39"} <= set(app.words())
    assert app.says("10 longer") and app.says(app.layout.note)
    app.click("row4")
    assert app.says("Found a path of 39 steps.") and app.says("Open 50 Expanded 136")
    app.key("1")
    assert app.says("Expanded 443")
    assert app.colour((0, 0)) == LIGHT.expanded and app.colour((29, 0)) == LIGHT.card


def test_the_slider_sets_the_last_rows_weight_in_one_undo_step(launch):
    app = launch("detour")
    app.down(app.at("weight"))
    app.move((5000, 0), held=1)
    app.up((5000, 0))
    assert app.says("10 × Manhattan")
    assert app.search.run.result() == solved(app.layout, weight=10)
    app.key("ctrl+z")
    assert app.layout.settings.weight == 1


def test_a_fast_drag_leaves_no_holes(launch):
    app = launch("empty")
    app.click("rules", "menu.8-way, between corners too")
    app.drag((10, 0), (19, 17))
    assert app.says("There is no path.") and app.says("Every reachable cell had to be expanded")


@pytest.mark.parametrize("lost", [False, True])
def test_the_brush_does_not_stick_after_a_release_outside(launch, lost):
    app = launch("empty")
    app.down(app.at((2, 2)))
    app.post(pygame.WINDOWFOCUSLOST if lost else pygame.WINDOWLEAVE)
    app.move(app.at((9, 2)), held=1 if lost else 0)
    app.move(app.at((9, 5)))
    assert walls(app) == 1


def test_the_search_reruns_during_a_drag(launch):
    app = launch("empty")
    app.down(app.at((15, 3)))
    app.move(app.at((15, 14)), held=1)
    assert app.says(f"Found a path of {solved(app.layout)['steps']} steps")
    assert solved(app.layout)["steps"] > 14


def test_painting_during_playback_never_mixes_two_searches(launch):
    app = launch("walls")
    app.key("1", "space")
    app.wait(3)
    app.drag((2, 5), (2, 12), (7, 12))
    app.wait(0.5)
    assert app.search.playback.playing
    assert events(app.search.run) == events(Run(app.layout))
    assert not app.search.state.marks[app.layout.grid.cells.reshape(-1) == WALL].any()


def test_flags_and_walls_keep_apart(launch):
    app = launch("walls")
    app.drag((1, 8), (3, 8), (3, 10))
    assert app.layout.grid[3, 8] == PLAIN and app.layout.grid[3, 9] == WALL
    app.drag((26, 9), (24, 9), (23, 9))
    assert app.layout.goal == (24, 9)
    app.key("s")
    app.click((14, 10))
    assert app.layout.start == (3, 8)
    app.click((24, 9))
    assert app.says("The start is the goal.")


def test_three_ways_to_erase_and_clear(launch):
    app = launch("walls")
    before = walls(app)
    app.drag((4, 7), (4, 8), (6, 8))
    app.drag((4, 9), (4, 10), button=3)
    app.click("erase", (4, 11))
    assert walls(app) == before - 5
    app.click("edit", "menu.Clear walls")
    assert walls(app) == 0


def test_stepping_and_jumping(launch):
    app = launch("detour")
    playback = app.search.playback
    app.key("home", "right", "right", "right", "left")
    assert playback.position == 2 and app.says("Open 0 Expanded 1")
    app.click("first", "back")
    assert playback.position == 0
    app.click("scrubber")
    assert playback.position == pytest.approx(playback.length / 2, abs=2)
    app.key("end", "right")
    assert playback.at_end


@pytest.mark.parametrize("fps", [10, 60, 144])
def test_speed_is_the_same_at_any_frame_rate(launch, fps):
    app = launch("detour")
    app.key("space")
    app.wait(2, fps)
    assert app.search.playback.position == 100
    app.key("space")
    app.wait(1, fps)
    assert app.search.playback.position == 100


def test_speed_runs_from_one_a_second_to_instant(launch):
    app = launch("detour")
    app.key(*["-"] * len(SPEEDS), "space")
    app.wait(3, 10)
    assert app.search.playback.position == 3
    app.key(*["+"] * len(SPEEDS))
    app.wait(1 / 60)
    assert app.search.playback.at_end and not app.search.playback.playing


def test_a_window_at_rest_draws_nothing(launch):
    app = launch("detour")
    app.wait(1)
    paint = app.ui.paint
    app.wait(3)
    assert app.ui.paint is paint


def test_tab_reaches_every_control_and_each_has_a_tip(launch):
    app = launch("detour")
    reached = set()
    for _ in app.ui.controls:
        app.key("tab")
        reached.add(app.ui.focus)
    assert reached == set(app.ui.controls)
    app.move(app.at("undo"))
    app.wait(0.6)
    assert app.says("Undo (Ctrl+Z)")


def test_the_keyboard_alone_can_pick_a_preset_and_paint(launch):
    app = launch()
    while app.ui.focus != "layouts":
        app.key("tab")
    app.key("return", "right", "return")
    assert app.layout.name == "Walls"
    while app.ui.focus != "board":
        app.key("tab")
    app.key("up", "return")
    assert app.layout.grid[app.lab.page.board.marker.cell] == WALL


def test_help_lists_this_pages_keys_and_then_every_key(launch):
    app = launch()
    app.key("f1")
    assert app.says(COMMANDS["wall"].help) and app.says(COMMANDS["mirror"].help)
    assert not any(app.says(COMMANDS[name].help) for name in ("edge", "shuffle", "daily"))
    app.click("help.switch")
    words = app.words()
    for name, command in COMMANDS.items():
        assert not command.keys or command.shortcut in words or name.startswith("row")
    assert "1 to 6" in words and COMMANDS["shuffle"].help in words
    app.key("escape")
    assert not app.ui.layers


def test_one_drag_is_one_undo_step_and_loading_is_another(launch):
    app = launch("empty")
    empty = app.layout
    app.drag((1, 1), (5, 1), (5, 5))
    drawn = app.layout
    app.click("layouts", "tile.walls")
    app.key("ctrl+z")
    assert app.layout == drawn
    app.key("ctrl+z")
    assert app.layout == empty
    app.key("ctrl+y")
    assert app.layout == drawn


def test_brush_terrain_and_straight_lines(launch):
    app = launch("empty")
    app.click("terrain", "terrain.7", "palette", "palette.3", (3, 3))
    assert (app.layout.grid.cells == 7).sum() == 9
    app.click("wall", "palette", "palette.1")
    app.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT)
    app.drag((1, 15), (4, 11), (9, 15))
    assert walls(app) == 9 and not app.layout.grid.cells[15, 1:10].any()


def test_eight_way_moves_bring_six_rows_and_costs(launch):
    app = launch("detour")
    assert "Cost" not in app.words()
    app.click("rules", "menu.8-way, never past a corner")
    assert {"Cost", "Chebyshev", "Octile", "2 × Octile"} <= set(app.words())
    assert app.says("Can overestimate") and app.search.run.result()["heuristic"] == "octile"


def test_zoom_keeps_the_cell_under_the_pointer_then_pan_and_fit(launch):
    app = launch("walls")
    board, pixel = app.lab.page.board, app.at((14, 10))
    fitted = board.panes["board"].view
    app.move(pixel)
    for _ in range(5):
        app.post(pygame.MOUSEWHEEL, y=1)
    zoomed = board.panes["board"].view
    assert zoomed.scale > 2 * fitted.scale and zoomed.cell_at(pixel) == (14, 10)
    app.drag((14, 10), (13, 10), button=2)
    assert board.panes["board"].view.cell_at(pixel) == (15, 10)
    app.key("f")
    assert board.panes["board"].view == fitted


def test_generating_is_live_and_one_undo_step(launch):
    app = launch("empty")
    app.click("layouts", "tile.generate-grid", "seed")
    app.type("42")
    sparse = walls(app)
    app.click("density", along=0.4)
    assert walls(app) > sparse and app.layout.name == "Scatter 42"
    app.click("size")
    app.type("9999x2")
    assert app.says("2048") and app.ui.controls["dialog.ok"].press is None
    app.key("ctrl+a")
    app.type("50x20")
    app.click("kind.maze", "dialog.ok")
    assert (app.layout.name, app.layout.grid.width) == ("Maze 42", 50)
    app.key("ctrl+z")
    assert app.layout.name == "Empty"
    app.click("layouts", "tile.generate-grid", "kind.hills", "dialog.cancel")
    assert app.layout.name == "Empty"


def test_resizing_the_grid(launch):
    app = launch("walls")
    app.click("edit", "menu.Resize the grid…")
    app.type("20 x 12")
    app.key("return")
    assert (app.layout.grid.width, app.layout.grid.height, app.layout.goal) == (20, 12, (19, 9))


def test_a_tip_does_not_cover_the_caption_once_its_control_is_used(launch):
    app = launch("walls")
    app.click("scrubber")
    app.wait(2)
    assert app.ui.tipped is None
    for name in ("play", "scrubber"):
        app.move(app.at(name))
        app.wait(2)
        assert app.ui.tipped.name == name


def test_the_help_says_if_the_kernels_were_not_built(launch, monkeypatch):
    app = launch("walls", size=(1024, 640))
    for is_built in (True, False):
        monkeypatch.setattr("core.kernels.are_built", lambda is_built=is_built: is_built)
        app.key("f1")
        assert app.says("was not compiled") != is_built
        app.key("escape")


def test_no_notice_covers_a_board_and_a_race_has_a_legend(launch):
    app = launch("walls", size=(1024, 640))
    for page in ("explore", "race"):
        app.click(f"page.{page}")
        app.app.notices.tell("A long account of what went wrong. " * 9, problem=True)
        app.wait(0.1)
        boards = [it.box for name, it in app.ui.controls.items() if name.startswith("board")]
        notice = app.ui.controls["notice"].box
        assert boards and not any(min(notice.within(box)[2:]) > 0 for box in boards)
    assert {"Open", "Expanded", "Path", "Wall", "Rules"} <= set(app.words())


def test_a_race_keeps_its_legend_beside_the_sliders(launch):
    app = launch("walls", "--turn-cost", "2", size=(1024, 640))
    app.click("page.race")
    assert {"Expanded", "Path", "A turn costs 2"} <= set(app.words())
    assert not app.ui.paint.shortened


def test_tab_crosses_the_toolbar_from_left_to_right(launch):
    controls = launch("walls").ui.controls
    row = [each.box.x for each in controls.values() if each.box.y == controls["show"].box.y]
    assert len(row) > 8 and row == sorted(row)


def test_the_boards_tip_goes_once_a_key_is_used(launch):
    app = launch("walls")
    app.tab_to("board")
    app.wait(1)
    assert app.says("The grid.")
    app.key("space")
    app.wait(1)
    assert app.ui.focus == "board" and not app.says("The grid.")


def test_arrow_keys_go_up_and_down_the_gallery_from_the_layout_on_show(launch):
    app = launch("romania")
    app.click("layouts")
    app.key("down")
    assert app.ui.focus == "tile.romania"
    before = app.ui.focused.box
    app.key("down")
    assert app.ui.focused.box.x == before.x and app.ui.focus != "tile.romania"
    app.key("up")
    assert app.ui.focus == "tile.romania"


def test_a_race_says_at_once_that_its_winner_took_a_longer_way(launch):
    app = launch("detour")
    app.click("page.race", "lane1", "menu.A* (2 × Manhattan)", "last")
    assert app.says("ticks, by a longer way.")
