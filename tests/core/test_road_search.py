"""Searches on roads, contraction hierarchies, and the kernels against their definitions."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from core import cache, kernels
from core.analysis import pairs
from core.analysis.audit import audit
from core.analysis.comparison import algorithm_rows, trips_to_pay_off
from core.errors import LabError
from core.files import layout_text, opening
from core.jobs import finish
from core.replay.recording import record
from core.replay.timeline import Timeline
from core.runs.run import Run
from core.search import contraction
from core.search.arcs import Arcs
from core.search.events import Kind
from core.search.hierarchy import Climb, climb
from core.search.outcome import Refused
from core.search.rules import Rules
from core.spaces.arcs import hierarchies, searches
from core.spaces.roads import town
from core.teaching import lesson_file
from core.teaching.lesson import figures_of
from core.teaching.narration import caption
from tests.roads import ROADS, needs_roads

needs_kernel = pytest.mark.skipif(not kernels.load("core.spaces.arcs._search"), reason="not built")
TOWN = town.generate((14, 12), 3)


@st.composite
def networks(draw):
    """Directed, with free arcs and islands."""
    size = draw(st.integers(2, 14))
    arc = st.tuples(st.integers(0, size - 1), st.integers(0, size - 1), st.integers(0, 4))
    rows = [row for row in draw(st.lists(arc, max_size=40)) if row[0] != row[1]]
    return Arcs.of(size, *np.array(rows, np.int64).reshape(-1, 3).T)


def true_costs(arcs, starts=None):
    matrix = csr_array((arcs.costs.astype(float), arcs.ends, arcs.firsts), (arcs.size,) * 2)
    return dijkstra(matrix, indices=starts)


def facts(timeline):
    steps = [
        (at, it.kind, it.node, it.cost, list(it.path), it.figures)
        for at, it in timeline.milestones.items()
    ]
    return list(timeline), steps


@given(networks(), st.sampled_from([1, 2, 200]))
def test_a_hierarchy_gives_dijkstras_cost_by_a_real_path_for_every_pair(arcs, patience):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(contraction, "PATIENCE", patience)
        hierarchy, compiled = (
            finish(contraction.contract(arcs)),
            finish(hierarchies.contract(arcs)),
        )
    assert (hierarchy.work, hierarchy.ranks.tolist()) == (compiled.work, compiled.ranks.tolist())
    for (start, goal), true in np.ndenumerate(true_costs(arcs)):
        plain, quick = Timeline(arcs.size), Timeline(arcs.size)
        outcome = finish(record(climb(Climb(hierarchy, start, goal), Rules()), plain))
        if job := searches.climb(Climb(compiled, start, goal), Rules(), quick):
            assert finish(job) == outcome and facts(quick) == facts(plain)
        assert getattr(outcome, "cost", np.inf) == true
        if true < np.inf:
            path = outcome.path
            steps = [dict(arcs.neighbours(a))[b] for a, b in zip(path, path[1:], strict=False)]
            assert (path[0], path[-1], sum(steps), len(set(path))) == (start, goal, true, len(path))


@pytest.mark.slow
@needs_kernel
@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(TOWN.roads.network.ids.tolist()), min_size=2, max_size=2),
    st.fixed_dictionaries(
        {
            "algorithm": st.sampled_from(["astar", "dijkstra", "bidirectional", "ch"]),
            "heuristic": st.sampled_from(["none", "euclidean", "alt"]),
            "weight": st.sampled_from([1.0, 1.0, 0.0, 0.5, 3.3]),
            "ties": st.sampled_from(["larger-g", "smaller-g"]),
            "cost": st.sampled_from(["distance", "time"]),
        }
    ),
    st.sampled_from([0, 3]),
)
def test_each_kernel_gives_its_coroutines_events(flags, chosen, every):
    network = TOWN.roads.network
    ends = np.sort([network.tails, network.heads], axis=0).T.tolist()
    roads = TOWN.roads.with_closures(
        frozenset(map(tuple, ends[::every] if every else ()))
    ).prepared_again()
    layout = TOWN.on(roads, start=flags[0], goal=flags[1]).searched_with(**chosen)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(searches, "SLICE", 16)
        quick, counted = Run(layout).finish(), Run(layout, keep=False).finish()
        patch.setenv("ASTAR_LAB_PURE", "1")
        plain = Run(layout).finish()
    assert quick.result() == plain.result() == counted.result()
    assert facts(quick.timeline) == facts(plain.timeline)


def test_every_caption_of_a_contraction_is_true():
    run = Run(opening.preset("romania").layout({"algorithm": "ch"})).finish()
    timeline, graph, seen = run.timeline, run.layout.graph, set()
    true = true_costs(run.preparation.problem.arcs)
    assert run.result()["cost"] == 418 and len(timeline.places(Kind.CONTRACT)) == graph.size
    for place, step in timeline.milestones.items():
        words = " ".join(caption(run, run.state.seek(place + 1), None)[:2])
        seen.add(step.kind)
        if step.kind == Kind.SHORTCUT:
            assert (
                f"through {graph.names[step.path[1]]} costs {step.cost // run.layout.unit}" in words
            )
        if step.kind == Kind.SPARE:
            assert true[step.path[0], step.node] <= step.cost <= step.figures["through"]
            assert step.figures["round"] not in step.path and "No shortcut" in words
    assert seen >= {Kind.CONTRACT, Kind.WITNESS, Kind.SHORTCUT, Kind.SPARE, Kind.PATH}
    ranks = run.preparation.searched.hierarchy.ranks
    climbs = [event for event in timeline if event.parent >= 0]
    assert climbs and all(ranks[event.parent] < ranks[event.node] for event in climbs)


def test_a_dense_graph_is_refused_and_a_star_is_not(monkeypatch):
    monkeypatch.setattr(contraction, "MOST_PAIRS", 20)
    spokes = [f"hub -- n{n} 1" for n in range(40)]
    rims = [f"n{a} -- n{b} 1" for a in range(40) for b in range(a)]
    for edges, refused in ((spokes, False), (rims, True)):
        layout = layout_text.read(
            "start: n1\ngoal: n2\nalgorithm: ch\n" + "\n".join(edges)
        ).layout()
        assert isinstance(Run(layout).finish().outcome, Refused) == refused


def test_the_cache_serves_is_mended_and_keeps_its_limit(monkeypatch):
    monkeypatch.setattr(hierarchies, "WORTH_KEEPING", 0)
    made, make = [], hierarchies.contract
    monkeypatch.setattr(hierarchies, "contract", lambda arcs: made.append(1) or make(arcs))
    arcs = TOWN.roads.arcs("distance")
    first = finish(hierarchies.load_or_contract(arcs))
    (file,) = cache.folder().iterdir()
    whole = file.read_bytes()
    flipped = (
        whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(0, len(whole), 97)
    )
    for data in (whole, whole[:-30], b"", *flipped):
        file.write_bytes(data)
        again = finish(hierarchies.load_or_contract(arcs))
        assert all((getattr(again.up, n) == getattr(first.up, n)).all() for n in ("ends", "costs"))
        assert (again.down_middles == first.down_middles).all() and again.work == first.work
        assert data != whole or len(made) == 1
    monkeypatch.setattr(cache, "MOST_BYTES", len(whole) * 1.5)
    finish(hierarchies.load_or_contract(TOWN.roads.arcs("time")))
    assert len(list(cache.folder().iterdir())) == 1 and not file.exists()
    monkeypatch.setattr(cache, "folder", lambda: next(file.parent.iterdir()) / "not a folder")
    assert finish(hierarchies.load_or_contract(arcs)).work == first.work


def test_a_closure_makes_the_hierarchy_stale_until_it_is_prepared_again():
    layout = TOWN.searched_with(algorithm="ch")
    path = Run(layout).finish().found.path
    roads = layout.roads.with_closures(frozenset({tuple(sorted(path[2:4]))}))
    with pytest.raises(LabError, match="a road was closed"):
        Run(layout.on(roads)).result()
    detour = Run(TOWN.on(roads)).result()["cost"]
    assert (
        Run(layout.on(roads.prepared_again())).result()["cost"]
        == detour
        > Run(TOWN).result()["cost"]
    )


def test_preparation_pays_off_when_the_savings_reach_it():
    layout = opening.preset("riverside").layout()
    runs = [Run(layout.but(settings=row.settings)).finish() for row in algorithm_rows(layout)]
    for run in runs[3:]:
        trips, saved = (
            trips_to_pay_off(run, runs),
            min(each.expanded for each in runs[:3]) - run.expanded,
        )
        assert (trips - 1) * saved < run.result()["prepared"] <= trips * saved


def test_what_the_road_lessons_say_holds():
    along, across, hurry, _ = lesson_file.named("straight-line").pages
    share = [
        int(f["expanded"]) / int(f["versus_expanded"]) for f in map(figures_of, (along, hurry))
    ]
    assert share[0] < 0.25 and share[1] > 2 * share[0]
    assert sorted(set(along.layout.roads.network.ways.speeds)) == [30, 50, 90]
    run, points = Run(across.layout).finish(), across.layout.roads.network.points
    first = [event.node for event in run.timeline if event.kind == Kind.EXPAND][:30]
    rows = (across.layout.roads.network.ids[first] - 1) // 60
    assert set(rows) <= set(range(15, 20))  # The river runs after row 19.
    apart = [
        np.ptp(points[Run(page.layout).finish().found.nodes[[0, -1]]], 0)
        for page in (along, across)
    ]
    assert np.hypot(*apart[0]) > 4 * np.hypot(*apart[1])
    pages = lesson_file.named("preparation").pages
    name, steps = pages[1].layout.name_of, Run(pages[1].layout).finish().timeline.milestones
    ways = [
        (it.kind, "".join(map(name, it.path))) for it in steps.values() if "through" in it.figures
    ]
    assert name(next(iter(steps.values())).node) == "A" and ways[0] == (Kind.SPARE, "BDC")
    assert [way for kind, way in ways if kind == Kind.SHORTCUT] == ["CEG", "DFH"]
    measured, _, upwards = map(figures_of, pages)
    for found in (measured, upwards):
        assert 2 * int(found["expanded"]) < int(found["versus_expanded"]) < int(found["prepared"])


@needs_roads
@pytest.mark.parametrize("name", ["laufamholzstrasse.osm", "helsinki.osm.pbf", "monaco.osm.pbf"])
@pytest.mark.parametrize("cost", ["distance", "time"])
def test_every_row_matches_scipy_on_the_public_extracts(name, cost):
    layout = opening.from_file(ROADS / name).layout({"cost": cost}, place=True)
    roads, rng = layout.roads, np.random.default_rng(1)
    starts = rng.integers(roads.network.size, size=6)
    for start, true in zip(starts, true_costs(roads.arcs(cost), starts), strict=True):
        goal = roads.network.turns.terminal(int(rng.integers(roads.network.size)))
        trip = layout.but(start=roads.place(start), goal=roads.place(goal))
        for row in algorithm_rows(trip):
            outcome = Run(trip.but(settings=row.settings), keep=False).finish().outcome
            assert getattr(outcome, "cost", np.inf) == true[goal]
    found = finish(audit(layout))
    assert (found.overestimated, found.inconsistent) == (0, 0)


@pytest.mark.slow
@needs_roads
@needs_kernel
def test_porto_matches_scipy():
    layout = opening.from_file(ROADS / "porto.osm.pbf").layout(place=True)
    roads = layout.roads
    starts, goals = np.random.default_rng(1).integers(roads.network.size, size=(2, 5))
    for start, goal, true in zip(
        starts, goals, true_costs(roads.arcs("distance"), starts), strict=True
    ):
        run = Run(layout.but(start=roads.place(start), goal=roads.place(goal)), keep=False)
        assert getattr(run.finish().outcome, "cost", np.inf) == true[run.layout.copies(goal)[-1]]


@needs_roads
@needs_kernel
def test_new_york():
    """The benchmark holds every row of the table to all 200 pairs."""
    draft = opening.from_file(ROADS / "USA-road-d.NY.gr.gz")
    rows = pairs.read((ROADS / "USA-road-d.NY.pairs.tsv").read_text(), "pairs")
    assert len(rows) == 200 and not any(pairs.check(draft, {}, row) for row in rows[:40])


@pytest.mark.parametrize(
    "text",
    [
        "1 3 18.5",
        "# source target distance\n1 3 18.5",
        "from;to;metres;\n1;3;18,5;",
        "Target,Source,Distance\n3,1,18.5",
        "\tnote\tdistance\tsource\ttarget\n\tby bus\t18.5\t1\t3",
    ],
)
def test_a_heading_says_which_column_of_pairs_is_which(text):
    [row] = pairs.read(text, "pairs")
    assert (row.source, row.target, row.distance) == ("1", "3", 18.5)


@pytest.mark.parametrize(
    "heading", ["", "version 1\n", "node1,node2,km\n", "source target distance\n"]
)
@pytest.mark.parametrize("faulty", ["1.0,4,far", "-1,4", "41.1,-8.6\t4\t?", "x1,4,-3", ",4,"])
def test_a_faulty_first_pair_is_reported_like_any_other(heading, faulty):
    first, good, last = pairs.read(f"{heading}{faulty}\n1,3,18.5\n{faulty}\n", "pairs")
    assert (first.line, first.reason) == (1 + bool(heading), last.reason)
    assert good.distance == 18.5
