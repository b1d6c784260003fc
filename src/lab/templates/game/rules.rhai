// The engine calls `moves` to learn what the player to move can do.
fn moves() {
    // One move for each empty cell. Playing it calls `place` with that cell.
    offer(place, empty());
}

// An action: what a move does.
fn place(cell) {
    put(cell, stone);

    // To capture each enemy stone with no empty cell beside it, take the slashes off the next line.
    // remove(theirs() - empty().neighbours(ORTHOGONAL));

    if mine().has_line(line) { win("a full line"); }
}

// The engine calls `stuck` when the player to move has no move.
fn stuck() {
    draw("the board is full");
}
