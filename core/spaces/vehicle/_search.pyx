# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""A* on a lattice, and Hybrid A*. `best_first` and `hybrid` are the definitions: read those."""

import numpy as np

from core.spaces.grid.cost import UNIT

include "../arcs/heap.pxi"
include "../arcs/bands.pxi"
include "../arcs/sink.pxi"
include "../arcs/nodes.pxi"
include "shapes.pxi"

cdef enum:
    STEP = 25  # As in `core.search.events.Kind`.

cdef struct Step:  # A row of `Lattice.tables`.
    i64 dy, dx, end, cost, left, top, right, bottom, first_span, last_span


cdef inline bint is_live(void* search, Entry* entry) noexcept:
    return (<Search>search).nodes[entry.node].standing != CLOSED


cdef class Search:
    """What both searches have: the walls, the nodes and the open set."""

    cdef Walls walls
    cdef Bands open
    cdef Node* nodes
    cdef object problem, memory
    cdef const i64[::1] by_cell
    cdef bint has_cells, has_begun
    cdef i32 slots
    cdef i64 parts, sign
    cdef readonly i64 cost

    cdef prepare(self, problem, by_cell, i64 parts, bint larger_g):
        cdef u8[::1] memory = np.zeros(problem.size * sizeof(Node), np.uint8)
        self.problem, self.memory, self.nodes = problem, memory, <Node*>&memory[0]
        self.walls, self.by_cell, self.has_cells = walls_of(problem.walls), by_cell, by_cell is not None
        self.slots = problem.size // (self.walls.width * self.walls.height)
        self.parts, self.sign, self.cost, self.open.bits = parts, -1 if larger_g else 1, -1, 19

    def __dealloc__(self):
        release(&self.open)

    cdef inline int reach(self, Sink sink, i32 node, i64 g, i64 h, i32 parent) except -1:
        cdef Node* it = &self.nodes[node]
        cdef i64 f = g + weighted(h, self.parts) if h < INFINITE or not self.parts else INFINITE
        sink.write(IMPROVE if it.standing else OPEN, node, g, h, f, parent)
        it.g, it.parent, it.standing = g, parent, WAITING
        if not self.has_begun:
            self.open.band, self.has_begun = f >> self.open.bits, True
        return put(&self.open, Entry(f, self.sign * g, node))


