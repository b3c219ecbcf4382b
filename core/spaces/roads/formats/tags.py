"""What OpenStreetMap's tags say about driving a car along a way, past a node or round a turn."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.spaces.roads.formats import speeds
from core.spaces.roads.network import FAST, MAIN, MINOR

CLASSES = {
    "motorway": (FAST, 110),
    "motorway_link": (MAIN, 60),
    "trunk": (FAST, 90),
    "trunk_link": (MAIN, 50),
    "primary": (MAIN, 60),
    "primary_link": (MAIN, 40),
    "secondary": (MAIN, 50),
    "secondary_link": (MINOR, 40),
    "tertiary": (MINOR, 40),
    "tertiary_link": (MINOR, 30),
    "unclassified": (MINOR, 30),
    "residential": (MINOR, 30),
    "service": (MINOR, 15),
    "living_street": (MINOR, 10),
}
"""This gives each class of road its style, and its speed in km/h if its tags give none."""
FERRY = MINOR, 15

CAR = ("motorcar", "motor_vehicle", "vehicle")
"""A car is each of these kinds of traffic, the most specific first."""
ACCESS = (*CAR, "access")
CLOSING = {"no", "private", "agricultural", "forestry", "emergency", "psv", "bus", "taxi"}
CLOSING |= {"delivery", "military", "permit"}
BLOCKING = {"bollard", "block", "jersey_barrier", "chain", "fence", "wall", "bus_trap"}
BLOCKING |= {"sump_buster", "cycle_barrier", "kissing_gate", "stile", "turnstile"}

SPEED_KEYS = ("maxspeed", "duration", *speeds.ZONE_KEYS)
WAY_KEYS = ("highway", "route", "area", "junction", "oneway", *ACCESS, *SPEED_KEYS)
"""The key of each tag that matters to a way begins with one of these."""
DIRECTIONS = ("forward", "backward")
ACCESS_GOING = {way: [key + end for key in ACCESS for end in (f":{way}", "")] for way in DIRECTIONS}
ONEWAY_KEYS = [*(f"oneway:{kind}" for kind in CAR), "oneway"]
RESTRICTION_KEYS = [*(f"restriction:{kind}" for kind in CAR), "restriction"]
ONEWAY = {
    **dict.fromkeys(("yes", "true", "1"), ("forward",)),
    **dict.fromkeys(("-1", "reverse"), ("backward",)),
    **dict.fromkeys(("no", "false", "0", "alternating"), DIRECTIONS),
    "reversible": (),
}

Tags = Mapping[str, str]


class Road(NamedTuple):
    name: str
    kind: int
    forward: float
    backward: float
    """These are the km/h along the order of its nodes and against it, or 0 if it is closed."""
    seconds: int
    """A ferry takes this long, if it says so."""


def road_of(tags: Tags) -> Road | None:
    """Return what a way is to a driver, or None if it cannot be driven."""
    rules = _rules(tuple([tag for tag in tags.items() if _matters(tag[0])]))
    return rules and Road((tags.get("name") or tags.get("ref") or "")[:100], *rules)


@lru_cache(maxsize=4096)
def _matters(key: str) -> bool:
    return key.startswith(WAY_KEYS)


@lru_cache(maxsize=4096)
def _rules(listed: tuple[tuple[str, str], ...]) -> tuple[int, float, float, int] | None:
    """Return all of a road but its name. Most ways have the same few tags as many others."""
    tags = dict(listed)
    highway, is_ferry = tags.get("highway", ""), tags.get("route") == "ferry"
    if tags.get("area") == "yes" or not (highway in CLASSES or is_ferry and _first(tags, CAR)):
        return None
    kind, usual = CLASSES.get(highway, FERRY)
    implied = highway == "motorway" or tags.get("junction") in ("roundabout", "circular")
    allowed = ONEWAY.get(_first(tags, ONEWAY_KEYS), ONEWAY["yes" if implied else "no"])
    forward, backward = (
        speeds.limit(tags, direction) or usual
        if direction in allowed and not _closes(_first(tags, ACCESS_GOING[direction]))
        else 0
        for direction in DIRECTIONS
    )
    seconds = speeds.seconds(tags.get("duration", "")) if is_ferry else 0
    return (kind, forward, backward, seconds) if forward or backward else None


def blocks(tags: Tags) -> bool:
    """Return whether a node is a barrier that a car cannot pass."""
    if (barrier := tags.get("barrier", "no")) == "no":
        return False
    access = _first(tags, ACCESS)
    return _closes(access) if access else not BLOCKING.isdisjoint(_values(barrier))


def restriction_of(tags: Tags) -> str:
    """Return the rule that a relation sets for cars, such as no_left_turn, or else nothing."""
    if tags.get("type") not in RESTRICTION_KEYS or _values(tags.get("except", "")) & {*CAR}:
        return ""
    rule = _first(tags, RESTRICTION_KEYS)
    return rule if rule.startswith(("no_", "only_")) and not rule.endswith("_on_red") else ""


def _first(tags: Tags, keys: Sequence[str]) -> str:
    for key in keys:
        if key in tags and (value := tags[key].strip().lower()):
            return value
    return ""


def _values(listed: str) -> set[str]:
    return set(re.findall(r"[^;,\s]+", listed))


def _closes(access: str) -> bool:
    return bool(access) and _values(access) <= CLOSING
