"""A dictionary of dictionaries, and one of estimates."""

import heapq


def astar(graph, heuristics, start, goal):
    heap, best = [(heuristics[start], 0, [start])], {start: 0}
    while heap:
        _, g, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path, g
        for state, cost in graph[path[-1]].items():
            if state not in best or g + cost < best[state]:
                best[state] = g + cost
                heapq.heappush(heap, (g + cost + heuristics[state], g + cost, path + [state]))
    return None, float("inf")
