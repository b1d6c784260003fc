fn moves() { offer(drop_disc, landings()); }

/// The empty cells with no empty cell below them.
fn landings() { empty() - empty().shift(N) }

fn drop_disc(cell) {
    put(cell, disc);
    if mine().has_line(line) { win("a full line"); }
}

fn stuck() { draw("the board is full"); }

// ---- For the players. Nothing below affects the game. ----

/// A click anywhere in a column drops a disc there.
fn landing_below(from, to) { landings().filter(|spot| spot.file() == to.file()).first() }

fn why_not(from, to) { if landing_below(from, to) == NOWHERE { "That column is full." } else { "" } }

fn winning_line() {
    let found = NO_CELLS;
    for dir in AXES {
        let starts = mine().line_starts(dir, line);
        for along in 0..line { found |= starts.shift(dir, along); }
    }
    found
}
