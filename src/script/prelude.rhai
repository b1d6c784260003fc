// Helpers that every ruleset can call. A ruleset's own function of the same name takes the place
// of one for that ruleset, but never changes what the others here do.

/// Offers each of `pieces` a slide along `directions`: over empty cells, or onto an enemy piece.
fn offer_slides(action, pieces, directions) {
    for from in pieces {
        offer(action, from, rays(from, directions, empty()) & (empty() | theirs()));
    }
}

/// Puts `amount` pieces of a seat's on empty cells of the main layer, drawn at random.
fn scatter(piece, amount, seat) {
    for placed in 0..amount {
        if empty().is_empty() { throw "`scatter` has run out of empty cells"; }
        put(empty().random(), piece, seat);
    }
}

/// Ends the game: the seat with the most pieces wins, and a tie for the most is a draw.
fn most_pieces_win(reason) {
    let leader = NOBODY;
    let most = -1;
    for seat in SEATS {
        let pieces = owned(seat).count();
        if pieces == most { leader = NOBODY; }
        if pieces > most { leader = seat; most = pieces; }
    }
    if leader == NOBODY { draw(reason); } else { win(leader, reason); }
}
