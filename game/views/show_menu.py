"""The menu of optional layers on the board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from core.spaces.choosing import method_of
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
    if board.display.has_tree:
        tip = "Every route that is opened, beside the graph and numbered as it is expanded"
        tree = item("The search tree", tip, show.tree, tree=not show.tree)
        method = method_of(board.layout)
        none = Item(tree.label, f"{method.name} does not grow one tree from the start")
        lines.append(tree if method.guide.grows_a_tree else none)
    if not single:
        return [*colours, lines[0], *lines[2:]]
    return [*numbers, *colours, *lines * board.editor.layout.has_map]
