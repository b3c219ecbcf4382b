"""The Rules menu and the typed formula, in the window."""

import pytest

from tests.support import solved


@pytest.mark.parametrize(
    ("choice", "line"),
    [
        ("If a route is cheaper", "each neighbour, even if expanded"),
        ("Tree search, no loops", "each neighbour not on this route"),
        ("When it is reached", "if it is the goal: that is the path"),
    ],
)
def test_the_code_follows_the_convention(launch, choice, line):
    app = launch("second-thoughts")
    assert not app.says(line)
    app.click("rules", f"menu.{choice}")
    changed = {"revisit", "goal_test" if "goal" in line else "revisit"}  # The preset sets one.
    assert (
        app.says(f"Rules +{len(changed)}")
        and app.says(line)
        and app.search.run.result() == solved(app.layout)
    )


def test_revisiting_earns_the_bound(launch):
    app = launch("second-thoughts")
    assert app.says("2 longer · no guarantee")
    app.click("rules", "menu.If a route is cheaper")
    assert app.says("costing 8.") and app.says("Shortest: h was checked here")


def test_a_grid_is_not_offered_tree_search(launch):
    app = launch("walls")
    app.click("rules")
    assert app.says("If a route is cheaper") and not app.says("Tree search")


def typing(launch, name="detour"):
    app = launch(name)
    app.click("compare", "menu.Your own formula…")
    return app


def test_the_search_the_bound_and_the_audit_follow_a_formula_as_it_is_typed(launch):
    app = launch("detour")
    app.click("tab.audit", "compare", "menu.Your own formula…")
    app.type("dx + dy")
    assert app.search.run.result()["bound"] == 1 and app.says("Admissible here")
    assert (
        app.search.run.expanded == solved(app.layout, formula="", heuristic="manhattan")["expanded"]
    )
    app.type(" * 3")
    assert app.search.run.result()["bound"] is None and app.says("Not admissible")


def test_a_half_typed_formula_keeps_the_last_good_result_and_says_why(launch):
    app = typing(launch)
    app.type("dx")
    run = app.search.run
    app.type(" + (")
    assert app.search.run is run and app.says(f"It {app.lab.page.table_rows.fault.cause}"[:20])
    app.key("return")
    assert app.ui.focus == "formula"
    app.key("escape")
    assert app.layout.settings.formula == "dx" and "dx + (" in app.words()
    app.key("ctrl+z")
    assert not app.layout.settings.formula and not app.lab.document.history.can_undo


@pytest.mark.parametrize("text", ["__import__('os')", "9^9^9", "(" * 90 + "1" + ")" * 90])
def test_a_hostile_formula_is_refused(launch, text):
    app = typing(launch)
    before = app.layout
    app.type(text)
    assert app.layout is before and app.lab.page.table_rows.fault


def test_the_row_stays_while_others_are_looked_at_until_it_is_removed(launch):
    app = typing(launch, "romania")
    app.type("dx / 2")
    app.key("return", "1")
    assert app.layout.heuristic_used == "none" and "dx / 2" in app.words()
    app.click("formula.drop")
    assert "dx / 2" not in app.words()
