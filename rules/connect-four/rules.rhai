fn moves() { offer(drop_disc, landings()); }

/// The empty cells with no empty cell below them.
fn landings() { empty() - empty().shift(N) }

fn drop_disc(cell) {
    put(cell, disc);
    if mine().has_line(line) { win("a full line"); }
}

fn stuck() { draw("the board is full"); }
