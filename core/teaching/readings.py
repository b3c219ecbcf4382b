"""What the panels beside a search say, as it stands at its cursor."""

import numpy as np

from core.layout import Place
from core.replay.lineup import lineup
from core.replay.marks import MEANINGS, Mark
from core.runs.milestones import layout_at
from core.runs.run import Run
from core.search.cost import Numbers, number
from core.search.events import NO_PARENT, Kind
from core.search.outcome import Unreachable

ORDERS = {
    "f": "open · lowest f first",
    "key": "open · lowest key first, then smaller g",
    "oldest": "open · oldest first",
    "newest": "open · newest first",
    "route": "remembered · just the route, its end first",
}


def lit_lines(run: Run) -> tuple[int, ...]:
    """Return the Code tab's line that made the latest event, then any passed on the way."""
    state, guide = run.state, run.guide
    if state.cursor == len(run.timeline) and isinstance(run.outcome, Unreachable):
        return (len(guide.code),)
    if state.latest is None:
        return ()
    opens_a_flag = MEANINGS[state.latest.kind].word == "open" and state.latest.parent == NO_PARENT
    if (state.cursor == 1 and state.latest.kind != Kind.CONTRACT) or (
        opens_a_flag and (state.cursor == 2 or run.method.prepare)
    ):
        return (1,)
    if state.latest.kind == Kind.STEP:
        return guide.steps[state.timeline.milestones[state.cursor - 1].name].lines
    return guide.lines[state.latest.kind]


def waiting(run: Run) -> tuple[Numbers, str]:
    """Return the index of each open node's latest event, in order, and a title for the list."""
    guide, moment = run.guide, run.moment(run.state)
    mark, words = guide.queue(moment) if guide.queue else (Mark.OPEN, ORDERS[guide.order])
    if run.timeline.latest(Kind.COUNT, run.state.cursor):
        return np.zeros(0, np.int64), "on record · it only counts now"
    return lineup(run.state, guide.queue_order(run.layout.settings.ties), mark, run.bases), words


def legend(run: Run) -> dict[Mark, str]:
    """Return a label with a count for each mark that the method uses."""
    state, ground, entries = run.state, layout_at(run, run.state.cursor).ground, {}
    if run.timeline.latest(Kind.COUNT, state.cursor):  # The marks are of long ago.
        return {}
    for mark, label in run.guide.legend.items():
        if mark in run.guide.tallies:
            count = run.timeline.count([run.guide.tallies[mark]], 0, state.cursor)
        else:
            count = state.count(mark)
        if run.changes:  # A new wall hides what the search still holds for its place.
            count -= int(np.count_nonzero(state.marks[ground.blocked()] == int(mark)))
        if count or not (mark == Mark.EARLIER and run.method.prepare):
            entries[mark] = f"{label} {count:,}"
    return entries


def about(run: Run, place: Place) -> list[str]:
    """Return the lines that describe a node: its status and, if it has them, its values."""
    state, guide, moment = run.state, run.guide, run.moment(run.state)
    layout = layout_at(run, state.cursor)
    name, base = layout.described(place), layout.ground.node(place)
    if not layout.ground.is_open(place):
        return [name]
    if run.timeline.latest(Kind.COUNT, state.cursor):
        return [f"{name} · its events were only counted"]
    if (values := moment.values(base)) is None:
        return [f"{name} · not reached"]
    if values.kind == Kind.CONTRACT:
        return [f"{name} · rank {values.g // layout.unit}"]
    node, early = values.node, run.layout.settings.goal_test == "reached"
    standing = guide.legend.get(Mark(state.marks[node]), "reached" if early else "taken").lower()
    name = layout.described(layout.ground.place(moment.base(node)))
    facts = [moment.name(node) if layout.has_states else name, standing]
    if values.parent != NO_PARENT:
        facts.append(f"parent {moment.name(values.parent)}")
    if state.marks[node] == Mark.SEEN:
        return [" · ".join(facts)]
    if moment.bases is not None:
        routes = np.count_nonzero(
            state.marks[np.flatnonzero(moment.bases[: len(state.marks)] == base)]
        )
        kind = "states here" if layout.has_states else "routes"
        facts += [f"one of {routes:,} {kind}"] * int(routes > 1)
    elif not run.expands_each_once and (visits := state.visits_to(node)) > 1:
        facts.append(f"expanded {visits:,} times")
    begun = state.timeline.latest(Kind.ROUND, int(state.last[node]))  # When its f was made.
    weight = (begun.figures if begun else {}).get("weight", run.layout.settings.weight)
    g, h, f = map(moment.shown, (values.g, values.h, values.f))
    if run.layout.heuristic_used == "none" and guide.is_best_first:
        return [" · ".join(facts), f"g {g}"]
    weighted = "" if weight == 1 else f"   (weight {number(weight, 6)})"
    return [" · ".join(facts), f"g {g}   h {h}   {guide.f_name} {f}{weighted}"]
