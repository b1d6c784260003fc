fn moves() {
    let from = mine(walker).first();
    offer(step, from, (from.neighbours() & empty()) - theirs(jetty));
}

fn step(from, to) {
    move_piece(from, to);
    if mended || !(from in mine(jetty)) { put(from, water); }
}

fn stuck() { lose("adrift"); }
