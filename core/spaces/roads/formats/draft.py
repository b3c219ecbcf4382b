"""A network as it was read, before it is known to have its flags."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from core.errors import LabError, quoted
from core.jobs import finish
from core.layout import Layout
from core.search.cost import INFINITE
from core.spaces import values
from core.spaces.draft import Draft
from core.spaces.roads.layout import RoadLayout, RoadSettings
from core.spaces.roads.network import Floats, great_circle, on_the_globe, straight
from core.spaces.roads.problem import costs_to_goal

FAR, TOO_FAR = 200, 5000
"""A place that is moved over `FAR` metres is reported, and over `TOO_FAR` suggests a slip."""
FLAGS = ("start", "goal")
DEGREES = r"([-+]?\d{1,3}(?:\.\d*)?)"

Where = int | tuple[float, float]
"""A place is given as a node's id, or as a latitude and a longitude."""


def where(key: str, text: str) -> Where:
    if whole := re.fullmatch(r"(-?\d{1,18})(?:\.0)?", text.strip()):  # Pandas adds the .0.
        return int(whole[1])
    found = re.fullmatch(rf"\(?{DEGREES}°? *[,;] *{DEGREES}°?\)?", text.strip())
    if not found or abs(float(found[1])) > 90 or abs(float(found[2])) > 180:
        form = "a node's id, or LAT,LON such as 41.15,-8.61"
        raise LabError(f"{key} must be {form}, not {quoted(text)}")
    return float(found[1]), float(found[2])


def several(key: str, text: str) -> tuple[Where, ...]:
    words = text.split() if "." in text else text.replace(",", " ").split()
    return values.landmarks(key, words, where)


@dataclass
class RoadDraft(Draft):
    space = RoadLayout.space
    layout_type = RoadLayout
    settings_type = RoadSettings

    _moved: str = ""
    """This is the warning about the places of the last layout that was made."""

    def layout(self, options: Mapping[str, Any] | None = None, place: bool = False) -> Layout:
        """Return the layout, with a flag at LAT,LON on the nearest well-connected node.

        If that is far, and a route joins the very nearest nodes, such as on an island, they serve.
        """
        made = cast(RoadLayout, super().layout(options, place))
        said, network = {**self.keys, **(options or {})}, made.roads.network
        flags = {key: _spot(said[key]) for key in FLAGS if isinstance(said.get(key), tuple)}

        def away(spot: Floats, node_id: int) -> float:
            return float(great_circle(straight(spot, network.places[made.roads.node(node_id)])))

        is_far = any(away(spot, getattr(made, flag)) > FAR for flag, spot in flags.items())
        ends = [made.roads.node(made.start), made.roads.node(made.goal)]
        if is_far or (flags and not network.main_component[ends].all()):
            nearest = {key: made.roads.place(network.nearest(at)) for key, at in flags.items()}
            trip = made.but(**nearest)
            if finish(costs_to_goal(trip))[trip.roads.node(trip.start)] < INFINITE:
                made = trip
        moves = [(flag, away(spot, getattr(made, flag))) for flag, spot in flags.items()]
        for given, node_id in zip(said.get("landmarks", ()), made.settings.landmarks, strict=True):
            moves += [("landmark", away(_spot(given), node_id))] if isinstance(given, tuple) else []
        self._report([move for move in moves if move[1] > FAR])
        return made

    def _report(self, moves: Sequence[tuple[str, float]]) -> None:
        """Warn of all the moved places at once, because the window has room for one warning."""
        self.warnings[:] = [warning for warning in self.warnings if warning != self._moved]
        if moves:
            told = " and ".join(f"the {what} was moved {_length(far)}" for what, far in moves)
            slip = "; the latitude comes first" * any(far > TOO_FAR for _, far in moves)
            self._moved = f"{self.source}: {told} to reach a connected road{slip}"
            self.warnings.insert(0, self._moved)

    def locate(self, what: str, place: Where) -> int:
        if isinstance(place, int):
            if place not in self.ground:
                raise LabError(f"the {what} {place} is not a node of a drivable road")
            return place
        if not (network := self.ground.network).is_to_scale:
            raise LabError(f"the {what} must be a node's id, since this file gives no places")
        return int(self.ground.place(network.nearest(_spot(place), network.main_component)))

    def default_flags(self) -> Mapping[str, int]:
        """Return a start and a goal on either side of the middle, well inside the network."""
        nodes = np.flatnonzero(self.ground.network.main_component)
        points = self.ground.network.points[nodes]
        aims = np.quantile(points[:: len(points) // 5000 + 1], (0.25, 0.75), axis=0)
        start, goal = (nodes[np.abs(points - aim).sum(1).argmin()] for aim in aims)
        return {"start": self.ground.place(start), "goal": self.ground.place(goal)}

    def missing(self, flag: str) -> LabError:
        return LabError(f"{self.source} has no {flag}: give --{flag} with a node's id, or LAT,LON")


def _spot(degrees: tuple[float, float]) -> Floats:
    return np.asarray(on_the_globe(np.array([degrees]))[0])


def _length(metres: float) -> str:
    return f"{metres:.0f} m" if metres < 999.5 else f"{metres / 1000:,.1f} km"
