"""With `diagonal: 1`, every method is held to SciPy and to its own bound."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import LabError
from core.files import layout_text
from core.play import level, solver
from core.spaces.grid.heuristics import HEURISTICS
from core.spaces.grid.layout import CORNERS
from tests.support import GRID_METHODS, layouts, shortest, solved, typed, walked

KINGS = [(8, corners, "1") for corners in CORNERS]


@pytest.mark.parametrize("algorithm", sorted(GRID_METHODS.keys() - {"jps"}))
@settings(max_examples=40)
@given(st.data(), st.sampled_from([1, 1, 2]))
def test_a_walkable_path_within_the_bound(small_budget, algorithm, data, weight):
    layout = data.draw(layouts(4 if algorithm.startswith("id") else 10, terrain=True, rules=KINGS))
    names = [name for name in HEURISTICS if (name, algorithm) != ("alt", "dstar-lite")]
    heuristic = data.draw(st.sampled_from(names))
    result = solved(layout, algorithm=algorithm, heuristic=heuristic, weight=weight)
    best = shortest(layout)
    assert result["status"] in ("found" if math.isfinite(best) else "unreachable", "limit")
    if result["path"]:
        assert walked(layout, result["path"]) == pytest.approx(result["cost"])
        assert result["bound"] is None or result["cost"] <= result["bound"] * best + 1e-9


def test_each_heuristic_has_its_own_bound():
    layout = typed("S../.../..G", moves=8, diagonal="1")
    assert [solved(layout)[key] for key in ("heuristic", "cost", "bound")] == ["chebyshev", 2, 1]
    for name, bound in (("euclidean", math.sqrt(2)), ("octile", math.sqrt(2)), ("manhattan", 2)):
        assert solved(layout, heuristic=name)["bound"] == bound
    with pytest.raises(LabError, match="diagonals that cost √2"):
        solved(layout, algorithm="jps")


def test_the_key_is_written_only_when_set_and_an_older_use_of_it_is_kept():
    assert "diagonal" not in layout_text.write(typed("SG", moves=8))
    for line in ("diagonal: 1\n", "diagonal: yes\n"):
        assert line in layout_text.write(typed(f"moves: 8\n{line}SG"))


def test_a_par_counts_diagonal_steps():
    made = level.read(typed("game: longest\nwalls: 1\nmoves: 8\ndiagonal: 1\nS../.../..G"))
    assert solver.trial_for(made)([])[0] == 2
