"""With nothing chosen, and no heuristic that overestimates, the answer is a shortest path."""

import json

import pytest
from hypothesis import given, settings

from core.analysis.audit import audit
from core.errors import LabError
from core.files import layout_text, opening
from core.jobs import finish
from core.runs.run import Run
from core.search.events import EXPAND
from core.teaching import conventions
from tests.graphs import by_name, graphs
from tests.support import INPUTS, solved, typed

GRAPHS = INPUTS / "graphs"
INCONSISTENT = "start: S/goal: G/S -> A 1/S -> B 3/A -> B 1/B -> G 5/A h=5"


@settings(max_examples=200)
@given(graphs())
def test_revisit_is_cheaper_just_where_h_is_admissible_but_not_consistent(example):
    run = Run(example.layout()).finish()
    needed = not example.too_high() and not example.is_consistent()
    assert run.settings.revisit == ("cheaper" if needed else "never")
    if not example.too_high() and run.found:
        assert run.result()["cost"] == pytest.approx(example.shortest()) and run.bound == 1


def test_that_goes_for_a_formula_on_a_grid_too():
    layout = typed("S2#3/3.3G", formula="(1 - y) * dx")
    assert (solved(layout)["cost"], solved(layout, revisit="never")["cost"]) == (7, 8)


def test_never_is_kept_once_it_is_chosen():
    layout = typed(INCONSISTENT, revisit="never")
    assert solved(layout)["cost"] == 8 and solved(typed(INCONSISTENT))["cost"] == 7
    assert layout_text.read(layout_text.write(layout)).layout() == layout
    assert opening.preset("second-thoughts").layout().settings.revisit == "never"


def test_the_window_says_why_it_revisits(launch, tmp_path):
    (file := tmp_path / "h.txt").write_text(INCONSISTENT.replace("/", "\n"))
    app = launch(file, size=(1024, 640))
    app.finish_jobs()
    assert app.says("since h is admissible but not consistent") and app.says("even if expanded")
    app.click("rules", "menu.Never")
    app.finish_jobs()
    assert app.says("1 more than the shortest") and app.says("not yet expanded")


def test_a_sheet_states_the_rule_and_is_marked_by_it(run, tmp_path):
    (file := tmp_path / "h.txt").write_text(INCONSISTENT.replace("/", "\n"))
    assert "opens an expanded node again" in " ".join(conventions.in_full(typed(INCONSISTENT)))
    run("worksheet", file, "-o", tmp_path / "set")
    (answers := tmp_path / "class.csv").write_text("name,sheet,order\nAnn,1,S B A B\n")
    assert json.loads(run("mark", tmp_path / "set", answers, "--json")[1])[0]["correct"]


@settings(max_examples=150)
@given(graphs())
def test_depth_first_search_is_the_recursive_one(example):
    order = []

    def visit(route):
        if route[-1] == example.goal:
            return route
        order.append(route[-1])
        ways = sorted(example.steps[route[-1]], key=by_name)
        return next(filter(None, (visit([*route, n]) for n in ways if n not in order)), [])

    path = visit([example.start])
    run = Run(example.layout(algorithm="dfs", ties="name")).finish()
    assert [run.layout.name_of(e.node) for e in run.timeline if e.kind == EXPAND] == order
    assert run.result()["path"] == path
    assert not path or run.result()["cost"] == pytest.approx(example.walked(path))


def test_the_textbooks_depth_first_order_is_marked_right(run):
    line = "mark", GRAPHS / "dfs-order.txt", *"SAC", "--algorithm", "dfs", "--ties", "name"
    assert run(*line)[0] == 0


def test_the_audit_looks_at_edges_into_dead_ends(run):
    out = run("audit", GRAPHS / "dead-end.txt")[1]
    assert "Not consistent" in out and "S → D costs 1, yet h falls from 5 to 0." in out


@settings(max_examples=60)
@given(graphs())
def test_landmarks_are_consistent_in_dead_ends_too(example):
    assert finish(audit(example.layout(heuristic="alt"))).result()["consistent"]


def test_a_goal_whose_h_is_not_0_keeps_the_given_values(run):
    result = json.loads(run("audit", GRAPHS / "hgoal.txt", "--json")[1])
    assert (result["heuristic"], result["too_high"]) == ("given", ["G"])


def test_values_that_are_for_another_goal_are_set_aside_aloud(run):
    _, out, errors = run("solve", "romania", "--goal", "Iasi", "--json")
    assert json.loads(out)["heuristic"] == "none" and "h is 0 at Bucharest" in errors


@pytest.mark.parametrize("preset", ["romania", "walls", "courtyard", "riverside"])
def test_a_misspelt_key_is_refused(preset):
    with pytest.raises(LabError, match="'wieght' is not a setting.*did you mean 'weight'"):
        opening.preset(preset).layout({"wieght": 2})
