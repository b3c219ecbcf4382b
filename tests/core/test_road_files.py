"""OpenStreetMap extracts, DIMACS files, towns, and a road layout as text."""

import base64
import bz2
import gzip
import json
import re
import zlib
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import osmium
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import LabError
from core.files import layout_text, opening, share
from core.runs.run import Run
from core.search.arcs import Arcs
from core.spaces import source
from core.spaces.hints import GUESS, Hints
from core.spaces.roads import reach, town
from core.spaces.roads.formats import large, osm_pbf
from core.spaces.roads.formats import osm as osm_reader
from core.spaces.roads.network import FAST
from tests.roads import ROADS, STEP, both_forms, cost, needs_roads, opened, osm, packed

GR = "c A comment\np sp 3 3\na 1 2 1000\na 2 3 800\na 3 1 5000\n"
CO = "p aux sp co 3\nv 1 -74000000 40000000\nv 2 -74000000 40001000\nv 3 -74000000 40002000\n"


RULED = osm(
    ([1, 2], {"name": "Rua São João", "maxspeed:backward": "50"}),
    ([2, 12], {}),
    ([2, 3, 4, 14, 13, 12], {}),
    ([1, 11, 12], {}),
    nodes={11: {"barrier": "bollard"}},
    turns=[("no_left_turn", "from w1 via n2 to w2")],
)
"""From 1 to 12 takes six steps, or two for a reader that loses the barrier or the restriction."""


def lines_changed(change):
    head, root, *objects, end = RULED.splitlines()
    return "\n".join([head, root, *change(objects), end])


def with_geometry(text):
    """As Overpass's `out geom` writes it: places on the ways, and only nodes that have tags."""
    text = re.sub(
        r'<nd ref="(\d+)"/>',
        lambda nd: (
            f'<nd ref="{nd[1]}" lat="{int(nd[1]) // 10 / 1000}" lon="{int(nd[1]) % 10 / 1000}"/>'
        ),
        re.sub(r"<node [^>]*></node>", "", text),
    )
    text = re.sub(
        r"(<way [^>]*>)", r'\1<bounds minlat="0" minlon="0" maxlat="1" maxlon="1"/>', text
    )
    return text.replace('role="to"/>', 'role="to"><nd lat="0" lon="0"/></member>')


def as_json(text, **more):
    elements = []
    for thing in ElementTree.fromstring(text):
        element = {"type": thing.tag, **{k: json.loads(v) for k, v in thing.attrib.items()}}
        element["tags"] = {tag.get("k"): tag.get("v") for tag in thing.findall("tag")}
        if nds := thing.findall("nd"):
            element["nodes"] = [int(nd.get("ref")) for nd in nds]
            if nds[0].get("lat"):
                element["geometry"] = [{k: float(nd.get(k)) for k in ("lat", "lon")} for nd in nds]
        if members := thing.findall("member"):
            element["members"] = [{**it.attrib, "ref": int(it.get("ref"))} for it in members]
        elements.append(element)
    return json.dumps({"version": 0.6, "elements": elements, **more}, indent=1, sort_keys=True)


NEGATIVE = re.sub(r'(id|ref)="([23])"', r'\1="-\2"', RULED)
TEXTS = {
    "plain": RULED,
    "relations first": lines_changed(reversed),
    "a node last": lines_changed(lambda objects: [*objects[:2], *objects[3:], objects[2]]),
    "twice over": lines_changed(lambda objects: objects * 2),
    "again without tags": lines_changed(lambda it: it + [re.sub("<tag.*?/>", "", o) for o in it]),
    "negative ids": NEGATIVE,
    "geometry": with_geometry(RULED),
    "a comment": "\ufeff\n " + RULED.replace("<osm", "<!-- <map> -->\r\n<osm"),
    "a harmless remark": RULED.replace("</osm>", "<remark>runtime remark: Fine.</remark></osm>"),
    "json": as_json(RULED),
    "json with geometry": as_json(with_geometry(RULED)),
}


def is_whole(draft):
    names = draft.ground.network.ways.names
    return round(cost(draft, 1, 12) / STEP) == 6 and "Rua São João" in names and draft.imported


@pytest.mark.parametrize("form", TEXTS)
def test_openstreetmap_text_is_known_by_its_content(tmp_path, form):
    text, data = TEXTS[form], TEXTS[form].encode()
    for pasted in (text, f"```xml\n{text.removeprefix(chr(0xFEFF))}\n```\n"):
        assert is_whole(opening.from_text(pasted, "pasted", GUESS))
    for name, saved in {
        "map": data,
        "export.png": gzip.compress(data),
        "interpreter.txt": bz2.compress(data),
        "unpacked.osm.gz": data,
        "not.osm.pbf": data,
        "powershell.json": text.removeprefix("\ufeff").encode("utf-16"),
    }.items():
        assert is_whole(opened(tmp_path, saved, name)), name


