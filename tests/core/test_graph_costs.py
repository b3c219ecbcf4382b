"""No cost is rounded by more than one part in a million, and no sum overflows."""

import random
from fractions import Fraction

import networkx as nx
import pytest

from core.errors import LabError
from core.files import layout_text
from core.spaces.choosing import methods_for
from core.spaces.graph import edits
from core.spaces.graph.formats.words import amount
from core.spaces.graph.model import COST, MAX_EDGES, Edge
from core.teaching.practice.desk import Desk
from core.teaching.practice.mistakes import of_number
from tests.support import solved, typed


@pytest.mark.parametrize("seed", range(60))
def test_costs_of_any_size_are_kept_and_survive_a_save(seed):
    rng = random.Random(seed)
    low, digits = rng.randint(-12, 6), rng.choice([1, 3, 17])
    pairs = [(a, b) for a in range(7) for b in range(a) if a == b + 1 or rng.random() < 0.5]
    costs = {pair: f"{10 ** rng.uniform(low, low + 5):.{digits}g}" for pair in pairs}
    layout = typed("start: 0/goal: 6/" + "/".join(f"{a} -- {b} {c}" for (a, b), c in costs.items()))
    for (a, b), cost in costs.items():
        kept = Fraction(layout.graph.edge(str(a), str(b)).cost) / 10**6
        assert abs(kept / Fraction(cost) - 1) <= Fraction(1, 10**6)
    graph = nx.Graph((a, b, {"weight": float(cost)}) for (a, b), cost in costs.items())
    assert solved(layout)["cost"] == pytest.approx(nx.dijkstra_path_length(graph, 0, 6), 1e-6, 0)
    assert layout_text.read(layout_text.write(layout)).layout() == layout


def test_small_costs_are_shown_with_the_digits_that_tell_them_apart():
    layout = typed("start: S/goal: G/S -- A 0.0004/A -- G 0.0004/S -- G 0.0006")
    assert [layout.shown(cost, 1) for cost in layout.graph.edges[:, COST]] == [
        *("0.0004", "0.0004", "0.0006")
    ]
    measured = typed("start: S/goal: G/S -- G 141.4213562373095")
    assert measured.shown(int(measured.graph.arcs[0, COST])) == "141.421"


def test_rounding_keeps_an_exact_h_admissible():
    third = "0.33333333333333"
    text = f"start: S/goal: G/S -> A {third}/A -> G {third}/S h=0.66666666666666/A h={third}"
    assert solved(typed(text))["bound"] == 1


def test_costs_too_far_apart_to_add_are_refused():
    with pytest.raises(LabError, match="too far apart in size"):
        typed("start: S/goal: G/S -- A 1e-15/A -- G 1e9")


def test_an_edit_may_be_finer_or_larger_than_the_graph():
    layout = typed("start: S/goal: G/S -- A 2/A -- G 3/A h=1")
    finer = edits.connect(layout, Edge("S", "A", amount("", "0.00000025")))
    assert solved(finer)["cost"] == 3.00000025 and "A h=1 " in layout_text.write(finer)
    larger = edits.connect(layout, Edge("S", "A", amount("", "1e12")))
    assert solved(larger)["cost"] == 10**12 + 3
    with pytest.raises(LabError, match="too large to add"):
        edits.connect(finer, Edge("A", "G", amount("", "1e12")))


@pytest.mark.slow
def test_the_longest_chain_at_the_highest_weight_does_not_overflow():
    lines = [f"{n} -- {n + 1} 10000000" for n in range(MAX_EDGES)]
    layout = typed("/".join(["start: 0", f"goal: {MAX_EDGES}", *lines]), heuristic="alt", weight=10)
    assert solved(layout)["cost"] == 10**12


def test_every_method_copes_with_the_largest_costs():
    lines = [f"{n} -- {n + 1} 1e12" for n in range(20)]
    layout = typed("/".join(["start: 0", "goal: 20", *lines]), heuristic="alt", weight=10)
    for key in methods_for(layout).keys() - {"dstar-lite"}:
        assert solved(layout, algorithm=key)["cost"] == 2 * 10**13, key


def test_a_typed_sum_of_small_costs_must_be_right():
    desk = Desk(typed("start: S/goal: G/S -- G 0.0006"))
    while desk.ask.what != "g":
        desk.do(desk.right())
    assert of_number(desk, 600) is None and of_number(desk, 700).kind == "sum"
