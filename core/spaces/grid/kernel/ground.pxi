# A grid's steps and estimates.

from libc.math cimport sqrt
from libc.stdlib cimport abs

cdef enum:  # As in `FORMULAS`.
    NONE
    EUCLIDEAN
    MANHATTAN
    OCTILE
    CHEBYSHEV
    TABLE

cdef struct Ground:
    const u8* terrain
    const u8* exits
    const i64* table
    i32 width, start, goal, goal_x, goal_y
    int formula
    int level  # What every open cell costs, or 0 if they differ.
    bint backward
    int offsets[8]
    i64 lengths[8]


cdef Ground ground_of(problem, steps, int formula):
    """Return pointers into a problem, which must be kept. A step is an offset and a length."""
    cdef Ground it
    cdef const u8[::1] terrain = problem.terrain, exits = problem.exits
    cdef const i64[::1] table = problem.table if formula == TABLE else None
    it.terrain, it.exits, it.table = &terrain[0], &exits[0], &table[0] if formula == TABLE else NULL
    it.width, it.start, it.goal = problem.layout.grid.width, problem.start, problem.goal
    it.goal_y, it.goal_x = divmod(it.goal, it.width)
    it.formula, it.backward = formula, problem.backward
    it.level = problem.layout.grid.steepest * problem.layout.grid.is_level
    for way, (offset, length) in enumerate(steps):
        it.offsets[way], it.lengths[way] = offset, length
    return it


cdef inline i64 estimate(Ground* it, i32 x, i32 y) noexcept:
    cdef i64 dx = abs(x - it.goal_x), dy = abs(y - it.goal_y)
    cdef i64 diagonal = it.lengths[0], unit = it.lengths[1]
    if it.formula == MANHATTAN:
        return (dx + dy) * unit
    if it.formula == OCTILE:
        return max(dx, dy) * unit + min(dx, dy) * (diagonal - unit)
    if it.formula == EUCLIDEAN:
        return <i64>(sqrt(<double>(dx * dx + dy * dy)) * unit)
    if it.formula == CHEBYSHEV:
        return max(dx, dy) * unit
    return it.table[y * it.width + x] if it.formula == TABLE else 0


cdef inline i64 step_cost(Ground* it, i32 node, i32 there, int way) noexcept:
    """Return a step's cost. Level ground skips the look-up, which is slow on a large map."""
    return it.lengths[way] * (it.level or it.terrain[node if it.backward else there])
