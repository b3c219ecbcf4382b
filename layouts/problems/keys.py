"""Reach the exit, X. The key a opens the door A, and b opens B. A state includes the keys held."""

MAZE = [
    "a..#.b",
    ".#.A..",
    "...#B#",
    ".#.#.X",
]
start = (0, 3, "")  # x, y and the keys in hand.
EXIT = (5, 3)


def is_goal(state):
    return state[:2] == EXIT


def neighbours(state):
    x, y, keys = state
    for to_x, to_y in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if 0 <= to_y < len(MAZE) and 0 <= to_x < len(MAZE[0]):
            mark = MAZE[to_y][to_x]
            if mark == "#" or (mark in "AB" and mark.lower() not in keys):
                continue
            held = {*keys, mark} if mark in "ab" else keys
            yield (to_x, to_y, "".join(sorted(held))), 1


def heuristic(state):
    """The way to the exit, if there were no walls and no doors."""
    return abs(state[0] - EXIT[0]) + abs(state[1] - EXIT[1])


def show(state):
    x, y, keys = state
    rows = [["." if mark.lower() in keys else mark for mark in row] for row in MAZE]
    rows[y][x] = "●"
    return "\n".join("".join(row).replace("#", "■").replace(".", "·") for row in rows)
