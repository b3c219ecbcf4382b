"""Graphs are drawn by the pointer, or by the keyboard alone, and the search follows."""

import pygame
import pytest

from core.files import layout_text, share
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.generators import generate
from core.spaces.graph.model import Edge
from game.widgets import clipboard
from game.widgets.box import Box
from tests.support import solved

EXAM = {
    "nodes": {"A": (0.3, 0.2, 6), "B": (0.3, 0.8, 5), "C": (0.5, 0.5, 3), "D": (0.7, 0.2, 3)}
    | {"E": (0.7, 0.8, 2)},
    "edges": "S A 2, S B 3, A C 4, B C 2, A D 5, B E 6, C D 1, C E 3, D G 4, E G 2",
}


def spot(app, across, down):
    box, scale = app.ui.controls["board"].box, app.ui.paint.scale
    return int((box.x + box.w * across) * scale), int((box.y + box.h * down) * scale)


def lines(app):
    """Its edges and given values, as a file has them."""
    body = layout_text.write(app.layout).split("\n\n", 1)[1]
    return {line.split(" at=")[0] for line in body.splitlines() if line}


def new_graph(launch, **options):
    app = launch("empty", **options)
    app.click("layouts", "tile.new-graph")
    return app


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_an_exam_figure_takes_one_gesture_and_its_figures_for_each_node_and_edge(launch, size):
    app = new_graph(launch, size=size)
    for name, (across, down, h) in EXAM["nodes"].items():
        app.tap(spot(app, across, down))
        app.type(name)
        app.key("tab")
        app.type(str(h))
    app.click("edge")
    for tail, head, cost in map(str.split, EXAM["edges"].split(", ")):
        app.drag(f"@{tail}", f"@{tail}/{head}", f"@{head}")  # The last form hides no node.
        app.type(cost)
    app.key("return")
    edges = {
        "{} -- {} {}".format(*sorted(e[:2]), e[2])
        for e in map(str.split, EXAM["edges"].split(", "))
    }
    assert lines(app) == {*edges, "S", "G", *(f"{n} h={v[2]}" for n, v in EXAM["nodes"].items())}
    assert app.search.run.result() == solved(app.layout) and app.says("costing 10.")
    for _ in range(15):
        app.key("ctrl+z")
    assert lines(app) == {"S", "G"}


def test_the_keyboard_alone_does_everything(launch):
    app = launch("empty")
    app.key("ctrl+l")
    app.tab_to("tile.new-graph")
    app.key("return")
    app.key("shift+return")
    app.type("Old Town")
    app.key("tab")
    app.type("2.5")
    app.key("return", "l", "return", "left", "return")  # An edge from the new node to S.
    app.type("3")
    app.key(
        "tab", "return", "tab", "return", "shift+tab", "shift+tab", "return"
    )  # One way, and turned round.
    assert lines(app) == {"S -> Old Town 3", "Old Town h=2.5", "S", "G"}
    assert app.ui.focus == "board"
    app.key("right", "return", "right", "return")
    app.type("4")
    app.key("return")
    assert app.search.run.result()["path"] == ["S", "Old Town", "G"]
    app.key("g", "left", "return")
    assert app.layout.goal == "Old Town"
    before = app.at("@Old Town")
    app.key("a", "shift+up", "shift+up")
    assert app.at("@Old Town")[1] < before[1] - 20
    app.key("right", "right", "delete")
    assert lines(app) == {"S -> Old Town 3", "Old Town h=2.5", "S"}
    app.key("right", "delete")
    assert lines(app) == {"Old Town h=2.5", "S"}


def test_the_search_follows_each_key_and_a_bad_cost_keeps_the_last_good_one(launch):
    app = launch("romania")
    app.click("@Fagaras/Bucharest")
    app.type("17")
    assert app.search.run.result()["cost"] == 140 + 99 + 17
    app.type("x")
    assert app.says("A cost must be a number") and app.search.run.result()["cost"] == 256
    app.key("return")
    assert app.says("A cost must be a number")
    app.tap(spot(app, 0.9, 0.1))
    assert (
        app.layout.graph.size == 20
        and app.search.run.result()["cost"] == 418
        and not app.lab.document.history.can_undo
    )


def test_a_name_that_is_taken_is_refused_and_a_new_one_carries_the_flag(launch):
    app = launch("romania")
    app.click("@Arad")
    app.type("Sibiu")
    assert app.says("There is already a node called Sibiu") and app.layout.start == "Arad"
    app.type(" West")
    assert app.search.run.result()["path"][:2] == ["Sibiu West", "Sibiu"]


def test_dragging_a_node_moves_nothing_else_and_keeps_the_search(launch):
    app = launch("romania")
    run, arad, to = app.search.run, app.at("@Arad"), spot(app, 0.5, 0.1)
    app.down(app.at("@Sibiu"))
    app.move(to, held=1)
    app.up(to)
    assert app.at("@Sibiu") == pytest.approx(to, abs=3) and app.at("@Arad") == arad
    assert app.search.run is run and app.lab.document.modified


def test_a_flag_is_dragged_from_node_to_node(launch):
    app = launch("romania")
    plot = app.lab.page.board.panes["board"].plot
    app.down(plot.badge(plot.flags[0], 0))
    app.move(app.at("@Lugoj"), held=1)
    app.up(app.at("@Lugoj"))
    assert app.says("costing 504.")


def test_erasing(launch):
    app = launch("romania")
    app.drag("@Pitesti", button=3)
    assert app.says("costing 450.")
    app.click("erase", "@Fagaras/Bucharest")
    assert app.says("There is no path.")
    app.click("@Arad")
    assert app.notice == "Arad is the start. Move the flag to another node first."


