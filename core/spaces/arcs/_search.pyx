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
    cdef i32[::1] seen
    cdef i32 count
    cdef Bands open
    cdef const i32[::1] names, other_firsts, other_ends
    cdef const i64[::1] other_costs
    cdef bint climbs
    cdef public i32 start, goal
    cdef readonly i64 cost

    def __init__(
        self, arcs, Estimate estimate, i64 parts, bint larger_g, bint backward, int band_bits
    ):
        cdef const i32[::1] firsts = arcs.firsts, ends = arcs.ends
        cdef const i64[::1] costs = arcs.costs
        cdef i64[::1] words = np.zeros(2 * arcs.size, np.int64)
        self.firsts, self.ends, self.costs, self.nodes = &firsts[0], &ends[0], &costs[0], <Node*>&words[0]
        self.memory, self.seen = (arcs, words), np.empty(arcs.size + 1, np.int32)
        self.estimate, self.parts, self.sign = estimate, parts, -1 if larger_g else 1
        self.shift, self.open.bits, self.cost = BACK if backward else 0, band_bits, -1

    def climb(self, names, others):
        """Prepare to climb. Nodes are numbered by rank, so those on every trip lie together.

        They are too few for bands to pay, so they all go on the heap.
        """
        self.climbs, self.names = True, names
        self.other_firsts, self.other_ends, self.other_costs = others.firsts, others.ends, others.costs
        return self

    cdef inline i32 name(self, i32 node) noexcept:
        return self.names[node] if self.climbs and node >= 0 else node

    cdef inline bint stalls(self, i32 node) noexcept:
        cdef i32 arc
        cdef Node* higher
        cdef bint beaten = False
        cdef i64 g = self.nodes[node].g
        for arc in range(self.other_firsts[node], self.other_firsts[node + 1]):
            higher = &self.nodes[self.other_ends[arc]]
            beaten |= (higher.standing != UNSEEN) & (higher.g + self.other_costs[arc] < g)
        return beaten

    def __dealloc__(self):
        release(&self.open)

    cdef int begin(self, Sink sink, i32 start) except -1:
        """Open the start, after wiping what an earlier climb touched."""
        cdef i32 index
        for index in range(self.count):
            self.nodes[self.seen[index]].standing = UNSEEN
        self.count = self.open.heap.length = 0
        self.open.band = weighted(self.estimate.at(start), self.parts) >> self.open.bits
        return self.reach(sink, start, 0, -1)

    cdef inline int reach(self, Sink sink, i32 node, i64 g, i32 parent) except -1:
        cdef Node* it = &self.nodes[node]
        cdef i64 h = self.estimate.at(node), f = g + weighted(h, self.parts)
        cdef int kind = self.shift + it.standing  # OPEN, or else IMPROVE.
        prefetch(&self.ends[self.firsts[node]])
        prefetch(&self.costs[self.firsts[node]])
        self.seen[self.count] = node
        self.count += it.standing == UNSEEN
        it.g, it.parent, it.standing = g, parent, WAITING
        sink.write(kind, self.name(node), g, h, f, self.name(parent))
        if self.climbs:
            return push(&self.open.heap, Entry(f, self.names[node], node))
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
        sink.write(kind, self.name(entry.node), it.g, h, entry.key, self.name(it.parent))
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
        cdef array.array route = route_to(self.nodes, node)
        cdef Py_ssize_t at
        for at in range(len(route)):
            route.data.as_longlongs[at] = self.name(route.data.as_longlongs[at])
        return route

    def advance(self, Sink sink, Py_ssize_t until):
        """Search for one slice, and return whether the search has ended."""
        cdef i32 node, arc, last, step, count
        cdef i32[4] gaining
        if not self.count:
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


cdef enum Rule:
    SUM
    HIGHER
    EACH


