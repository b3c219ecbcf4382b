"""The bar along the top: the pages, the layout, and the File menu."""

from collections.abc import Callable
from functools import partial

from game.shell.app import App
from game.shell.bindings import COMMANDS, Actions
from game.shell.buttons import command_button, command_item
from game.theme import CONTROL, LABEL, MARGIN, TEXT_SIZES, THEMES, TITLE, TOP_BAR
from game.widgets.controls import tabs
from game.widgets.menu import Item, dropdown, opener

PAGES = {
    "explore": ("Explore", "Edit a layout and watch one search"),
    "race": ("Race", "Several searches side by side"),
    "lessons": ("Lessons", "Learn A* step by step"),
    "play": ("Play", "Games against a robot that searches"),
}
FILE_MENU = {
    "Layout": ("random", "open", "save", "save-as"),
    "Share": ("copy", "paste"),
    "Export": ("png", "svg", "gif", "slides", "export"),
    "Homework": ("worksheets", "mark-class"),
}


def draw(
    app: App, page: str, show_page: Callable[[str], object], title: str, actions: Actions
) -> None:
    ui, paint, theme = app.ui, app.ui.paint, app.ui.paint.theme
    bar = paint.box.cut_top(TOP_BAR)[0]
    paint.fill(bar, theme.card)
    paint.rule(0, bar.bottom, bar.w)
    logo, rest = bar.inset(MARGIN, 0).cut_left(100)
    tab_room = 330 if bar.w > 900 else 270
    paint.text("A* Lab", logo.cut_left(4)[1], TITLE)
    tabs(ui, "page", rest.cut_left(tab_room)[0], [(n, *PAGES[n]) for n in PAGES], page, show_page)
    if "gallery" in actions:
        free = rest.cut_left(tab_room + 6)[1].cut_right(184)[1]
        place = bar.centred(min(max(paint.width(title, LABEL) + 44, 110), 260, free.w), CONTROL)
        place = place._replace(x=max(place.x, free.x))
        tip = f"{COMMANDS['gallery'].tip}. A dot means unsaved changes"
        opener(ui, "layouts", place, title, tip, actions["gallery"])
    row = rest.centred(rest.w, CONTROL).cut_right(178)[0]
    file, helper, view = row.row_of([42, 32, 14], 6, 13)
    dropdown(
        ui, "file", file, "File", "Open, save, share and export", partial(_file_items, actions)
    )
    command_button(ui, "help", helper, actions)
    tip = "Theme, text size, sound, motion, full screen and quit"
    dropdown(ui, "window", view, "", tip, partial(_window_items, app, actions), icon="menu")


def _file_items(actions: Actions) -> list[Item]:
    items = []
    for heading, names in FILE_MENU.items():
        if offered := [command_item(name, actions) for name in names if name in actions]:
            items += [Item(heading), *offered]
    return items


def _window_items(app: App, actions: Actions) -> list[Item]:
    def prefer(name: str, value: str) -> None:
        setattr(app.preferences, name, value)
        app.save_preferences()

    def item(name: str, value: str, label: str, tip: str) -> Item:
        ticked = getattr(app.preferences, name) == value
        return Item(label, tip, partial(prefer, name, value), ticked)

    return [
        Item("Theme"),
        *(item("theme", key, theme.name, "Change the colours") for key, theme in THEMES.items()),
        Item("Text size"),
        *(
            item("text_size", key, key.capitalize(), "Size of text and controls")
            for key in TEXT_SIZES
        ),
        Item("Window"),
        command_item("mute", actions, app.effects.audible),
        command_item("calm", actions, app.preferences.reduce_motion),
        command_item("projector", actions),
        command_item("fullscreen", actions, app.fullscreen),
        command_item("quit", actions),
    ]
