# A binary heap. Whoever includes this says what an `Entry` is, and which comes `before` which.

cdef struct Heap:
    Entry* items
    i32 length
    i32 room


cdef inline void rise(Heap* heap, i32 at, Entry entry) noexcept:
    while at and before(&entry, &heap.items[(at - 1) >> 1]):
        heap.items[at] = heap.items[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap.items[at] = entry


cdef int make_room(Heap* heap, i32 count) except -1:
    while heap.room < count:
        heap.items = <Entry*>grown(heap.items, &heap.room, sizeof(Entry), 24)
    return 0


cdef inline int pile(Heap* heap, Entry entry) except -1:
    """Add an entry at the end, without restoring the heap's order."""
    if unlikely(heap.length == heap.room):
        make_room(heap, heap.length + 1)
    heap.items[heap.length] = entry
    heap.length += 1
    return 0


cdef inline int push(Heap* heap, Entry entry) except -1:
    pile(heap, entry)
    rise(heap, heap.length - 1, entry)
    return 0


cdef inline Entry pop(Heap* heap) noexcept:
    """The hole sinks to the bottom, and the last entry rises from there: it seldom goes far."""
    cdef Entry first = heap.items[0]
    cdef i32 at = 0, child = 1
    heap.length -= 1
    while child < heap.length:
        child += before(&heap.items[child + 1], &heap.items[child])
        heap.items[at] = heap.items[child]
        at, child = child, 2 * child + 1
    if at < heap.length:
        rise(heap, at, heap.items[heap.length])
    return first
