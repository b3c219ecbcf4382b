"""A space is small, and a capability that it lacks gives one message."""

import dataclasses

import pytest

from core.files import layout_text
from core.spaces import states
from core.spaces.choosing import every_method, methods_for
from core.spaces.space import Space
from core.spaces.table import SPACES
from tests.support import solved


@pytest.fixture(autouse=True)
def sums(monkeypatch):
    """A step adds 1 or doubles, up to 40. Below 0 there is no end."""

    def neighbours(n):
        return [(there, 1) for there in (n + 1, 2 * n) if there <= 40]

    guesses = {"one": lambda n, goal: n != goal, "gap": lambda n, goal: abs(goal - n)}
    monkeypatch.setitem(
        SPACES, "sums", states.state_space("sums", "number", int, neighbours, guesses)
    )


def test_a_space_has_at_most_25_public_members():
    names = {*dir(Space), *(each.name for each in dataclasses.fields(Space))}
    assert len([name for name in names if not name.startswith("_")]) <= 25


def test_a_space_of_states_is_searched_checked_and_saved():
    layout = layout_text.read("space: sums\nstart: 1\ngoal: 37").layout()
    assert layout_text.read(layout_text.write(layout)).layout() == layout
    assert (solved(layout)["cost"], solved(layout)["bound"]) == (7, 1)
    assert solved(layout, heuristic="gap")["bound"] is None
    assert all(solved(layout, algorithm=key)["path"][-1] == "37" for key in methods_for(layout))


def test_one_with_no_end_stops_at_the_limit_and_cannot_be_audited(run, tmp_path, monkeypatch):
    monkeypatch.setattr(states, "MOST_STATES", 500)
    (file := tmp_path / "x.txt").write_text("space: sums\nstart: -1\ngoal: 99")
    assert '"status": "limit"' in run("solve", file, "--json")[1]
    assert "over 500 states: too many to audit" in run("audit", file)[2]
    assert '"cost": 3' in run("solve", file, "--goal", "2", "--json")[1]


COMMANDS = [
    *("solve", "compare", "compare --algorithms", "trace", "trace --table", "audit", "share"),
    *("worksheet -o sheets", "mark 1", "check pairs.tsv", "convert -o x.mesh", "convert -o x.dot"),
    *("convert --path -o x.csv", "convert --mesh -o x.txt", "solve --formula dx", "score"),
    *("solve --heuristic alt", "solve --radius 1", "solve --revisit always", "solve --wall 1"),
    *("render -o x.png", "render -o x.svg", "trace --all", "audit --json", "compare --json"),
    *(f"convert -o x.{suffix}" for suffix in ("txt", "csv", "json", "map", "graphml")),
    *("convert --path -o x.json", "score 1,1", "solve --ties route", "solve --cost time"),
    *(f"solve --algorithm {key}" for key in every_method()),
]


@pytest.mark.slow
@pytest.mark.parametrize("space", [*(key for key in SPACES if SPACES[key].presets), "sums"])
def test_every_command_works_or_gives_one_message(space, run, tmp_path, monkeypatch, small_budget):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.tsv").write_text("1\t2\t7\n")
    (tmp_path / "sums.txt").write_text("space: sums\nstart: 1\ngoal: 37")
    small = {"puzzle": "round-we-go", "sums": "sums.txt"}
    for line in COMMANDS:
        command, *options = line.split()
        status, _, errors = run(command, small.get(space) or SPACES[space].presets[0], *options)
        assert status in (0, 1) or (status == 2 and errors.count("astar-lab: ") == 1), line
