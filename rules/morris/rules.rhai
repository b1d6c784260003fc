fn moves() {
    if game.milled {
        // A man in a mill is safe, unless all are.
        let loose = theirs() - theirs().in_lines(3);
        offer(capture, if loose.is_empty() { theirs() } else { loose });
    } else if !hand.is_empty() {
        offer(place, empty());
    } else {
        let flies = flying && mine().count() == 3;
        for from in mine() { offer(slide, from, if flies { empty() } else { from.neighbours() & empty() }); }
    }
}

fn place(at) { transfer(hand, at); arrive(at); }
fn slide(from, to) { move_piece(from, to); game.quiet += 1; arrive(to); }

fn arrive(at) {
    game.milled = at in mine().in_lines(3) && !theirs().is_empty();
    if game.milled { again(); } else if game.quiet >= quiet_limit { draw("no progress"); }
}

fn capture(at) {
    log(`${me} made a mill, and took the man on ${at}.`);
    remove(at);
    game.milled = false;
    game.quiet = 0;
    if theirs().count() + hand.of(opponent).count() < 3 { win("only two men left"); }
}

fn stuck() { lose("no move left"); }

// ---- For the players. Nothing below affects the game. ----

fn status() { if game.milled { "A mill! Take an enemy man." } else { "" } }
fn new_mills() { if game.milled && turn() == me { mine().in_lines(3) } else { NO_CELLS } }
fn capture_label(at) { `×${at}` }

fn why_not(from, to) {
    if game.milled { return if to in theirs() { "A man in a mill is safe while another is not." } else { "Take an enemy man first." }; }
    if !hand.is_empty() { "Place your men on empty points first." } else if from != NOWHERE { "A man slides along a line to the next point." } else { "" }
}
