# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Smooth lines, by the hundred thousand in a frame. `raster.py` says what the bytes mean."""

from libc.math cimport fabsf, sqrtf
from libc.stdint cimport int32_t as i32, uint8_t as u8
from libc.stdlib cimport abs

cdef enum:
    SPECK = 12  # Pixels. A longer thin line is drawn with more care.

cdef int[SPECK + 2] SHARES
SHARES[:] = [256 // max(count, 1) for count in range(SPECK + 2)]

cdef struct Paper:
    u8* pixels
    int width
    int height
    i32* owners  # If wanted: the line that each pixel shows.
    i32 line


cdef inline float lesser(float one, float other) noexcept nogil:
    return one if one < other else other


cdef inline void keep(Paper paper, Py_ssize_t at, int value) noexcept nogil:
    cdef int old = paper.pixels[at]
    paper.pixels[at] = value if value > old else old
    if paper.owners != NULL:
        paper.owners[at] ^= (paper.owners[at] ^ paper.line) & -<int>(value > old)


cdef inline void ink(Paper paper, Py_ssize_t at, int tone, float cover) noexcept nogil:
    cdef int level = <int>(cover * <float>15.5)
    keep(paper, at, ((tone << 4) + min(level, 15)) & -<int>(level > 0))


cdef inline void speck(Paper paper, int x, int y, int dx, int dy, const u8* levels, int tone) noexcept nogil:
    """Draw a thin line of a few pixels. Each point on it inks its pixel, most near the middle."""
    cdef int count = ((abs(dx) + abs(dy)) >> 8) + 1
    dx, dy = dx * SHARES[count] >> 8, dy * SHARES[count] >> 8
    x, y = x + (dx >> 1), y + (dy >> 1)
    while count:
        keep(paper, (y >> 8) * paper.width + (x >> 8), (tone << 4) + levels[(x & 240) | (y >> 4 & 15)])
        x, y, count = x + dx, y + dy, count - 1


cdef void line(Paper paper, float x, float y, float far_x, float far_y, float radius, int tone) noexcept nogil:
    """Draw a line by walking along its longer axis, u, and covering what lies across it, on v."""
    cdef int along = 1, across = paper.width, most_u = paper.width, most_v = paper.height
    if fabsf(far_y - y) > fabsf(far_x - x):
        x, y, far_x, far_y = y, x, far_y, far_x
        along, across, most_u, most_v = across, along, most_v, most_u
    if far_x < x:
        x, y, far_x, far_y = far_x, far_y, x, y
    cdef float du = far_x - x, dv = far_y - y, slope = dv / du if du > 0 else 0
    cdef float half = 0.5, edge = radius + half, slant = sqrtf(1 + slope * slope)
    cdef float middle, share, off_u, off_v
    cdef int u, v, at
    if radius <= 1:  # Three pixels are enough, and its ends need not be round.
        share = 1 / slant
        for u in range(<int>max(x, 0), <int>min(far_x + 1, most_u)):
            middle = y + slope * min(max(u + half - x, 0), du)
            if 1 <= middle < most_v - 1:
                v = <int>middle
                at, off_v = u * along + v * across, middle - v - half
                ink(paper, at - across, tone, edge - (1 + off_v) * share)
                ink(paper, at, tone, edge - fabsf(off_v) * share)
                ink(paper, at + across, tone, edge - (1 - off_v) * share)
        return
    cdef float inverse = 1 / (du * du + dv * dv + <float>1e-6), reach = edge * slant
    for u in range(<int>max(x - radius, 0), <int>min(far_x + radius + 1, most_u)):
        middle = y + slope * min(max(u + half - x, 0), du)
        if -reach < middle < most_v + reach:
            for v in range(<int>max(middle - reach + half, 0), <int>min(middle + reach + half, most_v)):
                off_u, off_v = u + half - x, v + half - y
                share = min(max((off_u * du + off_v * dv) * inverse, 0), 1)
                off_u, off_v = off_u - share * du, off_v - share * dv
                ink(paper, u * along + v * across, tone, edge - sqrtf(off_u * off_u + off_v * off_v))


def draw(
    u8[:, ::1] pixels,
    const float[:, ::1] ends,
    const u8[::1] tones,
    float scale,
    float left,
    float top,
    float radius,
    i32[:, ::1] owners=None,
    i32 first=0,
):
    """Draw the lines. A wide one that continues the last is joined to it while the two are short."""
    cdef Paper paper = Paper(&pixels[0, 0], pixels.shape[1], pixels.shape[0], NULL, 0)
    if owners is not None:
        paper.owners = &owners[0, 0]
    cdef Paper waiting = paper
    cdef float x = 0, y = 0, far_x = 0, far_y = 0, a, b, dx, dy, length, room
    cdef float half_wide = paper.width * 0.5, half_tall = paper.height * 0.5
    cdef float speckled = SPECK if radius < 0.6 else 0
    cdef const float* row = &ends[0, 0]
    cdef const u8* own = &tones[0]
    cdef Py_ssize_t index
    cdef int tone = 0
    cdef u8 levels[256]
    for index in range(256):
        length = fabsf((index >> 4) - 7.5) + fabsf((index & 15) - 7.5)
        levels[index] = <int>min(radius * 2.3 * (19.5 - length), 15)
    with nogil:
        for index in range(ends.shape[0]):
            a, b = (row[0] - left) * scale, (row[1] - top) * scale
            dx, dy, row = (row[2] - row[0]) * scale, (row[3] - row[1]) * scale, row + 4
            length = fabsf(dx) + fabsf(dy)
            # How far inside the paper it begins.
            room = lesser(half_wide - fabsf(a - half_wide), half_tall - fabsf(b - half_tall))
            if room < -length - radius:
                continue
            if length < speckled and room > length + 1:
                paper.line = first + index
                speck(paper, <int>(a * 256), <int>(b * 256), <int>(dx * 256), <int>(dy * 256), levels, own[index])
            elif fabsf(a - far_x) + fabsf(b - far_y) < 0.01 and own[index] == tone and fabsf(a + dx - x) + fabsf(b + dy - y) < 4:
                far_x, far_y = a + dx, b + dy
            else:
                if tone:
                    line(waiting, x, y, far_x, far_y, radius, tone)
                waiting.line = first + index
                x, y, far_x, far_y, tone = a, b, a + dx, b + dy, own[index]
        if tone:
            line(waiting, x, y, far_x, far_y, radius, tone)


def tint(u8[::1] tones, const i32[::1] tails, const i32[::1] heads, const u8[::1] marks, const u8[::1] table):
    """Set each segment's tone from a table of the marks at its two ends."""
    cdef Py_ssize_t index
    for index in range(tones.shape[0]):
        tones[index] = table[marks[tails[index]] << 4 | marks[heads[index]]]


def inked(const u8[::1] pixels, const i32[::1] owners, const i32[::1] tails, const i32[::1] heads, i32[:, ::1] rows):
    """Write a row for each inked pixel: its index, and the nodes at the line's ends."""
    cdef Py_ssize_t at, count = 0
    for at in range(pixels.shape[0]):
        rows[count, 0] = at
        count += pixels[at] != 0
    for at in range(count):
        rows[at, 1], rows[at, 2] = tails[owners[rows[at, 0]]], heads[owners[rows[at, 0]]]


def retint(u8[::1] pixels, const u8[::1] plain, const i32[:, ::1] rows, const u8[::1] marks, const u8[::1] table):
    """Recolour the inked pixels, as `tint` and `draw` would for lines that have not moved."""
    cdef Py_ssize_t index
    cdef const i32* row = &rows[0, 0]
    cdef int value, old
    for index in range(rows.shape[0]):
        old = plain[row[0]]
        value = table[marks[row[1]] << 4 | marks[row[2]]] << 4 | old & 15
        pixels[row[0]], row = value if value > old else old, row + 3
