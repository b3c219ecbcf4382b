"""Graphs under every method and convention, held to a naive search and to NetworkX."""

import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis import counterexample
from core.analysis.audit import audit
from core.analysis.race import Race
from core.analysis.yardstick import shortest_cost
from core.errors import LabError
from core.files.opening import preset
from core.jobs import finish
from core.layout import Settings
from core.methods.catalog import METHODS
from core.runs import milestones
from core.runs.run import Run
from core.search.events import EXPAND, GOAL, Kind
from core.search.rules import GOAL_TESTS, REVISITS, TIES
from core.spaces.choosing import methods_for
from core.spaces.graph import edits
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.generators import generate
from core.spaces.graph.model import Edge
from core.teaching import readings
from core.teaching.narration import caption, ending
from tests.graphs import graphs, naive
from tests.support import RULES, layouts, shortest, solved, typed, walked

ONE_LOOP = ["astar", "dijkstra", "greedy", "bfs", "dfs"]
conventions = st.fixed_dictionaries(
    {
        "weight": st.sampled_from([1, 1, 2, 0.5]),
        "ties": st.sampled_from(TIES),
        "revisit": st.sampled_from(REVISITS),
        "goal_test": st.sampled_from(GOAL_TESTS),
    }
)


@pytest.fixture
def short_budget(monkeypatch):
    for key, method in METHODS.items():
        monkeypatch.setitem(METHODS, key, replace(method, budget=lambda layout: 600))


def expanded(run):
    moment = run.finish().moment(run.state)
    return [moment.name(event.node) for event in run.timeline if event.kind == EXPAND]


@pytest.mark.parametrize(
    ("name", "options", "order", "cost", "bound"),
    [
        ("romania", {}, "Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti", 418, 1),
        ("romania", {"algorithm": "greedy"}, "Arad, Sibiu, Fagaras", 450, None),
        (
            "romania",
            {"start": "Lugoj"},
            "Lugoj, Mehadia, Drobeta, Craiova, Timisoara, Pitesti",
            504,
            1,
        ),
        (
            "romania",
            {"start": "Lugoj", "revisit": "always"},
            "Lugoj, Mehadia, Lugoj, Drobeta, Craiova, Timisoara, Mehadia, Mehadia, Lugoj, Pitesti",
            504,
            1,
        ),
        ("second-thoughts", {}, "S, B, C, A", 10, None),
        ("second-thoughts", {"revisit": "cheaper"}, "S, B, C, A, C", 8, 1),
    ],
)
def test_presets_give_the_contracts_figures(name, options, order, cost, bound):
    run = Run(preset(name).layout(options))
    assert (", ".join(expanded(run)), run.result()["cost"], run.bound) == (order, cost, bound)


@pytest.mark.parametrize(
    ("name", "cure", "why"),
    [
        ("lure", {"algorithm": "astar"}, "it does not promise a short path"),
        ("too-soon", {"goal_test": "taken"}, "it stopped as soon as it reached the goal"),
        ("tunnel", {"heuristic": "none"}, "this heuristic overestimates"),
        ("second-thoughts", {"revisit": "cheaper"}, "this heuristic is not consistent"),
    ],
)
def test_a_preset_goes_wrong_as_its_note_says(name, cure, why):
    run = Run(layout := preset(name).layout())
    assert ending(run, shortest_cost(run)).detail.endswith(f"more than the shortest: {why}.")
    assert solved(layout, **cure)["bound"] == 1


def test_the_given_values_are_usual_only_for_their_own_goal():
    layout = preset("romania").layout()
    assert (layout.heuristic_used, layout.but(goal="Iasi").heuristic_used) == ("given", "none")


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ONE_LOOP)
@settings(max_examples=500)
@given(graphs(), conventions)
def test_every_convention_follows_a_naive_search(short_budget, algorithm, example, chosen):
    run = Run(example.layout(algorithm=algorithm, **chosen))
    order, path = naive(example, algorithm, **chosen)
    if path == "unfinished":
        assert expanded(run)[: len(order)] == order
    else:
        assert (expanded(run), run.result()["path"]) == (order, path)
        assert not path or run.result()["cost"] == float(example.walked(path))


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", methods_for(preset("romania").layout()))
@settings(max_examples=300)
@given(
    graphs(),
    conventions,
    st.sampled_from(["given", "given", "none", "euclidean", "manhattan", "alt"]),
)
def test_a_walkable_path_within_the_bound(short_budget, algorithm, example, chosen, heuristic):
    heuristic = "given" if (algorithm, heuristic) == ("dstar-lite", "alt") else heuristic
    result = solved(example.layout(algorithm=algorithm, heuristic=heuristic, **chosen))
    best = example.shortest()
    if result["status"] != "limit":
        assert (result["status"] == "found") == math.isfinite(best)
    if result["path"]:
        assert float(example.walked(result["path"])) == result["cost"]
        assert result["bound"] is None or result["cost"] <= result["bound"] * best + 1e-9


