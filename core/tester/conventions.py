"""How a person's search is called, and how its answer is read. None of it is right or wrong."""

from dataclasses import dataclass
from typing import Any

MAZES = ("lists", "numpy", "strings")
AXES = ROW_COLUMN, X_Y = "row,column", "x,y"
NEIGHBOURS = ("pairs", "dict", "cost-first", "states")
ORDERS = ("forward", "backward")
ENDS = ("both", "goal", "start", "neither")
PRINTED = "printed"
"""`path_in` is this for a search that only prints its path."""
GRAPH_ROLES = ("neighbours", "graph")
ROLES = (
    *("maze", "start", "goal", "start0", "start1", "goal0", "goal1", "walls", "width", "height"),
    *("size", *GRAPH_ROLES, "heuristic", "is-goal", "cost", "callback", "default"),
    *("none", "false", "one", "list"),
)
"""Each parameter has one of these roles. The last four are plain values for any others."""


@dataclass(frozen=True)
class Conventions:
    function: str
    """This is a function's name, or `Class.method`. For a command it is the command."""
    arguments: tuple[str, ...]
    """Each parameter has a role here. A class's own come before its method's."""
    maze: str = MAZES[0]
    cells: str = "tuple"
    """A cell is passed as a `tuple`, a `list`, or the person's class of this name."""
    axes: str = ROW_COLUMN
    wall: Any = 1
    floor: Any = 0
    border: bool = False
    """If this is true, every maze is given a border of walls."""
    reset: bool = False
    """If this is true, the file's global lists, sets and dictionaries are emptied for each call."""
    neighbours: str = NEIGHBOURS[0]

    path_in: str = "result"
    path_axes: str = ROW_COLUMN
    path_order: str = ORDERS[0]
    ends: str = ENDS[0]
    """The path includes these of its two ends."""
    waypoints: bool = False
    """If this is true, the path may list only the cells at which it turns."""

    @property
    def on_graphs(self) -> bool:
        return any(role in GRAPH_ROLES for role in self.arguments)

    @property
    def is_unweighted(self) -> bool:
        """This is true if a search of graphs has no way to learn what an edge costs."""
        return self.neighbours == "states" and "cost" not in self.arguments
