"""What the captions, the About pages and the lessons state is so."""

import colorsys
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis import counterexample
from core.analysis.audit import audit
from core.analysis.comparison import asides, heuristic_rows, verdict
from core.analysis.yardstick import shortest_cost
from core.files import opening
from core.jobs import finish
from core.replay.marks import EXPANDING, Mark
from core.runs import milestones
from core.runs.landmarks import prepare
from core.runs.naming import describe
from core.runs.run import Run
from core.search.anytime import weights
from core.search.events import EXPAND, GOAL, Kind
from core.search.outcome import OverBudget
from core.spaces.grid import edits
from core.spaces.grid.cost import UNIT
from core.spaces.grid.generators import generate
from core.spaces.grid.heuristics import HEURISTICS, GridHeuristic
from core.spaces.grid.model import WALL
from core.spaces.grid.problem import GridProblem
from core.spaces.grid.space import GRIDS
from core.teaching import lesson_file
from core.teaching.lesson import figures, fill, pause_after
from core.teaching.narration import caption, ending
from game.theme import THEMES
from tests.support import (
    INPUTS,
    ROOT,
    RULES,
    TIES,
    distances_to_goal,
    in_steps,
    layouts,
    shortest,
    solved,
    typed,
)

any_layout = layouts(9, terrain=True, rules=RULES)


def page(name, number):
    return lesson_file.named(name).pages[number - 1]


def expanded_cells(run):
    return [run.layout.grid.cell(e.node) for e in run.finish().timeline if e.kind == EXPAND]


def waiting(run, cursor):
    return [run.timeline[int(index)] for index in run.state.seek(cursor).events(Mark.OPEN)]


def test_an_admissible_estimate_is_not_said_to_overestimate():
    run = Run(opening.from_file(INPUTS / "inconsistent-grid.txt").layout())
    words = ending(run, shortest_cost(run)).detail
    assert words == "That is 2 more than the shortest: this heuristic is not consistent."
    heavy = Run(opening.preset("detour").layout({"weight": 2}))
    assert ending(heavy, shortest_cost(heavy)).detail.endswith("this heuristic overestimates.")


@pytest.mark.slow
@settings(max_examples=600)
@given(any_layout, st.sampled_from(["manhattan", "octile"]), st.sampled_from([1, 1.5, 3, 10]))
def test_the_reason_given_for_a_longer_path_is_one_that_the_audit_finds(layout, heuristic, weight):
    run = Run(layout.searched_with(heuristic=heuristic, weight=weight))
    best, found = shortest_cost(run), finish(audit(run.layout))
    words = f"{ending(run, best).detail} {verdict(run, best)}".lower()
    assert found.overestimated or "overestimates" not in words
    assert found.inconsistent or "not consistent" not in words


def test_no_caption_says_which_cell_is_next():
    run = Run(opening.from_file(INPUTS / "runner-up.txt").layout()).finish()
    words = caption(run, run.state.seek(6), None).detail
    assert words == "That is the lowest f; the runner-up was 0,0, with 6."


@settings(max_examples=150)
@given(any_layout, st.sampled_from(["astar", "dijkstra"]), st.sampled_from(TIES))
def test_with_a_consistent_estimate_a_shortest_path_always_has_an_open_cell(layout, method, ties):
    """And its f is no higher than that path's cost, which is A*'s About page and first lesson."""
    run = Run(layout.searched_with(algorithm=method, ties=ties)).finish()
    to_go, best = distances_to_goal(layout), shortest(layout)
    for cursor, event in enumerate(run.timeline if run.found else ()):
        if event.kind in (EXPAND, GOAL):
            on_one = [
                e for e in waiting(run, cursor) if in_steps(e.g) + to_go[e.node] < best + 1e-9
            ]
            assert min(in_steps(e.f) for e in on_one) <= best + 1e-9
        if "a cheaper route may still" in caption(run, run.state.seek(cursor + 1), None).detail:
            assert event.f < run.state.values(layout.grid.node(layout.goal)).g


