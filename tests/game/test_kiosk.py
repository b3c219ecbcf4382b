import re
import sys
from datetime import date

import networkx as nx
import numpy as np
import pygame
import pytest

from core.errors import LabError
from core.play.levels import shipped
from core.spaces.table import SPACES
from game.cli import main
from game.documents.progress import Progress
from game.kiosk import screen
from game.kiosk.scores import DayScores
from game.kiosk.show import Show
from game.kiosk.visit import Visit
from game.scenes.explore import Explore
from game.shell import log
from game.shell.redraw import Need
from game.widgets import lettering
from tests.peer import peer_graph


@pytest.fixture
def beside(tmp_path, install):
    install(tmp_path)
    return tmp_path / "astar-lab.toml"


def touch(app):
    app.down((300, 300))
    app.up((300, 300))


@pytest.mark.parametrize("playlist", ["", 'playlist = ["tour", "weight", "by-hand", "mud"]'])
def test_the_show_loops_and_every_caption_fits(launch, beside, playlist):
    beside.write_text(playlist)
    app = launch(size=(1024, 640))
    show, seen = app.lab.scene, []
    assert app.says("Touch to play")
    while len(seen) <= len(show.pages):
        for _ in range(60):
            show.tick(1 / 60)
        app.app.redraw.ask(Need.WHOLE)
        app.app.frame()
        assert not app.ui.paint.shortened and "$" not in show.caption
        assert show.level or not show.caption.endswith("?")
        seen += [show.index] if seen[-1:] != [show.index] else []
    assert seen == [*range(len(show.pages)), 0]


def test_the_show_leaves_out_a_legend_where_the_lesson_does(launch, beside):
    beside.write_text('playlist = ["diamond"]')
    app = launch()
    show = app.lab.scene
    for index, (_, page) in enumerate(show.pages):
        show._turn_to(index)
        app.wait(0.1)
        assert ("Wall" in app.words()) == page.legend
    assert {page.legend for _, page in show.pages} == {True, False}


def test_a_touch_hands_over_and_idleness_drops_the_changes(launch):
    app = launch("--kiosk", "--idle", "5")
    touch(app)
    app.click("menu", "own")
    fresh = app.lab.scene.editor.layout
    touch(app)
    assert app.lab.scene.editor.layout != fresh
    app.wait(4, fps=4)
    app.click("layout.Detour", "row4")
    app.wait(4, fps=4)
    assert app.says("Found a path of 39 steps.")
    app.wait(1.5, fps=4)
    assert isinstance(app.lab.scene, Show)
    app.key("x")
    app.click("menu", "own")
    assert app.lab.scene.editor.layout == fresh


@pytest.mark.parametrize("size", [(1024, 640), (1366, 768), (1920, 1080)])
def test_every_target_is_large_enough_for_a_finger(launch, size):
    app = launch("--kiosk", "walls", "--moves", "8", size=size)
    app.lab._offered *= 2  # So that the menu has a second page.
    touch(app)
    sides = [min(control.box[2:]) * app.ui.paint.scale for control in app.ui.controls.values()]
    offered = [space for space in SPACES.values() if space.presets]
    assert len(sides) == 20 + len(offered) and min(sides) >= 44 and not app.ui.paint.shortened
    for control in ("menu", "exhibit.2", "go", "menu", "more"):
        app.click(control)
        sides = [min(each.box[2:]) * app.ui.paint.scale for each in app.ui.controls.values()]
        assert min(sides) >= 44 and not app.ui.paint.shortened


def test_one_touch_starts_the_game_on_show_and_it_ends_thirty_seconds_after_a_move(launch, beside):
    beside.write_text('playlist = ["corner-to-corner", "wet-feet"]')
    app = launch()
    shown = app.lab.scene.level
    touch(app)
    game = app.lab.scene
    assert game.level == shown and not game.round.walls and app.says("Touch the grass")
    app.wait(5, fps=4)
    assert app.says("30 seconds left")
    app.click((6, 2))
    app.wait(20.5, fps=4)
    assert app.says("10 seconds left")
    app.wait(9, fps=4)
    assert game.round.phase == "moves" and app.says("1 second left")
    app.wait(1, fps=4)
    app.click((1, 1))
    app.wait(8, fps=4)
    assert game.round.walls == [(6, 2)] and app.lab.scores.of(shown) == [game.round.score]
    app.click("next-level", (1, 3))
    app.wait(38, fps=4)
    assert app.says("Time is up") and not app.lab.scores.of(app.lab.scene.level)
    assert launch().says(f"Today’s best is {game.round.score:g}.")


