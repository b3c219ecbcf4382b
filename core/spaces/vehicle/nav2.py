"""Nav2's control sets, and the one line of text in which a layout keeps one."""

import base64
import binascii
import json
import zlib
from functools import lru_cache
from math import cos, hypot
from typing import Any

import numpy as np

from core.errors import LabError, prefixed, quoted
from core.spaces.vehicle.controls import LARGEST, ControlSet, Move

PREFIX = "controls1:"
LONGEST, MOST_HEADINGS, MOST_MOVES, MOST_POSES = 4_000_000, 64, 2000, 500
KEPT = ("start_angle_index", "end_angle_index", "trajectory_length", "poses")
KEPT_OF_LATTICE = ("grid_resolution", "turning_radius", "heading_angles")


def packed(key: str, text: str) -> str:
    """Check a control set, given as JSON or as it is kept, and return it as it is kept."""
    with prefixed(f"{key} is not a sound Nav2 control set: "):
        if not (text := text.strip()).startswith(PREFIX):
            _control_set(data := _parsed(text))
            moves = [{name: move[name] for name in KEPT} for move in data["primitives"]]
            lattice = {name: data["lattice_metadata"][name] for name in KEPT_OF_LATTICE}
            bare = json.dumps({"lattice_metadata": lattice, "primitives": moves})
            text = PREFIX + base64.urlsafe_b64encode(zlib.compress(bare.encode(), 9)).decode()
        unpacked(text)
    return text


@lru_cache(maxsize=4)
def unpacked(text: str) -> ControlSet:
    try:
        squeezed = base64.urlsafe_b64decode(text.removeprefix(PREFIX))
        return _control_set(_parsed(zlib.decompressobj().decompress(squeezed, LONGEST).decode()))
    except (binascii.Error, zlib.error, ValueError) as error:
        raise LabError("it is damaged or cut short") from error


def _parsed(text: str) -> Any:
    if len(text) > LONGEST:
        raise LabError(f"it is over {LONGEST // 1_000_000} MB")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise LabError(f"it is not JSON: {error}") from error


def _part(owner: Any, name: str) -> Any:
    if not isinstance(owner, dict) or name not in owner:
        raise LabError(f"{quoted(name)} is missing")
    return owner[name]


def _numbers(owner: Any, name: str, rank: int, what: str) -> Any:
    """Return a part that must be a number, or lists of numbers nested `rank` deep."""
    try:
        found = np.array(_part(owner, name))
    except ValueError:
        found = np.array(None)
    if found.ndim != rank or found.dtype.kind not in "if" or not (abs(found) < 1e9).all():
        raise LabError(f"{name} must be {what}")
    return found.astype(float)


def _control_set(data: Any) -> ControlSet:
    lattice, listed = _part(data, "lattice_metadata"), _part(data, "primitives")
    cell, radius = (float(_numbers(lattice, name, 0, "a number")) for name in KEPT_OF_LATTICE[:2])
    headings = _numbers(lattice, "heading_angles", 1, "a list of numbers") % (2 * np.pi)
    if not (cell > 0 and 0 < radius / cell <= LARGEST):
        raise LabError(f"grid_resolution must be above 0, and turning_radius up to {LARGEST} cells")
    if not 4 <= len(set(headings.round(3))) == len(headings) <= MOST_HEADINGS:
        raise LabError(f"heading_angles must be 4 to {MOST_HEADINGS} different angles")
    if not (isinstance(listed, list) and 0 < len(listed) <= MOST_MOVES):
        raise LabError(f"primitives must be a list of 1 to {MOST_MOVES:,} moves")
    moves = []
    for number, move in enumerate(listed, 1):
        with prefixed(f"in move {number}, "):
            moves.append(_move(move, headings.tolist(), cell))
    return ControlSet(tuple(headings.tolist()), radius / cell, tuple(moves))


def _move(move: Any, headings: list[float], cell: float) -> Move:
    begin, end = (_part(move, name) for name in KEPT[:2])
    if not all(type(it) in (int, float) and it in range(len(headings)) for it in (begin, end)):
        raise LabError(f"the index of an angle must be a whole number up to {len(headings) - 1}")
    begin, end = int(begin), int(end)
    length = float(_numbers(move, "trajectory_length", 0, "a number")) / cell
    given = _numbers(move, "poses", 2, "a list of [x, y, heading]")
    if given.shape[1] != 3 or len(given) > MOST_POSES:
        raise LabError(f"poses must be a list of up to {MOST_POSES} [x, y, heading]")
    poses = np.vstack(([0, 0, headings[begin]], given / (cell, -cell, 1)))
    x, y, last = poses[-1].tolist()
    if max(abs(x - round(x)), abs(y - round(y))) > 0.02 or cos(last - headings[end]) < 0.9999:
        raise LabError("the last pose is not on the middle of a cell, at its end angle")
    poses[-1] = round(x), round(y), headings[end]
    poses[:, 2] = np.unwrap(poses[:, 2])
    driven = float(np.hypot(*np.diff(poses[:, :2], axis=0).T).sum())
    if not 0.98 * driven <= length <= min(1.2 * driven + 0.01, LARGEST):
        raise LabError(f"trajectory_length must be that of its poses, and up to {LARGEST} cells")
    if length and hypot(round(x), round(y)) == 0 or (not length and begin == end):
        raise LabError("it ends where it began")
    is_new = np.append(True, np.abs(np.diff(poses, axis=0)).max(axis=1) > 1e-9)
    return Move(begin, end, length, poses[is_new])
