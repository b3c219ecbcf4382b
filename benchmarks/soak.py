"""Hours of a kiosk's show and random visitors, in every space and game, on a simulated clock.

python -m benchmarks.soak [HOURS]
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from core.play.level import GAMES
from core.play.levels import of_game
from core.spaces.table import SPACES
from game.shell import log
from tests.driver import Driver
from tests.visitor import Visitor

MOST_GROWTH = 0.10


def resident_mb() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def visited(scene) -> str | None:
    """Its space or game. A variable in the loop would keep the visitor's whole search alive."""
    if board := getattr(scene, "board", None):
        return board.layout.space
    return (
        game_board.round.level.game if (game_board := getattr(scene, "game_board", None)) else None
    )


def soak(hours: int) -> bool:
    levels = [of_game(game)[0].name for game in GAMES] + ["high-street", "lamplighter"]
    layouts = [space.presets[len(space.presets) > 1] for space in SPACES.values() if space.presets]
    settings = Path(os.environ["ASTAR_LAB_HOME"], "soak.toml")
    settings.write_text(f"playlist = {json.dumps([*levels, *layouts])}")
    app, seen = Driver(["--config", str(settings), "--window", "1366x768"]), set()
    visitor, memory = Visitor(app, seed=8), []
    for hour in range(1, hours + 1):
        while app.clock.now < hour * 3600:
            app.wait(visitor.rng.uniform(30, 400), fps=4)
            for _ in range(visitor.rng.randrange(5, 80)):
                visitor.act()
                seen.add(visited(app.lab.scene))
        app.resize((1366, 768))  # Every reading is of one exhibit, in a window of one size.
        app.wait(app.lab.idle + 1, fps=4)
        while app.lab.scene.index:
            app.wait(1, fps=4)
        memory.append(resident_mb())
        print(f"hour {hour}: {memory[-1]:.1f} MB", flush=True)
    logged = log.path_in(app.app.folders.data)
    growth = max(memory) / memory[0] - 1
    print(f"growth after the first hour: {growth:.1%}")
    print(f"never visited: {', '.join({*SPACES, *GAMES} - seen) or 'nothing'}")
    print(logged.read_text() if logged.exists() else "no error was logged")
    return growth < MOST_GROWTH and not logged.exists() and app.app.running


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", ASTAR_LAB_HOME=home)
        sys.exit(0 if soak(int(sys.argv[1]) if sys.argv[1:] else 40) else 1)
