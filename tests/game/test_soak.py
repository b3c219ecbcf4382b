"""A short, seeded version of `python -m benchmarks.soak`, for every scene."""

import pytest

from game.shell import log
from tests.visitor import Visitor

SCENES = {
    "explore": ["walls"],
    "race": ["u-trap"],
    "lessons": ["lesson", "by-hand"],
    "kiosk": ["--kiosk", "--idle", "0.5"],
    "kiosk games": ["--kiosk"],
    "play": ["play", "narrow-gate"],
    "play chase": ["play", "city-blocks"],
    "play map": ["play"],
    "play in the fog": ["play", "two-clues"],
    "play on streets": ["play", "rush-hour"],
    "explore graph": ["romania"],
    "race graph": ["second-thoughts", "--revisit", "always"],
    "lessons graph": ["lesson", "graphs"],
    "explore roads": ["riverside"],
    "race roads": ["riverside", "--algorithm", "ch"],
    "explore hierarchy": ["romania", "--algorithm", "ch"],
    "kiosk roads": ["--kiosk", "riverside"],
    "kiosk graph": ["--kiosk", "tunnel"],
    "explore puzzle": ["hardest-eight", "--algorithm", "ida"],
    "race puzzles": ["fifteen-puzzle"],
    "play puzzle": ["play", "make-way"],
    "explore polygons": ["narrow-squeeze"],
    "race meshes": ["courtyard"],
    "explore vehicle": ["reverse-in"],
    "race vehicles": ["parallel-parking"],
    "explore robot": ["u-trap", "--turn-cost", "2", "--moves", "8"],
    "play parking": ["play", "tight-spot"],
}


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
def test_random_visitors_cause_no_error(launch, scene):
    app = launch(*SCENES[scene], size=(1024, 640))
    app.clock.creep = 0.0002
    visitor, scene = Visitor(app, seed=len(scene)), scene.split()[0]
    for _ in range(150):
        if scene != "kiosk" and app.lab.page_name != scene and not app.ui.layers:
            tab = f"page.{scene}"  # A level hides the tabs, and Backspace leaves it.
            app.click(tab) if tab in app.ui.controls else app.key("backspace")
        visitor.act()
    assert not log.path_in(app.app.folders.data).exists()
    assert scene != "kiosk" or app.app.running
