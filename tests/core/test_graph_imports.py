"""A reader accounts for every column, cell and word, or refuses."""

import io
import re
from fractions import Fraction

import networkx as nx
import pydot
import pytest
from hypothesis import given, settings

from core.errors import LabError
from core.files import export, layout_text, opening
from core.spaces.graph import edits
from core.spaces.hints import GUESS, Hints
from tests import graph_forms
from tests.graphs import graphs
from tests.support import solved

CASES = 150


def arcs_of(graph):
    rows = graph.arcs.tolist()
    return {(graph.names[a], graph.names[b]): Fraction(c, graph.unit) for a, b, c, _ in rows}


def read(text, **hints):
    return layout_text.read(text, "x", Hints(**hints))


def arrows(text, **hints):
    """Return the graph as `A>B 4, B-C 1`."""
    graph = read(text, **hints).ground
    return ", ".join(
        f"{graph.names[a]}{'-' if both else '>'}{graph.names[b]} {graph.shown(cost, 6)}"
        for a, b, cost, both in graph.edges.tolist()
    )


@pytest.mark.slow
@pytest.mark.parametrize("form", graph_forms.FORMS, ids=lambda form: form.__name__)
def test_a_graph_in_any_form_reads_back_the_same_or_is_refused(form):
    opened = 0
    for seed in range(CASES):
        case = graph_forms.case(seed)
        text, hints = form(case)
        try:
            draft = read(text, start=case.names[0], **hints)
        except LabError as error:
            assert "\n" not in str(error) and ("grid" not in str(error) or not case.is_plain), text
            continue
        assert draft.space == "graph", text
        assert (arcs_of(draft.ground), set(draft.ground.names)) == (case.arcs, set(case.names)), (
            text
        )
        opened += 1
    assert opened > 0.7 * CASES


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("S -> A 1, B 4; C 2", "S>A 1, S>B 4, S>C 2"),
        ("S -> A, B\nA -> G", "A>G 1, S>A 1, S>B 1"),
        ("S -> Paris, Texas 5", "S>Paris, Texas 5"),
        ("S -> Gate #2 5\nGate #2 h=0", "S>Gate #2 5"),
        ("Edges\nS -> A(3) # via 2\nHeuristics\nA h=0", "S>A 3"),
        ("S -- A 1 mile\nA -- G 2 miles", "A-G 2, A-S 1"),
        ("from;to;km\nA;B;1,250\nB;C;0,5", "A-B 1.25, B-C 0.5"),
        ('from,to,m\nA,B,"1,250.5"\nB,C,7', "A-B 1250.5, B-C 7"),
        ("from,to,cost,oneway\nA,B,1,yes\nB,C,2,\nC,D,3,-1", "A>B 1, B-C 2, D>C 3"),
        ("from,to,cost\nA,B,1\nfrom,to,cost\nB,C,2", "A-B 1, B-C 2"),
        ("id,source,target,cost,reverse_cost\n1,A,B,1,-1\n2,B,C,2,3", "A>B 1, B>C 2, C>B 3"),
        ("from,to,km\n11.0,12,1\n1.2E+01,13,2", "11-12 1, 12-13 2"),
        ("Towns,,Costs\nfrom,to,km\nA,B,1", "A-B 1"),
        ("# source,target,weight\n10,11,4\n11,12,2", "10-11 4, 11-12 2"),
        ("# FromNodeId\tToNodeId\n0\t11\n11\t2", "0-11 1, 2-11 1"),
        (
            "http://x/a,http://x/b,4\nhttp://x/b,http://x/c,2",
            "http://x/a-http://x/b 4, http://x/b-http://x/c 2",
        ),
        ("%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 .5\n2 3 4", "1>2 0.5, 2>3 4"),
        ("  A  B  C\nA 0 12 0\nB 12 0 3\nC 0 3 0", "A-B 12, B-C 3"),
        ("graph { a -- {b c} -- d [weight=2] }", "a-b 2, a-c 2, b-d 2, c-d 2"),
        ("digraph { edge [weight=3]; a->b; {edge [weight=4] b->c} c:n->d }", "a>b 3, b>c 4, c>d 3"),
        ("digraph { a->b [dir=back]; b->c [dir=none]; c->d [style=invis] }", "b>a 1, b-c 1"),
        ("strict graph { a--b [weight=1]; b--a [weight=7] }", "a-b 7"),
        ('digraph { a->b [weight=2, label=9]; b->c [label="3"] }', "a>b 2, b>c 3"),
        ('digraph { "a" + "b" -> <<b>c</b>> [label=yes] }', "ab>c 1"),
        ("graph TD\n A & B --> C --- D ~~~ E", "A>C 1, B>C 1, C-D 1"),
        ("g = UndirectedGraph(dict(A=dict(B=4), B=dict(C=1)))", "A-B 4, B-C 1"),
        ("g = {'A': {'B', 'C'}, 'B': set(), 'C': {'A'}}", "A>B 1, A-C 1"),
        ("g = {'A': {'A': 0, 'B': float('inf')}, 'B': {'A': 2}}", "B>A 2"),
        (
            '{"nodes": [{"name": "x"}, {}], "links": [{"source": 0, "target": 1, "value": 3}]}',
            "0-1 3",
        ),
        ("# Directed graph: web.txt\n# FromNodeId\tToNodeId\n0\t11\n11\t2", "0>11 1, 11>2 1"),
        ("% asym posweighted\n1 2 15\n2 3 4", "1>2 15, 2>3 4"),
        ("directed: true\nAsh Bay 4\nBay Elm 2", "Ash>Bay 4, Bay>Elm 2"),
        ("# directed: false\nAsh Bay 4\nBay Elm 2", "Ash-Bay 4, Bay-Elm 2"),
        ("station1,station2,line\n11,12,7\n12,13,9", "11-12 1, 12-13 1"),
        ("Ash Bay 4\nBay Elm 2\nEND OF INPUT", "Ash-Bay 4, Bay-Elm 2"),
        ("3 4\n1 2 6\n1 3 2\n3 2 3\n1 3 4", "1-2 6, 1-3 2, 2-3 3"),
        ("road(ash, bay).\nroad(bay, elm).", "ash-bay 1, bay-elm 1"),
        ("('Ash', 'Bay', 4),\n('Bay', 'Elm', 2),", "Ash-Bay 4, Bay-Elm 2"),
        ("| From | To | Cost |\n|---|---|---|\n| S | A | 3 |", "A-S 3"),
        ("S-A, 3\nA - G: 2", "A-G 2, A-S 3"),
        ("S: A 3, B(1)\nA: G 2\nG:", "A>G 2, S>A 3, S>B 1"),
        ("(0,0) -> (0,1) 4", "(0,0)>(0,1) 4"),
        ("Room 1 -- Gate 12 5", "Gate 12-Room 1 5"),
        ("Room 1 -- Room 2\nRoom 2 -- Hall", "Hall-Room 2 1, Room 1-Room 2 1"),
        (",Ash,Bay,Elm\nAsh,,,4\nBay,,,\nElm,4,,", "Ash-Elm 4"),
        (",A,B,C\nA,0,4,-1\nB,4,0,2\nC,-1,2,0", "A-B 4, B-C 2"),
        ("Ash,Bay,Elm\n0,12,0\n12,0,9\n0,9,0", "Ash-Bay 12, Bay-Elm 9"),
        ("Ash,0,12,0\nBay,12,0,9\nElm,0,9,0", "Ash-Bay 12, Bay-Elm 9"),
        ("# Notes\n```js\nx\n```\n  ```mermaid\n  graph\n  A -->|cost: 4| B\n  ```", "A>B 4"),
        ("g = {'A': [('B', 2)], 'B': None}", "A>B 2"),
        ("  g = {'A': {'B': 2}, 'B': {}}\n  x = 1", "A>B 2"),
        ("g = {'A': ['B'], 'B': ['A']}\ncost = {('A', 'B'): 7}", "A-B 7"),
        ("g = {1: [2], 2: [1]}\npos = {1: (0, 1), 2: (1, 2)}", "1-2 1"),
        ("edges = [('S', 'A', 3), ('A', 'G', 1)]\ng = nx.DiGraph()", "A>G 1, S>A 3"),
        ('[{"from": 1, "to": 2, "arrows": "to"}, {"from": 2, "to": 3}]', "1>2 1, 2-3 1"),
        ('[{"source": "A", "target": "B", "oneway": true}]', "A>B 1"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_spelling(text, edges):
    assert arrows(text) == edges


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S -- A 5 km\nA -- G 300 m", "'5 km' and '300 m' are not in the same unit"),
        ("S -- A 5 km\nA -- G 300", "not in the same unit"),
        ("S -> A 1 2\nA -> G 1", "if 'A 1' is a name"),
        ("S -> A 1 B 4\nA -> G 1", "if 'A 1 B' is a name"),
        ("S -> A 5 toll\nA -> G 1", "if 'A 5 toll' is a name"),
        ("S -> A, B 4\nA -> G 1", "could be one node or several"),
        ("A, B -> G 4\nS -> A 1", "if 'A, B' is a name"),
        ("- S -> A 4\n- A -> G 1", "if '- S' is a name"),
        ("1. S -> A 4\n2. A -> G 1", "if '2. A' is a name"),
        ("S -4-> A\nA -1-> G", "is a name"),
        ("S -> A {color: red} 4", "is a name"),
        ("S -> Gate # 2 5", "no cost before its comment"),
        ("S -> A 4\nA -> B 1\nA: G 3, C 1", "line 3: expected an edge"),
        ("S -> A 4\nA -> B 1\nLast: B -> G 3", "line 3: expected an edge"),
        ("S -> A 4\nAnswer", "put 'Answer' in double quotes for a node"),
        ("from,to,km,minutes\nA,B,1,2", "the candidates: 'km', 'minutes'"),
        ("from,to,km\n11,NaN,1", "'NaN' is a missing value"),
        ("to,km,road\nA,1,A1\nB,2,A2", "say which column holds the nodes that edges leave"),
        ("from,to,km", "a table of edges has a row for each"),
        ("from,to,a,b\nA,B,1,2", "the candidates: 'a', 'b'"),
        ("from,source,to\nA,OSM,B", "the nodes that edges leave"),
        ("from,to,cost,direction\nA,B,1,NE", "'NE' under 'direction' is no direction"),
        ("from,to,cost\nA,B,1\nB,A,2", "give --directed if each row goes one way"),
        ("from,to,cost\nA,B,1\nB,C,2,9\nC,D,1", "line 3: this row has 4 cells"),
        (
            'from,to,cost,note\nA,B,1,"5 inch\nB,C,2,\nC,D,1,',
            "a double quote in this row is never closed",
        ),
        ("from,to,cost\nAsh,Bay,1\n#fun,Ash,2", "'#fun' could be a node or a comment"),
        ("from,to,time\nA,B,0:05\nB,C,0:07", "a cost must be a number, not '0:05'"),
        ("4\n5\n0 1 0.5\n1 2 0.25\n2 3 1.5", "the counts are 4 and 5, but the file has 3 edges"),
        ("3 2 1\n1 2 0.5\n2 3 1.5", "could be an edge, or the numbers of nodes and edges"),
        (",A,B,C\nA,,1,2\nB,,,3\nC,,,", "only one half of the matrix is filled"),
        (",A,B\nA,zero,1\nB,1,0", "a cost must be a number, not 'zero'"),
        ("digraph { a -> b [weight=2]; b -> c }", "from 'b' to 'c' has no cost"),
        ('digraph { a -> b [label="toll 2"] }', "the candidates: 'none', 'label'"),
        ("digraph {\n a -- b }", "line 2: this is not whole DOT: expected ->"),
        ("digraph { a -> b } digraph { c }", "expected the end of the file"),
        ("digraph {" + "{" * 60, "nested at most 50 deep"),
        ("<graphml><graph><hyperedge/></graph></graphml>", "hyperedge"),
        ("<graphml><graph><edge source='a' target='b'/></graph></graphml>", "edgedefault"),
        ("<graphml><graph>", "not whole XML"),
        ("graph LR\n A -->|2| B\n B --> C", "line 3: the edge from 'B' to 'C' has no cost"),
        ("graph LR\n subgraph X\n A\n end\n B --> X", "'X' is a subgraph"),
        ("graph LR\n A -> B", "expected a link"),
        ('{"A": {"B": 1}, "B": {}, "A": {}}', "'A' is a key twice"),
        ("g = {'A': {'B': 1}, 'B': {}}\ng['B']['A'] = 2", "goes on to change g"),
        ("a = {'A': {'B': 1}, 'B': {}}\nb = {'A': ['B'], 'B': []}", "the graphs 'a', 'b'"),
        ("g = {'A': {'B': 1},\n 'B': {'C' 2}}", "line 2: this is neither JSON nor Python"),
        ("Ash,91,492\nBay,400,327", "it tells of a node, and not of an edge"),
        ("Room 1 -- Room 2\nRoom 2 -- Room 3", "'Room 3' could be a name, or a name and a cost"),
        ("S A 1\nA G 2\nS 3\nA 2", "line 3: expected an edge"),
        (",A,B,C\nA,0\nB,12,0\nC,20,9,0", "only one half of the matrix is filled"),
        ("0,,,\n7.2,0,,\n3.8,7.1,0,\n11,6.4,9.2,0", "only one half of the matrix is filled"),
        ("4 3\n1 2 24\n1 4 20\n3 1 3\n1", "line 5: this row has 1 cell"),
        ("g = {'S': {'to': {'A': 1}, 'h': 7}, 'A': {'to': {}, 'h': 0}}", "each node's neighbours"),
        ('[{"u": 1, "v": 2, "w": 4}, {"u": 2, "v": 1, "w": 9}]', "give --directed"),
        ("```mermaid\ngraph LR\nA-->B\n```\n" * 2, "has 2 flowcharts"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_accounted_for_is_refused(text, cause):
    with pytest.raises(LabError, match=re.escape(cause)):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Dear class,\nplease read chapter three before Monday.\nThank you.",
        '*Vertices 2\n1 "Ash"\n2 "Birch"\n3 "Elm"\n*Edges\n1 2 40\n2 3 1',
        "graph [\n  node [\n    id 1\n  ]\n  edge [\n    source 1\n    target 1\n  ]\n]",
        '<?xml version="1.0"?>\n<gexf><graph mode="static"><nodes/></graph></gexf>',
        '{"title": "My notes", "pages": 3}',
        "*Vertices 30\n*Arcs\n" + "".join(f"{n} {n + 1} 1\n" for n in range(1, 30)),
        "A: B C\nB: C D\nC: D\n",
    ],
    ids=lambda text: text[:12],
)
@pytest.mark.parametrize("hints", [Hints(), GUESS], ids=["command", "window"])
def test_an_unknown_file_is_told_what_can_be_opened(text, hints):
    with pytest.raises(LabError, match="not a kind of file that A. Lab opens.*DOT, GraphML"):
        opening.from_text(text, "x", hints)


