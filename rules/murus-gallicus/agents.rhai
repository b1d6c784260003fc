/// How good the position is for me.
fn evaluate() { strength(me) - strength(opponent) }

fn strength(seat) {
    let towers = owned(seat, tower);
    let open = open_to(seat);
    let ahead = facing(seat, N);

    // Only towers move, so a player with few of them, or with few spreads, is close to losing.
    let reach = NO_CELLS;
    let spreads = 0;
    for dir in ALL {
        let ends = (towers.shift(dir) & open).shift(dir) & open;
        reach |= ends;
        spreads += ends.count();
    }
    let score = 100 * stones(seat) + 40 * towers.count() + 8 * spreads;
    if towers.count() < 2 { score -= 150; }

    // Stones are worth more near the enemy's home, and a tower that can reach it decides the game.
    let goal = others(seat, home);
    let near = goal.shift(ahead, -1) | goal.shift(ahead, -2);
    let half = near | goal.shift(ahead, -3);
    score += 10 * (owned(seat) & half).count() + 15 * (owned(seat) & near).count();
    score += 30 * (towers & half).count() + 40 * (towers & near).count();
    if !(reach & goal).is_empty() { score += threat(seat); }
    score
}

fn stones(seat) { owned(seat, wall).count() + 2 * owned(seat, tower).count() }

/// What it is worth to have a spread that reaches the enemy's home.
fn threat(seat) { if turn() == seat { 100000 } else { 150 } }
