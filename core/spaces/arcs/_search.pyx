# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""A*, bidirectional search and the climb of a hierarchy, over flat arrays.

`best_first`, `bidirectional` and `hierarchy` in `core.search` are the definitions: read those.
Tests hold each to identical events.
"""

cimport cython
from cpython cimport array
from libc.math cimport sqrt

import numpy as np

include "heap.pxi"
include "bands.pxi"
include "sink.pxi"
include "nodes.pxi"


cdef class Estimate:
    """The estimate of a search with no heuristic, which is 0 everywhere."""

    cdef const char* facts
    cdef Py_ssize_t stride

    cdef i64 at(self, i32 node) noexcept:
        return 0


cdef class StraightLine(Estimate):
    cdef const double[:, ::1] places
    cdef double x, y, z, scale

    def __init__(self, places, i32 target, double scale):
        self.places, self.scale = places, scale
        self.x, self.y, self.z = places[target]
        self.facts, self.stride = <const char*>&self.places[0, 0], self.places.strides[0]

    cdef i64 at(self, i32 node) noexcept:
        cdef const double* place = &self.places[node, 0]
        cdef double dx = place[0] - self.x, dy = place[1] - self.y, dz = place[2] - self.z
        return <i64>(sqrt(dx * dx + dy * dy + dz * dz) * self.scale)


cdef class Landmarks(Estimate):
    """The ALT estimate. A node's row has its cost to each landmark, and from it, in turn."""

    cdef const i64[:, ::1] rows
    cdef i32 target
    cdef bint backward

    def __init__(self, rows, i32 target, bint backward):
        self.rows, self.target, self.backward = rows, target, backward
        self.facts, self.stride = <const char*>&self.rows[0, 0], self.rows.strides[0]

    cdef i64 at(self, i32 node) noexcept:
        cdef const i64* begin = &self.rows[self.target if self.backward else node, 0]
        cdef const i64* end = &self.rows[node if self.backward else self.target, 0]
        cdef i64 best = 0
        cdef Py_ssize_t to
        for to in range(0, self.rows.shape[1], 2):
            if begin[to] < INFINITE:
                best = max(best, begin[to] - end[to])
            if end[to + 1] < INFINITE:
                best = max(best, end[to + 1] - begin[to + 1])
        return best


cdef inline bint is_live(void* search, Entry* entry) noexcept:
    """Return whether an entry is current, and prefetch what its node will soon need."""
    cdef const i32* firsts = (<Side>search).firsts + entry.node
    cdef const i32* ends = (<Side>search).ends
    cdef const char* facts = (<Side>search).estimate.facts
    cdef Py_ssize_t stride = (<Side>search).estimate.stride
    cdef i32 step, end
    prefetch((<Side>search).costs + firsts[0])
    prefetch((<Side>search).costs + firsts[0] + 3)
    for step in range(4):  # Most nodes have no more, and a loop of a fixed length needs no guess.
        end = ends[max(min(firsts[0] + step, firsts[1] - 1), 0)]
        prefetch((<Side>search).nodes + end)
        prefetch((<Side>search).firsts + end)
        prefetch(facts + stride * end)
        prefetch(facts + stride * (end + 1) - 1)
    return (<Side>search).nodes[entry.node].g * (<Side>search).sign == entry.tie


