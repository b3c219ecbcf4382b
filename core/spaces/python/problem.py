"""A Python layout as searches and the audit see it."""

from collections.abc import Iterator

import numpy as np

from core.errors import LabError, Unlistable
from core.jobs import Job
from core.replay.timeline import Timeline
from core.search.arcs import Arcs
from core.search.cost import Numbers
from core.search.outcome import Outcome, Refused
from core.search.rules import Rules
from core.spaces.methods import Coroutine
from core.spaces.python.layout import PythonLayout
from core.spaces.python.recording import recorded
from core.spaces.python.worker import SURVEY_SECONDS
from core.spaces.python.world import WorldProblem
from core.spaces.states import MOST_STATES

SLICE = 8192
UNLISTED = (
    f"There are over {MOST_STATES:,} states, or listing them took over {SURVEY_SECONDS} s: "
    "too many to audit."
)


class PythonProblem(WorldProblem):
    arcs: Arcs

    def __init__(self, layout: PythonLayout) -> None:
        super().__init__(layout.states.world, layout.heuristic_used, layout.states.numbering)
        self.layout, self.size = layout, layout.states.size

    def estimates(self, nodes: Numbers) -> Numbers:
        listing = self.layout.states.listing
        column = listing.estimates.get(self.layout.heuristic_used) if listing else None
        return self.world.scale.estimates(np.frombuffer(column)[nodes] if column else 0.0 * nodes)

    def steps(self, nodes: Numbers) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        return self.arcs.steps(nodes)

    def distances(self) -> Job[Numbers]:
        """Number every state as the listing does, and return each one's cost to a goal."""
        if not (atlas := self.layout.states.atlas):
            raise Unlistable(UNLISTED)
        for begin in range(len(self.numbering), atlas.arcs.size, SLICE):
            self.numbering.states += (states := range(atlas.arcs.size)[begin : begin + SLICE])
            self.numbering.numbers.update(zip(states, states, strict=True))
            yield None
        self.arcs = atlas.arcs
        self.goal, *self.other_goals = atlas.goals or [atlas.arcs.size]
        return atlas.true


def problem_of(layout: PythonLayout, landmarks: object) -> Job[PythonProblem]:
    yield from ()
    return PythonProblem(layout)


def record(
    search: Coroutine, problem: PythonProblem, rules: Rules, timeline: Timeline, budget: int | None
) -> Job[Outcome]:
    layout = problem.layout
    problem.numbering.keep(1)  # Ties must not depend on whether a check has numbered the states.
    job = recorded(search, problem, rules, timeline, budget)
    if layout.states.listing is None:  # The functions are the caller's, and so are their errors.
        return (yield from job)
    if scout := layout.states.scout:
        job = scout.ahead_of(job, layout.settings.algorithm, layout.heuristic_used, rules, budget)
    try:
        return (yield from job)
    except LabError as error:
        return Refused(str(error))
