"""A level that is being made is a layout whose keys name its game. It may not be playable yet."""

from contextlib import suppress
from dataclasses import replace

from core.errors import LabError
from core.files import layout_text
from core.jobs import Job
from core.layout import Layout
from core.play import debrief, levels, scoring
from core.play import level as level_file
from core.play.level import GAMES, Level, check_size, foolable, level_on
from core.play.rivals import rival_of
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import Grid
from core.words import capitalised

SIZES = {"Small": (9, 5), "Medium": (13, 7), "Large": (19, 10)}
RIVALS = {"Flood": "dijkstra", "Dash": "greedy", "Star": "astar"}
USUAL_WALLS = 3


def blank() -> Layout:
    width, height = SIZES["Medium"]
    flags = (0, height // 2), (width - 1, height // 2)
    layout = GridLayout(Grid.empty(width, height), *flags, name="My level")
    return level_on(layout.searched_with(algorithm=RIVALS["Dash"]), "route").as_layout()


def kept(text: str) -> Layout:
    """Return the layout that was kept as this text, or a blank one if it cannot be read."""
    with suppress(LabError):
        return brought(layout_text.read(text).layout())
    return blank()


def brought(layout: Layout) -> Layout:
    """Return any layout as a level, with no note. Raise a `LabError` if no game suits it."""
    suited = [key for key, game in GAMES.items() if layout.space in game.spaces]
    if not suited:
        raise LabError("A level is made of a grid, a small graph, a puzzle or a vehicle.")
    is_level = level_file.is_level(layout)
    level = level_file.read(layout) if is_level else level_on(layout.but(note=""), suited[0])
    check_size(level)
    return replace(level, par=None, beat=None).as_layout()


def changed(layout: Layout, game: str = "", walls: int = 0, clue: str = "") -> Layout:
    """Return a level with another game, number of walls, or clue."""
    level = level_file.read(layout)
    game = game or level.game
    if level.game == "scout" and (clue or game != "scout"):
        layout = layout.searched_with(heuristic=None)
    layout = foolable(layout) if game == "fool" else layout
    walls = walls or level.walls or USUAL_WALLS
    return level_on(layout, game, walls, clue or level.clue).as_layout()


def outlook(layout: Layout) -> tuple[str, bool]:
    """Say how the rival fares on a level as it stands, and whether it can be played."""
    try:
        level = level_file.read(layout)
        if level.game in ("slide", "park"):
            return f"A {layout.space} is changed in Explore.", True
        verdict, name = scoring.judge(level), rival_of(level.rivals_layout).name
    except LabError as error:
        return f"{capitalised(str(error))}.", False
    if level.game == "scout":
        return f"Par is {debrief.looks(layout, round(levels.base_score(level)))}.", True
    takes, best = debrief.cost_of(verdict.robot), debrief.cost_of(verdict.exact)
    more = f"the best way takes {debrief.figure(best)}" if best < takes else "no way is quicker"
    return f"{name} takes {debrief.figure(takes)}, and {more}.", True


def ready(layout: Layout) -> Job[Level]:
    """Return the level with its par, or raise a `LabError` if there is nothing to play for."""
    level = yield from levels.ready(level_file.read(layout))
    if level.walls and level.reaches(levels.base_score(level), level.par or 0):
        raise LabError("No crates were found that raise the score. Allow more, or add some trees.")
    return level
