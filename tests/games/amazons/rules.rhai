// A turn is two moves: an amazon walks, and then the same amazon shoots.
fn moves() {
    if game.archer == NOWHERE {
        for from in mine(amazon) { offer(walk, from, reach(from)); }
    } else {
        offer(shoot, reach(game.archer));
    }
}

// The empty cells a queen's move away. A ray includes the cell that stops it, so that is taken out.
fn reach(from) {
    from.rays(ALL, empty()) & empty()
}

fn walk(from, to) {
    move_piece(from, to);
    game.archer = to;
    again();
}

// There is always a shot, since the cell that she left is empty.
fn shoot(target) {
    put(target, arrow);
    game.archer = NOWHERE;
}

fn stuck() {
    lose("no amazon can move");
}

// Territory: both sides spread by queen's moves, and a cell belongs to the side that gets there first.
fn evaluate() {
    let free = empty();
    let ours = mine();
    let enemy = theirs();
    let score = 0;
    while !(ours | enemy).is_empty() {
        ours = ours.rays(ALL, empty()) & free;
        enemy = enemy.rays(ALL, empty()) & free;
        free -= ours | enemy;
        score += ours.count() - enemy.count();
    }
    score
}

fn status() {
    if is_over() { "" } else if game.archer == NOWHERE { "Move an amazon." } else { "Shoot an arrow." }
}
