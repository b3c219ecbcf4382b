"""The puzzle's menu of sizes and goals, and its dialogs for a position and a shuffle."""

import random
from collections.abc import Callable, Mapping
from functools import partial
from typing import cast

from core.errors import LabError
from core.spaces import values
from core.spaces.puzzle import edits, shuffling, text
from core.spaces.puzzle.frame import Frame
from core.spaces.puzzle.layout import PuzzleLayout
from game.documents.editor import Editor
from game.spaces.editing import sentence
from game.theme import CONTROL
from game.widgets.dialog import Dialog, labelled
from game.widgets.field import Field
from game.widgets.menu import Item
from game.widgets.ui import Ui

FRAMES = [Frame(2, 2), Frame(3, 2), Frame(3, 3), Frame(4, 3), Frame(4, 4)]
DATABASES = {
    "large": "Groups of up to six tiles. They take some seconds to make, once",
    "small": "Groups of up to four tiles. They are ready at once, but are weaker",
}


class Form(Dialog):
    def __init__(
        self, ui: Ui, title: str, about: str, texts: Mapping[str, str], use: Callable[..., object]
    ) -> None:
        super().__init__(ui)
        self.title, self.about, self.use = title, about, use
        self.fields = {label: Field(words) for label, words in texts.items()}
        self.first_focus = next(iter(texts)).lower()

    def _use(self) -> None:
        try:
            self.use(*(field.text for field in self.fields.values()))
        except LabError as error:
            raise LabError(sentence(error)) from error

    def draw(self, ui: Ui) -> None:
        use = partial(self.attempt, self._use)
        rest = self.frame(ui, ui.paint.box.centred(500, 236), self.title)
        for label, field in self.fields.items():
            place, rest = labelled(ui, rest, label)
            field.draw(ui, label.lower(), place, self.about, use)
        row, rest = rest.cut_bottom(CONTROL, 6)
        self.show_fault(ui, rest, self.about)
        self.buttons(ui, row, ("Use it", self.title, use))


def any_seed() -> int:
    return random.randrange(1, 100_000)


def shuffle(ui: Ui, editor: Editor) -> None:
    def use(depth: str, seed: str) -> None:
        moves = values.whole("the depth", depth, shuffling.DEEPEST)
        editor.change(partial(shuffling.shuffled, seed=values.seed("the seed", seed), depth=moves))

    frame = cast(PuzzleLayout, editor.layout).frame
    about = "The depth is in moves from the goal. The same seed always gives the same board."
    texts = {"Depth": str(shuffling.usual_depth(frame)), "Seed": str(any_seed())}
    Form(ui, "Shuffle from a seed", about, texts, use).open()


def position(ui: Ui, editor: Editor) -> None:
    def use(board: str, goal: str) -> None:
        frame, start = text.typed("the board", board, layout.frame)
        if frame != layout.frame and goal == texts["Goal"]:
            goal = " ".join(map(str, edits.solved(layout, frame, not layout.goal[0]).goal))
        goal_frame, target = text.typed("the goal", goal, frame)
        if goal_frame != frame:
            raise LabError(f"the board is {frame}, but the goal is {goal_frame}")
        sized = layout if frame == layout.frame else edits.solved(layout, frame, False)
        editor.history.change(edits.with_tiles(sized, start, target))

    layout = cast(PuzzleLayout, editor.layout)
    about = "The tiles in reading order, with _ or 0 for the blank. A / ends a row."
    texts = {"Board": layout.label(layout.start), "Goal": layout.label(layout.goal)}
    Form(ui, "Type a position", about, texts, use).open()


def shuffled(layout: PuzzleLayout) -> PuzzleLayout:
    return shuffling.shuffled(layout, any_seed(), shuffling.usual_depth(layout.frame))


def rules(editor: Editor) -> list[Item]:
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
    return items
