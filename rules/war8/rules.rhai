fn moves() {
    for dir in DIAGONAL {
        offer_steps(step, mine().shift(dir) & empty(), dir);
    }
}

fn step(from, to) { move_piece(from, to); }

/// Those of the pieces that have no move, whatever it is that blocks them.
fn blocked(pieces) { pieces - empty().neighbours(DIAGONAL) }

/// Every blocked enemy piece is captured, all at once.
fn after_move() {
    if ply() >= capture_after_ply {
        let taken = blocked(theirs());
        captures[me] += taken.count();
        remove(taken);
    }
    if theirs().is_empty() { most_pieces_win("all pieces captured"); }
    check_move_limit();
}

fn check_move_limit() {
    if ply() >= max_plies { most_pieces_win("move limit"); }
}

fn stuck() { most_pieces_win("no move left"); }

/// A player who runs out of time loses only the turn, and captures nothing.
fn timeout() { check_move_limit(); }

fn pieces_left() { mine().count() }

fn status() {
    let captures = if ply() + 1 < capture_after_ply { ` Captures begin with move ${capture_after_ply}.` } else { "" };
    `Move ${ply() + 1} of ${max_plies}.${captures}`
}
