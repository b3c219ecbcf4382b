"""The Play page, and its commands."""

import json
from dataclasses import replace
from itertools import cycle

import numpy as np
import pygame
import pytest

from core.files import share
from core.play import levels
from core.play.level import GAMES, read
from game.documents.progress import Progress
from game.play import art
from game.widgets import clipboard
from tests.peer import peer_distance
from tests.playing import make_the_best_moves, pick, recorded, round_of, touch, watch, win

SHIPPED = levels.shipped()


pytestmark = pytest.mark.usefixtures("nothing_logged")


def fits(app):
    return app.words() and not app.ui.paint.shortened


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_level_is_won_with_the_pointer_and_every_word_fits(launch, game):
    listed = levels.of_game(game)
    app = launch("play", size=(1024, 640))
    preferences = app.app.preferences
    preferences.reduce_motion = True
    pick(app, listed[0].name)
    for level, preferences.theme in zip(listed, cycle(["light", "dark", "contrast"])):
        assert round_of(app).level == level
        for preferences.text_size in ("normal", "largest"):
            assert app.says(level.any_layout.note[:30]) and fits(app), level.name
        win(app)
        assert round_of(app).result.is_won and round_of(app).landed == 3, level.name
        assert fits(app), level.name
        app.click("search")
        assert round_of(app).phase == "thought" and fits(app), level.name
        app.click("main", "main")
    assert app.says(f"{3 * len(listed)} of {3 * len(listed)} stars")


def test_the_score_follows_the_pointer_before_the_click(launch):
    app = launch("play", "shut-the-door")
    app.move(app.at((3, 1)))
    assert app.says("+6") and round_of(app).score == 6 and (3, 4) in round_of(app).ghost.way
    app.click((3, 1))
    assert round_of(app).score == 12
    app.click((1, 1))
    assert app.says("No crates are left") and round_of(app).walls == [(3, 1)]
    app.click((3, 1))
    assert round_of(app).walls == []
    app.key("ctrl+z")
    assert round_of(app).score == 12


def test_a_sealing_wall_is_refused_and_shows_what_the_robot_is_left_with(launch):
    app = launch("play", "which-door")
    app.click((1, 3), (0, 2), (0, 4))
    ghost = round_of(app).ghost
    assert app.says("Nobody could ever reach the flag") and ghost.shut_in == [(0, 3)]
    assert len(round_of(app).walls) == 2 and round_of(app).rival.mood == "puzzled"


def test_a_longer_way_loses_and_the_search_is_hidden_until_then(launch):
    app = launch("play", "over-or-under")
    app.key("s")
    assert not round_of(app).seen and [line.whose for line in round_of(app).lines] == ["fox"]
    app.drag((0, 2), (0, 0), (2, 0), (2, 2), (4, 2), (4, 0), (6, 0), (6, 2), (8, 2), (8, 0))
    app.drag((8, 0), (10, 0), (10, 2))
    app.click("main")
    assert round_of(app).phase == "run"
    app.click((5, 5))
    assert app.says("Star wins by 6") and round_of(app).ring == (0, 2)
    assert round_of(app).stars == 1


def test_a_trap_shows_the_short_way_that_the_rival_missed(launch):
    app = launch("play", "the-bait")
    app.click((8, 1))
    ways = {line.whose: len(line.places) - 1 for line in round_of(app).lines}
    assert (
        ways["other"] == peer_distance(SHIPPED["the-bait"].layout, [(8, 1)]) == ways["rival"] - 12
    )
    app.click("main")
    watch(app)
    assert app.says(f"Dash took {ways['rival']} steps, where {ways['other']} would do.")


def test_the_chase_runs_pauses_steps_and_rewinds(launch):
    app = launch("play", "last-moment")
    chase = round_of(app).chase
    app.key("space")
    app.wait(2, fps=20)
    app.key("space")
    steps = chase.steps
    app.wait(2, fps=4)
    assert 3 < steps == chase.steps < 7
    app.key("t")
    app.click((9, 2))
    assert app.says("I think again") and chase.score == 14 + 2 * (steps + 1)
    app.key("t", "t", "ctrl+z")
    assert (round_of(app).chase.steps, round_of(app).walls) == (steps + 1, [])