@settings(max_examples=200)
@given(any_layout, st.sampled_from(list(HEURISTICS)), st.sampled_from([0.5, 0.75, 1, 2]))
def test_where_no_counterexample_is_said_to_exist_the_estimate_is_consistent(layout, name, weight):
    layout = layout.searched_with(heuristic=name, weight=weight)
    if reason := counterexample.why_impossible(layout):
        assert not finish(audit(layout)).inconsistent
        assert name == "none" or f"With {layout.settings.moves}-way moves" in reason


@settings(max_examples=150)
@given(any_layout, st.integers(0, 2**32))
def test_landmarks_stay_safe_when_walls_are_added(layout, seed):
    lower_bound = finish(prepare(layout.searched_with(heuristic="alt"))).lower_bound
    cells = np.argwhere(np.random.default_rng(seed).random(layout.grid.cells.shape) < 0.2)
    walled = edits.paint(layout, [(x, y) for y, x in cells.tolist()], WALL)
    problem = GridProblem(walled, lower_bound=lower_bound)
    for node, true in enumerate(distances_to_goal(walled)):
        assert in_steps(problem.estimate(node)) <= true + 1e-9


def test_but_not_when_one_is_erased():
    layout = typed("S#G/.#./...", heuristic="alt")
    lower_bound, opened = finish(prepare(layout)).lower_bound, edits.clear_walls(layout)
    assert in_steps(GridProblem(opened, lower_bound=lower_bound).estimate(0)) > shortest(opened)


def test_a_falling_weight_has_one_name_everywhere():
    layout = typed("S.G", algorithm="ara")
    run = Run(layout).finish()
    rounds = [run.timeline.milestones[p].figures["weight"] for p in run.timeline.places(Kind.ROUND)]
    assert rounds == [3, 2.5, 2, 1.5, 1]
    assert describe(layout) == "ARA* (3→1 × Manhattan)"
    labels = [row.label for row in heuristic_rows(layout)]
    assert labels[2:] == ["3→1 × Manhattan", "2→1 × Manhattan"]
    assert asides(run) == ["weight 3→1"] and fill("$weight", figures(run, None)) == "3"
    assert finish(audit(layout.searched_with(weight=2))).subject == "2 × Manhattan"


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["astar", "bidirectional", "jps", "ara", "ida", "dstar-lite"])
@settings(max_examples=100)
@given(layouts(6, rules=RULES), st.sampled_from([1, 2]))
def test_a_heuristic_from_the_library_earns_a_bound_only_by_being_checked(
    small_budget, monkeypatch, algorithm, layout, weight
):
    monkeypatch.setitem(
        HEURISTICS, "wild", GridHeuristic("Wild", "", distance=lambda x, y: x % 3 * 4 * UNIT)
    )
    monkeypatch.setitem(
        HEURISTICS, "tame", GridHeuristic("Tame", "", distance=lambda x, y: x * UNIT)
    )
    wild, tame = (
        solved(layout, algorithm=algorithm, heuristic=name, weight=weight)
        for name in ("wild", "tame")
    )
    assert tame["bound"] == (1 if algorithm == "ara" else weight)
    for result in (wild, tame):
        if result["path"] and result["bound"]:
            assert result["cost"] <= result["bound"] * shortest(layout) + 1e-9
    assert counterexample.why_impossible(layout.searched_with(heuristic="tame")) is None


@pytest.mark.parametrize("algorithm", ["astar", "bfs"])
def test_a_plain_method_keeps_to_its_budget(monkeypatch, algorithm):
    monkeypatch.setitem(
        GRIDS.methods.own,
        algorithm,
        replace(GRIDS.methods.get(algorithm), budget=lambda layout: 50),
    )
    run = Run(opening.preset("walls").layout({"algorithm": algorithm})).finish()
    assert run.outcome == OverBudget(50)


