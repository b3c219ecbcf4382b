"""IDA* on a puzzle. It may try billions of boards, so only its first events are recorded."""

from collections.abc import Iterator, Sequence

from core import kernels
from core.jobs import Job
from core.replay.recording import SLICE, record
from core.replay.timeline import Timeline
from core.search.cost import millionths
from core.search.deepening import deepening
from core.search.events import NO_PARENT, Event, Kind, Milestone, Search
from core.search.outcome import Found, Halted, Outcome
from core.search.problem import Problem
from core.search.rules import Rules
from core.spaces.puzzle.frame import Tiles
from core.spaces.puzzle.layout import KERNEL
from core.spaces.puzzle.problem import PuzzleProblem

MOST_EVENTS = 200_000
"""After this many events, the search only counts."""
PATIENCE = {"plain": 20_000_000, "weak": 400_000_000, "strong": 20_000_000_000}
"""The search gives up after this many boards: with no kernel, or by its heuristic's strength."""
EFFORT = 8192
"""The kernel takes this many steps between pauses, which is under a millisecond of work."""


class Route(Problem):
    """A puzzle in which a node is a depth, and stands for the board that is being tried there.

    So nothing is numbered, and a depth-first search needs memory for only one route.
    """

    def __init__(self, problem: PuzzleProblem) -> None:
        self.problem, self.boards = problem, [problem.layout.start]
        self.start, self.goal = 0, NO_PARENT

    def neighbours(self, node: int) -> Iterator[tuple[int, int]]:
        for board in self.problem.frame.moves(self.boards[node]):
            if node == 0 or board != self.boards[node - 1]:
                self.boards[node + 1 :] = [board]
                self.problem.generated += 1
                yield node + 1, self.problem.layout.unit

    def estimate(self, node: int) -> int:
        return self.problem.moves_left(self.boards[node]) * self.problem.layout.unit

    def is_goal(self, node: int) -> bool:
        return self.boards[node] == self.problem.layout.goal


def _patience(problem: PuzzleProblem, rules: Rules) -> int:
    weak = problem.layout.heuristic_used in ("none", "misplaced") or rules.weight < 1
    return PATIENCE["plain" if not problem.twin else "weak" if weak else "strong"]


def _gave_up(problem: PuzzleProblem, timeline: Timeline, rules: Rules) -> Halted:
    head = f"Gave up after {_patience(problem, rules):,} boards."
    return Halted(timeline.total, head, "Its limit is time. A better heuristic needs far less.")


def _round(problem: PuzzleProblem, threshold: int, expanded: int) -> Milestone:
    return Milestone(Kind.ROUND, problem.start, threshold, figures={"expanded": expanded})


def _counting(problem: PuzzleProblem) -> Milestone:
    return Milestone(Kind.COUNT, problem.start, figures={"events": MOST_EVENTS})


def _found(problem: PuzzleProblem, boards: Sequence[Tiles]) -> Found:
    return Found([*map(problem.numbering.number, boards)], (len(boards) - 1) * problem.layout.unit)


def plain(problem: PuzzleProblem, rules: Rules, timeline: Timeline) -> Job[Outcome]:
    """Run the same coroutine as in every other space, numbering only the recorded boards."""
    route, number, patience = Route(problem), problem.numbering.number, _patience(problem, rules)

    def reports() -> Search:
        events = expanded = 0
        for report in deepening(route, rules):
            if isinstance(report, Milestone) and report.kind == Kind.DONE:
                yield Milestone(Kind.DONE, problem.goal, report.cost, figures=report.figures)
                break
            if isinstance(report, Milestone):
                yield _round(problem, report.cost, expanded)
            elif isinstance(report, Event):
                expanded += report.kind == Kind.VISIT
                if (events := events + 1) <= MOST_EVENTS:
                    node, parent = number(route.boards[report.node]), report.parent
                    parent = parent if parent == NO_PARENT else number(route.boards[parent])
                    yield report._replace(node=node, parent=parent)
                    if events == MOST_EVENTS:
                        yield _counting(problem)
                else:
                    timeline.unrecorded += report.kind == Kind.VISIT
                    if events % SLICE == 0:
                        yield None
            if problem.generated >= patience:
                return Halted(0, "", "")  # It is worded below, once every event is recorded.
        return _found(problem, route.boards[: route.boards.index(problem.layout.goal) + 1])

    outcome = yield from record(reports(), timeline)
    return _gave_up(problem, timeline, rules) if isinstance(outcome, Halted) else outcome


def compiled(problem: PuzzleProblem, rules: Rules, timeline: Timeline) -> Job[Outcome]:
    kernel, patience = kernels.load(KERNEL), _patience(problem, rules)
    search = kernel.Deepening(problem, millionths(rules.weight), MOST_EVENTS)
    while problem.generated < patience:
        yield from timeline.reserving(EFFORT + 2 if search.events_left else 2)
        news = search.advance(sink := kernel.Sink(timeline), EFFORT)
        timeline.length, timeline.unrecorded = sink.length, search.unrecorded
        problem.generated = search.generated
        if news == "found":
            found, held = _found(problem, search.route()), {"held": search.most_held}
            timeline.extend([Milestone(Kind.DONE, problem.goal, found.cost, figures=held)])
            return found
        if news == "round":
            timeline.extend([_round(problem, search.threshold, search.expanded)])
        elif news == "counting":
            timeline.extend([_counting(problem)])
        yield None
    return _gave_up(problem, timeline, rules)
