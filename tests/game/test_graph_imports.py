"""Each of the small graph files gives its right value, by command and in the window."""

import json

import pytest

from game.widgets.ui import DEFAULT_BUTTON
from tests.support import INPUTS

GRAPHS = INPUTS / "graphs"
RIGHT = [
    ("edges-km-road.csv", "Arad Pitesti", 220),
    ("edges-id-first.csv", "Arad Pitesti", 1),
    ("other-headings.csv", "11 13", 4),
    ("u-v-headings.csv", "N1 N3", 4),
    ("directed-column.csv", "Ash Cedar", 10),
    ("edges-tiny.txt", "S G", 0.0006),
    ("graph-comment.txt", "S G", 2),
    ("graph-fan.txt", "S G", 2),
    ("graph-units.txt", "S G", 10),
    ("mermaid-pipe.mmd", "A C", 5),
    ("mermaid-dashes.mmd", "A C", 5),
    ("weighted.dot", "A C", 5),
    ("small.graphml", "A C", 5),
    ("adjacency.py", "A C", 5),
    ("adjacency.json", "A C", 5),
    ("counts-then-edges.txt", "0 3", 1.25),
    ("spaces.edgelist", "0 2", 42),
    ("bare-matrix.csv", "0 2", 42),
]


def solve(run, name, flags, *options):
    start, goal = flags.split()
    return run("solve", GRAPHS / name, "--start", start, "--goal", goal, *options)


def cost_in_window(app, flags):
    for tool, node in zip(("start", "goal"), flags.split(), strict=True):
        app.key(tool[0])
        app.click(f"@{node}")
    app.finish_jobs()
    return app.search.run.result()["cost"]


@pytest.mark.parametrize(("name", "flags", "cost"), RIGHT)
def test_a_file_gives_its_right_value(name, flags, cost, run, launch):
    status, out, errors = solve(run, name, flags, "--json")
    assert (status, json.loads(out)["cost"], errors) == (0, cost, "")
    app = launch("walls")
    app.drop(GRAPHS / name)
    app.finish_jobs()
    assert cost_in_window(app, flags) == cost


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("cost-heading.csv", "Ash Cedar", "the candidates: 'distance_km', 'time_min'"),
        (
            "edges-blank-cost.csv",
            "Arad Pitesti",
            "line 4: the edge from 'Arad' to 'Pitesti' has no cost",
        ),
        ("edges-thousand.csv", "Arad Pitesti", "line 4: a cost 1.200 could be 1200 or 1.2"),
        ("matrix-one-blank.csv", "Arad Craiova", "line 2: an empty cell is no edge, so the 0"),
    ],
)
def test_a_file_that_leaves_a_doubt_is_refused(name, flags, cause, run):
    status, out, errors = solve(run, name, flags)
    assert (status, out) == (2, "") and cause in errors


def test_the_columns_can_be_named_and_the_result_names_the_cost(run):
    def said(*columns):
        options = [word for column in columns for word in ("--column", column)]
        return solve(run, "cost-heading.csv", "Ash Cedar", *options)

    assert "cost 10," in (out := said("cost=TIME_MIN")[1])
    assert out.endswith("Costs are from column 'time_min'. Not used: 'distance_km'.\n")
    assert "cost 4," in said("cost=3")[1] and "cost 1," in said("cost=none")[1]
    assert "there is no column 'fare'" in said("cost=fare")[2]
    assert "cannot be both" in said("cost=to", "from=to")[2]
    assert "does not apply here" in said("sheet=to")[2]
    result = json.loads(solve(run, "edges-km-road.csv", "Arad Pitesti", "--json")[1])
    assert result["cost_column"] == "km"


def test_space_says_what_a_file_is(run):
    assert "cost 42," in solve(run, "bare-matrix.csv", "0 2", "--space", "graph")[1]
    assert run("solve", "romania", "--space", "grid")[0] == 2


def test_the_window_asks_which_column_is_which_and_remembers(launch, tmp_path):
    (file := tmp_path / "roads.csv").write_text((GRAPHS / "cost-heading.csv").read_text())
    app = launch(file, size=(1024, 640))
    app.finish_jobs()
    assert app.says("Which column is which?") and app.says("Birch") and app.says("3 nodes")
    assert app.says("which column holds the costs") and not app.ui.paint.shortened
    app.tab_to("column.cost")
    app.key("return", "down", "return")
    app.click("column.direction", "menu.All one way")
    app.finish_jobs()
    app.click(DEFAULT_BUTTON)
    assert "Costs are from column 'time_min'" in app.notice
    assert cost_in_window(app, "Ash Cedar") == 10 and not app.layout.graph.edge("Birch", "Ash")
    file.write_text(file.read_text().replace("9,20", "9,7.5"))
    app.wait(1, fps=4)
    app.finish_jobs()
    assert not app.ui.layers and app.search.run.result()["cost"] == 7.5


def test_the_window_offers_one_way_for_rows_whose_ways_back_differ(launch, tmp_path):
    (file := tmp_path / "flights.csv").write_text("from,to,cost\nAsh,Bay,9\nBay,Ash,2\n")
    app = launch(file)
    app.finish_jobs()
    assert app.says("each row may go one way")
    app.click(DEFAULT_BUTTON)
    assert cost_in_window(app, "Ash Bay") == 9


def test_the_window_shows_a_fault_and_lets_another_choice_mend_it(launch):
    app = launch(GRAPHS / "edges-blank-cost.csv")
    app.finish_jobs()
    assert app.says("has no cost.") and not app.says("--column")
    app.key("return")
    assert app.layout.space == "grid"
    app.click("column.cost", "menu.None: count steps")
    app.finish_jobs()
    app.click(DEFAULT_BUTTON)
    assert cost_in_window(app, "Arad Pitesti") == 1


@pytest.mark.parametrize("suffix", [".dot", ".graphml"])
def test_convert_writes_it(suffix, run, tmp_path):
    assert run("convert", "romania", "-o", file := tmp_path / f"romania{suffix}")[0] == 0
    assert run("solve", file)[1].startswith(run("solve", "romania")[1])
