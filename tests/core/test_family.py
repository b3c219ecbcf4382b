"""Every method, held against SciPy."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis.audit import audit
from core.analysis.race import Race
from core.errors import LabError
from core.files.opening import preset
from core.jobs import finish
from core.replay.marks import MEANINGS, OPENS, SECOND_LAYER, Mark
from core.runs import milestones
from core.runs.run import Run
from core.search.anytime import weights
from core.search.events import Event, Kind
from core.search.order import PriorityQueue
from core.search.outcome import OverBudget, Refused
from core.spaces.grid.generators import generate
from core.spaces.grid.heuristics import HEURISTICS
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import Grid
from core.teaching.narration import caption, ending, status
from tests.support import (
    GRID_METHODS,
    RULES,
    TIES,
    in_steps,
    layouts,
    shortest,
    solved,
    typed,
    walked,
)

SHORTEST = ["astar", "dijkstra", "bidirectional", "jps", "ara", "ida", "dstar-lite"]
every_method = pytest.mark.parametrize("algorithm", GRID_METHODS)
FORMULAS = [name for name in HEURISTICS if name != "alt"]
WEIGHTS = st.sampled_from([0, 0.5, 1, 1, 1, 1, 1.1, 2, 10])


def cells_of(layout, nodes):
    return [layout.grid.cell(node) for node in nodes]


def reached(run, kind):
    return [run.timeline.milestones[place] for place in run.finish().timeline.places(kind)]


@pytest.mark.slow
@every_method
@settings(max_examples=300)
@given(st.data(), WEIGHTS, st.sampled_from(TIES))
def test_a_walkable_path_within_the_bound(small_budget, algorithm, data, weight, ties):
    side = 5 if algorithm in ("ida", "iddfs") else 14
    layout = data.draw(layouts(side, terrain=algorithm != "jps", rules=RULES))
    heuristic = data.draw(st.sampled_from(FORMULAS if algorithm == "dstar-lite" else [*HEURISTICS]))
    result = solved(layout, algorithm=algorithm, heuristic=heuristic, weight=weight, ties=ties)
    best = shortest(layout)
    if algorithm not in ("ida", "iddfs") or result["status"] != "limit":
        assert result["status"] == ("found" if math.isfinite(best) else "unreachable")
    if result["path"]:
        assert walked(layout, result["path"]) == pytest.approx(result["cost"])
        assert result["bound"] is None or result["cost"] <= result["bound"] * best + 1e-9


@pytest.mark.parametrize(("moves", "corners"), RULES)
def test_jump_points_miss_no_shortest_path_among_many_walls(moves, corners):
    for seed in range(150):
        layout = generate("scatter", (24, 16), seed, 0.05 + seed % 7 * 0.05)
        layout = layout.searched_with(moves=moves, corners=corners, ties=TIES[seed % 2])
        jumped = solved(layout, algorithm="jps", heuristic=[None, "none"][seed % 3 == 0])
        assert jumped["cost"] == solved(layout)["cost"]


@every_method
def test_start_equals_goal(algorithm):
    result = solved(GridLayout(Grid.empty(3, 3), (1, 1), (1, 1)), algorithm=algorithm)
    assert [result[key] for key in ("cost", "steps", "expanded", "path")] == [0, 0, 0, [[1, 1]]]


@every_method
def test_bounds(algorithm):
    def bound(**changes):
        return Run(typed("S../..G", algorithm=algorithm, **changes)).bound

    sure = algorithm in SHORTEST
    assert bound() == (1 if sure or algorithm in ("bfs", "iddfs") else None)
    assert bound(moves=8) == (1 if sure else None)
    if sure and algorithm != "dijkstra":
        assert bound(moves=8, heuristic="manhattan") == math.sqrt(2)
        assert bound(weight=2) == (1 if algorithm == "ara" else 2)


@pytest.mark.parametrize("heuristic", [None, "none"])
def test_the_first_meeting_is_not_the_end(heuristic):
    layout = typed("S#../.#../...G", moves=8, corners="one", heuristic=heuristic)
    assert solved(layout, algorithm="bidirectional")["cost"] == pytest.approx(4.414, abs=1e-3)


@pytest.mark.parametrize(
    ("rows", "changes", "cause"),
    [
        ("S2G", {"algorithm": "jps"}, "terrain"),
        ("S.G", {"algorithm": "dstar-lite", "heuristic": "alt"}, "landmarks"),
    ],
)
def test_a_refusal_says_why_and_claims_nothing(rows, changes, cause):
    run = Run(typed(rows, **changes))
    assert isinstance(run.outcome, Refused) and run.bound is None
    assert cause in ending(run, None).detail
    with pytest.raises(LabError, match=cause):
        run.result()


def test_work_that_explodes_ends_at_its_budget(small_budget):
    run = Run(preset("walled-off").layout({"algorithm": "ida"})).finish()
    assert run.outcome == OverBudget(5000) and len(run.timeline) == 5000
    assert [run.result()[key] for key in ("status", "cost", "path")] == ["limit", None, []]
    assert "there may still be a path" in ending(run, None).detail


def test_ida_raises_its_threshold_and_remembers_one_route():
    run = Run(typed("...../.S#G./..#../.....", algorithm="ida"))
    assert [in_steps(begun.cost) for begun in reached(run, Kind.ROUND)] == [2, 4]
    held = [run.state.seek(cursor).count(Mark.OPEN) for cursor in range(len(run.timeline) + 1)]
    assert max(held) == run.found.steps == reached(run, Kind.DONE)[0].figures["held"]
    start = run.layout.grid.node(run.layout.start)
    assert run.state.visits_to(start) == 2 and run.state.seek(2).visits_to(start) == 1
    run.state.seek(10**9)
    assert run.state.visits[start] == 2 and run.state.seek(2).visits[start] == 1


@settings(max_examples=200)
@given(layouts(16, terrain=True, rules=RULES), st.sampled_from(FORMULAS), WEIGHTS)
def test_each_anytime_path_is_within_the_bound_it_showed(layout, heuristic, weight):
    run = Run(layout.searched_with(algorithm="ara", heuristic=heuristic, weight=weight))
    paths, best = reached(run, Kind.PATH), shortest(layout)
    assert len(paths) == (len(weights(weight)) if math.isfinite(best) else 0)
    for path in paths:
        cost = walked(layout, cells_of(layout, path.path))
        assert cost == pytest.approx(in_steps(path.cost))
        assert cost <= path.figures["bound"] * best + 1e-9
    assert [p.cost for p in paths] == sorted((p.cost for p in paths), reverse=True)


def test_anytime_rounds_reuse_earlier_work():
    layout = preset("detour").layout()
    afresh = sum(solved(layout, weight=weight)["expanded"] for weight in weights(1))
    assert solved(layout, algorithm="ara")["expanded"] < afresh / 2


@settings(max_examples=400)
@given(
    layouts(terrain=True, rules=RULES),
    st.sampled_from(FORMULAS),
    WEIGHTS,
    st.integers(0, 2**32),
)
def test_after_any_edits_the_robots_plan_is_as_good_as_a_fresh_one(layout, heuristic, weight, seed):
    layout = layout.searched_with(algorithm="dstar-lite", heuristic=heuristic, weight=weight)
    rng, run = np.random.default_rng(seed), Run(layout).finish()
    bound, cursor = run.bound, 0
    for _ in range(6):
        moves = [place + 1 for place in run.timeline.places(Kind.MOVE) if place >= cursor]
        cursor = moves[min(rng.integers(3), len(moves) - 1)] if moves else len(run.timeline)
        if not (robot := milestones.robot_at(run, cursor)):
            break
        cells = milestones.layout_at(run, cursor).grid.cells.copy()
        painted = rng.random(cells.shape) < rng.choice([0.03, 0.15])
        for x, y in (layout.start, layout.goal):
            painted[y, x] = False
        cells[painted] = rng.choice([0, 0, 1, 1, 4], cells.shape)[painted]
        run = run.with_change(robot.figures["steps"], Grid(cells)).finish()
        again = Run(layout, changes=run.changes).finish()
        assert (list(run.timeline), run.outcome) == (list(again.timeline), again.outcome)
        assert run.expanded == again.expanded
        assert run.state.seek(10**9).marks.tolist() == again.state.seek(10**9).marks.tolist()
        cursor = milestones.repair_span(run, robot.figures["steps"])[1]
        here = replace(milestones.layout_at(run, cursor), start=layout.grid.cell(robot.node))
        best, plan = shortest(here), run.timeline.milestones.get(cursor - 1)
        assert math.isfinite(best) == bool(plan and plan.kind == Kind.PATH)
        if math.isfinite(best):
            cost = walked(here, cells_of(here, plan.path[robot.figures["steps"] :]))
            assert cost == pytest.approx(in_steps(plan.cost)) and cost <= bound * best + 1e-9


def test_a_repair_is_counted_against_real_fresh_searches():
    layout = preset("walls").layout({"algorithm": "dstar-lite"})
    run = Run(layout).finish()
    robot, (x, y) = reached(run, Kind.MOVE)[5], layout.grid.cell(run.found.path[7])
    cells = layout.grid.cells.copy()
    cells[y, x] = 0
    run = run.with_change(5, Grid(cells))
    while len(plans := run.timeline.places(Kind.PATH)) < 2:
        run.advance()
    figures = run.timeline.milestones[plans[1]].figures
    said = [run.guide.explain(run.moment(run.state.seek(plans[1] + 1))).detail]
    assert list(figures) == ["expanded"]  # The new plan does not wait for two whole searches.
    said.append(caption(run.finish(), run.state.seek(plans[1] + 1), None).detail)
    assert said[1].startswith(said[0].removesuffix(".") + "; searching afresh")
    here = replace(layout, grid=Grid(cells), start=layout.grid.cell(robot.node))
    assert figures["expanded"] == run.timeline.expanded(*milestones.repair_span(run, 5))
    assert figures["expanded"] < figures["afresh"] == solved(here)["expanded"]
    assert figures["astar"] == solved(here, algorithm="astar")["expanded"]
    assert run.bound is None


@settings(max_examples=300)
@given(layouts(terrain=True, rules=RULES), st.lists(st.integers(0, 143), max_size=3))
def test_landmarks_are_consistent_on_terrain_and_never_worse(layout, picks):
    cells = tuple(layout.grid.cell(pick % layout.grid.size) for pick in picks)
    found = finish(audit(layout.searched_with(heuristic="alt", landmarks=cells)))
    assert (found.overestimated, found.inconsistent) == (0, 0)
    assert (found.estimate >= finish(audit(layout)).estimate).all()


def test_a_landmark_on_the_goal_is_exact_and_its_preparation_is_stated_apart():
    layout = preset("u-trap").layout()
    layout = layout.searched_with(heuristic="alt", landmarks=(layout.goal,))
    result = solved(layout)
    assert finish(audit(layout)).closeness == 1
    assert (result["expanded"], result["prepared"]) == (result["steps"], layout.grid.open_count)


def test_a_race_charges_for_scans():
    layout = preset("walls").layout({"moves": 8})
    race = Race(layout, [replace(layout.settings, algorithm=name) for name in ("astar", "jps")])
    while not race.done:
        race.advance()
    plain, jumps = (lane.run for lane in race.lanes)
    assert jumps.expanded < plain.expanded and jumps.scanned > 0
    assert [lane.work for lane in race.lanes] == [plain.expanded, jumps.expanded + jumps.scanned]


@every_method
@settings(max_examples=12)
@given(layouts(7, rules=RULES))
def test_every_event_has_a_caption_a_line_and_a_state(small_budget, algorithm, layout):
    run = Run(layout.searched_with(algorithm=algorithm)).finish()
    guide, count = run.guide, min(len(run.timeline), 400)
    layers, seen, size = ({}, {}), [], 0
    for cursor in range(1, count + 1):
        state, event = run.state.seek(cursor), run.timeline[cursor - 1]
        assert caption(run, state, None).head and "None" not in status(run, state)
        assert max(guide.lines[event.kind]) <= len(guide.code)
        if event.kind == Kind.ROUND:
            faded = (node for node, m in layers[0].items() if m in (Mark.EXPANDED, Mark.ASIDE))
            layers[0].update(dict.fromkeys(faded, Mark.EARLIER))
        if mark := MEANINGS[event.kind].mark:
            layers[mark in SECOND_LAYER][event.node] = mark
        size += int(OPENS[event.kind])
        assert size == state.count(Mark.OPEN) + state.count(Mark.OPEN_BACK)
        seen.append([max(each.get(n, 0) for each in layers) for n in range(layout.grid.size)])
        assert state.marks.tolist() == seen[-1]
    for cursor in (count // 2 or 1, count, 1):
        assert run.state.seek(cursor).marks.tolist() == seen[cursor - 1]


@pytest.mark.parametrize(
    ("ties", "order"), [("larger-g", [9, 2, 3, 1]), ("smaller-g", [9, 1, 2, 3])]
)
def test_the_open_set_gives_the_lowest_f_then_goes_by_g_then_by_node(ties, order):
    open_set = PriorityQueue(ties)
    for node, g, f in [(3, 4, 6), (1, 2, 6), (9, 3, 7), (2, 4, 6), (9, 1, 5)]:
        open_set.put(Event(Kind.OPEN, node, g, f - g, f, -1))
    assert [open_set.take().node for _ in order] == order and not open_set.waiting


@pytest.mark.parametrize("algorithm", ["bidirectional", "jps", "ara"])
@pytest.mark.parametrize("ties", TIES)
def test_a_relative_breaks_ties_as_it_is_told(algorithm, ties):
    layout = generate("scatter", (14, 9), 3, 0.15).searched_with(algorithm=algorithm, ties=ties)
    run = Run(layout).finish()
    for index, event in enumerate(run.timeline):
        if event.kind == Kind.EXPAND:
            waiting = [run.timeline[int(i)] for i in run.state.seek(index).events(Mark.OPEN)]
            tied = [other.g for other in waiting if other.f == event.f]
            assert event.g == (max if ties == "larger-g" else min)(tied)


def test_landmarks_picked_for_one_region_are_not_used_in_another():
    left = typed("S..#.../.#.#.#./..G#...", heuristic="alt")
    right = replace(left, start=(4, 0), goal=(6, 2))
    for layout, columns in ((left, {0, 2}), (right, {4, 6}), (left, {0, 2})):
        assert {x for x, _ in Run(layout).finish().preparation.landmarks} == columns