@pytest.mark.parametrize(
    "text",
    [
        "world = [[0, 1, 0], [0, 0, 0]]\nturn = {'N': ['E', 'W'], 'E': ['N', 'S']}",
        "maze = [['S', '.', '#'], ['.', '.', 'G']]\nmoves = {0: (0, 1), 1: (1, 0)}",
        "5 2\nX X\nO X\nO O\nX X\nX O",
        "S - - -\n- - - X\n- - - -\n- X - G",
        "start: 0,0\ngoal: 1,1\n5 8 5\n7 8 8\n8 3 2",
    ],
    ids=lambda text: text[:12],
)
def test_a_grid_is_not_taken_for_a_graph(text):
    assert layout_text.read(text, "x", GUESS).space == "grid"


@pytest.mark.parametrize(
    "text",
    [
        "Edges:\nS -> G 4\nHeuristic values:\nS: 3\nG = 0",
        "S G 4\nh(S) = 3\nh(G) = 0",
        'graph LR\n S["S (h=3)"] -->|4| G["h=0"]',
        'digraph { S [label="S\\nh=3"]; G [xlabel="h = 0"]; S -> G [label=4] }',
        "g = {'S': {'G': 4}, 'G': {}}\nstraight_line = {'S': 3, 'G': 0}",
    ],
    ids=lambda text: text[:12],
)
def test_h_is_read_wherever_it_is_written(text):
    draft = read(text)
    graph = draft.ground
    assert dict(zip(graph.names, graph.given / graph.unit, strict=True)) == {"S": 3, "G": 0}
    assert not draft.warnings


