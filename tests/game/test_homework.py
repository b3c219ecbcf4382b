"""Worksheets, marking, the trace table and SVG, from the command line."""

import csv
import io
import json
import re
import shutil
from xml.etree import ElementTree

import pytest

from core.files import opening
from core.runs.run import Run
from core.search.events import EXPAND, IMPROVE
from tests.support import INPUTS, ROOT, events

ORDER = ["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"]


def taken(path):
    layout = opening.from_file(path).layout()
    return [layout.name_of(e.node) for e in events(Run(layout)) if e.kind == EXPAND]


@pytest.mark.slow
@pytest.mark.parametrize("space", ["grid", "graph"])
def test_each_exercise_is_worth_doing_and_a_seed_repeats(run, tmp_path, space):
    for folder, seed in (("a", 4), ("b", 4), ("c", 5)):
        options = "--space", space, "--count", 12, "--seed", seed, "-o", tmp_path / folder
        assert run("worksheet", *options)[::2] == (0, "")
    a, b, c = ({f.name: f.read_text("utf-8") for f in (tmp_path / n).iterdir()} for n in "abc")
    assert a == b != c
    sheets = sorted((tmp_path / "a").glob("*.txt"))
    assert [path.name for path in sheets] == [f"{n:02}.txt" for n in range(1, 13)]
    assert len({tuple(taken(path)) for path in sheets}) == 12
    for path in sheets:
        search = Run(opening.from_file(path).layout())
        expanded = [event for event in events(search) if event.kind == EXPAND]
        assert 6 <= len(expanded) <= 12 and len({event.f for event in expanded}) >= 3
        assert search.found and any(event.kind == IMPROVE for event in search.timeline)
        order = " → ".join(taken(path))
        assert order in a["answers.html"] and order not in a["sheets.html"]
    for page in (a["sheets.html"], a["answers.html"]):
        assert page.count("<section>") == page.count("<svg") == 12
        assert not re.search(r"<script|<link|src=|url\(|href=", page)


def test_the_conventions_are_on_the_sheet_and_in_each_layout(run, tmp_path):
    run("worksheet", "--count", 2, "--ties", "name", "--goal-test", "reached", "-o", tmp_path)
    sheet = (tmp_path / "sheets.html").read_text("utf-8")
    assert "Among equals, take the first in reading order." in sheet
    assert "Stop as soon as the goal is reached." in sheet
    settings = opening.from_file(tmp_path / "02.txt").layout().settings
    assert (settings.ties, settings.goal_test) == ("name", "reached")


def test_a_name_never_becomes_markup(run, tmp_path):
    name = "<b&amp"
    (tmp_path / "a.txt").write_text(
        f"name: <script>{{{{7*7}}}}\nS -- “{name}” 1\n“{name}” -- G 1\nstart: S\ngoal: G", "utf-8"
    )
    assert run("worksheet", tmp_path / "a.txt", "-o", tmp_path / "out")[0] == 0
    for page in ("sheets.html", "answers.html"):
        text = (tmp_path / "out" / page).read_text("utf-8")
        assert "&lt;script&gt;{{7*7}}" in text and "<script" not in text and name not in text
    assert run("render", tmp_path / "a.txt", "-o", tmp_path / "a.svg")[0] == 0
    assert name in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--count", "201"], "1 to 200"),
        (["--count", "0"], "1 to 200"),
        (["--algorithm", "jps", "--moves", "8"], "terrain|by hand"),
        (["romania", "--count", "3"], "one exercise"),
    ],
)
def test_a_worksheet_that_cannot_be_made_writes_nothing(run, tmp_path, arguments, cause):
    status, _, error = run("worksheet", *arguments, "-o", tmp_path / "out")
    assert status == 2 and re.search(cause, error) and not (tmp_path / "out").exists()


