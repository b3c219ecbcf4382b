"""The compact difference between two grids, which undo keeps."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.layout import Layout
from core.search.cost import Bytes
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import Grid


@dataclass(frozen=True)
class GridPatch:
    """The run-length encoded change that turns one layout into another."""

    shape: tuple[int, int]
    lengths: NDArray[np.int32] | None
    values: Bytes
    """There is one value for each run or, if `lengths` is None, for each cell."""
    kind: type[GridLayout]
    others: dict[str, Any]

    @classmethod
    def between(cls, source: Layout, target: GridLayout) -> "GridPatch":
        """Grids of one shape are stored as their exclusive or, which is 0 where they agree."""
        cells = target.grid.cells
        if isinstance(source, GridLayout) and source.grid.cells.shape == cells.shape:
            cells = cells ^ source.grid.cells
        flat = cells.reshape(-1)
        others = {f.name: getattr(target, f.name) for f in fields(target) if f.name != "grid"}
        shape = (target.grid.height, target.grid.width)
        changes = flat[1:] != flat[:-1]
        if 5 * np.count_nonzero(changes) > flat.size:
            return cls(shape, None, flat, type(target), others)
        starts = np.concatenate(([0], np.flatnonzero(changes) + 1))
        lengths = np.diff(starts, append=flat.size).astype(np.int32)
        return cls(shape, lengths, flat[starts], type(target), others)

    def applied_to(self, source: Layout) -> GridLayout:
        flat = self.values if self.lengths is None else np.repeat(self.values, self.lengths)
        cells = flat.reshape(self.shape)
        if isinstance(source, GridLayout) and source.grid.cells.shape == self.shape:
            cells = cells ^ source.grid.cells
        return self.kind(Grid(cells), **self.others)
