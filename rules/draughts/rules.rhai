fn movers(dir) { if dir == FORWARD_LEFT || dir == FORWARD_RIGHT { mine() } else { mine(king) } }
fn landings(pieces, dir) { ((pieces & movers(dir)).shift(dir) & theirs()).shift(dir) & empty() }
fn can_jump(pieces) { DIAGONAL.some(|dir| !landings(pieces, dir).is_empty()) }

/// A jump must be made if there is one, and a piece that has begun to jump must go on.
fn moves() {
    let pieces = if game.jumper == NOWHERE { mine() } else { cells(game.jumper) };
    let open = if can_jump(pieces) { NO_CELLS } else { empty() };
    for dir in DIAGONAL {
        offer_steps(jump, landings(pieces, dir), dir, 2);
        offer_steps(step, movers(dir).shift(dir) & open, dir);
    }
}

fn step(from, to) {
    game.quiet = if from in mine(king) { game.quiet + 1 } else { 0 };
    move_piece(from, to);
    if is_crowned(to) { put(to, king); }
    if game.quiet >= quiet_limit { draw("no progress"); }
}

/// Crowning ends the turn.
fn jump(from, to) {
    remove(between(from, to));
    move_piece(from, to);
    game.quiet = 0;
    game.jumper = NOWHERE;
    if is_crowned(to) { put(to, king); } else if can_jump(cells(to)) { game.jumper = to; again(); }
}

fn is_crowned(at) { at in (mine(man) & mine(far_row)) }

fn stuck() { lose(if mine().is_empty() { "all pieces captured" } else { "no move left" }); }

// ---- For the players. Nothing below affects the game. ----

fn status() {
    if game.jumper != NOWHERE { "The same piece must jump again." } else if turn() == me && can_jump(mine()) { "You must jump." } else { "" }
}

fn why_not(from, to) {
    if from == NOWHERE && to !in mine() { return ""; }
    if can_jump(mine()) { "A jump must be made when there is one." } else if from == NOWHERE { "" } else { "A piece steps diagonally to an empty square, and a man only forwards." }
}
