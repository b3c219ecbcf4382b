"""What exams ask: dead ends, iterative deepening, and the range of one node's h."""

import json
import random
from math import inf

import networkx as nx
import pytest

from core.analysis.audit import audit
from core.analysis.comparison import heuristic_rows
from core.files import export, layout_text, opening, share
from core.jobs import finish
from core.runs.run import Run
from core.search.cost import INFINITE
from core.search.events import EXPAND, Kind
from core.spaces.choosing import methods_for
from core.spaces.graph import edits
from core.spaces.graph.formats import words
from core.teaching.practice.session import Practice

DEAD_ENDS = """start: S
goal: G
S -> A 3
S -> B 1
S -> C 8
A -> D 3
A -> E 7
A -> G 15
B -> G 20
C -> G 5
S h=8
A h=8
B h=4
C h=3
D h=inf
h(E) = ∞
G h=0
"""


def read(text, **settings):
    return layout_text.read(text).layout(settings)


def expanded(run, kind=EXPAND):
    return "".join(run.layout.name_of(it.node) for it in run.timeline if it.kind == kind)


def random_graph(seed, dead=0.0):
    """Returns the text of a one-way graph on the letters A to H, its edges, and its h."""
    dice, names = random.Random(seed), "ABCDEFGH"
    edges = {(a, b): dice.randint(1, 9) for a in names for b in names if a != b}
    edges = dict(dice.sample(sorted(edges.items()), 14))
    h = {name: inf if dice.random() < dead else dice.randint(1, 9) for name in names} | {"H": 0}
    lines = [f"{a} -> {b} {cost}" for (a, b), cost in edges.items()]
    lines += [f"{name} h={value}" for name, value in h.items()]
    graph = nx.DiGraph([(a, b, {"weight": cost}) for (a, b), cost in edges.items()])
    graph.add_nodes_from(names)
    return "start: A\ngoal: H\n" + "\n".join(lines), graph, h


def test_a_dead_end_is_opened_and_never_expanded():
    run = Run(read(DEAD_ENDS)).finish()
    assert (expanded(run), run.result()["cost"], run.bound) == ("SBCA", 13, 1)
    assert {it.f for it in run.timeline if it.h == INFINITE} == {INFINITE}
    assert expanded(Run(read(DEAD_ENDS, weight=0.0)).finish()) == "SBADCE"


@pytest.mark.parametrize("seed", range(25))
def test_a_false_dead_end_hides_no_path_and_earns_no_bound(seed):
    text, graph, h = random_graph(seed, dead=0.35)
    true = nx.shortest_path_length(graph, target="H", weight="weight")
    for key in methods_for(read(text)):
        for weight in (0.5, 1.0, 10.0):
            result = Run(read(text, algorithm=key, weight=weight)).result()
            assert (result["status"] == "found") == ("A" in true), (key, weight)
            if result["bound"] and "A" in true:
                assert result["cost"] <= result["bound"] * true["A"], (key, weight)
    found = finish(audit(read(text))).result()
    assert found["admissible"] == all(h[name] <= cost for name, cost in true.items())
    assert found["closeness"] < 10 and json.dumps(found, allow_nan=False)


def test_dead_ends_survive_every_way_of_saving_and_editing():
    layout = read(DEAD_ENDS)
    texts = [form.write(layout) for form in export.forms(layout).values() if form.title != "CSV"]
    kept = [it for it in texts if "inf" in it]
    assert len(kept) >= 3
    for text in (*kept, share.write(layout)):
        again = opening.from_text(text, "it").layout()
        assert again.graph.given.tolist() == layout.graph.given.tolist()
    finer = edits.set_given(layout, "A", words.estimate("0.0000001"))
    assert finer.unit > layout.unit and "D h=inf" in layout_text.write(finer)
    assert "A h=inf" in layout_text.write(edits.set_given(layout, "A", words.estimate(" ∞")))


