"""Whoever goes by the numbers on a sheet or in the window takes nodes as the search does."""

import html
import random
import re
from dataclasses import replace
from decimal import Decimal
from math import sqrt

import pytest

from core.files import layout_text, opening, share
from core.jobs import finish
from core.runs.run import Run
from core.search.events import EXPAND
from core.spaces.table import SPACES
from core.teaching import decimals
from core.teaching.narration import caption
from core.teaching.practice import exercises
from core.teaching.practice.desk import Verdict
from core.teaching.practice.hints import prompt
from core.teaching.practice.session import Practice
from tests.support import INPUTS, events, typed

ROUNDING = (INPUTS / "graphs/rounding.txt").read_text()
CLOSE_CALLS = {
    "two decimals": (ROUNDING, "2.24", "2.16"),
    "three": (ROUNDING.replace("2.16", "2.239"), "2.24", "2.239"),
    "six": (ROUNDING.replace("2.24", "2.160003").replace("=2.16\n", "=2.160001\n"), "003", "001"),
    "straight lines": (
        "heuristic: euclidean\nstart: S\ngoal: G\nties: name\nS -- A 1\nS -- B 1\nA -- G 9\n"
        "B -- G 9\nS at=0,0\nA at=3,3.01\nB at=3,-3\nG at=9,0",
        "6.713",
        "6.708",
    ),
}


def texts(page):
    return [html.unescape(text) for text in re.findall(r"<text[^>]*>([^<]*)", page)]


def ends_among(words, *ends):
    return all(any(word.endswith(end) for word in words) for end in ends)


@pytest.mark.parametrize("case", CLOSE_CALLS)
def test_a_sheet_and_its_key_tell_a_close_call(run, tmp_path, case):
    text, *ends = CLOSE_CALLS[case]
    (tmp_path / "a.txt").write_text(text + "\n")
    run("worksheet", tmp_path / "a.txt", "-o", tmp_path)
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("sheets.html", "answers.html"))
    assert ends_among(texts(sheet), *ends) and "S → B" in key
    first, second = re.search(r"<b>B ([\d.]+)</b></span> <span><b>A ([\d.]+)", key).groups()
    assert Decimal(first) < Decimal(second)


@pytest.mark.parametrize("case", CLOSE_CALLS)
def test_so_does_every_part_of_the_window(launch, case):
    text, *ends = CLOSE_CALLS[case]
    app = launch(share.write(layout_text.read(text + "\n").layout()))
    tails = [end[-2:] for end in ends]
    app.key("home", *["right"] * 4)
    assert ends_among([word for word in app.words() if word.startswith("1 + ")], *ends)
    app.click("tab.open")
    listed = app.words()[app.words().index("Node") :]
    assert ends_among(listed, *tails)
    app.click("tab.trace")
    assert ends_among([word for word in app.words() if word[:2] in ("A ", "B ")], *tails)
    app.click("school-form")
    assert ends_among(app.words()[app.words().index("Step") :], *tails)
    app.key("escape", "y")
    app.click("@S")
    assert ends_among([word for word in app.words() if word.startswith("1 + ")], *ends)


def test_a_caption_never_gives_the_runner_up_the_same_f():
    run = Run(opening.preset("walls").layout({"heuristic": "euclidean"})).finish()
    close = 0
    for cursor, event in enumerate(run.timeline, 1):
        words = caption(run, run.state.seek(cursor), None).detail if event.kind == EXPAND else ""
        if found := re.search(r"runner-up was .*, with ([\d.]*\d)(?: against ([\d.]*\d))?", words):
            close += bool(found[2])
            assert Decimal(found[1]) > Decimal(found[2] or run.layout.shown(event.f))
    assert close


