# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False
"""The compiled filling of a pattern database. `databases.plain` is the definition.

It needs no queue: each level is found by scanning the table. The blank comes last in an index, so
all its cells for one placing of the tiles lie side by side, and are dealt with together.
"""

from libc.string cimport memchr

include "../arcs/basics.pxi"

cdef enum:
    UNKNOWN = 255
    WAITING = 64

cdef u8[65536] ONES
for bits in range(1, 65536):
    ONES[bits] = ONES[bits >> 1] + (bits & 1)

cdef struct Move:
    u8* entries  # Those of the placing that it leads to.
    int taken
    int blank


cdef inline int lowest(int cells) noexcept:
    return ONES[(cells & -cells) - 1]


cdef class Backward:
    cdef u8[::1] table
    cdef int[16] beside
    cdef int cells, count, spare, cost, width, not_left, not_right, waiting
    cdef i64 at
    cdef bint grew
    cdef Move[WAITING + 32] moves
    cdef public i64 done

    def __init__(self, beside, int blank, homes, u8[::1] table):
        cdef int[8] places
        self.table, self.cells, self.count = table, len(beside), len(homes)
        self.spare, self.width = self.cells - self.count, beside[0][1]
        for cell, others in enumerate(beside):
            self.beside[cell] = sum([1 << other for other in others])
            self.not_left |= (cell - 1 in others) << cell
            self.not_right |= (cell + 1 in others) << cell
        for tile, home in enumerate(homes):
            places[tile] = home
        self.cost = -1
        self.reach(Move(self.entries(places), sum([1 << home for home in homes]), blank))
        self.cost, self.grew = 0, False

    cdef inline u8* entries(self, int* places) noexcept:
        cdef int tile, taken = 0, index = 0
        for tile in range(self.count):
            index *= self.cells - tile
            index += places[tile] - ONES[taken & ((1 << places[tile]) - 1)]
            taken |= 1 << places[tile]
        return &self.table[<i64>index * self.spare]

    cdef inline void reach(self, Move move) noexcept:
        """Give a new placing the next cost, along with all that free moves lead to."""
        cdef int free = ((1 << self.cells) - 1) & ~move.taken, room = 1 << move.blank, was = 0
        if move.entries[ONES[free & (room - 1)]] != UNKNOWN:
            return
        while room != was:
            was = room
            room |= (was & self.not_left) >> 1 | (was & self.not_right) << 1
            room = (room | was >> self.width | was << self.width) & free
        self.done += ONES[room]
        self.grew = True
        while room:
            move.entries[ONES[free & ((room & -room) - 1)]] = self.cost + 1
            room &= room - 1

    cdef inline void flush(self) noexcept:
        cdef int each
        for each in range(self.waiting):
            self.reach(self.moves[each])
        self.waiting = 0

    cdef void expand(self, int index) noexcept:
        cdef int[8] places
        cdef int tile, free, rest, blanks = 0, taken = 0, skip, here, ways
        cdef u8* own = &self.table[<i64>index * self.spare]
        cdef Move* move
        for tile in range(self.count - 1, -1, -1):
            places[tile] = index % (self.cells - tile)
            index //= self.cells - tile
        free = (1 << self.cells) - 1
        for tile in range(self.count):
            rest = free
            for skip in range(places[tile]):
                rest &= rest - 1
            places[tile] = lowest(rest)
            free ^= rest & -rest
        taken, rest = ((1 << self.cells) - 1) & ~free, free
        for skip in range(self.spare):
            blanks |= (rest & -rest) * (own[skip] == self.cost)
            rest &= rest - 1
        for tile in range(self.count):
            here = places[tile]
            ways = self.beside[here] & blanks
            while ways:
                places[tile] = lowest(ways)
                move = &self.moves[self.waiting]
                move[0] = Move(self.entries(places), taken ^ (1 << here) ^ (ways & -ways), here)
                prefetch(move.entries)  # It is looked at later, once memory has answered.
                self.waiting += 1
                ways &= ways - 1
            places[tile] = here
        if self.waiting >= WAITING:
            self.flush()

    def advance(self, int effort):
        """Do a slice of the work, and return whether there is more."""
        cdef u8* first = &self.table[0]
        cdef u8* found
        cdef int index
        cdef i64 end = min(self.table.shape[0], self.at + 1000 * <i64>effort * self.spare)
        while effort and self.at < end:
            found = <u8*>memchr(first + self.at, self.cost, end - self.at)
            if found == NULL:
                self.at = end
                break
            index = (found - first) // self.spare
            self.expand(index)
            self.at, effort = (<i64>index + 1) * self.spare, effort - 1
        self.flush()
        if self.at < self.table.shape[0]:
            return True
        more = self.grew
        self.at, self.cost, self.grew = 0, self.cost + 1, False
        return more