@cython.final
cdef class Meeting:
    """Two sides that take turns, until their lowest f cannot beat the best path."""

    cdef Side ahead, behind
    cdef Rule rule
    cdef bint turn
    cdef public i64 best
    cdef public i32 top
    cdef public array.array path

    def __init__(self, Side ahead, Side behind, str rule):
        self.ahead, self.behind = ahead, behind
        self.rule = SUM if rule == "sum" else HIGHER if rule == "higher" else EACH

    def begin(self, Sink sink, i32 start, i32 goal):
        self.ahead.begin(sink, start)
        self.behind.begin(sink, goal)
        self.best, self.turn, self.path = 0 if start == goal else INFINITE, True, self.ahead.route(start)

    cdef inline int meet(self, Sink sink, i32 node) except -1:
        cdef Node* one = &self.ahead.nodes[node]
        cdef Node* other = &self.behind.nodes[node]
        if one.standing and other.standing and one.g + other.g < self.best:
            self.best = one.g + other.g
            self.top, self.path = self.ahead.name(node), self.ahead.route(node)
            while other.parent >= 0:
                array.resize_smart(self.path, len(self.path) + 1)
                self.path.data.as_longlongs[len(self.path) - 1] = self.behind.name(other.parent)
                other = &self.behind.nodes[other.parent]
            sink.path(self.top, self.best, self.path, {})
        return 0

    def unfolded(self, Sink sink, list rounds):
        for longer in rounds:
            sink.path(self.top, self.best, longer, {"unfolded": len(longer) - len(self.path)})
            self.path = longer

    cdef bint climb(self, Sink sink, Py_ssize_t until) except -1:
        """Run the two climbs of a hierarchy, which need no estimate and no bands."""
        cdef i64[2] lowest = [self.ahead.lowest(), self.behind.lowest()]
        cdef const i32* names = &self.ahead.names[0]
        cdef Side side
        cdef Node* end
        cdef Node* theirs
        cdef Entry taken
        cdef i64 g
        cdef i32 arc, node
        cdef bint back
        while sink.pen.at < until:
            if self.best <= min(lowest[0], lowest[1]):
                return True
            back, self.turn = not self.turn, not self.turn
            if lowest[back] >= self.best:
                continue
            side, theirs = self.behind if back else self.ahead, self.ahead.nodes if back else self.behind.nodes
            taken = pop(&side.open.heap)
            end = &side.nodes[taken.node]
            end.standing = CLOSED
            sink.write(EXPAND + side.shift, taken.tie, taken.key, 0, taken.key, names[end.parent] if end.parent >= 0 else -1)
            if not side.stalls(taken.node):
                for arc in range(side.firsts[taken.node], side.firsts[taken.node + 1]):
                    node, g = side.ends[arc], taken.key + side.costs[arc]
                    end = &side.nodes[node]
                    if (end.standing == UNSEEN) | ((end.standing == WAITING) & (g < end.g)):
                        prefetch(side.ends + side.firsts[node])
                        prefetch(side.costs + side.firsts[node])
                        prefetch(&side.other_ends[side.other_firsts[node]])
                        prefetch(&side.other_costs[side.other_firsts[node]])
                        sink.write(side.shift + end.standing, names[node], g, 0, g, taken.tie)
                        side.seen[side.count] = node
                        side.count += end.standing == UNSEEN
                        end.g, end.parent, end.standing = g, taken.node, WAITING
                        push(&side.open.heap, Entry(g, names[node], node))
                        if theirs[node].standing:
                            self.meet(sink, node)
            while side.open.heap.length and side.nodes[side.open.heap.items[0].node].standing == CLOSED:
                pop(&side.open.heap)
            lowest[back] = side.open.heap.items[0].key if side.open.heap.length else INFINITE
        return False

    def search(self, Sink sink, Py_ssize_t until):
        """Search for one slice, and return whether the search has ended."""
        cdef i64 one, other
        cdef i32 node, arc
        cdef Side side
        if self.ahead.climbs:
            return self.climb(sink, until)
        while sink.pen.at < until:
            one, other = self.ahead.lowest(), self.behind.lowest()
            if self.best <= (one + other if self.rule == SUM else max(one, other)):
                return True
            side, self.turn = self.ahead if self.turn else self.behind, not self.turn
            if side.lowest() < self.best:
                node = side.take(sink, -1)
                self.meet(sink, node)
                for arc in range(side.firsts[node], side.firsts[node + 1]):
                    if side.follow(sink, node, arc):
                        self.meet(sink, side.ends[arc])
        return False


