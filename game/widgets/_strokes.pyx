# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Smooth lines with round ends, drawn straight on the window's pixels, a row at a time."""

from libc.math cimport fabs, sqrt
from libc.stdint cimport uint32_t as u32

include "../../core/spaces/arcs/basics.pxi"

cdef enum:
    AHEAD = 8  # Each row is far from the last in memory, so it is asked for this many rows early.


cdef inline u32 blended(u32 under, u32 ink, u32 share) noexcept:
    """Mix two pixels, two channels at a time. `share` is out of 256."""
    cdef u32 even = (under & 0xFF00FF) * (256 - share) + (ink & 0xFF00FF) * share
    cdef u32 odd = (under >> 8 & 0xFF00FF) * (256 - share) + (ink >> 8 & 0xFF00FF) * share
    return even >> 8 & 0xFF00FF | odd & <u32>0xFF00FF00UL


cdef inline int within(double place, int least, int most) noexcept:
    return <int>place if least < place < most else most if place >= most else least


def draw(u32[:, :] pixels, const double[:, :, :] ends, u32 ink, double width, int left, int top, int right, int bottom):
    """Draw lines, given both ends of each, within a rectangle. `pixels` is indexed by x, then y."""
    cdef double edge = width / 2 + 0.5, x, y, dx, dy, length, low, high, along, aside, cover
    cdef Py_ssize_t line
    cdef int row, column, first, ahead
    for line in range(ends.shape[0]):
        x, y = ends[line, 0, 0] - 0.5, ends[line, 0, 1] - 0.5  # From the middle of pixel 0, 0.
        dx, dy = ends[line, 1, 0] - ends[line, 0, 0], ends[line, 1, 1] - ends[line, 0, 1]
        length = sqrt(dx * dx + dy * dy)
        if not length > 0:
            continue
        low, high = min(x, x + dx) - edge + 1, max(x, x + dx) + edge + 1
        dx, dy = dx / length, dy / length
        ahead = within(AHEAD * dx / dy + edge, -99, 99) if dy else 0
        for row in range(within(min(y, y + dy * length) - edge + 1, top, bottom), within(max(y, y + dy * length) + edge + 1, top, bottom)):
            along = x + (row - y) * dx / dy + 1 if dy else 0
            aside = edge / fabs(dy) if dy else 1e300
            first = within(max(low, along - aside), left, right)
            prefetch(&pixels[first + ahead, row + AHEAD])
            for column in range(first, within(min(high, along + aside), left, right)):
                along, aside = (column - x) * dx + (row - y) * dy, (column - x) * dy - (row - y) * dx
                along = -along if along < 0 else along - length
                cover = edge - (sqrt(along * along + aside * aside) if along > 0 else fabs(aside))
                if cover > 0:
                    pixels[column, row] = ink if cover >= 1 else blended(pixels[column, row], ink, <u32>(cover * 256))
