"""Where a search stands at a cursor, by its milestones: the path so far, and any robot on it."""

from core.layout import Layout
from core.runs.run import Run
from core.search.events import Kind, Milestone


def path_at(run: Run, cursor: int) -> Milestone | None:
    """Return the latest path or, while a robot's plan is repaired, the part that it has walked."""
    timeline = run.timeline
    latest = max(timeline.place_of_latest(kind, cursor) for kind in (Kind.PATH, Kind.ROUND))
    milestone = timeline.milestones.get(latest)
    return milestone if milestone and milestone.path else timeline.latest(Kind.PATH, cursor)


def robot_at(run: Run, cursor: int) -> Milestone | None:
    """Return the robot's latest move, or None before it sets off and once it has arrived."""
    move = run.timeline.latest(Kind.MOVE, cursor)
    return move if move and move.node != run.layout.ground.node(run.layout.goal) else None


def layout_at(run: Run, cursor: int) -> Layout:
    """Return the layout with every change that the robot has met by a cursor."""
    change = run.timeline.latest(Kind.ROUND, cursor) if run.changes else None
    return run.layout.on(change.ground) if change and change.ground else run.layout


def repair_span(run: Run, steps: int) -> tuple[int, int] | None:
    """Return the cursors just after a change and after its repair, once the run is that far."""
    timeline = run.timeline
    for place in timeline.places(Kind.ROUND):
        if timeline.milestones[place].figures["steps"] == steps:
            later = [plan + 1 for plan in timeline.places(Kind.PATH) if plan > place]
            if later or run.done:
                return place + 1, later[0] if later else len(timeline)
    return None
