"""Wrong: the squared distance is the heuristic, with 8 ways."""

from heapq import heappop, heappush

import numpy as np

AROUND = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]


def distance(a, b):
    return np.hypot(a[0] - b[0], a[1] - b[1])


def plan(occupancy, source, target):
    cost, before, fringe = {source: 0}, {}, [(0, source)]
    while fringe:
        here = heappop(fringe)[1]
        if here == target:
            route = []
            while here in before:
                route.append(here)
                here = before[here]
            return np.array(route)
        for i, j in AROUND:
            near = here[0] + i, here[1] + j
            if not (0 <= near[0] < occupancy.shape[0] and 0 <= near[1] < occupancy.shape[1]):
                continue
            if occupancy[near] == 100:
                continue
            total = cost[here] + distance(here, near)
            if total < cost.get(near, np.inf) - 1e-9:
                cost[near], before[near] = total, here
                heappush(fringe, (total + distance(near, target) ** 2, near))
    return []
