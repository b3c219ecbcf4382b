"""The puzzle's board, its tree, and its game."""

import json
from functools import partial
from xml.etree import ElementTree

import pytest

from core.files import opening, share
from core.replay.marks import Mark
from core.runs.run import Run
from core.search.events import Kind
from core.spaces.choosing import methods_for
from core.spaces.puzzle import ida_star, shuffling
from game.shell import log
from game.spaces.branches import Branches
from game.spaces.picture import picture_of
from game.spaces.puzzle.panel import neighbours
from game.spaces.puzzle.tiles import art
from game.spaces.tree import Tree
from game.widgets import clipboard
from game.widgets.box import Box

EASY = share.write(shuffling.generate((3, 3), 3, 0.1).but(start=(1, 5, 0, 4, 6, 2, 7, 3, 8)))


def tile(app, number):
    pane = app.lab.page.board.panes["board"].panel
    middle = pane.tray.middle(pane.board.index(number))
    return tuple(int(each * app.ui.paint.scale) for each in middle)


def test_tiles_slide_by_click_and_arrow_and_h_follows(launch):
    app = launch(EASY)
    assert app.says("h = 1 + 1 + 2 + 3 + 1 = 8") and app.says("Found a path of 10 moves")
    app.tap(tile(app, 7))
    assert "beside the blank" in app.notice
    app.tap(tile(app, 2))
    assert app.layout.start == (1, 5, 2, 4, 6, 0, 7, 3, 8) and app.says("= 7")
    app.key("right", "up", "up")
    assert app.layout.start == (1, 5, 2, 4, 3, 6, 7, 0, 8) and not app.layout.note
    app.key(*["ctrl+z"] * 3)
    assert app.layout == share.read(EASY).layout()


def test_swapping_two_tiles_says_why_there_is_no_solution(launch):
    app = launch(EASY)
    app.click("swap-tiles")
    app.tap(tile(app, 1))
    app.tap(tile(app, 5))
    assert app.says("There is no solution.") and app.says("Pairs of tiles out of order: 9.")
    app.key("h")
    assert "Swap any two" in app.notice
    app.key("down", "return", "left", "return")
    assert app.layout.start == (5, 1, 0, 6, 4, 2, 7, 3, 8) and app.search.run.found


def test_next_move_solves_it_and_watching_changes_nothing(launch):
    app = launch(EASY)
    before = app.layout
    app.click("watch")
    app.wait(1.3)
    assert app.says("Move 3 of 10")
    app.wait(5, fps=10)
    assert app.says("Your board") and app.layout is before
    app.key(*"h" * 10)
    assert app.layout.start == app.layout.goal and app.says("The start is the goal")


def test_shuffling_typing_and_pasting(launch):
    app = launch("eight-puzzle")
    goal = app.layout.goal
    app.click("edit", "menu.From a seed…")
    app.type("9")
    app.key("return")
    assert app.search.run.found.steps == 9 and app.layout.goal == goal
    app.key("t")
    app.type("1 1 2 3 4 5 6 7 0")
    app.key("return")
    assert app.says("tile 1 is repeated")
    app.key("ctrl+a")
    app.type("1 _ 2 / 3 4 5")
    app.key("return")
    assert (app.layout.start, app.layout.goal) == ((1, 0, 2, 3, 4, 5), (0, 1, 2, 3, 4, 5))
    clipboard.copy("3,1,2\n0,4,5\n")
    app.key("ctrl+v")
    app.finish_jobs()
    assert app.layout.start == (3, 1, 2, 0, 4, 5) and app.search.run.found.steps == 1
    app.click("rules", "menu.2 × 2")
    assert app.layout.goal == (0, 1, 2, 3) and app.search.run.found.steps == 5


