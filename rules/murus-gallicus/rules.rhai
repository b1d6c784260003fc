fn moves() {
    let open = open_to(me);
    for dir in ALL {
        let near = mine(tower).shift(dir);
        offer_steps(spread, (near & open).shift(dir) & open, dir, 2);
        offer_steps(sacrifice, near & theirs(wall), dir);
    }
}

/// The cells that a player can lay a stone on.
fn open_to(seat) { empty() | owned(seat, wall) }

/// A tower lays one stone on each of the next two cells.
fn spread(from, to) {
    log(`${me} spread the tower on ${from} over ${between(from, to).first()} and ${to}.`);
    remove(from);
    add_stone(between(from, to).first());
    add_stone(to);
}

fn add_stone(cell) {
    put(cell, if cell in mine(wall) { tower } else { wall });
}

/// A tower gives up one stone to pull down an adjacent enemy wall.
fn sacrifice(from, to) {
    log(`${me} gave up a stone on ${from} to pull down the wall on ${to}.`);
    put(from, wall);
    remove(to);
}

fn after_move() {
    if has_broken_through(me) { win("breakthrough"); }
}

fn has_broken_through(seat) { !(owned(seat) & others(seat, home)).is_empty() }

fn stuck() { lose("stalemate"); }

// ---- For the players. Nothing below affects the game. ----

fn breakthrough_stones() { mine() & theirs(home) }

fn describe(spot) {
    if spot in all(wall) { return "A wall is one stone. It blocks the enemy, and cannot act."; }
    if spot in all(tower) { "A tower is two stones. It can spread, or pull down a wall." } else { "" }
}

fn why_not(from, to) {
    if from == NOWHERE && to in mine(wall) { return "A wall cannot act. Add a stone to make it a tower."; }
    if from !in mine(tower) { return ""; }
    if distance(from, to) == 2 && !between(from, to).is_empty() { return "The way is blocked."; }
    "A tower spreads two cells in a line, or pulls down an enemy wall beside it."
}
