# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""A*'s relatives on a grid, with the heap and the recording that roads and puzzles use.

The coroutines are the definitions: read those. Tests hold each to identical events. Every
`advance` writes events until the sink has so many, and returns whether the search has ended.
"""

cimport cython

import numpy as np

include "../../arcs/heap.pxi"
include "../../arcs/sink.pxi"
include "../../arcs/nodes.pxi"
include "ground.pxi"

cdef enum:  # As in `core.search.events.Kind`.
    SCAN = 7
    REQUEUE = 8
    SET_ASIDE = 9
    REOPEN = 10

cdef enum:
    ASIDE = CLOSED + 1


@cython.final
cdef class Side:
    """An open set, with the ground that it spreads over."""

    cdef Ground ground
    cdef i32 start, goal
    cdef int shift
    cdef bint by_age, oldest_wins
    cdef public bint stops_early  # The goal is tested when it is reached.
    cdef i64 per_g, sign, age
    cdef public i64 parts
    cdef object memory
    cdef Node* nodes  # `extra` is the way by which a jump came in, or the round of an expansion.
    cdef Heap heap

    def __init__(self, problem, steps, int formula, str order, i64 per_g, i64 parts):
        self.ground, self.start, self.goal = ground_of(problem, steps, formula), problem.start, problem.goal
        self.per_g, self.parts = per_g, parts
        self.shift, self.by_age = BACK * problem.backward, order in ("oldest", "newest")
        self.sign = -1 if order in ("larger-g", "newest") else 0 if order in ("name", "first") else 1
        self.oldest_wins = order == "first"
        cdef i64[::1] words = np.zeros(2 * problem.size, np.int64)
        self.memory, self.nodes = (problem, words), <Node*>&words[0]

    def __dealloc__(self):
        free(self.heap.items)

    cdef inline i64 report(self, Sink sink, int kind, i32 node) noexcept:
        cdef i64 h = estimate(&self.ground, node % self.ground.width, node // self.ground.width)
        cdef i64 g = self.nodes[node].g, f = g * self.per_g + weighted(h, self.parts)
        sink.write(kind, node, g, h, f, self.nodes[node].parent)
        return f

    cdef inline int put(self, Sink sink, int kind, i32 node) except -1:
        cdef i64 f = self.report(sink, kind, node)
        self.nodes[node].standing, self.age = WAITING, self.age + 1
        cdef i64 tie = self.age if self.oldest_wins else self.sign * self.nodes[node].g
        return push(&self.heap, Entry(self.sign * self.age if self.by_age else f, tie, node))

    cdef inline int offer(self, Sink sink, i32 node, i64 g, i32 parent) except -1:
        """Offer a node a new route, and return whether it was kept."""
        cdef Node* it = &self.nodes[node]
        cdef bint keeps_its_route = self.sign > 0 if self.by_age else it.g <= g  # Not on a stack.
        if it.standing == CLOSED or (it.standing == WAITING and keeps_its_route):
            return 0
        it.g, it.parent = g, parent
        self.put(sink, self.shift + it.standing, node)  # OPEN, or else IMPROVE.
        return 1

    cdef inline i32 first(self) noexcept:
        """Return the first open node, or −1. An improved node's old entry is dropped here."""
        cdef Node* it
        while self.heap.length:
            it = &self.nodes[self.heap.items[0].node]
            if it.standing == WAITING and (not self.sign or it.g * self.sign == self.heap.items[0].tie):
                return self.heap.items[0].node
            pop(&self.heap)
        return -1

    cdef inline void take(self, Sink sink, int kind) noexcept:
        cdef i32 node = pop(&self.heap).node
        self.nodes[node].standing = CLOSED
        self.report(sink, kind, node)

    cdef inline i64 onward(self, i32 node, int way) noexcept:
        return self.nodes[node].g + step_cost(&self.ground, node, node + self.ground.offsets[way], way)

    def table(self):
        """Return each node's g, parent and standing."""
        words = np.asarray(self.memory[1])
        return words[::2], words.view(np.int32)[2::4], words.view(np.uint8)[12::16]

    def cost(self, i32 node):
        return self.nodes[node].g if self.nodes[node].standing else None

    cpdef array.array route(self, i32 node):
        return route_to(self.nodes, node)

    def advance(self, Sink sink, Py_ssize_t until):
        """Run the twin of `best_first`."""
        cdef i32 node, there
        cdef int way
        if not self.age:
            self.offer(sink, self.start, 0, -1)
        while sink.pen.at < until:
            node = self.first()
            if node < 0:
                return True
            self.take(sink, GOAL if node == self.goal else EXPAND)
            if node == self.goal:
                return True
            for way in range(8):
                there = node + self.ground.offsets[way]
                if self.ground.exits[node] >> way & 1 and self.offer(sink, there, self.onward(node, way), node):
                    if self.stops_early and there == self.goal:
                        self.report(sink, GOAL, there)
                        return True
        return False

    def plan(self, Sink sink, Py_ssize_t until):
        """Run the twin of D* Lite's first plan. With a consistent h, no node is expanded twice."""
        cdef Entry key
        cdef Node* robot = &self.nodes[self.goal]
        cdef i64 own = weighted(estimate(&self.ground, self.ground.goal_x, self.ground.goal_y), self.parts)
        cdef i32 node, there
        cdef int way
        if not self.age:
            self.shift = 0  # It is the only search, so its events are of the plain kinds.
            self.offer(sink, self.start, 0, -1)
        while sink.pen.at < until:
            node, key = self.first(), Entry(robot.g + own, robot.g, -1)
            if node < 0 or (robot.standing and not before(self.heap.items, &key)):
                return True
            self.take(sink, EXPAND)
            for way in range(8):
                there = node + self.ground.offsets[way]
                if self.ground.exits[node] >> way & 1:
                    self.offer(sink, there, self.onward(node, way), node)
        return False


