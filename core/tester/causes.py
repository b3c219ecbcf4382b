"""Names the likely bug behind some failures, but only where the evidence shows it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, isclose

from core.spaces.dice import Dice
from core.tester import samples, variants
from core.tester.judging import Case, Fault, cost_of, path_of
from core.tester.replay import replay
from core.tester.sitting import Sitting
from core.tester.trials import Maze, Moves, Trial, shortest
from core.tester.work import Gauge

WEIGHTS = (1.2, 1.5, 2, 3, 5, 10)
MOST_MISSES = {True: 0.2, False: 0.05}
"""A variant may differ on this share of trials. It is less if only the paths could be compared."""
Candidate = tuple[variants.Variant, Moves]
BY_VARIANT = ("not-shortest", "wasteful")
"""For these verdicts, a cause can be sought among variants of our own loop."""


@dataclass
class Evidence:
    sitting: Sitting
    gauge: Gauge
    moves: Moves
    fault: Fault
    failures: Sequence[Case]
    """These all failed with the fault's verdict."""
    others: Sequence[Case]
    until: float
    """No more evidence is sought once the test is this old."""

    @property
    def has_time(self) -> bool:
        return self.sitting.subject.seconds < self.until

    def passes(self, trial: Trial) -> bool:
        """Return whether a trial gets a legal path. A long one would be another bug's doing."""
        if not self.has_time:
            return False
        fault = self.sitting.fault(self.sitting.call(trial), self.moves)
        return not fault or fault.verdict == "not-shortest"

    def path(self, case: Case) -> list[tuple[int, int]]:
        return path_of(*case, self.sitting.conventions)


def plain_cause(evidence: Evidence) -> str | None:
    """Look for a bug that shows in the errors, or in which layouts fail."""
    failures, verdict = evidence.failures, evidence.fault.verdict
    (trial, answer), moves, subject = failures[0], evidence.moves, evidence.sitting.subject
    if verdict in ("never-ends", "wasteful") and evidence.gauge.repeats(answer):
        return "It expands the same nodes over and over: the closed check has no effect."
    if verdict == "wasteful":
        return None
    if "'<' not supported" in answer.words:
        return "When two priorities tie, the queue compares the nodes, which cannot be compared."
    if isinstance(trial, Maze) and all(
        min(map(min, evidence.path(c)), default=0) < 0 for c in failures
    ):
        return "Nothing stops an index of -1, which Python takes for the last row or column."
    if failures[2:] and all(trial.start == trial.goal for trial, _ in failures):
        return "It does not allow for a start that is already on the goal."
    if failures[2:] and all(shortest(trial, moves) == inf for trial, _ in failures):
        if verdict == "illegal-path" or re.match("KeyError|.*NoneType", answer.words):
            return "It rebuilds a path even when the goal was never reached."
        if verdict == "crash" and re.search("empty|IndexError: index out of range", answer.words):
            return "It goes on taking from the open set after that is empty."
    if subject.file and verdict in ("missed-path", "illegal-path"):
        subject.close()
        if evidence.passes(trial) and not evidence.passes(trial) and evidence.has_time:
            return "Only its first call is right: it keeps something for the next."
    if isinstance(trial, Maze) and verdict != "never-ends":
        side = max(*trial.size, 4)
        if _right_at(evidence, lambda seed: (side + seed % 4,) * 2):
            return "It is right only on square mazes: the width and the height are mixed up."
        for width, height in evidence.sitting.source.sizes(subject.numbers):
            if _right_at(evidence, lambda seed, size=(width, height): size):  # type: ignore[misc]
                return f"The size is fixed, at {height} rows of {width} columns."
    return None


def _right_at(evidence: Evidence, size_of: Callable[[int], tuple[int, int]]) -> bool:
    """Return whether a change of size alone mends every failure, and other such mazes pass too."""
    mazes = [maze for maze, _ in evidence.failures if isinstance(maze, Maze)]
    width, height = size_of(0)
    fitting = [maze for maze in mazes if maze.size[0] <= width and maze.size[1] <= height]
    if any(maze.size == size_of(seed) for maze in mazes for seed in range(4)):
        return False
    is_common = len(mazes) >= 8 and evidence.fault.verdict != "not-shortest"
    trials = [maze.padded(width, height) for maze in fitting]
    fresh = (samples.random_maze(Dice(seed), *size_of(seed)) for seed in range(60))
    return is_common and all(map(evidence.passes, trials)) and all(map(evidence.passes, fresh))


def like_a_variant(
    evidence: Evidence, rules: Sequence[Moves], weights: Sequence[float]
) -> tuple[str, Moves] | None:
    """Return the cause of the variant that best behaves as their search does, and its moves."""
    trial, weights = evidence.failures[0][0], [*dict.fromkeys([*WEIGHTS, *weights])]
    every = [(each, moves) for moves in rules for each in variants.wrong(trial, moves, weights)]
    best = _closest(evidence, every, evidence.others)
    if len({each.cause for each, _ in best}) > 1 and isinstance(trial, Maze):
        # Bugs that behave alike on small mazes may part on larger ones.
        larger = (samples.random_maze(Dice(seed), 16, 16) for seed in range(100))
        cases = [evidence.sitting.call(maze, watch=True) for maze in larger if evidence.has_time]
        best = _closest(evidence, best, [case for case in cases if case[1].ending == "returned"])
    causes = {each.cause for each, _ in best}
    families = {cause.partition(":")[0] + "." for cause in causes}
    if len(families) != 1 or not evidence.has_time:  # A better one may not have been tried.
        return None
    return (causes if len(causes) == 1 else families).pop(), best[0][1]


def _closest(
    evidence: Evidence, candidates: Sequence[Candidate], others: Sequence[Case]
) -> list[Candidate]:
    """Return the variants that explain the most cases, if that is nearly all of them."""
    share, failures = MOST_MISSES[bool(evidence.gauge.reads)], evidence.failures
    seen = [(c[0], evidence.gauge.looks(c[1]), evidence.path(c)) for c in (*failures, *others)]
    best, fewest = list[Candidate](), int(share * len(seen))
    for variant, moves in candidates:
        misses = 0
        for index, (trial, looks, path) in enumerate(seen):
            made = replay(variant, trial, moves, looks, path)
            same = isclose(cost_of(trial, made.path, moves), cost_of(trial, path, moves))
            misses += made.parted is not None or not same
            too_many = share * len(failures) if index < len(failures) else fewest
            if misses > min(too_many, fewest) or not evidence.has_time:
                break
        else:
            best, fewest = [*best * (misses == fewest), (variant, moves)], misses
    return best