cdef struct Shortcut:
    i32 middle
    i32 first  # Each half is another shortcut, by its number, or −1 for a plain arc.
    i32 second


@cython.final
cdef class Shortcuts:
    """The halves of each shortcut, numbered by the upward arcs and then the downward ones."""

    cdef const i32[::1] up_firsts, up_ends, up_middles, down_firsts, down_ends, down_middles
    cdef object memory
    cdef Shortcut* all

    def __init__(self, hierarchy):
        self.up_firsts, self.up_ends = hierarchy.up.firsts, hierarchy.up.ends
        self.down_firsts, self.down_ends = hierarchy.down.firsts, hierarchy.down.ends
        self.up_middles, self.down_middles = hierarchy.up_middles, hierarchy.down_middles
        self.memory = np.empty(3 * (len(self.up_ends) + len(self.down_ends)) + 1, np.int32)
        cdef i32[::1] words = self.memory
        self.all = <Shortcut*>&words[0]

    cdef inline i32 up(self, i32 tail, i32 head) noexcept:
        """Return an arc's number as a shortcut, −1 if it is plain, or −2 if there is none."""
        cdef i32 arc
        for arc in range(self.up_firsts[tail], self.up_firsts[tail + 1]):
            if self.up_ends[arc] == head:
                return arc if self.up_middles[arc] >= 0 else -1
        return -2

    cdef inline i32 down(self, i32 tail, i32 head) noexcept:
        cdef i32 arc
        for arc in range(self.down_firsts[head], self.down_firsts[head + 1]):
            if self.down_ends[arc] == tail:
                return self.up_ends.shape[0] + arc if self.down_middles[arc] >= 0 else -1
        return -2

    cdef inline Shortcut halves(self, i32 tail, i32 middle, i32 head) noexcept:
        return Shortcut(middle, self.down(tail, middle), self.up(middle, head))

    def learn(self, i32 begin, i32 end):
        """Work out the halves of the shortcuts of a range of nodes."""
        cdef i32 node, arc
        for node in range(begin, min(end, self.up_firsts.shape[0] - 1)):
            for arc in range(self.up_firsts[node], self.up_firsts[node + 1]):
                if self.up_middles[arc] >= 0:
                    self.all[arc] = self.halves(node, self.up_middles[arc], self.up_ends[arc])
            for arc in range(self.down_firsts[node], self.down_firsts[node + 1]):
                if self.down_middles[arc] >= 0:
                    self.all[self.up_ends.shape[0] + arc] = self.halves(
                        self.down_ends[arc], self.down_middles[arc], node
                    )

    def unfoldings(self, array.array path):
        """Return the path after each round of replacing shortcuts by their halves."""
        cdef Py_ssize_t length = len(path), index, at, left = 0
        cdef array.array steps = array.clone(NO_NODES, length, False), longer, finer
        cdef long long* nodes = path.data.as_longlongs
        cdef long long* by = steps.data.as_longlongs
        cdef long long* more
        cdef long long* then
        cdef Shortcut split
        by[0] = -1
        for index in range(1, length):
            by[index] = self.up(nodes[index - 1], nodes[index])
            if by[index] == -2:
                by[index] = self.down(nodes[index - 1], nodes[index])
            left += by[index] >= 0
        rounds = []
        while left:
            longer = array.clone(NO_NODES, length + left, False)
            finer = array.clone(NO_NODES, length + left, False)
            more, then, at, left = longer.data.as_longlongs, finer.data.as_longlongs, 0, 0
            for index in range(length):
                then[at] = -1
                if by[index] >= 0:
                    split = self.all[by[index]]
                    more[at], then[at], then[at + 1] = split.middle, split.first, split.second
                    left, at = left + (split.first >= 0) + (split.second >= 0), at + 1
                    prefetch(self.all + split.first)
                    prefetch(self.all + split.second)
                more[at] = nodes[index]
                at += 1
            path, steps, length, nodes, by = longer, finer, at, more, then
            rounds.append(path)
        return rounds
