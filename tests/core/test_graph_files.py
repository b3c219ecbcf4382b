import itertools
import re

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import LabError
from core.files import layout_text, opening, share
from core.layout import Settings
from core.spaces.graph import arranging, edits
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.formats import words
from core.spaces.graph.generators import generate
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import MAX_EDGES, Edge, Graph
from core.spaces.hints import Hints
from core.spaces.history import History
from core.teaching import lesson_file
from core.teaching.lesson import figures_of, fill
from tests.graphs import graphs
from tests.support import solved, typed

KEYS = "start: Old Town\ngoal: G\n"
CLEAN = KEYS + "Old Town -- A 1.5\nA -> G 3\nA -- n2\nA h=2 at=1,-2.5\n"
TWO_WAY = KEYS + "Old Town -- A 1.5\nA -- G 3\n"


def read(text, **hints):
    return layout_text.read(text, "x.txt", Hints(**hints)).layout()


SAME = {
    "declared": "space: Graph\n" + CLEAN,
    "crlf and a mark": "\ufeff" + CLEAN.replace("\n", " \r\n\r\n"),
    "indented": CLEAN.replace("\n", "\n\t "),
    "no spaces": CLEAN.replace(" -- ", "--").replace(" -> ", "->"),
    "tabs": CLEAN.replace(" 3", "\t3").replace(" -> ", "\t->\t"),
    "from a word processor": CLEAN.replace("--", "–").replace("->", "→").replace("-2", "−2"),
    "backward": CLEAN.replace("A -> G", "G <- A").replace("A -- n2", "n2 <-> A"),
    "decimal comma": CLEAN.replace("1.5", "1,5").replace("1,-2.5", "1; -2,5"),
    "a colon before the cost": CLEAN.replace(" 3", ": 3").replace(" 1.5", " (1.5);"),
    "quotes": CLEAN.replace("Old Town", '"Old  Town"').replace("G 3", "“G” 3"),
    "letter case": CLEAN.replace("start: Old", "START: old").replace("h=", "H = "),
    "keys last": CLEAN.removeprefix(KEYS) + KEYS,
    "comments": "# Question 3\n" + CLEAN + "// the end",
    "said twice": CLEAN + "A -- Old Town 7\nA h=2\nA -> G 3.0004\n",
    "a node's colon": CLEAN.replace("A h=2 at=1,-2.5", "A: h=2, at=(1, -2.5)"),
}


@pytest.mark.parametrize("form", SAME)
def test_reads_the_same_as_the_clean_file(form):
    assert read(SAME[form]) == read(CLEAN)
    assert solved(read(CLEAN))["cost"] == 4.5


TABLES = {
    "no header": "Old Town,A,1.5\nA,G,3",
    "header": "From,To,Cost\r\nOld Town,A,1.5\r\nA,G,3\r\n,,\r\n",
    "any header": "von;nach;km\nOld Town;A;1,5\nA;G;3",
    "other columns": 'weight,source,target,note\n1.5,"Old Town",A,x\n3,A,G,',
    "tabs": "Old Town\tA\t1.5\nA\tG\t3",
    "title": "Roads,,\nOld Town, A, 1.5,\nA, G, 3,",
    "matrix of zeros": ",A,G,Old Town\nA,0,3,1.5\nG,3,0,0\nOld Town,1.5,0,0",
    "matrix with blanks": "km;Old Town;A;G\nG;;3;-\nA;1,5;0;3\nOld Town;-;1,5;∞",
}


@pytest.mark.parametrize("form", TABLES)
@pytest.mark.parametrize("keys", ["", "space: graph\n", "start: A,,\n"])
def test_a_spreadsheets_graph(form, keys):
    draft = layout_text.read(keys + TABLES[form])
    assert draft.ground == read(TWO_WAY).graph and draft.imported


def test_directions_in_a_table():
    one_way = read(TWO_WAY.replace("--", "->")).graph
    assert read(KEYS + TABLES["header"], directed=True).graph == one_way
    assert read(KEYS + ",A,G,Old Town\nA,0,3,0\nG,0,0,0\nOld Town,1.5,0,0").graph == one_way
    assert read("start: A\ngoal: B\n,A,B\nA,,0\nB,inf,").graph.edge("A", "B") == Edge(
        "A", "B", 0, False
    )


