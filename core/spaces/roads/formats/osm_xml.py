"""OpenStreetMap's XML, as its site, Overpass and editors write it.

Osmium reads XML too, but it does not pass on an editor's deletions or Overpass's errors.
"""

from xml.parsers import expat

from core.errors import LabError
from core.spaces.roads.formats.extract import Extract, Stamp, in_units
from core.spaces.roads.formats.large import Progress
from core.spaces.roads.formats.restrictions import Member

PIECE = 1 << 16


def read(data: bytes | bytearray, extract: Extract, progress: Progress, is_utf8: bool) -> list[str]:
    """Hand every object to the extract, and return the server's remarks."""
    reader = _Reader(extract, expat.ParserCreate("utf-8" if is_utf8 else None))
    try:
        for at in range(0, len(data), PIECE):
            reader.parser.Parse(data[at : at + PIECE], False)
            progress(min((at + PIECE) / len(data), 1))
        reader.parser.Parse(b"", True)
        reader.finish()
    except expat.ExpatError as error:
        raise ValueError(f"{expat.ErrorString(error.code)}, on line {error.lineno}") from error
    except KeyError as error:
        line = reader.parser.CurrentLineNumber
        raise ValueError(f"an element has no {error}, near line {line}") from error
    return ["".join(pieces) for pieces in reader.remarks]


class _Reader:
    """Expat's handlers. An object is handed over when the next begins, to save end-tag calls."""

    def __init__(self, extract: Extract, parser: expat.XMLParserType) -> None:
        self.extract, self.parser = extract, parser
        self.remarks: list[list[str]] = []
        self.kind, self.own = "", dict[str, str]()
        self.tags, self.refs, self.members = dict[str, str](), list[int](), list[Member]()
        parser.StartElementHandler = self.begin
        parser.EntityDeclHandler = self.refuse_entities

    def refuse_entities(self, *_: object) -> None:
        raise ValueError("it declares entities")

    def begin(self, name: str, own: dict[str, str]) -> None:
        if name == "tag":
            self.tags[own["k"]] = own.get("v", "")
        elif name == "nd":
            if self.kind == "way" and "ref" in own:
                self.refs.append(int(own["ref"]))
                if "lat" in own:
                    self.extract.add_place(self.refs[-1], in_units(own["lat"], own["lon"]))
        elif name == "member":
            self.members.append(Member(own["type"], int(own["ref"]), own.get("role", "")))
        elif name not in ("bounds", "center"):
            self.finish()
            self.kind, self.own, self.tags, self.refs, self.members = name, own, {}, [], []
            if name in ("remark", "error"):
                self.remarks.append(["error: "] * (name == "error"))
                self.parser.CharacterDataHandler = self.remarks[-1].append
            elif name in ("osmChange", "action"):
                raise LabError("it is a list of changes to OpenStreetMap, and not a map")

    def finish(self) -> None:
        if self.kind not in ("node", "way", "relation"):
            self.parser.CharacterDataHandler = None
            return
        own, action = self.own, self.own.get("action")
        deleted = action == "delete" or own.get("visible") == "false"
        stamp = Stamp(int(own["id"]), int(own.get("version", 0)), bool(action), deleted)
        if self.kind == "node":
            place = in_units(own["lat"], own["lon"]) if "lat" in own and not deleted else None
            self.extract.add_node(stamp, self.tags, place)
        elif self.kind == "way":
            self.extract.add_way(stamp, self.tags, self.refs)
        else:
            self.extract.add_relation(stamp, self.tags, self.members)
