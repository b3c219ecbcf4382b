"""Routes that can be driven: access, speeds, barriers and turn restrictions, with every method."""

import random
from itertools import pairwise
from math import inf

import pytest

from core.analysis.audit import audit
from core.errors import LabError
from core.files import layout_text, opening, share
from core.jobs import finish
from core.runs.run import Run
from core.search.events import Kind
from core.teaching import readings
from core.teaching.narration import caption
from tests.driving import Driver
from tests.roads import ROADS, STEP, both_forms, cost, needs_roads, opened, osm, trip

SHORTEST = [
    {},
    {"algorithm": "dijkstra", "ties": "name"},
    {"algorithm": "bidirectional"},
    {"algorithm": "bidirectional", "heuristic": "none"},
    {"algorithm": "bidirectional", "heuristic": "alt"},
    {"heuristic": "alt"},
    {"algorithm": "ch"},
    {"algorithm": "ara", "weight": 3.0},
]
ANY_ROUTE = [{"algorithm": name} for name in ("bfs", "dfs", "greedy")]
ANY_ROUTE += [{"weight": 8.0, "revisit": "cheaper"}, {"algorithm": "bidirectional", "weight": 8.0}]
BLOCK = ([1, 2], {}), ([2, 12], {}), ([2, 3, 4, 14, 13, 12], {})
"""From 1 to 12 is two steps by a left turn at 2, or six round the block."""
LEFT = "from w1 via n2 to w2"


def closing(layout, *pairs):
    shut = frozenset(tuple(sorted(map(layout.roads.node, pair))) for pair in pairs)
    return layout.on(layout.roads.with_closures(shut).prepared_again())


@pytest.mark.parametrize(
    ("tags", "onward", "back"),
    [
        ({}, True, True),
        *(({"oneway": word}, True, False) for word in ("yes", "true", "1")),
        ({"oneway": "-1"}, False, True),
        ({"oneway": "reversible"}, False, False),
        ({"oneway": "alternating"}, True, True),
        ({"oneway": "no", "oneway:motor_vehicle": "yes"}, True, False),
        ({"oneway": "yes", "oneway:motor_vehicle": "no"}, True, True),
        ({"oneway": "yes", "oneway:bicycle": "no"}, True, False),
        ({"highway": "motorway"}, True, False),
        ({"highway": "motorway", "oneway": "no"}, True, True),
        ({"highway": "motorway", "oneway": "-1"}, False, True),
        *(({"highway": kind}, True, True) for kind in ("motorway_link", "service")),
        ({"junction": "roundabout"}, True, False),
        ({"junction": "circular", "oneway": "no"}, True, True),
        *(({"highway": kind}, False, False) for kind in ("footway", "residential_link")),
        ({"area": "yes"}, False, False),
        *(({"access": word}, False, False) for word in ("private", "permit", "bus; taxi")),
        ({"access": "delivery;customers"}, True, True),
        ({"access": "no", "motor_vehicle": "destination"}, True, True),
        ({"access": "yes", "vehicle": "no"}, False, False),
        ({"motor_vehicle": "yes", "motorcar": "no"}, False, False),
        ({"motor_vehicle:forward": "no"}, False, True),
        ({"vehicle:backward": "no", "motorcar": "yes"}, True, True),
        ({"highway": "", "route": "ferry", "motor_vehicle": "yes"}, True, True),
        ({"highway": "", "route": "ferry", "vehicle": "yes", "motorcar": "no"}, False, False),
        ({"highway": "", "route": "ferry", "access": "yes"}, False, False),
    ],
)
def test_which_ways_can_be_driven_and_which_way(tmp_path, tags, onward, back):
    for draft in both_forms(tmp_path, osm(([1, 2], tags), ([1, 11, 12, 2], {}))):
        assert cost(draft, 1, 2) == pytest.approx(STEP * (1 if onward else 3), abs=0.01)
        assert cost(draft, 2, 1) == pytest.approx(STEP * (1 if back else 3), abs=0.01)


FERRY = {"highway": "", "route": "ferry", "motorcar": "yes"}