@cython.final
cdef class Meeting:
    """The twin of `bidirectional`."""

    cdef Side ahead, behind
    cdef bint blind, turn
    cdef public i64 best
    cdef public array.array path

    def __init__(self, Side ahead, Side behind, bint blind):
        self.ahead, self.behind, self.blind = ahead, behind, blind

    cdef inline int meet(self, Sink sink, i32 node) except -1:
        cdef Node* one = &self.ahead.nodes[node]
        cdef Node* other = &self.behind.nodes[node]
        if one.standing and other.standing and one.g + other.g < self.best:
            self.best = one.g + other.g
            self.path = self.ahead.route(node) + self.behind.route(other.parent)[::-1]
            sink.path(node, self.best, self.path, {})
        return 0

    def advance(self, Sink sink, Py_ssize_t until):
        cdef Side side
        cdef i32 node
        cdef i64 one, other
        cdef int way
        if not self.ahead.age:
            self.ahead.offer(sink, self.ahead.start, 0, -1)
            self.behind.offer(sink, self.behind.start, 0, -1)
            self.best, self.path = 0 if self.ahead.start == self.ahead.goal else INFINITE, self.ahead.route(self.ahead.start)
        while sink.pen.at < until:
            if self.ahead.first() < 0 or self.behind.first() < 0:
                return True
            one, other = self.ahead.heap.items[0].key, self.behind.heap.items[0].key
            if self.best <= (one + other if self.blind else max(one, other)):
                return True
            side, self.turn = self.behind if self.turn else self.ahead, not self.turn
            node = side.heap.items[0].node
            side.take(sink, EXPAND + side.shift)
            self.meet(sink, node)
            for way in range(8):
                if side.ground.exits[node] >> way & 1 and side.offer(sink, node + side.ground.offsets[way], side.onward(node, way), node):
                    self.meet(sink, node + side.ground.offsets[way])
        return False


@cython.final
cdef class Rounds:
    """The rounds of `anytime`, one at a time."""

    cdef Side side
    cdef Heap arrivals, aside  # Plain lists: of nodes as they were opened, and as set aside.
    cdef i32[::1] arrival
    cdef i32 requeued, to_requeue, reopened, to_reopen
    cdef int round
    cdef public i64 expanded

    def __init__(self, Side side, size):
        self.side, self.arrival = side, np.empty(size, np.int32)

    def __dealloc__(self):
        free(self.arrivals.items)
        free(self.aside.items)

    def begin(self, i64 parts):
        self.side.parts, self.side.heap.length, self.expanded, self.round = parts, 0, 0, self.round + 1
        self.requeued, self.to_requeue, self.to_reopen = 0, self.arrivals.length, self.aside.length

    cdef inline int put(self, Sink sink, int kind, i32 node) except -1:
        if self.side.nodes[node].standing != WAITING:
            self.arrival[node] = self.arrivals.length
            pile(&self.arrivals, Entry(0, 0, node))
        return self.side.put(sink, kind, node)

    def advance(self, Sink sink, Py_ssize_t until):
        cdef Side side = self.side
        cdef Node* it
        cdef i32 node, there
        cdef int way
        if not side.age:
            side.nodes[side.start].parent = -1
            self.put(sink, OPEN, side.start)
        while sink.pen.at < until:
            if self.requeued < self.to_requeue:
                node = self.arrivals.items[self.requeued].node
                if side.nodes[node].standing == WAITING and self.arrival[node] == self.requeued:
                    self.put(sink, REQUEUE, node)
                self.requeued += 1
                continue
            if self.reopened < self.to_reopen:
                self.put(sink, REOPEN, self.aside.items[self.reopened].node)
                self.reopened += 1
                continue
            node = side.first()
            if node < 0 or node == side.goal:
                return True
            side.take(sink, EXPAND)
            side.nodes[node].extra, self.expanded = self.round, self.expanded + 1
            for way in range(8):
                if not side.ground.exits[node] >> way & 1:
                    continue
                there = node + side.ground.offsets[way]
                it = &side.nodes[there]
                if it.standing and it.g <= side.onward(node, way):
                    continue
                it.g, it.parent = side.onward(node, way), node
                if it.extra != self.round:
                    self.put(sink, IMPROVE if it.standing == WAITING else OPEN, there)
                    continue
                if it.standing != ASIDE:
                    it.standing = ASIDE
                    pile(&self.aside, Entry(0, 0, there))
                side.report(sink, SET_ASIDE, there)
        return False


