"""A teacher's week: sheets that catch each common mistake, and what the marks then show."""

import csv
import io
import re
from itertools import count

import pytest

from core.runs.run import Run
from game.documents import homework


def by_hand(layout, slip=""):
    """Returns the order of A* or Dijkstra, as a student with one slip finds it."""
    problem = Run(layout).finish().preparation.problem
    h, g = problem.estimate, {problem.start: 0}
    sign, order, waiting = (1 if slip == "ties" else -1), [], {problem.start}
    value = {"greedy": h, "blind": g.get}.get(slip, lambda node: g[node] + h(node))
    while (node := min(waiting, key=lambda n: (value(n), sign * g[n], -sign * n))) != problem.goal:
        waiting.remove(node)
        order.append(node)
        for there, step in problem.neighbours(node):
            new = step + {"step": 0, "f": g[node] + h(node)}.get(slip, g[node])
            better = slip == "replaces" or (slip != "keeps" and new < g.get(there, 0))
            if there not in order and (there not in g or better):
                g[there] = new
                waiting.add(there)
        if slip == "early" and problem.goal in waiting:
            break
    return " ".join(map(layout.name_of, order))


def marks(run, folder, rows):
    with (path := folder / "class.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("name", "sheet", "order"), *rows])
    _, out, errors = run("mark", folder, path)
    return list(csv.DictReader(io.StringIO(out))), errors


@pytest.mark.parametrize(
    "options, slips",
    [
        ("--space graph", "keeps replaces early greedy blind step f ties"),
        ("--space grid", "keeps replaces early greedy blind step f ties"),
        ("--space graph --algorithm dijkstra", "keeps replaces early step ties"),
    ],
)
def test_no_common_mistake_is_marked_right_on_any_sheet(run, tmp_path, options, slips):
    assert run("worksheet", *options.split(), "--count", 8, "-o", tmp_path)[::2] == (0, "")
    numbers, every = range(1, 9), ["", *slips.split()]
    sheets = {number: homework.sheet(tmp_path, number) for number in numbers}
    rows = [(f"{slip} {n}", n, by_hand(sheets[n], slip)) for slip in every for n in numbers]
    verdicts = [row["correct"] for row in marks(run, tmp_path, rows)[0]]
    assert verdicts == ["true"] * 8 + ["false"] * (len(rows) - 8)


@pytest.mark.parametrize(
    "method, heading, columns",
    [
        ("astar", "A* by hand", "Taken|Parent|g|h|f|Open set afterwards, with f"),
        ("dijkstra", "Dijkstra’s algorithm by hand", "Taken|Parent|g|Open set afterwards, with g"),
        ("greedy", "greedy best-first search", "Taken|Parent|g|h|Open set afterwards, with h"),
        ("bfs", "breadth-first search by hand", "Taken|Parent|g|Queue afterwards, oldest first"),
    ],
)
def test_a_sheet_has_its_methods_columns(run, tmp_path, method, heading, columns):
    (file := tmp_path / "Exercise 1.txt").write_text("start: S\ngoal: G\nS -- G 2\nS h=1\nG h=0")
    run("worksheet", file, "--algorithm", method, "-o", tmp_path / "set")
    page = (tmp_path / "set/sheets.html").read_text("utf-8")
    assert f"<h1>Sheet 1: {heading}" in page
    assert "|".join(re.findall(r"<th[^>]*>([^<]+)</th>", page)) == columns
    stated = dict(re.findall(r"(?m)^([\w-]+): (.*)", (tmp_path / "set/01.txt").read_text()))
    assert stated.keys() >= {"heuristic", "weight", "start", "goal"}
    rules = [stated[key] for key in ("algorithm", "ties", "revisit", "goal-test")]
    assert rules == [method, "larger-g", "never", "taken"]


def test_a_name_that_appears_twice_is_reported(run, tmp_path):
    run("worksheet", "romania", "-o", tmp_path)
    names = ["Ann Lee", "Bob", "ann  LEE", "", ""]
    rows, errors = marks(run, tmp_path, [(name, 1, "Arad") for name in names])
    assert len(rows) == 5 and errors.count(" appears ") == 1
    assert "'Ann Lee' appears twice, on lines 2, 4" in errors


def test_the_window_shows_the_commonest_mistakes_and_opens_each(run, launch, tmp_path):
    run("worksheet", "--space", "graph", "--count", 2, "-o", folder := tmp_path / "week")
    sheets, who = [homework.sheet(folder, number) for number in (1, 2)], count()
    made = [(2, "keeps"), (1, "early"), (2, "keeps"), (1, ""), (1, "keeps")]
    rows = [(next(who), number, by_hand(sheets[number - 1], slip)) for number, slip in made]
    step = int(marks(run, folder, rows)[0][0]["first_mistake"])
    app = launch("romania", size=(1024, 640))
    app.lab.homework._mark(folder / "class.csv")
    app.finish_jobs()
    assert app.says(f"3 Never improved an open node Sheet 2, step {step} 1 Tested for the goal")
    app.tab_to("mistake.1")
    app.key("return")
    assert app.layout.graph == sheets[1].graph and "?" in app.words()
    assert app.search.run.timeline.expanded(0, app.search.playback.position) == step - 1
    app.click("notice.offer")
    assert app.says("The commonest mistakes")


def test_a_lesson_that_nearly_names_a_figure_is_told(run, tmp_path):
    words = "It takes $step, $Cost, ${expanded}, $versus_cost and $steps, for $5 in $money."
    (file := tmp_path / "it.toml").write_text(
        f'title = "T"\n[[page]]\nlayout = "empty"\ntext = "{words}"'
    )
    status, out, errors = run("lesson", file, "--print")
    assert status == 0 and "and 14, for $5 in $money" in out
    assert re.findall(r"did you mean (\S+)\?", errors) == ["$steps", "$cost", "$expanded"]
    assert "page 1: $versus_cost has no value" in errors and errors.count("\n") == 4


@pytest.mark.parametrize(
    "command, has, lacks",
    [
        ("solve", "--radius --ties polyanya", "--version sheet"),
        ("audit", "--heuristic --weight", "--ties --revisit --goal-test --algorithm"),
        ("check", "--algorithm --cost", "--start --databases --column"),
        ("worksheet", "--ties --count", "--radius --databases --cost --visit jps puzzles"),
        ("mark", "--any-tie --radius sheet", "--databases --cost roads"),
    ],
)
def test_help_lists_only_what_applies(run, capsys, command, has, lacks):
    with pytest.raises(SystemExit):
        run(command, "--help")
    options = capsys.readouterr()[0].partition("options:")[2]
    assert all(word in options for word in has.split())
    assert not [word for word in lacks.split() if word in options]