@pytest.mark.parametrize(
    ("tags", "onward", "back"),
    [
        *(
            ({"maxspeed": value}, kmh, kmh)
            for value, kmh in {
                **{"50": 50, "20 mph": 32.18688, "none": 30, "0": 30, "walk": 5, "80; 50": 50},
                **{
                    "PT:urban": 50,
                    "RU:urban": 60,
                    "FR:rural": 80,
                    "IT:rural": 90,
                    "DE:zone:20": 20,
                },
                **{"BE-VLG:rural": 70, "BE-VLG:motorway": 120, "GB:nsl_single": 96.56064},
                **{"GB:zone20": 32.18688, "DE:living_street": 7, "XX:unheard_of": 30},
            }.items()
        ),
        ({"highway": "service"}, 15, 15),
        ({"maxspeed:type": "AT:rural"}, 100, 100),
        ({"zone:maxspeed": "DE:20"}, 20, 20),
        ({"maxspeed": "70", "source:maxspeed": "DE:rural"}, 70, 70),
        ({"maxspeed": "50", "maxspeed:backward": "70"}, 50, 70),
        ({"maxspeed:forward": "DE:rural"}, 100, 30),
        ({"oneway": "-1", "maxspeed:forward": "10", "maxspeed:backward": "70"}, None, 70),
        (FERRY, 15, 15),
        *(({**FERRY, "duration": it}, STEP * 0.06, STEP * 0.06) for it in ("1", "0:01", "PT60S")),
    ],
)
def test_the_speed_each_way(tmp_path, tags, onward, back):
    draft = opened(tmp_path, osm(([1, 2], tags)))
    layout = draft.layout({"start": 1, "goal": 2, "cost": "time"})
    for each in (draft, share.read(share.write(layout))):
        for flags, kmh in (((1, 2), onward), ((2, 1), back)):
            seconds = kmh and pytest.approx(STEP * 3.6 / kmh, abs=0.001)
            assert cost(each, *flags, cost="time") == seconds
            assert not finish(
                audit(each.layout({"start": flags[0], "goal": flags[1], "cost": "time"}))
            ).overestimated


@pytest.mark.parametrize(
    ("tags", "passes"),
    [
        ({"barrier": "bollard"}, False),
        ({"barrier": "bollard", "motor_vehicle": "yes"}, True),
        ({"barrier": "block", "bicycle": "yes"}, False),
        ({"barrier": "gate"}, True),
        ({"barrier": "gate", "access": "private"}, False),
        ({"barrier": "lift_gate", "access": "no", "motorcar": "destination"}, True),
        ({"access": "no"}, True),
    ],
)
def test_a_barrier_can_be_reached_from_either_side_but_not_passed(tmp_path, tags, passes):
    for draft in both_forms(tmp_path, osm(([1, 2, 3], {}), ([1, 11, 13, 3], {}), nodes={2: tags})):
        assert trip(draft, 1, 3)["path"] == ([1, 2, 3] if passes else [1, 11, 13, 3])
        for pair in ([1, 2], [3, 2], [2, 1], [2, 3]):
            assert trip(draft, *pair)["path"] == pair


@pytest.mark.parametrize(
    ("rule", "members", "steps"),
    [
        ("no_left_turn", LEFT, 6),
        ("only_left_turn", LEFT, 2),
        ("only_straight_on", "to w3 via n2 from w1", 6),
        ("no_entry", "from w3 from w1 via n2 to w2", 6),
        ("no_left_turn", "from w2 via n2 to w1", 2),
        ("no_right_turn_on_red", LEFT, 2),
        ({"restriction:motorcar": "no_left_turn"}, LEFT, 6),
        ({"restriction:motor_vehicle": "no_left_turn"}, LEFT, 6),
        ({"restriction:hgv": "no_left_turn"}, LEFT, 2),
        ({"restriction": "no_left_turn", "restriction:motorcar": "only_left_turn"}, LEFT, 2),
        ({"restriction": "no_left_turn", "type": "restriction:motorcar"}, LEFT, 6),
        ({"restriction": "no_left_turn", "type": "restriction:hgv"}, LEFT, 2),
        ({"restriction": "no_left_turn", "except": "psv;bicycle"}, LEFT, 6),
        ({"restriction": "no_left_turn", "except": "psv; motorcar"}, LEFT, 2),
        ({"restriction": "no_left_turn", "except": "motor_vehicle"}, LEFT, 2),
        *(
            ("only_straight_on", broken, 2)
            for broken in (
                *("from w1 via n2", "from w1 to w3", "via n2 to w3", "from w1 via n2 to w99"),
                *("from w1 via n99 to w3", "from w1 via n3 to w3", "from w1 via w99 to w3", ""),
            )
        ),
    ],
)
def test_which_restrictions_bind_a_car(tmp_path, rule, members, steps):
    for draft in both_forms(tmp_path, osm(*BLOCK, turns=[(rule, members)])):
        assert cost(draft, 1, 12) == pytest.approx(STEP * steps, abs=0.01)


