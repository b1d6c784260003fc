fn evaluate() { strength(me) - strength(opponent) + if !game.milled { 0 } else if turn() == me { 100 } else { -100 } }

fn strength(seat) {
    let own = owned(seat);
    // An empty point in a line with no enemy is room for a mill.
    let room = (own | empty()).in_lines(3) & own.neighbours() & empty();
    100 * (own.count() + hand.of(seat).count()) + 6 * (own.neighbours() & empty()).count() + 4 * room.count() + 3 * own.in_lines(3).count()
}