@pytest.mark.parametrize(
    "form", ["plain", "relations first", "a node last", "twice over", "negative ids"]
)
def test_so_is_its_binary_form(tmp_path, form):
    assert is_whole(opened(tmp_path, packed(tmp_path, TEXTS[form]).read_bytes(), "download"))


def test_a_binary_file_may_keep_places_on_its_ways(tmp_path):
    text = TEXTS["geometry"].replace('<nd lat="0" lon="0"/>', "")
    assert is_whole(opening.from_file(packed(tmp_path, text, "pbf,locations_on_ways=true")))


def test_a_map_may_be_larger_than_any_other_text(tmp_path):
    assert is_whole(opened(tmp_path, RULED + " " * (source.MAX_BYTES + 1), "map"))


@pytest.mark.parametrize(
    "text",
    ['{"elements": [{"data": {"id": "a", "type": "node"}}]}', "<osmosis/>", "note: <osm>\nS.G"],
)
def test_other_text_is_not_taken_for_it(text):
    assert not osm_reader.is_in_text(text)


@pytest.mark.parametrize("gone", ['action="delete"', 'visible="false"'])
@pytest.mark.parametrize(
    ("thing", "steps"), [('<relation id="1"', 2), ('<way id="3"', None), ('<node id="4"', 4)]
)
def test_what_has_been_deleted_is_left_out(tmp_path, gone, thing, steps):
    length = cost(opened(tmp_path, RULED.replace(thing, f"{thing} {gone}")), 1, 12)
    assert (length and round(length / STEP)) == steps


@pytest.mark.parametrize(
    ("newer", "steps"),
    [
        ('<relation id="1" version="2" visible="false"/>', 2),
        ('<node id="11" version="2" lat="0.001" lon="0.001"/>', 2),
        (
            '<way id="3" version="2"><nd ref="2"/><nd ref="3"/><tag k="highway" v="path"/></way>',
            None,
        ),
    ],
)
def test_the_newest_version_of_an_object_counts(tmp_path, newer, steps):
    for text in (lines_changed(lambda it: [newer, *it]), lines_changed(lambda it: [*it, newer])):
        history = packed(tmp_path, text, "osh.pbf")
        for draft in (opened(tmp_path, text), opening.from_file(history)):
            length = cost(draft, 1, 12)
            assert (length and round(length / STEP)) == steps


TIMED_OUT = 'runtime error: Query timed out in "print" at line 1 after 26 seconds.'
BUSY = """<?xml version="1.0"?><html><head><title>OSM3S Response</title></head><body><p>The data</p>
<p><strong style="color:red">Error</strong>: runtime error: The server is too busy.</p></html>"""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RULED.replace("</osm>", f"<remark> {TIMED_OUT} </remark></osm>"), "incomplete.*timed out"),
        (RULED.replace("</osm>", "<error>Out of memory</error></osm>"), "incomplete.*of memory"),
        (as_json(RULED, remark=TIMED_OUT), "incomplete.*timed out"),
        (json.dumps({"osm3s": {}, "elements": [], "remark": TIMED_OUT}), "incomplete.*timed out"),
        (BUSY, "said: runtime error: The server is too busy$"),
        ("You requested too many nodes (limit is 50000).", "sent no map.*too many nodes"),
        (RULED[: RULED.index("<relation")], "cut short"),
        (as_json(RULED)[:-30], "cut short"),
        (re.sub("<node.*", "", RULED), r"with its nodes.*\(._;>;\)"),
        (RULED.replace('lat="0.001"', 'lat="91"'), "not on the Earth"),
        (RULED.replace('lat="0.001"', 'lat="0,001"'), "0,001"),
        (RULED.replace('<way id="2"', "<way"), "has no 'id'"),
        (
            RULED.replace("<osm", '<!DOCTYPE osm [<!ENTITY a "b">]><osm'),
            "entities|not OpenStreetMap",
        ),
        ("<osmChange><create/></osmChange>", "list of changes"),
    ],
    ids=range(14),
)
def test_a_download_that_is_no_whole_map_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(LabError, match=message):
        opened(tmp_path, text, "map.osm" if "ENTITY" in text else "map")


