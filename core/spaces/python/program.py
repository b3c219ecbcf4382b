"""Runs a problem's file in a child process.

Its states are listed first. If that finishes, the child has done its work. If there are too many,
it stays, and runs each search a little ahead of ours, sending the steps that it meets.
"""

from collections.abc import Callable
from dataclasses import astuple
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import prefixed
from core.guest.process import Guest
from core.jobs import Job
from core.search.outcome import Outcome
from core.search.rules import Rules
from core.spaces.python import worker
from core.spaces.python.listing import Listing
from core.spaces.states import MOST_STATES


class Scout:
    """The child of a problem that is too large to list. Several searches can share it."""

    def __init__(self, guest: Guest, listing: Listing) -> None:
        self.guest, self.listing = guest, listing
        self._asked = self._answered = 0

    def ahead_of(
        self, job: Job[Outcome], algorithm: str, heuristic: str, rules: Rules, budget: int | None
    ) -> Job[Outcome]:
        """Advance a search only as far as the child's copy of it has already gone."""
        key, request = self._asked, (algorithm, heuristic, astuple(rules), budget)
        ticket = self._ask(key, request)
        try:
            while True:
                awaited, ticket = ticket, self._ask(key, request)
                yield from self._await(awaited)
                for _ in range(worker.SLICES):
                    try:
                        next(job)
                    except StopIteration as end:
                        outcome: Outcome = end.value
                        return outcome
                    yield None
        finally:
            self.guest.send((key, "drop"))

    def _ask(self, key: int, request: object) -> int:
        self.guest.send((key, request))
        self._asked += 1
        return self._asked

    def _await(self, ticket: int) -> Job[None]:
        """Answers come in order, and whichever search is waiting takes in the next."""
        while self._answered < ticket:
            try:
                next(self.guest.receive())
            except StopIteration as answer:
                self.listing.learn(answer.value)
                self._answered += 1
            yield None


class Program(NamedTuple):
    listing: Listing
    unit: int
    goal: str
    docstring: str
    scout: Scout | None


def run(file: Path, progress: Callable[[float], object]) -> Program:
    """Run a file, and wait for its states to be listed. An error from `progress` stops that."""

    def receive(share: float) -> Any:
        job = guest.receive()
        while True:
            progress(min(share, 1))
            try:
                next(job)
            except StopIteration as end:
                return end.value

    guest = Guest(worker.__name__, file)
    try:
        heuristics, goal, docstring = receive(0)
        listing, done = Listing(heuristics), False
        while not done:
            news, done = receive(len(listing) / MOST_STATES)
            listing.learn(news)
        with prefixed(f"{file.name}: "):
            unit = listing.fitting_unit()
    except BaseException:
        guest.close()
        raise
    if listing.is_whole:
        guest.close()
        return Program(listing, unit, goal, docstring, None)
    guest.send(unit)
    return Program(listing, unit, goal, docstring, Scout(guest, listing))
