"""The search under test, as the parent sees it: something to call, whatever it then does."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from core.guest.process import Guest, Stopped
from core.tester.child import relay, worker
from core.tester.conventions import X_Y, Conventions
from core.tester.trials import Maze, Node, Trial

QUICK, PATIENT = 0.2, 2.0
"""A call has the first of these, in seconds. It has the second before it is said never to end."""
STATEMENT_SECONDS, LOAD_SECONDS = 4.5, 8.0
LAST_CALL = 16.5
"""Nothing is begun that could end later than this many seconds into the test."""
COMMAND_MEGABYTES = 8192
"""A virtual machine, such as Java's, sets aside far more memory than it uses."""


@dataclass(frozen=True)
class Answer:
    ending: str
    """The search `returned`, `raised` an exception on purpose, `crashed`, or was `late`."""
    words: str = ""
    """These give what it returned, or the error."""
    paths: Mapping[str, list[Node]] = field(default_factory=dict)
    looks: Sequence[Node] = ()
    """If it was watched, it read these cells or expanded these states, in this order."""
    source: str = ""
    line: int = 0

    @property
    def place(self) -> str:
        return f" at line {self.line} of {self.source}" if self.line else ""


class Subject:
    """A Python file or a command, in a child process that is started again whenever it ends."""

    def __init__(self, file: Path | None, name: str, clock: Callable[[], float]) -> None:
        """`name` is the function's, which may be empty. With no file, it is a command."""
        self.file, self.name = file, name
        self._clock, self._began = clock, clock()
        self._guest: Guest | None = None
        self._skipped_lines: list[int] = []
        self.callables: Mapping[str, list[tuple[str, bool]]] = {}
        self.numbers: list[int] = []
        """These are the whole numbers among the file's global variables."""
        self.faults: list[str] = []
        """These say which of the file's statements failed, and why."""

    @property
    def seconds(self) -> float:
        """The test began this long ago."""
        return self._clock() - self._began

    def start(self) -> Guest:
        """Load the file. A statement that ends the process is left out of the next attempt."""
        while self._guest is None:
            if self.file:
                guest = Guest(worker.__name__, self.file, STATEMENT_SECONDS)
            else:
                guest = Guest(relay.__name__, Path("the command"), megabytes=COMMAND_MEGABYTES)
            guest.send((self.name, self._skipped_lines))
            line, until = 0, min(self.seconds + LOAD_SECONDS, LAST_CALL)
            try:
                while isinstance(message := self._receive(guest, until), int):
                    line = message
            except Stopped:
                if not line or self.seconds > LOAD_SECONDS:
                    raise
                self._skipped_lines.append(line)
            else:
                self._guest, (self.callables, self.numbers, self.faults) = guest, message
        return self._guest

    def _receive(self, guest: Guest, until: float) -> Any:
        job = guest.receive()
        try:
            while self.seconds < until:
                next(job)
        except StopIteration as end:
            return end.value
        guest.close()
        raise Stopped("time", self.file.name if self.file else "the command", 0, "it took too long")

    def close(self) -> None:
        if self._guest:
            self._guest.close()
        self._guest = None

    def call(
        self, conventions: Conventions, trial: Trial, seconds: float = QUICK, watch: bool = False
    ) -> Answer:
        if self.seconds + seconds > LAST_CALL:
            return Answer("late")
        try:
            self.start().send((vars(conventions), _plain(trial, conventions), seconds, watch))
            return self._answer(conventions, LAST_CALL + 1)
        except Stopped as stop:
            self.close()
            ending, source = "late" if stop.kind == "time" else "crashed", self.file or Path()
            return Answer(ending, stop.cause, source=source.name, line=stop.line)

    def calls(
        self, conventions: Conventions, trials: Sequence[Trial], until: float
    ) -> list[Answer]:
        """Ask about several trials at once, which is quicker. Stop short of any trouble."""
        answers: list[Answer] = []
        with suppress(Stopped):
            for trial in trials:
                self.start().send((vars(conventions), _plain(trial, conventions), QUICK, False))
            while trials[len(answers) :]:
                if (answer := self._answer(conventions, until)).ending == "late":
                    break
                answers.append(answer)
        if trials[len(answers) :]:
            self.close()
        return answers

    def _answer(self, conventions: Conventions, until: float) -> Answer:
        answer = Answer(**self._receive(self.start(), until))
        if not conventions.border:
            return answer
        paths = {place: _shifted(cells) for place, cells in answer.paths.items()}
        return replace(answer, paths=paths, looks=_shifted(answer.looks))


def _plain(trial: Trial, conventions: Conventions) -> tuple[Any, Node, Node]:
    """Return a trial's ground, start and goal as plain data, in the person's own axes."""
    if not isinstance(trial, Maze):
        return (trial.neighbours, trial.h), trial.start, trial.goal
    rows, flags = trial.rows, [trial.start, trial.goal]
    if conventions.border:
        edge = "#" * (len(rows[0]) + 2)
        rows, flags = (edge, *(f"#{row}#" for row in rows), edge), _shifted(flags, 1)
    start, goal = (flag if conventions.axes == X_Y else flag[::-1] for flag in flags)
    return rows, start, goal


def _shifted(cells: Sequence[Node], by: int = -1) -> list[Node]:
    return [(one + by, other + by) for one, other in cells]
