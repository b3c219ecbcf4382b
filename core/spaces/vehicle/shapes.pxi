# The twins of `curves.py`, `body.py` and `reeds_shepp.py`, which explain them. They do the same
# sums in the same order, so that they round alike.

from libc.math cimport INFINITY, M_PI, acos, asin, atan2, cos, fabs, floor, sin, sqrt

cdef double TAU = 2 * M_PI, TINY = 1e-9, GAP = 0.035

cdef struct Pose:
    double x, y, heading

cdef struct Walls:
    const i32* sums
    i32 width, height

cdef struct Curve:
    double cost
    int count
    double curvatures[5]
    double lengths[5]

cdef struct Trial:
    Curve best
    double reverse
    int gear, side
    bint in_order


cdef inline Pose after(Pose pose, double curvature, double length) noexcept:
    if not curvature:
        return Pose(pose.x + length * cos(pose.heading), pose.y - length * sin(pose.heading), pose.heading)
    cdef double new = pose.heading + curvature * length
    return Pose(
        pose.x + (sin(new) - sin(pose.heading)) / curvature,
        pose.y + (cos(new) - cos(pose.heading)) / curvature,
        new,
    )


cdef Walls walls_of(walls):
    """Return a pointer into some walls, which must be kept."""
    cdef const i32[:, ::1] sums = walls.sums
    return Walls(&sums[0, 0], walls.width, walls.height)


cdef inline bint are_absent(Walls* walls, i64 left, i64 top, i64 right, i64 bottom) noexcept:
    if left < 0 or top < 0 or right >= walls.width or bottom >= walls.height:
        return False
    cdef const i32* above = walls.sums + top * (walls.width + 1)
    cdef const i32* below = walls.sums + (bottom + 1) * (walls.width + 1)
    return below[right + 1] - below[left] == above[right + 1] - above[left]


cdef inline i64 cell_at(double place) noexcept:
    return <i64>floor(place + 0.5)


cdef inline double furthest_right(double c, double s, double a, double b, double low, double high) noexcept:
    if min(c, s) < 1e-9:
        return a * c + b * s
    cdef double dy = min(max(a * s - b * c, low), high)
    return min((a - dy * s) / c, (b + dy * c) / s)


cdef bint allow(Walls* walls, Pose pose, double a, double b) noexcept:
    cdef double x = pose.x, y = pose.y, c = cos(pose.heading), s = -sin(pose.heading), low, high
    cdef double across = a * fabs(c) + b * fabs(s), down = a * fabs(s) + b * fabs(c)
    cdef i64 row, left, right
    if are_absent(walls, cell_at(x - across), cell_at(y - down), cell_at(x + across), cell_at(y + down)):
        return True
    if c * s < 0:
        c, s, a, b = s, c, b, a
    c, s = fabs(c), fabs(s)
    for row in range(cell_at(y - down), cell_at(y + down) + 1):
        low, high = max(row - 0.5 - y, -down), min(row + 0.5 - y, down)
        left = cell_at(x - furthest_right(c, s, a, b, -high, -low))
        right = cell_at(x + furthest_right(c, s, a, b, low, high))
        if not are_absent(walls, left, row, right, row):
            return False
    return True


cdef bint allow_leg(Walls* walls, Pose pose, double curvature, double length, double a, double b) noexcept:
    cdef Pose middle = after(pose, curvature, length / 2)
    if not curvature:
        return allow(walls, middle, a + fabs(length) / 2, b)
    cdef double travel = fabs(length) / 2 * (1 + fabs(curvature) * sqrt(a * a + b * b))
    if allow(walls, middle, a + travel, b + travel):
        return True
    if travel < GAP or not allow(walls, middle, a, b):
        return False
    if not allow_leg(walls, pose, curvature, length / 2, a, b):
        return False
    return allow_leg(walls, middle, curvature, length / 2, a, b)


