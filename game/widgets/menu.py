"""Drop-down menus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from game.theme import CONTROL_RADIUS, LABEL, SMALL, Type, mix
from game.widgets.box import Box
from game.widgets.controls import beside, button
from game.widgets.scroll import scrolling
from game.widgets.ui import Control, Ui

ROW = 28


@dataclass(frozen=True)
class Item:
    """An item with no tip is a heading. One with a tip but no `choose` is greyed out."""

    label: str
    tip: str = ""
    choose: Callable[[], object] | None = None
    ticked: bool = False
    key: str = ""


@dataclass
class Menu:
    anchor: Box
    items: Sequence[Item]

    def name(self, index: int) -> str:
        label = self.items[index].label
        repeated = any(item.label == label for item in self.items[:index])
        return f"menu.{label}.{index}" if repeated else f"menu.{label}"

    def dismiss(self) -> None:
        """Nothing was chosen, so there is nothing to undo."""

    def draw(self, ui: Ui) -> None:
        paint, theme = ui.paint, ui.paint.theme
        ui.add(Control("outside", paint.box, press=ui.dismiss))
        widest = max(paint.width(f"{item.label}    {item.key}", LABEL) for item in self.items)
        room = max(self.anchor.y, paint.box.h - self.anchor.bottom) - 14
        height = len(self.items) * ROW
        width = min(max(widest + 56, self.anchor.w), 420)
        box = beside(self.anchor, width, min(height + 12, room), paint.box)
        paint.fill(box, theme.card, CONTROL_RADIUS, mix(theme.line, theme.muted, 0.4))
        ui.add(Control("menu", box))
        with scrolling(ui, "menu.list", box.inset(4, 6), height) as area:
            for index, row in enumerate(area.rows(len(self.items))):
                item, name = self.items[index], self.name(index)
                if not item.tip:
                    paint.text(item.label, row.inset(8, 0), SMALL.strong, theme.muted)
                    continue
                if item.choose and name in (ui.hovered, ui.focus):
                    paint.fill(row, theme.selected, 5)
                if item.ticked:
                    paint.icon("tick", row.x + 15, row.cy, 15, theme.accent)
                words = row.cut_left(30)[1].cut_right(10)[1]
                paint.text(item.label, words, LABEL, theme.ink if item.choose else theme.muted)
                paint.text(item.key, words, SMALL, theme.muted, "right")
                press = ui.closing(self, item.choose) if item.choose else None
                ui.add(Control(name, row, item.tip, press))


def open_menu(ui: Ui, anchor: Box, items: Callable[[], Sequence[Item]]) -> None:
    menu = Menu(anchor, items())
    usable = [index for index, item in enumerate(menu.items) if item.choose]
    first = min(usable, key=lambda index: not menu.items[index].ticked, default=0)
    ui.scrolled["menu.list"] = 0
    ui.open(menu, menu.name(first) if ui.focus else None)


def dropdown(
    ui: Ui,
    name: str,
    box: Box,
    label: str,
    tip: str,
    items: Callable[[], Sequence[Item]],
    style: Type = LABEL,
    icon: str = "",
) -> None:
    """Draw a button that opens a menu. `items` is called only when the menu opens."""
    drop = partial(open_menu, ui, box, items)
    if icon:
        button(ui, name, box, "", tip, drop, icon=icon)
    else:
        opener(ui, name, box, label, tip, drop, style)


def opener(
    ui: Ui,
    name: str,
    box: Box,
    label: str,
    tip: str,
    press: Callable[[], object] | None,
    style: Type = LABEL,
) -> None:
    """Draw a button with an arrow, which shows that choices follow."""
    button(ui, name, box, "", tip, press)
    inset = min(11, max(5, (box.w - ui.paint.width(label, style) - 16) / 2))
    arrow, words = box.inset(inset, 0).cut_right(12, 2)
    ui.paint.text(label, words, style)
    ui.paint.icon("down", arrow.cx, arrow.cy, 16, ui.paint.theme.muted)
