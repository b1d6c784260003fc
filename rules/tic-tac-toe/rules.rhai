fn moves() { offer(place, empty()); }

fn place(cell) {
    put(cell, mark);
    if mine().has_line(line) { win("a full line"); }
}

fn stuck() { draw("the board is full"); }

// ---- For the players. Nothing below affects the game. ----

fn winning_line() {
    let found = NO_CELLS;
    for dir in AXES {
        let starts = mine().line_starts(dir, line);
        for along in 0..line { found |= starts.shift(dir, along); }
    }
    found
}
