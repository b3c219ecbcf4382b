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
    const i32* others  # The x and y of each further goal.
    int other_count, formula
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
    cdef const i32[::1] others = problem.other_cells
    it.other_count = len(others) // 2
    it.others = &others[0] if it.other_count else NULL
    it.formula, it.backward = formula, problem.backward
    it.level = problem.layout.grid.steepest * problem.layout.grid.is_level
    for way, (offset, length) in enumerate(steps):
        it.offsets[way], it.lengths[way] = offset, length
    return it


cdef inline i64 estimate(Ground* it, i32 x, i32 y) noexcept:
    if it.formula == TABLE:
        return it.table[y * it.width + x]
    cdef i64 h = distance(it, abs(x - it.goal_x), abs(y - it.goal_y))
    return least_estimate(it, x, y, h) if it.other_count else h


cdef i64 least_estimate(Ground* it, i32 x, i32 y, i64 h) noexcept:
    cdef int other
    for other in range(it.other_count):
        h = min(h, distance(it, abs(x - it.others[2 * other]), abs(y - it.others[2 * other + 1])))
    return h


cdef inline bint is_other_goal(Ground* it, i32 x, i32 y) noexcept:
    cdef int other
    for other in range(it.other_count):
        if x == it.others[2 * other] and y == it.others[2 * other + 1]:
            return True
    return False


cdef inline i64 distance(Ground* it, i64 dx, i64 dy) noexcept:
    cdef i64 diagonal = it.lengths[0], unit = it.lengths[1]
    if it.formula == MANHATTAN:
        return (dx + dy) * unit
    if it.formula == OCTILE:
        return max(dx, dy) * unit + min(dx, dy) * (diagonal - unit)
    if it.formula == EUCLIDEAN:
        return <i64>(sqrt(<double>(dx * dx + dy * dy)) * unit)
    return max(dx, dy) * unit if it.formula == CHEBYSHEV else 0


cdef inline i64 step_cost(Ground* it, i32 node, i32 there, int way) noexcept:
    """Return a step's cost. Level ground skips the look-up, which is slow on a large map."""
    return it.lengths[way] * (it.level or it.terrain[node if it.backward else there])