def test_a_table_of_digits_is_a_grid_unless_an_option_names_a_node():
    rows = "1,2,5\n2,3,7"
    spaces = [layout_text.read(rows, "", Hints(start=start)).space for start in (None, "0,0", "1")]
    assert spaces == ["grid", "grid", "graph"]


@pytest.mark.parametrize("text", ["Maze -- easy\nS.#\n..G", "space: graph\nS.#\n..G"])
def test_a_grid_stays_a_grid(text):
    assert read(text).grid == typed("S.#/..G").grid


def test_names_and_their_order():
    layout = read(
        'start: 1\ngoal: Gate 5\n1 -- 2\n2 -- "Gate 5" 2\nn10 -- N2\nä -- 北 京\n"x -> y"'
    )
    assert layout.graph.names == ("1", "2", "Gate 5", "N2", "n10", "x -> y", "ä", "北 京")
    assert solved(layout)["path"] == ["1", "2", "Gate 5"]


def test_costs_are_exact_and_the_cheaper_edge_counts():
    layout = typed(
        "start: S/goal: G/S -> A 0.1/A -> G 0.2/S -> G 0.3/S -> G 9/S -- A 4", ties="first"
    )
    assert solved(layout)["path"] == ["S", "G"] and solved(layout)["cost"] == 0.3
    assert layout.graph.edge("A", "S") == Edge("A", "S", 4 * UNIT, False)


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        (
            "Old Twon -- G",
            1,
            "the start 'Old Town' is not a node of the graph; did you mean 'Old Twon'",
        ),
        ("Old Town -- G -3", 3, "a cost cannot be negative"),
        ("Old Town -- G 3x", 3, "a cost must be a number, not '3x'"),
        ("Old Town -- G nan", 3, "a cost must be a number"),
        ("Old Town -- G far", 3, "a cost must be a number, not 'far'"),
        ("Old Town -- A 1\nA -- G 2\nG -- A two", 5, "a cost must be a number, not 'two'"),
        ("Old Town -- G 1e99", 3, "at most 1,000,000,000,000"),
        ("Old Town -- G 1,200", 3, "could be 1200 or 1,2;"),
        ("Old Town -- G\nG h=0\nG h=1", 5, "'G' has two h values: the other is on line 4"),
        ("Old Town -- G\nG at=0,0 at=1,1", 4, "two places"),
        ("Old Town -- G\nG h=-1", 4, "h cannot be negative"),
        ("Old Town -- G\nG at=3", 4, "at=X,Y"),
        ("Old Town -> A -> G", 3, "one edge"),
        ("Old Town -- G\n -- G\nA -- G", 4, "needs a name"),
        ("Old Town -- G\nG - A 3\nA -- G", 4, "expected an edge"),
        ("G A 3\nOld Town -- G\nA -- G", 3, "expected an edge"),
        ("Old Town -- G\nG -- " + "x" * 81, 4, "longer than 80"),
        ("Old Town,G,1\nG,A,x", 4, "a cost must be a number"),
        ("Old Town,G,x\nG,A,1", 3, "a cost must be a number"),
        ("Old Town,G,1\nG,A,1,2", 4, "has 4 cells"),
        (",G,Old Town,A\nG,0,1,1\nOld Town,1,0,1", 3, "not square: it has 3 columns and 2 rows"),
        (",G,Old Town\nG,0,1\nOld Town,1", 5, "not square: this row has 1 of 2"),
        (",G,Old Town\nG,0,1\nB,1,0", 5, "has no column"),
        (",G,Old Town\nG,0,-1\nOld Town,1,0", 4, "cannot be negative"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faults_name_the_file_the_line_and_the_cause(body, line, cause):
    with pytest.raises(LabError, match=rf"^x\.txt, line {line}: .*{re.escape(cause)}"):
        read(KEYS + body)


@pytest.mark.slow
def test_the_most_edges_open_and_one_more_does_not():
    lines = ["start: 0", "goal: 7", *(f"{n} -> {n + 1}" for n in range(MAX_EDGES))]
    assert solved(read("\n".join(lines)))["cost"] == 7
    with pytest.raises(LabError, match="line 100003: too many edges"):
        read("\n".join([*lines, "a -> b"]))


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("A -- A 2", "to itself"),
        ("g h=3", "two different nodes"),
        ("G -- New York", "'New York' was read as a name"),
        ("revisit: in May", "it is kept"),
    ],
)
def test_what_may_be_a_slip_draws_a_warning(line, warning):
    (said,) = layout_text.read(TWO_WAY + line, "x.txt").warnings
    assert said.startswith("x.txt, line 5") and warning in said


