"""OpenStreetMap's JSON, as Overpass and the site's own API write it."""

import json
from itertools import count
from typing import Any

from core.spaces.roads.formats.extract import Extract, Stamp, in_units
from core.spaces.roads.formats.large import Progress
from core.spaces.roads.formats.restrictions import Member


def read(data: bytes | bytearray, extract: Extract, progress: Progress) -> list[str]:
    """Hand every object to the extract, and return the server's remarks."""
    total, counter = data.count(b'"id"') + 1, count()

    def take(element: dict[str, Any]) -> dict[str, Any] | None:
        """Hand over an object and drop it at once, so that a city needs little memory."""
        if "id" not in element or element.get("type") not in ("node", "way", "relation"):
            return element
        if (done := next(counter)) % 1000 == 0:
            progress(min(done / total, 1))
        _add(element, extract)
        return None

    try:
        whole = json.loads(data, object_hook=take)
        others = [element for element in whole["elements"] if element]
    except json.JSONDecodeError as error:
        cause = error.msg.lower().removesuffix(" at")
        raise ValueError(f"{cause}, on line {error.lineno}") from error
    except KeyError as error:
        raise ValueError(f"an element has no {error}") from error
    except (TypeError, AttributeError, RecursionError) as error:
        raise ValueError("an element has a value of the wrong kind") from error
    failed = (each for each in (whole, *others) if isinstance(each, dict) and "error" in each)
    return [str(whole.get("remark", "")), *(f"error: {each['error']}" for each in failed)]


def _add(element: dict[str, Any], extract: Extract) -> None:
    deleted = element.get("visible") is False
    stamp = Stamp(int(element["id"]), int(element.get("version", 0)), deleted=deleted)
    tags = {key: str(value) for key, value in (element.get("tags") or {}).items()}
    if element["type"] == "node":
        place = in_units(element["lat"], element["lon"]) if "lat" in element else None
        extract.add_node(stamp, tags, place)
    elif element["type"] == "way":
        refs = [*map(int, element.get("nodes", ()))]
        for ref, point in zip(refs, element.get("geometry", ()), strict=False):
            if point:  # It is null outside the box that was asked for.
                extract.add_place(ref, in_units(point["lat"], point["lon"]))
        extract.add_way(stamp, tags, refs)
    else:
        listed = element.get("members", ())
        members = [Member(str(it["type"]), int(it["ref"]), str(it.get("role"))) for it in listed]
        extract.add_relation(stamp, tags, members)
