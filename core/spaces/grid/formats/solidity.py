"""The words by which level editors' users say that something cannot be walked through.

Neither Tiled nor LDtk has a standard for it, so these are the habits of the common game engines.
"""

import re
from collections.abc import Mapping
from enum import Enum
from typing import Any

SOLID = (
    "collides?|collisions?|collidable|collideable|colliders?|colliding|solids?|block(?:s|ed|ing|er)?"
    "|walls?|obstacles?|impassable|impassible|barriers?"
)
PASSABLE = "walkable|walk|passable|passible|traversable|navigable"
SIDES = "(?:up|down|top|bottom|left|right|movement|move|path|player|tile)*"
PROPERTY = re.compile(
    rf"(?:is|has|can|ge)?(?P<not>no|non|not|un)?(?:(?P<solid>{SOLID})|{PASSABLE}){SIDES}"
)
KIND = re.compile(f"(?!block$)(?:invisible|static)?(?:{SOLID})(?:box|tile)?")
"""This matches a class or a name that means solid. A block is as often pushed or broken."""
FALSE = ("false", "0", "0.0", "no", "none", "off")

# What a name suggests, wherever in it these words stand.
WALLS = re.compile(
    "wall|colli|block|obst|solid|barrier|bound[sa]|platform|impass|(?:un|no[nt]?).?walk", re.I
)
NO_WALLS = re.compile(r"(?:\b|_)(?:no|non|not|un)[-_ ]?(?:wall|colli|block|solid)", re.I)
WALKWAY = re.compile("walkable|nav.?mesh", re.I)
FLOOR = re.compile(f"{WALKWAY.pattern}|floor", re.I)
WAYS = re.compile("path|road|ladder|stair|grass|door", re.I)
SCENERY = re.compile(
    "ground|floor|decor|detail|grass|below|above|over|fringe|shadow|light|sky|cloud|parallax|road"
    "|path|ladder|stair",
    re.I,
)
PICKUPS = re.compile("item|coin|pick.?up|collect", re.I)
MARKERS = re.compile(
    "spawn|start|player|hero|goal|exit|finish|trigger|event|warp|portal|teleport|check.?point"
    f"|way.?point|npc|enem|monster|camera|sound|music|light|label|{PICKUPS.pattern}",
    re.I,
)


class Verdict(Enum):
    """What a file says of a tile, an object or a layer."""

    SOLID = "solid"
    NOT_SOLID = "not solid"
    WALKABLE = "walkable"
    """Where things are marked in this way, those that are not marked cannot be walked on."""


def _letters(text: object) -> str:
    return re.sub("[^a-z]", "", str(text)[:100].lower())


def is_solid_kind(name: object) -> bool:
    return bool(KIND.fullmatch(_letters(name)))


def suggests_walls(name: str) -> bool:
    return bool(WALLS.search(name)) and not NO_WALLS.search(name)


def suggests_floor(name: str) -> bool:
    return bool(FLOOR.search(name) or WAYS.search(name)) and not suggests_walls(name)


def verdict(properties: Mapping[str, Any], *kinds: object) -> Verdict | None:
    """Return what some properties say or, failing those, what a class or a name says."""
    said = set()
    for name, value in properties.items():
        if found := PROPERTY.fullmatch(_letters(name)):
            is_so = (str(value).strip().lower() not in FALSE) != bool(found["not"])
            passable = Verdict.NOT_SOLID if found["solid"] else Verdict.WALKABLE
            said.add(Verdict.SOLID if is_so == bool(found["solid"]) else passable)
    kinds += tuple(properties[key] for key in properties if _letters(key) in ("type", "kind"))
    by_kind = Verdict.SOLID if any(map(is_solid_kind, kinds)) else None
    return next((each for each in Verdict if each in said), by_kind)
