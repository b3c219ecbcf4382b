"""Make a level."""

import pytest

from core.files import share
from core.play.level import read
from game.theme import THEMES
from game.widgets import clipboard


def maker(launch, *arguments, **options):
    app = launch(*arguments or ["walls"], **options)
    app.click("page.play", "make-level")
    return app


def at(app, cell):
    return tuple(
        int(v * app.ui.paint.scale) for v in app.lab.page.maker._backdrop.area.centre(cell)
    )


def stroke(app, *cells):
    app.down(at(app, cells[0]))
    for cell in cells[1:]:
        app.move(at(app, cell), 1)
    app.up(at(app, cells[-1]))


def test_a_level_is_painted_named_tested_and_sent(launch):
    app = maker(launch)
    app.click("tool.mud")
    stroke(app, (3, 3), (8, 3))
    assert app.says("Dash takes 30, and the best way takes 14.")
    app.click("name")
    app.type("Bog")
    app.click("main")
    app.finish_jobs()
    app.drag((0, 3), (0, 2), (12, 2), (12, 3))
    app.click("main", "main")
    assert app.says("You win by 16!") and app.says("Send")
    app.click("main")
    sent = read(share.read(clipboard.paste()).layout())
    assert (sent.title, sent.par, sent.beat, sent.any_layout.note) == ("Bog", 14, 14, "")
    assert sent.layout.settings.algorithm == "greedy" and "14 to match" in app.notice
    assert app.layout.name == "Walls"  # Explore's layout has had no part in it.
    app.click("to-map")
    assert app.says("Dash takes 30")


def test_the_level_is_there_next_time_and_every_change_can_be_undone(launch):
    app = maker(launch)
    blank = app.lab.page.maker.layout
    stroke(app, (2, 0), (2, 4))
    stroke(app, (12, 3), (10, 5))  # A flag is carried, whatever the tool.
    app.click("game", "menu.Longest way", "game", "menu.2", "board", "menu.Large")
    made = app.lab.page.maker.layout
    assert (read(made).game, read(made).walls, made.grid.width) == ("longest", 2, 19)
    assert made.goal == (13, 6) and maker(launch).lab.page.maker.layout == made
    app.key(*["ctrl+z"] * 5)
    assert app.lab.page.maker.layout == blank


def test_the_keyboard_alone_makes_one(launch):
    app = maker(launch)
    app.key("right", "return", "down", "return", "return")
    assert [app.lab.page.maker.layout.grid[1, y] for y in (3, 4)] == [0, 1]
    app.key("space")
    app.finish_jobs()
    assert app.lab.page.level.title == "My level"


def test_a_sealed_level_says_so_and_cannot_be_tested(launch):
    app = maker(launch)
    stroke(app, (5, 0), (5, 6))
    assert app.says("sealed off") and not app.ui.controls["main"].press


@pytest.mark.parametrize("title", ["Scout", "Longest way", "Fool the robot", "Stop the robot"])
def test_every_game_can_be_made(launch, title):
    app = maker(launch)
    stroke(app, (2, 1), (9, 1))
    stroke(app, (2, 5), (9, 5))
    app.click("board", "menu.Small", "game", f"menu.{title}", "main")
    app.finish_jobs()
    assert app.lab.page.level.rules.title == title and app.lab.page.level.par > 0


@pytest.mark.parametrize(("name", "game"), [("lure", "route"), ("eight-puzzle", "slide")])
def test_explores_layout_is_brought_only_when_asked_and_without_its_note(launch, name, game):
    app = maker(launch, name)
    assert app.lab.page.maker.layout.space == "grid"
    app.click("board", "menu.Bring Explore’s layout", "main")
    app.finish_jobs()
    level = app.lab.page.level
    assert level.game == game and app.layout.note and not level.any_layout.note


def test_a_layout_that_makes_no_level_says_why(launch):
    app = maker(launch, "courtyard")
    app.click("board", "menu.Bring Explore’s layout")
    assert "a grid, a small graph, a puzzle or a vehicle" in app.notice


def test_a_level_is_saved_from_explore(launch):
    app = maker(launch)
    app.click("game", "menu.Scout", "game", "menu.The distance to the flag")
    app.click("board", "menu.Open in Explore")
    assert app.lab.page_name == "explore" and read(app.layout).clue == "distance"


@pytest.mark.parametrize("theme", THEMES)
def test_every_word_fits(launch, theme):
    app = maker(launch, size=(1024, 640))
    app.app.preferences.theme, app.app.preferences.text_size = theme, "largest"
    assert app.says("no way is quicker") and not app.ui.paint.shortened