awkward = [
    "a b 1",
    "7",
    "1.5",
    'say "hi"',
    "a, b",
    "x--y",
    "h=1",
    "#1",
    "start: A",
    "inf",
    "“q”",
    "a;",
]
names = st.sampled_from(awkward) | st.text(min_size=1, max_size=6).filter(
    lambda text: "".join(map(words.printable, text)).strip()
).map(words.clean)


@pytest.mark.slow
@settings(max_examples=150)
@given(graphs(), st.lists(names, max_size=4, unique=True), st.sampled_from(awkward), st.booleans())
def test_save_then_open_is_the_identity(example, new_names, note, bare):
    layout = example.layout(revisit="always", formula="dx + 1", ties="route")
    layout = layout.searched_with(landmarks=layout.graph.names[:2]).but(name=note, note=note)
    for old, new in zip(layout.graph.names, new_names, strict=False):
        layout = layout if new in layout.graph else edits.rename(layout, old, new)
    if bare:
        layout = edits.lay_out(edits.set_given(layout, layout.graph.names[0], None))
    assert read(layout_text.write(layout)) == layout == share.read(share.write(layout)).layout()


pieces = [*'AB"1 ,;\t\n\n-:=>#', " -- ", "->", " h=", " at=", "1.5", "space: graph\n", "start: A\n"]


@pytest.mark.slow
@settings(max_examples=1500)
@given(st.lists(st.sampled_from(pieces), max_size=25).map("".join))
def test_any_text_gives_a_layout_or_the_one_error(text):
    try:
        layout = opening.from_text(text, "x.txt").layout(place=True)
    except LabError as error:
        assert "\n" not in str(error)
    else:
        assert read(layout_text.write(layout)) == layout


def unplaced(graph):
    edges = [Edge(f"n{a}", f"n{b}") for a, b in graph.edges]
    return Graph.of(edges, others=map("n{}".format, graph.nodes))


def least_gap(graph):
    points = graph.positions / UNIT
    return min(np.hypot(*(a - b)) for a, b in itertools.combinations(points, 2))


FLAT = {
    "one node": nx.empty_graph(1),
    "a line": nx.path_graph(7),
    "a star": nx.star_graph(12),
    "a tree": nx.balanced_tree(2, 3),
    "a lattice": nx.convert_node_labels_to_integers(nx.grid_2d_graph(5, 4)),
    "a wheel": nx.wheel_graph(7),
    "islands": nx.disjoint_union_all([nx.cycle_graph(4), nx.path_graph(3), nx.empty_graph(3)]),
}


@pytest.mark.parametrize("name", FLAT)
def test_nodes_without_places_are_laid_out_apart_and_with_no_crossing(name):
    graph = unplaced(FLAT[name])
    assert np.array_equal(graph.positions, unplaced(FLAT[name]).positions)
    assert graph.size == 1 or least_gap(graph) > 0.68
    assert arranging.crossings(graph.positions / UNIT, graph.edges[:, :2]) == 0


def test_graphs_that_can_be_drawn_flat_get_few_crossings():
    flat = [opening.preset("romania").layout(), *(generate((4, 3), seed) for seed in range(12))]
    laid = [edits.lay_out(layout).graph for layout in flat]
    counts = [arranging.crossings(graph.positions / UNIT, graph.edges[:, :2]) for graph in laid]
    assert counts[0] == 0 and sum(counts) <= 3


@pytest.mark.parametrize("size", [150, 900])
def test_large_graphs_have_no_overlaps(size):
    graph = unplaced(nx.barabasi_albert_graph(size, 1, seed=1))
    points = graph.positions / UNIT
    gaps = np.hypot(*(points[:, None] - points).T) + np.eye(size)
    assert gaps.min() > 0.6


def test_given_places_stay_and_the_rest_go_near_them():
    graph = typed("start: A/goal: C/A -- B/B -- C/C -- D/A at=0,0/C at=200,0").graph
    a, b, c, d = (graph.positions / UNIT).tolist()
    assert (a, c) == ([0, 0], [200, 0]) and 60 < b[0] < 140 and d[0] > 230


