# The two climbs of a contraction hierarchy, and the unfolding of the shortcuts on their path.
# A climb mostly waits for memory, so whatever it reads together is kept together.

cdef dict NO_FIGURES = {}

cdef packed struct Arc:
    i64 cost
    i32 end

cdef struct Junction:  # Each pair is for the climb from the start, and that from the goal.
    i32[2] parent
    i32[2] firsts  # Its upward arcs, and then those that come down to it.
    i32 name
    u8[2] standing


@cython.final
cdef class Climber:
    """Nodes are numbered by rank here, so that those on every trip lie together."""

    cdef Junction* nodes
    cdef i64* g[2]  # These are read most, so they are kept apart. They are INFINITE until seen.
    cdef Arc* arcs
    cdef i32* seen
    cdef object memory, hierarchy
    cdef const i32[::1] ranks
    cdef Heap[2] open
    cdef i32 count, top
    cdef bint back
    cdef public i64 best
    cdef public array.array path

    def __init__(self, hierarchy):
        size, arcs = len(hierarchy.ranks), len(hierarchy.up.ends) + len(hierarchy.down.ends)
        cdef u8[::1] nodes = np.zeros((size + 1) * sizeof(Junction), np.uint8)
        cdef u8[::1] both = np.empty((arcs + 1) * sizeof(Arc), np.uint8)
        cdef i32[::1] seen = np.empty(2 * size + 1, np.int32)
        self.nodes, self.arcs, self.seen = <Junction*>&nodes[0], <Arc*>&both[0], &seen[0]
        cdef i64[:, ::1] g = np.full((2, size), INFINITE)
        self.g[0], self.g[1] = &g[0, 0], &g[1, 0]
        self.memory, self.hierarchy, self.ranks = (nodes, both, seen, g), hierarchy, hierarchy.ranks

    def __dealloc__(self):
        free(self.open[0].items)
        free(self.open[1].items)

    def learn(self, const i32[::1] names, i32 rank):
        """Copy the arcs of some nodes, whose ranks run on from this one. Begin with rank 0."""
        up, down = self.hierarchy.up, self.hierarchy.down
        cdef const i32[::1] up_firsts = up.firsts, up_ends = up.ends
        cdef const i32[::1] down_firsts = down.firsts, down_ends = down.ends
        cdef const i64[::1] up_costs = up.costs, down_costs = down.costs
        cdef Junction* node = &self.nodes[rank]
        cdef i32 index, name, arc, at = node.firsts[0]
        for index in range(names.shape[0]):
            node.name = name = names[index]
            for arc in range(up_firsts[name], up_firsts[name + 1]):
                self.arcs[at], at = Arc(up_costs[arc], self.ranks[up_ends[arc]]), at + 1
            node.firsts[1] = at
            for arc in range(down_firsts[name], down_firsts[name + 1]):
                self.arcs[at], at = Arc(down_costs[arc], self.ranks[down_ends[arc]]), at + 1
            node += 1
            node.firsts[0] = at

    def begin(self, Sink sink, i32 start, i32 goal):
        """Open the start and the goal, after wiping what the last trip touched."""
        cdef i32 rank
        for rank in self.seen[: self.count]:
            self.nodes[rank].standing[0] = self.nodes[rank].standing[1] = UNSEEN
            self.g[0][rank] = self.g[1][rank] = INFINITE
        self.count = self.open[0].length = self.open[1].length = self.back = 0
        self.reach(&sink.pen, 0, self.ranks[start], 0, -1, -1)
        self.reach(&sink.pen, 1, self.ranks[goal], 0, -1, -1)
        self.best, self.path = 0 if start == goal else INFINITE, array.array("q", [start])

    cdef inline int reach(self, Pen* pen, bint back, i32 rank, i64 g, i32 parent, i32 parent_name) except -1:
        cdef Junction* it = &self.nodes[rank]
        prefetch(self.arcs + it.firsts[0])
        write(pen, BACK * back + it.standing[back], it.name, g, 0, g, parent_name)  # OPEN, or IMPROVE.
        self.seen[self.count] = rank
        self.count += it.standing[back] == UNSEEN
        self.g[back][rank], it.parent[back], it.standing[back] = g, parent, WAITING
        return push(&self.open[back], Entry(g, it.name, rank))

    cdef inline i64 lowest(self, bint back) noexcept:
        cdef Heap* heap = &self.open[back]
        while heap.length and self.nodes[heap.items[0].node].standing[back] == CLOSED:
            pop(heap)
        if not heap.length:
            return INFINITE
        cdef Arc* arcs = self.arcs + self.nodes[heap.items[0].node].firsts[0]
        cdef i32 line
        for line in range(5):  # They arrive during the other climb's turn.
            prefetch(arcs + 5 * line)
        return heap.items[0].key

    cdef int meet(self, Sink sink, Junction* top, i64 cost) except -1:
        cdef i32[2] steps = [0, 0]
        cdef i32 back, step
        cdef Junction* node
        for back in range(2):
            node = top
            while node.parent[back] >= 0:
                node, steps[back] = &self.nodes[node.parent[back]], steps[back] + 1
        self.best, self.top = cost, top.name
        self.path = array.clone(NO_NODES, steps[0] + 1 + steps[1], False)
        for back in range(2):
            node = top
            for step in range(steps[back] + 1):
                self.path.data.as_longlongs[steps[0] + (step if back else -step)] = node.name
                node = &self.nodes[max(node.parent[back], 0)]
        return sink.path(self.top, self.best, self.path, NO_FIGURES)

    def search(self, Sink sink, Py_ssize_t until):
        """Search for one slice, and return whether the search has ended."""
        cdef i64[2] lowest = [self.lowest(0), self.lowest(1)]
        cdef Junction* node
        cdef Arc* arcs = self.arcs
        cdef i64* own
        cdef i64* other
        cdef i32[3] firsts
        cdef Entry taken
        cdef i64 g
        cdef i32 arc, end, parent
        cdef bint back, stalls
        while sink.pen.at < until:
            if self.best <= min(lowest[0], lowest[1]):
                return True
            back, self.back = self.back, not self.back
            if lowest[back] >= self.best:
                continue
            taken, stalls = pop(&self.open[back]), False
            node = &self.nodes[taken.node]
            node.standing[back], parent = CLOSED, node.parent[back]
            firsts = [node.firsts[0], node.firsts[1], node[1].firsts[0]]
            sink.write(EXPAND + BACK * back, node.name, taken.key, 0, taken.key, self.nodes[parent].name if parent >= 0 else -1)
            own, other = self.g[back], self.g[1 - back]
            for arc in range(firsts[1 - back], firsts[2 - back]):
                stalls |= own[arcs[arc].end] + arcs[arc].cost < taken.key
            for arc in range(firsts[back], firsts[back] if stalls else firsts[back + 1]):
                end, g = arcs[arc].end, taken.key + arcs[arc].cost
                if g < own[end]:
                    self.reach(&sink.pen, back, end, g, taken.node, node.name)
                    if g + other[end] < self.best:
                        self.meet(sink, &self.nodes[end], g + other[end])
            lowest[back] = self.lowest(back)
        return False

    def unfolded(self, Sink sink, list rounds):
        for longer in rounds:
            sink.path(self.top, self.best, longer, {"unfolded": len(longer) - len(self.path)})
            self.path = longer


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
    cdef i32* by  # The shortcut that leads to each node of the path being unfolded.
    cdef i32 room

    def __init__(self, hierarchy):
        self.up_firsts, self.up_ends = hierarchy.up.firsts, hierarchy.up.ends
        self.down_firsts, self.down_ends = hierarchy.down.firsts, hierarchy.down.ends
        self.up_middles, self.down_middles = hierarchy.up_middles, hierarchy.down_middles
        self.memory = np.empty(3 * (len(self.up_ends) + len(self.down_ends)) + 1, np.int32)
        cdef i32[::1] words = self.memory
        self.all = <Shortcut*>&words[0]

    def __dealloc__(self):
        free(self.by)

    cdef inline i32* steps(self, Py_ssize_t count) except NULL:
        while self.room < count:
            self.by = <i32*>grown(self.by, &self.room, sizeof(i32), 1024)
        return self.by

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
        cdef array.array longer
        cdef long long* nodes = path.data.as_longlongs
        cdef long long* more
        cdef i32* by = self.steps(length)
        cdef Shortcut split
        by[0] = -1
        for index in range(1, length):
            by[index] = self.up(nodes[index - 1], nodes[index])
            if by[index] == -2:
                by[index] = self.down(nodes[index - 1], nodes[index])
            left += by[index] >= 0
        rounds = []
        while left:
            at, left = length + left, 0
            longer, by = array.clone(NO_NODES, at, False), self.steps(at)
            more = longer.data.as_longlongs
            for index in range(length - 1, -1, -1):  # From the end, so that `by` can grow in place.
                at -= 1
                more[at] = nodes[index]
                if by[index] < 0:
                    by[at] = -1
                    continue
                split, at = self.all[by[index]], at - 1
                more[at], by[at], by[at + 1] = split.middle, split.first, split.second
                left += (split.first >= 0) + (split.second >= 0)
                prefetch(self.all + split.first)
                prefetch(self.all + split.second)
            length, nodes = len(longer), more
            rounds.append(longer)
        return rounds