def by_hand(layout, places, slack):
    """A* as a student does it from a sheet: printed h, rounded steps, and the rule for equals."""
    grid, weight = layout.grid, layout.settings.weight
    problem, root = Run(layout).finish().preparation.problem, round(sqrt(2), places)

    def printed(node):
        return float(layout.shown(problem.estimate(node), places))

    def lowest(nodes, value):
        least = min(map(value, nodes))
        return [node for node in nodes if value(node) <= least + slack + 1e-9]

    g, waiting, order = {problem.start: 0}, {problem.start}, []
    while True:
        tied = lowest(waiting, lambda node: g[node] + weight * printed(node))
        if (node := min(lowest(tied, lambda node: -g[node]))) == problem.goal:
            return order
        waiting.remove(node)
        order.append(node)
        for there, step in problem.neighbours(node):
            cost = g[node] + grid[grid.cell(there)] * (root if step % layout.unit else 1)
            if there not in order and cost < g.get(there, 1e9) - slack - 1e-9:
                g[there] = cost
                waiting.add(there)


@pytest.mark.slow
@pytest.mark.parametrize("weight", [1, 1.3])
@pytest.mark.parametrize(
    ("moves", "heuristic"), [(4, "euclidean"), (8, "octile"), (8, "euclidean")]
)
def test_sums_of_a_grids_printed_numbers_give_its_key(moves, heuristic, weight):
    space = SPACES["grid"]
    rules = replace(space.settings, moves=moves, heuristic=heuristic, weight=weight)
    for layout in finish(exercises.make(space, rules, 15, seed=2)):
        run = Run(layout)
        key = [event.node for event in events(run) if event.kind == EXPAND]
        places, slack = decimals.on_paper(run)
        assert by_hand(layout, places, slack) == key and places <= 5


def test_only_a_sheet_with_rounded_sums_has_a_rule_for_them(run, tmp_path):
    for moves in (4, 8):
        run("worksheet", "--count", 1, "--moves", moves, "-o", tmp_path / str(moves))
        sheet = (tmp_path / f"{moves}/sheets.html").read_text("utf-8")
        assert ("as equal" in sheet) == (moves == 8)


def test_a_small_grid_in_the_window_shows_which_f_is_lowest():
    rng = random.Random(3)
    for _ in range(20):
        rows = ["".join(rng.choices("...2#", k=9)) for _ in range(6)]
        run = Run(
            typed("/".join(["S" + rows[0][1:], *rows[1:], "." * 8 + "G"]), heuristic="euclidean")
        )
        values = {event.f for event in events(run)}
        assert len({run.layout.shown(f, decimals.on_screen(run)) for f in values}) == len(values)


def test_your_turn_says_so_when_rounding_makes_an_equal_route_look_cheaper():
    rows = "S..2.32/...#.3./.....2#/.2...32/#.2..2./......G"
    practice = Practice(typed(rows, moves=8, algorithm="dijkstra"))
    warned = 0
    while practice.asks:
        desk, detail = practice.desk, prompt(practice.desk).detail
        old = practice.asks == "verdict" and desk.values.get(desk.ask.node)
        if old and not desk.is_closed(old.node):
            places = decimals.on_screen(desk.run)
            parent, known = (desk.layout.shown(g, places) for g in (desk.taken.g, old.g))
            sums = re.search(r"this route costs ([\d.]+), and the old one ([\d.]*\d)", detail)
            new = Decimal(parent) + Decimal(re.search(r"costs ([\d.]*\d)", detail)[1])
            new, known = map(Decimal, sums.groups() if sums else (new, known))
            assert (new < known) == (desk.right() == Verdict.IMPROVE)
            warned += bool(sums)
        practice.show()
    assert warned


def test_long_decimals_are_never_cut_in_the_smallest_window(launch):
    rows = "/".join(["S" + "." * 15, *["........#......."] * 8, "." * 15 + "G"])
    app = launch(share.write(typed(rows, moves=8, heuristic="euclidean")), size=(1024, 640))
    app.key("y", *"m" * 45)
    taken = app.lab.page.turn.practice.desk.taken
    places = decimals.on_screen(app.lab.page.turn.practice.desk.run)
    assert places > 2 and f"f = {app.layout.shown(taken.f, places)}" in app.words()
    assert not app.ui.paint.shortened
