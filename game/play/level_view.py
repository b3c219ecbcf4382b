"""A level on screen: its board, the plates round it, and the card with its result."""

from collections.abc import Sequence
from math import sin
from typing import NamedTuple

from core.play import debrief
from game.play import art, plates
from game.play.boards import GameBoard, IslandBoard
from game.play.park_board import ParkBoard
from game.play.plates import Press
from game.play.round import PARTY_SECONDS, Round
from game.play.scenery import chance
from game.play.theme import (
    BUTTON,
    CONFETTI,
    EDGE,
    FINE,
    HEADING,
    PLATE_HEIGHT,
    STORY,
    VERDICT,
    world_of,
)
from game.widgets.box import Box
from game.widgets.easing import pop
from game.widgets.painter import Painter
from game.widgets.ui import Control, Ui

TOP, BOTTOM = 88, 76
CARD_WIDTH, CARD_HEIGHT, STARS_ABOVE, PIECES = 680, 218, 56, 90


class Button(NamedTuple):
    name: str
    label: str
    tip: str
    press: Press


def rooms(window: Box) -> tuple[Box, Box, Box]:
    """Return the boxes of the row along the top, the island, and the row along the bottom."""
    top, rest = window.inset(EDGE if window.w > 1000 else EDGE / 2, 0).cut_top(TOP)
    bottom, middle = rest.cut_bottom(BOTTOM)
    return top.centred(top.w, PLATE_HEIGHT), middle, bottom.centred(bottom.w, PLATE_HEIGHT)


def island_room(window: Box, round_: Round) -> Box:
    """Return the room for a level's island. A card hides no lost round, and no tiles."""
    middle = rooms(window)[1]
    if round_.phase != "result" or (round_.result.is_won and round_.level.game != "slide"):
        return middle
    return middle._replace(h=window.bottom - CARD_HEIGHT - STARS_ABOVE - middle.y)


def row_of_buttons(ui: Ui, row: Box, buttons: Sequence[Button]) -> Box:
    """Draw buttons from the left of a row, and return what is left of it."""
    for name, label, tip, press in buttons:
        place, row = row.cut_left(plates.width_for(ui.paint, label), 10)
        plates.button(ui, name, place, label, tip, press)
    return row


def main_button(ui: Ui, row: Box, main: Button) -> Box:
    """Draw the main button at the right of a row, and return what is left of it."""
    place, row = row.cut_right(min(200, ui.paint.box.w * 0.17), 10)
    plates.button(ui, main.name, place.inset(0, -3), main.label, main.tip, main.press, "main")
    return row


def heading(paint: Painter, top: Box, room: Box, title: str, line: str) -> None:
    """Draw a title and a line under it, in the middle of the top row if the room allows."""
    width = min(max(paint.width(title, HEADING), paint.width(line, FINE)) + 64, room.w)
    box = top.centred(width, 64)
    box = box._replace(x=min(max(box.x, room.x), room.right - width))
    plates.plate(paint, box)
    upper, lower = box.inset(12, 6).cut_top(31)
    plates.centred_text(paint, title, upper, HEADING)
    plates.centred_text(paint, line, lower, FINE, world_of(paint.theme).muted)


def counter(paint: Painter, row: Box, round_: Round) -> Box:
    """Draw the crates that are left, or the looks or moves so far. Return the rest of the row."""
    level = round_.level
    if level.game == "route":
        return row
    words = f"{round_.score:g} {'look' if level.game == 'scout' else 'move'}" + "s" * (
        round_.score != 1
    )
    words = f"Cost {debrief.figure(round_.score)}" if level.game == "park" else words
    words = f"× {level.walls - len(round_.walls)}" if level.rules.has_walls else words
    place, row = row.cut_left(
        paint.width(words, BUTTON) + (66 if level.rules.has_walls else 32), 10
    )
    plates.plate(paint, place)
    if level.rules.has_walls:
        crate, place = place.inset(8, 0).cut_left(40)
        art.stand(paint, "crate", (crate.cx, crate.cy), 46)
    plates.centred_text(paint, words, place, BUTTON)
    if level.game == "fool" and paint.box.w > 1000:
        words = f"Fooled by {debrief.figure(round_.score)}"
        place, row = row.cut_left(paint.width(words, BUTTON) + 24, 10)
        plates.plate(paint, place)
        plates.centred_text(paint, words, place, BUTTON)
    return row


