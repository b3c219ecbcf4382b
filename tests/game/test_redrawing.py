"""Frames that are drawn over the last one, and input that needs no frame at all."""

import random

import numpy as np
import pygame
import pytest

from game.shell.redraw import Need
from game.widgets import icons
from tests.visitor import Visitor

BOARD_KEYS = ["left", "right", "up", "down", "shift+left", "return", "return", "h"]


def comparing(app):
    """Check each frame that is drawn over the last. Return a list that gets the page of each."""
    frame, checked = app.app.frame, []

    def compared():
        last = app.ui.paint
        frame()
        if app.ui.paint.over and app.ui.paint is not last:
            over = app.app.window.get_surface().copy()
            app.app.redraw.ask(Need.WHOLE)
            frame()
            pixels = map(pygame.surfarray.pixels2d, (over, app.app.window.get_surface()))
            xs, ys = np.not_equal(*pixels).nonzero()
            assert not len(xs), f"from {xs.min()},{ys.min()} to {xs.max()},{ys.max()}"
            checked.append(app.lab.page_name)

    app.app.frame = compared
    return checked


@pytest.mark.slow
@pytest.mark.parametrize("page", ["explore", "race"])
def test_a_frame_drawn_over_the_last_equals_one_drawn_afresh(launch, page):
    app = launch("walls", size=(1024, 640))
    visitor, checked = Visitor(app, seed=3), comparing(app)
    for _ in range(120):
        app.ui.dismiss_all()
        app.app.notices.clear()
        app.click(f"page.{page}") if f"page.{page}" in app.ui.controls else app.key("escape")
        visitor.act()
    assert checked.count(page) > 30


@pytest.mark.parametrize(
    "name", ["walls", "romania", "eight-puzzle", "courtyard", "riverside", "reverse-in"]
)
def test_so_does_one_after_a_key_or_a_click_on_any_board(launch, name, seed=1, turns=20):
    app, rng = launch(name, size=(1024, 640)), random.Random(seed)
    checked = comparing(app)
    for turn in range(turns):
        app.app.notices.clear()
        if turn % 5:
            app.key(rng.choice(BOARD_KEYS))
            continue
        app.key("escape", "left")
        box = app.ui.paint.rect(app.ui.controls["board"].box)
        app.tap((rng.randrange(box.x, box.right), rng.randrange(box.y, box.bottom)))
        app.ui.focus = app.ui.focus or "board"
    assert len(checked) > 3


def test_a_key_is_drawn_once_though_it_also_types_and_comes_up(launch):
    app = launch("eight-puzzle")
    app.post(pygame.KEYDOWN, key=pygame.K_h, mod=0)
    drawn = app.ui.paint
    app.type("h")
    app.post(pygame.KEYUP, key=pygame.K_h, mod=0)
    assert app.lab.editor.history.can_undo and app.ui.paint is drawn


def test_a_drawing_has_the_bytes_of_the_screen_and_keeps_its_colours():
    text = '<rect width="4" height="4" fill="#c86432" opacity="0.5"/>'
    made = icons.svg(text, 4, 4, "0 0 4 4")
    assert made.get_masks() == pygame.Surface((1, 1), pygame.SRCALPHA).get_masks()
    assert np.allclose(made.get_at((1, 1)), (200, 100, 50, 128), atol=2)


@pytest.mark.parametrize("page", ["explore", "race"])
def test_a_slider_among_the_tools_moves_while_it_is_dragged(launch, page):
    app = launch("courtyard")
    app.click(f"page.{page}")
    checked = comparing(app)
    app.down(app.at("radius", 0.1))
    app.move(app.at("radius", 0.3), held=1)
    assert checked and app.layout.land.radius
