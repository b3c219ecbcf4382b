"""Diagonals cost 1, and the result is a dictionary of parents."""

from queue import PriorityQueue


def estimate(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def a_star_search(board, start, goal):
    frontier = PriorityQueue()
    frontier.put((0, start))
    came_from, so_far = {start: None}, {start: 0}
    while not frontier.empty():
        current = frontier.get()[1]
        if current == goal:
            break
        for r in range(max(current[0] - 1, 0), min(current[0] + 2, len(board))):
            for c in range(max(current[1] - 1, 0), min(current[1] + 2, len(board[0]))):
                new = so_far[current] + 1
                if not board[r][c] and new < so_far.get((r, c), new + 1):
                    so_far[r, c], came_from[r, c] = new, current
                    frontier.put((new + estimate((r, c), goal), (r, c)))
    return came_from, so_far
