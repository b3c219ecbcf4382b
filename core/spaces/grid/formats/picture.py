"""Pictures as grids: dark is a wall, light or transparent is open."""

from functools import cached_property

import numpy as np
from PIL import Image

from core.search.cost import Bytes, Flags, Numbers
from core.spaces.draft import Choice
from core.spaces.grid import regions
from core.spaces.grid.formats import blots, lattice, pixels
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.formats.lattice import Lattice
from core.spaces.grid.formats.ros import FREE_GREY, UNKNOWN_GREY
from core.spaces.grid.model import MAX_SIDE, Grid
from core.spaces.hints import AUTO, Hints

LONGEST_STAGE = 32.0
MID_GREY = 128
FAINTEST = 0.7
"""A pixel can be this far from ink towards paper, and still belong to a thin line."""
TRY_AUTO = "for a drawn maze, use --size auto"


class Drawing:
    """A decoded picture, which can be made into a grid with any size and threshold."""

    def __init__(self, data: bytes, source: str) -> None:
        self.source = source
        self.picture = _on_paper(pixels.decoded(data, source))
        self._greys: Bytes = np.asarray(self.picture.convert("L"))
        self._blots = blots.find(self.picture, self._greys)

    def draft(self, hints: Hints) -> GridDraft:
        draft = GridDraft(self.source, Grid.empty(1, 1), imported=True)
        light = hints.invert
        if light is None and self._is_robots_map:
            light = False
        elif light is None:
            light = (hints.guess or hints.size == AUTO) and self._has_light_walls()
            if light and not hints.guess:
                remark = "its light lines are taken for the walls; --no-invert says otherwise"
                draft.warnings.append(f"{self.source}: {remark}")
        shades = self._shades(light)
        given = hints.threshold or (UNKNOWN_GREY + 1 if self._is_robots_map else None)
        faint = given or self._faint(light)
        ink = (shades < faint) != light
        maze = lattice.find(ink)
        size = AUTO if hints.size is None and hints.guess and maze.is_maze else hints.size
        threshold = given or (faint if maze.is_maze else MID_GREY)  # Thin lines may be pale.
        fits = max(maze.walls.shape) <= MAX_SIDE and max(ink.shape) <= lattice.LONGEST
        has_its_size = maze.is_maze and size == maze.walls.shape[::-1] != self.picture.size
        if fits and (size == AUTO or has_its_size):
            found, threshold = self._with_warnings(maze, draft), faint
        elif size in (None, AUTO, self.picture.size) and max(ink.shape) <= MAX_SIDE:
            rows, columns = map(np.arange, ink.shape)
            found = Lattice((shades < threshold) != light, rows, columns)
            if maze.is_maze and maze.walls.shape != ink.shape and not hints.guess:
                draft.warnings.append(f"{self.source} keeps one cell for each pixel; {TRY_AUTO}")
        else:
            wanted = size if isinstance(size, tuple) else None
            found = self._resized(shades, threshold, light, ink, wanted, draft)
        draft.ground = Grid((~found.walls).view(np.uint8))
        draft.keys |= self._flags(found)
        draft.choice = Choice(self, Hints(size, threshold=threshold, invert=light))
        return draft

    def _shades(self, light: bool) -> Bytes:
        shades = self._greys.copy()
        for blot in self._blots.values():
            blot.wipe(shades, self._range[not light])
        return shades

    @cached_property
    def _range(self) -> tuple[int, int]:
        """These are the picture's dark and light shades, leaving out specks and the marks."""
        counts = np.array(Image.fromarray(self._greys).histogram())
        for blot in self._blots.values():
            counts -= np.bincount(self._greys[blot.window][blot.cover > 0.1], minlength=256)
        below = counts.cumsum()
        dark, light = below.searchsorted([0.004 * below[-1], 0.996 * below[-1]]).tolist()
        return (dark, light) if light - dark > 40 else (0, 255)

    @cached_property
    def _is_robots_map(self) -> bool:
        """This is true if it has a ROS map's three greys, of which the middle is unknown."""
        counts = Image.fromarray(self._greys).histogram()
        own = counts[0] + counts[UNKNOWN_GREY] + counts[FREE_GREY] + counts[255]
        return bool(counts[UNKNOWN_GREY] and counts[FREE_GREY] and own > 0.95 * sum(counts))

    def _faint(self, light: bool) -> int:
        dark, bright = self._range
        return round(dark + (1 - FAINTEST if light else FAINTEST) * (bright - dark))

    def _has_light_walls(self) -> bool:
        """Guess whether walls are light: they make a border, and are no thicker than paths."""
        facts = []
        for light in (False, True):
            ink = (self._shades(light) < self._faint(light)) != light
            ink = ink[lattice.extent(ink)]
            # A soft edge leaves the outermost pixels ragged.
            inner = (regions.gaps(ink[n : len(ink) - n, n : ink.shape[1] - n]) for n in range(3))
            gaps = min((len(found) for found in inner if found is not None), default=99)
            facts.append((gaps, float(ink.mean()), ink.size))
        (dark_gaps, dark_share, dark_size), (gaps, share, size) = facts
        in_a_margin = dark_size < size and dark_gaps in (0, 2) and dark_share < 0.8
        if in_a_margin or gaps > 4 or share > 0.68 or (dark_share < 0.4 and dark_gaps <= 4):
            return False
        if share < 0.4 or dark_gaps > 4:
            return True
        return size < dark_size and dark_gaps != 2 and (gaps == 0 or gaps == 2 and not self._blots)

    def _with_warnings(self, maze: Lattice, draft: GridDraft) -> Lattice:
        if not maze.is_maze:
            remark = "only its margin and its repeated rows and columns are dropped"
            draft.warnings.append(f"{self.source} is no regular maze, so {remark}")
        if maze.dropped:
            cells = f"{maze.dropped:,} open cell{'s' * (maze.dropped > 1)}"
            draft.warnings.append(f"{self.source}: ink in {cells} was not taken for a wall")
        return maze

    def _resized(
        self,
        shades: Bytes,
        threshold: int,
        light: bool,
        ink: Flags,
        size: tuple[int, int] | None,
        draft: GridDraft,
    ) -> Lattice:
        """Shrink the picture. A cell takes its mean shade, unless whole walls would vanish."""
        longest, remarks = max(ink.shape), []
        width, height = size or (max(1, n * MAX_SIDE // longest) for n in self.picture.size)
        # In two stages, since one needs memory for as many weights as the picture is long.
        means = Image.fromarray(shades).resize(
            (width, height), Image.Resampling.BOX, reducing_gap=LONGEST_STAGE
        )
        walls = (np.asarray(means) < threshold) != light
        rows = np.arange(height) * ink.shape[0] // height
        columns = np.arange(width) * ink.shape[1] // width
        inked = lattice.any_in(ink, rows, columns) | walls
        near = np.pad(walls, 1)
        near = near[:-2] | near[1:-1] | near[2:]
        if (inked & ~(near[:, :-2] | near[:, 1:-1] | near[:, 2:])).any():
            walls = inked
            remarks = ["thin walls were thickened to keep them, which may close narrow ways"]
        elif (inked != walls).any():
            walls = walls | _crossed(ink, walls, rows, columns)
            walls |= _crossed(ink.T, walls.T, columns, rows).T
            remarks = ["mostly open cells became open, but lines that part them were thickened"]
        if remarks or not size:
            resized = f"was shrunk to {width} × {height} cells" + ", the grid limit" * (not size)
            told = "".join(f": {remark}; {TRY_AUTO}" for remark in remarks)
            draft.warnings.append(f"{self.source} {resized}{told}")
        return Lattice(walls, rows, columns)

    def _flags(self, found: Lattice) -> dict[str, tuple[int, int]]:
        if not self._blots or found.walls.all():
            return regions.doors(found.walls)
        return {
            flag: regions.nearest(~found.walls, found.cell_at(blot.pixel))
            for flag, blot in self._blots.items()
        }


def _crossed(ink: Flags, walls: Flags, rows: Numbers, columns: Numbers) -> Flags:
    """Return the open cells in which a step to or from an open cell beside them would cross ink."""
    down, across = (
        (cuts + np.append(cuts[1:], side)) // 2
        for cuts, side in zip((rows, columns), ink.shape, strict=True)
    )
    halves = np.logical_or.reduceat(ink[down], np.stack([columns, across], 1).reshape(-1), 1)
    steps, found = ~(walls[:, :-1] | walls[:, 1:]), np.zeros_like(walls)
    found[:, :-1] = steps & halves[:, 1:-1:2]
    found[:, 1:] |= steps & halves[:, 2::2]
    return found


def _on_paper(picture: Image.Image) -> Image.Image:
    if picture.mode != "RGBA":
        return picture
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper
