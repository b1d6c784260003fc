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
    log(`${me} shot an arrow at ${target}.`);
    put(target, arrow);
    game.archer = NOWHERE;
}

fn stuck() {
    lose("no amazon can move");
}

// ---- For the players. Nothing below affects the game. ----

fn status() {
    if is_over() { "" } else if game.archer == NOWHERE { "Move an amazon." } else { "Shoot an arrow." }
}

fn shooter() { cells(game.archer) }
fn shot_label(target) { `→${target}` }

fn why_not(from, to) {
    if game.archer != NOWHERE { "An arrow flies in a straight line from the amazon that has moved, over empty squares." }
    else if from != NOWHERE { "An amazon moves in a straight line, over empty squares." }
    else { "" }
}
