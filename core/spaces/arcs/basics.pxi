# What every kernel begins with.

from libc.stdint cimport int32_t as i32, int64_t as i64, uint8_t as u8
from libc.stdlib cimport free, realloc

cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch(address) __builtin_prefetch(address)
    #else
    #define prefetch(address) ((void)0)
    #endif
    """
    void prefetch(const void*)  # On a large map, most of the time goes on waiting for memory.
    bint unlikely(bint)  # Cython's own hint to the compiler.
    const i64 INFINITE "((int64_t)1 << 60)"  # As in `core.search.cost`.
    const i64 MILLION "((int64_t)1000000)"


cdef inline void* grown(void* items, i32* room, size_t size, i32 more) except NULL:
    cdef void* moved = realloc(items, (2 * <size_t>room[0] + more) * size)
    if moved == NULL:
        raise MemoryError
    room[0] = 2 * room[0] + more
    return moved


cdef inline i64 weighted(i64 h, i64 parts) noexcept:
    """Return a cost times a weight that is given in millionths."""
    return h if parts == MILLION else h // MILLION * parts + h % MILLION * parts // MILLION