def test_each_edit_and_its_undo():
    layout = first = read(CLEAN).searched_with(landmarks=("A",))
    history = History(typed("S.G"), None)
    history.change(layout)
    for edit, *arguments in [
        (edits.add_node, "B", (UNIT, 0)),
        (edits.connect, Edge("B", "G", 2 * UNIT, False)),
        (edits.connect, Edge("Old Town", "A", UNIT, False)),
        (edits.rename, "Old Town", "a1"),
        (edits.set_given, "B", 5 * UNIT),
        (edits.move_node, "G", (0, 0)),
        (edits.delete_node, "n2"),
        (edits.disconnect, Edge("A", "G", 0, False)),
        (edits.rename, "A", "Z"),
    ]:
        history.change(layout := edit(layout, *arguments))
    lines = layout_text.write(layout).splitlines()
    assert {"start: a1", "landmarks: Z", "B h=5 at=1,0", "G at=0,0", "Z h=2 at=1,-2.5"} <= set(
        lines
    )
    assert [line for line in lines if "->" in line] == ["a1 -> Z 1", "B -> G 2", "Z -> a1 1.5"]
    for _ in range(9):
        history.undo()
    assert history.layout == first
    history.undo()
    assert history.layout == typed("S.G")


def test_edits_that_cannot_be_made_say_why():
    layout = read(CLEAN)
    with pytest.raises(LabError, match="G is the goal"):
        edits.delete_node(layout, "G")
    with pytest.raises(LabError, match="already a node called A"):
        edits.rename(layout, "G", "A")
    with pytest.raises(LabError, match="not a node"):
        GraphLayout(layout.graph, "A", "nowhere", Settings())


def test_a_lesson_on_graphs():
    text = '''
[[page]]
layout = "romania"
start = "Lugoj"
revisit = "always"
versus = { goal-test = "reached", formula = "dx" }
text = "$expanded, $cost."
[[page]]
graph = """
start: S
goal: G
S -- G 2
S -- A 2
A -- G 2
"""
algorithm = "dstar-lite"
surprise = { step = 0, from = "S", to = "G" }
text = "$cost"
[[page]]
generate = "graph"
heuristic = "alt"
landmarks = ["A", "G"]
ask = "next"
'''
    pages = lesson_file.read(text, "a.toml", None).pages
    assert [fill(page.text, figures_of(page)) for page in pages[:2]] == ["10, 504.", "4"]
    assert pages[2].layout.settings.landmarks == ("A", "G")
    assert pages[2].question.text == "Click the node that is expanded next."


@pytest.mark.parametrize(
    "text",
    [
        "```\nSun -- Bay 1.5\nBay -- Gap 2\n```",
        "```csv\nfrom,to,cost\nSun,Bay,1.5\nBay,Gap,2\n```",
        "# Exported: today\n# Source: a map\nfrom,to,cost\nSun,Bay,1.5\nBay,Gap,2",
        ",sun,BAY,gap\nSun,0,1.5,\nBay,1.5,0,2\nGap,,2,0",
    ],
)
def test_fences_remarks_and_the_case_of_headings_change_nothing(text):
    clean = layout_text.read("Sun -- Bay 1.5\nBay -- Gap 2")
    found = layout_text.read(text)
    assert found.ground == clean.ground and not found.own_form


def test_a_point_beside_decimal_commas_is_not_guessed_at():
    with pytest.raises(LabError, match="line 3: 4,5 has a decimal comma, so 1.200 could be 1200"):
        layout_text.read("from;to;cost\nSun;Bay;4,5\nBay;Gap;1.200")


@pytest.mark.parametrize("h", ["h(S) = 7\nh(Old Town)=2.5", "h(S)=7, H(Old Town) = 2,5;"])
def test_h_as_textbooks_write_it(h):
    clean = layout_text.read("S -> Old Town 3\nS h=7\nOld Town h=2.5")
    assert layout_text.read(f"S -> Old Town 3\n{h}").ground == clean.ground


def test_a_list_of_h_values_is_not_taken_for_an_unknown_key():
    with pytest.raises(LabError, match="line 3: give each h on a line of its own"):
        layout_text.read("S -> A 3\nA -> G 1\nh: S 7, A 5")
