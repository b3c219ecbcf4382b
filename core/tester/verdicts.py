"""Turns a sitting into a report: weighs a pass's work, or explains and shrinks a failure."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice

from core.tester import causes, samples, work
from core.tester.judging import Case, Fault, path_of
from core.tester.report import Report
from core.tester.shrinking import shrunk, size
from core.tester.sitting import GATHERED_BY, Sitting
from core.tester.subject import PATIENT
from core.tester.trials import ROOT_2, Maze, Moves, Trial

EXPLAINED_BY, SHRUNK_BY = 13.0, 14.0
"""These stages end this many seconds into the test at the latest."""
SURVEY, ENOUGH, WATCHED = 200, 12, 100
"""So many trials decide the moves, fail before a cause is sought, and are watched for work."""
Judge = Callable[[Case, Moves], Fault | None]


def passed(sitting: Sitting) -> Report:
    """Report on a search whose paths were all right. It may yet be wasteful."""
    moves, gauge = sitting.standing[0], work.Gauge.of(sitting.subject, sitting.conventions)
    trials = [trial for trial, _ in sitting.cases[:: -max(len(sitting.cases) // WATCHED, 1)]]
    if not sitting.conventions.on_graphs:
        trials = [Maze.drawn(samples.WALL_TO_GO_ROUND), *work.short_trips(), *trials]
    watched = _watched(sitting, trials if gauge.reads else ())
    watched = [case for case in watched if case[1].ending != "late"]
    if wasteful := _wasteful(sitting, gauge, moves, watched):
        return wasteful
    report = _report(sitting, gauge, moves, sitting.call(trials[0], watch=bool(gauge.reads)))
    return replace(report, work=work.totals(watched, moves) if watched else None)


def failed(sitting: Sitting) -> Report:
    """Gather more failures, and report on them under the moves that suit the search best."""
    last, further = sitting.cases[-1], sitting.further()
    if last[1].ending == "late" and sitting.cases[SURVEY // 2 :]:  # It may only be very slow.
        right = (
            m
            for m in sitting.plain_rules
            if not any(sitting.fault(c, m) for c in sitting.cases[:-1])
        )
        gauge = work.Gauge.of(sitting.subject, sitting.conventions)
        watched = _watched(sitting, (trial for trial, _ in sitting.cases[-WATCHED:-1]))
        if (moves := next(right, None)) and (report := _wasteful(sitting, gauge, moves, watched)):
            return report
    survey = [*sitting.cases[:SURVEY], last]
    survey += islice(further, max(SURVEY - len(survey), 0))
    moves = min(sitting.plain_rules, key=lambda m: sum(bool(sitting.fault(c, m)) for c in survey))
    verdict = next(filter(None, (sitting.fault(case, moves) for case in sitting.cases))).verdict

    def is_alike(case: Case) -> bool:
        return bool((fault := sitting.fault(case, moves)) and fault.verdict == verdict)

    wanted, failures = 1 if verdict == "never-ends" else ENOUGH, [*filter(is_alike, sitting.cases)]
    failures += islice(filter(is_alike, further), max(wanted - len(failures), 0))
    failures = failures[:: max(len(failures) // wanted, 1)][:wanted]
    gauge = work.Gauge.of(sitting.subject, sitting.conventions)
    watched = _watched(sitting, (trial for trial, _ in failures))
    if len(watched) == len(failures) and all(map(is_alike, watched)):
        return _explained(sitting, gauge, moves, watched, sitting.fault)
    return _explained(sitting, work.Gauge(0), moves, failures, sitting.fault)


def _wasteful(
    sitting: Sitting, gauge: work.Gauge, moves: Moves, watched: list[Case]
) -> Report | None:
    def waste(case: Case, moves: Moves) -> Fault | None:
        return gauge.waste(*case, moves) if case[1].ending != "late" else None

    cases = sorted((case for case in watched if waste(case, moves)), key=size)
    return _explained(sitting, gauge, moves, cases[:ENOUGH], waste) if len(cases) >= 3 else None


def _watched(sitting: Sitting, trials: Iterable[Trial]) -> list[Case]:
    return [
        sitting.call(t, watch=True) for t in trials if sitting.subject.seconds < GATHERED_BY + 1
    ]


def _explained(
    sitting: Sitting, gauge: work.Gauge, moves: Moves, failures: list[Case], judge: Judge
) -> Report:
    source, fault = sitting.source, judge(failures[0], moves)
    assert fault
    ended = (trial for trial, answer in sitting.cases[-40:] if answer.ending == "returned")
    others = _watched(sitting, ended if fault.verdict in causes.BY_VARIANT else ())
    evidence = causes.Evidence(sitting, gauge, moves, fault, failures, others, EXPLAINED_BY)
    cause = causes.plain_cause(evidence)
    # While a diagonal's cost is in doubt, the best failure is one that fails at either cost.
    doubt = [each for each in sitting.plain_rules if each[:2] == moves[:2]]
    if not cause and fault.verdict in causes.BY_VARIANT:
        own = {ROOT_2: source.rounded_root_2 or ROOT_2, 1.0: 1.0}
        rules = {each._replace(diagonal=own[each.diagonal]): each for each in doubt}
        rules |= {each: moves for each in sitting.rules if each == (*moves[:2], 2)}
        like = causes.like_a_variant(evidence, [*rules], source.fractions())
        if like and any(judge(case, rules[like[1]]) for case in failures):
            cause, moves = like[0], rules[like[1]]
            doubt = [moves, like[1]]
    if not any(all(judge(case, each) for each in doubt) for case in failures):
        doubt = [moves]

    def is_alike(case: Case) -> bool:
        errors = {each.words.partition(":")[0] for _, each in (case, failures[0])}
        faults = [judge(case, each) for each in doubt]
        same = all(each and each.verdict == fault.verdict for each in faults)
        return same and (fault.verdict != "crash" or len(errors) == 1)

    case = _smallest(sitting, failures, is_alike, watch=bool(gauge.reads))
    report = _report(sitting, gauge, moves, case)
    return replace(report, fault=judge(case, moves) or fault, cause=cause)


def _smallest(
    sitting: Sitting, failures: list[Case], is_alike: Callable[[Case], bool], watch: bool
) -> Case:
    def fails(trial: Trial) -> Case | None:
        return case if is_alike(case := sitting.call(trial, watch)) else None

    subject, small = (
        sitting.subject,
        sorted(filter(is_alike, failures), key=size)[:4] or failures[:1],
    )
    case = min(
        (shrunk(each, fails, lambda: subject.seconds < SHRUNK_BY) for each in small), key=size
    )
    is_new_hang = case is not small[0] and case[1].ending == "late"
    if is_new_hang and subject.call(sitting.conventions, case[0], PATIENT).ending != "late":
        return small[0]  # The smaller one was only slow.
    return case


def _report(sitting: Sitting, gauge: work.Gauge, moves: Moves, case: Case) -> Report:
    path, tried = path_of(*case, sitting.conventions), len(sitting.cases)
    return Report(sitting.conventions, moves, tried, case[0], path, gauge.looks(case[1]))
