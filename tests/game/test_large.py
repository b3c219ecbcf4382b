"""Large grids: no frame waits for a search, and nothing thin is lost."""

import numpy as np
import pytest

from core.files import share
from core.spaces.grid import kernel
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import Grid
from game.shell.redraw import Need
from game.spaces.grid.cells import PARTLY_WALL, shrunk


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    """The fake clock creeps once a slice, so their size decides how many frames a search takes."""
    monkeypatch.setattr(kernel, "SLICE", 8192)


def test_a_frame_comes_before_a_long_job_and_none_until_its_progress_shows(launch):
    app, frames = launch("empty"), []

    def job():
        while True:
            frames.append(app.ui.paint)
            app.clock.now += 0.01
            yield None

    before = app.ui.paint
    app.app.jobs.start("Toiling", job())
    app.app.redraw.ask(Need.WHOLE)
    while not app.app.jobs.shown:
        app.app.frame()
    assert before is not frames[0] is frames[-1] and len(frames) > 20
    app.app.frame()
    assert app.ui.paint is not frames[0] and app.says("Toiling…")


def fenced(side):
    """One thin wall down the middle, with a gap at the bottom."""
    cells = np.ones((side, side), np.uint8)
    cells[:-1, side // 2 + 1] = 0
    return GridLayout(Grid(cells), (side // 2 - 3, side - 90), (side // 2 + 5, side - 90))


@pytest.fixture
def slow(launch):
    """A window on a large grid, on a clock that lets a frame do only a few slices."""
    app = launch("empty")
    app.clock.creep = 0.004
    app.lab.document.history.change(fenced(1500))
    app.app.frame()
    return app


def test_the_row_on_show_runs_first_and_no_frame_waits(slow):
    others = [slow.search.result_of(row.settings) for row in slow.lab.explore.table_rows.rows]
    others = [run for run in others if run is not slow.search.run]
    slow.key("1")
    assert not slow.search.run.done and slow.says("Searching…")
    before = [run.expanded for run in others[1:]]
    slow.app.frame()
    assert slow.search.run.expanded and [run.expanded for run in others[1:]] == before


def test_the_end_of_the_search_on_show_is_drawn_before_the_other_rows_end(launch):
    app = launch("empty")
    app.clock.creep = 0.0005
    app.lab.document.history.change(fenced(1000))
    while app.search.layout is not app.layout or not app.search.run.done:
        app.app.frame()
    x, y = app.at((501, 999))
    around = [app.app.window.get_surface().get_at((x, y - dy))[:3] for dy in range(3)]
    assert app.ui.paint.theme.path in around
    assert not app.search.result_of(app.lab.explore.table_rows.rows[0].settings).done


def test_an_edit_cancels_the_searches(slow):
    slow.key("1")
    old = slow.search.run
    slow.click((20, 20))
    done = old.expanded
    slow.wait(0.1)
    assert slow.search.run is not old and old.expanded == done


def test_a_thin_wall_and_the_path_show_when_zoomed_out(launch):
    app = launch(share.write(fenced(1500)))
    view, theme = app.lab.page.board.panes["board"].view, app.ui.paint.theme
    assert view.scale < 0.5

    def colours_across(y):
        (x, y), surface = app.at((751, y)), app.app.window.get_surface()
        return [tuple(surface.get_at((x + dx, y)))[:3] for dx in range(-4, 5)]

    assert all(min(map(sum, colours_across(y))) < 450 for y in range(5, 1300, 97))
    assert theme.path in colours_across(1470)


@pytest.mark.parametrize("size", [(99, 70), (33, 23), (14, 10), (100, 71)])
@pytest.mark.parametrize("pure", ["", "1"])
def test_every_cell_reaches_a_pixel(size, pure, monkeypatch):
    monkeypatch.setenv("ASTAR_LAB_PURE", pure)
    rng = np.random.default_rng(size[0])
    indices, terrain = (rng.integers(0, top, (71, 109), np.uint8)[:, 9:] for top in (100, 40))
    xs, ys = np.arange(size[0] + 1) * 100 // size[0], np.arange(size[1] + 1) * 71 // size[1]
    for (y, x), pixel in np.ndenumerate(shrunk(indices, terrain, size)):
        block = np.s_[ys[y] : ys[y + 1], xs[x] : xs[x + 1]]
        assert pixel == indices[block].max() + PARTLY_WALL * (terrain[block] == 0).any()
