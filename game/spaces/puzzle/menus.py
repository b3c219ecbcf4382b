"""The choices of size, goal and pattern databases."""

from functools import partial
from typing import cast

from core.spaces.puzzle import edits, shuffling
from core.spaces.puzzle.frame import Frame
from core.spaces.puzzle.layout import PuzzleLayout
from game.documents.editor import Editor
from game.spaces.puzzle.forms import any_seed
from game.widgets.menu import Item

FRAMES = [Frame(2, 2), Frame(3, 2), Frame(3, 3), Frame(4, 3), Frame(4, 4)]
DATABASES = {
    "large": "Groups of up to six tiles. They take some seconds to make, once",
    "small": "Groups of up to four tiles. They are ready at once, but are weaker",
}


def shuffled(layout: PuzzleLayout) -> PuzzleLayout:
    return shuffling.shuffled(layout, any_seed(), shuffling.usual_depth(layout.frame))


def rules(editor: Editor) -> tuple[str, list[Item]]:
    def item(label: str, tip: str, frame: Frame, first: bool) -> Item:
        solved = edits.solved(layout, frame, first)
        ticked = frame == layout.frame and (solved.goal == layout.goal or label == str(frame))
        choose = partial(editor.change, lambda it: it if ticked else shuffled(solved))
        return Item(label, tip, choose, ticked)

    layout = cast(PuzzleLayout, editor.layout)
    items = [Item("Size")]
    for frame in FRAMES:
        tip = f"{frame.boards:,} boards can reach the goal"
        items.append(item(str(frame), tip, frame, not layout.goal[0]))
    items += [Item("Goal"), item("Blank last", "As on the toy", layout.frame, False)]
    items.append(item("Blank first", "As in most textbooks", layout.frame, True))
    if layout.frame.cells > 9:
        items.append(Item("Pattern databases"))
        for size, tip in DATABASES.items():
            choose = partial(editor.search_with, databases=size)
            items.append(Item(size.capitalize(), tip, choose, size == layout.settings.databases))
    return str(layout.frame), items
