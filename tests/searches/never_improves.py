"""Wrong: the first route to a cell is kept, with 4 ways."""

import heapq


def astar(maze, start, goal):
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
            r, c = there = cell[0] + dr, cell[1] + dc
            if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] != 1:
                if there not in g:
                    g[there], parent[there] = g[cell] + 1, cell
                    heapq.heappush(heap, (g[there] + h(there), there))
    return None
