"""The manual's examples work, and its links lead somewhere."""

import inspect
import re
import subprocess
import sys
from importlib import import_module

import pytest

from core.files import layout_text
from core.files.opening import preset
from core.jobs import finish
from core.play import level as level_file
from core.play import solver
from core.teaching import lesson_file
from core.teaching.lesson import figures_of, fill
from tests.support import ROOT, solved

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page, language):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.S | re.M)
    return [code for named, code in blocks if named == language]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_name_that_the_examples_import_has_an_example_of_its_own():
    code = "\n".join(examples("docs/extending.md", "python"))
    for module, names in re.findall(r"^from (\S+) import (.*)", code, re.M):
        for name in names.split(", "):
            thing = getattr(home := import_module(module), name, None)
            thing = thing or import_module(f"{module}.{name}")
            words = thing.__doc__ if callable(thing) else inspect.getsource(home)
            words = inspect.getsource(thing) if inspect.ismodule(thing) else words
            assert ">>> " in words, name


def test_the_example_layout():
    assert (
        solved(layout_text.read(examples("docs/layouts.md", "")[0]).layout())["status"] == "found"
    )


def test_the_presets_that_show_a_convention():
    words = (ROOT / "docs/methods.md").read_text("utf-8")
    claims = re.findall(r"preset `(.*?)`.*costs (\d+) with `(\w+)`, and (\d+) with `(\w+)`", words)
    for (name, *said), key in zip(claims, ("revisit", "goal_test"), strict=True):
        for cost, value in (said[:2], said[2:]):
            assert solved(preset(name).layout(), **{key: value})["cost"] == int(cost)


def test_the_example_graph():
    result = solved(layout_text.read(examples("docs/graphs.md", "")[0]).layout())
    assert (result["cost"], result["heuristic"]) == (220, "given")


def test_the_example_puzzle():
    assert solved(layout_text.read(examples("docs/puzzles.md", "")[0]).layout())["cost"] == 26


def test_the_example_polygons():
    layout = layout_text.read(examples("docs/polygons.md", "")[0]).layout()
    assert round(solved(layout, algorithm="polyanya")["cost"], 3) == 102.327


def test_the_example_vehicle():
    layout = layout_text.read(examples("docs/vehicles.md", "")[0]).layout()
    assert layout.space == "vehicle" and solved(layout)["status"] == "found"


def test_the_example_lesson():
    pages = lesson_file.read(examples("docs/lessons.md", "toml")[0], "mine.toml", None).pages
    assert fill(pages[1].text, figures_of(pages[1])).endswith("133 cells, and weighted A* 136.")


def test_the_example_method_and_space_reach_the_commands(tmp_path):
    (sums := tmp_path / "sums.txt").write_text("space: sums\nstart: 1\ngoal: 100\n")
    use = "from game.cli import main; main(['solve', 'detour', '--algorithm', 'forgiving'])"
    for command in ("solve", "compare", "trace", "audit"):
        use += f"; assert main([{command!r}, {str(sums)!r}]) == 0"
    code = "\n".join([*examples("docs/extending.md", "python"), use])
    said = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, encoding="utf-8")
    assert "Forgiving (Manhattan), cost 39" in said and "Admissible here" in said
    assert re.search(r"`(1 → .*?)`", (ROOT / "docs/extending.md").read_text("utf-8"))[1] in said


def test_the_example_problem_and_the_readme_agree(run, tmp_path):
    exec(examples("README.md", "python")[0], names := {})
    (tmp_path / "sums.py").write_text(examples("docs/your-code.md", "python")[0])
    said = run("solve", "--run", tmp_path / "sums.py")[1]
    assert " → ".join(map(str, names["result"].path)) in said and "h was checked" in said


def test_the_example_level():
    level = level_file.read(layout_text.read(examples("docs/play.md", "")[0]).layout())
    assert finish(solver.solve(level, 10_000)).score == level.par
