const THROWS = [LEFT, FORWARD_LEFT, FORWARD, FORWARD_RIGHT, RIGHT];

fn moves() {
    parent_moves();
    for dir in ALL {
        let targets = mine(tower).shift(dir) & theirs(catapult);
        offer_steps(attack, targets, dir);
        offer_steps(attack_with_both, targets, dir, 1, "d");
    }
    for dir in THROWS {
        for distance in 2..=3 {
            offer_steps(throw_stone, mine(catapult).shift(dir, distance) - mine(), dir, distance);
        }
    }
}

/// A spread may also build a tower up into a catapult.
fn open_to(seat) { parent_open_to(seat) | owned(seat, tower) }

fn add_stone(cell) {
    if cell in mine(tower) { put(cell, catapult); } else { parent_add_stone(cell); }
}

/// A tower gives up one stone to take one from an adjacent catapult,
fn attack(from, to) {
    log(`${me} gave up a stone on ${from} to take one from the catapult on ${to}.`);
    put(from, wall);
    put(to, tower, opponent);
}

/// or both to take two.
fn attack_with_both(from, to, suffix) {
    log(`${me} gave up the tower on ${from} to take two stones from the catapult on ${to}.`);
    remove(from);
    put(to, wall, opponent);
}

/// The stone becomes a wall on an empty cell, and is lost in knocking one off an enemy piece.
fn throw_stone(from, to) {
    put(from, tower);
    let target = piece_at(to);
    log(`${me} threw a stone from ${from} to ${to}.`);
    log(if target == NOTHING { "" } else { `It knocked a stone off the ${target} there.` });
    if target == NOTHING {
        put(to, wall);
    } else if target == wall {
        remove(to);
    } else {
        put(to, if target == tower { wall } else { tower }, opponent);
    }
}

/// A stone on my home rank wins for the enemy if my move has left it there.
fn after_move() {
    if has_broken_through(opponent) { lose("breakthrough"); }
}

// The rest is for the computer.

fn stones(seat) { parent_stones(seat) + 3 * owned(seat, catapult).count() }

fn strength(seat) {
    parent_strength(seat) + 70 * owned(seat, catapult).count() + if has_broken_through(seat) { 200 } else { 0 }
}

fn threat(seat) { if turn() == seat { 200 } else { 80 } }
