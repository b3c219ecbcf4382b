"""A vehicle as a game: the car on an island, and a knob at the end of each move that it has."""

from math import cos, dist, sin

import numpy as np
import pygame

from core.play import parking
from core.play.level import Level, check_size
from core.spaces.vehicle import paths
from core.spaces.vehicle.curves import Pose
from core.spaces.vehicle.edits import without_the_car
from game.play import art, scenery
from game.play.areas import Area, area_of
from game.play.park import MOVE_SECONDS, Choice, ParkRound
from game.play.theme import FOX, GOLD, NIGHT, RIVALS
from game.shell.effects import Effects
from game.spaces.picture import picture_of
from game.spaces.vehicle.drawing import Scene, view_of
from game.theme import FINGER, WHITE, Colour
from game.widgets.box import Box, Point
from game.widgets.icons import icon
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Control, Ui

TIP = "Arrow keys choose, and Enter drives"
KNOB = 13
"""A knob has this radius. It stands where the move would bring the car's nose, or its tail."""


def _scene(paint: Painter, room: Box, area: Area, level: Level) -> Scene:
    return Scene(paint, view_of(room, area.box[:2], area.size), level.vehicle)


class ParkBoard:
    area: Area
    scene: Scene

    def __init__(self, level: Level, effects: Effects, name: str) -> None:
        check_size(level)
        self.round, self.name, self.locked = ParkRound(level, effects), name, False
        self._ground, self._backdrop = without_the_car(level.vehicle), scenery.Backdrop()
        self._is_backward, self._aside = False, 0
        """The keyboard has chosen this gear, and the move so far to the right of the middle."""

    def knob(self, choice: Choice) -> Point:
        (x, y, heading), length = choice.poses[-1], self.round.layout.body.length
        reach = length / 2 * (-1 if choice.is_backward else 1)
        return self.scene.view.point_at((x + reach * cos(heading), y - reach * sin(heading)))

    def _choice_at(self, point: Point) -> Choice | None:
        nearest = min(self.round.choices, key=lambda it: dist(self.knob(it), point), default=None)
        return nearest if nearest and dist(self.knob(nearest), point) <= FINGER else None

    def _chosen(self) -> Choice | None:
        own = [it for it in self.round.choices if it.is_backward == self._is_backward]
        middle = len(own) // 2
        self._aside = min(max(self._aside, -middle), len(own) - 1 - middle)
        return own[middle + self._aside] if own else None

    def _use(self, choice: Choice | None) -> None:
        if self.round.phase != "moves":
            self.round.skip()
        elif choice:
            self.round.press(choice)

    def _grab(self, point: Point, button: int) -> None:
        if button == pygame.BUTTON_LEFT:
            self._use(self._choice_at(point))

    def _key(self, event: pygame.Event) -> bool:
        if event.key in ARROWS:
            aside, gear = ARROWS[event.key]
            self._aside, self._is_backward = (
                self._aside + aside,
                gear > 0 if gear else self._is_backward,
            )
        elif event.key in ENTER_KEYS:
            self._use(self._chosen())
        return event.key in (*ARROWS, *ENTER_KEYS)

    def draw(self, ui: Ui, window: Box, room: Box) -> None:
        """Fill a box with the sea, and put the island in a room within it."""
        paint, round_ = ui.paint, self.round
        scenery.sea(paint, window, room.inset(room.w * 0.07, 0))
        self.area = self._backdrop.draw(paint, room, self._ground, scenery.look_of(round_.level))
        self.scene = scene = _scene(paint, room, self.area, round_.level)
        if round_.phase == "thought":
            scene.search(picture_of(round_.verdict.robot))
            return
        scene.parking_place()
        if round_.phase == "moves" or not round_.spent:
            self._draw_moves(ui)
        else:
            rival, fox = round_.rival, round_.fox
            name, mood = round_.character.name, rival.mood if rival else "calm"
            ways = (
                (round_.rivals_nodes, RIVALS[name], name.lower(), mood),
                (round_.nodes, FOX, "fox", fox.mood if fox else "calm"),
            )
            for nodes, colour, _, _ in ways:
                scene.route(paths.poses_along(round_.layout, nodes), colour, 4)
            for nodes, colour, driver, mood in ways:
                self._draw_car(paint, nodes, self._share(nodes), colour, driver, mood)
        if not self.locked:
            ui.add(Control(self.name, room, TIP, None, self._grab, self._key, quiet=True))

    def _share(self, nodes: list[int]) -> float:
        """Return how far along its way a car is. Backing up is slower, as it costs more."""
        layout, problem = self.round.layout, self.round.problem
        costs = [parking.cost_of(layout, nodes[: count + 1]) for count in range(len(nodes))]
        steps = map(problem.step_between, nodes, nodes[1:])
        gone = np.cumsum([0, *(problem.lattice.moves[step.move].length for step in steps)])
        return float(np.interp(self.round.spent, costs, gone / max(gone[-1], 1e-9)))

    def _draw_car(
        self, paint: Painter, nodes: list[int], share: float, colour: Colour, who: str, mood: str
    ) -> None:
        pose = self.scene.drive(paths.poses_along(self.round.layout, nodes), share, colour)
        size = max(self.round.layout.body.width * self.area.size * 0.8, 30)
        art.stand(paint, who, self.scene.view.point_at(pose[:2]), size, mood)

    def _draw_moves(self, ui: Ui) -> None:
        paint, round_, scene = ui.paint, self.round, self.scene
        scene.route(paths.poses_along(round_.layout, round_.nodes), FOX, 4)
        share = round_.progress("move", MOVE_SECONDS)
        is_free = share == 1 and round_.phase == "moves" and not self.locked
        pointer = ui.pointer if ui.hovered == self.name and not ui.layers else None
        pointed = self._chosen() if ui.focus == self.name else pointer and self._choice_at(pointer)
        if pointed and is_free:
            colour = paint.theme.warning if pointed.node is None else NIGHT
            scene.route(pointed.poses, colour, 3)
            scene.outline(Pose(*pointed.poses[-1]), colour)
        self._draw_car(paint, round_.nodes[-2:], share, FOX, "fox", "calm")
        for choice in round_.choices * is_free:
            is_pointed = pointed and np.array_equal(pointed.poses, choice.poses)
            x, y = self.knob(choice)
            if choice.node is None:
                if is_pointed or self.area.box.holds((x, y)):
                    paint.dot(x, y, 10 if is_pointed else 8, paint.theme.card)
                    paint.icon("close", x, y, 22 if is_pointed else 18, paint.theme.warning)
                continue
            radius, parks = KNOB + 3 * bool(is_pointed), choice.node == round_.problem.goal
            paint.dot(x, y, radius + 2, NIGHT)
            paint.dot(x, y, radius, GOLD if parks else WHITE)
            turn = 180 * choice.is_backward - round(np.degrees(choice.poses[-1, 2]))
            paint.centre(icon("up", paint.pixels(1.5 * radius), NIGHT, (turn + 90) % 360), x, y)


def thumbnail(paint: Painter, box: Box, level: Level) -> None:
    area = area_of(paint, box, without_the_car(level.vehicle))
    scenery.island(paint, area, scenery.look_of(level))
    (scene := _scene(paint, box, area, level)).parking_place()
    scene.vehicle(scene.pose_of("start"), FOX)