def test_the_days_scores_are_ranked_and_last_until_midnight(tmp_path):
    day, path = [date(2027, 1, 1)], tmp_path / "scores.json"
    scores, gate, mud = DayScores(path, lambda: day[0]), *map(shipped().get, ("narrow-gate", "mud"))
    for score in (18, 30, 20, 16, 22, 24):
        scores.add(gate, score)
        scores.add(mud, score)
    assert (scores.of(gate), scores.of(mud)) == ([30, 24, 22, 20, 18], [16, 18, 20, 22, 24])
    day[0] = date(2027, 1, 2)
    assert not scores.of(gate)
    scores.add(mud, 40)
    assert (scores.of(gate), scores.of(mud)) == ([], [40])
    for damaged in ("[", "[]", '{"day": 1, "scores": {"a": ["x"]}}'):
        path.write_text(damaged)
        assert not DayScores(path).of(gate)


def test_everything_in_the_playlist_can_be_picked(launch, beside):
    (beside.parent / "ours.txt").write_text("name: Ours\nS..G")
    (beside.parent / "game.txt").write_text("game: longest\nwalls: 1\nS..G\n....")
    beside.write_text('playlist = ["ours.txt", "trap", "game.txt", "mud"]')
    app = launch()
    touch(app)
    app.click("menu", "exhibit.0")
    assert app.lab.scene.editor.layout.name == "Ours"
    app.click("menu", "exhibit.2")
    assert app.lab.scene.level.par == 5
    app.click("menu", "exhibit.3")
    assert app.lab.scene.level.name == "mud"
    app.click("menu", "exhibit.1")
    assert isinstance(app.lab.scene, Show) and app.lab.scene.index == 1


def test_a_visitor_cannot_leave_or_reach_files_or_the_owners_work(launch, tmp_path):
    owner = launch("walls")
    owner.click((1, 1))
    owner.lab.close()
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    app = launch("--kiosk")
    app.key("x", "ctrl+q", "f11", "escape", "ctrl+o", "ctrl+s", "ctrl+v", "f1")
    app.post(pygame.QUIT)
    app.post(pygame.WINDOWCLOSE)
    app.drop(next(iter(before)))
    touch(app)
    assert app.app.running and not app.ui.layers and not app.notice
    app.key("ctrl+shift+q")
    assert not app.app.running
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_a_file_beside_the_program_makes_a_kiosk(launch, beside):
    (beside.parent / "ours.txt").write_text("name: Ours\nS..G")
    beside.write_text(
        'idle = 9\ntheme = "Dark"\ntext_size = "large"\nplaylist = ["ours.txt", "trap"]'
    )
    app = launch()
    assert (app.lab.idle, app.ui.paint.theme.name, len(app.lab.scene.pages)) == (9, "Dark", 3)
    assert app.says("Ours") and app.ui.paint.scale > 1
    assert launch("walls").says("Explore")
    beside.write_text("kiosk = false")
    assert launch().says("Explore")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("idle = 0", "line 2: idle must be more than 0"),
        ('idle = "soon"', "line 2: idle must be a number"),
        ('\ntheme = "pink"', "line 3: theme must be one of"),
        ("colour = 1", "line 2: unknown key 'colour'"),
        ('playlist = [\n "trap",\n "trpa",\n]', "line 4: 'trpa' is no lesson"),
        ('playlist = ["../a.txt"]', "line 2: '../a.txt' must be"),
        ("playlist = []", "line 2: playlist must be a list"),
        ("theme = dark", "at line 2"),
    ],
)
def test_a_faulty_file_names_its_line_and_cause(launch, beside, words, cause):
    beside.write_text(f"# Our kiosk\n{words}\n")
    with pytest.raises(LabError, match=f"astar-lab.toml.*{re.escape(cause)}"):
        launch()


def fail_once(monkeypatch, owner, name):
    def fail(*arguments):
        monkeypatch.setattr(owner, name, original)
        raise ZeroDivisionError("a bug")

    original = getattr(owner, name)
    monkeypatch.setattr(owner, name, fail)


@pytest.mark.parametrize("step", ["draw", "work", "tick"])
def test_an_error_is_logged_and_the_show_starts_again(launch, monkeypatch, step):
    app = launch("--kiosk", "walls")
    touch(app)
    fail_once(monkeypatch, Visit, step)
    app.key("space")
    app.wait(1)
    assert app.says("Touch to play")
    assert "ZeroDivisionError: a bug" in log.path_in(app.app.folders.data).read_text()


@pytest.mark.parametrize("step", ["draw", "work", "tick"])
def test_in_the_ordinary_window_the_work_is_kept_and_the_user_told(launch, monkeypatch, step):
    app = launch("empty")
    app.drag((1, 1), (8, 1))
    drawn = app.layout
    fail_once(monkeypatch, Explore, step)
    app.key("space")
    app.wait(1)
    assert app.layout == drawn and app.says("Your work is kept") and app.says("Found a path")
    assert "a bug" in log.path_in(app.app.folders.data).read_text()


