"""The keys of the page that is on, or all of them, from the table that makes them work."""

from collections.abc import Container

from core import kernels
from game import __version__
from game.spaces.table import COMMANDS, GROUPS
from game.theme import CONTROL, LABEL, SMALL, TINY
from game.widgets.controls import button
from game.widgets.dialog import Dialog
from game.widgets.scroll import scrolling
from game.widgets.ui import Ui

LINE = 19
POINTER = [
    ("Drag", "Use the tool, or move a flag", "start"),
    ("Right drag", "Erase", "wall"),
    ("Shift+drag", "Draw a straight line", "wall"),
    *(("Shift+click", "With Goal: add or remove one", tool) for tool in ("wall", "node")),
    ("Wheel", "Zoom at the pointer", "zoom-in"),
    ("Touch, hold", "On a button: say what it does", "help"),
    ("Drop a file", "Open it", "open"),
    ("Tab, Enter", "Move between controls, press one", "help"),
    ("Arrows, Enter", "With the focus on it: work on the layout", "undo"),
    ("Shift+arrow", "Move a node", "node"),
    ("Shift+arrow", "Move the selected cells", "select"),
    ("Esc", "Close a menu or a dialog", "help"),
]
"""Each gesture is listed wherever the command named in its row is offered."""

Section = tuple[str, list[tuple[str, str]]]


def sections(offered: Container[str]) -> list[Section]:
    listed = {}
    for title, group in GROUPS.items():
        whole = title == "Select" and "select" in offered  # Most wait for a selection.
        keyed = {n: c for n, c in group.items() if c.keys and (whole or n in offered)}
        listed[title] = [(c.shortcut, c.help) for n, c in keyed.items() if not n.startswith("row")]
        if rows := [c.shortcut for name, c in keyed.items() if name.startswith("row")]:
            listed[title].append((f"{rows[0]} to {rows[-1]}", "Show a row of the table"))
    listed["Pointer and focus"] = [(how, what) for how, what, name in POINTER if name in offered]
    return [section for section in listed.items() if section[1]]


def _lines(half: list[Section]) -> float:
    return sum(len(rows) + 1.4 for _, rows in half)


class HelpDialog(Dialog):
    first_focus = "dialog.cancel"

    def __init__(self, ui: Ui, offered: Container[str]) -> None:
        super().__init__(ui)
        self.offered, self.everything = offered, False

    def _switch(self) -> None:
        self.everything = not self.everything
        self.ui.scrolled.pop("help", None)

    def draw(self, ui: Ui) -> None:
        paint, theme = ui.paint, ui.paint.theme
        listed = sections(COMMANDS if self.everything else self.offered)
        cuts = [(listed[:cut], listed[cut:]) for cut in range(len(listed))]
        halves = min(cuts, key=lambda pair: max(map(_lines, pair)))
        height = LINE * max(map(_lines, halves))
        box = paint.box.centred(880, height + 126).within(paint.box.inset(8))
        heading = "Keys and pointer" + ("" if self.everything else " on this page")
        foot, inside = self.frame(ui, box, heading).cut_bottom(CONTROL, 8)
        with scrolling(ui, "help", inside, height, "The keys. The arrow keys scroll") as area:
            for half, column in zip(halves, area.columns(2, 16), strict=True):
                for title, rows in half:
                    head, column = column.cut_top(LINE)
                    paint.text(title, head, LABEL.strong, theme.accent)
                    for key, words in rows:
                        line, column = column.cut_top(LINE)
                        left, right = line.cut_left(92)
                        paint.text(key, left, SMALL.strong)
                        paint.text(words, right, SMALL if box.w > 850 else TINY)
                    column = column.cut_top(LINE * 0.4)[1]
        switch, foot = foot.cut_left(110, 12)
        label = "Only this page" if self.everything else "Every key"
        button(ui, "help.switch", switch, label, "This page's keys, or every page's", self._switch)
        rest = self.buttons(ui, foot, None, "Close")
        slow = "" if kernels.are_built() else f" was not compiled. {kernels.NOT_BUILT}"
        paint.caption("", f"A* Lab {__version__}{slow}", rest, SMALL)
