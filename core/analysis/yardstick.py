"""The yardstick decides what "shortest" means: the cost found by any search whose bound is 1.

Where a layout's `best_bound` is above 1, a search with that bound is the nearest that can be had.
"""

from collections.abc import Iterable
from dataclasses import replace

from core.layout import Layout, Settings
from core.runs.run import Run
from core.search.outcome import Found, Unreachable
from core.spaces.choosing import effective
from core.spaces.table import space_of


def exact_settings(layout: Layout) -> Settings:
    """Return settings that are sure to find a shortest path, with no check of the heuristic."""
    plain = layout.but(
        settings=replace(layout.settings.plain(), algorithm=space_of(layout).methods.exact)
    )
    proven = space_of(plain).heuristic(plain).proven
    return effective(plain, plain.settings.estimating(None if proven else "none"))


class Yardstick:
    """Finds the shortest cost: from a given run that guarantees it, or else by its own search."""

    def __init__(self, layout: Layout, runs: Iterable[Run] = ()) -> None:
        self.layout = layout
        self.runs = [run for run in runs if not run.changes]

    @property
    def path(self) -> Found | None:
        best = self.layout.best_bound
        return next((run.found for run in self.runs if run.found and run.bound == best), None)

    @property
    def cost(self) -> int | None:
        return path.cost if (path := self.path) else None

    @property
    def done(self) -> bool:
        """This is true once a shortest path is known, or it is known that there is none."""
        return bool(self.path) or any(isinstance(run.outcome, Unreachable) for run in self.runs)

    def advance(self) -> bool:
        """Do one slice of the exact search, and return whether there was any left to do."""
        if self.done:
            return False
        settings = exact_settings(self.layout)
        own = next((run for run in self.runs if run.layout.settings == settings), None)
        if own is None:
            self.runs.append(own := Run(self.layout.but(settings=settings), keep=False))
        going = not own.done
        own.advance()
        return going

    def finish(self) -> "Yardstick":
        while self.advance():
            pass
        return self


def shortest_cost(run: Run) -> int | None:
    """Finish a run, and return the shortest cost on its layout."""
    return Yardstick(run.layout, [run.finish()]).finish().cost
