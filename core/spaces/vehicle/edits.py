"""Changes to a vehicle's layout. One that would put the vehicle in a wall changes nothing."""

from math import degrees

from core.spaces.grid.layout import GridLayout, GridSettings
from core.spaces.grid.model import Cell
from core.spaces.vehicle.layout import VehicleLayout


def moved(layout: VehicleLayout, flag: str, cell: Cell) -> VehicleLayout:
    made = layout.but(**{flag: cell}) if layout.grid.is_open(cell) else layout
    return made if made.poses_of(flag) else layout


def facing(layout: VehicleLayout, flag: str, heading: float) -> VehicleLayout:
    """Turn a flag to the lattice's heading that is nearest to an angle in radians."""
    controls = layout.settings.controls
    nearest = round(degrees(controls.headings[controls.nearest(heading)]), 1)
    made = layout.searched_with(**{f"{flag}_heading": nearest})
    return made if made.poses_of(flag) else layout


def turned(layout: VehicleLayout, flag: str, way: int) -> VehicleLayout:
    """Turn a flag to the next heading that has room, anticlockwise for a `way` of 1."""
    headings = layout.settings.controls.headings
    now = layout.node_of(flag) % layout.ground.slots
    for notches in range(now < len(headings), len(headings)):
        made = facing(layout, flag, headings[(now + way * notches) % len(headings)])
        if made is not layout:
            return made
    return layout


def without_the_car(layout: VehicleLayout) -> GridLayout:
    settings = GridSettings(radius=layout.settings.radius)
    return GridLayout(layout.grid, layout.start, layout.goal, settings, layout.name)
