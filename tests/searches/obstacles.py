"""There is no maze, only a set of obstacles on a plane with no edge."""

import heapq


def astar(start, goal, obstacles):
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
            return path[::-1]
        if cell in closed:
            continue
        closed.add(cell)
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            there = cell[0] + dr, cell[1] + dc
            if there not in obstacles:
                if there not in g or g[cell] + 1 < g[there]:
                    g[there], parent[there] = g[cell] + 1, cell
                    heapq.heappush(heap, (g[there] + h(there), there))
    return None
