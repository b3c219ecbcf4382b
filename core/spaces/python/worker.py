"""Runs in the child process: loads a problem's file, lists its states, and scouts for searches."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from inspect import signature
from itertools import islice
from threading import Event, Thread
from typing import Any

from core.errors import LabError
from core.guest.child import Host
from core.jobs import Job
from core.methods.catalog import METHODS
from core.replay.timeline import Timeline
from core.search.numbering import Numbering
from core.search.rules import Rules
from core.spaces.python.explorer import LONGEST_TEXT, Explorer, Functions, Mistake
from core.spaces.python.recording import recorded
from core.spaces.python.world import WorldProblem

SURVEY_SECONDS, BEAT = 20, 0.02
SLICES = 4
"""A search goes this many slices further for each request."""


def functions_of(names: Mapping[str, Any]) -> Functions:
    """Find a problem among the names that a file defines."""
    steps = "neighbours" if "neighbours" in names else "neighbors"
    needs = {
        "start": "start" in names,
        "goal or is_goal(state)": "goal" in names or "is_goal" in names,
        "neighbours(state)": steps in names,
    }
    if missing := [name for name, is_there in needs.items() if not is_there]:
        raise LabError(f"a problem must define {', and '.join(missing)}")
    more = [name for name in names if name.startswith("heuristic_") and callable(names[name])]
    for name in (steps, "is_goal", "show", "heuristic", *more):
        if name in names:
            _check_signature(name, names[name])
    heuristics = {name: names[name] for name in ("heuristic", *more) if name in names}
    goal = names.get("goal")
    if isinstance(goal, list | dict) and "is_goal" not in names:
        raise LabError(f"goal must be one hashable state, not {goal!r:.60}; or define is_goal")
    is_goal = names.get("is_goal") or (goal if callable(goal) else lambda state: state == goal)
    return Functions(names["start"], is_goal, names[steps], heuristics, show=names.get("show"))


def _check_signature(name: str, function: Any) -> None:
    try:
        signature(function).bind(None)
    except TypeError:
        raise Mistake(function, f"{name} must be a function of one state") from None
    except ValueError:  # Some built-in functions do not say what they take.
        pass


class _Pulse:
    """A thread counts beats, so that the work can report in time however slow each state is."""

    def __init__(self) -> None:
        self.beats = self._seen = 0
        Thread(target=self._count, daemon=True).start()

    def _count(self) -> None:
        while not Event().wait(BEAT):
            self.beats += 1

    def is_due(self) -> bool:
        seen, self._seen = self._seen, self.beats
        return seen != self._seen


def serve(host: Host) -> None:
    sys.set_int_max_str_digits(0)
    try:
        names = vars(host.load())
        explorer = Explorer(functions_of(names))
        has_goal = "is_goal" not in names and not callable(names["goal"])
        goal = str(names["goal"])[:LONGEST_TEXT] if has_goal else "a goal"
        host.send((list(explorer.estimates), goal, str(names.get("__doc__") or "")))
        _survey(host, explorer, pulse := _Pulse())
        _scout(host, explorer, pulse)
    except Mistake as mistake:
        _, source, _, cause = host.explain(mistake)
        host.send(("error", source, mistake.line, cause), "stop")


def _survey(host: Host, explorer: Explorer, pulse: _Pulse) -> None:
    for _ in explorer.survey():
        if pulse.is_due():
            host.send((explorer.news(), False))
            if pulse.beats * BEAT > SURVEY_SECONDS:
                break
    host.send((explorer.news(), True))


def _scout(host: Host, explorer: Explorer, pulse: _Pulse) -> None:
    """Run each search ahead of the parent's own, so that it has every step that it will need."""

    def steps(state: int) -> Iterable[tuple[int, float]]:
        if pulse.is_due():
            host.allow(host.seconds)
        return explorer.steps(state)

    world = replace(explorer.world(host.receive()), steps=steps)
    searches: dict[int, tuple[Job[Any], Timeline]] = {}
    while True:
        key, request = host.receive()
        if request == "drop":
            searches.pop(key, None)
            continue
        if key not in searches:
            algorithm, heuristic, rules, budget = request
            problem, timeline = WorldProblem(world, heuristic, Numbering()), Timeline()
            job = recorded(METHODS[algorithm].search, problem, Rules(*rules), timeline, budget)
            searches[key] = job, timeline
        job, timeline = searches[key]
        for _ in islice(job, SLICES):
            timeline.clear()
        host.send(explorer.news())