def test_a_missing_node_cuts_its_way_and_places_avoid_islands_and_traps(tmp_path):
    text = osm(([1, 2, 3, 4, 5, 6], {}), ([1, 11], {"oneway": "yes"}), missing=[4])
    for draft in both_forms(tmp_path, text):
        assert cost(draft, 1, 6) is None and cost(draft, 11, 1) is None

        def flags(start, goal, draft=draft):
            layout = draft.layout({"start": start, "goal": goal})
            return layout.start, layout.goal, *(it.partition(": ")[2] for it in draft.warnings)

        moved = "was moved 334 m to reach a connected road"
        assert flags((0.001, 0.001), (0.0, 0.006)) == (1, 3, f"the goal {moved}")
        assert flags((0.001, 0.001), (0.0, 0.003)) == (1, 3)
        assert flags((0.0, 0.005), (0.0, 0.006)) == flags(5, (0.0, 0.006)) == (5, 6)
        (warning,) = flags((8.0, 41.0), (0.003, 0.001))[2:]
        assert re.fullmatch(r"the start .* km and the goal .*; the latitude comes first", warning)


def test_files_that_cannot_be_opened_get_one_message(tmp_path, monkeypatch):
    text = osm(([1, 2], {}))
    whole = packed(tmp_path, text).read_bytes()
    for name, data, message in [
        ("a.osm", text[:-20].encode(), "cut short"),
        ("a.osm", b"", "cut short"),
        ("a.osm", osm(([1, 2], {"highway": "path"})).encode(), "no drivable road"),
        ("a.osm", osm(([1, 2], {}), missing=[1, 2]).encode(), "no drivable road"),
        ("a.osm.gz", gzip.compress(text.encode())[:-9], "cut short"),
        *(("a.osm.pbf", whole[:cut], "cut short|no drivable") for cut in range(0, len(whole), 7)),
    ]:
        (tmp_path / name).write_bytes(data)
        with pytest.raises(LabError, match=message):
            opening.from_file(tmp_path / name)
    (tmp_path / "a.osm.gz").write_bytes(gzip.compress(text.encode() + b" " * 5000))
    (tmp_path / "a.osm.pbf").write_bytes(whole)
    monkeypatch.setattr(large, "MAX_BYTES", 1000)
    monkeypatch.setattr(osm_pbf, "MAX_BYTES", 10)
    for name in ("a.osm.gz", "a.osm.pbf"):
        with pytest.raises(LabError, match="once unpacked"):
            opening.from_file(tmp_path / name)


def test_a_changed_extract_opens_or_is_refused(tmp_path):
    rng, path = np.random.default_rng(1), packed(tmp_path, osm(([1, 2, 3], {"name": "A"})))
    whole, endings = path.read_bytes(), set()
    for _ in range(150):
        data = bytearray(whole)
        data[rng.integers(len(data))] = rng.integers(256)
        path.write_bytes(data)
        try:
            endings.add(opening.from_file(path).ground.size)
        except LabError:
            endings.add("refused")
    assert "refused" in endings and endings <= {3, "refused"}


