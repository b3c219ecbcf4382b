"""What is drawn inside cells that are large enough: crosses, digits, arrows and numbers."""

from functools import partial
from math import atan2, degrees
from typing import cast

import numpy as np
import pygame

from core.replay.marks import Mark
from core.search.cost import Bytes, Flags
from core.search.events import NO_PARENT
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, WALL
from game.spaces.grid import cells
from game.spaces.grid.cells import cropped
from game.spaces.grid.view import GridView
from game.spaces.picture import Picture
from game.theme import Colour, mix
from game.widgets import icons, lettering
from game.widgets.painter import Painter
from game.widgets.shapes import rounded

# The sizes of cell, in points, from which each detail is drawn.
MARKS_FROM, ONE_NUMBER_FROM, ALL_NUMBERS_FROM = 13, 19, 46
LEAST_PIXELS = 6
BOTH = ("g", "h")
PLATE = 0.7, 0.54
"""A large cell's numbers take at most these shares of its width and height."""
COST_DIGIT = 0.75
"""The digit on a cost disc is this share of the disc's width."""


def _marks(view: GridView, picture: Picture) -> Bytes:
    """Return the visible cells' marks, less any that a replanning search has left on walls."""
    return np.where(cropped(view, view.grid.cells) == WALL, 0, cropped(view, picture.marks))


def stamp(
    paint: Painter, view: GridView, sprite: pygame.Surface, chosen: Flags, shift: int = 0
) -> None:
    """Draw a sprite in the middle of each chosen cell, or `shift` pixels down and to the right."""
    size, (ys, xs) = int(view.scale), np.nonzero(chosen)
    if not len(ys):
        return
    x, y = view.top_left(view.span[:2])
    lefts = xs * size + x + shift + (size + 1 - sprite.width) // 2
    tops = ys * size + y + shift + (size + 1 - sprite.height) // 2
    places = zip(lefts.tolist(), tops.tolist(), strict=True)
    paint.surface.fblits([(sprite, place) for place in places])


def names_shown(size: float, picture: Picture) -> tuple[str, ...]:
    """Return the names of the numbers that fit in a cell which is `size` points across."""
    wanted, by_hand = picture.show.numbers, picture.show.by_hand
    if picture.audit:
        return ("h", "true") if size >= ALL_NUMBERS_FROM else ()
    if wanted == "off" or not picture.state:
        return ()
    if wanted == "both":
        return BOTH if size >= ONE_NUMBER_FROM else ()
    if wanted != "auto":
        return (wanted,) if size >= ONE_NUMBER_FROM else ()
    if size >= ALL_NUMBERS_FROM * (0.8 if by_hand else 1):
        return ("f", "g", "h")
    return ("f",) if by_hand and size >= ONE_NUMBER_FROM else ()


def numbers_shown(paint: Painter, view: GridView, picture: Picture) -> tuple[str, ...]:
    return names_shown(view.scale / paint.scale * paint.enlarged, picture)


def written(
    picture: Picture, names: tuple[str, ...], node: int, brief: bool = False
) -> tuple[str, str]:
    """Return an open cell's main number, and the small line under it: if `brief`, only its g."""
    shown, state, run = picture.shown, picture.state, picture.run
    if names and (audit := picture.audit):
        figures = shown(int(audit.estimate[node])), f"true {shown(int(audit.true[node]))}"
        return figures if audit.levels[node] else ("", "")
    if not (names and state):
        return "", ""
    informed = picture.is_informed
    if picture.marks[node] <= Mark.SEEN:
        has_one_h = informed and not picture.layout.visits_all
        problem = run.preparation.problem if run and has_one_h else None
        to_go = shown(problem.estimate(node)) if problem else ""
        wanted = to_go and picture.show.by_hand and len(names) > 1
        return (to_go, "") if names == ("h",) else ("", f"h {to_go}" if wanted else "")
    if names == ("visits",):
        return str(picture.visits[node]), ""
    at, timeline = picture.last[node], state.timeline
    g, h, f = int(timeline.g[at]), int(timeline.h[at]), int(timeline.f[at])
    if names == BOTH:
        return f"g {shown(g)}", f"h {shown(h)}"
    if len(names) == 1 or not informed:
        return shown({"g": g, "h": h, "f": f}[names[0]]), ""
    if brief:
        return shown(f), f"g {shown(g)}"
    adds_up = f == g + h or (run and run.layout.settings.weight == 1 and run.method.weighted)
    return shown(f), ("{} + {}" if adds_up else "g {} h {}").format(shown(g), shown(h))


