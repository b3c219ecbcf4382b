"""What each kind of event means for the node it names."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from core.search.events import Kind


class Mark(IntEnum):
    """The status of a node. Of two marks on a node, or several under a pixel, the highest shows."""

    NONE = 0
    SEEN = 1
    """The node was looked at, and no values were kept."""
    EARLIER = 2
    """The node was expanded in an earlier round."""
    OPEN_BACK = 3
    OPEN = 4
    ASIDE = 5
    EXPANDED_BACK = 6
    EXPANDED = 7
    TAKEN = 8


SECOND_LAYER = (Mark.SEEN, Mark.OPEN_BACK, Mark.EXPANDED_BACK)
"""A node can have one of these as well as one of the others."""


class Meaning(NamedTuple):
    word: str
    """A trace calls the event by this one of A*'s four words, or by none if this is empty."""
    mark: Mark
    opens: int = 0
    """The event changes the size of the open set by this much."""


MEANINGS = {
    Kind.OPEN: Meaning("open", Mark.OPEN, +1),
    Kind.IMPROVE: Meaning("improve", Mark.OPEN),
    Kind.EXPAND: Meaning("expand", Mark.EXPANDED, -1),
    Kind.GOAL: Meaning("goal", Mark.TAKEN, -1),
    Kind.OPEN_BACK: Meaning("open", Mark.OPEN_BACK, +1),
    Kind.IMPROVE_BACK: Meaning("improve", Mark.OPEN_BACK),
    Kind.EXPAND_BACK: Meaning("expand", Mark.EXPANDED_BACK, -1),
    Kind.SCAN: Meaning("", Mark.SEEN),
    Kind.REQUEUE: Meaning("", Mark.OPEN),
    Kind.SET_ASIDE: Meaning("improve", Mark.ASIDE),
    Kind.REOPEN: Meaning("open", Mark.OPEN, +1),
    Kind.VISIT: Meaning("expand", Mark.OPEN, +1),
    Kind.LEAVE: Meaning("", Mark.EXPANDED, -1),
    Kind.CUT: Meaning("", Mark.SEEN),
    Kind.RAISE: Meaning("expand", Mark.ASIDE, -1),
    Kind.DROP: Meaning("", Mark.EARLIER, -1),
    Kind.ROUND: Meaning("", Mark.NONE),
    Kind.PATH: Meaning("", Mark.NONE),
    Kind.MOVE: Meaning("", Mark.NONE),
    Kind.DONE: Meaning("goal", Mark.NONE),
    Kind.CONTRACT: Meaning("", Mark.EARLIER),
    Kind.WITNESS: Meaning("", Mark.NONE),
    Kind.SHORTCUT: Meaning("", Mark.NONE),
    Kind.SPARE: Meaning("", Mark.NONE),
    Kind.COUNT: Meaning("", Mark.NONE),
    Kind.STEP: Meaning("", Mark.NONE),
}
EXPANDING = tuple(kind for kind in Kind if MEANINGS[kind].word == "expand")

# The same table as arrays, to look up a whole column of kinds at once.
MARK_OF = np.array([MEANINGS[kind].mark for kind in Kind], np.uint8)
OPENS = np.array([MEANINGS[kind].opens for kind in Kind], np.int8)
EXPANDS = np.array([kind in EXPANDING for kind in Kind])
IS_WORK = np.array([kind in (*EXPANDING, Kind.SCAN) for kind in Kind])
"""These kinds of event each cost a tick in a race."""
