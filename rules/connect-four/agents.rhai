fn evaluate() {
    let score = 0;
    for seat in SEATS { score += if seat == me { (SEATS.len() - 1) * strength(seat) } else { -strength(seat) }; }
    score
}

fn strength(seat) {
    let wins = threats(seat);
    if turn() == seat && !(wins & landings()).is_empty() { return 100000; }
    // As the board fills, the first player gets the odd ranks and the second the even ones.
    let timely = wins & if seat.number() == 1 { ODD_RANKS } else { !ODD_RANKS };
    let score = 20 * wins.count() + 40 * (timely - landings()).count() + 200 * (wins & wins.shift(N)).count();
    for dir in AXES { score += 2 * (owned(seat) | empty()).line_starts(dir, line).count(); }
    score + 3 * (owned(seat) & MIDDLE).count()
}

/// The empty cells that would complete one of a player's lines.
fn threats(seat) {
    let found = NO_CELLS;
    for dir in AXES {
        for gap in 0..line {
            let cells = empty();
            for along in 0..line { if along != gap { cells &= owned(seat).shift(dir, gap - along); } }
            found |= cells;
        }
    }
    found
}

const ODD_RANKS = odd_ranks();
const MIDDLE = cell((COLUMNS + 1) / 2, 1).rays(N, BOARD) | cell((COLUMNS + 1) / 2, 1);

fn odd_ranks() {
    let found = NO_CELLS;
    for cell in BOARD { if cell.rank() % 2 == 1 { found |= cell; } }
    found
}
