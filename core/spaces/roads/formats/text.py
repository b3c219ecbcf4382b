"""A road layout as text: keys, and then one line that holds the whole network.

That line is a town's recipe, or else the packed arrays. So it needs no other file.
"""

import re

from core.derived import cached
from core.errors import LabError, fault, quoted
from core.spaces import head as heads
from core.spaces.head import HEAD_LINES, KEY_LINE
from core.spaces.hints import Hints
from core.spaces.roads import town
from core.spaces.roads.formats import packing
from core.spaces.roads.formats.draft import RoadDraft
from core.spaces.roads.layout import RoadLayout, Roads
from core.spaces.roads.network import Network
from core.spaces.source import lines_of
from core.spaces.values import Parsers

RECIPE = re.compile(r"town (\d{1,4})x(\d{1,4}) (\d{1,19}) (100|\d\d?)", re.IGNORECASE)
_packed = cached(packing.packed)


def write(layout: RoadLayout) -> str:
    roads, network = layout.roads, layout.roads.network
    head = heads.write(layout, ("start", "goal"), lambda ids: " ".join(map(str, ids)))
    shut = " ".join(f"{roads.place(a)}/{roads.place(b)}" for a, b in sorted(roads.closures))
    body = network.recipe or _packed(network)
    return f"space: roads\n{head}" + f"closed: {shut}\n" * bool(shut) + f"{body}\n"


def closures(key: str, text: str) -> tuple[tuple[int, int], ...]:
    pairs = [re.fullmatch(r"(-?\d{1,18})/(-?\d{1,18})", word) for word in text.split()]
    if not all(pairs):
        raise LabError(f"{key} must be pairs of ids, such as 12/13 40/41, not {quoted(text)}")
    return tuple((int(pair[1]), int(pair[2])) for pair in pairs if pair)


def read(text: str, source: str, keys: Parsers, hints: Hints) -> RoadDraft:
    lines = [(n, line.strip()) for n, line in enumerate(lines_of(text, source), 1) if line.strip()]
    draft, count = RoadDraft(source, None, own_form=True), 0
    while count < min(len(lines), HEAD_LINES) and KEY_LINE.fullmatch(lines[count][1]):
        heads.read_key(draft, *lines[count], {**keys, "closed": closures})
        count += 1
    number = lines[count][0] if count < len(lines) else len(lines)
    try:
        roads = Roads(_network(" ".join(line for _, line in lines[count:])))
        number, shut = draft.lines.get("closed", number), set()
        for pair in draft.keys.pop("closed", ()):
            one, other = sorted(map(roads.node, pair))
            arcs = roads.network.streets("distance")
            joined = arcs.find(one, other) is not None or arcs.find(other, one) is not None
            if not (joined and all(map(roads.is_open, pair))):
                raise LabError("no road joins {} and {}".format(*pair))
            shut.add((one, other))
    except LabError as error:
        raise fault(source, number, str(error)) from error
    draft.ground = roads.with_closures(frozenset(shut)).prepared_again()
    return draft


def _network(body: str) -> Network:
    if recipe := RECIPE.fullmatch(" ".join(body[:200].split())):
        return town.town(*map(int, recipe.groups()))
    if not body.startswith(packing.HEADS):
        newer = "; it needs a newer A* Lab" * body.startswith("packed ")
        raise LabError(f"expected a town's recipe or a packed network, not {quoted(body)}{newer}")
    return packing.unpacked(body)
