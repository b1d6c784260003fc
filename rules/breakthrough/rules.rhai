fn moves() {
    offer_steps(step, mine().shift(FORWARD) & empty(), FORWARD);
    for dir in [FORWARD_LEFT, FORWARD_RIGHT] {
        offer_steps(step, mine().shift(dir) - mine(), dir);
    }
}

fn step(from, to) {
    move_piece(from, to);
    if to in theirs(home) { win("reached the far rank"); }
    if theirs().is_empty() { win("all pieces captured"); }
}

fn stuck() { lose("no move left"); }