def test_the_keyboard_alone_wins(launch):
    app = launch("play", "round-the-wall")
    app.key("down", *["right"] * 6, "up", "space", "space")
    assert app.says("Nobody can do better!")
    app.key("n")
    assert app.says("Over or under")
    app = launch("play", "shut-the-door")
    app.key("right", "right", "right", "return", "space", "space")
    assert app.says("The best possible!")


def test_only_a_better_score_is_remembered(launch, tmp_path):
    app = launch("play", "shut-the-door")
    app.click((3, 1), "main", "main")
    app.key("r", "space", "space")
    assert round_of(app).phase == "result" and round_of(app).score == 6
    again = launch("play")
    again.key("a")
    assert (
        again.says("3 of 33 stars") and again.lab.progress.best(SHIPPED["shut-the-door"].key) == 12
    )
    path = tmp_path / "home" / "progress.json"
    for odd in ('"12"', "NaN", "[]", "-1"):
        path.write_text(f'{{"scores": {{"a": {odd}}}}}')
        assert Progress(path).best("a") is None


def test_a_challenge_carries_the_senders_score(launch):
    app = launch("play", "which-door")
    app.click((4, 3), "main", "main")
    app.key("ctrl+c")
    score = round_of(app).score
    assert read(share.read(clipboard.paste()).layout()).beat == score
    app.click("to-map", "page.explore")
    app.key("ctrl+v")
    app.finish_jobs()
    assert app.says(f"your friend’s {score:g} to beat") and app.says("Which door?")


def test_an_unplayable_level_stays_in_explore_with_the_reason(launch, tmp_path, run):
    (path := tmp_path / "shut.txt").write_text("game: route\nS#G")
    app = launch("walls")
    app.drop(path)
    app.finish_jobs()
    assert "cannot be played: the goal is sealed" in app.notice and app.lab.page_name == "explore"
    status, _, said = run("play", path)
    assert status == 2 and "sealed" in said


def test_the_level_of_the_day_opens(launch):
    app = launch("play")
    app.key("d")
    app.finish_jobs()
    app.click("daily.hard")
    assert app.says("Hard level of 2") and round_of(app).level.standing == "best possible"


@pytest.mark.parametrize("size", [(1024, 640), (1024, 768), (1920, 1080)])
@pytest.mark.parametrize("name", ["on-the-slant", "half-wise", "open-country", "boulder-field"])
def test_it_fits_with_the_largest_text(launch, name, size):
    app = launch("play", name, size=size)
    app.app.preferences.text_size = "largest"
    assert app.says("Start again") and fits(app)
    app.click("to-map")
    assert app.says("Level of the day") and fits(app)


def test_the_commands(run):
    listed = json.loads(run("play", "--list", "--json")[1])
    assert len(listed) == len(SHIPPED) and all(
        {"name", "game", "walls", "par"} <= set(r) for r in listed
    )
    assert "best known" in run("play", "--list")[1]
    status, said, _ = run("score", "shut-the-door", "--json", "3,1")
    assert (status, json.loads(said)) == (0, {"score": 12, "par": 12, "stars": 3})
    assert run("score", "Shut-The-Door")[1] == "Score 6, best possible 12: 0 stars.\n"
    status, said, error = run("score", "shut-the-door", "3,1", "3,4")
    assert (status, said) == (2, "") and "too many walls" in error
    assert json.loads(run("solve", "the-ford", "--json")[1])["cost"] == 25


@pytest.mark.parametrize(
    ("theirs", "words"), [(10, "You beat"), (12, "You matched"), (14, "Short of")]
)
def test_the_result_says_how_it_went_against_a_friend(launch, theirs, words):
    sent = share.write(replace(SHIPPED["shut-the-door"], beat=theirs).as_layout())
    app = launch(sent)
    app.finish_jobs()
    app.click((3, 1), "main", "main")
    assert app.says(f"{words} your friend’s {theirs}") and app.says("took 12 steps")


