"""Small road files of our own, and the public ones where they are at hand."""

import osmium
import pytest

from core.files import opening
from core.runs.run import Run
from tests.support import ROOT

ROADS = ROOT.parent / "shared" / "roads"
needs_roads = pytest.mark.skipif(not ROADS.is_dir(), reason="the road networks are absent")
STEP = 111.195
"""A thousandth of a degree, in metres."""


def _tags(tags):
    return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items() if value)


def osm(*ways, missing=(), nodes=None, turns=()):
    """Node n lies n ÷ 10 thousandths of a degree north, and its last digit as many east.

    Ways count from 1. `nodes` gives some nodes tags. A turn is its tags or its rule, and then its
    members, such as "from w1 via n2 to w2".
    """
    ids = sorted({node for refs, _ in ways for node in refs} - set(missing))
    lines = [
        f'<node id="{n}" lat="{n // 10 / 1000}" lon="{n % 10 / 1000}">'
        f"{_tags((nodes or {}).get(n, {}))}</node>"
        for n in ids
    ]
    for number, (refs, tags) in enumerate(ways, 1):
        inside = "".join(f'<nd ref="{node}"/>' for node in refs)
        lines.append(
            f'<way id="{number}">{inside}{_tags({"highway": "residential", **tags})}</way>'
        )
    for number, (rule, members) in enumerate(turns, 1):
        words, tags = members.split(), {"restriction": rule} if isinstance(rule, str) else rule
        inside = "".join(
            f'<member type="{"way" if ref[0] == "w" else "node"}" ref="{ref[1:]}" role="{role}"/>'
            for role, ref in zip(words[::2], words[1::2], strict=True)
        )
        inside += _tags({"type": "restriction", **tags})
        lines.append(f'<relation id="{number}">{inside}</relation>')
    return '<?xml version="1.0"?>\n<osm version="0.6">\n' + "\n".join(lines) + "\n</osm>\n"


def opened(folder, text, name="town.osm"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return opening.from_file(folder / name)


def packed(folder, text, form="pbf"):
    """Return the path of a PBF file that holds the same as some XML."""
    (folder / "a.osm").write_text(text)
    with osmium.SimpleWriter(
        osmium.io.File(str(folder / "a.osm.pbf"), form), overwrite=True
    ) as out:
        osmium.apply(str(folder / "a.osm"), out)
    return folder / "a.osm.pbf"


def both_forms(folder, text):
    return opened(folder, text), opening.from_file(packed(folder, text))


def trip(draft, start, goal, **options):
    return Run(draft.layout({"start": start, "goal": goal, **options})).result()


def cost(draft, start, goal, **options):
    return trip(draft, start, goal, **options)["cost"]