@settings(max_examples=500)
@given(graphs(), conventions)
def test_a_given_estimate_earns_exactly_the_contracts_bound(short_budget, example, chosen):
    earned = example.is_consistent() or (not example.too_high() and chosen["revisit"] != "never")
    bound = max(1, chosen["weight"]) if earned and chosen["goal_test"] == "taken" else None
    assert solved(example.layout(**chosen))["bound"] == bound


@settings(max_examples=300)
@given(graphs())
def test_the_audit_names_each_node_and_edge_at_fault(example):
    found = finish(audit(example.layout()))
    result, lines = found.result(), list(found.faults())
    assert set(result["too_high"]) == example.too_high()
    assert set(map(tuple, result["broken_edges"])) == example.broken_edges()
    assert (result["admissible"], result["consistent"]) == (
        not example.too_high(),
        example.is_consistent(),
    )
    assert len(lines) == len(example.too_high()) + len(example.broken_edges())
    assert not finish(audit(example.layout(heuristic="alt"))).inconsistent


def test_the_audits_words_for_a_graph():
    assert list(finish(audit(preset("tunnel").layout())).faults()) == [
        "Pit: h is 14.318, but the true cost is 6.",
        "Town: h is 12, but the true cost is 10.",
        "Pit → Gate costs 2, yet h falls from 14.318 to 3.162.",
    ]


@pytest.mark.parametrize("algorithm", ONE_LOOP)
@settings(max_examples=80)
@given(graphs(), conventions)
def test_captions_code_and_open_set_follow_the_convention(short_budget, algorithm, example, chosen):
    run = Run(example.layout(algorithm=algorithm, **chosen)).finish()
    early, code = chosen["goal_test"] == "reached", run.guide.code
    for index, event in enumerate(list(run.timeline)[:60]):
        run.state.seek(index)
        if event.kind == EXPAND or (event.kind == GOAL and not early):
            assert run.timeline[int(readings.waiting(run)[0][0])].node == event.node
        words = " ".join(caption(run, run.state.seek(index + 1), None)[:2])
        assert "cell" not in words and ("ends the search" not in words or early)
        assert readings.about(run, example.goal)[0].startswith(example.goal)
        line = code[readings.lit_lines(run)[0] - 1]
        if 0 < index < len(run.timeline) - 1 or (index and event.kind == GOAL):
            assert {EXPAND: "take", GOAL: "goal"}.get(event.kind, "open") in line


@pytest.mark.parametrize(
    ("ties", "taken", "why"),
    [
        ("larger-g", "Z", "the larger g wins: 2 against 1 at A"),
        ("name", "A", "the first name wins, over Z"),
        ("first", "Z", "it has waited longer than the entry for A"),
        ("route", "A", "by name, its route comes before the one to Z"),
    ],
)
def test_a_caption_names_the_tie_rule_that_decided(ties, taken, why):
    rows = "start: S/goal: G/S -> B 0/S -> Z 2/B -> A 1/A -> G 5/A h=1"
    run = Run(typed(rows, ties=ties)).finish()
    third = [i for i, event in enumerate(run.timeline) if event.kind == EXPAND][2]
    head, detail, _ = caption(run, run.state.seek(third + 1), None)
    assert head.startswith(f"Expanded {taken}") and detail.endswith(f"{why}.")


def test_the_code_shows_the_weight_and_the_conventions():
    code = Run(
        preset("romania").layout({"weight": 2, "revisit": "cheaper", "goal_test": "reached"})
    ).guide.code
    assert [line.strip() for line in code[2:8]] == [
        "take the node with the lowest f = g + 2 × h",
        "mark it expanded",
        "for each neighbour, even if expanded:",
        "if this route to it is cheaper:",
        "record g and parent, open it",
        "if it is the goal: that is the path",
    ]


def test_tree_search_with_loops_may_end_at_its_budget(short_budget):
    layout = typed("start: S/goal: G/S -- A/G -> S")
    statuses = [solved(layout, revisit=revisit)["status"] for revisit in REVISITS]
    assert statuses == ["unreachable"] * 3 + ["limit"]


