"""Finds a search's conventions, by calling it in every likely way on a few small probes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from core.tester import samples, signatures
from core.tester.child.loading import emptying
from core.tester.conventions import AXES, ENDS, MAZES, NEIGHBOURS, ORDERS, PRINTED, X_Y, Conventions
from core.tester.judging import misstep, path_of
from core.tester.source import Source
from core.tester.subject import Answer, Subject
from core.tester.trials import Maze, Moves, Trial, shortest

LOOSEST = Moves(8, "always", 1)
Told = Mapping[str, Any]
"""This holds what options have said, under the names of the fields of `Conventions`."""


class Fit(NamedTuple):
    share: float
    """Under these conventions, this share of the probes had a legal path."""
    conventions: Conventions


class Prober:
    def __init__(self, subject: Subject, source: Source, told: Told) -> None:
        self.subject, self.source, self.told = subject, source, told
        self.attempts: list[tuple[Conventions, Answer]] = []
        """This holds the first answer to each way of calling that did not fit."""

    def functions(self) -> list[str]:
        if not self.subject.file:
            return [self.subject.name]
        names = signatures.likeliest(self.subject.callables, self.subject.name)
        return [name for name in names if self._arguments(name)]

    def _arguments(self, function: str) -> list[tuple[str, ...]]:
        if not self.subject.file:
            return [signatures.MAIN]
        parameters = self.subject.callables[function]
        if said := self.told.get("arguments"):
            rest = parameters[len(said) :]
            fits = len(said) <= len(parameters) and not any(needed for _, needed in rest)
            return [(*said, *["default"] * len(rest))] * fits
        return signatures.arguments(parameters)

    def _choices(self, name: str, usual: Sequence[Any]) -> Sequence[Any]:
        return [self.told[name]] if name in self.told else usual

    def _values(self) -> list[tuple[Any, Any]]:
        pairs = self.source.values() if self.subject.file else [(1, 0)]
        if not self.told.keys() & {"wall", "floor"}:
            return pairs
        plain = [0, 1, ".", " ", "#", "0", "1", *self.source.constants()[:8]]
        walls, floors = (self.told.get(name, plain) for name in ("wall", "floor"))
        return [(wall, floor) for wall, floor in product(walls, floors) if wall != floor]

    def callings(self, function: str) -> list[Conventions]:
        """Return the ways in which a function might be called, the likeliest first."""
        is_python, choices = bool(self.subject.file), self._choices
        classes = [
            name
            for name, parameters in self.subject.callables.items()
            if name[0].isupper() and "." not in name and sum(n for _, n in parameters) == 2
        ]
        on_grids = {
            "maze": choices("maze", MAZES if is_python else MAZES[:1]),
            "cells": choices("cells", ["tuple", "list", *classes[:2]] if is_python else ["list"]),
            "axes": choices("axes", AXES if is_python else AXES[::-1]),
            "border": choices("border", self.source.borders()),
        }
        on_graphs = {"neighbours": choices("neighbours", NEIGHBOURS)}
        resets, values = (
            choices("reset", [False, True] if emptying(self.source.tree) else [False]),
            self._values(),
        )
        ranked: list[tuple[float, Conventions]] = []
        for place, roles in enumerate(self._arguments(function)[:12]):
            plain = Conventions(function, roles)
            fields = {**(on_graphs if plain.on_graphs else on_grids), "reset": resets}
            for picks in product(*map(enumerate, fields.values())):
                picked = {name: value for name, (_, value) in zip(fields, picks, strict=True)}
                rank = 3 * (place + sum(index for index, _ in picks))
                for index, (wall, floor) in enumerate(values if "maze" in roles else [(1, 0)]):
                    is_text = all(isinstance(v, str) and len(v) == 1 for v in (wall, floor))
                    if is_text or picked.get("maze") != "strings":
                        each = Conventions(function, roles, wall=wall, floor=floor, **picked)
                        ranked.append((rank + index, each))
        return [each for _, each in sorted(ranked, key=lambda pair: pair[0])]

    def fits(
        self, callings: Iterator[Conventions], until: float, size: tuple[int, int] | None = None
    ) -> Iterator[Fit]:
        """Yield each calling that gets a path from some probe, until the test is that old.

        With a `size`, the probes are padded to it.
        """
        mazes, networks = samples.maze_probes(), samples.network_probes()
        mazes = [maze.padded(*size) for maze in mazes[:4]] if size else mazes
        while self.subject.seconds < until and (calling := next(callings, None)):
            probes: Sequence[Trial] = networks if calling.on_graphs else mazes
            answers, votes = list[Answer](), Counter[Conventions]()
            for probe in probes:
                if self.subject.seconds > until + 1 or (len(answers) == 2 and not votes):
                    break
                answers.append(self.subject.call(calling, probe))
                votes.update(dict(self._readings(calling, probe, answers[-1])))
            if votes:
                [(best, count)] = votes.most_common(1)
                yield Fit(count / (2 * len(probes)), best)
            else:
                self.attempts += [(calling, answer) for answer in answers[:1]]

    def _readings(
        self, calling: Conventions, probe: Trial, answer: Answer
    ) -> Iterator[tuple[Conventions, int]]:
        """Yield each way to read an answer, with 2 votes for a legal path and 1 for a near miss."""
        places = sorted(
            answer.paths, key=lambda p: (p != "result", "path" not in p, len(answer.paths[p]))
        )
        own_first = sorted(AXES, key=lambda axes: axes != calling.axes)
        options = {  # Of two readings that fit, the one that adds less to the path comes first.
            "waypoints": [False] if calling.on_graphs else [False, True],
            "ends": ENDS,
            "path_in": [place for place in places if answer.paths[place]],
            "path_axes": [X_Y] if calling.on_graphs else own_first,
            "path_order": ORDERS,
        }
        if not self._may_hold_a_path(probe, answer):
            return
        for picks in product(*(self._choices(name, usual) for name, usual in options.items())):
            reading = replace(calling, **dict(zip(options, picks, strict=True)))
            path = path_of(probe, answer, reading)
            if path and not misstep(probe, path, LOOSEST):
                yield reading, 2
            elif (
                path
                and reading.ends == "both"
                and reading.path_in != PRINTED
                and _is_muddled(probe, path)
            ):
                yield reading, 1

    def _may_hold_a_path(self, probe: Trial, answer: Answer) -> bool:
        """Return quickly whether some list of nodes keeps off the walls, in either axes."""
        return any(
            nodes and all(node[::way] in probe.nodes for node in nodes)
            for nodes in answer.paths.values()
            for way in (1, -1)
        )


def _is_muddled(probe: Trial, path: list[Any]) -> bool:
    """Return whether a path has both flags and no wall, and is too long to be a list of turns."""
    has_flags = (path[0], path[-1]) == (probe.start, probe.goal)
    is_long = not isinstance(probe, Maze) or len(path) > shortest(probe, LOOSEST) + 1
    return has_flags and is_long and all(node in probe.nodes for node in path)
