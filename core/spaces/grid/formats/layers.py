"""A file's rectangles of tiles, and the choice of which of them hold the walls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core.errors import LabError, quoted
from core.spaces.draft import Choice
from core.spaces.grid import regions
from core.spaces.grid.formats import solidity
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.formats.tiles import OUTSIDE, Tiles, from_walls, listing
from core.spaces.grid.model import Grid
from core.spaces.hints import Hints


@dataclass(frozen=True)
class Advice:
    """What a file says about its own layers."""

    likely: Sequence[str] = ()
    """The file marks or names these layers as holding walls."""
    is_sure: bool = False
    """This is set if no other layer could hold walls, so that the user need not be asked."""
    valued: Sequence[str] = ()
    """These layers' cells have values of their own, for `--wall` and `--floor` to name."""
    doubts: Mapping[str, str] = field(default_factory=dict)
    """For a layer, this says why not all that the file says of it could be read."""
    has_levels: bool = False
    """This is set if each group of layers is a place of its own."""


class Layers:
    """A file's layers, each unpacked only when it is wanted. Commas join the names of several."""

    def __init__(
        self,
        blank: GridDraft,
        layers: Mapping[str, Callable[[], Tiles]],
        advice: Advice | None = None,
    ) -> None:
        self.blank = blank
        self.names = list(layers)
        self.advice = advice or Advice()
        self.can_combine = advice is not None
        """This is set if the layers lie on each other, as a level editor's do."""
        self._layers = layers
        self._last: tuple[str, Tiles] | None = None

    def tiles(self, names: str) -> Tiles:
        if not (last := self._last) or last[0] != names:
            chosen = self.named(names)
            found = self._layers[chosen[0]]() if len(chosen) == 1 else self._together(chosen)
            last = self._last = names, found
        return last[1]

    def _together(self, names: list[str]) -> Tiles:
        walls = None
        for name in names:
            tiles, where = self._layers[name](), f"{self.blank.source}, layer {quoted(name)}"
            if tiles.walls is None:
                alone = "choose it alone, and say which of its values are"
                raise LabError(f"{where} does not say what is a wall; {alone}")
            if walls is not None and walls.shape != tiles.cells.shape:
                raise LabError(f"{where} is not of the same size as {quoted(names[0])}")
            walls = tiles.where(tiles.walls) | (walls is not None and walls)
        return from_walls(np.asarray(walls))

    def beside(self, name: str) -> list[str]:
        """Return the layers that are of the same place as this one."""
        level = name.rpartition("/")[0]
        apart = self.advice.has_levels
        return [each for each in self.names if not apart or each.rpartition("/")[0] == level]

    def named(self, text: str) -> list[str]:
        """Return the layers that `--layer` names. A group stands for the layers in it."""
        found, words = [], text.split(",")
        while words:
            # A name may itself have a comma in it, so the longest that fits is taken.
            ends = range(min(len(words), 9), 1, -1)
            count = next((n for n in ends if self._matching(",".join(words[:n]))), 1)
            asked, words = ",".join(words[:count]), words[count:]
            if len(matching := self._matching(asked)) != 1:
                cause = f"{'more than one' if matching else 'no'} layer {quoted(asked)}"
                listed = listing(self.names, 30)
                raise LabError(f"{self.blank.source} has {cause}; its layers are {listed}")
            found += matching[0]
        return [*dict.fromkeys(found)]

    def _matching(self, asked: str) -> list[list[str]]:
        if asked in self._layers:
            return [[asked]]
        ending, groups = f"/{asked.strip().casefold()}", dict[str, list[str]]()
        for name in self.names:
            if f"/{(group := name.rpartition('/')[0]).casefold()}".endswith(ending) and group:
                groups.setdefault(group, []).append(name)
        alike = [[name] for name in self.names if f"/{name.casefold()}".endswith(ending)]
        return alike or [*groups.values()]

    def draft(self, hints: Hints) -> GridDraft:
        draft = replace(self.blank, keys={**self.blank.keys}, warnings=[*self.blank.warnings])
        chosen = self._chosen(hints)
        tiles = self.tiles(name := ",".join(chosen))
        self._explain(chosen, hints, draft)
        walls = self._walls(tiles, hints, draft) | ({OUTSIDE} & {*tiles.values})
        blocked = tiles.where(walls)
        draft.ground, draft.imported = Grid((~blocked).view(np.uint8)), True
        for flag, letter in tiles.flags.items():
            if letter not in walls:
                draft.keys.setdefault(flag, draft.ground.cell(int(tiles.where(letter).argmax())))
        draft.likely = regions.doors(blocked)
        if len(self.names) > 1 or tiles.walls is None or len(tiles.values) > 2:
            # Walls that the file itself gives are not listed, so that a reload follows the file.
            wall = None if walls == tiles.walls else frozenset(walls)
            draft.choice = Choice(self, Hints(wall=wall, layer=name))
        return draft

    def _chosen(self, hints: Hints) -> list[str]:
        names, advice = self.names, self.advice
        if hints.layer is not None:
            return self.named(hints.layer)
        if (hints.wall is not None or hints.floor is not None) and len(advice.valued) == 1:
            return [*advice.valued]
        likely = [name for name in advice.likely if name in self.beside(advice.likely[0])]
        if advice.is_sure or (len(names) == 1 and not advice.doubts):
            return likely or names
        if hints.guess:
            named = [name for name in names if solidity.suggests_walls(name.rpartition("/")[2])]
            return self._combinable(likely) or named[:1] or [max(names[:6], key=self._likelihood)]
        ask = "say which hold the walls with --layer"
        if likely and len(names) > 1:
            ask += f", such as --layer {','.join(likely[:8])!r}"
        causes = [f"has the layer{'s' * (len(names) > 1)} {listing(names, 30)}"]
        causes += [*advice.doubts.values()][:1]
        raise LabError(f"{self.blank.source} {'; '.join(causes)}; {ask}")

    def _combinable(self, names: list[str]) -> list[str]:
        try:
            return names if len(names) < 2 or self.tiles(",".join(names)) else []
        except LabError:
            return names[:1]

    def _likelihood(self, name: str) -> float:
        """Score how likely a layer is to hold walls: it is large, and neither full nor empty."""
        try:
            tiles = self.tiles(name)
        except LabError:
            return -1
        filled = 1 - tiles.counts.get("0", 0) / tiles.cells.size
        return tiles.cells.size * filled * (1 - filled)

    def _explain(self, chosen: list[str], hints: Hints, draft: GridDraft) -> None:
        """Say which layers were taken, and warn of what the file says that is not followed."""
        advice, beside = self.advice, self.beside(chosen[0])
        if len(self.names) > 1:
            draft.account = f"The walls are those of {listing(chosen)}."
        if left := [name for name in advice.likely if name in beside and name not in chosen]:
            draft.warnings.append(f"{draft.source}: any walls in {listing(left)} are left out")
        if hints.wall is None and hints.floor is None:
            doubts = {advice.doubts[name] for name in chosen if name in advice.doubts}
            draft.warnings += [f"{draft.source}: {doubt}" for doubt in sorted(doubts)]

    def _walls(self, tiles: Tiles, hints: Hints, draft: GridDraft) -> frozenset[str]:
        source, found = draft.source, frozenset(tiles.values)
        inside = [value for value in tiles.counts if value != OUTSIDE]
        values = f"its values are {listing(inside, labels=tiles.labels)}"
        said = hints.floor if hints.wall is None else hints.wall
        if said and (absent := sorted(said - found)):
            if len(absent) == len(said) and len(found) > 1:
                raise LabError(f"{source} has no {listing(absent)}; {values}")
            draft.warnings.append(f"{source} has no {listing(absent)}")
        if hints.wall is not None:
            return found & hints.wall
        if hints.floor:
            return found - hints.floor - set(tiles.flags.values())
        if tiles.walls is not None:
            return tiles.walls
        if hints.guess:
            return frozenset(tiles.likeliest_walls()) if tiles.guess is None else tiles.guess
        ask = "say which are walls with --wall, or open with --floor"
        doubts = [*self.advice.doubts.values()][:1]
        raise LabError("; ".join([f"{source}: {values}", ask, *doubts]))
