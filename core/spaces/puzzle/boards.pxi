# Packed boards, their numbers and their estimates: the twins of `numbering`, `heuristics` and
# `patterns`.

cdef enum:
    FIRST_ROOM = 8191  # Most searches need no more, and clearing the full table takes a while.

cdef u8[65536] ONES
for bits in range(1, 65536):
    ONES[bits] = ONES[bits >> 1] + (bits & 1)


cdef inline int tile_on(u64 board, int cell) noexcept:
    return board >> 4 * cell & 15


cdef inline int blank_of(u64 board) noexcept:
    cdef int cell = 0
    while tile_on(board, cell):
        cell += 1
    return cell


cdef inline u64 slid(u64 board, int cell, int blank) noexcept:
    cdef u64 tile = tile_on(board, cell)
    return board ^ tile << 4 * cell ^ tile << 4 * blank


cdef u64 pack(tuple tiles) except? 0:
    cdef u64 board = 0, tile
    for tile in reversed(tiles):
        board = board << 4 | (tile & 15)
    return board


cdef tuple unpack(u64 board, int cells):
    cdef int cell
    return tuple([tile_on(board, cell) for cell in range(cells)])


@cython.final
cdef class Numbering:
    cdef u64[::1] boards
    cdef i32[::1] slots  # A hash table of numbers, each plus 1.
    cdef int cells, shift
    cdef i32 count, room

    def __init__(self, int cells, room):
        self.cells, self.room = cells, room
        self.make_room(min(room, FIRST_ROOM))

    cdef int make_room(self, room) except -1:
        cdef u64[::1] boards = np.empty(room, np.uint64)
        cdef i32 number
        for number in range(self.count):
            boards[number] = self.boards[number]
        self.boards, self.shift = boards, 63 - room.bit_length()
        self.slots = np.zeros(2 << room.bit_length(), np.int32)
        for number in range(self.count):
            self.slot(boards[number])[0] = number + 1
        return 0

    cdef inline Py_ssize_t first_slot(self, u64 board) noexcept:
        return (board ^ board >> 29) * <u64>0x9E3779B97F4A7C15ULL >> self.shift

    cdef inline void expect(self, u64 board) noexcept:
        prefetch(&self.slots[self.first_slot(board)])

    cdef inline i32* slot(self, u64 board) noexcept:
        cdef Py_ssize_t at = self.first_slot(board)
        while self.slots[at] and self.boards[self.slots[at] - 1] != board:
            at = (at + 1) & (self.slots.shape[0] - 1)
        return &self.slots[at]

    cdef inline i32 add(self, u64 board) except -1:
        cdef i32* slot = self.slot(board)
        if not slot[0]:
            if unlikely(self.count == self.boards.shape[0]):
                if self.count == self.room:
                    raise MemoryError("no room for another board")
                self.make_room(self.room)
                slot = self.slot(board)
            self.boards[self.count] = board
            self.count = slot[0] = self.count + 1
        return slot[0] - 1

    def __len__(self):
        return self.count

    def number(self, tuple tiles):
        return self.add(pack(tiles))

    def find(self, tuple tiles):
        cdef i32 found = self.slot(pack(tiles))[0]
        return found - 1 if found else None

    def state(self, i32 number):
        if not 0 <= number < self.count:
            raise IndexError(number)
        return unpack(self.boards[number], self.cells)


cdef struct Position:
    u64 board
    u64 where  # For each tile, its cell.
    u8[2][4] costs  # In each view, that of each group.
    int h


