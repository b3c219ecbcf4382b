"""Small pictures, as SVG on a 24 × 24 square so that they are sharp at any size."""

import io
from functools import lru_cache

import pygame

from game.theme import Colour


def _line(path: str, width: float = 2) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path fill="none" stroke="INK" stroke-width="{width}" {ends} d="{path}"/>'


def _solid(path: str) -> str:
    return f'<path fill="INK" d="{path}"/>'


OUTLINES = {
    "start": "M9 5l10.5 4L9 13.5z",
    "start-pole": "M7.2 4.5h1.9v15H7.2z",
    "goal": (
        "M7 4.5h3.2v3.2H7zM13.4 4.5h3.2v3.2h-3.2zM10.2 7.7h3.2v3.2h-3.2zM16.6 7.7h3.2v3.2h-3.2z"
        "M7 10.9h3.2v3.2H7zM13.4 10.9h3.2v3.2h-3.2z"
    ),
    "goal-pole": "M5 4h1.9v16H5z",
}
"""The start is a pennant, and the goal is a chequered flag."""
ICONS = {
    **{name: _solid(outline) for name, outline in OUTLINES.items()},
    "play": _solid("M7 3.5v17l14-8.5z"),
    "pause": _solid("M6 4h4.5v16H6zM13.5 4H18v16h-4.5z"),
    "back": _solid("M15 4v16L4 12zM17 4h3v16h-3z"),
    "forward": _solid("M9 4v16l11-8zM4 4h3v16H4z"),
    "first": _solid("M12 5v14L1 12zM22 5v14l-11-7z"),
    "last": _solid("M12 5v14l11-7zM2 5v14l11-7z"),
    "down": _solid("M5 8h14l-7 9z"),
    "undo": _line("M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3"),
    "redo": _line("M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3"),
    "plus": _line("M12 6v12M6 12h12"),
    "minus": _line("M6 12h12"),
    "fit": _line("M4 9V5h4M16 5h4v4M20 15v4h-4M8 19H4v-4"),
    "pan": _line("M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5")
    + _line("M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5"),
    "run-to": _line("M3 12h10M9.5 8.5L13 12l-3.5 3.5M16 8.5h6v7h-6z"),
    "close": _line("M6 6l12 12M18 6L6 18"),
    "tick": _line("M5 13l4.5 4.5L19 7"),
    "up": _line("M12 19V5M6 11l6-6 6 6"),
    "code": _line("M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14", 1.6),
    "menu": _line("M4 7h16M4 12h16M4 17h16"),
    "dice": _line("M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z", 1.6)
    + "".join(f'<circle fill="INK" cx="{at}" cy="{at}" r="1.4"/>' for at in (8.5, 12, 15.5)),
    "bin": _line("M5 7h14M10 7V4.5h4V7M7 7l1 12.5h8L17 7", 1.6),
    "swap": _line("M4 8.5h15M15.5 5L19 8.5 15.5 12M20 15.5H5M8.5 12L5 15.5 8.5 19"),
    "folder": _solid("M2 5h7l2 2.5h11V20H2z"),
    "cross": _line("M7.5 7.5l9 9M16.5 7.5l-9 9", 1.1),
    "landmark": _solid("M12 4.5l6 7.5-6 7.5L6 12z"),
    "arrow": _line("M7 12h10M13.5 8.5L17 12l-3.5 3.5", 1.2),
    "edge-arrow": _solid("M20.6 9.9l3.2 2.1-3.2 2.1z"),
    "one-way": _line("M2 12h12") + _solid("M11 6.5L23 12l-12 5.5z"),
    "parent": _line("M8 12h14") + '<circle fill="INK" cx="8" cy="12" r="6"/>',
    "high": _line("M12 6.5v11M6.5 12h11", 3),
    "fall": _line("M12 6v7M12 17.8v.2", 3.2),
    "too-high": _line("M5 16.5v5M2.5 19h5", 1.5),
    "drop": _line("M20 15.5v3.5M20 21.6v.1", 1.6),
    "turn": _line("M5 19l1-4.5L16.5 4 20 7.5 9.5 18z"),
    "freehand": _line("M3 17C6 5 10 4 11 11s5 9 10-4"),
    "line": _line("M5 19L19 5"),
    "rectangle": _solid("M3.5 5.5h17v13h-17z"),
    "outline": _line("M4.5 6.5h15v11h-15z"),
    "fill": _line("M9 3l8.5 8.5-7 7-7-7L10 5M4 12h13")
    + _solid("M20.5 14.5c3 4 1.5 6 0 6s-3-2 0-6z"),
    "select": _line("M4 8V5h3M10.5 5h3M17 5h3v3M20 11v2M20 16v3h-3M13.5 19h-3M7 19H4v-3M4 13v-2"),
    "projector": _line("M4 5h16v11H4zM12 16v4M8 20h8"),
}


def from_svg(text: str, size: tuple[int, int]) -> pygame.Surface:
    """Return a drawing with its bytes in the screen's order, in which it blits 25 times as fast."""
    drawn = pygame.image.load_sized_svg(io.BytesIO(text.encode()), size)
    made = pygame.Surface(drawn.size, pygame.SRCALPHA)
    drawn.set_alpha(None)  # So that it is copied, and not blended.
    made.blit(drawn)
    return made


def svg(body: str, width: int, height: int, view: str) -> pygame.Surface:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
    return from_svg(f'{head} viewBox="{view}">{body}</svg>', (width, height))


def hex_code(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


@lru_cache(maxsize=128)
def icon(name: str, pixels: int, colour: Colour, turn: int = 0) -> pygame.Surface:
    body = ICONS[name].replace("INK", hex_code(colour))
    return svg(f'<g transform="rotate({turn} 12 12)">{body}</g>', pixels, pixels, "0 0 24 24")


@lru_cache(maxsize=256)
def disc(across: int, fill: Colour | None, line: Colour | None, thick: int) -> pygame.Surface:
    """Return an antialiased circle. Its quarters are the corners of every rounded rectangle."""
    paint = f'fill="{hex_code(fill) if fill else "none"}"'
    radius = across / 2
    if line:
        paint += f' stroke="{hex_code(line)}" stroke-width="{thick}"'
        radius -= thick / 2
    body = f'<circle cx="{across / 2}" cy="{across / 2}" r="{radius}" {paint}/>'
    return svg(body, across, across, f"0 0 {across} {across}")