def marks(paint: Painter, view: GridView, picture: Picture) -> None:
    """Draw the shapes that tell walls and marks apart without colour."""
    theme, size = paint.theme, int(view.scale)
    terrain = cropped(view, view.grid.cells)
    cross = icons.icon("cross", size - 1, mix(theme.wall, theme.card, 0.4))
    # Thousands may be in view, and a small opaque tile is much quicker than a see-through one.
    margin = (size - 1) // 4
    tile = pygame.Surface((size - 1 - 2 * margin,) * 2, 0, paint.surface)
    tile.fill(theme.wall)
    tile.blit(cross, (-margin, -margin))
    stamp(paint, view, tile, terrain == WALL)
    if cast(GridLayout, picture.layout).settings.radius:
        small = icons.icon("cross", size * 2 // 3, theme.muted)
        stamp(paint, view, small, cells.margin(picture, partial(cropped, view)))
    if picture.state and picture.layout.states_per_node == 1:
        inner = size - 1 - 2 * paint.pixels(1)
        ring = pygame.Surface((inner, inner), pygame.SRCALPHA)
        edge = mix(theme.open, theme.accent, 0.35)
        rounded(ring, ring.get_rect(), None, paint.pixels(3), edge, paint.pixels(1))
        standing = _marks(view, picture)
        stamp(paint, view, ring, (standing == int(Mark.OPEN)) | (standing == int(Mark.OPEN_BACK)))
        dot = icons.disc(paint.pixels(3), mix(theme.open_back, theme.ink, 0.4), None, 0)
        stamp(paint, view, dot, standing == int(Mark.SEEN))
    if picture.audit:
        for name, nodes in (("too-high", picture.audit.over), ("drop", picture.audit.drops)):
            stamp(paint, view, icons.icon(name, size, theme.warning), cropped(view, nodes) > 0)


def cost_disc(size: float, numbered: bool, least: float = 0) -> tuple[float, float]:
    """Return the width of a cell's cost disc, and how far down and right of the middle it is."""
    legible = max(min(size * 0.6, 9), min(size * 0.92, least))
    across = max(size * 0.25, legible, 0 if numbered else min(size * 0.5, 18))
    return across, (size - across) / 2 - size * 0.04


def lift_over_disc(size: float, two_lines: bool) -> float:
    """Return how far a costly cell's numbers must move up to be clear of its disc."""
    across, shift = cost_disc(size, numbered=True)
    return max(size * (0.25 if two_lines else 0.17) - shift + across / 2, 0)


def costs(paint: Painter, view: GridView, picture: Picture) -> None:
    """Write the cost of terrain on a disc in the cell's corner, so that it is not taken for g."""
    theme, terrain = paint.theme, cropped(view, view.grid.cells)
    numbered = bool(numbers_shown(paint, view, picture))
    across, shift = (round(n * paint.scale) for n in cost_disc(view.scale / paint.scale, numbered))
    for cost in range(PLAIN + 1, view.grid.steepest + 1):
        disc = icons.disc(across, theme.muted, None, 0).copy()
        digit = lettering.render(str(cost), round(across * COST_DIGIT), True, theme.card)
        disc.blit(digit, digit.get_rect(center=disc.get_rect().center))
        stamp(paint, view, disc, terrain == cost, shift)


def arrows(paint: Painter, view: GridView, picture: Picture) -> None:
    """Draw an arrow in each reached cell that points at its parent."""
    if not (picture.state and picture.show.arrows):
        return
    beside_numbers = bool(numbers_shown(paint, view, picture))
    reached = _marks(view, picture) > int(Mark.SEEN)
    left, top, _, _ = view.span
    ys, xs = np.nonzero(reached)
    parents = picture.values("parent", (ys + top) * view.grid.width + xs + left)
    dx = np.sign(parents % view.grid.width - xs - left)
    dy = np.sign(parents // view.grid.width - ys - top)
    ways = np.full(reached.shape, -1)
    ways[reached] = np.where(parents == NO_PARENT, -1, 3 * (dy + 1) + dx + 1)
    for way in np.unique(ways[ways >= 0]).tolist():
        turn = round(degrees(atan2(way // 3 - 1, way % 3 - 1)))
        name = "edge-arrow" if beside_numbers else "arrow"
        stamp(paint, view, icons.icon(name, int(view.scale), paint.theme.ink, turn), ways == way)


def numbers(paint: Painter, view: GridView, picture: Picture) -> None:
    """Write each cell's numbers, on a plate wherever a route would run through them."""
    if not (names := numbers_shown(paint, view, picture)):
        return
    theme, size, (left, top, right, bottom) = paint.theme, view.scale, view.span
    routed = np.concatenate((picture.path, picture.rival, picture.trail))
    ys, xs = np.divmod(routed, view.grid.width)
    on_path = set(routed[(xs >= left) & (xs < right) & (ys >= top) & (ys < bottom)].tolist())
    colours = cells.indices(picture, partial(cropped, view))
    everywhere = picture.audit or picture.show.by_hand or names == ("h",)
    is_large = size >= ALL_NUMBERS_FROM * paint.scale or len(names) > 1
    chosen = cropped(view, view.grid.cells) != WALL
    if picture.state and not everywhere:
        chosen = _marks(view, picture) > int(Mark.SEEN)

    def lettered(words: str, share: float, bold: bool, ink: Colour) -> pygame.Surface:
        pixels, room = round(size * share), size * (PLATE[0] if is_large else 0.86)
        pixels = int(pixels * min(1, room / max(lettering.measure(words, pixels, bold), 1)))
        return lettering.render(words, max(pixels, LEAST_PIXELS), bold, ink)

    for row, column in np.argwhere(chosen).tolist():
        cell = column + left, row + top
        node, (x, y) = view.grid.node(cell), view.centre(cell)
        main, under = written(picture, names, node)
        if lettering.measure(under, LEAST_PIXELS, False) > size * 0.9:
            main, under = written(picture, names, node, brief=True)
        if view.grid[cell] > PLAIN:
            y -= round(lift_over_disc(size / paint.scale, bool(main and under)) * paint.scale)
        lines = []
        if names == BOTH:  # Neither matters more than the other.
            for words, offset in ((main, -0.13), (under, 0.13)):
                text = lettered(words, 0.22, True, theme.ink)
                lines.append((text, text.get_rect(center=(x, y + size * offset))))
            main = under = ""
        if main:
            text = lettered(main, 0.27 if is_large else 0.42, is_large, theme.ink)
            lines.append((text, text.get_rect(center=(x, y - size * 0.09 * bool(under)))))
        if under:
            text = lettered(under, 0.2, False, theme.ink if main else theme.muted)
            lines.append((text, text.get_rect(center=(x, y + size * 0.16 * bool(main)))))
        if lines and node in on_path:
            ground = cells.palette(theme)[colours[row, column]]
            plate = lines[0][1].union(lines[-1][1]).inflate(size // 12, size // 7)
            rounded(paint.surface, plate, ground, round(size / 10))
        paint.surface.blits(lines)
