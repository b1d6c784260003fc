const PLAIN = [pawn, silver, bishop, rook];
const PROMOTED = [tokin, promoted_silver, horse, dragon];

/// The cells that some of a seat's pieces attack.
fn attacks(seat, from) {
    let golds = from & (all(gold) | all(tokin) | all(promoted_silver));
    let ahead = (golds | (from & all(silver))).neighbours([facing(seat, NW), facing(seat, N), facing(seat, NE)]);
    ahead | golds.neighbours(ORTHOGONAL) | (from & all(silver)).neighbours(DIAGONAL) | (from & all(pawn)).shift(facing(seat, N))
        | (from & (all(king) | all(horse) | all(dragon))).neighbours()
        | (from & (all(bishop) | all(horse))).rays(DIAGONAL, empty()) | (from & (all(rook) | all(dragon))).rays(ORTHOGONAL, empty())
}

fn in_check(seat) { !(attacks(next(seat), others(seat)) & owned(seat, king)).is_empty() }

fn moves() {
    for from in mine() {
        let targets = attacks(me, cells(from)) - mine();
        offer(step, from, if from in all(pawn) { targets - mine(far_rank) } else { targets });
        let place = PLAIN.index_of(piece_at(from));
        if place >= 0 { offer(promote, from, if from in mine(far_rank) { targets } else { targets & mine(far_rank) }, PROMOTED[place]); }
    }
    for kind in [silver, gold, bishop, rook] { if hand.count(kind) > 0 { offer(drop, empty(), kind); } }
    if hand.count(pawn) > 0 { offer(drop, empty() - mine(far_rank) - mine(pawn).rays([N, S], BOARD), pawn); }
}

fn step(from, to) {
    let taken = piece_at(to);
    if taken != NOTHING && taken != king { add(hand, if taken in PROMOTED { PLAIN[PROMOTED.index_of(taken)] } else { taken }); }
    move_piece(from, to);
    game.pawn_dropped = false;
}

fn promote(from, to, kind) { step(from, to); put(to, kind); }
fn drop(at, kind) { transfer(hand, at, kind); game.pawn_dropped = kind == pawn; }

/// A dropped pawn may check, but not mate.
fn legal() { !in_check(me) && !(game.pawn_dropped && in_check(opponent) && !has_move(opponent)) }

fn after_move() { checks_in_a_row[me] = if in_check(opponent) { checks_in_a_row[me] + 1 } else { 0 }; }
fn stuck() { lose(if in_check(me) { "checkmate" } else { "no move left" }); }

/// A position that stands for the fourth time loses for Sente, unless Gote has brought that about by checking.
fn verdict() { if repetitions() >= 3 { lose(if checks_in_a_row[Gote] >= 6 { Gote } else { Sente }, "repetition"); } }

// ---- For the players. Nothing below affects the game. ----

fn checked_king() { if in_check(me) { mine(king) } else { NO_CELLS } }
fn why_illegal() { if in_check(me) { "Your king would be in check." } else { "A dropped pawn may not give mate." } }
fn why_not(from, to) { if from == NOWHERE { "" } else { describe(from) } }

fn drop_label(at, kind) {
    let letter = ["P", "S", "G", "B", "R"][[pawn, silver, gold, bishop, rook].index_of(kind)];
    `${letter}*${at}`
}

fn describe(at) {
    switch `${piece_at(at)}` {
        "king" => "The king steps one square in any direction.",
        "gold" => "A gold steps one square, but not diagonally backwards.",
        "pawn" => "A pawn steps one square forwards.",
        "silver" => "A silver steps one square diagonally, or forwards.",
        "bishop" => "A bishop slides diagonally.",
        "rook" => "A rook slides along ranks and files.",
        "tokin" => "A promoted pawn moves as a gold does.",
        "promoted_silver" => "A promoted silver moves as a gold does.",
        "horse" => "A horse moves as a bishop or a king does.",
        "dragon" => "A dragon moves as a rook or a king does.",
        _ => "",
    }
}