def test_only_the_flags_are_named_by_colour_and_they_keep_it_in_every_theme():
    files = [
        *ROOT.glob("layouts/**/*.t*"),
        *(file for file in ROOT.glob("core/**/*.py") if "formats" not in file.parts),
        *ROOT.glob("game/kiosk/*.py"),
    ]
    words = " ".join(file.read_text("utf-8") for file in files)
    assert not re.findall(
        r"(?i)\b(yellow|blue|purple|orange|pale|darker|lighter|grey cells)\b", words
    )
    assert not re.findall(r"(?i)\b(?:green|red) (?!flag|one)\w+|on the (?:left|right)", words)
    for theme in THEMES.values():
        start, goal = (360 * colorsys.rgb_to_hsv(*colour)[0] for colour in (theme.path, theme.goal))
        assert 120 < start < 165 and goal < 10


def test_what_is_said_to_be_usual_is():
    tally = Counter()
    for seed in range(40):
        layout = generate(["scatter", "caves", "rooms"][seed % 3], seed=seed).searched_with(moves=8)

        def work(**changes):
            return solved(layout, **changes)["expanded"]  # noqa: B023

        afresh = sum(work(weight=weight) for weight in weights(1))
        tally["ARA* is between one A* and all afresh"] += work() <= work(algorithm="ara") < afresh
        tally["jump points expand far fewer"] += work(algorithm="jps") < work() * 0.7
        tally["D* Lite's first plan is more work"] += work(algorithm="dstar-lite") > work()
        tally["greedy is less work"] += work(algorithm="greedy") < work()
        tally["two floods cover less"] += work(algorithm="bidirectional", heuristic="none") < work(
            heuristic="none"
        )
        tally["the higher estimate is the better guide"] += work() <= work(heuristic="chebyshev")
    assert {claim: count for claim, count in tally.items() if count <= 20} == {}


@settings(max_examples=200)
@given(layouts(10, terrain=True, rules=RULES), st.integers(0, 2**32))
def test_a_repair_expands_a_cell_at_most_twice(layout, seed):
    run = Run(layout.searched_with(algorithm="dstar-lite")).finish()
    moves = run.timeline.places(Kind.MOVE)
    if len(moves) > 2:
        cells = np.argwhere(np.random.default_rng(seed).random(layout.grid.cells.shape) < 0.15)
        grid = edits.paint(layout, [(x, y) for y, x in cells.tolist()], WALL).grid
        run = run.with_change(1, grid).finish()
        repair = list(run.timeline)[slice(*milestones.repair_span(run, 1))]
        assert max(Counter(e.node for e in repair if e.kind in EXPANDING).values(), default=0) <= 2


def test_the_first_lessons_flood_misses_no_nearer_cell():
    run = Run(page("diamond", 4).layout).finish()
    assert 0 < run.expanded < run.layout.grid.open_count - 1
    assert min(e.f for e in waiting(run, len(run.timeline))) >= run.found.cost


def test_the_trap_is_filled_level_by_level_before_the_search_gets_out():
    run = Run(page("trap", 1).layout)
    order = expanded_cells(run)
    inside = [order.index((x, y)) for x in range(8, 17) for y in range(5, 13)]
    assert max(inside) < min(i for i, (x, y) in enumerate(order) if x > 7 and not 4 < y < 13)
    levels = [event.f for event in run.timeline if event.kind == EXPAND]
    assert levels == sorted(levels)


def test_where_the_goal_waits_other_cells_have_a_lower_f():
    first = page("goal-and-ties", 1)
    run = Run(first.layout).finish()
    goal = first.layout.grid.node(first.layout.goal)
    assert min(waiting(run, pause_after(run, first.after)), key=lambda e: e.f).node != goal


def test_walls_take_the_estimate_from_nearly_always_exact_to_mostly_too_low():
    shares = []
    for number in (1, 3):
        found = finish(audit(page("density", number).layout))
        shares.append(np.mean((found.estimate == found.true)[found.levels > 0]))
    assert shares[0] > 0.85 and shares[1] < 0.25


def test_stopped_early_only_the_anytime_search_has_a_path():
    layout = page("anytime", 2).layout
    run = Run(layout).finish()
    first = run.timeline.expanded(0, run.timeline.places(Kind.PATH)[0])
    assert first < solved(layout, algorithm="astar")["expanded"]


def test_a_figure_is_filled_in_before_any_script():
    assert fill("$steps步 $stepsшагов $steps_x", {"steps": "7"}) == "7步 7шагов $steps_x"
