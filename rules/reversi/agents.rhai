fn evaluate() { strength(me) - strength(opponent) }

fn strength(seat) {
    let discs = owned(seat);
    let open_corners = corners & empty();
    // A disc is safe for good if it is joined to one of its own corners along the border.
    let safe = (discs & corners).flood(discs & BORDER, ORTHOGONAL);
    let score = 300 * (discs & corners).count() + 40 * safe.count() + 30 * placements(seat).count();
    // A disc beside an open corner gives it away, and one beside any empty cell gives the enemy moves.
    score -= 160 * (discs & open_corners.neighbours(DIAGONAL)).count();
    score -= 40 * ((discs - safe) & open_corners.neighbours(ORTHOGONAL)).count();
    score -= 12 * (discs & empty().neighbours()).count();
    if empty().count() < 12 { score += 25 * discs.count(); }
    score
}
