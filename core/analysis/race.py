"""A race runs several searches of one layout on one clock, one unit of work to a tick."""

from array import array
from collections.abc import Sequence

import numpy as np

from core.analysis.comparison import excess
from core.analysis.yardstick import Yardstick
from core.layout import Layout, Settings
from core.methods.guides.guide import Caption
from core.replay.marks import IS_WORK, OPENS
from core.runs.naming import describe
from core.runs.run import Run
from core.search.cost import Numbers, counted, within
from core.search.outcome import Halted, Impossible, Refused, Unreachable
from core.words import enumerated

CHUNK = 1 << 16


class Lane:
    def __init__(self, layout: Layout) -> None:
        self.run = Run(layout)
        self.name = describe(self.run.layout)
        self.work_events = array("i")
        """This holds, for each tick, the index of its expansion or scan in the timeline."""
        self.sizes = array("i", [0] if self.run.done else [])
        """This holds the size of the open set before each tick, and then at the end."""
        self.most_open = 0
        self._open = 0

    def advance(self) -> None:
        begin = len(self.run.timeline)
        self.run.advance()
        kinds = self.run.timeline.kind[begin : len(self.run.timeline)]
        changes = OPENS.take(kinds)
        after = self._open + np.cumsum(changes, dtype=np.int32)
        work = np.flatnonzero(IS_WORK.take(kinds))
        self.work_events.frombytes((work + begin).astype(np.int32).tobytes())
        self.sizes.frombytes((after[work] - changes[work]).tobytes())
        if len(kinds):
            self._open, self.most_open = int(after[-1]), max(self.most_open, int(after.max()))
        if self.run.done:
            self.sizes.append(self._open)

    @property
    def work(self) -> int:
        return len(self.work_events) + self.run.timeline.unrecorded

    def unrecorded(self, tick: int) -> int:
        """Return how many of the ticks so far were counted without being recorded."""
        return max(min(tick, self.work) - len(self.work_events), 0)

    def cursor(self, tick: int) -> int:
        """Return the cursor just after a tick's unit of work and all that follows from it."""
        return self.work_events[tick] if tick < len(self.work_events) else len(self.run.timeline)

    def nodes(self, ticks: slice) -> Numbers:
        """Return the layout's node that each of some ticks works on."""
        events, bases = np.array(self.work_events[ticks], np.intp), self.run.bases
        nodes = self.run.timeline.node[events]
        return np.asarray(nodes if bases is None else bases[nodes], np.int64)

    def places(self, ticks: slice) -> np.ndarray:
        """Return what some ticks work on, in a form that can be compared between lanes."""
        nodes, layout = self.nodes(ticks), self.run.layout
        if layout.has_map:
            return nodes
        return np.fromiter(map(layout.ground.place, nodes.tolist()), object, len(nodes))

    def finished(self, tick: int) -> bool:
        return self.run.done and tick >= self.work