def test_a_figure_has_the_searchs_numbers(run, tmp_path):
    (tmp_path / "a.txt").write_text("S3G\n...")
    for layout, words in ((tmp_path / "a.txt", {"3", "3 + 1"}), ("romania", {"415", "239 + 176"})):
        assert run("render", layout, "-o", tmp_path / "a.svg")[0] == 0
        assert words <= set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_the_trace_table_has_the_open_set_after_each_expansion(run):
    rows = list(csv.DictReader(io.StringIO(run("trace", "romania", "--table")[1])))
    assert [row["node"] for row in rows] == ORDER
    assert rows[0]["open"] == "Sibiu 393; Timisoara 447; Zerind 449"
    assert "Bucharest 450" in rows[3]["open"] and rows[4]["open"].startswith("Bucharest 418;")


def test_marking_one_order(run):
    status, out, _ = run("mark", "romania", *ORDER, "Bucharest", "--json")
    assert (status, json.loads(out)["correct"], json.loads(out)["first_mistake"]) == (0, True, None)
    assert run("mark", "romania", "arad, sibiu -> rimnicu vilcea", "Fagaras", "Pitesti")[0] == 0
    status, out, _ = run("mark", "romania", *ORDER[:3], "Pitesti", "--json")
    assert (status, json.loads(out)["first_mistake"]) == (1, 4) and "lowest h" in out
    status, _, error = run("mark", "romania", "Arad", "Paris")
    assert status == 2 and "no node 'Paris'" in error


@pytest.mark.parametrize(("mark", "start"), [(",", ""), (";", "\ufeff"), ("\t", "")])
def test_a_class_is_marked_past_its_bad_rows(run, tmp_path, mark, start):
    run("worksheet", "--count", 2, "-o", tmp_path)
    first, second = taken(tmp_path / "01.txt"), taken(tmp_path / "02.txt")
    rows = [
        ["Name", "Sheet", "Order"],
        ["=SUM(A1)", "1", " ".join(first)],
        ["Swapped", "02", " → ".join([second[0], second[2], second[1]])],
        ["No such sheet", "9", "0,0"],
        ["A path", "../01", "0,0"],
        ["Off the grid", "1", "40,40"],
        ["Brackets", "2", ", ".join(f"({cell})" for cell in second)],
    ]
    with (tmp_path / "class.csv").open("w", newline="", encoding="utf-8") as file:
        file.write(start)
        csv.writer(file, delimiter=mark).writerows(rows)
    status, out, error = run("mark", tmp_path, tmp_path / "class.csv")
    marks = list(csv.DictReader(io.StringIO(out)))
    assert [row["correct"] for row in marks] == ["true", "false", "", "", "", "true"]
    assert status == 1 and marks[0]["name"] == "'=SUM(A1)" and marks[1]["first_mistake"] == "2"
    assert re.findall(r"Line (\d)", error) == ["4", "5", "6"]


def test_a_class_with_no_rows_is_not_said_to_be_right(run, tmp_path):
    run("worksheet", "--count", 1, "-o", tmp_path)
    (tmp_path / "class.csv").write_text("name,sheet,order\n")
    status, _, error = run("mark", tmp_path, tmp_path / "class.csv")
    assert status == 2 and "no answers yet" in error


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.slow
@pytest.mark.parametrize(
    "other", ["--count 3 --seed 2", "--count 2", "--count 4", "--count 3 --ties name", "romania"]
)
def test_a_set_is_never_replaced_by_a_different_one(run, tmp_path, other):
    run("worksheet", "--count", 3, "-o", tmp_path)
    before = contents(tmp_path)
    status, out, error = run("worksheet", *other.split(), "-o", tmp_path)
    assert (status, out) == (2, "") and "holds a different set" in error
    assert contents(tmp_path) == before


def test_the_same_set_is_written_again_and_its_class_is_left_alone(run, tmp_path):
    run("worksheet", "--count", 3, "-o", tmp_path)
    (tmp_path / "class.csv").write_text("name,sheet,order\n")
    before = contents(tmp_path)
    (tmp_path / "01.txt").write_bytes(before["01.txt"].replace(b"\n", b"\r\n"))
    for lost in ("02.txt", "sheets.html"):
        (tmp_path / lost).unlink()
        assert run("worksheet", "--count", 3, "-o", tmp_path)[0] == 0
        assert contents(tmp_path) == before


