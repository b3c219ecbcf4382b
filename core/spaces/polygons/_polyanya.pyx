# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""The twin of `polyanya.py`, which is the definition: read that. Here an edge is a half-edge's number."""

from cpython.buffer cimport PyBUF_READ
from cpython.memoryview cimport PyMemoryView_FromMemory
from libc.math cimport INFINITY, fabs, rint, sqrt
from libc.stdint cimport uint64_t as u64

import numpy as np

include "../arcs/heap.pxi"
include "../arcs/bands.pxi"
include "../arcs/sink.pxi"

cdef enum:
    DROP = 15  # As in `core.search.events.Kind`.
    WALL = -1
    ARRIVED = -2
    NO_ROOT = -1

cdef double TIE = 1e-3

cdef struct Dot:
    double x, y

cdef struct Edge:  # What is not known yet is −1.
    Dot dot  # Where it begins.
    i32 vertex, polygon, beyond
    i32 entry  # The edge of the polygon beyond that begins at the same vertex.
    i32 is_reflex
    i32 after, before, spare  # Its neighbours round its own polygon.

cdef struct Root:
    Dot dot
    double g
    i64 cost
    i32 vertex, before

cdef struct Wedge:
    Dot right, left
    i64 g
    i32 root, entry, parent
    bint has_sides

cdef struct Drawn:
    Dot root, right, left


cdef inline double side(Dot a, Dot b, Dot c) noexcept:
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)


cdef inline double exact_side(Dot a, Dot b, Dot c) noexcept:
    """Return the cross product of whole points, rounded once as Python's integers would be.

    Its lowest 64 bits survive an overflow, and the rough product gives the rest.
    """
    cdef u64 x = <i64>(b.x - a.x), y = <i64>(b.y - a.y), u = <i64>(c.x - a.x), v = <i64>(c.y - a.y)
    cdef i64 low = <i64>(x * v - y * u)
    cdef double rough = side(a, b, c), word = 4294967296.0
    if fabs(rough) < 4e18:
        return <double>low
    return (rint((rough - <double>low) / word / word) * word + <double>(low >> 32)) * word + <double>(<u64>low & 0xFFFFFFFFULL)


cdef inline bint same(Dot a, Dot b) noexcept:
    return (a.x == b.x) & (a.y == b.y)


cdef inline int turn(Dot a, Dot b, Dot c) noexcept:
    """Return the sign of that product. Rounding cannot change the sign of a large one."""
    cdef double product = side(a, b, c)
    if unlikely((fabs(product) < 1e11) & (not same(b, c))):
        product = exact_side(a, b, c)
    return (product > 0) - (product < 0)


cdef inline bint is_live(void* search, Entry* entry) noexcept:
    return True


cdef inline i64 nearest(double value) noexcept:
    """Round as `rint` does, without calling it. Doubles as large as 2⁵² are all whole."""
    return <i64>(value + 4503599627370496.0 - 4503599627370496.0) if value < 1e15 else <i64>rint(value)


cdef inline bint precedes(Dot a, Dot b) noexcept:
    return a.x < b.x or (a.x == b.x and a.y < b.y)


cdef inline double length(Dot a, Dot b) noexcept:
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y))


cdef inline Dot past(Dot tip, Dot corner) noexcept:
    return Dot(2 * corner.x - tip.x, 2 * corner.y - tip.y)


cdef inline Dot crossing(Dot tip, Dot through, Dot a, Dot b) noexcept:
    cdef double near = 0 if same(through, a) else exact_side(tip, through, a)
    if near == 0:
        return a
    cdef double share = near / (near - exact_side(tip, through, b))
    return Dot(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share)


cdef inline double estimate(Dot root, Dot right, Dot left, Dot goal) noexcept:
    if same(right, left):
        return length(root, right) + length(right, goal)
    if same(root, right) | same(root, left):
        return length(root, goal)
    cdef double height = side(right, left, goal), dx = left.x - right.x, dy = left.y - right.y
    if height > 0:
        height = 2 * height / (dx * dx + dy * dy)
        goal = Dot(goal.x + height * dy, goal.y - height * dx)
    if (side(root, right, goal) >= 0) & (side(root, left, goal) <= 0):
        return length(root, goal)
    return min(length(root, right) + length(right, goal), length(root, left) + length(left, goal))


