fn moves() {
    offer(place, empty());
    if swap_rule && ply() == 1 && mirror(theirs().first()) != NOWHERE { offer(swap); }
}

fn place(cell) {
    put(cell, stone);
    let group = cell.flood(mine());
    if !(group & mine(near)).is_empty() && !(group & mine(far)).is_empty() { win("the sides are joined"); }
}

fn mirror(spot) { if spot == NOWHERE { spot } else { cell(spot.rank(), spot.file()) } }

fn swap() {
    let spot = theirs().first();
    remove(spot);
    place(mirror(spot));
}

// ---- For the players. Nothing below affects the game. ----

fn winning_chain() { (mine() & mine(near)).flood(mine()) & (mine() & mine(far)).flood(mine()) }
