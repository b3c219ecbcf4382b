"""The sliders and the rules that only a vehicle has."""

from functools import partial
from typing import cast

from core.spaces.vehicle import edits
from core.spaces.vehicle.layout import NEVER, VehicleLayout
from core.spaces.vehicle.text import FIRST_CAR
from game.documents.editor import Editor
from game.spaces.grid.robot import Dial, radius_item
from game.widgets.menu import Item

REVERSING = {
    1.0: ("Costs the same", "A cell backwards costs 1"),
    2.0: ("Costs double", "A cell backwards costs 2"),
    5.0: ("Costs five times", "A cell backwards costs 5"),
    NEVER: ("Never", "There is no reverse gear"),
}


def dials(layout: VehicleLayout) -> list[Dial]:
    """Return the sliders for the turning radius and the body, in half cells."""
    own, body, found = layout.settings, layout.body, []
    notches = min(max(min(layout.grid.width, layout.grid.height), 20), 60)

    def steered(radius: float) -> VehicleLayout:
        return layout.searched_with(turning_radius=radius)

    def sized(side: str, cells: float) -> VehicleLayout:
        return layout.searched_with(body=body._replace(**{side: cells}))

    if own.turning_radius:
        tip = "The radius of the tightest curve, in cells"
        found.append(Dial("Turning radius", tip, own.turning_radius, steered, 1, 0.5, notches))
    for side, cells in body._asdict().items() if own.body else ():
        words, most = (
            (side.capitalize(), f"The body's {side}, in cells"),
            notches // (1 + (side == "width")),
        )
        found.append(Dial(*words, cells, partial(sized, side), 0.5, 0.5, most))
    return found


def rules(editor: Editor) -> list[Item]:
    layout = cast(VehicleLayout, editor.layout)
    own, change = layout.settings, editor.search_with
    items = [Item("Backing up")]
    for factor, words in REVERSING.items():
        items.append(Item(*words, partial(change, reverse=factor), own.reverse == factor))
    switch = partial(change, body=None if own.body else FIRST_CAR.body)
    items += [
        Item("The vehicle"),
        Item("Size and steering…", "Show their sliders", partial(setattr, editor, "tool", "start")),
        Item("It has a body", "Without one it is a point", switch, bool(own.body)),
    ]
    any_way = own.goal_heading is None
    park = partial(editor.change, lambda it: edits.turned(it, "goal", 1))
    free = park if any_way else partial(change, goal_heading=None)
    items += [
        radius_item(editor, "It keeps a margin"),
        Item("It may park facing any way", "The goal has no heading", free, any_way),
    ]
    return items
