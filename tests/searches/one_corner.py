"""A diagonal of 1.414 may pass one corner, and the floor is a space."""

import heapq


class Pathfinder:
    def __init__(self, level):
        self.level = level
        self.width, self.height = len(level[0]), len(level)

    def free(self, x, y):
        return 0 <= x < self.width and 0 <= y < self.height and self.level[y][x] == " "

    def guess(self, a, b):
        dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
        return max(dx, dy) + 0.414 * min(dx, dy)

    def find_path(self, begin, finish):
        heap, seen = [(0, 0, [begin])], set()
        while heap:
            _, g, path = heapq.heappop(heap)
            x, y = path[-1]
            if (x, y) == finish:
                return {"cost": g, "path": path, "seen": sorted(seen)}
            if (x, y) in seen:
                continue
            seen.add((x, y))
            for u in (x - 1, x, x + 1):
                for v in (y - 1, y, y + 1):
                    if self.free(u, v) and (self.free(u, y) or self.free(x, v)):
                        new = g + (1.414 if u != x and v != y else 1)
                        heapq.heappush(heap, (new + self.guess((u, v), finish), new, path + [(u, v)]))
        raise ValueError("there is no way through")
