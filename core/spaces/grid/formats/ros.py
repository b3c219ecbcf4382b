"""A robot's map, as ROS saves it: a YAML file, and the picture that it names."""

import re
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from core.errors import LabError, fault, quoted
from core.search.cost import Flags
from core.spaces import values
from core.spaces.grid.formats import companions, lattice
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.formats.metres import Frame
from core.spaces.grid.model import MAX_SIDE, Grid
from core.spaces.hints import Hints
from core.spaces.source import read_bytes
from core.spaces.values import Parsers
from core.words import printable

LONGEST = 20_000
FREE_GREY, UNKNOWN_GREY = 254, 205
"""The map savers write these greys for free ground, and for ground that was never seen."""


def claims(text: str) -> bool:
    keys = (r"\bimage[\"']?\s*+:", r"\b(resolution|free_thresh|occupied_thresh)[\"']?\s*+:")
    return all(re.search(key, text[:LONGEST]) for key in keys)


def read(text: str, source: str, keys: Parsers, hints: Hints) -> GridDraft:
    from core.spaces.grid.formats import pixels  # Pillow is slow to load, and seldom needed.

    said, draft = _settings(text, source), GridDraft(source, Grid.empty(1, 1), imported=True)
    free, occupied = (_share(said, key, source) for key in ("free_thresh", "occupied_thresh"))
    mode, negate = said.get("mode", "trinary"), said.get("negate", 0)
    if mode not in ("trinary", "scale", "raw"):
        raise LabError(f"{source}: mode must be trinary, scale or raw")
    if negate not in (0, 1):
        raise LabError(f"{source}: negate must be 0 or 1")
    path = _picture(said.get("image"), hints.folder, draft)
    picture = pixels.decoded(read_bytes(path), str(path))
    bands = np.asarray(picture.convert("RGBA" if picture.has_transparency_data else "RGB"))
    sums = sum(bands[:, :, band].astype(np.uint16) for band in range(3))
    shade = np.arange(255 * 3 + 1) / 3
    chance = shade / 100 if mode == "raw" else (shade if negate else 255 - shade) / 255
    walls: Flags = ~((chance < free) & (chance <= occupied)).take(sums)
    if picture.has_transparency_data:
        walls |= bands[:, :, 3] < 255  # Transparent ground is unknown too.
    # Some savers write a free_thresh that takes their own grey for unknown ground to be free.
    unknown = (sums == UNKNOWN_GREY * 3) & ~walls
    if mode != "raw" and unknown.any():
        walls |= unknown
        cause = f"grey {UNKNOWN_GREY} is unknown ground, so it is blocked"
        draft.warnings.append(f"{source}: {cause} in spite of free_thresh {free:g}")
    draft.frame = _frame(said, len(walls))
    draft.ground = Grid((~_within_limit(walls, draft)).view(np.uint8))
    return draft


def _settings(text: str, source: str) -> dict[str, Any]:
    import yaml

    if len(text) > LONGEST:
        raise LabError(f"{source} is too long to be a ROS map's YAML file")
    try:
        # Merging aliases into each other can take for ever.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text, yaml.SafeLoader)):
            raise LabError(f"{source} has YAML aliases, which a ROS map does not use")
        said = yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = printable(str(error.problem))[:200]
        raise fault(source, line, f"this is not plain YAML: {cause}") from error
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise LabError(f"{source} is not plain YAML") from error
    if not isinstance(said, dict):
        raise LabError(f"{source} must be lines of key: value")
    return said


def _frame(said: dict[str, Any], height: int) -> Frame | None:
    """Return where the map lies in the world, if its file says so in numbers."""
    try:
        resolution, (x, y, yaw) = float(said["resolution"]), map(float, said["origin"])
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    is_sound = resolution > 1e-6 and all(abs(each) < 1e9 for each in (resolution, x, y, yaw))
    return Frame(resolution, (x, y, yaw), height) if is_sound else None


def _share(said: dict[str, Any], key: str, source: str) -> float:
    if not isinstance(value := said.get(key), int | float | str):
        raise LabError(f"{source} must give {key}, as a number from 0 to 1")
    return values.decimal(f"{source}: {key}", str(value), 1)


def _picture(name: object, folder: Path | None, draft: GridDraft) -> Path:
    if not (isinstance(name, str) and name and name.isprintable()):
        raise LabError(f"{draft.source} must give image, the name of its picture")
    if folder is None:
        raise LabError(f"{draft.source} is a ROS map, which needs its picture: open the file")
    if not (path := companions.find(name, folder)):
        wanted = f"{quoted(PureWindowsPath(name).name)} must be a file in the same folder"
        raise LabError(f"{draft.source}: its picture {wanted}")
    if companions.leads_out(name):
        outside = "its picture's path leads out of the folder"
        draft.warnings.append(f"{draft.source}: {outside}, so the one beside it is used")
    return path


def _within_limit(walls: Flags, draft: GridDraft) -> Flags:
    """Crop a large map to its free ground, and then shrink it if it is still too large."""
    if max(walls.shape) <= MAX_SIDE:
        return walls
    rows, columns = lattice.extent(~walls)
    walls, over = walls[rows, columns], f"{draft.source} is over the grid limit"
    cut = f"cut down to its free ground: cell 0,0 is pixel {columns.start},{rows.start}"
    draft.warnings.append(f"{over}, and is {cut}")
    if (step := -(-max(walls.shape) // MAX_SIDE)) > 1:
        cuts = [np.arange(0, side, step) for side in walls.shape]
        walls = lattice.any_in(walls, *cuts)
        shrunk = f"each cell is {step} × {step} pixels, and blocked if any of them is"
        draft.warnings.append(f"{over}, so {shrunk}")
    if draft.frame:
        draft.frame = draft.frame._replace(corner=(columns.start, rows.start), step=step)
    return walls