@pytest.mark.parametrize("ending", ["", ".gz"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_dimacs_has_its_own_costs_and_a_scale_from_them(tmp_path, ending, newline):
    for name, text in (("a.gr", GR), ("a.co", CO)):
        (tmp_path / f"{name}{ending}").write_bytes(
            (gzip.compress if ending else bytes)(text.replace("\n", newline).encode())
        )
    draft = opening.from_file(tmp_path / f"a.gr{ending}")
    assert (cost(draft, 1, 3), cost(draft, 3, 2), draft.keys["name"]) == (1800, 6000, "a")
    assert Run(draft.layout({"start": 1, "goal": 3})).finish().timeline[0].h // 100_000 == 1599
    with pytest.raises(LabError, match="no speeds"):
        cost(draft, 1, 3, cost="time")


@pytest.mark.parametrize(
    ("gr", "co", "message"),
    [
        (GR[:-11], CO, "2 arcs, not 3"),
        (GR, CO[:-24], "cut short|three whole"),
        (GR.replace("800", "-8"), CO, "negative"),
        (GR.replace("a 2 3", "a 2 4"), CO, "not one of its 3"),
        (GR.replace("800", "x"), CO, "line 4: expected a and three"),
        (GR.replace("sp 3", "sp 3000000"), CO, "the limit is 2,000,000"),
        (GR.replace("800", "9" * 12), CO, "add up"),
        (GR, CO.replace("40001000", "400010000"), "not on the Earth"),
    ],
)
def test_faulty_dimacs(tmp_path, gr, co, message):
    (tmp_path / "a.co").write_text(co)
    with pytest.raises(LabError, match=message):
        opened(tmp_path, gr, "a.gr")


def test_a_graph_with_no_places_is_searched_and_drawn_from_its_costs(tmp_path):
    """A street grid with an island and a node on its own."""
    steps = [(n, n + 1) for n in range(1, 101) if n % 10] + [(n, n + 10) for n in range(1, 91)]
    arcs = [f"a {a} {b} 10\na {b} {a} 10\n" for a, b in (*steps, (101, 102))]
    draft = opened(tmp_path, f"p sp 103 {2 * len(arcs)}\n{''.join(arcs)}", "USA-road-t.X.gr")
    assert "has no USA-road-d.X.co beside it" in draft.warnings[0]
    for each in (draft, share.read(share.write(draft.layout(place=True)))):
        for settings in ({}, {"heuristic": "alt"}, {"algorithm": "ch"}):
            assert [cost(each, 1, goal, **settings) for goal in (100, 102)] == [180, None]
        with pytest.raises(LabError, match="gives no places"):
            cost(each, (0.0, 0.0), 1)
    points = draft.ground.network.points
    across, along, step = (np.linalg.norm(points[0] - points[other]) for other in (99, 9, 1))
    assert across > 1.2 * along > 5 * step > 0


@pytest.mark.parametrize(
    ("version", "town_text"),
    [
        (1, osm(([1, 2, 12], {"name": "Rua São João"}), ([1, 11, 12], {}), ([12, 13], {}))),
        (2, RULED),
    ],
    ids=["plain", "with rules"],
)
def test_a_layout_holds_its_whole_network_and_its_closures(tmp_path, version, town_text):
    layout = opened(tmp_path, town_text).layout(
        {"start": 12, "goal": 1, "cost": "time", "algorithm": "ch"}
    )
    closure = layout.roads.node(12), layout.roads.node(13)
    layout = layout.on(layout.roads.with_closures(frozenset({closure})).prepared_again())
    text, heading = layout_text.write(layout), f"packed {version} "
    assert f"closed: 12/13\n{heading}" in text
    for again in (layout_text.read(text).layout(), share.read(share.write(layout)).layout()):
        assert layout_text.write(again) == text and Run(again).result() == Run(layout).result()
        network = again.roads.network
        assert (network.ways.names[0], network.credit) == (
            "Rua São João",
            layout.roads.network.credit,
        )
    head, _, body = text.partition(heading)
    plain, rng = zlib.decompress(base64.b64decode(body)), np.random.default_rng(1)
    for _ in range(200):
        data = bytearray(plain)
        data[rng.integers(len(data))] = rng.integers(256)
        try:
            changed = layout_text.read(
                f"{head}{heading}{base64.b64encode(zlib.compress(data)).decode()}"
            )
            assert Run(changed.layout()).result()["status"] in ("found", "unreachable")
        except LabError as error:
            assert "the layout" in str(error)
    for old, new, message in (("12/13", "1/13", "no road joins"), (heading, "packed 3 ", "newer")):
        with pytest.raises(LabError, match=message):
            layout_text.read(text.replace(old, new))


@pytest.mark.parametrize(
    ("size", "seed"), [((6, 6), 1), ((30, 20), 2), ((60, 40), 3), ((7, 90), 4)]
)
def test_a_town_has_all_that_it_promises(size, seed):
    layout = town.generate(size, seed)
    network = layout.roads.network
    north = (network.ids - 1) // size[0] < size[1] // 2
    assert 2 <= np.count_nonzero(north[network.tails] != north[network.heads]) <= 3
    assert (
        network.main_component.all()
        and (network.ways.kinds == FAST).any()
        and Run(layout).finish().found
    )
    assert size == (6, 6) or not network.ways.both[network.way_of].all()
    assert layout_text.read(layout_text.write(layout)).layout() == layout


def test_a_seed_gives_the_same_town_for_good():
    network = town.generate((20, 14), 5).roads.network
    facts = (
        network.ids.tolist(),
        network.degrees.tolist(),
        network.tails.tolist(),
        network.ways.names,
    )
    assert zlib.crc32(repr(facts).encode()) == 2471193630


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8)), min_size=1, max_size=18))
def test_the_main_part_is_a_largest_strong_component(pairs):
    tails, heads = np.array(pairs).T
    found = set(
        np.flatnonzero(reach.largest_strong_component(Arcs.of(9, tails, heads, tails * 0))).tolist()
    )
    graph = nx.DiGraph(pairs)
    graph.add_nodes_from(range(9))
    parts = list(nx.strongly_connected_components(graph))
    assert found in parts and len(found) == max(map(len, parts))


@needs_roads
@pytest.mark.parametrize("name", ["laufamholzstrasse.osm", "helsinki.osm.pbf"])
def test_a_public_extract_reads_the_same_in_the_other_form_and_reports_progress(tmp_path, name):
    other = tmp_path / ("a.osm" if name.endswith(".pbf") else "a.pbf")
    with osmium.SimpleWriter(str(other)) as writer:
        osmium.apply(str(ROADS / name), writer)
    texts, shares = set(), []
    for path in (ROADS / name, other):
        draft = opening.from_file(path, Hints(progress=shares.append))
        texts.add(layout_text.write(draft.layout({"name": ""}, place=True)))
        assert shares == sorted(shares) and 0 < shares[-1] <= 1
        shares.clear()
    assert len(texts) == 1