def test_pages_are_not_replaced_when_their_exercises_have_gone(run, tmp_path):
    (tmp_path / "answers.html").write_text("Last year's")
    assert run("worksheet", "--count", 1, "-o", tmp_path)[0] == 2
    assert contents(tmp_path) == {"answers.html": b"Last year's"}


WEEK = f"{INPUTS}/class/week {INPUTS}/class/forms.csv"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("worksheet --space graph --directed", "--directed does not apply"),
        ("worksheet romania --directed", "--directed"),
        ("worksheet romania --seed 3", "--seed"),
        ("worksheet --size 8x8", "--size applies only"),
        ("worksheet --wall x", "--wall applies only"),
        ("worksheet --space graph --column cost=km", "--column applies only"),
        ("worksheet --landmarks 0,0", "landmarks"),
        (f"mark {INPUTS}/runner-up.txt 0,0 --directed", "--directed"),
        (f"mark {WEEK} --directed", "--directed does not apply"),
        (f"mark {WEEK} --layer walls", "--layer applies only"),
        (f"mark {WEEK} --moves 8", "--moves does not apply"),
        (f"mark {WEEK} --column from=Timestamp", "--column from does not apply"),
    ],
    ids=lambda line: line.replace(f"{INPUTS}/", ""),
)
def test_an_option_that_cannot_be_followed_is_refused(run, tmp_path, line, words):
    status, _, error = run(*line.split(), "-o", tmp_path / "out")
    assert status == 2 and words in error and not (tmp_path / "out").exists()


@pytest.mark.parametrize("command", ["worksheet --count 1", "mark romania Arad", f"mark {WEEK}"])
@pytest.mark.parametrize(
    "options", ["dijkstra --weight 2", "bfs --formula dx", "dijkstra --heuristic euclidean"]
)
def test_an_option_that_the_method_ignores_is_named(run, tmp_path, command, options):
    error = run(*command.split(), "--algorithm", *options.split(), "-o", tmp_path / "out")[2]
    assert f"{options.split()[1]} has no effect" in error


def test_so_are_corners_without_diagonals_and_any_tie_without_ties(run):
    error = run("mark", "walls", "S", "--algorithm", "bfs", "--any-tie", "--corners", "one")[2]
    assert "--corners has no effect" in error and "--any-tie has no effect" in error


def test_a_table_still_makes_a_one_way_sheet(run, tmp_path):
    (table := tmp_path / "edges.csv").write_text("from,to,cost\nS,A,1\nA,G,2\n")
    options = "--directed", "--start", "S", "--goal", "G", "-o", tmp_path / "out"
    assert run("worksheet", table, *options)[0] == 0
    assert "S -> A 1" in (tmp_path / "out/01.txt").read_text()


def test_the_largest_grid_on_a_sheet_still_has_the_cost_of_its_ground(run, tmp_path):
    (tmp_path / "a.txt").write_text("S7G" + "." * 37 + "\n" + ("." * 40 + "\n") * 29)
    assert run("worksheet", tmp_path / "a.txt", "-o", tmp_path / "out")[0] == 0
    on_a_disc = r'<rect [^>]*rx=[^>]*/><text [^>]*font-weight="700">7<'
    assert re.search(on_a_disc, (tmp_path / "out/sheets.html").read_text("utf-8"))


@pytest.mark.parametrize("space", ["graph", "grid"])
def test_a_set_from_an_earlier_release_is_never_written_over(run, tmp_path, space):
    folder = shutil.copytree(ROOT / f"tests/release/718e74a/{space}-sheets", tmp_path / "set")
    before = (folder / "01.txt").read_bytes()
    assert run("worksheet", "--space", space, "--count", 2, "--seed", 3, "-o", folder)[0] == 2
    assert (folder / "01.txt").read_bytes() == before
