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
    remove(from);
    add_stone(between(from, to).first());
    add_stone(to);
}

fn add_stone(cell) {
    put(cell, if cell in mine(wall) { tower } else { wall });
}

/// A tower gives up one stone to pull down an adjacent enemy wall.
fn sacrifice(from, to) {
    put(from, wall);
    remove(to);
}

fn after_move() {
    if has_broken_through(me) { win("breakthrough"); }
}

fn has_broken_through(seat) { !(owned(seat) & others(seat, home)).is_empty() }

fn stuck() { lose("stalemate"); }
