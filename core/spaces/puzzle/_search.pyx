# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""Best-first search and IDA* on boards that are packed four bits to a cell.

`best_first` and `deepening` in `core.search` are the definitions: read those. Tests hold each to
identical events.
"""

cimport cython
from libc.stdint cimport uint64_t as u64
from libc.string cimport memset

from itertools import product

import numpy as np

include "../arcs/heap.pxi"
include "../arcs/sink.pxi"
include "boards.pxi"

cdef enum:  # As in `core.search.events.Kind`.
    VISIT = 11
    LEAVE = 12
    CUT = 13

cdef enum:
    UNSEEN = 0
    WAITING = 1
    CLOSED = 2

cdef enum:
    DEEPEST = 1024  # A threshold never passes the weight times the fewest moves: 10 × 80.
    AHEAD = 1024

cdef i64 UNIT = 1000000

cdef struct Node:
    i32 parent
    i32 g
    u8 h
    u8 standing


@cython.final
cdef class BestFirst:
    cdef Numbering numbering
    cdef Estimate estimate
    cdef object memory
    cdef Node* nodes
    cdef Heap heap
    cdef i32 start, goal, most, cleared
    cdef i64 per_g, per_h, age, by_g
    cdef public i64 generated

    def __init__(self, problem, i64 per_g, i64 per_h, str order, i32 most):
        cdef u8[::1] memory = np.empty((problem.size + AHEAD) * sizeof(Node), np.uint8)
        self.memory, self.nodes = memory, <Node*>&memory[0]
        self.numbering, self.estimate, self.most = problem.numbering, problem.twin, most
        self.start, self.goal, self.per_g, self.per_h = problem.start, problem.goal, per_g, per_h
        self.by_g = {"larger-g": -1, "smaller-g": 1, "oldest": 0}[order]

    def __dealloc__(self):
        free(self.heap.items)

    cdef inline void clear_ahead(self) noexcept:
        """Clear the nodes of the boards that have numbers, and of those that are about to."""
        cdef i32 wanted = self.numbering.count + AHEAD
        if unlikely(self.cleared < self.numbering.count + 4):
            memset(&self.nodes[self.cleared], 0, (wanted - self.cleared) * sizeof(Node))
            self.cleared = wanted

    cdef inline i64 report(self, Sink sink, int kind, i32 number) noexcept:
        cdef Node* node = &self.nodes[number]
        cdef i64 f = node.g * self.per_g + node.h * self.per_h
        sink.write(kind, number, node.g * UNIT, node.h * UNIT, f, node.parent)
        return f

    cdef inline int reach(self, Sink sink, i32 number, i32 g, i32 parent) except -1:
        cdef Node* node = &self.nodes[number]
        cdef int kind = OPEN if node.standing == UNSEEN else IMPROVE
        if kind == OPEN:
            node.h = self.estimate.whole(self.numbering.boards[number])
        node.g, node.parent, node.standing = g, parent, WAITING
        cdef i64 f = self.report(sink, kind, number)
        self.age += 1
        return push(&self.heap, Entry(f if self.by_g else self.age, g * self.by_g, number))

    def advance(self, Sink sink, int events):
        """Write some events. Return None until the end, and then 'found', 'full' or 'empty'."""
        cdef Py_ssize_t end = sink.pen.at + events
        cdef Entry entry
        cdef Node* node
        cdef Node* other
        cdef u64 board
        cdef int blank, way
        cdef i32 there
        cdef u64[4] after
        self.clear_ahead()
        if not self.age:
            self.reach(sink, self.start, 0, -1)
        while sink.pen.at < end:
            if not self.heap.length:
                return "empty"
            entry = pop(&self.heap)
            node = &self.nodes[entry.node]
            if node.standing == CLOSED or entry.tie != node.g * self.by_g:
                continue
            if entry.node == self.goal:
                self.report(sink, GOAL, entry.node)
                return "found"
            if self.numbering.count >= self.most:
                return "full"
            self.clear_ahead()
            node.standing, board = CLOSED, self.numbering.boards[entry.node]
            self.report(sink, EXPAND, entry.node)
            blank = blank_of(board)
            self.generated += self.estimate.ways[blank] - (node.parent >= 0)
            for way in range(self.estimate.ways[blank]):
                after[way] = slid(board, self.estimate.beside[blank][way], blank)
                self.numbering.expect(after[way])
            for way in range(self.estimate.ways[blank]):
                there = self.numbering.add(after[way])
                other = &self.nodes[there]
                if other.standing == UNSEEN or (
                    other.standing == WAITING and self.by_g and node.g + 1 < other.g
                ):
                    self.reach(sink, there, node.g + 1, entry.node)
        return None

    def path(self):
        nodes = [self.goal]
        while self.nodes[<i32>nodes[len(nodes) - 1]].parent >= 0:
            nodes.append(self.nodes[<i32>nodes[len(nodes) - 1]].parent)
        return nodes[::-1]


cdef struct Step:
    Position position
    int blank
    int came  # The cell that the blank came from.
    int tried
    i32 number


@cython.final
cdef class Deepening:
    cdef Numbering numbering
    cdef Estimate estimate
    cdef Step[DEEPEST] steps
    cdef u64 goal
    cdef i64 per_h, lowest_cut
    cdef int depth  # Of the route's end: −1 before a round's first event, and −2 before the round.
    cdef public int most_held
    cdef public i64 threshold, generated, expanded, unrecorded, events_left

    def __init__(self, problem, i64 per_h, i64 events):
        self.numbering, self.estimate, self.per_h = problem.numbering, problem.twin, per_h
        self.goal, self.events_left, self.depth = pack(problem.layout.goal), events, -2
        self.estimate.place(&self.steps[0].position, pack(problem.layout.start))
        self.steps[0].blank, self.steps[0].came = problem.layout.start.index(0), -1
        self.lowest_cut = self.steps[0].position.h * per_h

    cdef inline bint report(self, Sink sink, int kind, int depth) except -1:
        """Write an event, and return whether it was the last to be recorded."""
        cdef Step* step = &self.steps[depth]
        cdef i64 h = step.position.h
        cdef i32 parent = self.steps[depth - 1].number if depth else -1
        step.number = self.numbering.add(step.position.board)
        sink.write(kind, step.number, depth * UNIT, h * UNIT, depth * UNIT + h * self.per_h, parent)
        self.events_left -= 1
        return not self.events_left

    def advance(self, Sink sink, int effort):
        """Take some steps. Return 'round', 'counting' or 'found' at those points, or else None."""
        cdef Step* step
        cdef Step* on
        cdef int cell, kind, told, depth = self.depth
        cdef i64 f
        if depth == -2:
            self.threshold, self.lowest_cut, self.depth = self.lowest_cut, INFINITE, -1
            return "round"
        while effort and depth > -2:
            effort -= 1
            told, on = depth + 1, &self.steps[depth + 1]
            if depth >= 0:
                step = on - 1
                cell = self.estimate.beside[step.blank][step.tried]
                if cell == step.came and cell >= 0:
                    step.tried += 1
                    cell = self.estimate.beside[step.blank][step.tried]
                if cell < 0:
                    told, depth = depth, depth - 1 - (depth == 0)
                    if unlikely(self.events_left) and self.report(sink, LEAVE, told):
                        self.depth = depth
                        return "counting"
                    continue
                step.tried += 1
                self.estimate.slide(&step.position, &on.position, cell, step.blank)
                on.blank, on.came = cell, step.blank
                self.generated += 1
            f = told * UNIT + on.position.h * self.per_h
            if f > self.threshold:
                kind, self.lowest_cut = CUT, min(self.lowest_cut, f)
            elif on.position.board == self.goal:
                self.depth = told
                return "found"
            else:
                kind, depth, on.tried = VISIT, told, 0
                self.expanded += 1
                self.unrecorded += not self.events_left
                self.most_held = max(self.most_held, told + 1)
            if unlikely(self.events_left) and self.report(sink, kind, told):
                self.depth = depth
                return "counting"
        self.depth = depth
        return None

    def route(self):
        cells = self.estimate.cells
        return [unpack(self.steps[depth].position.board, cells) for depth in range(self.depth + 1)]
