"""The parts that make up the space of vehicles."""

import zlib
from collections.abc import Mapping
from typing import Any

from core.jobs import Job
from core.methods.catalog import METHODS, TIES_BY_NODE, Method
from core.replay.timeline import Timeline
from core.search.cost import INFINITE, Numbers
from core.search.outcome import Impossible, Outcome
from core.search.rules import Rules
from core.spaces import parts
from core.spaces.formats import Files, Format, Likeness
from core.spaces.grid.patch import GridPatch
from core.spaces.methods import Coroutine, Methods
from core.spaces.parts import Heuristic, Prepared
from core.spaces.space import Space
from core.spaces.vehicle import heuristics, paths, text
from core.spaces.vehicle.guide import HYBRID
from core.spaces.vehicle.hybrid import Steering, hybrid
from core.spaces.vehicle.kernel import RECORD
from core.spaces.vehicle.lattice import Estimate, LatticeProblem
from core.spaces.vehicle.layout import VehicleLayout, objection

MOST_AUDITED = 400_000
TABLES = Prepared("the heuristic", "Searching back from the goal, in an easier world.")
WALLED_OFF = Impossible("Even with no steering, the vehicle could not get past the walls.")
OWN = {
    **{key: METHODS[key] for key in ("astar", "dijkstra", "ara")},
    "hybrid": Method(
        "Hybrid A*",
        hybrid,
        lambda layout, rules: None,
        HYBRID,
        "Keeps exact poses, and shoots a curve at the goal.",
        conventions=TIES_BY_NODE,
        why_longer="it takes the first clear shot",
    ),
}


def _from_tables(name: str, idea: str) -> Heuristic:
    return Heuristic(name, idea, proven=True, prepared=TABLES)


def _problem(layout: VehicleLayout, landmarks: object) -> Job[LatticeProblem | Steering]:
    heuristic, by_cell, near_goal, work = layout.heuristic_used, None, None, 0
    if heuristic in ("walls", "both"):
        by_cell, work = yield from heuristics.round_walls(layout)
    if layout.settings.algorithm == "hybrid":
        return Steering(layout, by_cell, work)
    problem = paths.problem_of(layout)
    if heuristic in ("curves", "both"):
        radius, slot = layout.settings.controls.radius, problem.goal % problem.lattice.slots
        near_goal, more = yield from heuristics.on_open_ground(problem.lattice, radius, slot)
        work += more
    per_cell = problem.lattice.per_cell * (heuristic != "none")
    problem.h = Estimate(layout.goal, per_cell, by_cell, near_goal)
    problem.layout, problem.work = layout, work
    return problem


def _record(
    search: Coroutine, problem: Any, rules: Rules, timeline: Timeline, budget: int | None
) -> Job[Outcome]:
    by_cell = problem.by_cell if isinstance(problem, Steering) else problem.h.by_cell
    if by_cell is not None and by_cell[problem.start // problem.layout.ground.slots] >= INFINITE:
        return WALLED_OFF
    return (yield from RECORD(search, problem, rules, timeline, budget))


def _true_costs(problem: LatticeProblem) -> Job[Numbers]:
    rows, _ = yield from heuristics.costs_to(problem.lattice, problem.walls, problem.goal, True)
    at_start = rows.flat[problem.start]
    rows[:, -1] = INFINITE  # Only the start may have no heading.
    rows.flat[problem.start] = at_start
    return rows.reshape(-1)


def _too_many_to_audit(layout: VehicleLayout) -> str | None:
    if (count := layout.grid.size * (layout.ground.slots - 1)) > MOST_AUDITED:
        return f"This grid has {count:,} poses, and the audit takes {MOST_AUDITED:,}."
    return objection(layout)


def _about(layout: VehicleLayout) -> Mapping[str, str]:
    controls = layout.settings.controls
    return {
        "The lattice": (
            f"A state is a cell and one of {len(controls.headings)} headings. The same "
            f"{len(controls.moves)} moves join them everywhere, and each can be driven. A shortest "
            "path here is the cheapest made of those moves; a real driver could do a little better."
        )
    }


VEHICLES = Space(
    title="Vehicles",
    one="lattice",
    draft=text.VehicleDraft,
    files=Files(text.write, [Format("", (), lambda *_: Likeness.NONE, text.read)]),
    options=text.OPTIONS,
    problem=_problem,
    methods=Methods(None, OWN, _record, revisits=("never",), objection=objection),
    heuristics={
        "none": parts.NO_HEURISTIC,
        "euclidean": Heuristic("Euclidean", "The straight line to the goal.", True),
        "curves": _from_tables("Curves", "It must steer, but there are no walls."),
        "walls": _from_tables("Walls", "There are walls, but it need not steer."),
        "both": _from_tables("Both", "The higher of Curves and Walls."),
    },
    presets=("parallel-parking", "reverse-in", "three-point-turn", "dead-end"),
    comparison=parts.Comparison(rival="hybrid"),
    reports=parts.Reports(
        paths.printed,
        fields=lambda layout, node: (*layout.label(layout.ground.place(node)).split(","), "")[:3],
        columns=(("x", "y", "heading"), ("parent_x", "parent_y", "parent_heading")),
        along=paths.as_json,
        about=_about,
    ),
    editing=parts.Editing(
        GridPatch.between,
        lambda layout: (layout.grid.cells.shape, zlib.crc32(layout.grid.cells.data)),
        lambda layout, model: layout.grid == model.grid,
    ),
    auditing=parts.Auditing(
        _too_many_to_audit,
        lambda layout: layout.searched_with(algorithm="astar"),
        _true_costs,
    ),
    conversion=parts.Conversion(
        "grid",
        "vehicle",
        "Put a car on the grid, which must steer",
        text.with_a_car,
        parts.Adoption(text.KEYS, text.CLAIM, text.adopted),
    ),
)