@cython.final
cdef class Side:
    """One best-first search, which never opens a node again."""

    cdef const i32* firsts
    cdef const i32* ends
    cdef const i64* costs
    cdef Estimate estimate
    cdef i64 parts, sign
    cdef int shift
    cdef object memory
    cdef Node* nodes
    cdef Bands open
    cdef public i32 start, goal
    cdef readonly i64 cost

    def __init__(
        self, arcs, Estimate estimate, i64 parts, bint larger_g, bint backward, int band_bits
    ):
        cdef const i32[::1] firsts = arcs.firsts, ends = arcs.ends
        cdef const i64[::1] costs = arcs.costs
        cdef i64[::1] words = np.zeros(2 * arcs.size, np.int64)
        self.firsts, self.ends, self.costs, self.nodes = &firsts[0], &ends[0], &costs[0], <Node*>&words[0]
        self.memory = arcs, words
        self.estimate, self.parts, self.sign = estimate, parts, -1 if larger_g else 1
        self.shift, self.open.bits, self.cost = BACK if backward else 0, band_bits, -1

    def __dealloc__(self):
        release(&self.open)

    cdef int begin(self, Sink sink, i32 start) except -1:
        self.open.band = weighted(self.estimate.at(start), self.parts) >> self.open.bits
        return self.reach(sink, start, 0, -1)

    cdef inline int reach(self, Sink sink, i32 node, i64 g, i32 parent) except -1:
        cdef Node* it = &self.nodes[node]
        cdef i64 h = self.estimate.at(node), f = g + weighted(h, self.parts)
        cdef int kind = self.shift + it.standing  # OPEN, or else IMPROVE.
        prefetch(&self.ends[self.firsts[node]])
        prefetch(&self.costs[self.firsts[node]])
        it.g, it.parent, it.standing = g, parent, WAITING
        sink.write(kind, node, g, h, f, parent)
        return put(&self.open, Entry(f, self.sign * g, node))

    cdef inline i64 lowest(self) except -1:
        """Return the lowest f. An improved node's old entry is dropped when it comes up."""
        while has_any(&self.open, <void*>self):
            if self.nodes[first(&self.open).node].standing != CLOSED:
                return first(&self.open).key
            take(&self.open)
        return INFINITE

    cdef inline i32 take(self, Sink sink, i32 goal) noexcept:
        cdef Entry entry = take(&self.open)
        cdef Node* it = &self.nodes[entry.node]
        cdef int kind = GOAL if entry.node == goal else EXPAND + self.shift
        cdef i64 h = entry.key - it.g if self.parts == MILLION else self.estimate.at(entry.node)
        it.standing = CLOSED
        sink.write(kind, entry.node, it.g, h, entry.key, it.parent)
        return entry.node

    cdef inline bint gains(self, i64 g, i32 arc) noexcept:
        """Return whether the arc gives its end a new route."""
        cdef Node* end = &self.nodes[self.ends[arc]]
        return (end.standing == UNSEEN) | ((end.standing == WAITING) & (g + self.costs[arc] < end.g))

    cdef inline int follow(self, Sink sink, i32 node, i32 arc) except -1:
        if not self.gains(self.nodes[node].g, arc):
            return 0
        self.reach(sink, self.ends[arc], self.nodes[node].g + self.costs[arc], node)
        return 1

    cpdef array.array route(self, i32 node):
        return route_to(self.nodes, node)

    def advance(self, Sink sink, Py_ssize_t until):
        """Search for one slice, and return whether the search has ended."""
        cdef i32 node, arc, last, step, count
        cdef i32[4] gaining
        if self.nodes[self.start].standing == UNSEEN:
            self.begin(sink, self.start)
        while sink.pen.at < until:
            if self.lowest() == INFINITE:
                return True
            node = self.take(sink, self.goal)
            if node == self.goal:
                self.cost = self.nodes[node].g
                return True
            arc, last = self.firsts[node], self.firsts[node + 1] - 1
            while arc <= last:
                count = 0
                for step in range(4):  # With no branch, which would often be guessed wrong.
                    gaining[count] = arc + step
                    count += (arc + step <= last) & self.gains(self.nodes[node].g, min(arc + step, last))
                for step in range(count):
                    self.follow(sink, node, gaining[step])
                arc += 4
        return False


@cython.final
cdef class Meeting:
    """Two sides that take turns, until their lowest f cannot beat the best path."""

    cdef Side ahead, behind
    cdef bint turn, is_blind
    cdef public i64 best
    cdef public array.array path

    def __init__(self, Side ahead, Side behind, bint is_blind):
        self.ahead, self.behind, self.is_blind = ahead, behind, is_blind

    def begin(self, Sink sink, i32 start, i32 goal):
        self.ahead.begin(sink, start)
        self.behind.begin(sink, goal)
        self.best, self.turn, self.path = 0 if start == goal else INFINITE, True, self.ahead.route(start)

    cdef inline int meet(self, Sink sink, i32 node) except -1:
        cdef Node* one = &self.ahead.nodes[node]
        cdef Node* other = &self.behind.nodes[node]
        if one.standing and other.standing and one.g + other.g < self.best:
            self.best = one.g + other.g
            self.path = self.ahead.route(node)
            while other.parent >= 0:
                array.resize_smart(self.path, len(self.path) + 1)
                self.path.data.as_longlongs[len(self.path) - 1] = other.parent
                other = &self.behind.nodes[other.parent]
            sink.path(node, self.best, self.path, {})
        return 0

    def search(self, Sink sink, Py_ssize_t until):
        """Search for one slice, and return whether the search has ended."""
        cdef i64 one, other
        cdef i32 node, arc
        cdef Side side
        while sink.pen.at < until:
            one, other = self.ahead.lowest(), self.behind.lowest()
            if self.best <= (one + other if self.is_blind else max(one, other)):
                return True
            side, self.turn = self.ahead if self.turn else self.behind, not self.turn
            if side.lowest() < self.best:
                node = side.take(sink, -1)
                self.meet(sink, node)
                for arc in range(side.firsts[node], side.firsts[node + 1]):
                    if side.follow(sink, node, arc):
                        self.meet(sink, side.ends[arc])
        return False


include "climbing.pxi"
