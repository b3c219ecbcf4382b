# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""`core.search.contraction` is the definition: read that. A test holds the two to one hierarchy."""

cimport cython
from libc.stdlib cimport calloc

import numpy as np

include "heap.pxi"

cdef struct Link:
    i64 cost
    i32 end
    i32 middle

cdef struct Links:
    Link* items
    i32 length
    i32 room

cdef struct Node:
    Links onward
    Links back
    i64 g
    i64 wanted  # The cost through the node being weighed, until a witness matches it; else −1.
    i64 search  # `g` is from the witness search with this number.
    i32 depth


cdef inline int append(Links* links, Link link) except -1:
    if links.length == links.room:
        links.items = <Link*>grown(links.items, &links.room, sizeof(Link), 2)
    links.items[links.length] = link
    links.length += 1
    return 0


cdef inline i32 place_of(Links* links, i32 end) noexcept:
    """Return where a node is, or belongs, among links that are sorted by their ends."""
    cdef i32 at = links.length
    while at and links.items[at - 1].end >= end:
        at -= 1
    return at


cdef inline int put(Links* links, Link link) except -1:
    cdef i32 at = place_of(links, link.end), index
    if at == links.length or links.items[at].end != link.end:
        append(links, link)
        for index in range(links.length - 1, at, -1):
            links.items[index] = links.items[index - 1]
    links.items[at] = link
    return 0


cdef inline void drop(Links* links, i32 end) noexcept:
    cdef i32 index
    for index in range(place_of(links, end) + 1, links.length):
        links.items[index - 1] = links.items[index]
    links.length -= 1


