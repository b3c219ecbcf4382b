"""The flags are four numbers, the size is passed in, and the path is a string of moves."""

import heapq


def astar(sx, sy, gx, gy, tiles, width, height):
    start, goal = (sy, sx), (gy, gx)

    def h(cell):
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    heap, g, parent, closed = [(h(start), start)], {start: 0}, {start: None}, set()
    while heap:
        _, cell = heapq.heappop(heap)
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = parent[cell]
            names = {(0, 1): "R", (1, 0): "D", (0, -1): "L", (-1, 0): "U"}
            steps = zip(path[1:], path)
            return "".join(names[b[0] - a[0], b[1] - a[1]] for a, b in steps)[::-1]
        if cell in closed:
            continue
        closed.add(cell)
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            r, c = there = cell[0] + dr, cell[1] + dc
            if 0 <= r < height and 0 <= c < width and tiles[r][c] != "W":
                if there not in g or g[cell] + 1 < g[there]:
                    g[there], parent[there] = g[cell] + 1, cell
                    heapq.heappush(heap, (g[there] + h(there), there))
    return None
