"""Plays the games through the driver, with the moves that reach each level's par."""

from core.play import levels, moves, parking


def board_of(app):
    return (getattr(app.lab, "scene", None) or app.lab.page).game_board


def round_of(app):
    return board_of(app).round


def recorded(level):
    """A puzzle's tiles, a car's nodes, a chase's drops, or any other level's places."""
    typed = levels.record()[level.name]["moves"]
    if level.game == "slide":
        return [*map(int, typed.split())]
    if level.game == "park":
        return parking.read(level.vehicle, [typed])[1:]
    return moves.read([typed]) if level.game == "chase" else moves.places(level, [typed])


def pixel_of(app, move):
    """The pixel of a tile, a cell, or a graph's place."""
    if isinstance(move, int):
        if round_of(app).level.game == "park":
            middle = board_of(app).knob(next(c for c in round_of(app).choices if c.node == move))
        else:
            middle = board_of(app).area.middle(round_of(app).board.index(move))
        return tuple(int(each * app.ui.paint.scale) for each in middle)
    return app.at(f"@{move}" if isinstance(move, str) else move)


def touch(app, *played):
    for move in played:
        app.tap(pixel_of(app, move))


def make_the_best_moves(app):
    """Stop short of the main button, where the game has one."""
    level = round_of(app).level
    if level.game == "chase":
        for steps, cell in recorded(level):
            app.key(*"t" * (steps - round_of(app).chase.steps))
            app.click(cell)
    elif level.game == "route" and level.any_layout.space == "grid":
        app.drag(*recorded(level))
    else:
        touch(app, *recorded(level))


def watch(app):
    """Let time pass, until the result is up and its stars have landed."""
    for _ in range(240):
        if round_of(app).phase == "result" and not round_of(app).is_busy:
            return
        app.wait(0.25, fps=4)
    raise AssertionError("the round never ends")


def win(app):
    make_the_best_moves(app)
    if round_of(app).phase == "moves":
        app.click("main")
    watch(app)


def scroll_to(app, name):
    """Bring a level into sight in All games, and return the name of its control."""
    app.key("a")
    app.scroll("games", 999)
    while (control := app.ui.controls.get(f"level.{name}")) is None or control.box.h < 20:
        before = app.ui.scrolled["games"]
        app.scroll("games", -6)
        assert app.ui.scrolled["games"] > before, f"All games has no {name}"
    return f"level.{name}"


def pick(app, name):
    app.click(scroll_to(app, name))
