"""The Play page, and its commands."""

import json
from dataclasses import replace

import pytest

from core.files import share
from core.play import levels, moves
from core.play.level import read
from game.documents.progress import Progress
from game.shell import log
from game.widgets import clipboard

SHIPPED = levels.shipped()


def solution(name):
    return moves.read([levels.record()[name]["moves"]])


def round_of(app):
    return app.lab.page.round


@pytest.mark.parametrize("game", ["route", "longest", "fool", "chase"])
def test_every_level_is_won_with_the_pointer_and_every_word_fits(launch, game):
    app = launch("play", levels.of_game(game)[0].name, size=(1024, 640))
    for number, level in enumerate(levels.of_game(game), 1):
        app.click(f"level.{number}")
        assert app.says(level.layout.note[:30]) and not app.ui.paint.shortened
        if game == "route":
            app.drag(*(move.cell for move in solution(level.name)))
        for steps, cell in solution(level.name) if level.walls else ():
            while steps and round_of(app).chase.steps < steps:
                app.key("t")
            app.click(cell)
        if level.walls:
            app.key("space")
        while round_of(app).phase != "result":
            app.wait(1, fps=4)
        assert app.says(f"{3 * number} of") and not app.ui.paint.shortened
    assert not log.path_in(app.app.folders.data).exists()


def test_the_score_follows_the_pointer_before_the_click(launch):
    app = launch("play", "shut-the-door")
    app.move(app.at((3, 1)))
    assert app.says("+6") and round_of(app).score == 6 and (3, 4) in round_of(app).ghost.way
    app.click((3, 1))
    assert round_of(app).score == 12
    app.click((1, 1))
    assert app.says("No walls are left") and round_of(app).walls == [(3, 1)]
    app.click((3, 1))
    assert round_of(app).walls == []
    app.key("ctrl+z")
    assert round_of(app).score == 12


def test_a_sealing_wall_is_refused_and_shows_what_the_robot_is_left_with(launch):
    app = launch("play", "which-door")
    app.click((1, 3), (0, 2), (0, 4))
    ghost = round_of(app).ghost
    assert app.says("could never reach the flag") and ghost.shut_in == [(0, 3)]
    assert len(round_of(app).walls) == 2 and round_of(app).pose.mood == "puzzled"


def test_a_longer_way_loses_and_the_search_is_hidden_until_then(launch):
    app = launch("play", "over-or-under")
    app.key("s")
    assert not round_of(app).showing_search
    app.drag((0, 2), (0, 0), (2, 0), (2, 2), (4, 2), (4, 0), (6, 0), (6, 2), (8, 2), (8, 0))
    app.drag((8, 0), (10, 0), (10, 2))
    assert round_of(app).phase == "robot"
    app.click((5, 5))
    assert app.says("The robot wins by 6.") and round_of(app).ring == (0, 2)
    assert round_of(app).stars == 1


def test_plain_astar_runs_on_the_trap(launch):
    app = launch("play", "the-bait")
    app.click((8, 1), "main")
    seen = set()
    while round_of(app).phase != "result":
        app.wait(0.25, fps=4)
        seen.add(round_of(app).search[0].layout.settings.algorithm)
    assert seen == {"greedy", "astar"} and app.says("Plain A* is not fooled: it")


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
    assert app.says("It thinks again") and chase.score == 14 + 2 * (steps + 1)
    app.key("t", "t", "ctrl+z")
    assert (round_of(app).chase.steps, round_of(app).walls) == (steps + 1, [])


def test_the_keyboard_alone_wins(launch):
    app = launch("play")
    app.key("down", *["right"] * 6, "up", "space")
    assert app.says("Nobody can do better!")
    app.key("n")
    assert app.says("Over or under")
    app = launch("play", "shut-the-door")
    app.key("right", "right", "right", "return", "space", "space")
    assert app.says("That is the best possible!")


def test_only_a_better_score_is_remembered(launch, tmp_path):
    app = launch("play", "shut-the-door")
    app.click((3, 1), "main", "main", "again", "main", "main")
    again = launch("play", "shut-the-door")
    assert again.says("your best: 12") and again.says("3 of 30 stars")
    path = tmp_path / "home" / "progress.json"
    for odd in ('"12"', "NaN", "[]", "-1"):
        path.write_text(f'{{"scores": {{"a": {odd}}}}}')
        assert Progress(path).best("a") is None


def test_a_challenge_carries_the_senders_score(launch):
    app = launch("play", "which-door")
    app.click((4, 3), "main", "main", "challenge")
    score = round_of(app).score
    assert read(share.read(clipboard.paste()).layout()).beat == score
    app.click("page.explore")
    app.key("ctrl+v")
    app.finish_jobs()
    assert app.says(f"your friend: {score:g}") and app.says("Which door?")


