"""Node objects from the goal back, (x, y), 0 for a wall, and False for no path."""

class Node:
    def __init__(self, position, parent=None):
        self.position, self.parent = position, parent
        self.g = self.f = 0

    def __eq__(self, other):
        return self.position == other.position


def a_star(start, end, grid, allow_diagonals=False):
    todo, done = [Node(start)], []
    while todo:
        best = min(todo, key=lambda node: node.f)
        todo.remove(best)
        done.append(best)
        if best.position == end:
            trail = []
            while best:
                trail.append(best)
                best = best.parent
            return trail
        for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            x, y = best.position[0] + dx, best.position[1] + dy
            if x < 0 or y < 0 or y >= len(grid) or x >= len(grid[0]) or grid[y][x] == 0:
                continue
            child = Node((x, y), best)
            if child in done:
                continue
            child.g = best.g + 1
            child.f = child.g + abs(x - end[0]) + abs(y - end[1])
            if child in todo:
                if todo[todo.index(child)].g <= child.g:
                    continue
                todo.remove(child)
            todo.append(child)
    return False
