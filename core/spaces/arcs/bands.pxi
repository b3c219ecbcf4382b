# A*'s open set, which keeps in order only the entries that are about to be taken:
#
# - `ring`: unsorted piles, one for each narrow band of keys ahead of the current band
# - `run`: the current band, sorted once when its turn comes, with the first entry on top
# - `heap`: the few entries that fit neither, such as those that a weight sends below the band
#
# With a good estimate most new entries come first of all, and simply go on top of the run.
# Whoever includes this says whether an entry `is_live`, or was left behind by an improvement.

cdef enum:
    RING = 512

cdef struct Bands:
    i64 band
    int bits  # A band is 2 ** bits wide.
    i32 in_ring
    Heap run
    Heap heap
    Heap spare
    Heap ring[RING]


cdef void release(Bands* bands) noexcept:
    cdef int index
    for index in range(RING):
        free(bands.ring[index].items)
    free(bands.run.items)
    free(bands.heap.items)
    free(bands.spare.items)


cdef inline int put(Bands* bands, Entry entry) except -1:
    cdef i64 band = entry.key >> bands.bits
    if band > bands.band:
        if unlikely(band - bands.band >= RING):
            return push(&bands.heap, entry)
        bands.in_ring += 1
        return pile(&bands.ring[band & (RING - 1)], entry)
    cdef i32 place = bands.run.length
    if place > 12 and before(&bands.run.items[place - 12], &entry):
        return push(&bands.heap, entry)
    pile(&bands.run, entry)
    insert(bands.run.items, place, entry)
    return 0


cdef inline void insert(Entry* items, i32 place, Entry entry) noexcept:
    while place and before(&items[place - 1], &entry):
        items[place] = items[place - 1]
        place -= 1
    items[place] = entry


cdef inline bint has_any(Bands* bands, void* search) except -1:
    if not bands.run.length:
        next_band(bands, search)
    return bands.run.length or bands.heap.length


cdef inline Entry* first(Bands* bands) noexcept:
    """Return the first entry, which may not be live. Call `has_any` first."""
    if bands.heap.length and (
        not bands.run.length or before(bands.heap.items, &bands.run.items[bands.run.length - 1])
    ):
        return bands.heap.items
    return &bands.run.items[bands.run.length - 1]


cdef inline Entry take(Bands* bands) noexcept:
    if first(bands) == bands.heap.items:
        return pop(&bands.heap)
    bands.run.length -= 1
    return bands.run.items[bands.run.length]


cdef int next_band(Bands* bands, void* search) except -1:
    """With the run empty, move on until it or the heap has something for the current band."""
    cdef Heap* due
    cdef i32 index, kept = 0
    while not kept:
        if bands.heap.length and bands.heap.items[0].key >> bands.bits <= bands.band:
            return 0
        if not bands.in_ring:
            if bands.heap.length:
                bands.band = bands.heap.items[0].key >> bands.bits
            return 0
        bands.band += 1
        due = &bands.ring[bands.band & (RING - 1)]
        if unlikely(due.length > bands.spare.room):
            make_room(&bands.run, due.length)
            make_room(&bands.spare, due.length)
        # Entries arrive in roughly the order of their taking, so turn them over.
        for index in range(due.length - 1, -1, -1):
            bands.run.items[kept] = due.items[index]
            kept += is_live(search, &due.items[index])
        bands.in_ring -= due.length
        due.length = 0
    bands.run.length = kept
    sort(bands.run.items, bands.spare.items, kept)
    return 0


cdef void sort(Entry* items, Entry* spare, i32 length) noexcept:
    """Merge sort, with the entry to be taken first at the end."""
    cdef i32 i, j, half = length >> 1
    cdef bint right
    if length <= 16:
        for i in range(1, length):
            insert(items, i, items[i])
        return
    sort(items, spare, half)
    sort(items + half, spare, length - half)
    # Only where the halves overlap is there anything to merge.
    i = j = half
    while i and before(&items[i - 1], &items[half]):
        i -= 1
        spare[i] = items[i]
    while i < half and j < length:
        right = before(&spare[i], &items[j])
        items[i + j - half] = (items + j if right else spare + i)[0]
        i, j = i + 1 - right, j + right
    while i < half:
        items[i + j - half] = spare[i]
        i += 1
