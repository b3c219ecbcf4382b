import json
import math
import random
import runpy
from fractions import Fraction

import networkx as nx
import pytest

import core
from core.errors import LabError
from core.files import opening
from core.jobs import finish
from core.replay.recording import record
from core.replay.timeline import Timeline
from core.runs.run import Run
from core.search.best_first import astar
from core.search.numbering import Numbering
from core.search.rules import Rules
from core.spaces.choosing import methods_for
from core.spaces.hints import Hints
from core.spaces.python.explorer import Explorer, Functions
from core.spaces.python.recording import recorded
from core.spaces.python.scale import Scale
from core.spaces.python.space import PYTHON
from core.spaces.python.worker import functions_of
from core.spaces.python.world import World, WorldProblem

EXAMPLES = {path.stem: path for path in PYTHON.files.examples()}


def random_problem(seed, costs):
    dice = random.Random(seed)
    steps = {n: [(dice.randrange(30), dice.choice(costs)) for _ in range(3)] for n in range(30)}
    network = nx.MultiDiGraph()
    network.add_nodes_from(steps)
    network.add_weighted_edges_from((n, *step) for n in steps for step in steps[n])
    true = nx.single_source_dijkstra_path_length(network.reverse(), 29)
    # Admissible, and seldom consistent.
    return steps, {n: true.get(n, math.inf) * dice.choice([0.01, 1]) for n in steps}, true.get(0)


@pytest.mark.parametrize(
    "costs",
    [(0, 1, 2, 7), (math.sqrt(2), 1, 0.1), (1e-11 / 3, 1e-9), (1e12, 3e13), (Fraction(1, 3), 900)],
)
def test_costs_of_any_size_give_the_shortest_path_and_a_checked_bound(costs):
    for seed in range(15):
        steps, h, shortest = random_problem(seed, costs)
        result = core.solve(0, 29, steps.get, h.get)
        assert result.status == ("unreachable" if shortest is None else "found")
        assert result.cost == (shortest and pytest.approx(float(shortest), rel=1e-6, abs=0))
        assert result.bound == 1


def test_the_quick_search_has_the_events_of_the_plain_one():
    kinds = set()
    for seed in range(60):
        steps, h, _ = random_problem(seed, (0, 1, 2, 7))
        world = World(0, lambda n: n == 29, steps.get, {"h": h.get}, Scale(100))
        rules, quick, plain = Rules((1, 1.5)[seed % 2], revisit="cheaper"), Timeline(), Timeline()
        one, other = (WorldProblem(world, "h", Numbering()) for _ in "12")
        outcome = finish(recorded(astar, one, rules, quick, None))
        assert outcome == finish(record(astar(other, rules), plain))
        assert list(quick) == list(plain)
        kinds |= {event.kind.name for event in quick}
    assert kinds == {"OPEN", "IMPROVE", "REOPEN", "EXPAND", "GOAL"}


def test_solve_takes_settings_and_lets_the_callers_errors_through():
    roads = {"S": {"A": 1, "G": 5}, "A": {"G": 2}}
    assert core.solve("S", "G", roads.__getitem__).path == ["S", "A", "G"]
    assert core.solve("S", "G", roads.get, algorithm="bfs").cost == 5
    assert core.solve("S", "G", roads.get, {"S": 0, "A": 9, "G": 0}.get).bound is None
    assert core.solve("S", "G", roads.__getitem__, lambda _: 0, weight=2).bound == 2
    with pytest.raises(KeyError):
        core.solve("S", "X", roads.__getitem__)
    with pytest.raises(LabError, match="from 0 up"):
        core.solve(0, 1, lambda n: [(1, -1)])
    with pytest.raises(LabError, match="wieght"):
        core.solve(0, 1, roads.get, wieght=2)


