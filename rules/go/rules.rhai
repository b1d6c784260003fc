fn moves() { offer(place, empty()); offer(pass); }

fn beside(points) { points.neighbours(ORTHOGONAL) }
fn without_liberty(stones) { stones - beside(empty()).flood(stones, ORTHOGONAL) }

fn place(at) {
    put(at, stone);
    remove(without_liberty(beside(at).flood(theirs(), ORTHOGONAL)));
    game.passes = 0;
}

/// No suicide, and no board that has stood before.
fn legal() { without_liberty(mine()).is_empty() && repetitions(SEATS) == 0 }

fn pass() {
    log(`${me} passed.`);
    game.passes += 1;
    if game.passes < 2 { return; }
    let lead = area_of(Black) - area_of(White) - komi;
    if lead == 0.0 { draw("equal area"); } else { win(if lead > 0.0 { Black } else { White }, "more area", abs(lead)); }
}

fn reach(seat) { beside(owned(seat)).flood(empty(), ORTHOGONAL) }
fn territory(seat) { reach(seat) - reach(next(seat)) }
fn area_of(seat) { (owned(seat) | territory(seat)).count() }
fn area() { area_of(me) }

// ---- For the players. Nothing below affects the game. ----

fn status() { if game.passes == 1 { "Another pass ends the game, and every stone on the board counts." } else { "" } }
fn in_atari() { mine().filter(|at| (beside(at.flood(mine(), ORTHOGONAL)) & empty()).count() == 1) }
fn final_territory() { if is_over() { territory(me) } else { NO_CELLS } }

fn why_illegal() {
    if without_liberty(mine()).is_empty() { "That would repeat an earlier position: the ko rule." } else { "That stone would have no liberty." }
}
