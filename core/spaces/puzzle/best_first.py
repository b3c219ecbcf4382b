"""The searches that remember every board that they find, and so run out of memory."""

from core import kernels
from core.jobs import Job
from core.replay.marks import EXPANDING
from core.replay.recording import record
from core.replay.timeline import Timeline
from core.search.best_first import astar, dijkstra, greedy
from core.search.blind import breadth_first
from core.search.cost import MILLION, millionths
from core.search.events import NO_PARENT, Event, Search
from core.search.outcome import Found, Halted, Outcome, Unreachable, as_path
from core.search.rules import Rules
from core.spaces.methods import Coroutine
from core.spaces.puzzle import layout as layouts
from core.spaces.puzzle.frame import BLANK
from core.spaces.puzzle.problem import PuzzleProblem

SLICE = 4096
"""This many events are written between pauses, which is under a millisecond of work."""


def _full(timeline: Timeline) -> Halted:
    head = f"Out of memory at {layouts.MOST_BOARDS:,} boards."
    why = "That is the limit for a search that remembers them all. Try IDA*, which keeps one route."
    return Halted(timeline.total, head, why)


def plain(
    method: Coroutine, problem: PuzzleProblem, rules: Rules, timeline: Timeline
) -> Job[Outcome]:
    """Run any method's coroutine, with its successors counted and a limit on its memory."""

    def watched(search: Search) -> Search:
        while True:
            try:
                report = next(search)
            except StopIteration as end:
                outcome: Outcome = end.value
                return outcome
            if isinstance(report, Event) and report.kind in EXPANDING:
                if len(problem.numbering) >= layouts.MOST_BOARDS:
                    return Halted(0, "", "")  # It is worded below, once every event is recorded.
                ways = problem.frame.beside[problem.numbering.state(report.node).index(BLANK)]
                problem.generated += len(ways) - (report.parent != NO_PARENT)
            yield report

    outcome = yield from record(watched(method(problem, rules)), timeline)
    return _full(timeline) if isinstance(outcome, Halted) else outcome


def compiled(
    coroutine: Coroutine, problem: PuzzleProblem, rules: Rules, timeline: Timeline
) -> Job[Outcome] | None:
    """Run the kernel, or return None unless this is `best_first` with the usual conventions."""

    def job(per_g: int, per_h: int) -> Job[Outcome]:
        order = "oldest" if coroutine is breadth_first else rules.ties
        if not per_g:
            timeline.widen()
        search = kernel.BestFirst(problem, per_g, per_h, order, layouts.MOST_BOARDS)
        while True:
            yield from timeline.reserving(SLICE + 8)
            ending = search.advance(sink := kernel.Sink(timeline), SLICE)
            timeline.length, problem.generated = sink.length, search.generated
            if ending:
                break
            yield None
        if ending == "found":
            return Found(as_path(path := search.path()), (len(path) - 1) * problem.layout.unit)
        return _full(timeline) if ending == "full" else Unreachable()

    weighted = MILLION, millionths(rules.weight)
    terms: dict[Coroutine, tuple[int, int]] = {greedy: (0, MILLION)}
    terms |= dict.fromkeys((astar, dijkstra, breadth_first), weighted)
    usual = rules.ties in ("larger-g", "smaller-g") and rules.goal_test == "taken"
    if usual and rules.revisit == "never" and coroutine in terms and problem.twin:
        kernel = kernels.load(layouts.KERNEL)
        return job(*terms[coroutine])
    return None
