"""Getting the bytes of a road file, which may be packed, within the limit."""

import bz2
import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import BufferedIOBase
from pathlib import Path
from typing import Any

from core.errors import LabError
from core.spaces.roads.network import MAX_BYTES

TOO_LARGE = f"is over {MAX_BYTES // 1_000_000} MB once unpacked, which is the limit for roads"
OPENERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b\x08": gzip.open, b"BZh": bz2.open}
"""A packed file is known by its first bytes: browsers unpack some without renaming them."""
DAMAGE = (OSError, EOFError, zlib.error)
PIECE = 1 << 22

Progress = Callable[[float], object]


@contextmanager
def _unpacked(path: Path) -> Iterator[BufferedIOBase]:
    with path.open("rb") as file, OPENERS.get(file.peek(3)[:3], nullcontext)(file) as inner:
        yield inner


def beginning(path: Path, size: int) -> bytes:
    """Return a file's first bytes, or none if it cannot be read, or cannot be read twice."""
    with suppress(*DAMAGE):
        if path.is_file():
            with _unpacked(path) as file:
                return file.read(size)
    return b""


def read(path: Path, progress: Progress) -> bytearray:
    data = bytearray()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise LabError(f"{path} {TOO_LARGE}")
        with _unpacked(path) as file:
            while piece := file.read(PIECE):
                data += piece
                progress(0)
                if len(data) > MAX_BYTES:
                    raise LabError(f"{path} {TOO_LARGE}")
    except DAMAGE as error:
        if cause := getattr(error, "strerror", None):
            raise LabError(f"{path}: cannot be read: {cause}") from error
        raise LabError(f"{path} is damaged or cut short; get all of it again") from error
    return data
