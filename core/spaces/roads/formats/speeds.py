"""How fast an OpenStreetMap way can be driven, from its tags."""

import re
from collections.abc import Mapping
from functools import lru_cache

MPH = 1.609344
UNITS = {"mph": MPH, "knots": 1.852}
NUMBER = re.compile(r"(\d{1,3}(?:\.\d+)?) ?(mph|knots|km/h|kmh|kph)?")
ZONE = re.compile(r"(([a-z]{2})(?:-[a-z]{2,3})?):(?:(?:zone:?)?(\d{1,3}(?: ?mph)?)|([a-z_]+))")
"""This matches a zone such as DE:rural, BE-VLG:rural, DE:zone30, DE:zone:30 or DE:30."""
ZONE_KEYS = ("maxspeed:type", "zone:maxspeed", "source:maxspeed", "zone:traffic")
IN_MPH = ("gb", "uk", "us")

USUAL_LIMITS = {
    "urban": 50,
    "rural": 90,
    "trunk": 110,
    "motorway": 130,
    "bicycle_road": 30,
    "nsl_restricted": 30 * MPH,
    "nsl_single": 60 * MPH,
    "nsl_dual": 70 * MPH,
}
OTHER_LIMITS: dict[str, dict[float, str]] = {
    "urban": {30: "be-bru", 40: "ph", 60: "by ru za", 30 * MPH: "gb uk"},
    "rural": {
        70: "be-bru be-vlg se",
        80: "ca-on ch dk fi fr nl no ph rs",
        100: "at au de uz za",
        60 * MPH: "gb uk",
    },
    "trunk": {90: "es", 100: "at ch nl pt ro rs", 120: "pl"},
    "motorway": {
        100: "ph",
        110: "by no ru se uz",
        120: "be ch es fi pt za",
        140: "bg pl",
        70 * MPH: "gb uk",
    },
    "living_street": {7: "de", 20: "be by ch fr hu ru ua"},
}
"""For each kind of zone, these countries and regions have another limit, in km/h."""

CLOCK = re.compile(r"(\d{1,3}):(\d\d?)(?::(\d\d))?")
ISO_DURATION = re.compile(r"PT(?:(\d{1,3})H)?(?:(\d{1,4})M)?(?:(\d{1,5})S)?")


def limit(tags: Mapping[str, str], direction: str) -> float | None:
    """Return the speed limit in km/h going `forward` or `backward`, if the tags give one."""
    for key in (f"maxspeed:{direction}", "maxspeed", *ZONE_KEYS):
        if key in tags and (speed := _lowest(tags[key])):
            return speed
    return None


@lru_cache(maxsize=1024)
def _lowest(values: str) -> float | None:
    speeds = (_speed(value.strip()) for value in values.lower().split(";"))
    return min((speed for speed in speeds if speed >= 1), default=None)


def _speed(value: str) -> float:
    """Return the km/h that one value stands for, or 0 if it names no limit."""
    if number := NUMBER.fullmatch(value):
        return float(number[1]) * UNITS.get(number[2], 1)
    if not (zone := ZONE.fullmatch(value)):
        return 5 if value == "walk" else 0
    region, country, stated, kind = zone.groups()
    if stated:
        return _speed(stated) * (MPH if country in IN_MPH and stated.isdigit() else 1)
    others = OTHER_LIMITS.get(kind, {}).items()
    own = (speed for area in (region, country) for speed, where in others if area in where.split())
    return next(own, USUAL_LIMITS.get(kind, 0))


def seconds(duration: str) -> int:
    """Return the length of a `duration` such as 45, 1:30, 01:30:00 or PT1H30M, or else 0."""
    written = f"PT{duration}M" if duration.isdigit() else duration
    if not (found := CLOCK.fullmatch(written) or ISO_DURATION.fullmatch(written)):
        return 0
    hours, minutes, rest = (int(part or 0) for part in found.groups())
    return 3600 * hours + 60 * minutes + rest
