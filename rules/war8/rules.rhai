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
        log(capture_news(taken));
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

// ---- For the players. Nothing below affects the game. ----

fn capture_news(taken) {
    let news = "";
    for spot in taken { news += `${opponent} lost the man on ${spot}, which was hemmed in. `; }
    news
}

/// Whether the enemy could leave a man with no move, by taking its last free cell or because it has none.
fn is_exposed(spot) {
    let ways_out = spot.neighbours(DIAGONAL) & empty();
    let enemies = occupied() - owned(owner_at(spot));
    let can_be_shut = ways_out.count() == 1 && !(ways_out.neighbours(DIAGONAL) & enemies).is_empty();
    !is_over() && ply() + 2 >= capture_after_ply && (ways_out.is_empty() || can_be_shut)
}

fn in_danger() { mine().filter(|spot| is_exposed(spot)) }

fn describe(spot) {
    if spot in occupied() && is_exposed(spot) { "This man can be hemmed in and captured." } else { "" }
}

fn why_not(from, to) { if from == NOWHERE { "" } else { "A man moves one step diagonally, to an empty cell." } }
