"""A person's search beside ours on one layout, a step at a time, with the step where they part."""

from itertools import pairwise, takewhile
from math import inf

from core.files import layout_text
from core.methods.guides.guide import Caption
from core.runs.run import Run
from core.search.cost import number
from core.search.events import EXPAND, GOAL, IMPROVE, NO_PARENT, OPEN, Event, Kind
from core.tester.judging import cost_of
from core.tester.replay import first_looks, replay
from core.tester.report import Report
from core.tester.trials import Maze, Node
from core.tester.variants import Variant, admissible
from core.words import enumerated


class Parting:
    """Ours breaks ties as theirs did, with whichever right heuristic follows theirs furthest."""

    def __init__(self, report: Report) -> None:
        self.report, trial, moves = report, report.trial, report.moves
        self.layout = layout_text.read(trial.text(moves)).layout()
        self.looks = first_looks(trial, report.looks or ())
        replays = {
            key: replay(Variant(h=h), trial, moves, report.looks, report.path, to_end=True)
            for key, h in admissible(trial, moves).items()
        }
        key = max(replays, key=lambda key: replays[key].agreed)
        self.replay = made = replays[key]
        self.heuristic_name = {"none": "no heuristic", "given": "the given h"}.get(key, key.title())
        agreed = made.steps[: made.parted]
        self.counts = [0, *(step.looked for step in agreed)]
        """They have looked at this many nodes by each step."""
        self.counts += range(self.counts[-1] + 1, len(self.looks) + 1)
        self.length = max(len(made.steps), len(self.counts) - 1)
        self._routes = ""
        self.parted: int | None = None
        """They first differ on this step, if the search is wrong and that shows on the way."""
        if report.fault and made.parted is not None:
            self.parted = made.parted + 1
        elif report.verdict == "not-shortest":
            self.parted, self._routes = self._cheaper_route()
        self.theirs, self.ours = Run(self.layout), Run(self.layout)
        self._cursors = [0]
        for node in (trial.start, *self.looks):
            self._feed(self.theirs, OPEN, node)
            if not isinstance(trial, Maze):
                self._feed(self.theirs, EXPAND, node)
        self._record_ours()

    def _cheaper_route(self) -> tuple[int | None, str]:
        """Find the first node of their path that ours reaches more cheaply, and the step."""
        trial, path, cost = self.report.trial, self.report.path, 0.0
        for here, there in pairwise(path):
            cost += trial.steps(here, self.report.moves)[there]
            for index, step in enumerate(self.replay.steps, 1):
                for node, g, _ in step.opened:
                    if node == there and g < cost - 1e-9:
                        ours = f"Ours reaches {trial.name(there)} at a cost of {number(g)}"
                        yours = f"Your path gets there from {trial.name(here)}, at {number(cost)}."
                        return index, f"{ours}, from {trial.name(step.node)}. {yours}"
        return None, ""

    def _feed(
        self, run: Run, kind: Kind, node: Node, g: float = 0, f: float = 0, parent: Node = None
    ) -> None:
        number_of, (g, f) = self.layout.ground.node, (round(n * self.layout.unit) for n in (g, f))
        above = NO_PARENT if parent is None else number_of(parent)
        run.feed(Event(kind, number_of(node), int(g), int(f - g), int(f), above))

    def _record_ours(self) -> None:
        trial, parents = self.report.trial, {self.report.trial.start: None}
        self._feed(self.ours, OPEN, trial.start, 0, self.replay.steps[0].f)
        for node, g, f, opened, _ in self.replay.steps:
            self._feed(self.ours, GOAL if node == trial.goal else EXPAND, node, g, f, parents[node])
            for there, its_g, its_f in opened:
                self._feed(
                    self.ours, IMPROVE if there in parents else OPEN, there, its_g, its_f, node
                )
                parents[there] = node
            self._cursors.append(len(self.ours.timeline))

    def looked(self, step: int) -> int:
        return self.counts[min(step, len(self.counts) - 1)]

    def seek(self, step: int) -> bool:
        """Bring both searches towards a step. Return whether there is further to go."""
        each = 1 if isinstance(self.report.trial, Maze) else 2
        theirs = self.theirs.state.approach(each * (self.looked(step) + 1) if step else 0)
        return self.ours.state.approach(self._cursors[min(step, len(self._cursors) - 1)]) or theirs

    def nodes(self, path: list[Node]) -> list[int]:
        """Return a path as the layout numbers it, up to any step that leaves the layout."""
        return [*map(self.layout.ground.node, takewhile(self.layout.ground.__contains__, path))]

    def ending(self, path: list[Node]) -> str:
        cost = cost_of(self.report.trial, path, self.report.moves)
        return f"cost {number(cost)}" if cost < inf else "an illegal path" if path else "no path"

    def caption(self, step: int) -> Caption:
        trial, steps = self.report.trial, self.replay.steps
        does = "looks at" if isinstance(trial, Maze) else "expands"
        if step == 0:
            return Caption(
                "Ready.", "Ours breaks each tie as yours did, so that only a real difference shows."
            )
        if step == self.length and step != self.parted:
            if self.report.looks is None:
                return Caption(
                    "The end.", "Your search could not be watched, so only its answer is shown."
                )
            order = (
                "the same order as a right A*" if self.replay.parted is None else "its own order"
            )
            return Caption("The end.", f"Yours first {does} {self.layout.noun}s in {order}.")
        new = self.looks[self.looked(step - 1) : self.looked(step)]
        yours = f"Yours {does} {enumerated(map(trial.name, new)) or 'nothing new'}. "
        ours = "Ours has ended."
        if step <= len(steps):
            node, _, f, *_ = steps[step - 1]
            ours = f"Ours takes {trial.name(node)}, whose f = {number(f)} is the lowest."
        words = yours * (self.report.looks is not None) + ours
        if step == self.parted:
            return Caption("Here they part.", self._routes or words, warning=True)
        return Caption(f"Step {step}.", words)
