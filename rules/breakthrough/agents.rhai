// The weights are a logistic fit to games that the computer played against itself, but for the 2000: that pawn wins.

const FLANKS = BOARD - (BOARD.shift(E) & BOARD.shift(W));

// For each of the last four ranks before the goal, the nearest first: what a pawn there is worth,
// and on top of that a safe one, a safe step to that rank, and a pawn with a lane.
const ADVANCES = [[0, 0, 217, 2000], [22, 23, 16, -18], [22, -4, 8, 53], [2, -1, 1, 15]];

fn evaluate() { strength(me) - strength(opponent) }

fn from_home(seat, ranks) { owned(seat, home).shift(facing(seat, N), ranks) }

/// The cells that at least one of a player's pawns could capture on, and those that two could.
fn guarded(seat) { owned(seat).shift(facing(seat, NW)) | owned(seat).shift(facing(seat, NE)) }
fn twice_guarded(seat) { owned(seat).shift(facing(seat, NW)) & owned(seat).shift(facing(seat, NE)) }

fn strength(seat) {
    let pawns = owned(seat);
    let enemy = next(seat);
    let ahead = facing(seat, N);
    if turn() == seat && !(pawns & from_home(enemy, 1)).is_empty() { return 100000; }

    // Where a pawn would survive an exchange, and where one can step and do so. A diagonal step uses up a guard.
    let safe = !guarded(enemy) | twice_guarded(seat) | (guarded(seat) - twice_guarded(enemy));
    let steps = (pawns.shift(ahead) & empty() & safe)
        | ((guarded(seat) - pawns) & (!guarded(enemy) | (twice_guarded(seat) - twice_guarded(enemy))));
    // The cells with a way to the goal that no enemy guards.
    let lanes = owned(enemy, home).flood(!guarded(enemy), [facing(seat, SW), facing(seat, S), facing(seat, SE)]);

    let score = if turn() == seat { 6 } else { 0 };
    score += 71 * pawns.count();
    score -= 5 * (pawns & from_home(seat, 0)).count();
    score -= 18 * (pawns & from_home(seat, 0) & FLANKS).count();
    score -= 22 * (pawns & from_home(seat, 1)).count();
    score -= 6 * (pawns & FLANKS).count();
    score -= 3 * (pawns & FLANKS.neighbours([E, W])).count();
    score += 14 * (pawns - safe).count();
    score -= 2 * (pawns & guarded(seat)).count();
    score += 2 * (pawns & pawns.shift(E)).count();
    score += 5 * (pawns & pawns.shift(ahead)).count();
    score -= 5 * (pawns & pawns.shift(ahead, 2)).count();
    score -= 9 * (from_home(seat, 1) - guarded(seat)).count();
    score -= 5 * (from_home(seat, 2) - guarded(seat)).count();
    score += 2 * (from_home(seat, 3) - guarded(seat)).count();
    score += 6 * (from_home(seat, 2) & twice_guarded(seat)).count();
    score -= 3 * steps.count();
    for (weights, away) in ADVANCES {
        for (cells, number) in [pawns, pawns & safe, steps, pawns & lanes] {
            score += weights[number] * (cells & from_home(enemy, away + 1)).count();
        }
    }
    score
}
