"""What is drawn in and beside the cells is what the search did."""

import numpy as np
import pygame
import pytest

from core.files import share
from core.search.events import IMPROVE
from game.widgets import lettering
from tests.support import events, typed

shown = typed("SG").shown
MARSH = share.write(typed("goal: 4,1/...../S.#.5/.....", moves=8, weight=1.5))


def pixels(app):
    return pygame.surfarray.array3d(app.app.window.get_surface()).astype(int)


def writing(app, monkeypatch):
    """The pixels in which each text is drawn, by giving each a colour of its own."""
    texts, render = {}, lettering.render

    def in_its_colour(text, *style):
        picture = render(text, *style).copy()
        index = texts.setdefault(text, len(texts))
        picture.fill((255, index, 254, 255))
        return picture

    monkeypatch.setattr(lettering, "render", in_its_colour)
    app.move((0, 0))
    app.words()
    drawn = pixels(app)
    ours = (drawn[..., 0] == 255) & (drawn[..., 2] == 254)
    return np.where(ours, drawn[..., 1], -1), list(texts)


def in_cell(app, cell, drawn):
    area = app.lab.page.board.panes["board"].view.area(*cell, cell[0] + 1, cell[1] + 1)
    return drawn[area.left : area.right, area.top : area.bottom]


def latest(app):
    cell = app.layout.grid.cell
    return {cell(event.node): event for event in events(app.search.run)}


def test_a_large_cell_shows_its_own_g_h_and_f(launch, monkeypatch):
    app = launch(MARSH)
    drawn, texts = writing(app, monkeypatch)
    for cell, event in latest(app).items():
        inside = {texts[index] for index in np.unique(in_cell(app, cell, drawn)) if index >= 0}
        g, h, f = (shown(value, 2) for value in (event.g, event.h, event.f))
        cost = {"5"} if app.layout.grid[cell] == 5 else set()
        assert inside == {f, f"g {g} h {h}" if event.h else f"{g} + 0"} | cost


@pytest.mark.parametrize("name", "ghf")
def test_a_small_cell_shows_the_number_that_was_asked_for(launch, monkeypatch, name):
    app = launch("detour", "--weight", "2")
    app.click("show", f"menu.{name} in small cells too")
    drawn, texts = writing(app, monkeypatch)
    for cell, event in latest(app).items():
        if cell not in (app.layout.start, app.layout.goal):
            middle = in_cell(app, cell, drawn)[14, 14]
            assert texts[middle] == shown(getattr(event, name), 1)


@pytest.mark.parametrize("numbers", ["No numbers", "g, h and f in large cells"])
def test_an_arrow_points_at_its_cells_parent(launch, numbers):
    app = launch(MARSH, "--heuristic", "none")
    app.key("left")
    app.click("show", f"menu.{numbers}")
    app.move((0, 0))
    without = pixels(app)
    app.click("show", "menu.Parents")
    app.move((0, 0))
    arrows, ways = np.abs(pixels(app) - without).sum(axis=2), set()
    for cell, event in latest(app).items():
        if cell not in (app.layout.start, app.layout.goal):
            ink = in_cell(app, cell, arrows)
            # An arrow's head holds more ink than its tail.
            lean = [np.average(each, weights=ink) - len(ink) / 2 for each in np.indices(ink.shape)]
            way = np.subtract(app.layout.grid.cell(event.parent), cell)
            assert np.dot(lean, way) > 0.8 * np.hypot(*lean) * np.hypot(*way)
            ways.add(tuple(way))
    assert len(ways) >= 4


def test_an_improvement_lights_the_line_that_records_it(launch, monkeypatch):
    app = launch(MARSH)
    app.search.playback.seek([event.kind for event in events(app.search.run)].index(IMPROVE) + 1)
    lit, draw = [], type(app.ui.paint).text

    def spy(paint, text, box, style=None, colour=None, *rest, **options):
        lit.extend([text] if colour == paint.theme.accent and box.x > 940 < 2 * box.y else [])
        return draw(paint, text, box, *([style, colour] if style else []), *rest, **options)

    monkeypatch.setattr(type(app.ui.paint), "text", spy)
    assert app.says("Improved")
    assert lit == ["record g and parent, open it"]
