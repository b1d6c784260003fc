const CENTRE = cell("d4").within(1) & cell("e5").within(1);
const MIDDLE = CENTRE.within(1);

fn evaluate() { strength(me) - strength(opponent) }

fn strength(seat) {
    let pawns = owned(seat, pawn);
    let minor = owned(seat, knight) | owned(seat, bishop);
    let score = 100 * pawns.count() + 320 * minor.count() + 500 * owned(seat, rook).count();
    score += 950 * owned(seat, queen).count() + if owned(seat, bishop).count() > 1 { 35 } else { 0 };

    // Pieces want room and the middle.
    let reach = jumps(owned(seat, knight)) | owned(seat, bishop).rays(DIAGONAL, empty())
        | owned(seat, rook).rays(ORTHOGONAL, empty());
    score += 4 * (reach - owned(seat)).count() + 10 * (minor & MIDDLE).count() + 18 * (pawns & CENTRE).count();
    score -= 12 * (minor & owned(seat, home)).count();

    score + pawn_play(seat) + king_play(seat)
}

/// A pawn that no enemy pawn can stop is worth more with each step.
fn pawn_play(seat) {
    let pawns = owned(seat, pawn);
    let back = facing(seat, S);
    let watched = others(seat, pawn).rays(back, BOARD);
    let passed = pawns - watched - watched.neighbours([E, W]);
    let score = -15 * (pawns & pawns.rays(back, BOARD)).count();
    for (worth, away) in [110, 60, 30, 15] { score += worth * (passed & others(seat, home).shift(back, away + 1)).count(); }
    score
}

/// The king hides behind its pawns while the enemy has a queen, and afterwards comes out.
fn king_play(seat) {
    let own = owned(seat, king);
    if !others(seat, queen).is_empty() && owned(seat).count() > 4 {
        return 14 * (own.neighbours() & owned(seat, pawn)).count() + 25 * (own & owned(seat, home) - MIDDLE.shift(facing(seat, S), 2)).count();
    }
    let score = 15 * (own & MIDDLE).count() + 10 * (own & CENTRE).count() - 30 * (own & BORDER).count();
    // To mate a lone king, ours must come close.
    if others(seat) == others(seat, king) && all(king).count() == 2 {
        score -= 12 * distance(own.first(), others(seat).first());
    }
    score
}
