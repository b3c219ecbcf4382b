"""Settles on a way to call a search, or explains why there is none and what to write instead."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from core.errors import LabError
from core.tester import samples, signatures
from core.tester.conventions import Conventions
from core.tester.judging import path_of
from core.tester.probing import Prober
from core.tester.source import Source
from core.tester.subject import Answer, Subject
from core.tester.trials import Maze

PROBING_SECONDS = 4.0
MISMATCH = re.compile(r"(Type|Attribute|Index|Key|Value|Assertion|Import|ModuleNotFound)Error")
"""Calling right code in the wrong way can cause these."""
WRAPPER = """Add a function like this to the file, and test it again:

def {name}(maze, start, goal):  # maze[row][column] is 1 for a wall, and 0 for floor.
    path = {call}  # Pass what yours needs. A cell is (row, column).
    return path  # A list of cells from the start to the goal, or None."""
PROTOCOL = """For each line such as
{"maze": [[0, 1], [0, 0]], "width": 2, "height": 2, "start": [0, 0], "goal": [1, 1]}
it must print, and flush, a line such as [[0, 0], [0, 1], [1, 1]], or null for no path.
A cell is [x, y], and maze[y][x] is 1 for a wall."""


def find(prober: Prober) -> tuple[Conventions, Iterator[Conventions]]:
    """Return the conventions that fit best, and the callings that have not been tried."""
    subject, functions = prober.subject, prober.functions()
    until = subject.seconds + PROBING_SECONDS
    for function in functions:
        callings, fits = prober.callings(function), []
        # The likeliest function must not use up the time of all the others.
        share = until if function == functions[-1] else (subject.seconds + 2 * until) / 3
        for fit in prober.fits(untried := iter(callings), share):
            fits.append(fit)
            if fit.share == 1:
                break
        for size in prober.source.sizes(subject.numbers):
            if not fits and min(size) >= 6:
                fits += islice(prober.fits(iter(callings[:30]), until + 1, size), 1)
        if fits:
            return max(fits, key=lambda fit: fit.share).conventions, untried
        if hopeless := _wrong_however_called(prober, function):
            return hopeless, iter(())
    raise uncallable(subject, _reason(prober, functions), functions[0] if functions else "")


def _wrong_however_called(prober: Prober, function: str) -> Conventions | None:
    """Return a calling under which to fail a search, if no convention could be to blame."""
    subject = prober.subject
    attempts = [pair for pair in prober.attempts if pair[0].function == function]
    if not attempts or (function != prober.functions()[0]):
        return None
    calling, answer = attempts[0]
    check_names(subject, prober.source, calling, answer)
    calling = replace(calling, border=False)
    for each, failure in attempts:
        if re.search(r"'<' not supported between instances of ('[A-Z]\w*') and \1", failure.words):
            return each
    if subject.file and not any(each.paths for _, each in attempts):
        meant = answer.ending == "raised" and not answer.words.startswith("RuntimeError")
        if answer.ending != "returned" and not meant and not MISMATCH.match(answer.words):
            return calling
    if calling.on_graphs or not subject.file:
        return None
    names = (name for name, _ in subject.callables[function])
    if "maze" not in map(signatures.role_of, names):  # It may use a maze of its own.
        return None
    field = Maze.drawn(samples.OPEN_FIELD)
    answer = subject.call(calling, field, watch=True)
    walks = {field.start, field.goal} <= {*path_of(field, answer, calling)}
    return calling if walks and (not answer.looks or "wall" in prober.told) else None


def check_names(subject: Subject, source: Source, calling: Conventions, answer: Answer) -> None:
    """Refuse a search that needs a library that is missing, or a variable that its demo sets."""
    if answer.ending == "returned":
        return
    missing = re.match(r"NameError: name '(\w+)'", answer.words)
    is_elsewhere = missing and (source.sets_globally(missing[1]) or subject.faults)
    if is_elsewhere or answer.words.startswith(("ModuleNotFoundError", "ImportError")):
        why = subject.faults[0] if subject.faults else "nothing sets it unless the file is run"
        raise uncallable(
            subject, f"it stopped{answer.place} with {answer.words} ({why})", calling.function
        )


def _reason(prober: Prober, functions: list[str]) -> str:
    subject = prober.subject
    if not prober.attempts:
        named = f"function {subject.name}" if subject.name else "function"
        failed = f" ({subject.faults[0]})" if subject.faults else ""
        if subject.name and not signatures.likeliest(subject.callables, subject.name):
            return f"it has no {named}{failed}"
        return f"it has no {named} that takes a maze, a start and a goal{failed}"
    own = [answer for calling, answer in prober.attempts if calling.function == functions[0]]
    answer = max(own, key=lambda each: any(each.paths.values()), default=prober.attempts[0][1])
    name = functions[0] if subject.file else "it"
    if answer.ending == "late":
        return f"{name} gave no answer"
    if answer.ending != "returned":
        return f"{name} stopped{answer.place}: {answer.words}" if subject.file else answer.words
    if any(answer.paths.values()):
        advice = "If a wall has an unusual value, give --wall and --floor"
        return f"{name} returned {answer.words}, which is no way round the walls. {advice}"
    return f"{name} returned {answer.words} where there is a path, however it was called"


def uncallable(subject: Subject, reason: str, function: str) -> LabError:
    if not subject.file:
        return LabError(f"the command could not be tested: {reason}.\n{PROTOCOL}")
    function = function or next(iter(signatures.likeliest(subject.callables, "")), "astar")
    names = [name for name, needed in subject.callables.get(function, ()) if needed]
    owner, _, method = function.rpartition(".")
    own = sum(needed for _, needed in subject.callables.get(owner, ()))
    call = f"{method}({', '.join(names[own:] if names else signatures.MAIN)})"
    call = f"{owner}({', '.join(names[:own])}).{call}" if owner else call
    advice = WRAPPER.format(name=signatures.WRAPPER, call=call)
    return LabError(f"{subject.file.name} could not be tested: {reason}.\n{advice}")
