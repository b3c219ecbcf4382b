"""OpenStreetMap's binary form, through pyosmium. It is handed bytes: a name could be a URL."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import osmium
from osmium.filter import KeyFilter, TagFilter
from osmium.osm import NODE, RELATION, WAY

from core.errors import LabError
from core.spaces.roads.formats import large
from core.spaces.roads.formats.extract import NOWHERE, Extract, Stamp
from core.spaces.roads.formats.large import Progress
from core.spaces.roads.formats.restrictions import Member
from core.spaces.roads.formats.tags import CLASSES, RESTRICTION_KEYS
from core.spaces.roads.network import MAX_BYTES

WKB_HEAD = 9
"""A line in well-known binary has this many bytes before its longitudes and latitudes."""
KINDS = {"n": "node", "w": "way", "r": "relation"}


def read(data: bytearray, progress: Progress) -> Extract:
    """Return what a file holds. Osmium can sift most files; the rest are read in full."""
    if sum(size for _, _, size in _blocks(data)) > MAX_BYTES:
        raise LabError(f"it {large.TOO_LARGE}")
    try:
        return _sifted(data, progress) or _gathered(_objects(data, [], progress))[0]
    except (RuntimeError, osmium.InvalidLocationError) as error:
        raise ValueError(str(error)) from error


def _sifted(data: bytearray, progress: Progress) -> Extract | None:
    """Read only roads, barriers and restrictions, so that most nodes never reach Python.

    Return None if that may miss something: old versions, an editor's negative ids, or places that
    are kept on the ways.
    """
    heading = data[: next(_blocks(data))[1]]
    with osmium.io.Reader(osmium.io.FileBuffer(heading, "pbf")) as reader:
        if reader.header().has_multiple_object_versions:
            return None
    placer = osmium.NodeLocationsForWays(store := osmium.index.create_map("flex_mem"))
    placer.ignore_errors()
    roads = TagFilter(("route", "ferry"), *(("highway", kind) for kind in CLASSES))
    filters = {NODE: KeyFilter("barrier"), WAY: roads, RELATION: KeyFilter(*RESTRICTION_KEYS)}
    for kind, only in filters.items():
        only.enable_for(kind)
    extract, unplaced = _gathered(_objects(data, [placer, *filters.values()], progress))
    osmium.apply(osmium.io.FileBuffer(b"w1", "opl"), placer)  # A way makes it sort its nodes.
    if min(unplaced, default=0) < 0:
        return None
    for ref in [*unplaced]:  # Its node may have come after its way.
        with suppress(KeyError):
            extract.add_place(ref, (store.get(ref).y, store.get(ref).x))
            unplaced.remove(ref)
    return extract if len(unplaced) <= extract.place_count else None


def _objects(data: bytearray, handlers: Sequence[Any], progress: Progress) -> Iterator[Any]:
    """Yield what passes the handlers, a block at a time, so that it can report and be stopped.

    The caller's list keeps the handlers alive: before osmium 4.4, its iterator does not.
    """
    (_, head_end, _), *blocks = _blocks(data)
    pool = osmium.io.ThreadPool(1)
    for begin, end, _ in blocks:
        piece = osmium.io.FileBuffer(whole := data[:head_end] + data[begin:end], "pbf")
        with osmium.io.Reader(piece, NODE | WAY | RELATION, pool) as reader:
            for count, thing in enumerate(osmium.OsmFileIterator(reader, *handlers)):
                yield thing
                if count % 200 == 0:
                    progress(begin / len(data))
        del whole
        progress(end / len(data))


def _gathered(things: Iterator[Any]) -> tuple[Extract, set[int]]:
    """Return an extract of some objects, and the nodes that their ways name but do not place."""
    extract, unplaced, lines = Extract(), set[int](), osmium.geom.WKBFactory()
    placed, points = array("q"), bytearray()
    for thing in things:
        stamp = Stamp(thing.id, thing.version, False, not thing.visible)
        tags = dict(islice(thing.tags, len(thing.tags)))  # Running off the end is slow: C++ throws.
        if thing.is_way():
            nodes = thing.nodes
            extract.add_way(stamp, tags, refs := [nodes[at].ref for at in range(len(nodes))])
            try:  # A whole line at once is far quicker than asking each node.
                points += bytes.fromhex(lines.create_linestring(nodes, osmium.geom.ALL))[WKB_HEAD:]
                placed.extend(refs)
            except (RuntimeError, osmium.InvalidLocationError):
                for node in nodes:
                    if node.y == NOWHERE:
                        unplaced.add(node.ref)
                    else:
                        extract.add_place(node.ref, (node.y, node.x))
        elif thing.is_node():
            extract.add_node(stamp, tags, (thing.location.y, thing.location.x))
        else:
            members = [Member(KINDS[each.type], each.ref, each.role) for each in thing.members]
            extract.add_relation(stamp, tags, members)
    extract.add_places(placed, np.frombuffer(points).reshape(-1, 2)[:, ::-1])
    return extract, unplaced


def _blocks(data: bytearray) -> Iterator[tuple[int, int, int]]:
    """Yield where each block of a PBF file begins and ends, and its size once unpacked."""
    at = 0
    while at < len(data):
        body = at + 4 + int.from_bytes(data[at : at + 4])
        if body > min(at + 70_000, len(data)):
            raise ValueError("a block has no heading")
        end = body + _numbers(data, at + 4, body).get(3, len(data))
        if end > len(data):
            raise ValueError("it ends in the middle of a block")
        yield at, end, _numbers(data, body, end).get(2, end - body)
        at = end


def _numbers(data: bytearray, at: int, end: int) -> dict[int, int]:
    """Return the fields of a protocol buffer: each one's value or, for bytes, its length."""
    fields, key, value, shift = dict[int, int](), None, 0, 0
    while at < end and shift < 64 and len(fields) < 8:
        value, shift, at = value | (data[at] & 127) << shift, shift + 7, at + 1
        if data[at - 1] < 128:
            if key is not None:
                if key >> 3 in fields:
                    break
                fields[key >> 3], at = value, at + value * (key & 7 == 2)
            key, value, shift = value if key is None else None, 0, 0
    return fields
