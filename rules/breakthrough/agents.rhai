fn evaluate() { strength(me) - strength(opponent) }

/// The cells that some of a player's pawns could capture on.
fn guarded(pawns, seat) { pawns.shift(facing(seat, NW)) | pawns.shift(facing(seat, NE)) }

fn strength(seat) {
    let pawns = owned(seat);
    let back = facing(seat, S);
    let last_step = others(seat, home).shift(back);
    if turn() == seat && !(pawns & last_step).is_empty() { return 100000; }
    let safe = pawns - (guarded(others(seat), next(seat)) - guarded(pawns, seat));
    let score = 100 * pawns.count() + 25 * (pawns & owned(seat, home)).count();
    for (worth, away) in [60, 40, 20, 8] { score += worth * (safe & last_step.shift(back, away)).count(); }
    score + 4 * (pawns & guarded(pawns, seat)).count() + 3 * (pawns & pawns.shift(E)).count()
}
