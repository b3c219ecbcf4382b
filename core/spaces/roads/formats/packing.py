"""A whole network as one line: `packed`, a version, and its arrays in Base64.

Version 2 adds the speeds against each way's direction, the barriers, the bans, and whether the map
is to scale. A network with none of these is written as version 1, which every release can open.
"""

import base64
import json
import zlib
from collections.abc import Sized
from itertools import chain, pairwise
from typing import Any

import numpy as np

from core.errors import LabError
from core.search.cost import Numbers
from core.spaces.roads.network import FAST, MAX_BYTES, MAX_NODES, OSM_CREDIT, Network, Ways
from core.words import printable

HEADS = ("packed 1 ", "packed 2 ")


def packed(network: Network) -> str:
    """Return a network as one line. Arrays are stored as differences, which compress well."""
    ways, own, bans = network.ways, network.own_costs, network.bans
    arrays = [network.ids, *network.degrees.T, network.tails, network.heads - network.tails]
    arrays += [network.way_of, ways.kinds, ways.speeds.view(np.int64), ways.both]
    about: dict[str, Any] = {"names": list(ways.names), "credit": network.credit}
    back = () if ways.back_speeds is None else ways.back_speeds.view(np.int64)
    if is_second := bool(len(back) or network.barriers or bans or not network.is_to_scale):
        rules = back, network.barriers, [*map(len, bans)], [*chain(*bans)]
        arrays += [np.array(each, np.int64) for each in rules]
        about["to_scale"] = network.is_to_scale
    arrays += [] if own is None else [own]
    packer = zlib.compressobj(4)
    head = json.dumps({"lengths": [*map(len, arrays)], **about})
    parts = [packer.compress(f"{head}\n".encode())]
    for array in arrays:
        steps = np.diff(array.astype(np.int64), prepend=0).astype(np.int64)
        folded = ((steps << 1) ^ (steps >> 63)).astype("<i8")  # Small either side of 0.
        parts.append(packer.compress(folded.view(np.uint8).reshape(-1, 8).T.tobytes()))
    return HEADS[is_second] + base64.b64encode(b"".join(parts) + packer.flush()).decode()


def unpacked(line: str) -> Network:
    """Return the network of a line that begins with one of the `HEADS`."""
    try:
        about, arrays = _arrays(line[len(HEADS[0]) :])
        if line.startswith(HEADS[0]):
            arrays[9:9], about["to_scale"] = np.zeros((4, 0), np.int64), True
        return _network(about, arrays)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError, zlib.error) as error:
        raise LabError("the network is damaged or cut short") from error


def _arrays(text: str) -> tuple[dict[str, Any], list[Numbers]]:
    unpacker = zlib.decompressobj()
    head, _, data = unpacker.decompress(base64.b64decode(text), MAX_BYTES).partition(b"\n")
    if not unpacker.eof:
        raise ValueError("it has no end")
    about, arrays, at = json.loads(head), [], 0
    for length in about["lengths"][:14]:
        planes = np.frombuffer(data, np.uint8, 8 * length, at).reshape(8, length)
        folded = planes.T.copy().view("<u8")[:, 0]
        steps = (folded >> 1).astype(np.int64) ^ -(folded & 1).astype(np.int64)
        arrays.append(steps.cumsum())
        at += 8 * length
    return about, arrays


def _network(about: dict[str, Any], arrays: list[Numbers]) -> Network:
    ids, lat, lon, tails, leaps, way_of, kinds, speed_bits, both = arrays[:9]
    back_bits, barriers, ban_lengths, banned, *own = arrays[9:]
    names, heads = [printable(str(name))[:100] for name in about["names"]], tails + leaps
    speeds = [each.view(float) for each in (speed_bits, back_bits) if len(each)]
    groups: list[tuple[Sized, ...]] = [(ids, lat, lon), (tails, leaps, way_of, *own)]
    groups += [(names, kinds, both, *speeds)]
    ranges = [(nodes, len(ids)) for nodes in (tails, heads, barriers, banned)]
    ranges += [(way_of, len(names)), (kinds, FAST + 1), (ban_lengths - 3, MAX_NODES)]
    if not (
        all(len({len(each) for each in group}) == 1 for group in groups)
        and all(((values >= 0) & (values < count)).all() for values, count in ranges)
        and (ids[1:] > ids[:-1]).all()
        and leaps.all()
        and all(((each >= 1) & (each < 2000)).all() for each in speeds)
        and all(costs.min() >= 0 for costs in own)
        and ban_lengths.sum() == len(banned) <= MAX_NODES
    ):
        raise ValueError("its parts do not fit each other")
    nodes, limits = banned.tolist(), [0, *ban_lengths.cumsum().tolist()]
    return Network(
        ids,
        np.column_stack([lat, lon]).astype(np.int32),
        tails.astype(np.int32),
        heads.astype(np.int32),
        way_of.astype(np.int32),
        Ways(names, kinds.astype(np.uint8), speeds[0], both.astype(bool), *speeds[1:]),
        own[0] if own else None,
        OSM_CREDIT * bool(about["credit"]),
        bans=[tuple(nodes[begin:end]) for begin, end in pairwise(limits)],
        barriers=barriers.tolist(),
        is_to_scale=bool(about["to_scale"]),
    )
