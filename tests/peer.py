"""A level's grid or graph as NetworkX has it, built without any of our searches."""

from itertools import product
from math import hypot

import networkx as nx

from core.files import layout_text


def peer_graph(layout, walls=()):
    graph = nx.DiGraph()
    graph.add_nodes_from([layout.start, layout.goal])
    if layout.space == "graph":
        for words in map(str.split, layout_text.write(layout).splitlines()):
            if len(words) == 4 and words[1] in ("--", "->"):
                one, arrow, other, cost = words
                for ends in [(one, other), (other, one)][: 1 + (arrow == "--")]:
                    graph.add_edge(*ends, weight=float(cost))
        return graph
    grid = layout.grid
    cells = {cell for cell in product(range(grid.width), range(grid.height)) if grid[cell]}
    cells -= {*walls}
    for (x, y), (dx, dy) in product(sorted(cells), product((-1, 0, 1), repeat=2)):
        is_a_move = abs(dx) + abs(dy) == 1 or (dx and dy and layout.settings.moves == 8)
        if is_a_move and {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= cells:
            graph.add_edge((x, y), (x + dx, y + dy), weight=grid[x + dx, y + dy] * hypot(dx, dy))
    return graph


def peer_distance(layout, walls=()):
    return nx.dijkstra_path_length(peer_graph(layout, walls), layout.start, layout.goal)
