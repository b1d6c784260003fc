/// How many moves some pieces have.
fn mobility(pieces) {
    let total = 0;
    for dir in DIAGONAL { total += (pieces.shift(dir) & empty()).count(); }
    total
}

/// The cells that are each number of steps along ranks and files from the centre: 1 or more, 2 or more, ...
fn rings() {
    let outside = [];
    let inside = centre;
    while inside != BOARD {
        outside.push(!inside);
        inside |= inside.neighbours(ORTHOGONAL);
    }
    outside
}
const RINGS = rings();

/// The pieces' distances from the centre, added up.
fn remoteness(pieces) {
    let total = 0;
    for ring in RINGS { total += (pieces & ring).count(); }
    total
}

/// `easy`: material, mobility, the centre, and not blocking itself.
fn beginner_score() {
    1000 * (mine().count() - theirs().count()) + 10 * mobility(mine()) - 4 * remoteness(mine())
        - 300 * blocked(mine()).count()
}

/// `classic`: the score of the original program's hard opponent.
fn classic_score() {
    let blocking = if ply() >= capture_after_ply { 500 } else { 120 };
    2000 * (mine().count() - theirs().count())
        + 25 * (mobility(mine()) - mobility(theirs()))
        + blocking * (blocked(theirs()).count() - blocked(mine()).count())
        + remoteness(theirs()) - remoteness(mine())
}

/// The other levels.
fn evaluate() { strength(mine()) - strength(theirs()) }

fn strength(pieces) {
    let exits = empty().neighbour_counts(DIAGONAL);
    2000 * pieces.count() + 20 * mobility(pieces) - 12 * remoteness(pieces)
        - 400 * (pieces & exits.exactly(0)).count() - 60 * (pieces & exits.exactly(1)).count()
}
