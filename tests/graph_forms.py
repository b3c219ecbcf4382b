"""A random graph, written in each form and spelling that people use."""

import csv
import io
import json
import random
from dataclasses import dataclass
from fractions import Fraction

import networkx as nx

WORDS = ["Ash", "Birch", "Cedar", "Deva", "Elm", "Fir", "Gap", "Hill", "Iasi"]
NAMES = [
    WORDS,
    list("ABCDEFGHS"),
    [str(n) for n in range(9)],
    [str(n) for n in range(101, 110)],
    ["Old Town", "New York", "St. Ives", "Київ", "Paris, Texas", "Gate 5", "a:1", "n-2", "O'Hare"],
]


@dataclass
class Case:
    rng: random.Random
    names: list
    edges: list
    """Each is a tail, a head and the text of a cost. No two join the same nodes."""
    directed: bool

    @property
    def arcs(self):
        ways = [(a, b, c) for a, b, c in self.edges]
        ways += [] if self.directed else [(b, a, c) for a, b, c in self.edges]
        return {(a, b): Fraction(cost) for a, b, cost in ways}

    @property
    def is_plain(self):
        return all(name.isalnum() for name in self.names)

    def networkx(self):
        graph = nx.DiGraph() if self.directed else nx.Graph()
        graph.add_edges_from((a, b, {"weight": float(cost)}) for a, b, cost in self.edges)
        return graph


def case(seed):
    rng = random.Random(seed)
    names = rng.choice(NAMES)[: rng.randint(4, 9)]
    pairs = [(a, b) for i, a in enumerate(names) for j, b in enumerate(names[:i])]
    chain = list(zip(names[1:], names, strict=False))
    pairs = [p[:: rng.choice([1, -1])] for p in pairs if p in chain or rng.random() < 0.3]
    cost = rng.choice(
        [
            lambda: str(rng.randint(1, 9)),
            lambda: str(rng.randint(1, 3000)),
            lambda: f"{rng.uniform(0.1, 50):.{rng.choice([1, 2])}f}",
            lambda: f"{rng.uniform(0.1, 5):.3f}",
            lambda: f"{rng.uniform(0.0001, 0.001):.6f}",
        ]
    )
    return Case(rng, names, [(a, b, cost()) for a, b in pairs], rng.random() < 0.5)


def own_lines(it):
    rng, lines = it.rng, []
    arrow = rng.choice(["->", "-->", "→"] if it.directed else ["--", "<->", "—", "↔"])
    form = rng.choice([" {}", ": {}", " ({})", " {} km", " cost={}", " [weight={}]", ", {}"])
    quote = rng.choice(['"{}"', "{}"]).format
    fans = rng.random() < 0.3
    for tail in it.names:
        heads = [quote(b) + form.format(cost) for a, b, cost in it.edges if a == tail]
        for head in [", ".join(heads)] * bool(heads) if fans else heads:
            remark = rng.choice(["", "", "", " # bridge 2", " // was 7"])
            lines.append(f"{quote(tail)} {arrow} {head}{remark}")
    return "\n".join(lines), {}


def edge_table(it):
    rng = it.rng
    ends = rng.choice(
        [
            *(("from", "to"), ("Source", "Target"), ("u", "v"), ("stop1", "stop2")),
            *(("from_id", "to_id"), ("Origin", "Destination"), ("StartNode", "EndNode")),
        ]
    )
    mark = rng.choice(",;\t")
    comma = mark == ";" and rng.random() < 0.5
    costs = [cost.replace(".", ",") if comma else cost for _, _, cost in it.edges]
    count = len(it.edges)
    columns = {
        ends[0]: [a for a, _, _ in it.edges],
        ends[1]: [b for _, b, _ in it.edges],
        rng.choice(["cost", "Weight", "km", "Distance (km)", "travel_time", "length"]): costs,
    }
    extras = {
        "id": range(1, count + 1),
        "road": [f"A{n}" for n in range(count)],
        "lanes": [rng.randint(1, 4) for _ in costs],
        "notes": [rng.choice(["", "steep, narrow", "toll -> pay", "two\nlines"]) for _ in costs],
        "max_speed": [rng.choice([30, 50]) for _ in costs],
        "minutes": [rng.randint(1, 90) for _ in costs],
        "from_lat": [rng.random() for _ in costs],
        "": range(count),
    }
    columns |= dict(rng.sample(sorted(extras.items()), rng.randint(0, 4)))
    hints = {"directed": True} if it.directed else {}
    if rng.random() < 0.4:
        heading, ways = rng.choice(
            [("Type", ["Undirected", "Directed"]), ("oneway", ["no", "yes"]), ("two_way", "10")]
        )
        columns[heading], hints = [ways[it.directed]] * count, {}
    order = rng.sample(list(columns), len(columns))
    out = csv.writer(text := io.StringIO(), delimiter=mark, quoting=rng.choice([0, 0, 1]))
    out.writerows([["Roads of the county"], []] * (rng.random() < 0.2))
    out.writerows([order, *zip(*map(columns.get, order), strict=True)])
    return text.getvalue(), hints


