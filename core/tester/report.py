"""The result of a test, as JSON's fields and in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf, isfinite
from typing import Any

from core.search.cost import counted, number
from core.tester.conventions import PRINTED, Conventions
from core.tester.judging import Fault, cost_of
from core.tester.trials import ROOT_2, Moves, Node, Trial, shortest

HEADLINES = {
    "right": "Right",
    "not-shortest": "Not the shortest path",
    "illegal-path": "An illegal path",
    "missed-path": "A missed path",
    "crash": "A crash",
    "never-ends": "It never ends",
    "wasteful": "Right paths, but wasteful",
}
CORNERS = {"never": "never past a corner", "one": "past one corner", "always": "cutting corners"}
MAZES = {"lists": "lists of lists", "numpy": "a NumPy array", "strings": "rows of text"}
ENDS = {"goal": "without its start", "start": "without its goal", "neither": "without its ends"}


@dataclass(frozen=True)
class Report:
    conventions: Conventions
    moves: Moves
    tried: int
    trial: Trial
    """This is a smallest layout that fails or, if none does, an example."""
    path: list[Node]
    looks: Sequence[Node] | None
    """Their search looked at these nodes there, in this order, if that can be known."""
    fault: Fault | None = None
    cause: str | None = None
    work: Mapping[str, int] | None = None

    @property
    def verdict(self) -> str:
        return self.fault.verdict if self.fault else "right"

    def result(self) -> dict[str, Any]:
        """Return the fields that `--json` prints."""
        costs = shortest(self.trial, self.moves), cost_of(self.trial, self.path, self.moves)
        expected, got = (_figure(cost if self.fault else inf) for cost in costs)
        return {
            "verdict": self.verdict,
            "tried": self.tried,
            "conventions": self._conventions(),
            "layout": self.trial.text(self.moves) if self.fault else None,
            "expected": expected,
            "got": got,
            "cause": self.cause,
            "detail": self.detail,
            "work": self.work,
        }

    def _conventions(self) -> dict[str, Any]:
        found = {name: _plain(value) for name, value in vars(self.conventions).items()}
        if self.conventions.on_graphs:
            unused = ("maze", "cells", "axes", "wall", "floor", "border", "path_axes", "waypoints")
            return {name: value for name, value in found.items() if name not in unused}
        del found["neighbours"]
        ways, corners, diagonal = self.moves
        slanted = {"corners": corners, "diagonal": _figure(diagonal)}
        return found | {"moves": ways} | (slanted if ways == 8 else dict.fromkeys(slanted))

    @property
    def detail(self) -> str:
        """This says what went wrong or, for a pass, how much work the search does."""
        if self.fault:
            return self.fault.words
        words = f"It agreed with ours on all of {counted(self.tried, 'layout')}."
        if not self.work:
            return words
        did = "expanded {:,} states" if self.conventions.on_graphs else "looked at {:,} cells"
        did = did.format(self.work["yours"])
        on = f"On the {self.work['layouts']} where its work was counted, it {did}"
        return f"{words} {on}, and ours {self.work['ours']:,}."

    @property
    def reading(self) -> str:
        """This says in one line how the search was called, and how its answers were read."""
        its = self.conventions
        roles = ", ".join(role for role in its.arguments if role != "default")
        is_python = its.function.replace(".", "_").isidentifier()
        parts = [f"{its.function}({roles})" if is_python else its.function]
        if its.on_graphs:
            parts.append(f"neighbours as {its.neighbours}")
        else:
            axes = its.axes.replace(",", ", ")
            parts.append(f"cells are ({axes})" + ", and are named here as x,y" * (axes != "x, y"))
            if "walls" not in its.arguments:
                parts.append(
                    f"{MAZES[its.maze]}, where {its.wall!r} is a wall and {its.floor!r} is floor"
                )
            parts += ["with a border of walls"] * its.border
            ways, corners, diagonal = self.moves
            cost = "√2" if diagonal == ROOT_2 else number(diagonal)
            slanted = f", {CORNERS[corners]}, where a diagonal costs {cost}"
            parts.append(f"{ways}-way moves" + slanted * (ways == 8))
        path = [its.path_in if its.path_in == PRINTED else f"in {its.path_in}"] * (
            its.path_in != "result"
        )
        path += ["backward"] * (its.path_order == "backward") + [ENDS.get(its.ends, "")]
        path += [f"in ({its.path_axes})"] * (its.path_axes != its.axes and not its.on_graphs)
        path = [*filter(None, path), *["only its turns"] * its.waypoints]
        parts += [f"the path is {', '.join(path)}"] * bool(path)
        return "; ".join(parts + ["its globals are emptied for each call"] * its.reset)


def _figure(cost: float) -> float | None:
    return None if cost == inf else int(cost) if cost % 1 == 0 else cost


def _plain(value: Any) -> Any:
    """JSON has no infinity, which some code takes for a wall."""
    return str(value) if isinstance(value, float) and not isfinite(value) else value