def test_a_way_that_runs_on_through_its_junction_is_restricted_too(tmp_path):
    ways = ([1, 2, 3], {}), ([2, 12], {"oneway": "yes"}), ([3, 13, 12], {})
    draft = opened(tmp_path, osm(*ways, turns=[("no_left_turn", LEFT)]))
    assert trip(draft, 1, 12)["path"] == [1, 2, 3, 13, 12]
    draft = opened(tmp_path, osm(*ways, turns=[("no_u_turn", "from w1 via n2 to w1")]))
    assert trip(draft, 1, 3)["path"] == [1, 2, 3]


@pytest.mark.parametrize("vias", ["via w2 via w3", "via w3 via w2"])
def test_a_ban_through_ways_binds_only_the_whole_of_its_route(tmp_path, vias):
    ways = [(refs, {"oneway": "yes"}) for refs in ([1, 2], [2, 3], [3, 4], [4, 5], [4, 14, 15, 5])]
    draft = opened(tmp_path, osm(*ways, turns=[("no_straight_on", f"from w1 {vias} to w4")]))
    assert trip(draft, 1, 5)["path"] == [1, 2, 3, 4, 14, 15, 5]
    assert trip(draft, 2, 5)["path"] == [2, 3, 4, 5]


def test_a_route_turns_back_at_a_junction_a_dead_end_or_a_closure_and_nowhere_else(tmp_path):
    def path(*more, closed=(), **tagged):
        ways = *BLOCK[:2], ([2, 3, 4, 5, 6], {}), *((refs, {}) for refs in more)
        draft = opened(tmp_path, osm(*ways, turns=[("no_left_turn", LEFT)], **tagged))
        layout = closing(draft.layout({"start": 1, "goal": 12}), *closed)
        (found,) = {tuple(Run(layout.searched_with(**it)).result()["path"]) for it in SHORTEST}
        return [*found]

    assert path() == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 12]
    assert path([5, 15]) == [1, 2, 3, 4, 5, 4, 3, 2, 12]
    assert path(closed=[(4, 5)]) == path(nodes={4: {"barrier": "chain"}}) == [1, 2, 3, 4, 3, 2, 12]
    assert path(closed=[(2, 3)]) == []


def test_a_barrier_with_thousands_of_arms_is_refused_and_not_worked_through(tmp_path):
    star = osm(*(([1, end], {}) for end in range(2, 3000)), nodes={1: {"barrier": "block"}})
    with pytest.raises(LabError, match="more turns than can be followed"):
        opened(tmp_path, star)