@pytest.mark.parametrize("spelt", ["float('inf')", "math.inf", "inf", "Infinity"])
def test_a_dictionary_may_mark_a_dead_end(spelt):
    graph = "graph = {'S': {'D': 1, 'G': 5}, 'D': {}, 'G': {}}"
    layout = read(f"{graph}\nh = {{'S': 1, 'D': {spelt}, 'G': 0}}", start="S", goal="G")
    assert expanded(Run(layout).finish()) == "S"


def test_nobody_is_asked_to_type_an_infinite_f():
    practice = Practice(read(DEAD_ENDS))
    while practice.asks:
        assert practice.desk.right() != INFINITE
        practice.show()
    assert expanded(practice.desk.run) == "SBCA"


@pytest.mark.parametrize("seed", range(25))
def test_iterative_deepening_visits_what_the_textbook_does(seed):
    text, graph, _ = random_graph(seed)

    def limited(route, limit):
        yield route
        for there in sorted(graph[route[-1]]) if limit else ():
            if there not in route:
                yield from limited(route + there, limit - 1)

    run = Run(read(text, algorithm="iddfs")).finish()
    if not nx.has_path(graph, "A", "H"):
        assert run.result()["status"] == "unreachable"
        return
    routes = [route for limit in range(8) for route in limited("A", limit)]
    before = routes[: next(n for n, route in enumerate(routes) if route[-1] == "H") + 1]
    result = run.result()
    assert expanded(run, Kind.VISIT) == "".join(route[-1] for route in before[:-1])
    assert result["path"] == list(before[-1]) and result["bound"] is None
    assert result["cost"] == nx.path_weight(graph, result["path"], "weight")


def test_iterative_deepening_is_exact_on_a_puzzle_and_states_its_depths():
    result = Run(read("1 2 3\n7 4 6\n0 5 8", algorithm="iddfs")).result()
    assert (result["cost"], result["bound"], result["heuristic"]) == (4, 1, "none")
    run = Run(opening.preset("romania").layout({"algorithm": "iddfs"})).finish()
    said = [run.guide.explain(run.moment(run.state.seek(n))) for n in range(1, 12)]
    assert said[6].head == "The depth limit rises to 1."
    assert said[8].head == "Expanded Sibiu, at depth 1."
    assert said[9] == (
        "Cut off at Fagaras.",
        "It is 2 steps along this route, and the limit is 1.",
        0,
    )


@pytest.mark.parametrize("seed", range(15))
def test_a_range_holds_exactly_the_values_that_work(seed):
    text, graph, h = random_graph(seed, dead=0.1)
    true = nx.shortest_path_length(graph, target="H", weight="weight")
    for name, ranges in finish(audit(read(text))).result()["ranges"].items():
        own = [edge for edge in graph.edges(data="weight") if name in edge[:2]]
        for value in (*range(40), inf):
            tried = h | {name: value}
            fits = all(tried[a] <= cost + tried[b] for a, b, cost in own) and tried["H"] == 0
            works = {"admissible": value <= true.get(name, inf), "consistent": fits}
            for kind, ends in ranges.items():
                assert bool(ends and float(ends[0]) <= value <= float(ends[1])) == works[kind]


def test_the_audit_prints_the_ranges(run):
    lines = [line.split() for line in run("audit", "second-thoughts")[1].splitlines()]
    assert ["A", "6", "0", "to", "6", "1", "to", "2"] in lines and [
        "C",
        "1",
        "0",
        "to",
        "5",
        "only",
        "5",
    ] in lines


@pytest.mark.parametrize(
    "costs, has_row", [((5, 6, 8), True), ((1, 2, 9), False), ((40,) * 3, False)]
)
def test_the_table_measures_from_places_only_on_a_map(costs, has_row):
    edges = "S -- A {}\nA -- G {}\nS -- G {}\n".format(*costs)
    layout = read(f"start: S\ngoal: G\n{edges}S h=1 at=0,0\nA h=1 at=4,3\nG h=0 at=8,0")
    assert ("Euclidean" in [row.label for row in heuristic_rows(layout)]) == has_row
