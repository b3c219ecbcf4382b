"""Which things are joined to which, for many at once."""

import numpy as np

from core.search.cost import Numbers


def connected_components(count: int, one: np.ndarray, other: np.ndarray) -> Numbers:
    """For each thing, the lowest-numbered that it is joined to, by way of these pairs.

    In each round, every group takes the lowest number among the groups that it touches.
    """
    root = np.arange(count)
    while len(one):
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(root, shorter := root[root]):
            root = shorter
        one, other = root[one], root[other]
        apart = one != other
        one, other = one[apart], other[apart]
    return root