def random_town(rng):
    """Streets between crossings two apart, each with a node in its middle."""
    crossings = [20 * row + 2 * column for row in range(3) for column in range(4)]
    pairs = [(a, b) for a in crossings for b in (a + 2, a + 20) if b in crossings]
    ways = []
    for a, b in rng.sample(pairs, rng.randint(9, len(pairs))):
        refs = [a, (a + b) // 2, b] if rng.random() < 0.7 else [a, b]
        oneway = rng.choice(["", "", "", "", "yes", "-1"])
        ways.append(([ref + 1 for ref in refs[:: rng.choice([1, -1])]], {"oneway": oneway}))
    turns = []
    for _ in range(rng.randint(3, 14)):
        walk = [rng.randrange(len(ways))]
        at = via = ways[walk[0]][0][rng.choice([0, -1])]
        for _ in range(rng.choice([1, 1, 2, 2, 3, 4])):
            joined = [n for n, (refs, _) in enumerate(ways) if at in (refs[0], refs[-1])]
            walk.append(rng.choice(joined))
            at = ways[walk[-1]][0][0] + ways[walk[-1]][0][-1] - at
        if len(walk) == 2 or len(set(walk)) == len(walk):
            vias = " ".join(f"via w{way + 1}" for way in walk[1:-1]) or f"via n{via}"
            rule = rng.choice(["no_left_turn", "no_u_turn", "no_right_turn", "only_straight_on"])
            turns.append((rule, f"from w{walk[0] + 1} {vias} to w{walk[-1] + 1}"))
    ids = sorted({ref for refs, _ in ways for ref in refs})
    barriers = dict.fromkeys(rng.sample(ids, rng.randint(0, 2)), {"barrier": "bollard"})
    return (
        osm(*ways, nodes=barriers, turns=turns),
        ids,
        [it for refs, _ in ways for it in pairwise(refs)],
    )


def hold_to(driver, layout, true, methods):
    """Every route can be driven and costs what is said; with a bound of 1, that is the least."""
    for settings in methods:
        result = Run(layout.searched_with(**settings), keep=False).result()
        assert (result["status"] == "found") == (true < inf), settings
        if path := result["path"]:
            assert (path[0], path[-1], len(path) - 1) == (
                layout.start,
                layout.goal,
                result["steps"],
            )
            assert result["cost"] == pytest.approx(driver.length_of(path), abs=0.05), settings
            assert settings not in SHORTEST or result["cost"] == pytest.approx(true, abs=0.05)


@pytest.mark.parametrize("seed", range(40))
def test_every_method_keeps_the_rules_of_a_random_town(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    text, ids, stretches = random_town(rng)
    layout = opened(tmp_path, text).layout(place=True)
    driver, closed = Driver(tmp_path / "town.osm"), rng.sample(stretches, seed % 3)
    driver.shut = set(map(frozenset, closed))
    layout = layout_text.read(layout_text.write(closing(layout, *closed))).layout()
    monkeypatch.setenv("ASTAR_LAB_PURE", "1" * (seed % 4 == 0))
    for start in rng.sample(ids, 4):
        true = driver.distances(start)
        for goal in [start, *rng.sample(ids, 3)]:
            own = layout.but(start=start, goal=goal)
            hold_to(driver, own, true[goal], SHORTEST + ANY_ROUTE)
        for heuristic in ("euclidean", "alt"):
            found = finish(audit(own.searched_with(heuristic=heuristic)))
            assert (found.overestimated, found.inconsistent) == (0, 0)
    lengths = [driver.distances(start)[goal] for start in ids]
    assert found.reachable == sum(length < inf for length in lengths)
    for start, length in zip(ids, lengths, strict=True):
        if length < inf:
            own_cost = found.true[layout.roads.node(start)] / layout.unit
            assert own_cost == pytest.approx(length, abs=0.05)
    main = layout.roads.network.ids[layout.roads.network.main_component].tolist()
    assert closed or all(driver.distances(main[-1])[goal] < inf for goal in main)


@pytest.mark.parametrize("seed", range(10))
def test_the_kernels_give_the_plain_searches_events_among_restrictions(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    text, ids, _ = random_town(rng)
    draft = opened(tmp_path, text)
    for settings in SHORTEST * 3:
        layout = draft.layout({"start": rng.choice(ids), "goal": rng.choice(ids), **settings})
        events = []
        for pure in ("", "1"):
            monkeypatch.setenv("ASTAR_LAB_PURE", pure)
            events.append(list(Run(layout).finish().timeline))
        assert events[0] == events[1]


def test_a_search_speaks_of_places_and_opens_no_copy_that_leads_nowhere(tmp_path):
    draft = opened(tmp_path, osm(*BLOCK, turns=[("no_left_turn", LEFT)]))
    run = Run(draft.layout({"start": 1, "goal": 12, "algorithm": "dijkstra"})).finish()
    opens = [run.layout.roads.place(it.node) for it in run.timeline if it.kind == Kind.OPEN]
    assert opens.count(12) == opens.count(3) == 1
    run.state.seek(len(run.timeline))
    assert readings.about(run, 3) == ["Node 3 · expanded · parent #2", "g 222 m"]
    assert readings.about(run, 12)[1] == "g 667 m"
    assert caption(run, run.state.seek(len(run.timeline) - 1), None)[0] == "Opened the goal."


@pytest.mark.slow
@needs_roads
@pytest.mark.parametrize("name", ["laufamholzstrasse.osm", "helsinki.osm.pbf", "monaco.osm.pbf"])
def test_routes_on_the_public_extracts_are_those_of_a_search_over_arcs(name):
    """Trips across every restriction, to and from restricted nodes and barriers, and at random."""
    driver, rng = Driver(ROADS / name), random.Random(1)
    layout = opening.from_file(ROADS / name).layout(place=True)
    ids = layout.roads.network.ids.tolist()
    assert ids == sorted(node for node, others in driver.beside.items() if others)
    awkward = sorted({via for _, via in driver.rules} | driver.barriers & {*ids})
    trips = [(before, sorted(driver.beside[via])) for before, via in driver.rules]
    trips += [(start, []) for start in rng.sample(awkward, 3) + rng.sample(ids, 5)]
    detours = 0
    for start, near in trips:
        true = driver.distances(start)
        for goal in [*near, rng.choice(awkward), rng.choice(ids)]:
            methods = SHORTEST[:1] + SHORTEST[2:7]
            hold_to(driver, layout.but(start=start, goal=goal), true[goal], methods)
        for via in driver.beside[start]:
            ahead = driver.exits[via].items() if via in driver.exits[start] else ()
            detours += any(true[goal] > driver.exits[start][via] + step + 1 for goal, step in ahead)
    assert detours >= len(driver.rules) / 3
