"""Colours, text styles and sizes. Lengths are in points, which are pixels at 1366 × 768."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

Colour = tuple[int, int, int]


def rgb(code: int) -> Colour:
    return code >> 16, code >> 8 & 255, code & 255


@lru_cache(maxsize=512)
def mix(base: Colour, other: Colour, share: float) -> Colour:
    r, g, b = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return r, g, b


@dataclass(frozen=True)
class Theme:
    name: str
    page: Colour
    card: Colour
    line: Colour
    ink: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    selected: Colour
    warning: Colour
    good: Colour
    # The grid. Numbers in cells are written in `ink`.
    open: Colour
    expanded: Colour
    open_back: Colour
    expanded_back: Colour
    earlier: Colour
    wall: Colour
    terrain: Colour
    path: Colour
    goal: Colour
    heat_low: Colour
    heat_high: Colour
    series: tuple[Colour, Colour, Colour, Colour]

    def __hash__(self) -> int:
        return hash(self.card)  # A theme is part of the key of many caches, so this must be quick.


THEMES = {
    "light": Theme(
        "Light",
        page=rgb(0xF3F5F8),
        card=rgb(0xFFFFFF),
        line=rgb(0xDDE2E9),
        ink=rgb(0x1B2430),
        muted=rgb(0x5B6675),
        accent=rgb(0x2457D6),
        on_accent=rgb(0xFFFFFF),
        selected=rgb(0xE3EAFB),
        warning=rgb(0xBD2B22),
        good=rgb(0x0A7345),
        open=rgb(0xD5E2F3),
        expanded=rgb(0xF2C35B),
        open_back=rgb(0xEBDDF5),
        expanded_back=rgb(0xB9A0E8),
        earlier=rgb(0xFBF0D2),
        wall=rgb(0x444E5C),
        terrain=rgb(0x7A6A3A),
        path=rgb(0x0E8A53),
        goal=rgb(0xD23B32),
        heat_low=rgb(0xFFF6D6),
        heat_high=rgb(0x4FA3C7),
        series=(rgb(0x2457D6), rgb(0xB45309), rgb(0x0A7345), rgb(0x8E3BB0)),
    ),
    "dark": Theme(
        "Dark",
        page=rgb(0x0E1218),
        card=rgb(0x181E27),
        line=rgb(0x323C4A),
        ink=rgb(0xF1F4F8),
        muted=rgb(0xA5B0BF),
        accent=rgb(0x86ABFF),
        on_accent=rgb(0x0E1218),
        selected=rgb(0x22304D),
        warning=rgb(0xFF8F85),
        good=rgb(0x5BE0A0),
        open=rgb(0x28405F),
        expanded=rgb(0x85620F),
        open_back=rgb(0x43305C),
        expanded_back=rgb(0x6D4FB8),
        earlier=rgb(0x37321F),
        wall=rgb(0xAEB8C6),
        terrain=rgb(0x5E6B46),
        path=rgb(0x6CF0B0),
        goal=rgb(0xFF6B60),
        heat_low=rgb(0x33301C),
        heat_high=rgb(0x1B6F96),
        series=(rgb(0x86ABFF), rgb(0xF5B04C), rgb(0x5BE0A0), rgb(0xDB9CF5)),
    ),
    "contrast": Theme(
        "High contrast",
        page=rgb(0xFFFFFF),
        card=rgb(0xFFFFFF),
        line=rgb(0x6B6B6B),
        ink=rgb(0x000000),
        muted=rgb(0x262626),
        accent=rgb(0x0033B3),
        on_accent=rgb(0xFFFFFF),
        selected=rgb(0xDCE6FF),
        warning=rgb(0x9E0000),
        good=rgb(0x00522B),
        open=rgb(0xB5DAFF),
        expanded=rgb(0xEE9D00),
        open_back=rgb(0xEBD0FF),
        expanded_back=rgb(0xAE8AF0),
        earlier=rgb(0xFFEDB8),
        wall=rgb(0x000000),
        terrain=rgb(0x7A6A3A),
        path=rgb(0x005C30),
        goal=rgb(0xC40000),
        heat_low=rgb(0xFFF6D6),
        heat_high=rgb(0x3D9AD1),
        series=(rgb(0x0033B3), rgb(0x8F3F00), rgb(0x00522B), rgb(0x7A1FA2)),
    ),
}
BLACK, WHITE = rgb(0x000000), rgb(0xFFFFFF)
PAPER = replace(
    THEMES["contrast"],
    name="Paper",
    accent=BLACK,
    warning=BLACK,
    good=BLACK,
    path=BLACK,
    goal=BLACK,
    terrain=BLACK,
    open=WHITE,
    open_back=WHITE,
    expanded=rgb(0xD4D4D4),
    wall=rgb(0x3A3A3A),
)
"""Worksheets use this theme, since they are printed in black and white."""
SHADE = (10, 14, 20, 110)
"""This tint is laid over the window behind a dialog."""


class Type(NamedTuple):
    size: float
    bold: bool = False

    @property
    def leading(self) -> float:
        return round(self.size * 1.36)

    @property
    def strong(self) -> "Type":
        return Type(self.size, True)


TINY, SMALL, LABEL, BODY = Type(11.5), Type(12.5), Type(14), Type(15)
LARGE, TITLE = Type(17), Type(20, True)
HALL, BANNER = Type(26), Type(36, True)
"""A kiosk uses these styles, which can be read from across a room."""

MARGIN, GAP, PAD = 16, 12, 14
TOP_BAR, CONTROL, TOUCH = 52, 32, 56
FINGER = 44
"""No touch target is smaller than this many pixels."""
CARD_RADIUS, CONTROL_RADIUS = 10, 7

DESIGN_SIZE = (1366, 768)
SMALLEST = (1024, 640)
TIGHTEST = (792, 594)
"""However large the text, a page has at least this many points to be laid out in."""
TEXT_SIZES = {"normal": 1.0, "large": 1.2, "largest": 1.5}


def scale_for(
    size: tuple[int, int], text_size: str = "normal", least: tuple[int, int] = TIGHTEST
) -> float:
    """Return the pixels per point for a window, leaving it at least `least` points of room."""
    width, height = size
    natural = max(min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1]), 0.86)
    least = SMALLEST if text_size == "normal" else least
    return min(natural * TEXT_SIZES[text_size], width / least[0], height / least[1])
