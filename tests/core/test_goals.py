"""Several goals: ending at any one, and visiting them all."""

import json
import random
from itertools import pairwise, permutations
from math import inf

import networkx as nx
import pytest

from core.analysis.audit import audit
from core.analysis.comparison import heuristic_rows
from core.errors import EditError, LabError
from core.files import layout_text
from core.jobs import finish
from core.play.level import level_on
from core.runs.run import Run
from core.search.best_first import astar
from core.search.rules import Rules
from core.spaces import goals
from core.spaces.choosing import every_method, methods_for, objection
from core.spaces.graph import edits as graph_edits
from core.spaces.grid import edits, pieces
from core.spaces.grid.model import WALL
from core.spaces.grid.problem import GridProblem
from core.spaces.table import conversions, space_of
from core.teaching.narration import caption
from core.teaching.practice.marking import mark
from game.cli import main

EXAM = "start: S\ngoal: G1, G2\nS -> G1 5\nS -> A 1\nA -> G2 2\n"


def read(text, **options):
    return layout_text.read(text).layout(options)


def random_grid(dice, visit):
    width, height = dice.randint(3, 8), dice.randint(2, 6)
    marks = [dice.choice("......##39") for _ in range(width * height)]
    for index, at in enumerate(dice.sample(range(len(marks)), dice.randint(3, 6))):
        marks[at] = "G" if index else "S"
    rows = ["".join(marks[y * width :][:width]) for y in range(height)]
    return read(f"visit: {visit}\nmoves: {dice.choice([4, 8])}\n" + "\n".join(rows))


def random_graph(dice, visit):
    names = "ABCDEFGH"[: dice.randint(4, 8)]
    pairs = [pair for pair in permutations(names, 2) if dice.random() < 0.35]
    edges = "".join(f"{a} -> {b} {dice.randint(0, 9)}\n" for a, b in pairs)
    nodes = "".join(f"{n} h={dice.randint(0, 2)} at={dice.randint(0, 3)},0\n" for n in names)
    ends = ", ".join(dice.sample(names, dice.randint(2, 4)))
    return read(f"space: graph\nstart: A\ngoal: {ends}\nvisit: {visit}\n{edges}{nodes}")


def network(layout):
    plain = layout.with_goals([layout.goal]).searched_with(heuristic="none")
    problem, graph = finish(space_of(plain).problem(plain, None)), nx.DiGraph()
    for node in range(layout.ground.size):
        if layout.ground.is_open(layout.ground.place(node)):
            graph.add_node(node)
            graph.add_weighted_edges_from((node, *step) for step in problem.neighbours(node))
    return graph


def brute_force(layout, graph):
    """Try every goal or, to visit all, every order of them."""
    start, *ends = map(layout.ground.node, layout.flags)
    costs = dict(nx.all_pairs_dijkstra_path_length(graph))
    orders = permutations(ends) if layout.visit == "all" else zip(ends)
    return min(sum(costs[a].get(b, inf) for a, b in pairwise((start, *it))) for it in orders)


@pytest.mark.slow
@pytest.mark.parametrize("visit", ["any", "all"])
@pytest.mark.parametrize("make", [random_grid, random_graph])
def test_every_method_and_heuristic_against_brute_force(make, visit):
    solved = 0
    for seed in range(40):
        layout = make(dice := random.Random(seed), visit)
        graph, ends = network(layout), {*map(layout.ground.node, layout.goals)}
        best, heuristics = brute_force(layout, graph), [*space_of(layout).heuristics]
        tries = [{"heuristic": name} for name in heuristics] + [{"formula": "dx"}, {"weight": 2}]
        tries += [{"algorithm": key, "heuristic": dice.choice(heuristics)} for key in ("ara",) * 2]
        keys = methods_for(layout).keys() - {"iddfs", *["ida"] * (best == inf)}
        tries += [{"algorithm": key} for key in sorted(keys)]
        for settings in tries:
            if objection(own := layout.searched_with(**settings)):
                continue
            run = Run(own).finish()
            status = run.result()["status"]
            if status == "limit" and settings == {"algorithm": "ida"}:
                continue
            assert status == ("found" if best < inf else "unreachable"), (seed, settings)
            if not run.found:
                continue
            path, solved = list(run.found.path), solved + 1
            assert path[0] == layout.ground.node(layout.start) and path[-1] in ends
            assert nx.path_weight(graph, path, "weight") == run.found.cost >= best
            assert visit == "any" or (ends <= set(path) and path.count(path[-1]) == 1)
            assert run.found.cost <= (run.bound or inf) * best + 1 or not run.bound, (
                seed,
                settings,
            )
        assert Run(layout).finish().bound == 1 or layout.heuristic_used == "given"
    assert solved > 200


