"""One search on a board, with what pointing at it reveals."""

import numpy as np

from game.activities.live_search import LiveSearch
from game.spaces.board import Board, Pane
from game.spaces.picture import LONGEST_TRAIL, Layers, Picture, picture_of
from game.theme import LABEL, PAD
from game.views import inspector, legend
from game.widgets.box import Box
from game.widgets.controls import focus_ring
from game.widgets.ui import Ui


def picture(search: LiveSearch, show: Layers) -> Picture:
    made = picture_of(search.run, show)
    if (
        show.shortest
        and len(made.path)
        and made.current is None
        and (shorter := search.shorter_path)
    ):
        made.rival = shorter.nodes
    return made


def draw(
    ui: Ui,
    box: Box,
    board: Board,
    shown: Picture,
    name: str = "board",
    linked: int | None = None,
    inspect: bool = True,
) -> Pane:
    """Draw a pane that takes input, and return it.

    `linked` is a node of the search that is pointed at from elsewhere. Unless `inspect` is false,
    the node that is pointed at shows its route and its values.
    """
    pane, run, ground, place = (
        board.pane(name),
        shown.run if inspect else None,
        shown.layout.ground,
        None,
    )
    if run and linked is not None:
        place = ground.place(run.moment(run.state).base(linked))
        shown.rings.append((place, "accent"))
    pane.place(ui.paint, box, shown)
    pane.follow(ui, shown)
    place = pane.pointed if place is None else place
    if run and place is not None and ground.is_open(place):
        moment = run.moment(run.state)
        node = moment.shown_node(ground.node(place)) if linked is None else linked
        if node >= 0 and (route := run.state.route(node, LONGEST_TRAIL)):
            shown.follow(node, np.asarray(route, np.int64))
    pane.draw(ui.paint, shown)
    pane.draw_tool(ui.paint)
    pane.add_controls(ui)
    if ui.focus == name and ui.focused:  # The ring goes round any rulers, and under the inspector.
        ui.focused.has_own_ring = True
        focus_ring(ui, box if pane.has_rulers else ui.focused.box)
    if run and place is not None and (spot := pane.spot(ui.paint, place)):
        inspector.draw(ui.paint, box, spot, run, place)
    return pane


def projected(ui: Ui, card: Box, board: Board, shown: Picture) -> Pane:
    """Draw a pane on a card with nothing else but its legend, and return it."""
    ui.paint.card(card)
    foot, room = card.inset(PAD, 6).cut_bottom(26, 2)
    pane = draw(ui, room, board, shown)
    legend.draw(ui.paint, foot.cut_right(30)[1], pane, shown, LABEL)
    return pane
