fn moves() {
    pawn_moves();
    for from in mine(knight) { offer(step, from, jumps(cells(from)) - mine()); }
    offer_slides(step, mine(bishop) | mine(queen), DIAGONAL);
    offer_slides(step, mine(rook) | mine(queen), ORTHOGONAL);
    for from in mine(king) { offer(step, from, from.neighbours() - mine()); }
    if kingside[me] { offer_castling(E, 3); }
    if queenside[me] { offer_castling(W, 4); }
}

fn legal() { !in_check() }

fn step(from, to) {
    game.quiet = if to in theirs() || from in mine(pawn) { 0 } else { game.quiet + 1 };
    game.en_passant = NOWHERE;
    move_piece(from, to);
}

// ---- Attacks ----

fn jumps(knights) {
    let one_aside = knights.neighbours([E, W]);
    let two_aside = knights.shift(E, 2) | knights.shift(W, 2);
    one_aside.shift(N, 2) | one_aside.shift(S, 2) | two_aside.neighbours([N, S])
}

/// A seat's pieces that attack some of the targets, when only the `open` cells can be crossed.
fn attackers(targets, seat, open) {
    (targets.neighbours([facing(seat, SE), facing(seat, SW)]) & owned(seat, pawn))
        | (jumps(targets) & owned(seat, knight))
        | (targets.rays(DIAGONAL, open) & (owned(seat, bishop) | owned(seat, queen)))
        | (targets.rays(ORTHOGONAL, open) & (owned(seat, rook) | owned(seat, queen)))
        | (targets.neighbours() & owned(seat, king))
}

fn in_check() { !attackers(mine(king), opponent, empty()).is_empty() }

// ---- Pawns ----

fn pawn_moves() {
    offer_pawns(mine(pawn).shift(FORWARD) & empty(), FORWARD);
    let halfway = (mine(pawn) & mine(pawn_rank)).shift(FORWARD) & empty();
    offer_steps(double_step, halfway.shift(FORWARD) & empty(), FORWARD, 2);
    for dir in [FORWARD_LEFT, FORWARD_RIGHT] {
        offer_pawns(mine(pawn).shift(dir) & theirs(), dir);
        offer_steps(take_in_passing, mine(pawn).shift(dir) & game.en_passant, dir);
    }
}

fn offer_pawns(targets, dir) {
    offer_steps(step, targets - theirs(home), dir);
    if (targets & theirs(home)).is_empty() { return; }
    for piece in [queen, rook, bishop, knight] { offer_steps(promote, targets & theirs(home), dir, 1, piece); }
}

fn promote(from, to, piece) {
    step(from, to);
    put(to, piece);
}

fn double_step(from, to) {
    step(from, to);
    note_cell_passed(from.shift(FORWARD), to);
}

/// The cell passed over is noted only if a pawn may take there, as otherwise the position can repeat.
fn note_cell_passed(passed, to) {
    for taker in to.neighbours([E, W]) & theirs(pawn) {
        let open = (empty() | taker | to) - passed;
        if (attackers(theirs(king), me, open) - to).is_empty() { game.en_passant = passed; }
    }
}

fn take_in_passing(from, to) {
    step(from, to);
    remove(to.shift(BACK));
}

// ---- Castling ----

/// The king may not castle out of check or through it. `legal` sees that it does not end in check.
fn offer_castling(dir, rook_distance) {
    let from = (mine(king) & mine(throne)).first();
    let corner = from.shift(dir, rook_distance);
    if corner !in mine(rook) || !(between(from, corner) - empty()).is_empty() { return; }
    if attackers(from | from.shift(dir), opponent, empty()).is_empty() { offer(castle, from, from.shift(dir, 2)); }
}

fn castle(from, to) {
    log(`${me} castled.`);
    step(from, to);
    move_piece(if to.file() > from.file() { to.shift(E) } else { to.shift(W, 2) }, between(from, to).first());
}

fn after_move() { drop_lost_castling_rights(); }

/// A right is lost for good once the king or that rook has left its cell.
fn drop_lost_castling_rights() {
    for seat in SEATS {
        let seated = owned(seat, king) & owned(seat, throne);
        kingside[seat] &= !(seated.shift(E, 3) & owned(seat, rook)).is_empty();
        queenside[seat] &= !(seated.shift(W, 4) & owned(seat, rook)).is_empty();
    }
}

// ---- A position that is typed or painted ----

/// `me` is the player who has just moved. A variant that lets a king stand in check says so in `legal`.
fn tidy_typed_position() {
    if in_check() && !legal() { throw "the player who is not to move is in check"; }
    drop_lost_castling_rights();
    let passed = game.en_passant;
    game.en_passant = NOWHERE;
    let arrival = passed.shift(FORWARD);
    if passed in empty() && passed.shift(BACK) in (mine(pawn_rank) & empty()) && arrival in mine(pawn) {
        note_cell_passed(passed, arrival);
    }
}

// ---- The end ----

fn stuck() {
    if in_check() { lose("checkmate"); } else { draw("stalemate"); }
}

/// These draws are judged only when the player has a move, so checkmate comes first.
fn verdict() {
    if cannot_mate() { draw("insufficient material"); }
    if game.quiet >= 100 { draw("the fifty-move rule"); }
    if game.quiet >= 8 && repetitions() >= 2 { draw("threefold repetition"); }
}

/// Bare kings, one knight, or only bishops on one colour.
fn cannot_mate() {
    let rest = occupied() - all(king);
    if rest == all(knight) { return rest.count() <= 1; }
    rest == all(bishop) && ((rest & DARK).is_empty() || (rest - DARK).is_empty())
}

const DARK = cell(1, 1).flood(BOARD, DIAGONAL);

fn status() { if turn() == me && in_check() { "Check!" } else { "" } }

// ---- For the players. Nothing below affects the game. ----

fn checked_king() { if in_check() { mine(king) } else { NO_CELLS } }

fn why_illegal() { "Your king would be in check." }

fn castling_label(from, to) { if to.file() > from.file() { "O-O" } else { "O-O-O" } }

/// The king may be put onto its rook, to castle.
fn castling_cell(from, to) {
    if from !in mine(king) || to !in mine(rook) || from.rank() != to.rank() { return to; }
    from.shift(if to.file() > from.file() { E } else { W }, 2)
}

fn why_not(from, to) {
    if from !in (mine(king) & mine(throne)) || to !in (from.shift(E, 2) | from.shift(W, 2)) { return ""; }
    let has_right = if to.file() > from.file() { kingside[me] } else { queenside[me] };
    if !has_right { return "You cannot castle once the king or that rook has moved."; }
    "To castle, the way must be clear, and the king must not be in check or pass through it."
}