@cython.final
cdef class Contraction:
    cdef Node* nodes
    cdef Heap line, near
    cdef Links needed  # Each `middle` here is the shortcut's tail.
    cdef const i32[::1] firsts, ends
    cdef const i64[::1] costs
    cdef i32 size, patience, joined, weighed
    cdef i64 most_pairs, last, searches, effort
    cdef public i32[::1] ranks
    cdef public i32 done
    cdef public i64 work, added
    cdef public bint stuck

    def __init__(self, arcs, i32 patience, i64 most_pairs, i64 last):
        self.firsts, self.ends, self.costs, self.size = arcs.firsts, arcs.ends, arcs.costs, arcs.size
        self.patience, self.most_pairs, self.last = patience, most_pairs, last
        self.ranks = np.empty(self.size, np.int32)
        self.nodes = <Node*>calloc(self.size, sizeof(Node))
        if self.nodes == NULL:
            raise MemoryError

    def __dealloc__(self):
        cdef i32 node
        for node in range(self.size if self.nodes != NULL else 0):
            free(self.nodes[node].onward.items)
            free(self.nodes[node].back.items)
        free(self.nodes)
        free(self.line.items)
        free(self.near.items)
        free(self.needed.items)

    cdef inline int join(self, i32 tail, i32 head, i64 cost, i32 middle) except -1:
        put(&self.nodes[tail].onward, Link(cost, head, middle))
        return put(&self.nodes[head].back, Link(cost, tail, middle))

    cdef int witnesses(self, Link source, i32 node) except -1:
        cdef Node* nodes = self.nodes
        cdef Links ends = nodes[node].onward, links
        cdef Node* there
        cdef Entry first
        cdef i64 limit = 0, cost
        cdef i32 index, wanted = 0, expanded = 0
        self.searches += 1
        for index in range(ends.length):
            if ends.items[index].end != source.end:
                nodes[ends.items[index].end].wanted = source.cost + ends.items[index].cost
                limit, wanted = max(limit, source.cost + ends.items[index].cost), wanted + 1
        nodes[source.end].g, nodes[source.end].search = 0, self.searches
        nodes[node].g, nodes[node].search = -1, self.searches  # So that nothing is cheaper.
        self.near.length = 0
        push(&self.near, Entry(0, 0, source.end))
        while self.near.length and wanted and expanded < self.patience:
            first = pop(&self.near)
            if first.key > nodes[first.node].g:
                continue
            links, expanded = nodes[first.node].onward, expanded + 1
            self.effort += links.length
            for index in range(links.length):
                cost = first.key + links.items[index].cost
                if cost > limit:
                    continue
                there = &nodes[links.items[index].end]
                if there.search != self.searches or cost < there.g:
                    there.g, there.search = cost, self.searches
                    push(&self.near, Entry(cost, 0, links.items[index].end))
                    if cost <= there.wanted:
                        there.wanted, wanted = -1, wanted - 1
        for index in range(ends.length):
            there = &nodes[ends.items[index].end]
            if there.wanted >= 0:
                append(&self.needed, Link(there.wanted, ends.items[index].end, source.end))
                there.wanted = -1
        self.work += expanded
        return 0

    cdef i64 weigh(self, i32 node) except -1:
        cdef Node* it = &self.nodes[node]
        cdef i32 index
        self.needed.length, self.effort = 0, self.effort + 10
        if <i64>it.back.length * it.onward.length > self.most_pairs:
            return self.last + <i64>it.back.length * it.onward.length
        for index in range(it.back.length):
            self.witnesses(it.back.items[index], node)
        cdef i64 arcs = max(it.back.length + it.onward.length, 1)
        return 600 * <i64>it.depth + 4000 * <i64>self.needed.length // arcs

    cdef int remove(self, i32 node) except -1:
        cdef Node* it = &self.nodes[node]
        cdef Node* other
        cdef Link link
        cdef i32 index
        for index in range(it.onward.length):
            other = &self.nodes[it.onward.items[index].end]
            drop(&other.back, node)
            other.depth, self.effort = max(other.depth, it.depth + 1), self.effort + other.back.length
        for index in range(it.back.length):
            other = &self.nodes[it.back.items[index].end]
            drop(&other.onward, node)
            other.depth = max(other.depth, it.depth + 1)
        for index in range(self.needed.length):
            link = self.needed.items[index]
            self.join(link.middle, link.end, link.cost, node)
        self.ranks[node], self.done = self.done, self.done + 1
        self.added += self.needed.length
        return 0

    def advance(self, i64 effort, i64 most_shortcuts):
        """Contract nodes until about this many arcs have been looked at."""
        cdef Entry entry
        cdef i32 arc
        self.effort = 0
        while self.joined < self.size and self.effort < effort:
            self.nodes[self.joined].wanted = -1
            for arc in range(self.firsts[self.joined], self.firsts[self.joined + 1]):
                self.join(self.joined, self.ends[arc], self.costs[arc], -1)
            self.joined, self.effort = self.joined + 1, self.effort + 20
        while self.weighed < self.size and self.effort < effort:
            push(&self.line, Entry(self.weigh(self.weighed), 0, self.weighed))
            self.weighed += 1
        while self.line.length and self.effort < effort and not self.stuck:
            entry = pop(&self.line)
            entry.key = self.weigh(entry.node)
            if self.line.length and before(&self.line.items[0], &entry):
                push(&self.line, Entry(entry.key, 0, entry.node))
            elif entry.key >= self.last or self.added > most_shortcuts:
                self.stuck = True
            else:
                self.remove(entry.node)

    def flat(self, bint upward):
        """Return the upward or the downward arcs as arrays of firsts, ends, costs and middles."""
        cdef i32[::1] firsts = np.zeros(self.size + 1, np.int32)
        cdef Links links
        cdef i32 node, index
        for node in range(self.size):
            links = self.nodes[node].onward if upward else self.nodes[node].back
            firsts[node + 1] = firsts[node] + links.length
        cdef i32[::1] ends = np.empty(firsts[self.size], np.int32)
        cdef i32[::1] middles = np.empty(firsts[self.size], np.int32)
        cdef i64[::1] costs = np.empty(firsts[self.size], np.int64)
        for node in range(self.size):
            links = self.nodes[node].onward if upward else self.nodes[node].back
            for index in range(links.length):
                ends[firsts[node] + index] = links.items[index].end
                costs[firsts[node] + index] = links.items[index].cost
                middles[firsts[node] + index] = links.items[index].middle
        return np.asarray(firsts), np.asarray(ends), np.asarray(costs), np.asarray(middles)
