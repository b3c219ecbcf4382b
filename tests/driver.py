"""Uses the app only as a person can: by posting input events and letting time pass."""

import numpy as np
import pygame

from game.cli import launch, parser
from game.shell.redraw import Need

KEYS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class Clock:
    """Stands still during a frame, so that every search finishes, unless it is told to `creep`."""

    def __init__(self):
        self.now, self.creep = 0.0, 0.0

    def __call__(self):
        self.now += self.creep
        return self.now


class Driver:
    def __init__(self, arguments, clock=None):
        self.clock = clock or Clock()
        self.finger = False
        self.app = launch.build(parser.parse(arguments), self.clock)
        pygame.event.clear()
        self.app.frame()

    def destroy(self):
        self.app.window.destroy()

    @property
    def lab(self):
        return self.app.screen

    @property
    def ui(self):
        return self.app.ui

    @property
    def layout(self):
        return self.lab.document.layout

    @property
    def search(self):
        return self.lab.page.search

    @property
    def pane(self):
        """The first of the board's panes that is on screen, if any."""
        board = getattr(getattr(self.lab, "scene", None) or self.lab.page, "board", None)
        panes = board.panes if board else {}
        return next((panes[name] for name in self.ui.controls if name in panes), None)

    @property
    def notice(self):
        return self.app.notices.text

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.app.frame()

    def wait(self, seconds, fps=60):
        for _ in range(round(seconds * fps)):
            self.clock.now += 1 / fps
            self.app.frame()

    def finish_jobs(self):
        while self.app.jobs.tasks:
            self.app.frame()
        self.app.frame()

    def key(self, *chords):
        for chord in chords:
            *held, name = chord.split("+") if chord != "+" else "+"
            fields = {"key": pygame.key.key_code(name), "mod": sum(KEYS[key] for key in held)}
            self.post(pygame.KEYDOWN, **fields)
            self.post(pygame.KEYUP, key=fields["key"], mod=0)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def tap(self, pixel):
        self.down(pixel)
        self.up(pixel)

    def tab_to(self, control):
        for _ in range(2 * len(self.ui.controls)):  # Scrolling can bring more.
            if self.ui.focus == control:
                return
            self.key("tab")
        raise AssertionError(f"Tab never reaches {control}")

    def at(self, target, along=0.5):
        """The pixel of a cell; of a control, by name; or of a graph's "@node" or "@one/other"."""
        scene = getattr(self.lab, "scene", None) or getattr(self.lab, "page", None)
        is_node = isinstance(target, str) and target.startswith("@")
        if (game := getattr(scene, "game_board", None)) and (
            is_node or not isinstance(target, str)
        ):
            centre = game.area.centre(target[1:] if is_node else target)
            return tuple(int(each * self.ui.paint.scale) for each in centre)
        if is_node:
            view = self.pane.plot.view
            x, y = np.mean([view.point(name) for name in target[1:].split("/")], axis=0)
            return int(x * self.ui.paint.scale), int(y * self.ui.paint.scale)
        if isinstance(target, str):
            box, scale = self.ui.controls[target].box, self.ui.paint.scale
            return int((box.x + box.w * along) * scale), int(box.cy * scale)
        return tuple(map(int, self.pane.view.centre(target)))

    def move(self, pixel, held=0):
        buttons = tuple(int(held == button) for button in (1, 2, 3))
        self.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=buttons)

    def down(self, pixel, button=1):
        self.move(pixel)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button, touch=self.finger)

    def up(self, pixel, button=1):
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)

    def click(self, *targets, along=0.5):
        for target in targets:
            self.tap(self.at(target, along))

    def drag(self, *cells, button=1):
        pixels = [self.at(cell) for cell in cells]
        self.down(pixels[0], button)
        for pixel in pixels[1:]:
            self.move(pixel, button)
        self.up(pixels[-1], button)

    def scroll(self, control, notches):
        self.move(self.at(control))
        self.post(pygame.MOUSEWHEEL, y=notches)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def resize(self, size):
        self.app.window.size = size
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def colour(self, cell):
        """Near the cell's corner, clear of the path and of marks."""
        (x, y), size = self.at(cell), self.pane.view.scale
        return tuple(self.app.window.get_surface().get_at((x - size * 0.3, y - size * 0.22)))[:3]

    def words(self):
        """Every line of text on screen."""
        seen = []
        draw, batch = type(self.ui.paint).text, type(self.ui.paint).lines

        def spy(paint, text, *rest, **options):
            seen.append(text)
            return draw(paint, text, *rest, **options)

        def spy_on_many(paint, lines):
            seen.extend(line.text for line in lines if line.text)
            batch(paint, lines)

        type(self.ui.paint).text, type(self.ui.paint).lines = spy, spy_on_many
        try:
            self.app.redraw.ask(Need.WHOLE)
            self.app.frame()
        finally:
            type(self.ui.paint).text, type(self.ui.paint).lines = draw, batch
        return seen

    def says(self, words):
        return words in " ".join(self.words())

    def screenshot(self, path):
        pygame.image.save(self.app.window.get_surface(), path)
