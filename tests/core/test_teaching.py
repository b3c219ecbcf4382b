import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis import counterexample
from core.analysis.audit import audit
from core.analysis.comparison import excess
from core.analysis.race import Race
from core.analysis.yardstick import shortest_cost
from core.errors import LabError
from core.files.opening import preset
from core.jobs import finish
from core.methods.guides.moment import Moment
from core.replay.lineup import lineup
from core.replay.marks import Mark
from core.runs.run import Run
from core.search.events import EXPAND, GOAL, IMPROVE, Kind
from core.spaces.grid import counterexamples
from core.spaces.grid.cost import UNIT
from core.spaces.grid.layout import GridSettings
from core.teaching.narration import caption
from tests.support import RULES, distances_to_goal, events, layouts, shortest, steps_from, typed

FORMULAS = {
    "none": lambda dx, dy: 0,
    "euclidean": math.hypot,
    "manhattan": lambda dx, dy: dx + dy,
    "octile": lambda dx, dy: max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy),
    "chebyshev": max,
}


def said(run, cursor):
    return " ".join(caption(run, run.finish().state.seek(cursor), None)[:2])


def raced(layout, *entrants):
    race = Race(layout, entrants)
    while not race.done:
        race.advance()
    return race


@pytest.mark.slow
@settings(max_examples=400)
@given(
    layouts(9, terrain=True, rules=RULES),
    st.sampled_from(list(FORMULAS)),
    st.sampled_from([0.5, 1, 1, 1.25, 2]),
)
def test_the_audit_agrees_with_scipy(layout, heuristic, weight):
    layout = layout.searched_with(heuristic=heuristic, weight=weight)
    grid, true, found = layout.grid, distances_to_goal(layout), finish(audit(layout))
    nodes = np.flatnonzero(np.isfinite(true)).tolist()

    def h(cell):
        return weight * FORMULAS[heuristic](
            *(abs(a - b) for a, b in zip(cell, layout.goal, strict=True))
        )

    def drops(cell):
        return any(h(cell) > cost + h(there) + 1e-9 for there, cost in steps_from(layout, cell))

    assert found.reachable == len(nodes)
    assert found.true[nodes] / UNIT == pytest.approx(true[nodes])
    assert np.flatnonzero(found.over).tolist() == [
        n for n in nodes if h(grid.cell(n)) > true[n] + 1e-9
    ]
    assert np.flatnonzero(found.drops).tolist() == [n for n in nodes if drops(grid.cell(n))]


def test_the_audit_explains_a_cell_with_its_numbers():
    found = finish(audit(typed("S./.G", moves=8, heuristic="manhattan")))
    assert found.explain(found.worst) == (
        "At 0,0 the heuristic is 2 and the true cost 1.41, so it is 0.59 too high. "
        "The step to 1,1 costs 1.41, yet the heuristic falls by 2."
    )


@pytest.mark.parametrize(
    "chosen",
    [
        GridSettings(weight=2),
        GridSettings(weight=1.2),
        GridSettings(8, heuristic="manhattan"),
        GridSettings(algorithm="bfs"),
    ],
)
def test_a_counterexample_is_real_and_cannot_be_shrunk(chosen):
    layout = finish(counterexample.find(like := typed("SG").but(settings=chosen)))
    assert layout.settings == chosen and layout == finish(counterexample.find(like))
    assert Run(layout).result()["cost"] > shortest(layout) + 1e-6
    for smaller in counterexamples.simpler(layout):
        run = Run(smaller)
        assert excess(run, shortest_cost(run)) == 0


def test_an_admissible_estimate_has_no_counterexample():
    with pytest.raises(LabError, match="never overestimates"):
        finish(counterexample.find(typed("SG", moves=8, heuristic="euclidean")))


@settings(max_examples=150)
@given(
    layouts(7, terrain=True, rules=RULES),
    st.sampled_from(["astar", "dijkstra", "bfs"]),
    st.sampled_from(["larger-g", "smaller-g", "name", "first"]),
)
def test_the_open_set_is_listed_in_the_order_it_is_taken(layout, algorithm, ties):
    run = Run(layout.searched_with(algorithm=algorithm, ties=ties))
    for index, event in enumerate(events(run)):
        if event.kind in (EXPAND, GOAL):
            first = lineup(run.state.seek(index), run.guide.queue_order(ties))[0]
            assert run.timeline[int(first)].node == event.node


def test_captions_give_the_real_numbers_and_the_rule_that_decided():
    run = Run(typed("S../.../..G"))
    assert said(run, 2) == "Expanded 0,0: f = 0 + 4 = 4. It was the only open cell."
    assert said(run, 3) == "Opened 1,0. First reached from 0,0: g = 0 + 1 = 1, and f = 1 + 3 = 4."
    assert said(run, 5).endswith("with 0,1 on g too; the smaller y wins.")
    assert said(run, 8).endswith("on g too; the smaller y wins.")
    assert "the larger g wins: 3 against 2 at 1,1" in said(run, 10)
    assert "the smaller x wins" in said(Run(typed(".S./##./##G", heuristic="none")), 5)
    assert "f = 0 + 1.5 × 4 = 6" in said(Run(typed("S../.../..G", weight=1.5)), 1)


def test_captions_say_why_the_search_goes_on_and_why_a_cell_is_improved():
    run = Run(typed("goal: 4,1/...../S.#.5/.....", moves=8))
    texts = [said(run, cursor) for cursor in range(1, len(events(run)))]
    assert any("The goal is open at g = 10.49" in text for text in texts)
    assert any("g = 4.41 + 5 = 9.41, down from 10.49" in text for text in texts)


def test_with_no_path_the_nearest_reachable_cell_is_named():
    run = Run(preset("walled-off").layout({"goal": (26, 10)})).finish()
    assert run.nearest == (29, 10)
    assert "29,10" in said(run, len(run.timeline))


def test_a_race_runs_at_one_expansion_a_tick():
    race = raced(preset("walls").layout(), GridSettings(), GridSettings(algorithm="dijkstra"))
    assert race.ticks == 452
    for tick in (0, 1, 50, 134, 135, 452):
        for lane, total in zip(race.lanes, (134, 452), strict=True):
            state = lane.run.state.seek(lane.cursor(tick))
            assert state.expanded == min(tick, total)
            assert lane.sizes[min(tick, total)] == state.count(Mark.OPEN)
    assert " ".join(race.verdict()[:2]) == (
        "A* (Manhattan) wins in 134 ticks. Dijkstra needs 452. Every path found is a shortest one."
    )


def test_a_verdict_checks_paths_even_when_no_lane_can_vouch_for_one():
    race = raced(preset("detour").layout(), GridSettings(weight=2), GridSettings(weight=2))
    assert "tie in 136 ticks" in race.verdict().head and "by 10" in race.verdict().detail
    assert race.first_difference() is None


def test_the_first_difference():
    race = raced(typed("S../.../..G"), GridSettings(), GridSettings(ties="smaller-g"))
    assert race.first_difference() == 3


def test_moment_finds_the_values_before_an_improvement():
    run = Run(preset("walls").layout())
    index = next(i for i, event in enumerate(events(run)) if event.kind == IMPROVE)
    assert Moment(run.layout, run.state.seek(index + 1)).before.kind == Kind.OPEN
