"""What is worked out from ground is cached on it, and is freed with it."""

import gc
import weakref

from core.derived import Latest, cached
from core.files.opening import preset
from core.jobs import finish
from core.runs import landmarks
from core.runs.run import Run
from core.spaces.graph import edits
from core.spaces.graph.model import Edge
from core.spaces.graph.problem import adjacency
from core.spaces.grid.model import Grid


def test_a_cache_belongs_to_one_owner_even_if_another_is_equal():
    asked, latest = [], Latest()
    note = cached(lambda grid, word: asked.append(word))
    one, other = Grid.empty(2, 2), Grid.empty(2, 2)
    for grid, word in ((one, "a"), (one, "b"), (one, "a"), (other, "a")):
        note(grid, word)
    assert asked == ["a", "b", "a"]
    latest.put(one, "first", key=1)
    latest.put(one, "second", key=2)
    assert [latest.get(one, 1), latest.get(one, 2), latest.get(other, 2)] == [None, "second", None]


def test_an_edit_to_a_graph_keeps_only_what_still_holds():
    layout = preset("romania").layout({"heuristic": "alt"})

    def worked_out(layout):
        return adjacency(layout.graph, False), finish(landmarks.prepare(layout))

    before = worked_out(layout)
    for edited, is_kept in (
        (edits.move_node(layout, "Arad", (0, 0)), True),
        (edits.set_given(layout, "Arad", 0), True),
        (edits.connect(layout, Edge("Arad", "Iasi")), False),
    ):
        assert [a is b for a, b in zip(worked_out(edited), before, strict=True)] == [is_kept] * 2


def test_what_is_cached_is_freed_with_its_ground_and_needs_no_collection():
    layout = edits.move_node(preset("romania").layout({"heuristic": "alt"}), "Arad", (0, 0))
    assert Run(layout).result()["cost"] == 418
    gc.collect()
    arcs = weakref.ref(adjacency(layout.graph, False))
    del layout
    assert arcs() is None
