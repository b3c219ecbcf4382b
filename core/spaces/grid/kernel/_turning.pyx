# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""A* over cells with headings. `best_first` on a `Turning` problem is the definition."""

import numpy as np

include "../../arcs/basics.pxi"

cdef struct Entry:
    i64 key
    i64 tie
    i64 place  # The cell over the age, as `core.search.order` ranks them.
    i32 node

include "../../arcs/any_heap.pxi"
include "../../arcs/bands.pxi"
include "../../arcs/sink.pxi"
include "../../arcs/nodes.pxi"
include "ground.pxi"


cdef inline bint before(Entry* a, Entry* b) noexcept:
    if a.key != b.key:
        return a.key < b.key
    return a.tie < b.tie or (a.tie == b.tie and a.place < b.place)


cdef inline bint is_live(void* search, Entry* entry) noexcept:
    return (<TurningSearch>search).nodes[entry.node].standing != CLOSED


@cython.final
cdef class TurningSearch:
    cdef Ground ground
    cdef Bands open
    cdef Node* nodes
    cdef object kept
    cdef const i64[:, ::1] turns
    cdef int headings[8]
    cdef i32 slots, last, start, goal
    cdef i64 parts, sign, age
    cdef readonly i64 cost

    def __init__(self, problem, cells, steps, int formula, i64 parts, bint larger_g):
        cdef u8[::1] memory = np.zeros(problem.size * sizeof(Node), np.uint8)
        self.kept, self.nodes = (cells, memory), <Node*>&memory[0]
        self.ground, self.turns = ground_of(cells, steps, formula), problem.turns
        self.slots, self.last, self.start = problem.slots, problem.last, problem.start
        self.headings = [heading for _, heading, _ in problem.ways]
        self.parts, self.sign, self.cost, self.open.bits = parts, -1 if larger_g else 1, -1, 20

    def __dealloc__(self):
        release(&self.open)

    cdef inline i64 h(self, i32 cell) noexcept:
        return estimate(&self.ground, cell % self.ground.width, cell // self.ground.width)

    cdef inline bint is_a_goal(self, i32 cell) noexcept:
        cdef i32 width = self.ground.width
        return cell == self.ground.goal or is_other_goal(&self.ground, cell % width, cell // width)

    cdef int reach(self, Sink sink, i32 cell, int heading, i64 g, i32 parent) except -1:
        cdef i32 node = cell * self.slots + heading
        cdef Node* it = &self.nodes[node]
        if it.standing == CLOSED or (it.standing and g >= it.g):
            return 0
        cdef i64 h = self.h(cell), f = g + weighted(h, self.parts)
        sink.write(IMPROVE if it.standing else OPEN, node, g, h, f, parent)
        it.g, it.parent, it.standing, self.age = g, parent, WAITING, self.age + 1
        if parent < 0:
            self.open.band = f >> self.open.bits
        return put(&self.open, Entry(f, self.sign * g, <i64>cell << 36 | self.age, node))

    def advance(self, Sink sink, Py_ssize_t until):
        """Write events until the sink has so many, and return whether the search has ended."""
        cdef Entry entry
        cdef Node* it
        cdef i32 cell, there
        cdef int facing, heading, way
        cdef bint ends_turned = self.last != self.slots - 1, is_there
        cdef i64 g
        if not self.age:
            self.reach(sink, self.start // self.slots, self.start % self.slots, 0, -1)
        while sink.pen.at < until and has_any(&self.open, <void*>self):
            entry = take(&self.open)
            it, cell, facing = &self.nodes[entry.node], entry.node // self.slots, entry.node % self.slots
            if it.standing == CLOSED:
                continue
            it.standing, is_there = CLOSED, self.is_a_goal(cell)
            if is_there and not self.turns[facing, self.last]:
                sink.write(GOAL, entry.node, it.g, self.h(cell), entry.key, it.parent)
                self.cost, self.goal = it.g, entry.node
                return True
            sink.write(EXPAND, entry.node, it.g, self.h(cell), entry.key, it.parent)
            if is_there:
                self.reach(sink, cell, self.last, it.g + self.turns[facing, self.last], entry.node)
            for way in range(8):
                if self.ground.exits[cell] >> way & 1:
                    there, heading = cell + self.ground.offsets[way], self.headings[way]
                    g = it.g + self.turns[facing, heading] + step_cost(&self.ground, cell, there, way)
                    if ends_turned and self.is_a_goal(there):
                        g, heading = g + self.turns[heading, self.last], self.last
                    self.reach(sink, there, heading, g, entry.node)
        return sink.pen.at < until

    def route(self):
        return np.asarray(route_to(self.nodes, self.goal)) // self.slots
