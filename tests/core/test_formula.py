import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis.audit import audit
from core.errors import LabError
from core.files import layout_text
from core.files.opening import preset
from core.jobs import finish
from core.runs.run import Run
from core.spaces import formula
from core.spaces.formula import FormulaError
from tests.support import GRID_METHODS, RULES, events, layouts, shortest, solved, typed

BUILT_IN = {
    "manhattan": "dx + dy",
    "chebyshev": "MAX(dx, dy)",
    "octile": "max(dx, dy) + (sqrt(2) - 1) * min(dx, dy)",
    "euclidean": "sqrt(dx^2 + dy ** 2)",
}


def value(text, x=1.0, y=6.0):
    return float(formula.parse(text).at(np.array([x]), np.array([y]), (0, 2), (4, 2))[0])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("2 ^ 3 ^ 2", 512),
        ("-2 ^ 2 + 2 ** -1", -3.5),
        ("(1 + 2) × .5e1", 15),
        ("8 - 2 - 1", 5),
        ("007 ÷ 02 − 1.E0 + Dx", 5.5),
        ("min(dx, 1 / 0)", 3),
        ("dx * 100 + dy * 10 + x", 341),
        ("min(y, 9, dx) + abs(x - y)", 8),
        ("cross", 4),
        ("1" + "+1" * 99, 100),
    ],
)
def test_arithmetic(text, answer):
    assert value(text) == answer


@pytest.mark.parametrize(
    ("text", "at", "cause"),
    [
        ("__import__('os')", 0, "but not '__import__'"),
        ("dx.real", 2, "needs + - * / or ^ before '.'"),
        ("9^9^9", 0, "too large"),
        ("dx + (1/0)", 5, "too large"),
        ("(" * 90 + "1" + ")" * 90, 20, "nested"),
        ("-" * 150 + "1", 20, "nested"),
        ("1+" * 100 + "1", 200, "longer than 200"),
        ("max(dx", 6, "needs a comma"),
        ("sqrt(dx, dy)", 7, "needs ) before ','"),
        ("dx +", 4, "a number or a name before its end"),
        ("2dx", 1, "needs + - * / or ^ before 'dx'"),
        ("dx)", 2, "an extra ')'"),
        ("", 0, "its end"),
    ],
    ids=lambda each: str(each)[:16],
)
def test_a_fault_is_pointed_at(text, at, cause):
    with pytest.raises(FormulaError) as raised:
        formula.parse(text)
    assert raised.value.at == at and cause in raised.value.cause


@settings(max_examples=2000)
@given(st.lists(st.sampled_from([*"1.e9(),+-*/^ x²", "dx", "max", "sqrt", "cross"]), max_size=12))
def test_any_text_gives_numbers_or_the_one_error(pieces):
    try:
        assert isinstance(value("".join(pieces)), float)
    except FormulaError as error:
        assert 0 <= error.at <= len("".join(pieces))


@settings(max_examples=300)
@given(layouts(terrain=True, rules=RULES), st.sampled_from(list(BUILT_IN)), st.sampled_from([1, 2]))
def test_a_typed_heuristic_searches_as_the_built_in_one(layout, name, weight):
    layout = layout.searched_with(weight=weight, revisit="never")
    run = Run(layout.searched_with(formula=BUILT_IN[name]))
    assert events(run) == events(Run(layout.searched_with(heuristic=name)))
    consistent = not finish(audit(layout.searched_with(heuristic=name, weight=1))).inconsistent
    assert (run.result()["heuristic"], run.bound) == ("formula", weight if consistent else None)


@pytest.mark.parametrize("algorithm", GRID_METHODS)
@settings(max_examples=80)
@given(layouts(6, rules=RULES), st.sampled_from(["dx + dy", "dy / 2", "x * y", "cross + dx", "1"]))
def test_every_method_keeps_the_bound_that_a_formula_earns(small_budget, algorithm, layout, text):
    result, best = solved(layout, algorithm=algorithm, formula=text), shortest(layout)
    assert result["status"] == "limit" or bool(result["path"]) == math.isfinite(best)
    assert not (result["path"] and result["bound"]) or result["cost"] <= best + 1e-9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dx - 1", "gives -1 at 2,0; it cannot be negative"),
        ("1 / x", "gives no finite number at 0,0"),
        ("sqrt(1 - x)", "gives no finite number at 2,0"),
        ("10 ^ (10 * x)", "gives 1e+20 at 2,0; it can be at most"),
    ],
)
def test_a_value_that_cannot_be_an_estimate_names_an_open_cell(text, message):
    with pytest.raises(LabError) as raised:
        solved(typed("S#./..G"), formula=text)
    assert message in str(raised.value)


def test_the_largest_values_do_not_overflow():
    layout = preset("walls").layout({"formula": "3e7 * dx", "weight": 10})
    assert solved(layout)["status"] == "found" and finish(audit(layout)).estimate.min() == 0


def test_on_a_graph_it_uses_the_places():
    layout = preset("romania").layout()
    results = solved(layout, formula=BUILT_IN["euclidean"]), solved(layout, heuristic="euclidean")
    assert results[0] == results[1] | {"heuristic": "formula"}


def test_an_option_beats_a_key_and_a_senseless_key_is_kept():
    draft = layout_text.read("formula: dx\nS.G")
    assert draft.layout({"heuristic": "none"}).heuristic_used == "none"
    assert layout_text.write(draft.layout()) == "formula: dx\nS.G\n"
    old = layout_text.read("formula: secret\nS.G")
    assert "not 'secret'" in old.warnings[0] and old.layout().extras == (("formula", "secret"),)
