"""Writing a grid for other programs: as CSV, as JSON or as a Moving AI map."""

from functools import partial

import numpy as np

from core.search.cost import Bytes
from core.spaces.formats import Export
from core.spaces.grid.formats import text
from core.spaces.grid.layout import GridLayout, GridSettings
from core.spaces.grid.model import PLAIN, WALL


def _with_commas(marks: Bytes) -> str:
    spread = np.full((len(marks), 2 * marks.shape[1] - 1), ord(","), np.uint8)
    spread[:, ::2] = marks
    return text.as_lines(spread)


def _walls_as(layout: GridLayout, wall: str, floor: str) -> Bytes:
    return np.where(layout.grid.cells == WALL, np.uint8(ord(wall)), np.uint8(ord(floor)))


def _flags(layout: GridLayout) -> dict[str, str]:
    return {"start": layout.label(layout.start), "goal": " ".join(map(layout.label, layout.goals))}


def as_csv(layout: GridLayout) -> str:
    """Return the grid's marks as CSV. A flag that has no cell to itself gets a line above."""
    marks, keyed = text.with_flags(layout)
    head = "".join(f"{flag}: {_flags(layout)[flag]}\n" for flag in keyed)
    return head + _with_commas(marks)


def as_json(layout: GridLayout) -> str:
    rows = _with_commas(_walls_as(layout, "1", "0")).splitlines()
    return "[\n" + ",\n".join(f"  [{row}]" for row in rows) + "\n]\n"


def as_map(layout: GridLayout) -> str:
    head = f"type octile\nheight {layout.grid.height}\nwidth {layout.grid.width}\nmap\n"
    return head + text.as_lines(_walls_as(layout, "@", "."))


def _csv_remark(layout: GridLayout) -> str:
    lost = {"search settings": layout.settings != GridSettings(), "note": layout.note}
    lost |= {"other keys": layout.extras or layout.visits_all}
    named = " or the ".join(what for what, there in lost.items() if there)
    return f"CSV cannot hold the {named}." if named else ""


def _walls_only(form: str, more: str, layout: GridLayout) -> str:
    lost = "the terrain or the flags" if layout.grid.steepest > PLAIN else "the flags"
    flags = "start {start}, goal {goal}".format_map(_flags(layout))
    return f"{form} cannot hold {lost} ({flags}), nor any settings. {more}"


EXPORTS = {
    ".csv": Export("CSV", as_csv, _csv_remark),
    ".json": Export(
        "JSON", as_json, partial(_walls_only, "An array of 0s and 1s", "Its walls are 1.")
    ),
    ".map": Export(
        "Moving AI", as_map, partial(_walls_only, "A map", "It opens with 8-way moves.")
    ),
}