@pytest.mark.parametrize(
    ("name", "cost"), [("jugs", 6), ("river", 15), ("ladder", 4), ("keys", 15)]
)
def test_an_example_is_searched_as_solve_searches_it(name, cost):
    layout = opening.from_file(EXAMPLES[name], Hints(run=True)).layout()
    own = functions_of(runpy.run_path(str(EXAMPLES[name])))
    for algorithm in methods_for(layout):
        result = Run(layout.searched_with(algorithm=algorithm)).result()
        plain = core.solve(*own[:3], own.heuristics["heuristic"], algorithm=algorithm)
        assert result == {key: getattr(plain, key) for key in result} | {
            "path": [*map(str, plain.path)]
        }
    assert (Run(layout).result()["cost"], Run(layout).finish().bound) == (cost, 1)


def test_the_commands(run, tmp_path):
    jugs = EXAMPLES["jugs"]
    rows = json.loads(run("compare", "--run", jugs, "--json")[1])
    assert [(row["heuristic"], row["bound"]) for row in rows] == [
        *(("none", 1), ("heuristic", 1), ("heuristic_litres", None), ("heuristic", 2))
    ]
    said = run("audit", "--run", jugs, "--heuristic", "litres")[1]
    assert "(2, 0): h is 4, but the true cost is 2." in said
    assert '"(3, 4)"' in run("trace", "--run", jugs)[1]
    assert run("render", "--run", jugs, "-o", tmp_path / "a.svg")[0] == 0
    assert "●" in (tmp_path / "a.svg").read_text("utf-8")
    assert "only with --run" in run("solve", jugs)[2]


ENDLESS = """
start, goal = "", "ab" * 15
def neighbours(word):
    assert word != "b" * 25
    return [(word + "a", 1), (word + "b", 1)]
def heuristic(word): return 30 - len(word) if goal.startswith(word) else 99
def heuristic_astray(word): return 99 - 2 * word.count("b")
"""


@pytest.mark.slow
def test_a_space_with_no_end(tmp_path):
    (file := tmp_path / "words.py").write_text(ENDLESS)
    layout = opening.from_file(file, Hints(run=True)).layout()
    runs = [Run(layout.searched_with(algorithm=key)) for key in ("astar", "ida", "dijkstra")]
    while not all(each.done for each in runs):  # They share one child, as a table's rows do.
        for each in runs:
            each.advance()
    best, deepening, blind = (each.result() for each in runs)
    assert (best["cost"], best["bound"], best["path"][-1]) == (30, None, "ab" * 15)
    assert deepening["path"] == best["path"]
    assert blind["status"] == "limit" and "200,000 states" in blind["reason"]
    with pytest.raises(LabError, match="words.py, line 4: AssertionError"):
        Run(layout.searched_with(heuristic="heuristic_astray")).result()


@pytest.mark.parametrize(
    ("neighbours", "h", "words"),
    [
        (lambda n: [5], 0, "a pair of a state and a cost, not 5"),
        (lambda n: None, 0, "a pair of a state and a cost, not None"),
        (lambda n: [([1], 1)], 0, "must be hashable"),
        (lambda n: [(1, math.nan)], 0, "a cost must be a number from 0 up, not nan"),
        (lambda n: [(1, "1")], 0, "a cost must be a number from 0 up, not '1'"),
        (lambda n: [], None, "h must be a number, not None"),
    ],
)
def test_a_wrong_answer_is_explained(neighbours, h, words):
    with pytest.raises(LabError, match=words):
        finish(Explorer(Functions(0, bool, neighbours, {"heuristic": lambda n: h})).survey())


def test_a_file_that_is_no_problem_says_what_it_needs(run, tmp_path):
    with pytest.raises(LabError, match=r"must define goal or is_goal\(state\), and neighbours"):
        functions_of({"start": 0})
    source = "start = goal = 0\nneighbors = list\ndef heuristic(state, goal): pass"
    (tmp_path / "a.py").write_text(source)
    status, _, errors = run("solve", "--run", tmp_path / "a.py")
    assert status == 2 and "a.py, line 3: heuristic must be a function of one state" in errors
