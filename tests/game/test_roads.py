"""Roads in the window, and by command."""

import json
import threading
from itertools import combinations
from math import dist

import numpy as np
import pygame
import pytest
from PIL import Image

from core.files import layout_text, opening
from core.replay.marks import Mark
from core.search.events import Kind
from core.spaces.roads.formats import osm as osm_reader
from game.dialogs import tiles
from game.shell import log
from game.spaces import raster
from game.spaces.roads import drawing, strokes
from game.spaces.roads.streets import Streets
from game.theme import BODY, TEXT_SIZES, THEMES
from game.views import legend, stage
from game.widgets import clipboard
from tests.roads import osm
from tests.support import INPUTS

CREDIT = "© OpenStreetMap contributors"
VILLAGE = osm(([1, 2, 3, 4], {"name": "High Street"}), ([1, 21, 24, 4], {"name": "Back Lane"}))


@pytest.fixture
def village(tmp_path):
    (tmp_path / "village.osm").write_text(VILLAGE)
    return tmp_path / "village.osm"


def at(app, *ids):
    """The pixel of a node, or of the middle between two."""
    view, scale = app.lab.page.board.panes["board"].view, app.ui.paint.scale
    points = [view.point(app.layout.roads.node(each)) for each in ids]
    return tuple(round(sum(axis) / len(ids) * scale) for axis in zip(*points, strict=True))


def route(app):
    return app.search.run.result()["path"]


def test_the_commands(run, village, tmp_path):
    result = json.loads(run("solve", village, "--start", "-0.0001,0.001", "--goal", 4, "--json")[1])
    assert (result["path"], round(result["cost"]), result["heuristic"]) == (
        [1, 2, 3, 4],
        334,
        "euclidean",
    )
    flags = "--start", 1, "--goal", 4
    assert "1 → High Street → 4" in run("solve", village, *flags)[1]
    rows = json.loads(run("compare", village, *flags, "--cost", "time", "--json")[1])
    assert [
        (row["algorithm"], round(row["cost"]), row["bound"], "prepared" in row) for row in rows
    ] == [
        (name, 40, 1, index > 2)
        for index, name in enumerate(["dijkstra", "bidirectional", "astar", "astar", "ch"])
    ]
    assert run("trace", village, *flags)[1].splitlines()[0] == "event,node,g,h,f,parent"
    (tmp_path / "pairs.csv").write_text("source,target,distance\n1.0,4,333.585\n4,1,300\n1,9,5\n")
    status, out, _ = run("check", village, tmp_path / "pairs.csv", "--algorithm", "ch", "--json")
    report = json.loads(out)
    assert (
        status,
        report["matched"],
        report["mismatched"][0]["line"],
        report["invalid"][0]["line"],
    ) == (1, 1, 3, 4)
    run("render", village, *flags, "-o", tmp_path / "a.svg")
    assert CREDIT in (tmp_path / "a.svg").read_text("utf-8")
    run("render", "riverside", "--algorithm", "ch", "-o", tmp_path / "a.png")
    assert Image.open(tmp_path / "a.png").width > 1000
    assert layout_text.read(run("generate", "town", "--seed", 4)[1]).layout().name == "Town 4"


@pytest.mark.parametrize(
    ("name", "goal", "cost", "right", "words"),
    [
        ("no-left-turn.osm", 3, "distance", 444.78, "445 m"),
        *(
            (f"{name}.osm", 2, "distance", 555.98, "556 m")
            for name in ("bollard", "vehicle-no", "mv-agri-forestry", "reversible", "josm-deleted")
        ),
        *(
            (name, 2, "distance", 111.2, "111 m")
            for name in (
                *("access-no-vehicle-yes.osm", "service-only.osm", "ferry.osm"),
                *("map", "overpass.json", "overpass-geom.osm"),
            )
        ),
        ("zone-rural.osm", 2, "time", 4.003, "4 s"),
        ("zone-30.osm", 2, "time", 13.34, "13 s"),
        ("fwd.osm", 2, "time", 40.03, "40 s"),
        ("tiny-t.X.gr", 3, "distance", 12, "12"),
    ],
)
def test_each_sample_gives_its_right_value(run, launch, name, goal, cost, right, words):
    line = INPUTS / "roads" / name, "--start", 1, "--goal", goal, "--cost", cost
    status, out, err = run("solve", *line, "--json")
    assert (status, json.loads(out)["cost"], err) == (0, pytest.approx(right, 0.001), "")
    assert launch(*line).says(f"Found a route of {words}")


