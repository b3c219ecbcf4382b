"""The connected components of an undirected graph, found with NumPy."""

import numpy as np

from core.search.cost import Numbers


def connected_components(count: int, one: np.ndarray, other: np.ndarray) -> Numbers:
    """Return the lowest node in each node's component. Edges join `one[i]` to `other[i]`.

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
