/// The step just past the last cell.
const OFF = 15;

// The dice decide the moves, so they are thrown before each.
fn setup() { throw_dice(); }
fn after_move() { throw_dice(); }
fn stuck() { log(`${me} threw ${thrown()}, and could not move.`); throw_dice(); }
fn throw_dice() { game.dice = [random(0, 1), random(0, 1), random(0, 1), random(0, 1)]; }
fn thrown() { game.dice.sum() }

fn moves() {
    let steps = thrown();
    // With a throw of 0 a piece would land on itself, which is not open.
    let open = !mine() - (theirs() & refuge);
    if !waiting.is_empty() { offer(enter, open & course.cell_at(steps)); }
    for from in mine() & course.cells() {
        if course.step_of(from) + steps == OFF { offer(bear_off, from); } else { offer(advance, from, open & course.ahead(from, steps)); }
    }
}

fn enter(to) { land_on(to); transfer(waiting, to); }
fn advance(from, to) { land_on(to); move_piece(from, to); }

/// An enemy there must start again, and a rosette gives another throw.
fn land_on(to) {
    log(`${me} threw ${thrown()}, and went to ${to}.`);
    if to in theirs() { log(`${opponent} must start a piece again.`); transfer(to, waiting.of(opponent)); }
    if to in rosettes { log("The rosette gives another throw."); again(); }
}

fn bear_off(from) {
    log(`${me} threw ${thrown()}, and brought a piece home.`);
    remove(from);
    home[me] += 1;
    if home[me] == 7 { win("all seven pieces are home"); }
}

// ---- For the players. Nothing below affects the game. ----

fn status() { if is_over() { "" } else { `${turn()} threw ${thrown()}.` } }

fn why_not(from, to) {
    if from == NOWHERE { "" } else if to in (theirs() & refuge) { "A piece on the middle rosette is safe." } else { "A piece goes as many squares as the dice show." }
}
