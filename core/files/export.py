"""Writing a layout, or its path, in the forms that other programs read."""

import csv
import io
import json
from collections.abc import Sequence

from core.files import layout_text
from core.layout import Layout
from core.spaces.formats import Export
from core.spaces.table import space_of
from core.words import inert

OWN_TEXT = Export("Text", layout_text.write, lambda layout: "")
PATH_SUFFIXES = (".json", ".csv")


def forms(layout: Layout) -> dict[str, Export]:
    """Return the ways in which a layout can be written, by suffix."""
    return {".txt": OWN_TEXT, **space_of(layout).files.exports}


def path_text(layout: Layout, path: Sequence[int], suffix: str) -> str:
    """Return a path, both flags included. The layout must be that of the run that found it."""
    reports, text = space_of(layout).reports, io.StringIO()
    if suffix == ".json":
        return json.dumps(reports.listed(layout, path)) + "\n"
    out = csv.writer(text, lineterminator="\n")
    out.writerow(reports.path_columns or reports.columns[0])
    out.writerows(reports.along(layout, path) if reports.along else ())
    for node in () if reports.along else path:
        point = layout.name_of(node).split(",") if reports.path_columns else ()
        out.writerow(point or map(inert, reports.fields(layout, node)))
    return text.getvalue()
