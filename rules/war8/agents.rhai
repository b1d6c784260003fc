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

// The other levels. Two walls of pieces that face each other are a draw, so the two sides are not
// weighed alike: my pieces want contact and room, and the enemy's belong on the border. The weights,
// in the order of `strength`'s features, were found by a random search in games against `classic`.
const MY_WEIGHTS = [24, 31, -12, -120, -59, -176, 36, 114, 38, 19];
const THEIR_WEIGHTS = [11, 19, -21, -153, 171, 46, 30, 60, -49, -13];

fn evaluate() { strength(me, MY_WEIGHTS) - strength(opponent, THEIR_WEIGHTS) }

fn strength(seat, weights) {
    let pieces = owned(seat);
    let enemies = others(seat);

    // The cells with at least one empty neighbour, and with at least two.
    let one_exit = NO_CELLS;
    let two_exits = NO_CELLS;
    for dir in DIAGONAL {
        two_exits |= one_exit & empty().shift(dir);
        one_exit |= empty().shift(dir);
    }

    // Space is the cells that this side gets to first, in one move or in two.
    let reach = around(pieces) & empty();
    let contested = around(enemies) & empty();
    let near = reach - contested;
    let space = near | (around(near) & (empty() - contested - around(contested)));
    let cramped = pieces - two_exits;

    let score = 2000 * pieces.count() - 400 * (pieces - one_exit).count();
    for (feature, number) in [
        mobility(pieces),
        space.count(),
        remoteness(pieces),
        (pieces & BORDER).count(),
        cramped.count(),
        (cramped & around(contested)).count(),
        (pieces & around(enemies)).count(),
        reach.count(),
        (pieces & BORDER & around(enemies | contested)).count(),
        (pieces - around(near)).count(),
    ] {
        score += weights[number] * feature;
    }

    // The side to move is about to capture if it can close an enemy's last way out.
    let doomed = (enemies - two_exits) & (around(reach) | !one_exit);
    if turn() == seat && ply() + 1 >= capture_after_ply && !doomed.is_empty() { score += 1200; }
    score
}

fn around(cells) { cells.neighbours(DIAGONAL) }
