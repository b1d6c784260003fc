fn setup() {
    if mended { put(empty().pick(5), tile); }
}

fn moves() {
    offer(across, empty() & empty().shift(W));
    offer(upright, empty() & empty().shift(S), "up");
}

fn across(cell) { put(cell | cell.shift(E), tile); }
fn upright(cell, word) { put(cell | cell.shift(N), tile); }
fn stuck() { lose("no room"); }
