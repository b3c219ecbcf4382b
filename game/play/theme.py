"""The colours and lettering of Play's world, by day, at dusk, and plain for high contrast."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from game.theme import BLACK, THEMES, WHITE, Colour, Theme, Type, rgb

HEADING, SPEECH, BUTTON, FINE = Type(24, True), Type(17, True), Type(17, True), Type(14.5)
VERDICT, MAIN_BUTTON, STORY = Type(33, True), Type(24, True), Type(18)
EDGE, PLATE_HEIGHT, PLATE_RADIUS, PLATE_LIP = 20, 52, 16, 5

GOLD, GOLD_EDGE, FOX = rgb(0xFFCF3F), rgb(0xC9860F), rgb(0xD9640F)
FLAG, SCARF, NIGHT = rgb(0xC7362D), rgb(0x2457D6), rgb(0x22303C)
CONFETTI = GOLD, WHITE, rgb(0xE5483D), rgb(0x2457D6), rgb(0xF2822F)
SOIL = rgb(0xBF8A4E), rgb(0x9C6B3A)
SHALLOWS = rgb(0x7CCDE0)
STREET, KERB = rgb(0x7D8794), rgb(0xF6F1E2)
RIVALS = {"Flood": rgb(0x1F64A3), "Dash": rgb(0x8A3FD6), "Star": rgb(0x0B6B40)}


class Patch(NamedTuple):
    """These are the colours of one kind of costly ground."""

    fill: Colour
    rim: Colour
    badge: Colour


PATCHES = {
    "sand": Patch(rgb(0xEEDFA8), rgb(0xD4BE7E), rgb(0x7D6524)),
    "mud": Patch(rgb(0x966A3E), rgb(0x6F4A28), rgb(0x5A3A1E)),
    "water": Patch(rgb(0x3B9EDB), rgb(0xE9DCA4), rgb(0x1B5F8F)),
}


class Look(NamedTuple):
    """Each island has its own ground, and its own sprites for walls and for specks on it."""

    ground: Colour
    chequer: Colour
    rim: Colour
    walls: tuple[str, ...]
    specks: tuple[str, ...]


LOOKS = {
    "meadow": Look(
        rgb(0x8FD169),
        rgb(0x9EDB76),
        rgb(0x6FBB52),
        ("tree", "tree", "rock"),
        ("tuft", "daisy", "blossom"),
    ),
    "marsh": Look(
        rgb(0x7DB464), rgb(0x89BE6E), rgb(0x5D9A4E), ("pine", "pine", "tree"), ("reeds", "tuft")
    ),
    "hills": Look(
        rgb(0xB9D47E), rgb(0xC5DD8C), rgb(0x93B860), ("mountain", "rock", "pine"), ("tuft", "daisy")
    ),
    "town": Look(
        rgb(0xDDD19E), rgb(0xE5DAAA), rgb(0xC4B478), ("house", "blue-house", "tree"), ("blossom",)
    ),
    "depot": Look(
        rgb(0xBEC8D2), rgb(0xC9D2DB), rgb(0x97A4B5), ("barrel", "barrel", "rock"), ("bolts",)
    ),
}


@dataclass(frozen=True)
class World:
    sea: Colour = rgb(0x3FAECB)
    light: Colour = WHITE
    """Scenery is multiplied by this colour."""
    plate: Colour = rgb(0xFFFAF0)
    lip: Colour = rgb(0xD2BF98)
    quiet: Colour = rgb(0xEFE6CF)
    ink: Colour = NIGHT
    muted: Colour = rgb(0x655E4A)
    warning: Colour = rgb(0xBD2B22)
    main: Colour = rgb(0xFFC933)
    main_lip: Colour = GOLD_EDGE
    on_main: Colour = NIGHT
    done: Colour = rgb(0x2457D6)
    done_lip: Colour = rgb(0x17398F)
    trail: Colour = rgb(0xFFF6E8)
    fog: Colour = rgb(0xDDE7F1)
    fog_shade: Colour = rgb(0xAFC0D5)
    outline: Colour | None = None
    """A plain world has no scenery, and outlines its plates and its cells in this colour."""


DAY = World()
DUSK = World(
    sea=rgb(0x1F4A78),
    light=rgb(0xB8A8D4),
    plate=rgb(0x222B40),
    lip=rgb(0x10162A),
    quiet=rgb(0x36425E),
    ink=rgb(0xF6F1E2),
    muted=rgb(0xBFC6D6),
    warning=rgb(0xFF8F85),
    fog=rgb(0x505A86),
    fog_shade=rgb(0x3B4268),
)
PLAIN = replace(
    DAY,
    sea=WHITE,
    plate=WHITE,
    quiet=WHITE,
    lip=BLACK,
    ink=BLACK,
    muted=THEMES["contrast"].muted,
    warning=THEMES["contrast"].warning,
    main_lip=BLACK,
    on_main=BLACK,
    trail=BLACK,
    fog=rgb(0xC4C4C4),
    fog_shade=rgb(0x6B6B6B),
    outline=BLACK,
)


def world_of(theme: Theme) -> World:
    return {THEMES["dark"].name: DUSK, THEMES["contrast"].name: PLAIN}.get(theme.name, DAY)
