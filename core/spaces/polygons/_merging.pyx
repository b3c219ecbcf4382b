# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The twins of `turn` and `rings` in `merging.py`, which are the definitions."""

from libc.math cimport fabs
from libc.stdint cimport int64_t as i64, uint64_t as u64

import numpy as np

cdef enum:
    UNSEEN = -2
    GONE = -3


cdef inline bint is_right(const i64[:, ::1] places, i64 a, i64 b, i64 c) noexcept:
    """Return whether c is right of the line ab. Overflow cannot spoil a result that is small."""
    cdef i64 x = places[b, 0] - places[a, 0], y = places[b, 1] - places[a, 1]
    cdef i64 u = places[c, 0] - places[a, 0], v = places[c, 1] - places[a, 1]
    cdef double rough = <double>x * v - <double>y * u
    if fabs(rough) > 1e18:
        return rough < 0
    return <i64>(<u64>x * <u64>v - <u64>y * <u64>u) < 0


def turn(const i64[:, ::1] places, i64[:, ::1] triangles):
    cdef Py_ssize_t each
    for each in range(triangles.shape[0]):
        if is_right(places, triangles[each, 0], triangles[each, 1], triangles[each, 2]):
            triangles[each, 0], triangles[each, 2] = triangles[each, 2], triangles[each, 0]


def rings(const i64[:, ::1] places, const i64[::1] tail, const i64[::1] twin, const i64[::1] inner):
    cdef i64 half, one, other, a, b, c, d, count = tail.shape[0]
    cdef i64[::1] after = np.empty(count, np.int64), before = np.empty(count, np.int64)
    cdef i64[::1] owner = np.full(count, UNSEEN, np.int64)
    cdef list found = [], ring
    for half in range(count):
        after[half] = half + 1 if half % 3 < 2 else half - 2
        before[after[half]] = half
    for half in range(inner.shape[0]):
        one = inner[half]
        other = twin[one]
        a, b, c, d = before[one], after[other], before[other], after[one]
        if not (is_right(places, tail[a], tail[b], tail[after[b]]) or is_right(places, tail[c], tail[d], tail[after[d]])):
            owner[one] = owner[other] = GONE
            after[a], before[b], after[c], before[d] = b, a, d, c
    for one in range(count):
        if owner[one] == UNSEEN:
            ring, half = [], one
            while owner[half] == UNSEEN:
                owner[half] = len(found)
                ring.append(half)
                half = after[half]
            found.append(ring)
    corners = [[tail[half] for half in ring] for ring in found]
    return corners, [[owner[twin[half]] if twin[half] >= 0 else -1 for half in ring] for ring in found]
