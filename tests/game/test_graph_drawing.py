"""What is drawn of a graph is what the search did, and can be read."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from core.files import layout_text, share
from core.spaces.choosing import methods_for
from core.spaces.graph.generators import generate
from core.spaces.table import SPACES
from game.shell.redraw import Need
from game.spaces.geometry import segments
from game.spaces.graph.plot import QUARTERS
from game.theme import THEMES
from game.widgets.box import Box
from game.widgets.painter import Painter
from tests.support import events

LIGHT = THEMES["light"]
PRESETS = SPACES["graph"].presets


def code(text):
    return share.write(layout_text.read(text.replace("/", "\n")).layout())


def plan_of(app):
    return app.lab.page.board.panes["board"].plot


def written(app, monkeypatch):
    """Each text on the board, with the box that its letters fill."""
    found, draw, board = [], Painter.text, app.ui.controls["board"].box

    def spy(paint, text, box, style=None, colour=None, align="left"):
        width = draw(paint, text, box, *([style, colour, align] if style else []))
        if text and board.holds((box.cx, box.cy)):
            left = box.x + (box.w - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
            found.append((text, Box(left, box.cy - style.size * 0.4, width, style.size * 0.8)))
        return width

    def spy_on_many(paint, lines, draw=Painter.lines):
        draw(paint, lines)
        for text, picture, place, _ in lines:
            box = Box(*(each / paint.scale for each in picture.get_bounding_rect().move(place)))
            found.extend([(text, box)] * bool(text and board.holds((box.cx, box.cy))))

    app.move((0, 0))
    with monkeypatch.context() as patch:
        patch.setattr(Painter, "text", spy)
        patch.setattr(Painter, "lines", spy_on_many)
        app.app.redraw.ask(Need.WHOLE)
        app.app.frame()
    return found


def colour_at(app, pixel):
    return tuple(app.app.window.get_surface().get_at(pixel))[:3]


@pytest.mark.parametrize("size", [(1024, 640), (1366, 768)])
@pytest.mark.parametrize("name", [*PRESETS, share.write(generate((6, 4), 3))], ids=lambda n: n[:15])
def test_every_name_and_cost_is_there_and_nothing_collides(launch, monkeypatch, name, size):
    app = launch(name, size=size)
    graph = app.layout.graph
    for key in ("home", "end"):
        app.key(key)
        texts = written(app, monkeypatch)
        assert set(graph.names) <= {text for text, _ in texts}
        assert len(plan_of(app).costs) == len(graph.edges)
        for (one, box), (other, far) in combinations(texts, 2):
            shared = box.within(far)
            assert min(shared.w, shared.h) < 0.5, (one, other)


def test_a_node_shows_its_own_f_with_g_and_h_beside_it(launch, monkeypatch):
    app = launch("romania")
    texts, plot, shown = written(app, monkeypatch), plan_of(app), app.layout.shown
    latest = {event.node: event for event in events(app.search.run)}
    assert len(latest) == 10
    for node, event in latest.items():
        inside = [text for text, box in texts if box.holds(plot.view.centres[node])]
        near = plot.labels[node].box
        beside = [text for text, box in texts if near.holds((box.cx, box.cy))]
        assert inside == [shown(event.f)]
        assert beside == [app.layout.name_of(node), f"{shown(event.g)} + {shown(event.h)}"]


def test_opposite_arrows_curve_apart_with_a_head_at_the_right_end(launch):
    app = launch(code("start: S/goal: G/S -> G 1/G -> S 5/S at=0,0/G at=9,0"))
    plot = plan_of(app)
    (back, ahead), middle = plot.along([0.5])[:, 0], app.at("@S/G")
    assert (back[1] - middle[1]) * (ahead[1] - middle[1]) < -100
    green = (pygame.surfarray.array3d(app.app.window.get_surface()) == LIGHT.path).all(axis=2)
    (left, y), right, clear = app.at("@S"), app.at("@G")[0], int(plot.radius) + 3
    tail, head = (
        green[x : x + 12, y - 60 : y + 60].sum() for x in (left + clear + 6, right - clear - 12)
    )
    assert head > 1.3 * tail > 0


def test_the_audit_names_and_marks_what_is_wrong(launch):
    app = launch("tunnel")
    app.click("tab.audit")
    assert app.says("Pit: h is 14.318, but the true cost is 6.")
    assert app.says("Pit → Gate costs 2, yet h falls from 14.318 to 3.162.")
    x, y = app.at("@Pit/Gate")
    assert colour_at(app, (x + 40, y)) == LIGHT.warning
    fills = {
        name: colour_at(app, np.add(app.at(f"@{name}"), (0, 15))) for name in app.layout.graph.names
    }
    assert {name for name in fills if fills[name] == fills["Pit"]} == {"Pit", "Town"}


def test_a_counterexample_is_a_graph_on_which_the_path_is_longer(launch):
    app = launch("romania", "--algorithm", "greedy")
    app.click("tab.audit", "counterexample")
    app.finish_jobs()
    assert app.layout.space == "graph" and app.layout.graph.size <= 6
    assert app.search.run.found.cost > app.search.shortest


@pytest.mark.slow
@pytest.mark.parametrize("theme", THEMES)
def test_every_method_and_tab_fits_the_smallest_window(launch, theme):
    app = launch("romania", size=(1024, 640))
    app.app.preferences.theme = theme
    methods = methods_for(app.layout)
    assert "jps" not in methods and len(methods) == 11
    for method in methods.values():
        app.click("method", f"menu.{method.name}")
        for tab in app.lab.page.board.display.tabs:
            app.click(f"tab.{tab}")
            app.key("home", "right", "right", "right")
            assert app.words() and not app.ui.paint.shortened
        app.click("tab.code", "last")
        assert app.search.run.found and not app.notice


def test_a_race_on_a_graph_is_edited_in_either_pane(launch):
    app = launch("romania")
    app.click("page.race", "last")
    assert app.says("A* (Given) wins in 5 ticks.")
    app.click("erase", "@Pitesti")
    assert app.words().count("cost 450") == 2


def test_a_frame_drawn_over_the_last_is_the_same_as_a_fresh_one(launch):
    app = launch("romania")
    app.key("space")
    app.wait(3)
    app.key("space")
    app.down(app.at("@Sibiu"))
    for step in range(5):
        app.move((400 + 9 * step, 250), held=1)
    over = pygame.surfarray.array3d(app.app.window.get_surface())
    assert app.ui.paint.over and app.words()
    assert (over == pygame.surfarray.array3d(app.app.window.get_surface())).all()


@pytest.mark.parametrize("size", [(25, 20), (120, 80)])
def test_a_large_graph_shows_its_path_and_its_names_once_zoomed(launch, size):
    app = launch(share.write(generate(size, 1)))
    pixels = pygame.surfarray.array3d(app.app.window.get_surface())[:930, 150:600]
    assert (pixels == LIGHT.path).all(axis=2).any(axis=1).sum() > 250
    assert "n100" not in app.words()
    app.move(app.at("@n100"))
    for _ in range(16):
        app.post(pygame.MOUSEWHEEL, y=1)
    assert "n100" in app.words()


@pytest.mark.parametrize("arrow", ["--", "->"])
def test_an_edge_bends_round_a_node_that_is_not_its_own(launch, arrow):
    app = launch(code(f"start: S/goal: G/S {arrow} G 1/S at=0,0/A at=4,0/G at=9,0"))
    green = (pygame.surfarray.array3d(app.app.window.get_surface()) == LIGHT.path).all(axis=2)
    x, y = app.at("@A")
    assert green[x, y - 99 : y + 99].any() and not green[x - 24 : x + 24, y - 24 : y + 24].any()


def test_a_tree_search_shows_the_route_in_hand_and_lists_the_others(launch, monkeypatch):
    app = launch("romania", "--start", "Lugoj", "--revisit", "always")
    texts = {text for text, _ in written(app, monkeypatch)}
    assert {"0 + 244", "70 + 241", "145 + 242", "265 + 160"} <= texts
    app.click("tab.open", "first")
    for event in events(app.search.run)[:-1]:
        app.key("right")
        picture = app.lab.page.picture()
        assert picture.values("f", np.array([picture.current])) == [event.f]
    assert app.says("Mehadia › Lugoj")


def test_dragging_a_node_of_a_crowded_graph_moves_only_the_labels_near_it(launch):
    app = launch(share.write(generate((10, 6), 1)), size=(1920, 1080))
    before, (x, y) = app.pane.plot, app.at(f"@{app.layout.graph.names[25]}")
    app.down((x, y))
    app.move((x + 25, y + 25), held=1)
    after = app.pane.plot
    assert after is not before and after.radius == before.radius
    assert 45 < sum(label == before.labels.get(node) for node, label in after.labels.items()) < 60
    boxes = [*(label.box for label in after.labels.values()), *after.costs.values()]
    assert not any(min(a.within(b)[2:]) > 0.01 for a, b in combinations(boxes, 2))


def test_other_edits_of_a_crowded_graph_leave_far_words_alone_and_cover_none(launch):
    app, kept = launch(share.write(generate((10, 6), 1)), size=(1920, 1080)), 0
    edits = (
        lambda: (app.key("l"), app.drag("@n32", "@n32/n46", "@n46")),
        lambda: (app.type("17"), app.key("return", "a")),
        lambda: (app.click("@n32"), app.type("Timisoara"), app.key("return")),
        lambda: app.key("ctrl+z"),
        lambda: app.key("ctrl+z"),
    )

    def by_name(plot):
        return {(plot.view.graph.names[node], label) for node, label in plot.labels.items()}

    for edit in edits:
        before = app.pane.plot
        edit()
        after, graph = app.pane.plot, app.layout.graph
        assert after is not before and len(by_name(before) - by_name(after)) < 9
        assert len(set(before.costs.values()) - set(after.costs.values())) < 9
        kept += len({*map(id, before.labels.values())} & {*map(id, after.labels.values())})
        clear = [
            pygame.FRect(it.box).inflate(-2, -2) for it in after.labels.values() if not it.crosses
        ]
        pieces = segments(after.along(QUARTERS)).reshape(-1, 2, 2).tolist()
        assert not any(it.clipline(*ends) for ends in pieces for it in clear)
        boxes = [*(label.box for label in after.labels.values()), *after.costs.values()]
        assert not any(min(a.within(b)[2:]) > 0.01 for a, b in combinations(boxes, 2))
        for index, box in after.costs.items():
            assert box.w > app.ui.paint.width(graph.shown(after.edges[index, 2]), after.style)
            assert np.hypot(*(after.curves[index] - (box.cx, box.cy)).T).min() < 50
        assert app.words() and not app.ui.paint.shortened
    assert kept > 5 * 45