@pytest.mark.parametrize("algorithm", methods_for(opening.preset("eight-puzzle").layout()))
def test_the_tree_is_true_and_legible_at_every_event(algorithm):
    layout = share.read(EASY).layout().searched_with(algorithm=algorithm, heuristic="misplaced")
    run, box = Run(layout).finish(), Box(0, 0, 420, 400)
    for cursor in range(1, min(len(run.timeline), 260)):
        event = run.state.seek(cursor).latest
        branches = Branches(picture_of(run), partial(neighbours, run.layout))
        tree = Tree(box, branches, art(run.layout.frame))
        if event.kind < Kind.ROUND:
            assert event in [leaf.node.event for leaf in tree.nodes if leaf.on_route]
        for row in tree.rows:
            boxes = [leaf.box for leaf in row]
            assert all(each.within(box) == each for each in boxes)
            assert all(a.right + 8 < b.x for a, b in zip(boxes, boxes[1:], strict=False))
        for leaf in tree.nodes[1:]:
            assert leaf.state in layout.frame.moves(leaf.parent.state)
            assert leaf.node.event.parent == leaf.parent.node.event.node
            assert leaf.node.mark != Mark.NONE


def test_pointing_at_the_tree_explains_that_board(launch):
    app = launch(EASY)
    app.tab_to("board.tree")
    app.key(*["down"] * 12)
    assert app.says("The board pointed at") and app.says("h = 0") and app.says("g 10   h 0")
    app.key("up", "r", "escape")
    assert app.says("The board just expanded") and app.says("f = 9 + 1 = 10")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theme", "text"), [("Light", "Normal"), ("Dark", "Large"), ("High contrast", "Largest")]
)
def test_every_heuristic_and_tab_fits_the_smallest_window(launch, theme, text):
    app = launch("fifteen-puzzle", "--algorithm", "ida", size=(1024, 640))
    app.click("window", f"menu.{theme}", "window", f"menu.{text}")
    for row, tab in zip("23456", ("code", "open", "about", "growth", "audit"), strict=True):
        app.key(row)
        app.click(f"tab.{tab}")
        assert app.words() and not app.ui.paint.shortened
        app.key("home", *["right"] * 9)
        assert app.words() and not app.ui.paint.shortened
    assert not log.path_in(app.app.folders.data).exists()


def test_a_long_search_leaves_the_window_live_and_can_be_stopped(launch, monkeypatch):
    app = launch(EASY, "--algorithm", "ida")
    monkeypatch.setattr(ida_star, "PATIENCE", dict.fromkeys(ida_star.PATIENCE, 10**12))
    monkeypatch.setattr(ida_star, "MOST_EVENTS", 1000)
    app.clock.creep = 0.001

    app.lab.editor.history.change(
        opening.preset("hard-fifteen").layout().searched_with(algorithm="ida")
    )
    app.wait(0.5)
    assert app.says("only counts") and app.says("Too many boards to draw")
    app.click("halt")
    assert app.says("Stopped.")
    assert all(app.search.result_of(row.settings).done for row in app.lab.page.table_rows.rows)


@pytest.mark.parametrize("suffix", ["png", "svg", "gif"])
def test_pictures(run, tmp_path, suffix):
    assert (
        run("render", EASY, "--heuristic", "patterns", "-o", out := tmp_path / f"p.{suffix}")[0]
        == 0
    )
    assert out.stat().st_size > 5000
    if suffix == "svg":
        assert "The way that it found" in ElementTree.parse(out).getroot().itertext()


def test_the_rival_names_the_move_that_led_away_and_shows_its_way(launch):
    app = launch("play", "round-we-go")
    app.key("right", "left")
    assert app.lab.page.round.score == 0
    # Round the right-hand square the wrong way: eight moves, where four would do.
    app.key(*["down", "right", "up", "left"] * 2)
    app.wait(2, fps=10)
    assert app.says("Star wins by 4") and app.says("Your move 1 was the first")
    app.click("search")
    app.wait(1, fps=10)
    assert app.says("move 1 of 4") and app.lab.page.round.board != (1, 2, 3, 4, 5, 0)
    app.wait(2, fps=10)
    assert app.says("move 4 of 4") and app.lab.page.round.board == (1, 2, 3, 4, 5, 0)


def test_scoring(run):
    result = json.loads(run("score", "round-we-go", "3", "5,2", "3", "--json")[1])
    assert result == {"score": 4, "par": 4, "stars": 3}
    for moves, cause in (
        ("1", "at move 1, tile 1 is not beside"),
        ("3", "not solved"),
        ("x", "'x'"),
    ):
        assert cause in run("score", "round-we-go", moves)[2]
