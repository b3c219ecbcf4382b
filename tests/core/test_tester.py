"""The tester's verdicts on our corpus, with fewer trials than a user gets."""

import time
from itertools import islice

import pytest

from core.files import layout_text
from core.tester import samples
from core.tester.examination import examine
from core.tester.parting import Parting
from core.tester.trials import Moves, shortest
from tests.searches import EXPECTED
from tests.support import ROOT, solved

SEARCHES = ROOT / "tests" / "searches"
LEFT_TO_THE_BENCHMARK = {
    *("idle_closed_check", "waits_for_ever", "stale_place", "manhattan_eight", "f_as_g"),
    *("squared", "squared_array", "euclid_king", "never_improves", "graph_last_step", "greedy"),
    *("only_the_goal", "misses_last_row", "fixed_size", "graph_never_improves", "doubled"),
    *("ignored_priority", "points", "four_numbers", "one_corner", "visited_as_path", "wraps"),
    *("plain", "occupancy"),  # The command's own tests use these two.
}
"""These need seconds each, to wait or to find enough failures."""


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - LEFT_TO_THE_BENCHMARK))
def test_the_verdict_and_the_cause(name):
    verdict, cause = EXPECTED[name]
    report = examine(
        SEARCHES / f"{name}.py", "", {"trials": 40 if verdict == "right" else 100}, time.monotonic
    )
    result = report.result()
    assert result["verdict"] == verdict
    assert cause in result["cause"] if cause else result["cause"] is None
    if verdict != "right":
        assert solved(layout_text.read(result["layout"]).layout())["cost"] == result["expected"]
        assert len(report.trial.nodes) <= 12
    parting = Parting(report)
    assert all(parting.caption(step).head for step in range(parting.length + 1))


@pytest.mark.parametrize("moves", [Moves(), Moves(8), Moves(8, "one", 1), Moves(8, "always")])
def test_a_trial_costs_what_the_lab_says_that_its_layout_does(moves):
    for trial in (*islice(samples.mazes(), 0, 300, 5), *islice(samples.networks(), 0, 90, 5)):
        cost = solved(layout_text.read(trial.text(moves)).layout())["cost"]
        assert shortest(trial, moves) == pytest.approx(float("inf") if cost is None else cost)


def test_every_networks_heuristic_is_consistent_however_it_is_simplified():
    for whole in islice(samples.networks(), 60):
        for each in (whole, whole.unweighted(), *whole.simpler()):
            assert all(abs(each.h[a] - each.h[b]) <= cost for (a, b), cost in each.edges.items())
            assert each.h[each.goal] == 0
