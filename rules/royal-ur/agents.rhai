fn evaluate() { progress(me) - progress(opponent) }

fn progress(seat) {
    (OFF + 3) * home[seat] + owned(seat).sum(|at| course.of(seat).step_of(at)) + 4 * (owned(seat) & refuge).count()
}
