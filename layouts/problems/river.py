"""Four people must cross a river in a boat for two, which goes at the slower one's pace."""

from itertools import combinations

MINUTES = (1, 2, 5, 8)  # Each person is known by the time that they take.
start = (MINUTES, "here")  # Who is still on this bank, and where the boat is.
goal = ((), "there")


def neighbours(state):
    waiting, boat = state
    crew = waiting if boat == "here" else [each for each in MINUTES if each not in waiting]
    for party in [*combinations(crew, 1), *combinations(crew, 2)]:
        after = tuple(sorted(set(waiting) ^ set(party)))
        yield (after, "there" if boat == "here" else "here"), max(party)


def heuristic(state):
    """The slowest person on this bank has still to cross."""
    return max(state[0], default=0)


def heuristic_pairs(state):
    """At best they cross in pairs, the slowest together, and nobody has to row back."""
    return sum(sorted(state[0], reverse=True)[::2])


def show(state):
    waiting, boat = state
    here = "".join(str(each) if each in waiting else " " for each in MINUTES)
    there = "".join(" " if each in waiting else str(each) for each in MINUTES)
    return f"{here} ▲\n~~~~~~\n{there}" if boat == "here" else f"{here}\n~~~~~~\n{there} ▲"