@cython.final
cdef class Edges:
    """A mesh's half-edges. This is kept from one search to the next, and learns as it goes."""

    cdef Edge* all
    cdef const i64[::1] firsts
    cdef object memory
    cdef readonly i64 largest, vertices

    def __init__(self, mesh):
        sizes, words = np.diff(mesh.firsts), np.full((len(mesh.corners), sizeof(Edge) // 4), -1, np.int32)
        words.view(float)[:, :2], words[:, 4] = mesh.places[mesh.corners], mesh.corners
        words[:, 5], words[:, 6] = np.arange(len(sizes)).repeat(sizes), mesh.beyond
        words[:, 9], words[:, 10] = np.arange(len(words)) + 1, np.arange(len(words)) - 1
        firsts, lasts = mesh.firsts[1:] - sizes, mesh.firsts[1:] - 1
        words[lasts, 9], words[firsts, 10] = firsts, lasts
        cdef i32[:, ::1] memory = words
        self.memory, self.all, self.firsts = words, <Edge*>&memory[0, 0], mesh.firsts.astype(np.int64)
        self.largest, self.vertices = sizes.max(), len(mesh.dots)

    cdef inline i32 after(self, i32 edge) noexcept:
        return self.all[edge].after

    cdef inline i32 before(self, i32 edge) noexcept:
        return self.all[edge].before

    cdef i32 find(self, i32 polygon, i32 vertex) noexcept:
        cdef i32 edge = self.firsts[polygon]
        while self.all[edge].vertex != vertex and edge + 1 < self.firsts[polygon + 1]:
            edge += 1
        return edge

    cdef inline i32 entry(self, i32 edge) noexcept:
        if unlikely(self.all[edge].entry < 0):
            self.all[edge].entry = self.find(self.all[edge].beyond, self.all[edge].vertex)
        return self.all[edge].entry

    cdef i32 wall(self, i32 edge, bint back) noexcept:
        """Go round an edge's first vertex, and return an edge that begins at a wall's far end, or −1."""
        cdef i32 here = edge, crossed
        while True:
            crossed = self.before(here) if back else here
            if self.all[crossed].beyond == WALL:
                return crossed if back else self.after(here)
            if self.all[crossed].beyond == self.all[edge].polygon:
                return -1
            here = self.find(self.all[crossed].beyond, self.all[edge].vertex)

    cdef inline bint is_reflex(self, i32 edge) noexcept:
        if unlikely(self.all[edge].is_reflex < 0):
            self.all[edge].is_reflex = self.wraps(self.all[edge].dot, self.wall(edge, False), self.wall(edge, True))
        return self.all[edge].is_reflex

    cdef bint wraps(self, Dot here, i32 one, i32 other) noexcept:
        if one < 0 or other < 0:
            return False
        cdef Dot a = self.all[one].dot, b = self.all[other].dot
        cdef int way = turn(here, a, b)
        return way < 0 or (way == 0 and (a.x - here.x) * (b.x - here.x) + (a.y - here.y) * (b.y - here.y) > 0)


@cython.final
cdef class Search:
    cdef Edges edges
    cdef Edge* all
    cdef Bands open
    cdef Root* roots
    cdef Wedge* wedges
    cdef Drawn* drawn
    cdef i32 root_count, root_room, wedge_room, drawn_count, drawn_room, parent
    cdef double[::1] best
    cdef u8[::1] is_goal
    cdef Dot goal
    cdef double unit, grain
    cdef i64 sign
    cdef bint is_blind
    cdef Sink sink
    cdef list starts
    cdef readonly i32 count, last

    def __init__(self, Edges edges, problem, double unit, double grain, i64 sign):
        self.edges, self.all, self.unit, self.grain, self.sign = edges, edges.all, unit, grain, sign
        self.best, self.is_goal = np.full(edges.vertices, INFINITY), np.zeros(problem.size, np.uint8)
        cdef i32 polygon
        for polygon in problem.goals:
            self.is_goal[polygon] = True
        self.goal, self.is_blind = Dot(problem.there[0], problem.there[1]), problem.is_blind
        self.starts, self.parent, self.last = problem.starts, -1, -1
        self.add_root(Root(Dot(problem.here[0], problem.here[1]), 0, 0, -1, NO_ROOT))
        self.open.bits = 20  # A band is about a sixth of a unit wide.
        self.open.band = (not self.is_blind) * <i64>(length(self.roots[0].dot, self.goal) * unit / grain) >> 20

    def __dealloc__(self):
        release(&self.open)
        free(self.roots)
        free(self.wedges)
        free(self.drawn)

    cdef inline i32 add_root(self, Root root) except -2:
        if self.root_count == self.root_room:
            self.roots = <Root*>grown(self.roots, &self.root_room, sizeof(Root), 1024)
        self.roots[self.root_count] = root
        self.root_count += 1
        return self.root_count - 1

    cdef inline i32 bend(self, i32 root, i32 edge) except -2:
        if not self.edges.is_reflex(edge):
            return NO_ROOT
        cdef Edge* it = &self.all[edge]
        cdef double g = self.roots[root].g + length(self.roots[root].dot, it.dot)
        if g > self.best[it.vertex] - TIE:
            return NO_ROOT
        self.best[it.vertex] = g
        return self.add_root(Root(it.dot, g, nearest(g * self.unit / self.grain), it.vertex, root))

    cdef int add(self, i32 root, i32 edge, Dot a, Dot b, bint has_sides, Dot right, Dot left) except -1:
        """Open the wedge that leaves by an edge from a to b, or else that has ARRIVED."""
        if unlikely(self.count == self.wedge_room):
            self.wedges = <Wedge*>grown(self.wedges, &self.wedge_room, sizeof(Wedge), 8192)
        if unlikely(self.drawn_count == self.drawn_room):
            self.drawn = <Drawn*>grown(self.drawn, &self.drawn_room, sizeof(Drawn), 8192)
        cdef Root* it = &self.roots[root]
        if has_sides:
            a, b = crossing(it.dot, right, a, b), crossing(it.dot, left, b, a)
        cdef double h = 0 if self.is_blind and edge != ARRIVED else estimate(it.dot, a, b, self.goal)
        cdef i64 g = it.cost, f = nearest((it.g + h) * self.unit / self.grain)
        if edge != ARRIVED:
            edge = self.edges.entry(edge)
            prefetch(self.all + edge - 1)
            prefetch(self.all + edge)
            prefetch(self.all + edge + 1)
            prefetch(self.all + edge + 2)
        self.wedges[self.count] = Wedge(right, left, g, root, edge, self.parent, has_sides)
        self.drawn[self.drawn_count] = Drawn(it.dot, a, b)
        self.sink.write(OPEN, self.count, g, f - g, f, self.parent)
        self.count, self.drawn_count = self.count + 1, self.drawn_count + 1
        return put(&self.open, Entry(f, self.sign * g, self.count - 1))

    cdef inline int arrive(self, i32 root) except -1:
        return self.add(root, ARRIVED, self.goal, self.goal, False, self.goal, self.goal)

    cdef int through(self, i32 root, i32 edge, i32 onward, Dot right, Dot left) except -1:
        cdef Dot tip = self.roots[root].dot, a = self.all[edge].dot, b = self.all[onward].dot
        if same(tip, a) or same(tip, b):
            return self.add(root, edge, a, b, False, a, b)
        if turn(tip, a, b) > 0:
            return self.add(root, edge, a, b, True, right, left)
        root = self.bend(root, edge if precedes(tip, a) == precedes(a, b) else onward)
        return self.add(root, edge, a, b, False, a, b) if root != NO_ROOT else 0

    cdef inline int whole(self, i32 root, i32 edge) except -1:
        cdef i32 onward = self.edges.after(edge)
        if self.all[edge].beyond == WALL:
            return 0
        return self.through(root, edge, onward, self.all[edge].dot, self.all[onward].dot)

    cdef int expand(self, Wedge wedge) except -1:
        cdef i32 edge = wedge.entry, last = self.edges.before(edge), onward, root = wedge.root
        cdef bint has_goal = self.is_goal[self.all[edge].polygon]
        if not wedge.has_sides:
            if has_goal:
                return self.arrive(root)
            while edge != last:
                self.whole(root, edge)
                edge = self.edges.after(edge)
            return 0
        cdef Dot tip = self.roots[root].dot, a = self.all[edge].dot, b
        cdef int right = turn(tip, wedge.right, a), left = turn(tip, wedge.left, a), next_right, next_left
        cdef i32 right_shadow = NO_ROOT, left_shadow = NO_ROOT, seen_from = root
        if right == 0 >= turn(tip, wedge.right, self.all[self.edges.after(edge)].dot):
            right_shadow = self.bend(root, edge)
        if turn(tip, wedge.left, self.all[last].dot) == 0 <= turn(tip, wedge.left, self.all[self.edges.before(last)].dot):
            left_shadow = self.bend(root, last)
        if has_goal:
            if turn(tip, wedge.right, self.goal) < 0:
                seen_from = right_shadow
            elif turn(tip, wedge.left, self.goal) > 0:
                seen_from = left_shadow
            if seen_from != NO_ROOT:
                self.arrive(seen_from)
        while edge != last:
            onward = self.edges.after(edge)
            b = self.all[onward].dot
            next_right, next_left = turn(tip, wedge.right, b), turn(tip, wedge.left, b)
            if self.all[edge].beyond != WALL:
                if left < 0 < next_right:
                    self.add(root, edge, a, b, True, a if right >= 0 else wedge.right, b if next_left <= 0 else wedge.left)
                if right_shadow != NO_ROOT and (right < 0 or next_right <= 0 == right):
                    self.through(right_shadow, edge, onward, a, past(tip, self.roots[right_shadow].dot) if next_right > 0 else b)
                if left_shadow != NO_ROOT and (next_left > 0 or left >= 0 == next_left):
                    self.through(left_shadow, edge, onward, past(tip, self.roots[left_shadow].dot) if left < 0 else a, b)
            edge, a, right, left = onward, b, next_right, next_left
        return 0

    def advance(self, Sink sink, Py_ssize_t until):
        """Write events until the sink has so many, and return whether the search has ended."""
        cdef Entry entry
        cdef Wedge* wedge
        cdef Root* root
        cdef i32 edge, polygon
        self.sink, self.drawn_count = sink, 0
        starts, self.starts = self.starts, []
        for polygon in starts:
            if self.is_goal[polygon]:
                self.arrive(0)
                continue
            for edge in range(self.edges.firsts[polygon], self.edges.firsts[polygon + 1]):
                if self.all[edge].beyond not in starts:
                    self.whole(0, edge)
        while sink.pen.at < until and has_any(&self.open, NULL):
            entry = take(&self.open)
            if self.open.run.length:
                prefetch(self.wedges + self.open.run.items[self.open.run.length - 1].node)
            wedge, self.parent = &self.wedges[entry.node], entry.node
            root = &self.roots[wedge.root]
            if wedge.entry == ARRIVED:
                self.last = entry.node
                return True
            if wedge.root and root.g > self.best[root.vertex]:
                sink.write(DROP, entry.node, wedge.g, entry.key - wedge.g, entry.key, wedge.parent)
            else:
                sink.write(EXPAND, entry.node, wedge.g, entry.key - wedge.g, entry.key, wedge.parent)
                self.expand(wedge[0])
        return not has_any(&self.open, NULL)

    def add_new_wedges(self, array.array wedges):
        """Add the root and the interval of each wedge of the last slice."""
        wedges.frombytes(PyMemoryView_FromMemory(<char*>self.drawn, self.drawn_count * sizeof(Drawn), PyBUF_READ))

    def ending(self):
        """Return the last wedge's parent, and the vertices that its path bends at."""
        cdef i32 root = self.wedges[self.last].root
        bends = []
        while root:
            bends.append(self.roots[root].vertex)
            root = self.roots[root].before
        return self.wedges[self.last].parent, bends[::-1]
