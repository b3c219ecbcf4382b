"""Meshing only the ground near one obstacle, which is how a drag keeps up with the pointer."""

import numpy as np
import shapely

from core.spaces.polygons.meshing import Outline, shapes_of, triangulated

NEAR = 4
"""Rounding cannot make two things touch that are this many millionths apart."""


class Triangles:
    """These are the triangles of the ground without the obstacle, each as three corners."""

    def __init__(self, corners: np.ndarray) -> None:
        self._corners, self._shapes = corners, np.asarray(shapely.polygons(corners))
        first, second, third = (corners @ (1, 1j)).T
        one, other = second - first, third - first
        twice_the_area = (one.conj() * other).imag
        with np.errstate(all="ignore"):  # A flat triangle has no circle, and is always cut again.
            offsets = (abs(one) ** 2 * other - abs(other) ** 2 * one) / (2j * twice_the_area)
            self._centres, self._radii = first + offsets, abs(offsets) * 1.0001 + NEAR

    def without(self, outline: Outline) -> np.ndarray | None:
        """Return the triangles of the ground less an obstacle, or None if Shapely cannot cut it.

        In a Delaunay triangulation, new corners change only the triangles whose circumcircles they
        are in. So those that come near the obstacle are joined, cut by it, and triangulated again.
        """
        centres, (obstacle,) = self._centres, shapes_of([outline])
        west, north, east, south = shapely.bounds(obstacle)
        with np.errstate(all="ignore"):
            nearest = centres.real.clip(west, east) + 1j * centres.imag.clip(north, south)
            stay = abs(nearest - centres) > self._radii
        if stay.all():
            return self._corners
        try:
            cavity = shapely.coverage_union_all(self._shapes[~stay])
            new = triangulated(shapely.difference(cavity, obstacle, grid_size=1))
        except shapely.errors.GEOSException:
            return None
        return np.concatenate([self._corners[stay], new])