@pytest.mark.parametrize("make", [random_grid, random_graph])
@pytest.mark.parametrize("heuristic", ["spanning-tree", "best-order", "alt"])
def test_a_tours_heuristic_is_consistent_at_every_state(make, heuristic):
    for seed in range(15):
        layout = make(random.Random(seed), "all").searched_with(heuristic=heuristic)
        tour, state = Run(layout).finish().preparation.problem, 0
        while state < len(tour.ends):  # Asking for neighbours numbers every state in the end.
            for there, cost in () if tour.is_goal(state) else tour.neighbours(state):
                assert tour.estimate(state) <= cost + tour.estimate(there), seed
            state += 1


def test_the_best_order_is_exact_and_the_tree_beats_the_nearest_goal():
    layout = read("visit: all\nG..#...G\n...#.#..\nG...S#.G\n...#.#..\nG..#...G\n")
    runs = [Run(layout.but(settings=row.settings)).finish() for row in heuristic_rows(layout)]
    blind, nearest, tree, exact, _ = (run.expanded for run in runs)
    assert blind > nearest > tree > exact == runs[0].found.steps


def test_the_kernel_gives_the_coroutines_events():
    for seed in range(60):
        layout = random_grid(dice := random.Random(seed), "any")
        names = ["none", "euclidean", "octile", "chebyshev"]
        layout = layout.searched_with(heuristic=dice.choice(names))
        assert list(Run(layout).finish().timeline) == [
            *filter(None, astar(GridProblem(layout), Rules()))
        ]


@pytest.mark.parametrize("visit", ["any", "all"])
def test_a_method_follows_several_goals_or_is_not_offered(visit):
    for layout in (read("G.S..G", visit=visit), read(EXAM, visit=visit)):
        assert " ".join(methods_for(layout)) == "astar dijkstra bfs dfs greedy ara ida iddfs"
        for key in every_method().keys() - methods_for(layout).keys():
            with pytest.raises(LabError, match="needs a single goal|cannot search"):
                Run(layout.searched_with(algorithm=key)).result()


@pytest.mark.parametrize("visit", ["any", "all"])
@pytest.mark.parametrize("make", [random_grid, random_graph])
def test_saving_and_exporting_keep_every_goal(make, visit):
    for seed in range(30):
        layout = make(random.Random(seed), visit)
        if make is random_grid and seed % 2:  # A goal on terrain needs the key.
            layout = edits.paint(layout, [layout.goals[-1]], 5)
        assert read(layout_text.write(layout)) == layout == layout_text.draft_of(layout).layout()
        for suffix in {".csv", ".dot", ".graphml"} & space_of(layout).files.exports.keys():
            again = read(space_of(layout).files.exports[suffix].write(layout))
            assert again.flags == layout.flags and (again.visit == visit or suffix == ".csv")


def test_a_name_with_a_comma_is_one_goal():
    text = 'start: A\ngoal: B, C\nA -- "B, C" 5\nA -- B 1\nA -- C 2\n'
    assert read(text).goals == ("B, C",)
    both = read(text).with_goals("BC")
    assert read(layout_text.write(both)).goals == ("B", "C")


@pytest.mark.parametrize(
    "text",
    [
        "graph = {'S': {'G1': 5, 'A': 1}, 'A': {'G2': 2}}\nstart = 'S'\ngoals = ['G1', 'G2']",
        'digraph { start=S; goal="G1, G2"; edge [weight=1]; S -> A -> G2; S -> G1 [weight=5] }',
        EXAM.replace("G1, G2", "g2,g1,G2"),
    ],
)
def test_other_forms_have_several_goals(text):
    assert Run(read(text)).result()["path"] == ["S", "A", "G2"]


def solve(capsys, *arguments):
    status = main(["solve", *arguments, "--json"])
    printed = capsys.readouterr()
    return json.loads(printed.out) if status < 2 else printed.err


def test_the_option_may_be_repeated_and_replaces_the_files_goals(capsys, tmp_path):
    towns = ["romania", "--goal", "Craiova", "--goal", "Oradea"]
    assert solve(capsys, *towns)["cost"] == 146
    tour = solve(capsys, *towns, "--visit", "all")
    assert (tour["cost"], tour["order"], tour["bound"]) == (523, ["Oradea", "Craiova"], 1)
    (file := tmp_path / "exam.txt").write_text(EXAM)
    assert solve(capsys, str(file))["cost"] == 3
    assert solve(capsys, str(file), "--goal", "G1")["cost"] == 5
    assert "G1 and G2" in solve(capsys, str(file), "--visit", "all")["reason"]
    assert "only one goal" in solve(capsys, "courtyard", "--goal", "1,1", "--goal", "2,2")
    assert "does not apply" in solve(capsys, "eight-puzzle", "--visit", "all")
    assert "several goals" in solve(capsys, "walls", "--heuristic", "spanning-tree")


def test_sixteen_goals_are_visited_and_a_seventeenth_gets_one_message():
    layout = read("visit: all\n" + "G" * 8 + "S." + "G" * 8)
    assert Run(layout).result()["cost"] == 25
    with pytest.raises(EditError, match="at most 16 goals"):
        goals.toggled(layout, (9, 0))
    with pytest.raises(LabError, match="at most 16 goals.*has 17"):
        Run(read("visit: all\nS" + "G" * 17)).result()
    assert Run(read("S" + "G" * 17)).result()["cost"] == 1


def test_what_needs_one_goal_says_so():
    tour = read("visit: all\nG.S..G")
    for attempt, words in [
        (lambda: finish(audit(tour)), "which have been collected"),
        (lambda: mark(tour, [(2, 0)]), "by hand"),
        (lambda: conversions("grid")[0].convert(tour), "one goal"),
        (lambda: level_on(tour, "route"), "one goal"),
        (lambda: Run(read(EXAM, visit="all", revisit="acyclic")).result(), "Tree search"),
    ]:
        with pytest.raises(LabError, match=words):
            attempt()


def test_the_audit_measures_to_the_nearest_goal():
    found = finish(audit(read(EXAM + "S h=3\nA h=2\nG1 h=0\nG2 h=0"))).result()
    assert found["admissible"] and found["consistent"] and found["closeness"] == 1
    found = finish(audit(read(EXAM + "S h=4\nA h=2\nG1 h=0\nG2 h=1", heuristic="given"))).result()
    assert found["too_high"] == ["G2", "S"]


@pytest.mark.parametrize(
    ("order", "mistake"), [("S A G2", None), ("S A", None), ("S G1", 2), ("S A G1", 3), ("S", 2)]
)
def test_an_order_is_marked_against_the_cheapest_goal(order, mistake):
    assert mark(read(EXAM), order.split()).first_mistake == mistake


def test_captions_say_which_goals_a_state_has():
    run = Run(read("visit: all\nG.S..G")).finish()
    said = [
        " ".join(caption(run, run.state.seek(n), None)[:2]) for n in range(len(run.timeline) + 1)
    ]
    assert any(it.startswith("Opened 0,0 {A}.") and "collects A, leaving 1" in it for it in said)
    assert any(it.startswith("Expanded 2,0 {A}") for it in said)
    assert "7 states expanded. Its order is A, B." in said[-1]


def test_edits_keep_every_goal():
    layout = read("G..G\n.S..\n...G")
    assert edits.paint(layout, layout.goals, WALL) is layout
    assert edits.resize(layout, 3, 3).goals == ((0, 0), (2, 0), (2, 2))
    under, piece = pieces.lift(layout, (0, 0, 4, 3))
    assert pieces.as_whole(under, piece.flipped()).goals == ((3, 0), (0, 2), (3, 2))
    carry = goals.carrying(layout, 1)
    assert carry((2, 2)).goals == carry((3, 2)).goals == ((3, 0), (2, 2), (3, 2))
    assert graph_edits.rename(read(EXAM), "G1", "Z").goals == ("G2", "Z")
    assert graph_edits.delete_node(read(EXAM), "G1").goals == ("G2",)
    tour = read("visit: all\nheuristic: spanning-tree\nG.S.G")
    assert Run(goals.toggled(tour, (0, 0))).result()["heuristic"] == "manhattan"
    with pytest.raises(EditError, match="only goal"):
        goals.toggled(read("S.G"), (2, 0))