@cython.final
cdef class Jumps:
    """The twin of `jump_points`. A way is a bit's number. It can pause within an outer scan."""

    cdef Side side
    cdef bint exact
    cdef int[8][3] branches  # Each ends with −1.
    cdef int[8][4][4] turns  # The turn, and the steps that make it needless, ending with −1.
    cdef int[8] turn_counts
    cdef i64[8] costs
    cdef int[12] ways
    cdef int count, tried
    cdef i32 origin, at
    cdef i64 g

    def __init__(self, Side side, branches, turns, i64 terrain, bint exact):
        self.side, self.exact = side, exact
        for way in range(8):
            self.costs[way], self.turn_counts[way] = side.ground.lengths[way] * terrain, len(turns[way])
            for index, branch in enumerate([*branches[way], -1]):
                self.branches[way][index] = branch
            for index, turn in enumerate(turns[way]):
                for place, step in enumerate([*turn, -1]):
                    self.turns[way][index][place] = step

    cdef inline bint forces(self, i32 node, int way, int* turn) noexcept:
        cdef i32 at = node - self.side.ground.offsets[way]
        if not self.side.ground.exits[node] >> turn[0] & 1:
            return False
        while turn[1] >= 0:
            turn += 1
            if not self.side.ground.exits[at] >> turn[0] & 1:
                return True
            at += self.side.ground.offsets[turn[0]]
        return False

    cdef inline bint lands(self, Sink sink, i32 node, i64 g, int way, i32 origin) noexcept:
        """Scan one cell, and return whether it is the goal or has a forced turn."""
        cdef int index
        sink.write(SCAN, node, g, 0, g, origin)
        for index in range(self.turn_counts[way]):
            if self.forces(node, way, self.turns[way][index]):
                return True
        return node == self.side.goal

    cdef bint finds(self, Sink sink, i32 origin, i64 g, int way) noexcept:
        """Scan a branch, which has none of its own, and return whether it finds a jump point."""
        cdef i32 node = origin
        while self.side.ground.exits[node] >> way & 1:
            node, g = node + self.side.ground.offsets[way], g + self.costs[way]
            if self.lands(sink, node, g, way, origin):
                return True
        return False

    cdef void choose_ways(self, i32 node) noexcept:
        cdef int index, came = self.side.nodes[node].extra
        if not self.exact or node == self.side.start:
            self.count = 8
            for index in range(8):
                self.ways[index] = index
            return
        self.ways[0], self.count = came, 1
        while self.branches[came][self.count - 1] >= 0:
            self.ways[self.count] = self.branches[came][self.count - 1]
            self.count += 1
        for index in range(self.turn_counts[came]):
            self.ways[self.count] = self.turns[came][index][0]
            self.count += self.forces(node, came, self.turns[came][index])

    def advance(self, Sink sink, Py_ssize_t until):
        cdef Side side = self.side
        cdef int way, index
        cdef bint landed
        if not side.age:
            side.offer(sink, side.start, 0, -1)
        while sink.pen.at < until:
            if self.tried == self.count:
                self.origin = self.at = side.first()
                if self.at < 0:
                    return True
                side.take(sink, GOAL if self.at == side.goal else EXPAND)
                if self.at == side.goal:
                    return True
                self.choose_ways(self.at)
                self.tried, self.g = 0, side.nodes[self.at].g
            way = self.ways[self.tried]
            if side.ground.exits[self.at] >> way & 1:
                self.at, self.g, index = self.at + side.ground.offsets[way], self.g + self.costs[way], 0
                landed = self.lands(sink, self.at, self.g, way, self.origin)
                while not landed and self.branches[way][index] >= 0:
                    landed, index = self.finds(sink, self.at, self.g, self.branches[way][index]), index + 1
                if not landed:
                    continue
                if side.offer(sink, self.at, self.g, self.origin):
                    side.nodes[self.at].extra = way
            self.tried, self.at, self.g = self.tried + 1, self.origin, side.nodes[self.origin].g
        return False
