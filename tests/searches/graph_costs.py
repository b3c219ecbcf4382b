"""Any graph, with bare neighbours, a function for costs and a heuristic of two states."""

import heapq


def astar(start, goal, get_neighbors, distance, h):
    heap, best = [(h(start, goal), 0, [start])], {start: 0}
    while heap:
        _, g, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path, g
        for state in get_neighbors(path[-1]):
            cost = distance(path[-1], state)
            if state not in best or g + cost < best[state]:
                best[state] = g + cost
                heapq.heappush(heap, (g + cost + h(state, goal), g + cost, path + [state]))
    return None, float("inf")
