"""Marking an order of expansion, in the words that the student would get at the desk."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from core.errors import LabError
from core.layout import Layout, Place
from core.replay.marks import EXPANDS
from core.runs.run import Run
from core.search.cost import counted
from core.search.events import Event
from core.spaces.choosing import method_of
from core.teaching.practice import mistakes
from core.teaching.practice.desk import STOP, Desk


class Marked(NamedTuple):
    first_mistake: int | None
    """This counts from 1. For an order that ends too soon, it is the place after the last."""
    reason: str
    kind: str = ""
    """These few words say what kind of mistake it is, for counting those of a class."""

    def result(self) -> dict[str, object]:
        """Return the fields that `--json` prints."""
        place = self.first_mistake
        return {"correct": place is None, "first_mistake": place, "reason": self.reason}


def mark(layout: Layout, order: Sequence[Place], any_tie: bool = False) -> Marked:
    """Find the first mistake in an order, which may name the goal once at its end.

    With `any_tie`, any node that ties for the lowest f may be taken.
    """
    nodes = [layout.ground.node(place) for place in order]
    if not method_of(layout).open_set:
        return against_the_run(Run(layout).finish(), nodes, any_tie)
    desk = Desk(layout)
    return next(filter(None, picks(desk, nodes, any_tie)), None) or all_right(desk.run.expanded)


def all_right(expanded: int) -> Marked:
    return Marked(None, f"The order is right: {counted(expanded, 'expansion')}.")


def picks(desk: Desk, nodes: Sequence[int], any_tie: bool) -> Iterator[Marked | None]:
    """Work through an order, and yield each pick's mistake, or None if it has none.

    The end of the search is one pick, whether or not the goal is named there. A wrong pick is
    taken as an exam would take it, and a node that is passed over counts as a mistake only once.
    """
    passed_over, ended = set[int](), False
    goals = {*map(desk.layout.ground.node, desk.layout.goals)}
    for place, base in enumerate([*nodes, STOP], 1):
        if ended and base == STOP:
            return
        if desk.arrived and base == desk.problem.base(desk.arrived.node) and not ended:
            ended = True  # The goal ended the search by being reached.
            yield None
            continue
        mistake = mistakes.of_pick(desk, base, any_tie)
        picked = desk.goal_event if base == STOP else desk.event_of(base)
        due = next_due(desk, passed_over) if mistake else None
        if mistake and not (picked and picked == due):
            right = desk.right()
            then = "" if right == STOP else f" Next is {desk.name(desk.waiting.lineup(1)[0].node)}."
            yield Marked(place, f"{mistake}{then}", mistakes.KINDS[mistake.kind])
            if due and not picked and _leads_to(desk, due.node, base):
                _take(desk, due.node)  # It was left out, and this pick follows from it.
                picked = desk.event_of(base)
            elif due:
                passed_over.add(due.node)
            if base in goals and place < len(nodes):  # The student did not stop there.
                continue
        else:
            yield None
        ended |= base in goals
        if base != STOP and picked and desk.is_open(picked.node) and not desk.arrived:
            _take(desk, picked.node)


def next_due(desk: Desk, passed_over: Collection[int]) -> Event | None:
    """Return the first open node in line, apart from those that were wrongly passed over."""
    line = [] if desk.arrived else desk.waiting.lineup()
    return next((event for event in line if event.node not in passed_over), None)


def _leads_to(desk: Desk, node: int, base: int) -> bool:
    """Return whether a step leads from one of the search's nodes to one of the layout's."""
    return base in dict(desk.run.preparation.problem.neighbours(desk.problem.base(node)))


def _take(desk: Desk, node: int) -> None:
    """Take a node, and do the sums for its neighbours."""
    desk.do(node)
    while desk.ask and desk.ask.what != "pick":
        desk.do(desk.right())


def against_the_run(run: Run, nodes: list[int], any_tie: bool) -> Marked:
    """Mark an order for a method that has no desk, by saying only what came instead."""
    layout, name, timeline = run.layout, run.method.name, run.timeline
    run.raise_if_refused()
    if any_tie:
        raise LabError(f"--any-tie does not apply to {name}")
    right = timeline.node[: len(timeline)][EXPANDS.take(timeline.kind[: len(timeline)])].tolist()
    right = right if run.bases is None else run.bases[right].tolist()
    whole = [*right, run.found.path[-1]] if run.found else right
    if nodes in (right, whole):
        return all_right(len(right))
    right = whole if nodes[: len(whole)] == whole else right
    pairs = zip([*nodes, STOP], [*right, STOP], strict=False)
    place, own = next((n, own) for n, (given, own) in enumerate(pairs, 1) if given != own)
    does = "has ended by then" if own == STOP else f"expands {layout.name_of(own)} there"
    return Marked(place, f"{name} {does}.", mistakes.KINDS["not-first"])
