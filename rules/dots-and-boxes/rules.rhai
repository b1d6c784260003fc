fn moves() { offer(join, EDGES & empty()); }

fn join(at) {
    log(`${me} drew the line ${at}.`);
    put(at, line);
    for square in at.faces() {
        if open_sides(square) == 0 {
            log(`${me} closed the box ${square}.`);
            put(square, box);
            again();
        }
    }
    if !empty().is_empty() { return; }
    let lead = boxes() - theirs(box).count();
    if lead == 0 { draw("equal boxes"); } else { win(if lead > 0 { me } else { opponent }, "more boxes", abs(lead)); }
}

fn open_sides(square) { (square.edges() & empty()).count() }
fn boxes() { mine(box).count() }

// ---- For the players. Nothing below affects the game. ----

fn why_not(from, to) { "That line is already drawn." }
