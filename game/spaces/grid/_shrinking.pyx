# cython: language_level=3, boundscheck=False, wraparound=False, initializedcheck=False
"""A compiled `cells.shrunk`, which works on one row at a time. A test compares the two."""

from libc.stdint cimport int64_t as i64, uint8_t as u8

import numpy as np


def shrunk(const u8[:, :] indices, const u8[:, :] terrain, const i64[::1] rows, const i64[::1] columns, const u8[:, ::1] shared, u8 partly_wall):
    """Shrink the cells to pixels. `shared[n]` has 255 where the cell n + 1 on is in the same pixel."""
    cdef Py_ssize_t width = indices.shape[1], across = len(columns) - 1, x, y, row, offset
    cdef u8[:, ::1] pixels = np.empty((len(rows) - 1, across), np.uint8)
    cdef u8[:, ::1] spare = np.zeros((3, 2 * width), np.uint8)
    cdef u8* highest = &spare[0, 0]
    cdef u8* walls = &spare[1, 0]
    cdef u8* both = &spare[2, 0]
    cdef u8* out
    cdef const u8* one
    cdef const u8* other
    cdef const i64* firsts = &columns[0]
    for y in range(pixels.shape[0]):
        for x in range(width):
            highest[x] = walls[x] = 0
        for row in range(rows[y], max(rows[y + 1], rows[y] + 1)):
            one, other = &indices[row, 0], &terrain[row, 0]
            for x in range(width):
                highest[x] = max(highest[x], one[x])
                walls[x] |= (other[x] == 0) * partly_wall
        for x in range(width):
            both[x] = highest[x] | walls[x]
        for offset in range(1, shared.shape[0] + 1):
            one = &shared[offset - 1, 0]
            for x in range(width):
                both[x] = max(<u8>(both[x] & ~partly_wall), <u8>(highest[x + offset] & one[x])) | (
                    both[x] & partly_wall | walls[x + offset] & one[x]
                )
        out = &pixels[y, 0]
        for x in range(across):
            out[x] = both[firsts[x]]
    return np.asarray(pixels)
