"""Arrays that were slow to make, kept on disk under a name made from what they were made of.

A cache that is damaged, full or unwritable costs only time. Each file is one of NumPy's `.npz`,
handled an array at a time: `np.savez` cannot pause for a frame, and `np.load` can skip a checksum.
"""

import os
import uuid
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np

from core.jobs import Job

MOST_BYTES = 400_000_000

Arrays = Mapping[str, np.ndarray]


def folder() -> Path:
    if home := os.environ.get("ASTAR_LAB_HOME"):
        return Path(home, "cache")
    import platformdirs

    return platformdirs.user_cache_path("astar-lab", False)


def _members(name: str) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the arrays in a file, with their keys. Any damage raises an exception."""
    path = folder() / f"{name}.npz"
    with zipfile.ZipFile(path) as archive:
        for member in archive.namelist():
            with archive.open(member) as file:
                array = np.lib.format.read_array(file)
                file.read()  # The checksum is tested only at the end of a member.
            yield member.removesuffix(".npy"), array
    with suppress(OSError):
        path.touch()


def load(name: str) -> Arrays | None:
    """Return the arrays that were stored under this name, or None if they are not all sound."""
    try:
        found = dict(_members(name))
    except Exception:  # Damage to a zip file or to an array's heading can raise almost anything.
        return None
    return found if str(found.pop("name", "")) == name else None


def loading_into(name: str, arrays: Arrays) -> Job[bool]:
    """Fill these arrays from the cache, one at a time, and return whether all were filled."""
    wanted = {"name", *arrays}
    with suppress(Exception):
        for key, array in _members(name):
            if str(array) != name if key == "name" else array.shape != arrays[key].shape:
                return False
            if key != "name":
                np.copyto(arrays[key], array, "no")
            wanted.remove(key)
            yield None
        return not wanted
    return False


def storing(name: str, arrays: Arrays) -> Job[None]:
    """Write the arrays, all or none, and delete the least recently used files to make room."""
    fresh = folder() / f"{uuid.uuid4().hex}.tmp"
    try:
        with suppress(OSError):
            fresh.parent.mkdir(parents=True, exist_ok=True)
            with zipfile.ZipFile(fresh, "x") as archive:
                for key, array in {"name": np.array(name), **arrays}.items():
                    with archive.open(f"{key}.npy", "w") as file:
                        np.lib.format.write_array(file, array, allow_pickle=False)
                    yield None
            fresh.replace(fresh.with_name(f"{name}.npz"))
            ours = [path for path in fresh.parent.iterdir() if path.suffix in (".npz", ".tmp")]
            total = 0
            for path in sorted(ours, key=lambda path: path.stat().st_mtime_ns, reverse=True):
                if (total := total + path.stat().st_size) > MOST_BYTES:
                    path.unlink()
    finally:
        with suppress(OSError):
            fresh.unlink()