def test_the_log_is_capped_and_never_raises(tmp_path):
    for _ in range(100):
        log.write(tmp_path / "logs", "x" * 20_000)
    assert sum(path.stat().st_size for path in (tmp_path / "logs").iterdir()) <= 2 * log.MOST_BYTES
    log.write(log.path_in(tmp_path / "logs") / "not a folder", "x")


def test_with_no_console_a_fault_goes_to_a_box_and_the_log(tmp_path, monkeypatch):
    boxes = []
    monkeypatch.setattr(pygame.display, "message_box", lambda *words: boxes.append(words))
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["nowhere.txt"]) == 2
    assert (
        "nowhere.txt" in boxes[0][1] and "nowhere.txt" in log.path_in(tmp_path / "home").read_text()
    )


def test_remembered_text_stays_smaller_than_the_window(launch):
    app = launch("--kiosk", size=(1024, 640))
    app.wait(90, fps=4)
    assert 0 < lettering.pictures.area < 1024 * 640


@pytest.mark.parametrize("folder", ["home", "home/layouts", "elsewhere"])
def test_the_settings_are_found_in_the_users_folders_or_where_named(launch, tmp_path, folder):
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "ours.txt").write_text("name: Ours\nS..G")
    (path := tmp_path / folder / "astar-lab.toml").write_text('playlist = ["ours.txt"]')
    app = launch(*(["--config", path] if folder == "elsewhere" else []))
    assert app.says("Ours") and app.says("Touch to play")
    with pytest.raises(LabError, match="nothing.toml"):
        launch("--config", tmp_path / "nothing.toml")


def test_a_game_can_be_picked_and_played_by_keyboard_alone(launch):
    app = launch("--kiosk")
    app.key("x")
    for control in ("menu", "exhibit.2"):
        app.tab_to(control)
        app.key("return")
    assert app.lab.scene.level == app.lab.playlist[1].subject  # The first game comes first.


def test_costly_ground_shows_its_cost_and_a_score_needs_a_star(launch, beside):
    beside.write_text('playlist = ["mud", "shut-the-door"]')
    app = launch("--kiosk", size=(1024, 640))
    touch(app)
    app.app.preferences.theme = "dark"  # The ground is drawn again only if something changes it.
    grid = app.lab.scene.level.layout.grid
    assert app.words().count("3") == np.count_nonzero(grid.cells == 3) > 0
    assert app.says("Drag from the fox") and not app.ui.paint.shortened
    app.click((1, 3))
    app.wait(40, fps=4)
    app.click("next-level", "go")
    app.wait(15, fps=4)
    assert app.says("strolls home") and app.says("Be the first today!")


def test_memory_is_given_back_each_time_the_show_goes_round(launch, beside, monkeypatch):
    beside.write_text('playlist = ["mud", "detour"]')
    app, pages = launch(), []
    monkeypatch.setattr(screen, "_release_memory", lambda: pages.append(app.lab.scene.index))
    for index in (1, 0):
        assert not pages
        while app.lab.scene.index != index:
            app.wait(1, fps=2)
    assert pages == [0]


def test_the_show_drops_a_wall_turns_the_rival_back_and_raises_the_score(launch):
    app = launch("--kiosk", size=(1024, 640))
    demo = app.lab.scene.live
    chase, before = demo.round.chase, demo.round.score
    assert app.says(f"Score {before}") and app.says("A*.")
    while not demo.round.walls:
        assert not demo.over
        demo.tick()
    assert demo.hand[1:] == (*demo.round.walls, 1) and chase.steps > 0
    assert chase.plan[1] == chase.walked[-2] and demo.round.rival.mood == "puzzled"
    assert demo.round.score > before and app.says(f"Score {demo.round.score}")
    while not demo.over:
        demo.tick()
    assert chase.arrived and not app.lab.scores.of(demo.round.level)


def test_the_first_round_is_an_easy_win_and_leaves_the_owners_stars_alone(launch, tmp_path):
    Progress(tmp_path / "home/progress.json").note_score(shipped()["the-pond"].key, 30, False)
    before = {path: path.read_bytes() for path in tmp_path.rglob("progress*")}
    app = launch("--kiosk", size=(1024, 640))
    touch(app)
    app.wait(10, fps=2)
    assert app.says("30 seconds left")
    round_ = app.lab.scene.round
    grid = round_.level.layout.grid
    for shore in (0, grid.height - 1):  # Keeping to either edge is enough.
        on_grass = peer_graph(
            round_.level.layout,
            [(x, y) for x in range(4, 9) for y in range(grid.height) if y != shore],
        )
        way = nx.dijkstra_path(on_grass, *round_.level.layout.flags)
        app.drag(*way)
        app.click("go", "go")
        assert app.says("You win by") and app.lab.scores.of(round_.level)
        app.click("again")
    app.key("ctrl+shift+q")
    assert {path: path.read_bytes() for path in tmp_path.rglob("progress*")} == before