def test_a_way_stays_closed_whichever_column_gives_the_costs():
    text = "source,target,km,cost,reverse_cost,cost_s,reverse_cost_s\n"
    text += "A,B,9,1,-1,5,-5\nB,C,8,2,3,6,7"
    assert arrows(text, column={"cost": "km"}) == "A>B 9, B-C 8"
    assert arrows(text, column={"cost": "cost_s"}) == "A>B 5, B>C 6, C>B 7"


def test_the_seed_of_a_graphviz_layout_is_no_flag():
    assert not read("graph { start=2; 1 -- 2 }").keys.get("start")


def test_links_may_know_their_nodes_by_name():
    text = '{"nodes": [{"name": "A"}, {"name": "B"}], "links": [{"source": "A", "target": "B"}]}'
    assert list(read(text).ground.names) == ["A", "B"]


def test_rows_of_which_only_some_have_a_way_back_are_asked_about():
    draft = read("0 1 0.5\n1 0 0.5\n1 2 0.25", guess=True)
    assert draft.choice and "line 3: some rows have a row for the way back" in draft.warnings[0]
    assert not read("0 1 0.5\n1 0 0.5", guess=True).choice


def test_a_bare_matrix_may_be_longer_than_what_is_looked_at_first():
    rows = (" ".join(f"{abs(i - j) == 1:.18e}" for j in range(60)) for i in range(60))
    assert len(read("\n".join(rows), start="0").ground.edges) == 59