def stars_plate(paint: Painter, row: Box, won: int) -> Box:
    """Draw three stars at the right of a row, and return what is left of it."""
    size = 42 if paint.box.w > 1000 else 30
    place, row = row.cut_right(size * 3 + 26, 10)
    plates.plate(paint, place)
    plates.stars(paint, place, won, size)
    return row


def target(round_: Round) -> str:
    """Return the score to aim for: a friend's if there is one, or else the par."""
    level = round_.level
    if level.beat is not None:
        return f"your friend’s {debrief.dare(level, level.beat)}"
    par = debrief.figure(level.par or 0)
    aims = {
        "route": "",
        "scout": f"three stars in {par} looks",
        "park": f"three stars for a cost of {par}",
        "slide": f"three stars in {par} moves",
    }
    aims |= {"fool": f"three stars for fooling it by {par}"}
    return aims.get(level.game, f"three stars for a walk of {par}")


def speech(paint: Painter, row: Box, round_: Round) -> None:
    speaker, words = round_.speech
    plates.speech(paint, row, speaker.lower(), words, bool(round_.ghost and round_.ghost.refusal))


def confetti(paint: Painter, box: Box, round_: Round) -> None:
    if (share := round_.progress("party", PARTY_SECONDS)) == 1 or world_of(paint.theme).outline:
        return
    for n in range(PIECES):
        x = box.x + box.w * chance("confetti", n) + 24 * sin(n + share * 9)
        y = box.y + box.h * (share * (1.5 + chance(n, "fall")) - 0.5 * chance(n, "late"))
        paint.fill(Box(x, y, 3 + 8 * abs(sin(n + share * 14)), 7), CONFETTI[n % len(CONFETTI)], 2)


def _is_the_action_low(board: GameBoard, card: Box) -> bool:
    """Return whether a card at the bottom would hide more of a round than one at the top."""
    if isinstance(board, ParkBoard) and board.round.result.is_won:
        return board.area.centre(board.round.layout.goal)[1] > card.y - 2 * STARS_ABOVE
    if not (isinstance(board, IslandBoard) and board.round.result.is_won):
        return False
    round_ = board.round
    actors = [actor.place for actor in (round_.fox, round_.rival) if actor]
    places = [place for line in round_.lines for place in line.places] + 4 * (actors + round_.walls)
    points = [board.area.centre(place) for place in places]
    high = card._replace(y=TOP, h=card.h + STARS_ABOVE)
    low = high._replace(y=card.y - STARS_ABOVE)
    return sum(map(low.holds, points)) > sum(map(high.holds, points))


def result_card(ui: Ui, window: Box, board: GameBoard, buttons: Sequence[Button]) -> None:
    """Draw the result, with the stars landing on it. The last of the buttons is the main one."""
    paint, world = ui.paint, world_of(ui.paint.theme)
    card = window.centred(min(CARD_WIDTH, window.w - 40), CARD_HEIGHT)
    card, round_ = card._replace(y=window.bottom - CARD_HEIGHT - 18), board.round
    card = card._replace(y=TOP + STARS_ABOVE) if _is_the_action_low(board, card) else card
    plates.plate(paint, card, radius=26)
    ui.add(Control("result", card))
    for index, (aside, lift, size) in enumerate(((-90, 6, 78), (0, 24, 104), (90, 6, 78))):
        landing = min(round_.landed - index, 1)
        grown = pop(round(landing * 8) / 8) ** 2 if landing > 0 else 0.8
        star = art.star(paint.pixels(size * grown), world, landing > 0)
        paint.centre(star, card.cx + aside, card.y - lift)
    row, rest = card.inset(24, 20).cut_bottom(PLATE_HEIGHT, 6)
    title, detail = rest.cut_top(14)[1].cut_top(44)
    plates.centred_text(paint, round_.result.title, title, VERDICT)
    plates.centred_lines(paint, round_.result.detail, detail, STORY, world.ink)
    *others, main = buttons
    widths = [plates.width_for(paint, each.label) for each in others]
    for (name, label, tip, press), width in zip(others, widths, strict=True):
        place, row = row.cut_left(min(width, row.w * 0.5), 10)
        plates.button(ui, name, place, label, tip, press, "quiet")
    plates.button(ui, main.name, row, main.label, main.tip, main.press, "main")