cdef void consider(Trial* trial, const char* word, double a, double b, double c, double d, double e) noexcept:
    """Keep a word if it is the cheapest so far. Its letters are L, S and R."""
    cdef double[5] lengths = [a, b, c, d, e]
    cdef Curve curve
    cdef double length
    cdef int index = 0, turn
    curve.cost, curve.count = 0, 0
    while word[index]:
        turn, length = (word[index] == c'L') - (word[index] == c'R'), trial.gear * lengths[index]
        index += 1
        if turn:
            length -= TAU * floor((length + M_PI) / TAU)
        if -TINY < length < TINY:
            continue
        if turn and length < 0 and -length * trial.reverse > length + TAU:
            length += TAU
        curve.curvatures[curve.count], curve.lengths[curve.count] = trial.side * turn, length
        curve.count += 1
        curve.cost += length if length > 0 else -length * trial.reverse
    if curve.cost < trial.best.cost - TINY:
        trial.best = curve
        for index in range(0 if trial.in_order else curve.count):
            trial.best.curvatures[index] = curve.curvatures[curve.count - 1 - index]
            trial.best.lengths[index] = curve.lengths[curve.count - 1 - index]


cdef void words(Trial* trial, double x, double y, double phi) noexcept:
    cdef double left_x = x - sin(phi), left_y = y - 1 + cos(phi)
    cdef double right_x = x + sin(phi), right_y = y - 1 - cos(phi)
    cdef double to_left = sqrt(left_x * left_x + left_y * left_y)
    cdef double to_right = sqrt(right_x * right_x + right_y * right_y)
    cdef double left_way = atan2(left_y, left_x) if to_left > TINY else 0
    cdef double right_way = atan2(right_y, right_x), quarter = M_PI / 2, tangent, t, u
    if to_left >= 2:
        tangent = sqrt(to_left * to_left - 4)
        t = left_way + atan2(tangent, -2)
        consider(trial, "LRSL", t, -quarter, 2 - tangent, phi - quarter - t, 0)
    if to_right >= 2:
        t = right_way + quarter
        consider(trial, "LRSR", t, -quarter, 2 - to_right, t + quarter - phi, 0)
    if not trial.in_order:
        return
    consider(trial, "LSL", left_way, to_left, phi - left_way, 0, 0)
    if to_left <= 4:
        u = -2 * asin(to_left / 4)
        t = left_way + u / 2 + M_PI
        consider(trial, "LRL", t, u, phi - t + u, 0, 0)
    if to_right >= 2 - TINY:
        tangent = sqrt(max(to_right * to_right - 4, 0))
        t = right_way + atan2(2, tangent)
        consider(trial, "LSR", t, tangent, t - phi, 0, 0)
        t = right_way + atan2(tangent, -2)
        consider(trial, "LRSLR", t, -quarter, 4 - tangent, -quarter, t - phi)
    if to_right <= 2:
        u = acos((2 + to_right) / 4)
        t = right_way + quarter + u
        consider(trial, "LRLR", t, u, -u, t - 2 * u - phi, 0)
    if 2 <= to_right <= 6:
        u = -acos((20 - to_right * to_right) / 16)
        t = right_way - atan2(cos(u) - 2, sin(u))
        consider(trial, "LRLR", t, u, u, t - phi, 0)


cdef Curve cheapest(Pose start, Pose goal, double radius, double reverse) noexcept:
    cdef double dx = (goal.x - start.x) / radius, dy = (start.y - goal.y) / radius
    cdef double x = dx * cos(start.heading) + dy * sin(start.heading)
    cdef double y = dy * cos(start.heading) - dx * sin(start.heading)
    cdef double phi = goal.heading - start.heading
    cdef Trial trial
    cdef int index
    trial.best.cost, trial.best.count, trial.reverse = INFINITY, 0, reverse
    for index in range(8):
        trial.in_order, trial.gear, trial.side = index < 4, 1 - (index & 2), 1 - 2 * (index & 1)
        if index == 4:
            x, y = x * cos(phi) + y * sin(phi), x * sin(phi) - y * cos(phi)
        words(&trial, trial.gear * x, trial.side * y, trial.gear * trial.side * phi)
    trial.best.cost *= radius
    for index in range(trial.best.count):
        trial.best.curvatures[index] /= radius
        trial.best.lengths[index] *= radius
    return trial.best