def test_a_program_is_never_run(tmp_path):
    text = f"open({str(tmp_path / 'ran')!r}, 'w')\ngraph = {{'A': {{'B': 1}}, 'B': {{}}}}"
    assert arrows(text) == "A>B 1" and not (tmp_path / "ran").exists()


def test_a_program_may_hold_the_flags_and_the_heuristic():
    text = "graph = {'S': [('G', 3)], 'G': []}\nH_dist = {'S': 2, 'G': 0}\nstart = 'S'\ngoal = 'G'"
    result = solved(read(text).layout())
    assert (result["cost"], result["heuristic"]) == (3, "given")


def test_a_matrix_in_a_program_is_a_graph_when_the_user_says_so():
    text = "costs = [[0, 12, 0],\n [12, 0, 30],\n [0, 30, 0]]"
    assert arrows(text, space="graph") == arrows(text, start="0") == "0-1 12, 1-2 30"
    assert layout_text.read(text, "x", GUESS).space == "grid"


def test_a_flag_may_be_a_label_where_nodes_have_ids():
    draft = read("graph LR\n a[Arad] -->|140| s[Sibiu]")
    assert solved(draft.layout({"start": "Arad", "goal": "sibiu"}))["path"] == ["a", "s"]


@pytest.mark.parametrize("seed", range(12))
def test_dot_gives_the_edges_that_pydot_finds(seed):
    text, _ = graph_forms.dot(case := graph_forms.case(seed))
    (parsed,) = pydot.graph_from_dot_data(text.replace("red;", "red,"))
    edges = [edge for part in (parsed, *parsed.get_subgraphs()) for edge in part.get_edges()]
    theirs = {(edge.get_source().strip('"'), edge.get_destination().strip('"')) for edge in edges}
    assert theirs | {pair[:: 1 if case.directed else -1] for pair in theirs} == set(
        arcs_of(read(text).ground)
    )


@settings(max_examples=40)
@given(graphs())
def test_an_export_opens_again_here_and_elsewhere(example):
    layout = edits.rename(example.layout(), example.start, 'a "b" \\ <c> & d')
    for suffix in (".dot", ".graphml"):
        again = read(text := export.forms(layout)[suffix].write(layout)).layout()
        assert (again.start, again.goal) == (layout.start, layout.goal)
        assert arcs_of(again.graph) == arcs_of(layout.graph)
        assert (again.graph.given == layout.graph.given).all()
        assert (again.graph.places == layout.graph.places).all()
    theirs = nx.read_graphml(io.BytesIO(text.encode())).to_directed().edges(data="weight")
    assert {(a, b): Fraction(str(cost)) for a, b, cost in theirs} == arcs_of(layout.graph)


def test_a_workbook_is_told_what_can_be_opened(tmp_path):
    (file := tmp_path / "roads.xlsx").write_bytes(b"PK\3\4\xff\0")
    with pytest.raises(LabError, match="not a kind of file.*tables of edges"):
        opening.from_file(file)