@cython.final
cdef class LatticeSearch(Search):
    cdef const i64[::1] firsts
    cdef const i64[:, ::1] steps, spans
    cdef const i64[:, :, ::1] near_goal
    cdef double per_cell
    cdef i32 goal, goal_x, goal_y, near
    cdef bint any_heading

    def __init__(self, problem, i64 parts, bint larger_g):
        (self.goal_x, self.goal_y), self.per_cell, by_cell, near_goal = problem.h
        self.prepare(problem, by_cell, parts, larger_g)
        self.firsts, self.steps, self.spans = problem.lattice.tables
        self.near_goal, self.near = near_goal, -1 if near_goal is None else len(near_goal) // 2
        self.goal, self.any_heading = problem.goal, bool(problem.other_goals) and problem.goal >= 0

    cdef inline i64 estimate(self, i32 x, i32 y, i32 slot) noexcept:
        cdef i64 dx = x - self.goal_x, dy = y - self.goal_y
        cdef i64 h = <i64>(sqrt(<double>(dx * dx + dy * dy)) * self.per_cell) if self.per_cell else 0
        if self.has_cells:
            h = max(h, self.by_cell[y * self.walls.width + x])
        if max(dx, -dx, dy, -dy) <= self.near:
            h = max(h, self.near_goal[dy + self.near, dx + self.near, slot])
        return h

    cdef inline bint is_free(self, const Step* step, i32 x, i32 y) noexcept:
        cdef const i64* span
        cdef i64 index
        if are_absent(&self.walls, x + step.left, y + step.top, x + step.right, y + step.bottom):
            return True
        for index in range(step.first_span, step.last_span):
            span = &self.spans[index, 0]
            if not are_absent(&self.walls, x + span[1], y + span[0], x + span[2], y + span[0]):
                return False
        return step.first_span < step.last_span

    def advance(self, Sink sink, Py_ssize_t until):
        """Write events until the sink has so many, and return whether the search has ended."""
        cdef const Step* step
        cdef Entry entry
        cdef Node* it
        cdef Node* other
        cdef i32 node, cell, slot, x, y, to_x, to_y, there, width = self.walls.width
        cdef i64 index, g
        if not self.has_begun:
            node = self.problem.start
            cell, slot = node // self.slots, node % self.slots
            self.reach(sink, node, 0, self.estimate(cell % width, cell // width, slot), -1)
        while sink.pen.at < until and has_any(&self.open, <void*>self):
            entry = take(&self.open)
            node, it = entry.node, &self.nodes[entry.node]
            if it.standing == CLOSED:
                continue
            it.standing, cell, slot = CLOSED, node // self.slots, node % self.slots
            x, y = cell % width, cell // width
            if node == self.goal or (self.any_heading and cell == self.goal // self.slots):
                sink.write(GOAL, node, it.g, self.estimate(x, y, slot), entry.key, it.parent)
                self.cost, self.goal = it.g, node
                return True
            sink.write(EXPAND, node, it.g, self.estimate(x, y, slot), entry.key, it.parent)
            for index in range(self.firsts[slot], self.firsts[slot + 1]):
                step = <const Step*>&self.steps[index, 0]
                to_x, to_y, g = x + step.dx, y + step.dy, it.g + step.cost
                if not (0 <= to_x < width and 0 <= to_y < self.walls.height):
                    continue
                there = (to_y * width + to_x) * self.slots + step.end
                other = &self.nodes[there]
                if other.standing == CLOSED or (other.standing and g >= other.g):
                    continue
                if self.is_free(step, x, y):
                    self.reach(sink, there, g, self.estimate(to_x, to_y, step.end), node)
        return sink.pen.at < until

    def route(self):
        return route_to(self.nodes, self.goal)


@cython.final
cdef class HybridSearch(Search):
    cdef const double[:, ::1] goals, moves
    cdef const i64[::1] costs
    cdef double[:, ::1] log
    cdef i32[::1] rows
    cdef i64[::1] estimates
    cdef double radius, reverse, a, b, near, unit
    cdef bint measures, steers
    cdef i32 logged, wait
    cdef list shots
    cdef readonly i32 row

    def __init__(self, problem, i64 parts, bint larger_g):
        self.prepare(problem, problem.by_cell, parts, larger_g)
        self.goals, self.moves = np.array(problem.goals, float), np.array(problem.moves, float)
        self.costs, self.rows = np.array(problem.costs, np.int64), np.zeros(problem.size, np.int32)
        self.radius, self.reverse, (self.a, self.b) = problem.radius, problem.reverse, problem.halves
        self.measures, self.steers, self.near = problem.measures, problem.steers, problem.near
        self.estimates, self.unit, self.shots = np.zeros(problem.size, np.int64), UNIT, []

    def take_shots(self):
        """Return the index, node, cost and success of each shot since the last call."""
        shots, self.shots = self.shots, []
        return shots

    cdef inline i32 note(self, Pose pose, double move, double before) noexcept:
        cdef double* row = &self.log[self.logged, 0]
        row[0], row[1], row[2], row[3], row[4] = pose.x, pose.y, pose.heading, move, before
        self.logged += 1
        return self.logged - 1

    cdef inline i32 node(self, Pose pose) noexcept:
        cdef i64 x = cell_at(pose.x), y = cell_at(pose.y), count = self.slots - 1
        if not (0 <= x < self.walls.width and 0 <= y < self.walls.height):
            return -1
        cdef i64 slot = (cell_at(pose.heading / TAU * count) % count + count) % count
        return (y * self.walls.width + x) * self.slots + slot

    cdef inline double distance(self, Pose pose) noexcept:
        cdef double dx = pose.x - self.goals[0, 0], dy = pose.y - self.goals[0, 1]
        return sqrt(dx * dx + dy * dy)

    cdef Curve shot(self, Pose pose) noexcept:
        cdef Curve curve, best = cheapest(pose, (<Pose*>&self.goals[0, 0])[0], self.radius, self.reverse)
        cdef Py_ssize_t n
        for n in range(1, self.goals.shape[0]):
            curve = cheapest(pose, (<Pose*>&self.goals[n, 0])[0], self.radius, self.reverse)
            if curve.cost < best.cost:
                best = curve
        return best

    cdef bint is_clear(self, Pose pose, Curve* curve) noexcept:
        cdef int n
        for n in range(curve.count):
            if not allow_leg(&self.walls, pose, curve.curvatures[n], curve.lengths[n], self.a, self.b):
                return False
            pose = after(pose, curve.curvatures[n], curve.lengths[n])
        return True

    cdef int arrive(self, Sink sink, Pose pose, i64 g, i32 parent, int move, i32 before) except -1:
        cdef i32 node = self.node(pose)
        cdef double cells = self.distance(pose) * self.measures
        if self.steers and cells <= self.near:
            cells = self.shot(pose).cost
        cdef i64 h = <i64>(cells * self.unit + 0.5)
        if self.has_cells:
            h = max(h, self.by_cell[node // self.slots])
        self.rows[node], self.estimates[node] = self.note(pose, move, before), h
        return self.reach(sink, node, g, h, parent)

    def advance(self, Sink sink, Py_ssize_t until):
        """Write events until the sink has so many, and return whether the search has ended."""
        self.problem.make_room(until - sink.pen.at + self.slots + 9)
        self.log = self.problem.log
        if not self.has_begun:
            for x, y, heading in self.problem.starts:
                self.arrive(sink, Pose(x, y, heading), 0, -1, -1, -1)
        while sink.pen.at < until and self.cost < 0 and has_any(&self.open, <void*>self):
            self.expand(sink, take(&self.open))
        self.problem.logged = self.logged
        return self.cost >= 0 or sink.pen.at < until

    cdef int expand(self, Sink sink, Entry entry) except -1:
        cdef Node* it = &self.nodes[entry.node]
        # A cheaper pose may have a higher f, so an entry that it left behind can come first.
        if it.standing == CLOSED or entry.tie != self.sign * it.g:
            return 0
        cdef i32 row = self.rows[entry.node], node
        cdef Pose pose = (<Pose*>&self.log[row, 0])[0], there
        cdef Curve curve
        cdef i64 g
        cdef int move
        cdef bint is_clear
        it.standing, self.wait = CLOSED, self.wait - 1
        self.note(pose, self.log[row, 3], self.log[row, 4])
        sink.write(EXPAND, entry.node, it.g, self.estimates[entry.node], entry.key, it.parent)
        if self.wait < 0:
            curve = self.shot(pose)
            is_clear, g = self.is_clear(pose, &curve), it.g + <i64>(curve.cost * self.unit + 0.5)
            self.wait = <i32>(self.distance(pose) / self.radius / 2)
            self.note(pose, self.log[row, 3], self.log[row, 4])
            self.shots.append((sink.cleared + sink.pen.at, entry.node, g, is_clear))
            sink.milestone(STEP, entry.node, g)
            if is_clear:
                self.cost, self.row = g, row
                return 0
        for move in range(self.moves.shape[0]):
            there = after(pose, self.moves[move, 0], self.moves[move, 1])
            node, g = self.node(there), it.g + self.costs[move]
            if node < 0 or self.nodes[node].standing == CLOSED:
                continue
            if self.nodes[node].standing and g >= self.nodes[node].g:
                continue
            if allow_leg(&self.walls, pose, self.moves[move, 0], self.moves[move, 1], self.a, self.b):
                self.arrive(sink, there, g, entry.node, move, row)
        return 0
