"""The card that greets a first-time user. Any use of the window behind it closes it."""

from collections.abc import Callable
from functools import partial

import pygame

from game.documents.progress import Progress
from game.theme import BODY, CARD_RADIUS, LARGE, SHADE, SMALL, TITLE
from game.widgets.box import Box
from game.widgets.controls import Look, button
from game.widgets.ui import DEFAULT_BUTTON, ENTER_KEYS, Control, Ui

WORDS = "A*, said “A star”, is how games and maps find the shortest way from one place to another."
CARD, LEARN, PLAY, EXPLORE = "welcome", DEFAULT_BUTTON, "welcome.play", "welcome.explore"
WAYS = (LEARN, PLAY, EXPLORE)
KEYS = (pygame.K_LSHIFT, pygame.K_RSHIFT, *ENTER_KEYS)
"""Those that leave it showing."""


class Welcome:
    def __init__(
        self, progress: Progress, learn: Callable[[], object], play: Callable[[], object]
    ) -> None:
        self.progress, self.learn, self.play = progress, learn, play
        self.showing = False

    def _end(self) -> None:
        self.showing = False
        self.progress.begin()

    def _take(self, way: Callable[[], object]) -> None:
        self._end()
        way()

    def intercept(self, ui: Ui, event: pygame.Event) -> bool:
        """Keep Tab on the card, close it on other input, and return whether the event was used."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_TAB and ui.focus != EXPLORE:
            ui.focus = WAYS[WAYS.index(ui.focus) + 1] if ui.focus in WAYS else LEARN
            return True
        outside = event.type == pygame.MOUSEBUTTONDOWN and ui.hovered not in (CARD, *WAYS)
        if outside or event.type == pygame.DROPFILE or key not in (None, *KEYS):
            self._end()
        return False

    def draw(self, ui: Ui, over: Box) -> None:
        paint, theme = ui.paint, ui.paint.theme
        box = over.centred(min(500, over.w + 16), 208)
        paint.shade(SHADE)
        paint.fill(box, theme.card, CARD_RADIUS, theme.accent, 2)
        ui.add(Control(CARD, box))
        head, rest = box.inset(22, 18).cut_top(28, 6)
        paint.text("Welcome to A* Lab", head, TITLE)
        paint.paragraph(WORDS, rest, BODY, theme.muted)
        ways: tuple[tuple[str, str, str, Callable[[], object]], ...] = (
            (LEARN, "Learn", "Step by step", partial(self._take, self.learn)),
            (PLAY, "Play", "Outwit a robot", partial(self._take, self.play)),
            (EXPLORE, "Explore", "Draw, and watch", self._end),
        )
        places = rest.cut_bottom(72)[0].columns(len(ways), 12)
        for (name, label, under, press), place in zip(ways, places, strict=True):
            words, upper = place.cut_bottom(20, 4)
            look: Look = "primary" if name == LEARN else "plain"
            button(ui, name, upper, label, "", press, look, style=LARGE)
            paint.text(under, words, SMALL, theme.muted, "centre")
