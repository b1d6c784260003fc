// A column belongs to the player whose piece is on top, and moves as that piece does.

/// A capture is compulsory, and once begun it must be finished. Otherwise a column steps.
fn moves() {
    let movers = if game.jumper == NOWHERE { mine() } else { cells(game.jumper) };
    let must_capture = movers.some(|from| can_jump(from));
    for from in movers {
        for dir in ways(from) {
            if must_capture { offer(jump, from, landing(from, dir)); }
            else { offer(step, from, from.shift(dir) & empty()); }
        }
    }
}

/// A soldier goes diagonally forwards, and an officer backwards too.
fn ways(from) {
    if piece_at(from) == officer { DIAGONAL } else { [FORWARD_LEFT, FORWARD_RIGHT] }
}

/// A jump goes over an enemy column to the empty square behind it. No column is jumped twice in a turn.
fn landing(from, dir) {
    (from.shift(dir) & (theirs() - game.jumped)).shift(dir) & empty()
}

fn can_jump(from) { ways(from).some(|dir| !landing(from, dir).is_empty()) }

fn step(from, to) {
    log(`${me} moved from ${from} to ${to}.`);
    move_piece(from, to);
    if earns_promotion(to) { promote(to); }
}

/// The top piece of the jumped column goes under the jumper. Promotion ends the turn.
fn jump(from, to) {
    let over = between(from, to).first();
    log(`${me} jumped from ${from} to ${to}, and took the ${piece_at(over)} on ${over} prisoner.`);
    move_piece(from, to);
    transfer_under(over, to);
    game.jumped |= over;

    if earns_promotion(to) {
        promote(to);
    } else if can_jump(to) {
        game.jumper = to;
        again();
        return;
    }
    game.jumper = NOWHERE;
    game.jumped = NO_CELLS;
}

/// A soldier that leads its column to the far rank becomes an officer. The pieces under it do not.
fn earns_promotion(at) { at in (mine(soldier) & mine(far_rank)) }

fn promote(at) {
    discard(at);
    add(at, officer);
    log(`The soldier on ${at} became an officer.`);
}

fn stuck() { lose(if mine().is_empty() { "no column left" } else { "no move left" }); }

/// Not one of Lasker's rules: it keeps officers from wandering for ever.
fn verdict() { if repetitions() >= 2 { draw("the same position three times"); } }

fn evaluate() { strength(me) - strength(opponent) }

/// A column is worth more for each of its owner's pieces in it, and for an officer on top.
fn strength(seat) {
    owned(seat).sum(|at| 10 + 5 * at.count(seat)) + 8 * owned(seat, officer).count()
}

fn why_refused(from, to) {
    if game.jumper != NOWHERE { "The same column must go on jumping." }
    else if mine().some(|at| can_jump(at)) { "A capture is compulsory." }
    else { "" }
}