@pytest.mark.parametrize("name", ["shut-the-door", "round-the-wall", "lamplighter", "last-moment"])
def test_no_star_gives_the_result_away_before_the_run_has_ended(launch, monkeypatch, name):
    app, drawn, star = launch("play", name), [], art.star
    monkeypatch.setattr(art, "star", lambda *of: drawn.append(of[-1]) or star(*of))
    make_the_best_moves(app)
    if round_of(app).phase == "moves":
        app.click("main")
    while round_of(app).phase != "result":
        assert drawn and not any(drawn)
        app.wait(0.25, fps=4)
    watch(app)
    assert drawn[-6:] == [True] * 6


def moves_of(round_):
    picks = getattr(getattr(round_, "scout", None), "picks", ())
    return [
        [*picks],
        *([*getattr(round_, name, ())] for name in ("walls", "path", "boards", "nodes")),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_unfinished_moves_are_still_there_after_another_level(launch, game):
    level, other = levels.of_game(game)[:2]
    app = launch("play", level.name)
    untouched, move = moves_of(round_of(app)), recorded(level)[game in ("route", "scout")]
    touch(app, move.cell if game == "chase" else move)
    made = moves_of(round_of(app))
    for leave in (lambda: pick(app, other.name), lambda: app.key("n"), lambda: app.key("d"), list):
        leave()
        pick(app, level.name)
        assert moves_of(round_of(app)) == made != untouched
    app.key("r")
    pick(app, other.name)
    pick(app, level.name)
    assert moves_of(round_of(app)) == untouched


def test_a_chase_that_is_left_waits_for_the_player(launch):
    level = levels.of_game("chase")[0]
    app = launch("play", level.name)
    app.click(recorded(level)[0].cell)
    app.key("space")
    app.wait(1, fps=4)
    steps = round_of(app).chase.steps
    app.key("n")
    pick(app, level.name)
    app.wait(2, fps=4)
    assert round_of(app).chase.steps == steps > 0


def test_a_challenge_keeps_unsent_walls_and_starts_a_finished_level_afresh(launch):
    app = launch("play", "shut-the-door")
    app.click((3, 1))
    for beat, walls in ((8, [(3, 1)]), (10, [])):
        clipboard.copy(share.write(replace(SHIPPED["shut-the-door"], beat=beat).as_layout()))
        app.key("ctrl+v")
        assert app.says(f"your friend’s {beat} to beat") and round_of(app).walls == walls
        app.key("space", "space")


@pytest.mark.parametrize(
    ("edit", "holds"),
    [
        (lambda app: app.click((1, 4)), False),
        (lambda app: app.drag((0, 1), (0, 3)), False),
        (lambda app: app.lab.editor.search_with(moves=8), False),
        (lambda app: app.key("2"), True),
    ],
    ids=["wall", "flag", "moves", "row of the table"],
)
def test_an_edit_that_changes_a_level_takes_its_par_away(launch, edit, holds):
    app = launch(share.write(replace(SHIPPED["shut-the-door"], beat=8).as_layout()))
    app.click("to-map", "page.explore")
    edit(app)
    level = read(app.layout)
    assert (level.walls, level.par, level.beat) == ((1, 12, 8) if holds else (1, None, None))
    app.key("ctrl+z")
    assert read(app.layout).par == 12


def test_enter_on_the_flag_starts_the_race_and_escape_goes_back(launch):
    app = launch("play", "first-steps")
    round_ = round_of(app)
    names = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}
    cells = [*map(round_.layout.ground.place, round_.verdict.exact.found.path)]
    app.key(*(names[b[0] - a[0], b[1] - a[1]] for a, b in zip(cells, cells[1:], strict=False)))
    assert round_.phase == "moves"
    app.key("return")
    assert round_.phase != "moves"
    app.key("escape")
    assert app.lab.page.game_board is None


def test_nobody_stands_in_front_of_a_streets_cost(launch, monkeypatch):
    app = launch("play", "rush-hour", size=(1024, 640))
    middles = [app.at("@Home"), app.at("@Inn")]
    sign = pygame.Rect(0, 0, 16, 10).move_to(center=np.mean(middles, axis=0).tolist())

    def seen():
        app.words()
        return pygame.image.tobytes(app.app.window.get_surface().subsurface(sign), "RGB")

    with_the_cast = seen()
    monkeypatch.setattr("game.play.art.stand", lambda *arguments: None)
    assert seen() == with_the_cast and len(set(with_the_cast)) > 9
