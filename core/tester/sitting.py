"""Tries a search on one layout after another, under one set of conventions."""

from collections.abc import Callable, Iterator
from itertools import dropwhile, islice, zip_longest
from math import inf

from core.tester import finding, samples
from core.tester.conventions import Conventions
from core.tester.judging import Case, Fault, judge
from core.tester.probing import Prober, Told
from core.tester.source import Source
from core.tester.subject import PATIENT, Answer
from core.tester.trials import OPEN_BESIDE, ROOT_2, Moves, Network, Trial, shortest

TRIALS = 3000
TRIED_BY, GATHERED_BY = 10.0, 11.0
"""These stages end this many seconds into the test at the latest, so that all ends within 20."""
MOST_HANGS = 5


def _rules(conventions: Conventions, source: Source, told: Told) -> list[Moves]:
    """Return every set of moves under which a search may be right, the plainest first."""
    if conventions.on_graphs or told.get("moves") == 4:
        return [Moves()]
    may_be_four = not told.keys() & {"moves", "corners", "diagonal"}
    near = [1.4, *source.fractions()]
    usual = [ROOT_2, 1.0, *near, *[2.0] * may_be_four]
    diagonals = {"1": [1.0], "sqrt2": [ROOT_2, *near]}.get(told.get("diagonal", ""), usual)
    return [Moves()] * may_be_four + [
        Moves(8, corners, diagonal)
        for corners in OPEN_BESIDE
        for diagonal in dict.fromkeys(diagonals)
        if told.get("corners", corners) == corners
    ]


class Sitting:
    def __init__(
        self, prober: Prober, conventions: Conventions, progress: Callable[[float], object]
    ) -> None:
        self.subject, self.source = prober.subject, prober.source
        self.conventions, self.progress = conventions, progress
        self.count = prober.told.get("trials", TRIALS)
        self.rules = _rules(conventions, self.source, prober.told)
        self.standing = self.rules
        """The search has been right so far under the first of these. The rest are untried."""
        self.cases: list[Case] = []
        trials: Iterator[Trial] = samples.networks() if conventions.on_graphs else samples.mazes()
        self._trials = map(self._suited, islice(trials, self.count))

    @property
    def plain_rules(self) -> list[Moves]:
        """These are the moves that a layout can have. A figure for √2 in the source rules out 1."""
        roots = [moves for moves in self.rules if moves.diagonal == ROOT_2]
        if self.source.rounded_root_2 and roots:
            return roots
        return [moves for moves in self.rules if moves.diagonal in (1, ROOT_2)]

    def fault(self, case: Case, moves: Moves) -> Fault | None:
        return judge(*case, self.conventions, moves)

    def _suited(self, trial: Trial) -> Trial:
        if isinstance(trial, Network) and self.conventions.is_unweighted:
            return trial.unweighted()
        return trial

    def call(self, trial: Trial, watch: bool = False) -> Case:
        trial = self._suited(trial)
        return trial, self.subject.call(self.conventions, trial, watch=watch)

    def survives(self, trial: Trial, answer: Answer | None = None, patient: bool = True) -> bool:
        """Try one layout. Return whether any moves are left under which the search is right."""
        if not answer:
            trial, answer = self.call(trial)
        if answer.ending == "late" and patient:
            if len(trial.nodes) > samples.LARGE:
                return True
            answer = self.subject.call(self.conventions, trial, PATIENT)
        finding.check_names(self.subject, self.source, self.conventions, answer)
        self.cases.append((trial, answer))
        if self.fault(self.cases[-1], self.standing[0]):
            self.standing = list(dropwhile(self._has_failed, self.standing))
        return bool(self.standing)

    def _has_failed(self, moves: Moves) -> bool:
        return any(self.fault(case, moves) for case in reversed(self.cases))

    def passes(self) -> bool:
        """Try layouts, in batches that grow, until one fails or the time is up."""
        while batch := [*islice(self._trials, 1 + len(self.cases) // 20)]:
            self.progress(len(self.cases) / self.count)
            at_once = batch[1:] and self.subject.file  # A command may be slow to start again.
            answers = self.subject.calls(self.conventions, batch, TRIED_BY) if at_once else []
            for trial, answer in zip_longest(batch, answers):
                if not self.survives(trial, answer):
                    return False
                if not answer and self.subject.seconds > TRIED_BY:
                    return True
        return True

    def further(self) -> Iterator[Case]:
        """Try further layouts after a failure, but none that is likely to hang."""
        hangs = sum(answer.ending == "late" for _, answer in self.cases)
        for trial in self._trials:
            if self.subject.seconds > GATHERED_BY or hangs > MOST_HANGS:
                return
            self.progress(len(self.cases) / self.count)
            if not (hangs and shortest(trial, Moves()) == inf):
                self.cases.append(case := self.call(trial))
                hangs += case[1].ending == "late"
                yield case
