"""The commands `play` and `score`."""

import json
from argparse import Namespace
from dataclasses import replace

from core.jobs import finish
from core.play import debrief, levels, moves
from core.search.cost import counted
from core.words import printable
from game.cli import launch, reading


def _plain(value: float | None) -> float | None:
    """Return a whole number as an int, so that JSON has no decimal point in it."""
    return int(value) if value is not None and value == int(value) else value


def play(options: Namespace) -> int:
    if not (options.list or options.json):
        return launch.window(options)
    if options.layout:
        level = finish(levels.opened(reading.layout(options)))
        listed = [replace(level, name=level.name or printable(level.title))]
    else:
        listed = [finish(levels.ready(level)) for level in levels.shipped().values()]
    if options.json:
        rows = [
            {"name": each.name, "game": each.game, "walls": each.walls, "par": _plain(each.par)}
            | {"proven": each.standing == "best possible"}
            for each in listed
        ]
        print(json.dumps(rows))
        return 0
    print(f"{'name':<20}{'game':<9}{'walls':>5}{'par':>8}")
    for each in listed:
        par = debrief.figure(each.par or 0)
        print(f"{each.name:<20}{each.game:<9}{each.walls or '':>5}{par:>8}  {each.standing}")
    return 0


def score(options: Namespace) -> int:
    level = finish(levels.opened(reading.layout(options)))
    result, stars = moves.played(level, options.nodes)
    if options.json:
        print(json.dumps({"score": _plain(result), "par": _plain(level.par), "stars": stars}))
    else:
        par = f"{level.standing} {debrief.figure(level.par or 0)}"
        print(f"Score {debrief.figure(result)}, {par}: {counted(stars, 'star')}.")
    return 0
