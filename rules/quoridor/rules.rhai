const CROSSINGS = CORNERS - BORDER;
const ALONG_RANKS = FACES.edge(N);

/// A wall covers two edges and the crossing between them. Its move is the left edge, or the lower.
fn span(at) { if at in ALONG_RANKS { at | at.corner(E) | at.shift(E) } else { at | at.corner(N) | at.shift(N) } }

fn beside(from, dir) { if from.edge(dir) in empty() { from.shift(dir) } else { NOWHERE } }

fn moves() {
    let from = mine().first();
    for dir in ORTHOGONAL {
        let near = beside(from, dir);
        if near !in theirs() { offer(walk, from, near); }
        else if beside(near, dir) != NOWHERE { offer(walk, from, beside(near, dir)); }
        // With a wall or the rim behind the other pawn, the jump goes to its side.
        else { for side in ORTHOGONAL { offer(walk, from, beside(near, side) & empty()); } }
    }
    if supply.is_empty() { return; }
    let free = CROSSINGS & empty();
    offer(build, (free.edge(W) & empty() & empty().shift(W)) | (free.edge(S) & empty() & empty().shift(S)));
}

fn walk(from, to) { move_piece(from, to); if to in mine(goal) { win("reached the far side"); } }
fn build(at) { log(`${me} built a wall at ${at}.`); discard(supply); put(span(at), wall); }
fn legal() { SEATS.all(|seat| steps_for(seat) >= 0) }
fn after_move() { if ply() >= move_limit { draw("move limit"); } }
fn steps_for(seat) { path_length(owned(seat), owned(seat, goal), all(wall)) }
fn steps_left() { steps_for(me) }

// ---- For the players. Nothing below affects the game. ----

fn why_illegal() { "A wall must leave each pawn a way to its goal." }

fn why_not(from, to) {
    if from != NOWHERE { "A pawn steps to the next square, or jumps the other pawn. It cannot cross a wall." }
    else if to in FACES { "" }
    else if supply.is_empty() { "You have no walls left." }
    else { "A wall is two squares long, and cannot cross or overlap another." }
}
