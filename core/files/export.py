"""A layout, or its path, in the forms that other programs read."""

import csv
import io
import json
from collections.abc import Sequence

from core.files import layout_text
from core.layout import Layout
from core.spaces.space import Form
from core.spaces.table import space_of

OWN_TEXT = Form("Text", layout_text.write, lambda layout: "")
PATH_SUFFIXES = (".json", ".csv")


def forms(layout: Layout) -> dict[str, Form]:
    """By suffix."""
    return {".txt": OWN_TEXT, **space_of(layout).forms}


def path_text(layout: Layout, path: Sequence[int], suffix: str) -> str:
    """Every node of it, both flags included. The layout is that of the run that found it."""
    space, text = space_of(layout), io.StringIO()
    if suffix == ".json":
        return json.dumps([space.as_json(layout, node) for node in path]) + "\n"
    csv.writer(text, lineterminator="\n").writerows(space.path_rows(layout, path))
    return text.getvalue()