def test_a_download_can_be_dropped_or_pasted_unless_it_is_partial(run, launch):
    partial = INPUTS / "roads/overpass-timeout.osm"
    status, _, err = run("solve", partial, "--start", 1, "--goal", 2)
    assert status == 2 and "Query timed out" in err
    app = launch("walls")
    app.drop(partial)
    app.finish_jobs()
    assert app.says("Query timed out") and app.layout.name == "Walls"
    clipboard.copy((INPUTS / "roads/overpass.json").read_text())
    app.key("ctrl+v")
    app.finish_jobs()
    assert app.layout.roads.size == 2
    app.drop(INPUTS / "roads/map")
    app.finish_jobs()
    assert (app.layout.name, app.layout.roads.size) == ("map", 4)


def test_the_open_dialog_lists_a_download_and_reads_no_large_one_for_its_tile(launch, tmp_path):
    (tmp_path / "map").write_text(VILLAGE)
    (tmp_path / "city.xml").write_text(VILLAGE + " " * tiles.QUICK_BYTES)
    app = launch("walls")
    app.lab.document.folder = tmp_path
    app.key("ctrl+o")
    assert {"map", "city.xml"} <= {*app.words()}
    assert tiles.loader(tmp_path / "map")().roads.size == 6
    assert tiles.loader(tmp_path / "city.xml") is None


def test_a_place_that_is_moved_far_is_reported(run, launch, village, tmp_path):
    flags = "--start", "0,-0.002", "--goal", "0,0.014"
    words = "the start was moved 334 m and the goal was moved 1.1 km"
    assert words in run("solve", village, *flags, "--json")[2]
    assert launch(village, *flags).says(words)
    assert run("solve", village, "--start", "0.0003,0.001", "--goal", 4)[2] == ""
    (tmp_path / "pairs.tsv").write_text("1\t4\t333.585\n0,-0.002\t4\t333.585\n1\t4\t333.585\n")
    err = run("check", village, tmp_path / "pairs.tsv")[2]
    assert "line 2: the start was moved 334 m" in err and err.count("\n") == 1


