"""OpenStreetMap data in any of its forms, each known by how it begins."""

import codecs
import html
import re
from pathlib import Path

from core.errors import LabError, prefixed, quoted
from core.spaces.roads.formats import large, osm_json
from core.spaces.roads.formats.extract import Extract
from core.spaces.roads.formats.large import Progress
from core.spaces.roads.network import Network
from core.words import printable

HEAD = 1 << 15
"""This many bytes are enough to tell the form."""
UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
PBF = re.compile(rb"\0\0..\n\tOSMHeader", re.DOTALL)
XML = re.compile(r"(?:<\?.*?\?>\s*|<!--.*?-->\s*|<![A-Z][^>]*>\s*)*+<osm(?:Change)?[\s/>]", re.S)
ELEMENTS = re.compile(r'"elements"\s*:\s*\[')
ELEMENT = re.compile(r'"type"\s*:\s*"(?:node|way|relation)"')
ITS_PARTS = re.compile(r'"lat"\s*:|"nodes"\s*:\s*\[\s*-?\d|"ref"\s*:\s*-?\d')
FENCE = re.compile(r"\A\s*```\w*")
"""A chat or a forum puts this before text, and three more backticks after it."""
REFUSAL = re.compile(r"You requested too many nodes|The maximum bbox size|<.*<title>OSM3S ", re.S)
"""The site and Overpass send these texts in place of a map."""


def form_of(head: bytes | bytearray) -> str:
    """Return 'pbf', 'xml', 'json' or 'refusal' for the first bytes of such data, or nothing."""
    if PBF.match(head):
        return "pbf"
    words = _decoded(head)
    if XML.match(words):
        return "xml"
    if words.startswith("{") and ELEMENTS.search(words):
        is_ours = '"osm3s"' in words or (ELEMENT.search(words) and ITS_PARTS.search(words))
        return "json" if is_ours else ""
    return "refusal" if REFUSAL.match(words) else ""


def is_in_text(words: str) -> bool:
    return bool(form_of(FENCE.sub("", words[:HEAD]).encode(errors="replace")))


def is_in_file(path: Path) -> bool:
    return bool(form_of(large.beginning(path, HEAD)))


def read(path: Path, progress: Progress) -> Network:
    return _network(large.read(path, progress), str(path), progress, is_utf8=False)


def read_text(words: str, source: str, progress: Progress) -> Network:
    bare = FENCE.sub("", words, count=1).rstrip().removesuffix("```")
    return _network(bytearray(bare, "utf-8", "replace"), source, progress, is_utf8=True)


def _network(data: bytearray, source: str, progress: Progress, is_utf8: bool) -> Network:
    try:
        with prefixed(f"{source}: "):
            return _extract(data, progress, is_utf8).network()
    except (ValueError, LookupError, OverflowError) as error:
        cause = printable(str(error))[:120]
        raise LabError(f"{source} is cut short or damaged: {cause}") from error


def _extract(data: bytearray, progress: Progress, is_utf8: bool) -> Extract:
    """Read data in any form. Readers are imported only here, since pyosmium is slow to load."""
    form, extract = form_of(data[:HEAD]), Extract()
    if form == "pbf":
        from core.spaces.roads.formats import osm_pbf

        return osm_pbf.read(data, progress)
    if data.startswith(UTF16):
        data, is_utf8 = bytearray(_decoded(data), "utf-8"), True
    if form == "xml":
        from core.spaces.roads.formats import osm_xml

        del data[: data.index(b"<")]
        remarks = osm_xml.read(data, extract, progress, is_utf8)
    elif form == "json":
        remarks = osm_json.read(data, extract, progress)
    elif form == "refusal":
        said = html.unescape(re.sub(r"<[^>]*>", "", _decoded(data[:HEAD])))
        reason = _short(said.partition("Error:")[2] or said)
        raise LabError(f"the server sent no map, but said: {reason}")
    else:
        seen = f"it begins {quoted(_decoded(data[:HEAD]))}" if data else "it is empty"
        raise LabError(f"it is cut short, or is not OpenStreetMap data: {seen}")
    if error := next((remark for remark in remarks if "error" in remark.lower()), None):
        remedy = "Download it again, or ask for a smaller area"
        raise LabError(f"the download is incomplete, as the server says: {_short(error)}. {remedy}")
    return extract


def _decoded(data: bytes | bytearray) -> str:
    return data.decode("utf-16" if data.startswith(UTF16) else "utf-8-sig", "replace").lstrip()


def _short(words: str) -> str:
    return printable(" ".join(words.split()))[:240].rstrip(".")