def test_an_edge_dragged_to_nowhere_makes_a_node(launch):
    app = new_graph(launch)
    app.key("l")
    app.down(app.at("@S"))
    app.move(spot(app, 0.4, 0.2), held=1)
    app.up(spot(app, 0.4, 0.2))
    assert app.layout.graph.edge("S", "A") == Edge("S", "A", UNIT)


def test_the_forms_buttons_take_clicks(launch):
    app = launch("second-thoughts")
    app.click("@A/C", "form.turn")
    assert "C -> A 1" in lines(app) and "A -> C 1" not in lines(app)
    app.click("form.way")
    assert "A -- C 1" in lines(app)
    app.click("form.delete")
    assert not app.layout.graph.edge("A", "C") and "form.cost" not in app.ui.controls


def test_a_pasted_list_of_edges_is_laid_out_and_can_be_laid_out_again(launch, monkeypatch):
    monkeypatch.setattr(clipboard, "paste", lambda: "S -> A 1\nA -> G 2\nS -> G 4\nA h=2")
    app = launch("empty")
    app.key("ctrl+v")
    app.finish_jobs()
    assert app.says("costing 3.")
    before = app.at("@A")
    app.drag("@A", "@S/G", "@A/G")
    app.click("edit", "menu.Lay out again")
    app.finish_jobs()
    assert app.at("@A") == pytest.approx(before, abs=2)


def test_undo_goes_between_spaces(launch):
    app = launch("walls")
    grid = app.layout
    app.click("layouts", "tile.romania", "erase", "@Pitesti")
    graph = app.layout
    app.key("ctrl+z", "ctrl+z")
    assert app.layout == grid and "wall" in app.ui.controls
    app.key("ctrl+y", "ctrl+y")
    assert app.layout == graph and app.says("costing 450.")


def test_a_graph_is_kept_unsaved_and_shared(launch, monkeypatch):
    copied = []
    monkeypatch.setattr(clipboard, "copy", copied.append)
    app = launch("romania")
    app.click("rules", "menu.If a route is cheaper", "@Sibiu")
    app.type("Hermannstadt")
    app.key("ctrl+c")
    app.finish_jobs()
    app.post(pygame.QUIT)  # In the middle of typing.
    app.lab.close()
    assert "Hermannstadt" in app.layout.graph and app.layout.settings.revisit == "cheaper"
    assert launch().layout == app.layout == share.read(copied[0]).layout()


def test_a_visitor_plays_with_a_graph_and_types_nothing(launch):
    app = launch("--kiosk")
    app.tap((5, 5))
    app.click("menu", "own", "space.graph", "erase", "@Rimnicu Vilcea/Pitesti")
    assert app.says("costing 450.")
    app.click("edge")
    app.drag("@Arad", "@Sibiu/Lugoj", "@Pitesti")
    assert app.lab.scene.search.run.result()["path"] == ["Arad", "Pitesti", "Bucharest"]
    assert not any(name.startswith("form") for name in app.ui.controls)
    app.click("layout.The lure", "layout.The tunnel")
    assert app.says("this heuristic overestimates")


def test_escape_drops_what_was_typed_and_undo_takes_back_a_stray_node(launch):
    app = launch("romania")
    before = app.layout
    app.click("@Sibiu")
    app.type("X")
    app.key("escape")
    assert app.layout == before
    app.tap(spot(app, 0.9, 0.1))
    assert app.layout != before
    app.key("ctrl+z")
    assert app.layout == before


@pytest.mark.parametrize("button", ["form.turn", "form.way"])
def test_an_arrow_never_replaces_its_twin(launch, button):
    app = launch(share.write(layout_text.read("S -> G 1\nG -> S 4").layout(place=True)))
    before, box = app.layout, app.lab.page.board.panes["board"].plot.costs[0]
    app.tap((box.cx, box.cy))
    app.click(button)
    assert app.layout == before and app.says("An arrow already goes the other way")


def test_a_refusal_goes_with_the_next_click(launch):
    app = launch("romania")
    app.click("erase", "@Arad")
    assert app.notice
    app.click("page.race")
    assert not app.notice


def test_a_drawing_that_was_left_waits_in_the_gallery(launch):
    app = new_graph(launch)
    app.key("shift+return", "return")
    drawing = app.layout
    app.click("layouts", "tile.romania")
    app.lab.close()
    app = launch()
    app.click("layouts")
    assert app.says("Left unsaved")
    app.click([name for name in app.ui.controls if name.startswith("tile.")][0])
    app.finish_jobs()
    assert app.layout == drawing


@pytest.mark.parametrize("page", ["explore", "race"])
def test_the_edit_menu_adds_a_node(launch, page):
    app = launch("romania")
    app.click(f"page.{page}", "edit", "menu.Add a node")
    app.app.frame()
    app.type("Brasov")
    assert "Brasov" in app.layout.graph


def test_a_drag_in_a_crowded_graph_leaves_far_labels_alone_and_covers_none(launch):
    app = launch(share.write(generate((10, 6), 1)), size=(1920, 1080))
    before, (x, y) = app.pane.plot.labels, app.at("@n32")
    app.down((x, y))
    for step in range(1, 9):
        app.move((x - 3 * step, y + 3 * step), held=1)
    plot = app.pane.plot
    assert sum(plot.labels.get(node) == label for node, label in before.items()) > len(before) - 9
    body = Box(*plot.view.point("n32"), 0, 0).inset(-0.7 * plot.radius)
    boxes = [*plot.costs.values(), *(label.box for label in plot.labels.values())]
    assert not any(min(box.within(body)[2:]) > 0 for box in boxes)
    assert app.words() and not app.ui.paint.shortened
