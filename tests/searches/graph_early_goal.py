"""Wrong: it stops as soon as it reaches the goal."""

import heapq


def astar(start, goal, neighbours, heuristic):
    heap, best = [(heuristic(start), 0, [start])], {start: 0}
    while heap:
        _, g, path = heapq.heappop(heap)
        if path[-1] == goal:
            return path, g
        for state, cost in neighbours(path[-1]):
            if state == goal:
                return path + [state], g + cost
            if state not in best or g + cost < best[state]:
                best[state] = g + cost
                heapq.heappush(heap, (g + cost + heuristic(state), g + cost, path + [state]))
    return None, float("inf")