@cython.final
cdef class Estimate:
    cdef int cells, width, height, views, groups
    cdef int[16] ways
    cdef int[16][5] beside  # Each ends with −1.
    cdef int[16][16] away  # For each tile and cell.
    # Conflicts. A line's key has a digit for each of its cells: 0, or 1 + where that tile belongs.
    cdef bint in_lines
    cdef int[8][16] digit
    cdef u8[4096] extra
    # Patterns.
    cdef object patterns
    cdef const u8* tables[4]
    cdef int[4] sizes
    cdef int[2][16] seen, group_of
    cdef int[2][4][8] members  # Each ends with the blank.

    def __init__(self, str name, relaxation, must_leave, patterns):
        cdef const u8[::1] table
        frame = relaxation.frame
        self.cells, self.width, self.height = frame.cells, frame.width, frame.height
        for cell, others in enumerate(frame.beside):
            self.ways[cell] = len(others)
            for way, other in enumerate((*others, -1)):
                self.beside[cell][way] = other
            for tile in range(self.cells):
                moves = relaxation.ways[tile][cell]
                self.away[tile][cell] = {"none": 0, "misplaced": moves > 0}.get(name, moves)
        if name == "conflict":
            self.in_lines = True
            for index, line in enumerate(frame.lines):
                for tile, home in enumerate(relaxation.homes):
                    self.digit[index][tile] = 1 + line.index(home) if tile and home in line else 0
            for a, b, c, d in product(range(5), repeat=4):
                homes = tuple(filter(None, (a, b, c, d)))
                if len(set(homes)) == len(homes):
                    self.extra[a << 9 | b << 6 | c << 3 | d] = 2 * must_leave(homes)
        if patterns:
            self.patterns, self.views = patterns, len(patterns.views)
            self.groups = len(patterns.tables)
            for group, table in enumerate(patterns.tables):
                self.tables[group] = &table[0]
            for index, view in enumerate(patterns.views):
                for cell, becomes in enumerate(view.cells):
                    self.seen[index][cell] = becomes
                for group, tiles in enumerate(view.groups):
                    self.sizes[group] = len(tiles) + 1
                    for member, tile in enumerate(tiles):
                        self.members[index][group][member], self.group_of[index][tile] = tile, group

    cdef inline int in_line(self, u64 board, int line) noexcept:
        cdef int each, key = 0
        if line < self.height:
            for each in range(self.width):
                key = key << 3 | self.digit[line][tile_on(board, line * self.width + each)]
        else:
            for each in range(self.height):
                key = key << 3 | self.digit[line][tile_on(board, each * self.width + line - self.height)]
        return self.extra[key]

    cdef inline const u8* entry(self, u64 where, int view, int group) noexcept:
        cdef int member, cell, taken = 0, index = 0
        for member in range(self.sizes[group]):
            cell = self.seen[view][tile_on(where, self.members[view][group][member])]
            index = index * (self.cells - member) + cell - ONES[taken & ((1 << cell) - 1)]
            taken |= 1 << cell
        return self.tables[group] + index

    cdef inline void add_up(self, Position* position) noexcept:
        cdef u8* one = position.costs[0]
        cdef u8* two = position.costs[1]
        position.h = max(one[0] + one[1] + one[2] + one[3], two[0] + two[1] + two[2] + two[3])

    cdef void place(self, Position* position, u64 board) noexcept:
        cdef int cell, line, view, group
        memset(position, 0, sizeof(Position))
        position.board = board
        for cell in range(self.cells):
            position.where |= <u64>cell << 4 * tile_on(board, cell)
            position.h += self.away[tile_on(board, cell)][cell]
        for line in range((self.width + self.height) * self.in_lines):
            position.h += self.in_line(board, line)
        for view in range(self.views):
            for group in range(self.groups):
                position.costs[view][group] = self.entry(position.where, view, group)[0]
            self.add_up(position)

    cdef inline void slide(self, Position* old, Position* new, int cell, int blank) noexcept:
        """Slide a tile, and update only the part of the estimate that it can change."""
        cdef int tile = tile_on(old.board, cell), view, group, left, entered
        cdef u64 change = cell ^ blank
        if self.views:
            new[0] = old[0]
            new.where ^= change ^ change << 4 * tile
            for view in range(self.views):
                group = self.group_of[view][tile]
                new.costs[view][group] = self.entry(new.where, view, group)[0]
            self.add_up(new)
        else:
            new.h = old.h + self.away[tile][blank] - self.away[tile][cell]
        new.board = slid(old.board, cell, blank)
        if self.in_lines:  # Its order within the line that it moves along stays the same.
            left, entered = cell // self.width, blank // self.width
            if left == entered:
                left, entered = self.height + cell % self.width, self.height + blank % self.width
            if self.digit[left][tile] or self.digit[entered][tile]:
                left = left if self.digit[left][tile] else entered
                new.h += self.in_line(new.board, left) - self.in_line(old.board, left)

    cdef inline int whole(self, u64 board) noexcept:
        cdef Position position
        self.place(&position, board)
        return position.h

    def of(self, tuple tiles):
        return self.whole(pack(tiles))