@pytest.mark.parametrize("game", ["route", "longest", "fool", "chase"])
def test_a_layout_becomes_a_level_that_a_save_keeps(launch, tmp_path, game):
    (path := tmp_path / "mine.txt").write_text(
        ".........\n..##.....\nS#.....#G\n.#.#####.\n.........\n"
    )
    app = launch(path)
    app.click("page.play", "make-level", f"game.{game}")
    if game != "route":
        app.click("walls")
        app.key("ctrl+a")
        app.type("2")
    app.click("dialog.ok")
    app.finish_jobs()
    made = round_of(app).level
    assert made.game == game and made.par > (0 if game != "route" else 5) and not made.name
    app.click("page.explore")
    app.key("ctrl+s")
    again = launch(path)
    again.finish_jobs()
    assert (round_of(again).level.key, round_of(again).level.par) == (made.key, made.par)


@pytest.mark.parametrize(
    ("name", "cause"), [("romania", "played on grids"), ("walled-off", "sealed off")]
)
def test_a_layout_that_makes_no_level_says_why(launch, name, cause):
    app = launch(name)
    app.click("page.play", "make-level", "dialog.ok")
    assert app.says(cause) and app.ui.layers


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
    assert app.says("Level of 2") and app.says("best possible")


@pytest.mark.parametrize("size", [(1024, 640), (1024, 768), (1920, 1080)])
@pytest.mark.parametrize("name", ["on-the-slant", "half-wise", "open-country", "boulder-field"])
def test_it_fits_with_the_largest_text(launch, name, size):
    app = launch("play", name, size=size)
    app.app.preferences.text_size = "largest"
    assert app.says("Level of the day") and not app.ui.paint.shortened


def test_the_commands(run):
    listed = json.loads(run("play", "--list", "--json")[1])
    assert len(listed) == 40 and all({"name", "game", "walls", "par"} <= set(r) for r in listed)
    assert "best known" in run("play", "--list")[1]
    status, said, _ = run("score", "shut-the-door", "--json", "3,1")
    assert (status, json.loads(said)) == (0, {"score": 12, "par": 12, "stars": 3})
    assert run("score", "Shut-The-Door")[1] == "Score 6, best possible 12: 0 stars.\n"
    status, said, error = run("score", "shut-the-door", "3,1", "3,4")
    assert (status, said) == (2, "") and "too many walls" in error
    assert json.loads(run("solve", "the-ford", "--json")[1])["cost"] == 25


@pytest.mark.parametrize(
    ("theirs", "words"), [(10, "You beat"), (12, "Level with"), (14, "Short of")]
)
def test_the_result_says_how_it_went_against_a_friend(launch, theirs, words):
    sent = share.write(replace(SHIPPED["shut-the-door"], beat=theirs).as_layout())
    app = launch(sent)
    app.finish_jobs()
    app.click((3, 1), "main", "main")
    assert app.says(f"{words} your friend’s {theirs}") and app.says("The robot needed 12 steps.")


def test_no_star_gives_the_result_away_before_the_robot_has_had_its_turn(launch):
    app = launch("play", "shut-the-door")
    app.click((3, 1), "main")
    assert app.says("0 of 30 stars") and not app.says("your best")
    app.click("main")
    assert app.says("3 of 30 stars")


def moves_of(round_):
    return [[*getattr(round_, name, ())] for name in ("walls", "path", "boards")]


@pytest.mark.parametrize("game", ["route", "longest", "fool", "chase", "slide"])
def test_unfinished_moves_are_still_there_after_another_level(launch, game):
    level = levels.of_game(game)[0]
    app = launch("play", level.name)
    untouched = moves_of(round_of(app))
    if game == "slide":
        app.key("down", "right")
    else:
        app.click(solution(level.name)[1 if game == "route" else 0].cell)
    made = moves_of(round_of(app))
    for leave in (lambda: app.click("level.2"), lambda: app.key("n"), lambda: app.key("d"), list):
        leave()
        if round_of(app).level.game != game:
            app.click("games", f"menu.{level.rules.title}")
        app.click("level.1")
        assert moves_of(round_of(app)) == made != untouched
    app.key("r")
    app.click("level.2", "level.1")
    assert moves_of(round_of(app)) == untouched


def test_a_chase_that_is_left_waits_for_the_player(launch):
    level = levels.of_game("chase")[0]
    app = launch("play", level.name)
    app.click(solution(level.name)[0].cell)
    app.key("space")
    app.wait(1, fps=4)
    steps = round_of(app).chase.steps
    app.click("level.2", "level.1")
    app.wait(2, fps=4)
    assert round_of(app).chase.steps == steps > 0


def test_a_challenge_keeps_unsent_walls_and_starts_a_finished_level_afresh(launch):
    app = launch("play", "shut-the-door")
    app.click((3, 1))
    for beat, walls in ((8, [(3, 1)]), (10, [])):
        clipboard.copy(share.write(replace(SHIPPED["shut-the-door"], beat=beat).as_layout()))
        app.key("ctrl+v")
        assert app.says(f"your friend: {beat}") and round_of(app).walls == walls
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
    app.click("page.explore")
    edit(app)
    level = read(app.layout)
    assert (level.walls, level.par, level.beat) == ((1, 12, 8) if holds else (1, None, None))
    app.key("ctrl+z")
    assert read(app.layout).par == 12
