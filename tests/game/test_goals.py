"""Several goals in the window."""

import pygame
import pytest

from game.cli import main
from game.theme import THEMES

TOUR = "visit: all\nG..#...G\n...#.#..\n....S#..\n...#.#..\nG..#...G\n"


@pytest.fixture
def tour(tmp_path):
    (file := tmp_path / "tour.txt").write_text(TOUR)
    return str(file)


def shift_click(app, target):
    app.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT)
    app.click(target)
    app.post(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0)


def test_shift_with_the_goal_tool_adds_and_removes_goals_on_a_grid(launch):
    app = launch("empty")
    first = app.layout.goal
    app.key("g")
    shift_click(app, (2, 2))
    assert app.layout.goals == ((2, 2), first)
    app.click((3, 3))  # Without Shift, the nearest goal moves.
    assert app.layout.goals == ((3, 3), first)
    shift_click(app, first)
    assert app.layout.goals == ((3, 3),)
    shift_click(app, (3, 3))
    assert app.layout.goals == ((3, 3),) and "only goal" in app.notice
    app.key("ctrl+z")
    assert app.layout.goals == ((3, 3), first)
    app.tab_to("board")
    app.key("right", "shift+return")
    assert (app.layout.start[0] + 1, app.layout.start[1]) in app.layout.goals


def test_shift_with_the_goal_tool_adds_and_removes_goals_on_a_graph(launch):
    app = launch("romania")
    app.key("g")
    shift_click(app, "@Oradea")
    app.finish_jobs()
    assert app.layout.goals == ("Bucharest", "Oradea")
    assert "It ends at Oradea." in app.search.caption.detail
    app.tab_to("board")
    app.key("shift+return")
    assert app.layout.goals == ("Bucharest",) and app.layout.graph.size == 20


def test_any_goal_can_be_dragged(launch, tour):
    app = launch(tour)
    app.drag((7, 4), (7, 2), (6, 2))
    assert app.layout.goals == ((0, 0), (7, 0), (6, 2), (0, 4))


def test_the_rules_menu_chooses_between_any_and_all(launch):
    app = launch("romania", "--goal", "Craiova, Oradea")
    app.click("rules", "menu.Visit them all")
    app.finish_jobs()
    assert "Its order is Oradea, Craiova." in app.search.caption.detail
    assert {"Spanning tree", "Best order"} <= set(app.words())


def test_the_board_shows_the_goals_that_the_current_state_has_collected(launch, tour):
    app = launch(tour)
    app.finish_jobs()

    def filled():
        surface, path = app.app.window.get_surface(), tuple(app.ui.paint.theme.path)[:3]
        spots = {goal: app.pane.view.area(*goal, goal[0] + 1, goal[1] + 1) for goal in goals}
        share = {
            goal: pygame.mask.from_threshold(surface.subsurface(it), path, (2, 2, 2)).count()
            for goal, it in spots.items()
        }
        return {goal for goal in goals if share[goal] > 60}

    goals, run = app.layout.goals, app.search.run
    app.key("home")
    assert filled() == set()
    app.search.playback.seek(
        next(n for n, e in enumerate(run.timeline, 1) if run.tour.collected[e.node])
    )
    app.words()
    assert filled() == {app.layout.grid.cell(run.goals_in_order[0])}


@pytest.mark.slow
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("visit", ["any", "all"])
def test_every_method_and_tab_shows_several_goals(launch, tour, theme, visit):
    layouts = [tour], ["romania", "--goal", "Craiova, Oradea"]
    for algorithm in ("astar", "dfs", "ara", "ida")[[*THEMES].index(theme) :: 2]:
        for layout in layouts:
            app = launch(*layout, "--visit", visit, "--algorithm", algorithm)
            app.app.preferences.theme = theme
            app.finish_jobs()
            assert app.search.caption.head.startswith("Found a path")
            for tab in app.lab.page.board.display.tabs:
                app.click(f"tab.{tab}")
                app.search.playback.seek(len(app.search.run.timeline) // 2)
                app.move(app.at("board"))
                app.finish_jobs()
                assert "went wrong" not in app.notice


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_a_tour_can_be_rendered_and_traced(tour, tmp_path, suffix, capsys):
    assert main(["render", tour, "-o", str(picture := tmp_path / f"tour.{suffix}")]) == 0
    assert suffix == "png" or all(f">{letter}<" in picture.read_text() for letter in "ABCD")
    capsys.readouterr()
    assert main(["trace", tour]) == 0
    head, *_, last = capsys.readouterr().out.splitlines()
    assert head.endswith(",collected") and last.endswith('"0,0; 7,0; 0,4; 7,4"')
