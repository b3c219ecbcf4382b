"""`core.solve`: the search of a Python problem, as one function for a program to call."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from core.files import keys
from core.jobs import finish
from core.layout import Layout
from core.runs.preparation import Preparation, rules_of
from core.runs.run import Run
from core.spaces.python.explorer import Explorer, Function, Functions
from core.spaces.python.layout import Explored
from core.spaces.python.scale import USUAL_UNIT, Scale, Unfit, real, unit_for
from core.spaces.python.space import PYTHON, draft_of, listed
from core.spaces.python.world import World


@dataclass(frozen=True)
class Result:
    algorithm: str
    heuristic: str
    weight: float
    status: str
    cost: float | None
    steps: int | None
    expanded: int
    path: list[Any]
    reason: str | None
    _bound: Callable[[], float | None] = field(repr=False, compare=False)

    @cached_property
    def bound(self) -> float | None:
        """The heuristic is checked when this is first read, which may visit 200,000 states."""
        return self._bound()


def solve(
    start: Hashable, goal: Any, neighbours: Function, heuristic: Function | None, **settings: Any
) -> Result:
    typed = {key.replace("_", "-"): str(value) for key, value in settings.items()}
    options = keys.options(PYTHON, typed)
    is_goal = goal if callable(goal) else lambda state: state == goal
    own = {"heuristic": lambda state: real(heuristic(state), "h")} if heuristic else {}

    def steps(state: Any) -> Any:
        return given.items() if isinstance(given := neighbours(state), dict) else given

    scale, met = Scale(USUAL_UNIT), list[float]()
    while True:
        ground = Explored(World(start, is_goal, steps, own, scale))
        try:
            run = Run(draft_of("the problem", ground).layout(options), keep=False).finish()
            break
        except Unfit as unfit:  # Begin again, with a unit that suits all the costs so far.
            met += [*map(float, scale), unfit.cost]
            scale = Scale(unit_for(met, 2 * max(met)))
    fields: dict[str, Any] = {"reason": None, **run.result()}
    fields["path"] = [*map(run.layout.ground.place, run.found.path if run.found else ())]
    functions = Functions(start, is_goal, neighbours, own, label=lambda state: "")
    del fields["bound"]
    return Result(**fields, _bound=partial(_bound, run, functions))


def _bound(run: Run, functions: Functions) -> float | None:
    layout: Layout = run.layout
    if layout.heuristic_used == "none":
        return run.bound
    finish((explorer := Explorer(functions)).survey())
    if not explorer.is_whole:
        return run.bound
    draft = draft_of("the problem", listed(explorer, explorer.fitting_unit()))
    layout = draft.layout().but(settings=layout.settings)
    preparation = Preparation((), rules=rules_of(layout))
    finish(preparation.complete(layout))
    return run.method.bound(layout, preparation.rules)
