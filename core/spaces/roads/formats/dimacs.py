"""The road networks of the 9th DIMACS challenge: a `.gr` of arcs, with a `.co` of places."""

import re
from pathlib import Path

import numpy as np

from core.errors import LabError, fault, prefixed, quoted
from core.search.arcs import Nodes
from core.search.cost import Numbers
from core.spaces.roads import embedding
from core.spaces.roads.formats import large
from core.spaces.roads.formats.large import Progress
from core.spaces.roads.network import MAX_NODES, Network, Ways

PIECE = 1 << 18
ENDINGS = (".co", ".co.gz", ".CO", ".CO.GZ")
SIZES = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?\s*+p\s+sp\s+(\d{1,12})\s+(\d{1,12})\s")
ONE_WAY = Ways([""], np.zeros(1, np.uint8), np.ones(1), np.zeros(1, bool))


def read(path: Path, progress: Progress) -> Network:
    data = _lines(path, progress)
    if not (head := SIZES.search(data)):
        raise LabError(f"{path} has no line 'p sp NODES ARCS', so it is not a DIMACS graph")
    size, count = int(head[1]), int(head[2])
    if size > MAX_NODES:
        raise LabError(f"{path} has {size:,} nodes, and the limit is {MAX_NODES:,}")
    arcs = _rows(data, b"a", str(path), lambda share: progress(0.7 * share))
    if len(arcs) != count:
        raise LabError(f"{path} has {len(arcs):,} arcs, not {count:,}: is it cut short?")
    if len(arcs) and not (1 <= arcs[:, :2].min() <= arcs[:, :2].max() <= size):
        raise LabError(f"{path} has an arc to a node that is not one of its {size:,}")
    if (arcs[:, 2] < 0).any():
        raise LabError(f"{path} has an arc whose cost is negative")
    arcs, ids = arcs[arcs[:, 0] != arcs[:, 1]], np.arange(1, size + 1)
    tails, heads = (arcs[:, :2] - 1).T.astype(np.int32, order="C")

    def last_part(share: float) -> None:
        progress(0.7 + 0.3 * share)

    beside = (path.with_name(name + end) for name in places_names(path) for end in ENDINGS)
    places = next(filter(Path.is_file, beside), None)
    degrees = _degrees(places, ids, last_part) if places else np.zeros((size, 2), np.int32)
    with prefixed(f"{path}: "):
        network = Network(ids, degrees, tails, heads, 0 * tails, ONE_WAY, arcs[:, 2].copy())
        return network if places else embedding.placed(network, last_part)


def places_names(path: Path) -> list[str]:
    """Return what a graph's file of places may be called, without its ending.

    The challenge publishes places only beside its distances, `-d`. Its times, `-t`, share them.
    """
    stem = re.sub(r"(?i)\.gr(\.gz)?$", "", path.name)
    return [stem, re.sub(r"-t(?=\.|$)", "-d", stem)]


def _degrees(path: Path, ids: Numbers, progress: Progress) -> Nodes:
    places = _rows(_lines(path, lambda share: progress(0)), b"v", str(path), progress)
    places = places[np.argsort(places[:, 0], kind="stable")]
    if not np.array_equal(places[:, 0], ids):
        raise LabError(f"{path} must place each of the {len(ids):,} nodes once: is it cut short?")
    return np.clip(places[:, :0:-1] * 10, -(2**31) + 1, 2**31 - 1).astype(np.int32)


def _lines(path: Path, progress: Progress) -> bytearray:
    """Return a file's bytes with line feeds, even if it has only carriage returns."""
    data = large.read(path, progress)
    return data if b"\n" in data else data.replace(b"\r", b"\n")


def _rows(data: bytearray, letter: bytes, source: str, progress: Progress) -> Numbers:
    """Return the three numbers of each line that begins with the letter."""
    good = rb"[ \t]*+(?:%b(?:[ \t]++-?\d{1,12}+){3}[ \t]*+|[cp][^\n]*+)?+\r?(?:\n|\Z)" % letter
    lines, found, at = re.compile(rb"(?:%b)*+" % good), [], 3 * data.startswith(b"\xef\xbb\xbf")
    while at < len(data):
        end = data.find(b"\n", at + PIECE) + 1 or len(data)
        if (checked := lines.match(data, at, end)) and checked.end() < end:
            line = data[checked.end() : end].partition(b"\n")[0].decode(errors="replace").strip()
            cause = f"expected {letter.decode()} and three whole numbers, not {quoted(line)}"
            raise fault(source, data.count(b"\n", 0, checked.end()) + 1, cause)
        piece = bytes(data[at:end])
        piece = re.sub(rb"[cp].*", b"", piece) if b"c" in piece or b"p" in piece else piece
        if numbers := piece.replace(letter, b"").strip():
            found.append(np.fromstring(numbers.decode(), np.int64, sep=" "))
        progress((at := end) / len(data))
    return np.concatenate([np.zeros(0, np.int64), *found]).reshape(-1, 3)
