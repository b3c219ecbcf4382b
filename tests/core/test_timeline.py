import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from core.replay.marks import Mark
from core.replay.state import State
from core.replay.timeline import Timeline
from core.runs.run import Run
from core.search.events import EXPAND, GOAL
from core.spaces.grid.generators import generate
from tests.support import RULES, events, layouts


def assert_state_is(state, happened):
    latest = {event.node: event for event in happened}
    assert {node: state.values(node) for node in np.flatnonzero(state.marks).tolist()} == latest
    assert state.expanded == sum(event.kind == EXPAND for event in happened)
    waiting = {node for node, event in latest.items() if event.kind not in (EXPAND, GOAL)}
    assert set(state.timeline.node[state.events(Mark.OPEN)].tolist()) == waiting


@settings(max_examples=300)
@given(layouts(terrain=True, rules=RULES), st.lists(st.floats(0, 1), min_size=2, max_size=5))
def test_rewinding_to_an_event_equals_playing_to_it(layout, stops):
    run = Run(layout)
    happened = events(run)
    for stop in (1, *stops):
        cursor = round(stop * len(happened))
        assert_state_is(run.state.seek(cursor), happened[:cursor])


def test_seeking_across_snapshots():
    run = Run(generate("hills", (120, 90)).searched_with(heuristic="none", moves=8))
    happened = events(run)
    assert len(happened) > 5 * 4096
    for cursor in (len(happened), 4096, 4095, 20000, 8193, 0, 12288, 12287):
        assert_state_is(run.state.seek(cursor), happened[:cursor])
    stepped = State(run.timeline)
    for cursor in range(12288):
        stepped.seek(cursor)
    assert np.array_equal(stepped.marks, run.state.marks)


def test_a_run_that_keeps_no_events_has_the_same_result():
    layout = generate("scatter", (300, 200)).searched_with(heuristic="none")
    light = Run(layout, keep=False).finish()
    assert light.result() == Run(layout).result() == Run(layout).finish().without_events().result()
    assert len(light.timeline) < light.expanded


def test_a_large_timelines_memory_is_used_again_only_once_nothing_looks_at_it():
    def place(column):
        return column.__array_interface__["data"][0]

    column = Timeline(0, 1_000_000).g
    first = place(column)
    other = Timeline(0, 1_000_000)
    assert place(other.g) != first
    del column
    assert place(Timeline(0, 1_000_100).g) == first


def test_the_counts_that_a_huge_state_keeps_follow_every_move_of_the_cursor(monkeypatch):
    monkeypatch.setattr("core.replay.state.MANY", 10)
    monkeypatch.setattr("core.replay.state.FEW", 60)
    state = (
        Run(generate("scatter", (40, 30), 1).searched_with(moves=8, heuristic="none"))
        .finish()
        .state
    )
    for cursor in (5, 50, 90, 400, 420, 30, 31, 1200, 1250):
        for mark in (Mark.OPEN, Mark.EXPANDED):
            assert state.seek(cursor).count(mark) == (state.marks == mark).sum()
