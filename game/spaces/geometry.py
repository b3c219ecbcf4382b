"""Small calculations on arrays of points, which several boards need."""

import numpy as np
from numpy.typing import ArrayLike

from game.widgets.box import Box


def unit(vectors: np.ndarray) -> np.ndarray:
    """Return the vectors scaled to a length of 1. A zero vector stays zero."""
    return np.asarray(vectors / np.maximum(np.hypot(*vectors.T), 1e-9)[:, None])


def clamped(points: ArrayLike, box: Box) -> np.ndarray:
    """Return the nearest point within the box to each point."""
    return np.asarray(np.clip(points, (box.x, box.y), (box.right, box.bottom)))


def segments(points: np.ndarray) -> np.ndarray:
    """Return the two ends of each straight piece of one polyline, or of several."""
    return np.stack((points[..., :-1, :], points[..., 1:, :]), axis=-2)


def nearest_on(ends: np.ndarray, point: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return each segment's distance from a point, and how far along it is nearest, 0 to 1."""
    begins, ways = ends[..., 0, :] - point, ends[..., 1, :] - ends[..., 0, :]
    shares = (-(begins * ways).sum(-1) / np.maximum((ways * ways).sum(-1), 1e-9)).clip(0, 1)
    return np.linalg.norm(begins + ways * shares[..., None], axis=-1), shares
