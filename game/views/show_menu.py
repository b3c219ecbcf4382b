"""The menu of optional layers on the board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.spaces.board import Board
from game.spaces.picture import Layers
from game.widgets.menu import Item

MEANINGS = {
    "g": "the cost of the best route so far",
    "h": "the heuristic, an estimate of the cost to go",
    "f": "what A* ranks the open set by",
    "visits": "how often each has been expanded",
}


def items(board: Board, show: Layers, choose: Callable[[Layers], object]) -> list[Item]:
    def item(label: str, tip: str, ticked: bool, **change: Any) -> Item:
        return Item(label, tip, partial(choose, replace(show, **change)), ticked)

    single, noun = board.display.one_number, board.layout.noun
    numbers = [
        Item("Numbers"),
        item(*board.display.numbers, show.numbers == "auto", numbers="auto"),
        *(
            item(
                single.format(name) if len(name) == 1 else name.capitalize(),
                f"Show {meaning}",
                show.numbers == name,
                numbers=name,
            )
            for name, meaning in MEANINGS.items()
        ),
        item("No numbers", "Colours only", show.numbers == "off", numbers="off"),
    ]
    colours = [
        Item("Colours"),
        item("Open and expanded", "Colour by state", not show.heat, heat=""),
        *(
            item(f"Heat map of {name}", f"Colour by {meaning}", show.heat == name, heat=name)
            for name, meaning in MEANINGS.items()
        ),
    ]
    lines = [
        Item("Lines"),
        item(
            "Parents",
            f"Where each {noun} was reached from",
            show.arrows,
            arrows=not show.arrows,
        ),
        item(
            "The shortest path too",
            "Drawn thin, whenever the path found is longer",
            show.shortest,
            shortest=not show.shortest,
        ),
    ]
    return [*numbers, *colours, *lines * board.editor.layout.has_map]
