"""Levels as thumbnails: every game's on a card of its own, and the two of the day."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

import pygame

from core.play import debrief, levels
from core.play.level import GAMES, Level
from game.play import art, drawing, plates, scenery
from game.play.areas import StreetArea, area_of
from game.play.boards import THUMBNAILS
from game.play.record import Record
from game.play.theme import BUTTON, FINE, HEADING, PLATE_LIP, world_of
from game.theme import SMALL, Theme
from game.widgets.box import Box
from game.widgets.painter import Painter
from game.widgets.scroll import scrolling
from game.widgets.ui import Ui

TILE_WIDTH, TILE_HEIGHT, HEAD = 150, 132, 52


@lru_cache(maxsize=64)
def _thumbnail(
    level: Level, width: float, height: float, scale: float, theme: Theme
) -> pygame.Surface:
    paint = scenery.canvas(Box(0, 0, width, height), scale, theme)
    if own := THUMBNAILS.get(level.game):
        if level.game == "slide":
            scenery.light(paint)
        own(paint, paint.box.inset(5), level)
        return paint.surface
    area = area_of(paint, paint.box.inset(3), level.any_layout)
    scenery.island(paint, area, scenery.look_of(level))
    start = level.any_layout.start
    if isinstance(area, StreetArea):
        drawing.streets(paint, area)
    elif level.game == "scout":  # The ground is for the player to find out.
        drawing.fog(paint, area, [start])
    if level.clue != "steps":
        drawing.flag(paint, area)
    art.stand(paint, "fox", area.centre(start), max(area.size, 22))
    return paint.surface


def thumbnail(paint: Painter, box: Box, level: Level) -> None:
    picture = _thumbnail(level, round(box.w), round(box.h), paint.scale, paint.theme)
    paint.surface.blit(picture, paint.rect(box))


def tile(ui: Ui, name: str, box: Box, level: Level, won: int, press: plates.Press) -> None:
    """Draw a level as a button, with its picture, its name and its stars."""
    paint = ui.paint
    plates.button(ui, name, box, "", level.any_layout.note or level.title, press, "quiet", 10)
    words, picture = box.inset(6).cut_bottom(38, 2)
    thumbnail(paint, picture, level)
    upper, lower = words.rows(2)
    plates.centred_text(paint, level.title, upper, SMALL.strong if box.w < 250 else FINE.strong)
    plates.stars(paint, lower, won, 20)


def all_games(ui: Ui, box: Box, record: Record, begin: Callable[[Level], object]) -> None:
    paint, world = ui.paint, world_of(ui.paint.theme)
    across = int((box.w - 44) // (TILE_WIDTH + 10))
    shelves = {game: levels.of_game(game) for game in GAMES}
    heights = {
        game: HEAD + -(-len(listed) // across) * (TILE_HEIGHT + 14) + 4
        for game, listed in shelves.items()
    }
    with scrolling(ui, "games", box, sum(heights.values()) + 18 * len(heights)) as area:
        rest = area.cut_right(14)[1]
        for game, listed in shelves.items():
            card, rest = rest.cut_top(heights[game], 18)
            plates.plate(paint, card)
            head, body = card.inset(16, 0).cut_top(HEAD)
            used = paint.text(GAMES[game].title, head, HEADING, world.ink)
            aim = GAMES[game].aim.format("the robot")
            aim += ", or tie" * (game in ("route", "park"))
            paint.text(aim, head.cut_left(used, 16)[1], FINE, world.muted)
            tally = f"{sum(map(record.stars, listed))} of {3 * len(listed)} stars"
            paint.text(tally, head, FINE, world.muted, "right")
            for index, level in enumerate(listed):
                row = Box(
                    body.x, body.y + index // across * (TILE_HEIGHT + 14), body.w, TILE_HEIGHT
                )
                place, name = row.columns(across, 10)[index % across], f"level.{level.name}"
                if place.inset(0, -PLATE_LIP).within(box).h:
                    tile(ui, name, place, level, record.stars(level), partial(begin, level))
                else:  # Tab must still reach it, which then scrolls it into sight.
                    plates.button(ui, name, place, "", level.title, partial(begin, level))


def of_the_day(
    ui: Ui, box: Box, boards: Mapping[str, Level], record: Record, begin: Callable[[Level], object]
) -> None:
    """Draw the day's boards, with the player's result on each. A missing one is being made."""
    paint, world = ui.paint, world_of(ui.paint.theme)
    cards = box.centred(min(box.w, 1000), min(box.h - 20, 440)).columns(len(levels.DAILY), 24)
    for board, card in zip(levels.DAILY, cards, strict=True):
        plates.plate(paint, card)
        head, rest = card.inset(16, 10).cut_top(44, 4)
        foot, rest = rest.cut_bottom(36, 10)
        plates.centred_text(paint, board.capitalize(), head, HEADING)
        if not (level := boards.get(board)):
            plates.centred_text(paint, "Making today’s board…", rest, BUTTON, world.muted)
            continue
        tile(ui, f"daily.{board}", rest, level, record.stars(level), partial(begin, level))
        best, par = record.best(level), f"{level.standing} {debrief.figure(level.par or 0)}"
        words = "Not played yet" if best is None else f"Your best is {debrief.figure(best)}"
        plates.centred_text(paint, f"{words} · {par}", foot, BUTTON)
