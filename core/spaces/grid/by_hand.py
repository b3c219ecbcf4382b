"""Grids on paper: exercises, their rules in words, and lists of cells as people write them."""

import re

import numpy as np

from core.errors import LabError, quoted
from core.spaces import lists
from core.spaces.dice import Dice
from core.spaces.grid.layout import GridLayout, GridSettings
from core.spaces.grid.model import PLAIN, WALL, Cell, Grid

WIDTH, HEIGHT, DEAREST_GOAL = 6, 5, 3
GROUND = np.array([WALL] * 3 + [2, 2, 3, 3, 4, 5] + [PLAIN] * 11, np.uint8)
"""Each cell of an exercise is drawn from these."""
CORNERS = {
    "never": "needs both cells beside it to be free of walls",
    "one": "needs one of the cells beside it to be free of walls",
    "always": "may pass between walls",
}
TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+|[^\s,;()\[\]{}→>\-–—/|.]")


def exercise(dice: Dice, settings: GridSettings) -> GridLayout:
    *rolls, left, right, top, bottom = dice.rolls(WIDTH * HEIGHT + 4).tolist()
    cells = GROUND[np.array(rolls) % len(GROUND)].reshape(HEIGHT, WIDTH)
    start, goal = (left % 2, top % HEIGHT), (WIDTH - 1 - right % 2, bottom % HEIGHT)
    cells[start[::-1]] = PLAIN
    # Only if the last step costs more than 1 can the goal have to wait in the open set.
    cells[goal[::-1]] = min(max(cells[goal[::-1]], PLAIN), DEAREST_GOAL)
    return GridLayout(Grid(cells), start, goal, settings)


def steps_in_words(layout: GridLayout) -> str:
    words = "A cell is named column,row. A step goes up, down, left or right"
    cost = "costs 1 or, into a cell with a disc, the number on it"
    if layout.passable is not layout.grid:
        cost += ". A cell with a small cross is too near a wall to enter"
    if layout.settings.moves == 4:
        return f"{words}, and {cost}."
    much = "the same" if layout.settings.king_moves else "√2 = 1.41421… times as much"
    return f"{words}, and {cost}. A diagonal costs {much}, and {CORNERS[layout.settings.corners]}."


def cells_in(layout: GridLayout, text: str) -> list[Cell]:
    """Read numbers in pairs, with any brackets or arrows between. S and G are the flags."""
    text = lists.bare(text)
    if re.search(r"\d ?, ?\d", text):  # Otherwise (2.1) is a cell, and not its f.
        text = lists.without_values(text)
    flags = {"s": layout.start, "start": layout.start, "g": layout.goal, "goal": layout.goal}
    cells, half = list[Cell](), list[int]()
    for token in TOKEN.findall(text):
        if token.casefold() in ("g", "goal") and layout.other_goals:
            raise LabError(f"there are several goals, so write the cell of {quoted(token)} as X,Y")
        if token.casefold() in flags and not half:
            cells.append(flags[token.casefold()])
        elif re.fullmatch(r"\d{1,9}(\.\d{1,9})?", token):
            half += map(int, token.split("."))
        else:
            raise LabError(f"{quoted(token)} is not a cell; write one as X,Y")
        if len(half) == 2:
            cells.append((half[0], half[1]))
            half = []
    if half:
        raise LabError(f"{quoted(text)} has a number too few or too many; write a cell as X,Y")
    for x, y in cells:
        if (x, y) not in layout.grid:
            last = f"{layout.grid.width - 1},{layout.grid.height - 1}"
            raise LabError(f"{x},{y} is off the grid, which runs from 0,0 to {last}")
    return cells
