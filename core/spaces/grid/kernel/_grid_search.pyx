# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""A* on a grid. `core.search.best_first` is the definition: read that.

A test holds the two to identical events. This one is faster chiefly through its open set, which
`bands.pxi` explains.
"""

from libc.stdint cimport uint32_t as u32

import numpy as np

include "../../arcs/basics.pxi"

cdef struct Entry:
    i64 key
    i64 tie  # The weighted estimate over y over x. At equal f, a smaller estimate is a larger g.

include "../../arcs/any_heap.pxi"
include "../../arcs/bands.pxi"
include "../../arcs/sink.pxi"
include "ground.pxi"

cdef enum:
    BAND_BITS = 20  # A band is about a sixth of a step wide.
    SIDE_BITS = 11  # A grid is at most 2048 cells each way.
    SIDE_MASK = 2047
    # A node's `came` is 0 until it is reached, then 1 + the way of the step that reached it.
    FROM_NOWHERE = 9
    CLOSED = 1 << 4

cdef int[8] DX = [-1, 0, 1, -1, 1, -1, 0, 1], DY = [-1, -1, -1, 0, 0, 1, 1, 1]
cdef u8[256] LOWEST_BIT = [max((bits & -bits).bit_length() - 1, 0) for bits in [*range(256)]]


cdef inline bint before(Entry* a, Entry* b) noexcept:
    return (a.key < b.key) | ((a.key == b.key) & (a.tie < b.tie))


cdef inline bint is_live(void* search, Entry* entry) noexcept:
    cdef i32 x = entry.tie & SIDE_MASK, y = entry.tie >> SIDE_BITS & SIDE_MASK
    return (<GridSearch>search).came[y * (<GridSearch>search).ground.width + x] < CLOSED


@cython.final
cdef class GridSearch:
    cdef Ground ground
    cdef Bands open
    cdef object problem
    cdef i64[::1] g
    cdef u8[::1] came
    cdef i64 parts, flip
    cdef bint is_usual
    cdef readonly i64 cost

    def __init__(self, problem, steps, int formula, i64 parts, bint larger_g, bint consistent):
        self.problem, self.ground = problem, ground_of(problem, steps, formula)
        self.g, self.came = np.empty(problem.size, np.int64), np.zeros(problem.size, np.uint8)
        self.parts, self.flip, self.cost = parts, 0 if larger_g else (<i64>1 << 40) - 1, -1
        self.open.bits = BAND_BITS
        self.is_usual = consistent and larger_g and parts == MILLION and self.ground.level == 1

    def __dealloc__(self):
        release(&self.open)

    cdef inline Entry entry(self, i64 g, i64 h, i32 x, i32 y, bint usual) noexcept:
        h = h if usual else weighted(h, self.parts)
        return Entry(g + h, ((h if usual else h ^ self.flip) << SIDE_BITS | y) << SIDE_BITS | x)

    cdef int begin(self, Sink sink) except -1:
        cdef i32 node = self.ground.start, x = node % self.ground.width, y = node // self.ground.width
        cdef Entry entry = self.entry(0, estimate(&self.ground, x, y), x, y, False)
        self.came[node], self.open.band = FROM_NOWHERE, entry.key >> BAND_BITS
        sink.write(OPEN, node, 0, estimate(&self.ground, x, y), entry.key, -1)
        return put(&self.open, entry)

    def advance(self, Sink sink, Py_ssize_t until):
        """Write events until the sink has so many, and return whether the search has ended."""
        if not self.came[self.ground.start]:
            self.begin(sink)
        return self.search(sink, until, True) if self.is_usual else self.search(sink, until, False)

    cdef inline bint search(self, Sink sink, Py_ssize_t until, bint usual) except -1:
        """The compiler makes two copies of this. The usual one has no weight and no terrain.

        With a consistent h, two routes to an open cell differ by a few steps at most. So the usual
        copy keeps only the low half of each g, and more of the map stays in the processor's cache.
        """
        cdef Ground ground = self.ground
        cdef Pen pen = sink.pen
        cdef u8* came = &self.came[0]
        cdef i64* best = &self.g[0]
        cdef u32* low = <u32*>best
        cdef Entry entry
        cdef i32 node, there, x, y
        cdef int way, bits, mark
        cdef i64 g, new_g, h
        while pen.at < until and has_any(&self.open, <void*>self):
            entry = take(&self.open)
            x, y = entry.tie & SIDE_MASK, entry.tie >> SIDE_BITS & SIDE_MASK
            node = y * ground.width + x
            mark, g = came[node], entry.key - (entry.tie >> 2 * SIDE_BITS ^ (0 if usual else self.flip))
            if mark >= CLOSED:
                continue
            came[node] = mark | CLOSED
            h = entry.key - g if usual or self.parts == MILLION else estimate(&ground, x, y)
            there = -1 if mark == FROM_NOWHERE else node - ground.offsets[mark - 1]
            if node == ground.goal or is_other_goal(&ground, x, y):
                write(&pen, GOAL, node, g, h, entry.key, there)
                self.cost, self.ground.goal = g, node
                break
            write(&pen, EXPAND, node, g, h, entry.key, there)
            bits = ground.exits[node] & ~(256 >> mark)  # Not back the way it came.
            while bits:
                way, bits = LOWEST_BIT[bits], bits & (bits - 1)
                there = node + ground.offsets[way]
                mark = came[there]
                if mark >= CLOSED:
                    continue
                new_g = g + (ground.lengths[way] if usual else step_cost(&ground, node, there, way))
                if mark and (<i32>(<u32>new_g - low[there]) >= 0 if usual else new_g >= best[there]):
                    continue
                came[there] = way + 1
                if usual:
                    low[there] = <u32>new_g
                else:
                    best[there] = new_g
                h = estimate(&ground, x + DX[way], y + DY[way])
                entry = self.entry(new_g, h, x + DX[way], y + DY[way], usual)
                put(&self.open, entry)
                write(&pen, IMPROVE if mark else OPEN, there, new_g, h, entry.key, node)
        sink.pen.at = pen.at
        return self.cost >= 0 or pen.at < until

    def route(self):
        """Return the path. It is written over the costs, so the search must have ended."""
        cdef i32 node = self.ground.goal
        cdef Py_ssize_t at = len(self.g) - 1
        self.g[at] = node
        while node != self.ground.start:
            node, at = node - self.ground.offsets[(self.came[node] & (CLOSED - 1)) - 1], at - 1
            self.g[at] = node
        return np.asarray(self.g[at:])