@settings(max_examples=300)
@given(layouts(8, terrain=True, rules=RULES), conventions, st.sampled_from(ONE_LOOP))
def test_the_conventions_on_a_grid(layout, chosen, algorithm):
    chosen["ties"] = chosen["ties"].replace("route", "name")
    chosen["revisit"] = "never" if chosen["revisit"] == "never" else "cheaper"
    result = solved(layout, algorithm=algorithm, heuristic="manhattan", **chosen)
    assert bool(result["path"]) == math.isfinite(best := shortest(layout))
    if result["path"]:
        assert walked(layout, result["path"]) == pytest.approx(result["cost"])
        assert result["bound"] is None or result["cost"] <= result["bound"] * best + 1e-9


def test_reopening_repairs_an_inconsistent_estimate_on_a_grid():
    layout = typed("goal: 8,0/S33.99999/....#####", formula="4 * (dx + dy)")
    results = [solved(layout, revisit=revisit) for revisit in ("never", "cheaper")]
    assert [(each["cost"], each["bound"]) for each in results] == [(52, None), (50, 1)]


@settings(max_examples=300)
@given(graphs(free_edges=False), st.randoms(use_true_random=False), st.sampled_from([1, 1, 3]))
def test_a_robot_repairs_its_plan_as_edges_change(example, rng, weight):
    layout = example.layout(algorithm="dstar-lite", weight=weight)
    run, names = Run(layout).finish(), layout.graph.names
    for step in range(4):
        moves = run.timeline.places(Kind.MOVE)
        if step >= len(moves) or not (robot := milestones.robot_at(run, moves[step] + 1)):
            break
        edge = Edge(*rng.sample(names, 2), rng.randint(1, 9) * UNIT, rng.random() < 0.5)
        layout = rng.choice([edits.connect, edits.disconnect])(layout, edge)
        run = run.with_change(step, layout.graph).finish()
        plan = run.timeline.milestones.get(milestones.repair_span(run, step)[1] - 1)
        here = Run(layout.but(start=names[robot.node], settings=Settings("dijkstra"))).finish()
        assert bool(here.found) == bool(plan and plan.kind == Kind.PATH)
        if here.found and solved(layout, algorithm="astar")["bound"] == 1:
            assert plan.cost == here.found.cost


def test_jump_points_refuse_a_graph_and_a_straight_line_needs_places():
    with pytest.raises(LabError, match="^Jump points cannot search graphs.$"):
        solved(preset("romania").layout(), algorithm="jps")
    with pytest.raises(LabError, match="Euclidean needs a place for every node, and G has no at"):
        solved(typed("start: S/goal: G/S -- G/S at=1,1"), heuristic="euclidean")


@pytest.mark.parametrize(
    "chosen",
    [{"revisit": "never"}, {}, {"algorithm": "greedy"}, {"heuristic": "euclidean"}]
    + [{"algorithm": "dijkstra", "goal_test": "reached"}, {"algorithm": "bfs"}],
)
def test_a_counterexample_is_a_small_graph(chosen):
    run = Run(layout := finish(counterexample.find(preset("romania").layout(chosen))))
    assert run.result()["cost"] > solved(layout.but(settings=Settings("dijkstra")))["cost"]
    assert layout.graph.size <= 6
    assert chosen != {"revisit": "never"} or not finish(audit(layout)).overestimated


def test_dijkstra_has_no_counterexample():
    assert "There is none" in counterexample.why_impossible(
        preset("lure").layout({"algorithm": "dijkstra"})
    )


def test_a_race_of_a_tree_search_is_told_in_towns():
    layout = preset("romania").layout({"start": "Lugoj"})
    race = Race(layout, [Settings(), Settings(revisit="always")])
    while not race.done:
        race.advance()
    assert race.first_difference() == 3
    assert race.caption(3).detail.endswith("Drobeta; A* (Given, tree with loops) is at Lugoj.")
    last = race.lanes[0].work
    assert race.caption(last - 1).detail.startswith("A* (Given) is at ")
    assert race.caption(last).detail.startswith("A* (Given) ends after Pitesti;")


@pytest.mark.parametrize("size", [(2, 1), (1, 4), (5, 3), (9, 6)])
def test_a_generated_graph_is_joined_and_its_estimates_are_consistent(size):
    for seed in range(15):
        layout = generate(size, seed, seed % 3 / 2)
        assert layout == generate(size, seed, seed % 3 / 2)
        for heuristic in ("given", "euclidean"):
            found = finish(audit(layout.searched_with(heuristic=heuristic)))
            assert (found.reachable, found.inconsistent) == (size[0] * size[1], 0)


def test_a_seed_gives_the_same_graph_for_good():
    assert solved(generate((5, 3), 1))["path"] == ["S", "A", "D", "H", "K", "G"]