class Race:
    def __init__(self, layout: Layout, entrants: Sequence[Settings]) -> None:
        self.layout = layout = layout.but(settings=entrants[0])
        self.lanes = [Lane(layout.but(settings=settings)) for settings in entrants]
        self._yardstick = Yardstick(layout, [lane.run for lane in self.lanes])
        self._settled = False

    @property
    def done(self) -> bool:
        return all(lane.run.done for lane in self.lanes) and (self._settled or self._yardstick.done)

    def advance(self) -> None:
        """Do one slice of work for the lane that is furthest behind."""
        if going := [lane for lane in self.lanes if not lane.run.done]:
            min(going, key=lambda lane: lane.work).advance()
        else:
            self._settled = not self._yardstick.advance()

    def stop(self) -> None:
        for lane in self.lanes:
            lane.run.stop()

    @property
    def ticks(self) -> int:
        """This many ticks can be shown so far."""
        going = [lane.work for lane in self.lanes if not lane.run.done]
        return min(going) if going else max(lane.work for lane in self.lanes)

    @property
    def shortest(self) -> int | None:
        return self._yardstick.cost

    def first_difference(self) -> int | None:
        """Return the first tick at which the lanes do not all work on the same node."""
        shared = min(len(lane.work_events) for lane in self.lanes)
        if shared and len({lane.run.layout.noun for lane in self.lanes}) > 1:
            return 1
        for begin in range(0, shared, CHUNK):
            span = slice(begin, min(begin + CHUNK, shared))
            nodes = np.array([lane.places(span) for lane in self.lanes])
            if len(differing := np.flatnonzero((nodes != nodes[0]).any(axis=0))):
                return begin + int(differing[0]) + 1
        ended = any(lane.work == shared for lane in self.lanes)
        return shared + 1 if ended and self.ticks > shared else None

    def caption(self, tick: int) -> Caption:
        if self.done and tick >= self.ticks:
            return self.verdict()
        if tick == 0:
            return Caption(
                "Ready.",
                self.layout.worded(
                    "On each tick of the clock, every search expands or scans one node."
                ),
            )
        doing = []
        for lane in self.lanes:
            if lane.run.done and tick > lane.work:
                doing.append(f"{lane.name} ended at tick {lane.work:,}")
            elif lane.unrecorded(tick):
                doing.append(f"{lane.name} is only counting")
            else:
                node = int(lane.nodes(slice(tick - 1, tick))[0])
                verb = "ends after" if lane.finished(tick) else "is at"
                doing.append(f"{lane.name} {verb} {lane.run.layout.called(node)}")
        return Caption(f"Tick {tick:,}.", "; ".join(doing) + ".")

    def verdict(self) -> Caption:
        among = self.layout.among
        arrived = sorted((lane for lane in self.lanes if lane.run.found), key=lambda n: n.work)
        if not arrived:
            if isinstance(known := self.lanes[0].run.outcome, Impossible):
                return Caption("There is no solution.", known.reason, warning=True)
            if any(isinstance(run.outcome, Unreachable) for run in self._yardstick.runs):
                ticks = ", ".join(f"{lane.name} {lane.work:,}" for lane in self.lanes)
                spent = f"Ticks spent looking: {ticks}."
                return Caption(f"There is no path{among}.", spent, warning=True)
            return Caption(
                "No search finished.",
                " ".join(dict.fromkeys(map(_why_stopped, self.lanes))),
                warning=True,
            )
        first = arrived[0]
        rest = [lane for lane in arrived if lane.work > first.work]
        winners = enumerated(lane.name for lane in arrived if lane not in rest)
        ticks = counted(first.work, "tick")
        verb = "wins" if len(arrived) - len(rest) == 1 else "tie"
        cut_corners = verb == "wins" and excess(first.run, self.shortest)
        head = f"{winners} {verb} in {ticks}{', by a longer way' if cut_corners else ''}."
        parts = [f"{rest[-1].name} needs {rest[-1].work:,}."] if rest else []
        parts += [_why_stopped(lane) for lane in self.lanes if not lane.run.found]
        longer = [(lane, extra) for lane in arrived if (extra := excess(lane.run, self.shortest))]
        if longer:
            extras = "; ".join(
                f"{lane.name} by {self.layout.amount(extra)}" for lane, extra in longer
            )
            best = "best route" if self.layout.measure else f"shortest path{among}"
            parts.append(f"Longer than the {best}: {extras}.")
        elif self.shortest is not None and self.layout.measure:  # It may be the quickest.
            parts.append("No route is better than those found.")
        elif self.shortest is not None and (bound := self.layout.best_bound) > 1:
            parts.append(f"Every path found is {within(bound)} of the shortest.")
        elif self.shortest is not None and among:
            cost, name = min((it.run.found.cost, it.name) for it in arrived if it.run.found)
            less = self.shortest - cost
            beaten = f"{name} beats the shortest{among} by {self.layout.amount(less)}."
            parts.append(beaten if less > 0 else f"No path{among} is shorter than those found.")
        elif self.shortest is not None:
            parts.append("Every path found is a shortest one.")
        if lane := next((lane for lane in self.lanes if lane.run.preparation.work), None):
            parts.append(f"{lane.name} first spent {lane.run.preparation.work:,} on preparing.")
        return Caption(head, " ".join(parts))


def _why_stopped(lane: Lane) -> str:
    if isinstance(outcome := lane.run.outcome, Halted):
        return f"{lane.name}: {outcome.cause.lower()}"
    return outcome.reason if isinstance(outcome, Refused) else f"{lane.name} gives up."
