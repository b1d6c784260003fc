fn evaluate() { 10 * (steps_for(opponent) - steps_for(me)) + 12 * (supply.count() - supply.of(opponent).count()) }

/// It never builds.
fn shortest_way() {
    let from = mine().first();
    for to in from.within(2) & FACES {
        if path_length(to, mine(goal), all(wall)) in 0..steps_left() { offer(walk, from, to); }
    }
}
