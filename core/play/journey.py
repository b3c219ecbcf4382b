"""The journey: five islands, each with one idea, a lesson, and a few levels of several games."""

from collections.abc import Callable
from typing import NamedTuple


class Island(NamedTuple):
    key: str
    idea: str
    lesson: str
    levels: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"The {self.key.capitalize()}"


class Stop(NamedTuple):
    """Stop 0 of an island is its lesson, and its levels count from 1."""

    island: Island
    number: int

    @property
    def name(self) -> str:
        return self.island.levels[self.number - 1] if self.number else self.island.lesson


ISLANDS = (
    Island(
        "meadow",
        "Look everywhere",
        "diamond",
        ("first-steps", "into-the-fog", "close-the-gate", "soft-sand", "sand-in-the-fog"),
    ),
    Island(
        "marsh",
        "Follow your nose",
        "heuristic",
        ("muddy-race", "getting-warmer", "the-bait", "blind-alley", "nose-in-the-mud"),
    ),
    Island(
        "hills",
        "Do both: A*",
        "by-hand",
        ("two-clues", "wet-feet", "the-far-side", "which-door", "the-summit"),
    ),
    Island(
        "town",
        "Maps without cells",
        "graphs",
        ("high-street", "lamplighter", "rush-hour", "old-town"),
    ),
    Island(
        "depot",
        "Never guess too high",
        "admissible",
        ("bad-signs", "too-sure", "in-a-hurry", "last-moment", "pull-in", "back-in", "tight-spot"),
    ),
)
STOPS = [Stop(island, number) for island in ISLANDS for number in range(len(island.levels) + 1)]


def stop_of(level: str) -> Stop | None:
    """Return the stop that has the level of this name, if the journey has it."""
    return next((stop for stop in STOPS if stop.number and stop.name == level), None)


def next_stop(stars: Callable[[Stop], int]) -> Stop | None:
    """Return where to carry on, given each stop's stars. A lesson that is done has three.

    That is the first stop with none, passing over the lesson of an island whose levels have been
    begun. After that it is the first stop that lacks a star, and None once there is none.
    """
    for stop in STOPS:
        levels = (Stop(stop.island, number + 1) for number in range(len(stop.island.levels)))
        if not (stars(stop) or (stop.number == 0 and any(map(stars, levels)))):
            return stop
    return next((stop for stop in STOPS if stars(stop) < 3), None)