def plain_list(it):
    rng, counts = it.rng, (len(it.names), len(it.edges))
    above = rng.choice(["", "", "{}\n{}\n", "{} {}\n", "# roads\n", "from to cost\n", "{}\n"])
    gap, quote = rng.choice([" ", "  ", "\t"]), ("{}" if it.is_plain else '"{}"').format
    rows = "\n".join(gap.join([quote(a), quote(b), cost]) for a, b, cost in it.edges)
    return above.format(*counts) + rows, {"directed": True} if it.directed else {}


def networkx_list(it):
    text = "\n".join(nx.generate_edgelist(it.networkx()))
    return text, {"directed": True} if it.directed else {}


def matrix(it):
    rng, arcs = it.rng, {pair: f"{float(cost):.6f}".rstrip("0") for pair, cost in it.arcs.items()}
    none, mark = rng.choice(["", "0", "-", "inf"]), rng.choice(",;\t")
    rows = [
        [arcs.get((a, b), "0" if a == b and none != "-" else none).rstrip(".") for b in it.names]
        for a in it.names
    ]
    hints = {"space": "graph"}
    if it.names[0] != "0" or rng.random() < 0.3:
        named = ([name, *row] for name, row in zip(it.names, rows, strict=True))
        rows, hints = [[rng.choice(["", "km"]), *it.names], *named], {}
    csv.writer(text := io.StringIO(), delimiter=mark).writerows(rows)
    return text.getvalue(), hints


def dot(it):
    rng, arrow = it.rng, "->" if it.directed else "--"
    form = rng.choice(['[label="{}"]', "[weight={}]", '[color=red; label="{} km", penwidth=2]'])
    edges = [f'"{a}" {arrow} "{b}" {form.format(cost)}' for a, b, cost in it.edges]
    edges[0] = f"subgraph cluster_1 {{ label=x; {edges[0]} }}"
    head = f'// Roads -> all\n{rng.choice(["", "strict "])}{"di" * it.directed}graph "a map" {{'
    return rng.choice(["\n", "; "]).join([head + " node [shape=box]", *edges, "/* a -> b */}"]), {}


def graphml(it):
    graph = it.networkx()
    nx.set_edge_attributes(graph, 3, "lanes")
    return "\n".join(nx.generate_graphml(graph)), {}


def mermaid(it):
    rng = it.rng
    forms = ["-->|{}|", "-- {} -->", '-.->|"{}"|', "== {} ==>", "--{}-->"]
    forms = forms if it.directed else ["---|{}|", "-- {} ---", "<-->|{}|", "-. {} .-"]
    shape = rng.choice(["", "[A town]", "((x))", '["a -- b"]:::big'])
    edges = [f"{a}{shape} {rng.choice(forms).format(cost)} {b}" for a, b, cost in it.edges]
    text = rng.choice(["\n  ", "; "]).join(["flowchart LR", *edges, "style A fill:#f9f"])
    return rng.choice(["{}\n%% A --> Z", "Here:\n```mermaid\n{}\n```"]).format(text), {}


def dictionary(it):
    rng = it.rng
    name = int if it.names[0].isdigit() and rng.random() < 0.5 else str
    ways = {
        name(a): {name(b): float(cost) for (tail, b), cost in it.arcs.items() if tail == a}
        for a in it.names
    }
    entry = rng.choice(
        [
            dict,
            lambda each: list(each.items()),
            lambda each: [(cost, other) for other, cost in each.items()],
            lambda each: {other: {"weight": cost, "lanes": 2} for other, cost in each.items()},
            lambda each: [{"to": other, "cost": cost} for other, cost in each.items()],
        ]
    )
    data = {node: entry(each) for node, each in ways.items()}
    program = f"import heapq\n\ngraph = {data!r}  # towns\n\ndef f(g):\n    return {{}}\n"
    return rng.choice([json.dumps(data), json.dumps(data, indent=2), repr(data), program]), {}


def node_link(it):
    return json.dumps(nx.node_link_data(it.networkx())), {}


FORMS = [
    *(own_lines, edge_table, plain_list, networkx_list, matrix),
    *(dot, graphml, mermaid, dictionary, node_link),
]