def test_a_banned_turn_is_drawn_pointed_at_and_kept_as_unsaved_work(launch):
    app = launch(INPUTS / "roads/no-left-turn.osm", "--start", 1, "--goal", 3)
    for ids in ((2, 4), (4, 5)):  # Both stretches are searched only by way of copies.
        assert app.app.window.get_surface().get_at(at(app, *ids))[:3] == app.ui.paint.theme.path
    app.move(at(app, 4))
    assert app.says("Node 4 · expanded · parent #2")
    app.search.run_to(4)
    assert app.says("Expanded #4")
    marks, _ = strokes.colouring(app.lab.page.picture())
    assert marks.tolist() == [Mark.EXPANDED, Mark.EXPANDED, Mark.NONE, Mark.EXPANDED, Mark.NONE]
    app.click("close-road")
    app.tap(at(app, 4, 5))
    assert route(app) == [1, 2, 4, 2, 3]
    app.lab.close()
    assert route(launch()) == [1, 2, 4, 2, 3]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve riverside --algorithm jps", "cannot search roads"),
        ("solve riverside --algorithm dstar-lite", "cannot search roads"),
        ("solve riverside --formula dx", "does not apply to roads"),
        ("solve riverside --heuristic manhattan", "does not apply to roads"),
        ("solve riverside --start 999999", "not a node of a drivable road"),
        ("solve riverside --start 95,0", "LAT,LON"),
        ("solve walls --cost time", "does not apply to grids"),
        ("solve walls --algorithm ch", "cannot search grids"),
        ("mark riverside 1 2", "by hand"),
        ("worksheet riverside -o sheets", "by hand"),
        ("generate town --size 2x2", "6 to 300"),
    ],
)
def test_what_does_not_apply_is_refused_in_one_sentence(run, line, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, err = run(*line.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_pointing_dragging_closing_and_preparing_again(launch, village):
    app = launch(village, "--start", 1, "--goal", 4)
    app.move(at(app, 21, 24))
    assert (
        app.says("Back Lane · 30 km/h") and app.says(CREDIT) and app.says("Found a route of 334 m")
    )
    app.down(at(app, 4))
    app.move(at(app, 24), held=1)
    app.wait(0.1)
    assert route(app) == [1, 21, 24]
    app.up(at(app, 24))
    app.key("ctrl+z")
    app.click("close-road")
    app.tap(at(app, 2, 3))
    assert route(app) == [1, 21, 24, 4] and app.says("Stale: a road was closed")
    assert "Prepare again" in app.ui.controls["row5"].tip
    app.click("row5")
    assert not len(app.lab.page.picture().path) and app.says("Prepare again")
    app.click("edit", "menu.Prepare again")
    assert route(app) == [1, 21, 24, 4] and not app.says("Stale")
    app.tap(at(app, 2, 3))
    assert app.says("Stale: a road was opened")


def test_the_keyboard_alone_moves_a_flag_and_closes_a_road(launch, village):
    app = launch(village, "--start", 1, "--goal", 4)
    app.tab_to("board")
    app.key("x", "right", "right", "return")
    assert route(app) == [1, 21, 24, 4]
    app.key(*["up"] * 16, "g")
    assert app.layout.goal == 21


def test_the_map_is_true_to_shape_and_its_scale_bar_true(launch, tmp_path):
    (tmp_path / "north.osm").write_text(osm(([1, 3, 13], {})).replace('lat="0.', 'lat="60.'))
    app = launch(tmp_path / "north.osm")
    (x, y), (east, _), (_, north) = (at(app, each) for each in (1, 3, 13))
    assert east - x == pytest.approx(y - north, abs=2)  # At 60°, a degree east is half as long.
    length, words = drawing.scale_bar(app.lab.page.board.panes["board"].view.scale)
    assert length / (y - north) * 111.195 == pytest.approx(int(words.removesuffix(" m")), 0.01)
    app.move(corner := at(app, 3))
    app.post(pygame.MOUSEWHEEL, y=3)
    assert at(app, 3) == pytest.approx(corner, abs=2) and at(app, 1)[0] < x


@pytest.mark.parametrize("pure", ["", "1"])
def test_the_search_is_drawn_along_the_streets_and_rewinds(launch, village, monkeypatch, pure):
    monkeypatch.setenv("ASTAR_LAB_PURE", pure)
    app = launch(village, "--start", 1, "--goal", 4, "--algorithm", "dijkstra")

    def warmth(*ids):
        x, y = at(app, *ids)
        near = (app.app.window.get_surface().get_at((x + n, y + n)) for n in range(-2, 3))
        return max(colour.r - colour.b for colour in near)

    for _ in range(2):  # As it is first drawn, and as it is coloured again.
        app.key("end")
        assert warmth(1, 21) > 60 and warmth(4, 24) <= 0
        app.key("home")
        assert warmth(1, 21) <= 0


def test_reading_shows_progress_and_can_be_cancelled(launch, village, monkeypatch):
    waiting, ended, read = threading.Event(), threading.Event(), osm_reader.read

    def slowly(path, progress):
        try:
            progress(0.4)
            waiting.wait(10)
            return read(path, progress)
        except BaseException:
            ended.set()
            raise

    monkeypatch.setattr(osm_reader, "read", slowly)
    app = launch("walls")
    app.clock.creep = 0.002
    app.drop(village)
    app.wait(1)
    assert app.says("Opening village.osm") and app.app.jobs.shown.progress == 0.4
    app.click("notice.cancel")
    waiting.set()
    assert ended.wait(10) and not app.app.jobs.tasks and app.layout.name == "Walls"


def test_unsaved_work_and_a_share_code_need_no_file(launch, village):
    app = launch(village, "--start", 1, "--goal", 4)
    app.click("close-road")
    app.tap(at(app, 2, 3))
    app.key("ctrl+c")
    app.finish_jobs()
    app.lab.close()
    village.unlink()
    back = launch()
    assert route(back) == [1, 21, 24, 4] and back.says(CREDIT)
    assert opening.from_text(clipboard.paste(), "").ground.closures == back.layout.roads.closures


def test_contraction_can_be_stepped_through_on_a_graph(launch):
    app = launch("romania", "--algorithm", "ch", size=(1024, 640))
    timeline = app.search.run.timeline
    for kind, words in (
        (Kind.CONTRACT, "rank 1"),
        (Kind.WITNESS, "a way round"),
        (Kind.SHORTCUT, "A shortcut joins"),
    ):
        app.search.playback.seek(timeline.places(kind)[0] + 1)
        assert app.says(words) and not app.ui.paint.shortened
    assert len(app.lab.page.picture().overlay.shortcuts) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("theme", "text_size"), [*zip(THEMES, TEXT_SIZES, strict=True)])
def test_every_row_tab_and_race_fits_the_smallest_window(launch, theme, text_size):
    app = launch("riverside", size=(1024, 640))
    app.app.preferences.theme, app.app.preferences.text_size = theme, text_size
    app.words()
    app.click("rules", "menu.Quickest")
    assert app.says("min") and "turn" not in app.ui.controls
    for row in "12345":
        app.key(row)
        for along, tab in enumerate(("trace", "open", "flowchart", "about", "audit", "code"), 1):
            app.click(f"tab.{tab}")
            app.click("scrubber", along=along / 7)
            assert app.ui.paint.shortened == []
    app.click("page.race", "lane2", "menu.Bidirectional (None)", "last")
    assert app.says("wins") and not app.ui.paint.shortened
    assert not log.path_in(app.app.folders.data).exists()


def test_two_threads_draw_the_picture_that_one_does(launch, monkeypatch):
    app = launch("riverside")
    view = app.lab.page.board.panes["board"].view
    lines = np.random.default_rng(1).permutation(Streets.of(view.network).lines)[::9].copy()

    def drawn():
        paper = raster.Raster(app.ui.paint, view)
        paper.draw(lines, np.arange(len(lines), dtype=np.uint8) % 15 + 1, 0.7)
        return paper.pixels

    alone = drawn()
    monkeypatch.setattr(raster, "WORTH_SHARING", 2)
    assert alone.any() and np.array_equal(alone, drawn())


@pytest.mark.parametrize("theme", THEMES)
def test_each_side_of_a_bidirectional_search_has_its_own_colours(launch, theme):
    app = launch("riverside", "--algorithm", "bidirectional")
    app.app.preferences.theme = theme
    app.search.playback.seek(app.search.playback.length // 3)
    app.words()
    page = app.lab.page
    picture = stage.picture(app.search, page.show)
    keys = legend.entries(THEMES[theme], app.pane.legend(app.ui.paint, picture), picture)
    assert len(keys) == 5
    assert min(dist(one.colour, other.colour) for one, other in combinations(keys, 2)) > 45
    area = app.ui.paint.rect(page.board.panes["board"].view.box)
    pixels = pygame.surfarray.array3d(app.app.window.get_surface().subsurface(area))
    assert all((pixels == key.colour).all(2).any() for key in keys)


def test_every_tab_gives_costs_their_unit(launch):
    app = launch("riverside")
    app.click("tab.audit")
    assert app.says("At #739 the heuristic is 2.1 km and the true cost 3.5 km")
    app.click("tab.open")
    assert {"g (m)", "3461"} <= set(app.words())
    app.click("tab.trace")
    assert app.says("with f in m")


def test_a_line_never_breaks_between_a_cost_and_its_unit(launch):
    paint = launch("riverside").ui.paint
    for room in range(70, 260, 3):
        lines = paint.wrap("g = 815 m + 115 m = 930 m, which takes 2 min.", BODY, room)
        assert len(lines) > 1 and not any(line[-1].isdigit() for line in lines)
