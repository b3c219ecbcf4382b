"""The search tree beside a graph, the projector, a clicker, and a trace that keeps its secrets."""

import random
from itertools import combinations

import pytest

from core.files import opening
from core.replay.marks import Mark
from core.runs.run import Run
from core.teaching.search_tree import MOST_BRANCHES, SearchTree, round_at
from game.spaces.graph.tree import tidy
from game.theme import THEMES

pytestmark = pytest.mark.usefixtures("nothing_logged")


def routes(cursor=None, **settings):
    """Returns each route of Romania's tree by its initials, with its mark and its turn."""
    run = Run(opening.preset("romania").layout(settings)).finish()
    cursor, names = cursor or len(run.timeline), []
    branches = SearchTree(run, round_at(run, cursor)).branches
    for branch in branches:
        initial = run.layout.name_of(run.preparation.searched.base(branch.event.node))[0]
        names.append((names[branch.parent] if names else "") + initial)
    pairs = zip(names, branches, strict=True)
    return {name: (it.mark(cursor), it.turn) for name, it in pairs if it.opened < cursor}


def test_the_tree_is_the_textbooks():
    tree = routes(revisit="always")
    assert " ".join(tree) == "A AS AT AZ ASA ASF ASO ASR ASRC ASRP ASRS ASFB ASFS ASRPB ASRPC ASRPR"
    assert [tree[name][1] for name in ("A", "AS", "ASR", "ASF", "ASRP")] == [1, 2, 3, 4, 5]
    assert (tree["ASRPB"][0], tree["ASFB"][0]) == (Mark.TAKEN, Mark.OPEN)
    assert routes()["ASFB"][0] == Mark.NONE  # In a graph search it is struck out.
    assert set(routes(cursor=4)) == {"A", "AS", "AT"}


def test_each_round_of_a_deepening_search_has_its_own_tree():
    first = routes(cursor=5, algorithm="iddfs")
    assert first == {"A": (Mark.EXPANDED, 1)} | dict.fromkeys(("AS", "AT", "AZ"), (Mark.NONE, 0))
    assert routes(algorithm="iddfs")["ASFB"][0] == Mark.TAKEN


@pytest.mark.parametrize("seed", range(10))
def test_no_two_nodes_of_a_tidy_tree_overlap(seed):
    dice = random.Random(seed)
    parents = [-1, *(dice.randrange(max(n - 6, 0), n) for n in range(1, 50))]
    widths, depths = [dice.uniform(20, 90) for _ in parents], [0]
    for parent in parents[1:]:
        depths.append(depths[parent] + 1)
    xs = tidy(parents, widths)
    for a, b in combinations(range(50), 2):
        assert depths[a] != depths[b] or abs(xs[a] - xs[b]) >= (widths[a] + widths[b]) / 2
        assert parents[a] != parents[b] or xs[a] < xs[b]


def test_the_tree_grows_with_the_timeline_and_comes_with_a_tree_search(launch):
    app = launch("romania", size=(1024, 640))
    assert "0+366=366" not in app.words()
    app.click("rules", "menu.Tree search, no loops")
    assert "418+0=418" in app.words()
    app.key("home", *["pagedown"] * 4, "pageup")
    assert "140+253=393" in (words := app.words()) and "118+329=447" not in words
    app.click("show", "menu.The search tree")
    assert "0+366=366" not in app.words()


def test_a_large_tree_follows_the_search_and_can_be_moved_by_keys(launch):
    app = launch("romania", "--algorithm", "bfs", "--revisit", "always", "--goal", "Neamt")
    assert app.says(f"first {MOST_BRANCHES} routes")
    app.key("home", *["pagedown"] * 9)
    assert "g=140" in (before := app.words())
    app.tab_to("board.tree")
    app.key(*["right"] * 12)
    assert app.words() != before and app.search.playback.position == 9


@pytest.mark.parametrize("theme", THEMES)
def test_the_projector_keeps_the_open_set_or_the_code(launch, theme):
    app = launch("romania", size=(1024, 640))
    app.app.preferences.theme = theme
    app.key("f5", "home", *["pagedown"] * 5)
    assert not app.says("3 open")
    app.tab_to("kept")
    app.key("return", "down", "return")
    assert app.says("3 open · lowest f first") and not app.ui.paint.shortened
    app.click("kept", "menu.Keep the code")
    assert app.says("mark it expanded") and not app.ui.paint.shortened
    app.key("pagedown")
    assert app.says("Expanded Sibiu")


def test_a_clicker_still_turns_a_lessons_pages(launch):
    app = launch("lesson", "weight")
    app.key("pagedown")
    assert app.lab.page.index == 1


def test_the_trace_shows_only_what_has_happened(launch):
    app = launch("romania")
    app.click("tab.trace")
    app.key("home", *["right"] * 3)
    assert "Sibiu 393" in (words := app.words()) and "Zerind 449" not in words
    assert "?" not in words and "trace.2" not in app.ui.controls
    app.key("right", "right")
    assert {"Zerind 449", "?"} <= set(words := app.words()) and "Fagaras 415" not in words
    app.key("end")
    assert "trace.6" in app.ui.controls and "?" not in app.words()


def test_the_audit_tab_lists_each_range(launch):
    app = launch("second-thoughts")
    app.click("tab.audit")
    assert app.says("C: admissible 0 to 5, consistent only 5")
