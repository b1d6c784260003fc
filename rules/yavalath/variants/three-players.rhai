// An eliminated player has no move, so the turn passes over them. Their stones stay on the board.
fn moves() {
    if out[me] { return; }
    let threats = winning_cells(next_in_play(me));
    offer(place, if threats.is_empty() { empty() } else { threats });
}

fn stuck() {
    if empty().is_empty() { parent_stuck(); }
}

fn made_three() {
    out[me] = true;
    let rival = next_in_play(me);
    if next_in_play(rival) == rival { win(rival, "the last player left"); }
}

fn next_in_play(seat) {
    let after = next(seat);
    while out[after] { after = next(after); }
    after
}

// The empty cells that would give a seat four in a line.
// Nobody in play has three in a line, so each is the gap between a pair and a single stone.
fn winning_cells(seat) {
    let stones = owned(seat);
    let gaps = NO_CELLS;
    for dir in ALL {
        gaps |= stones.shift(dir) & stones.shift(dir, 2) & stones.shift(opposite(dir));
    }
    gaps & empty()
}
