fn moves() {
    offer(place, empty());
}

// Four is tested first: a stone that makes both a four and a three wins.
fn place(cell) {
    put(cell, stone);
    if mine().has_line(4) {
        win("four in a line");
    } else if mine().has_line(3) {
        made_three();
    }
}

// A function of its own, so that a variant can replace it.
fn made_three() {
    lose("three in a line");
}

fn stuck() {
    draw("the board is full");
}

// ---- For the players. Nothing below affects the game. ----

fn deciding_line() { if mine().has_line(4) { mine().in_lines(4) } else { mine().in_lines(3) } }

fn describe(cell) {
    let stones = owned(turn()) | cell;
    if cell in empty() && !stones.has_line(4) && stones.has_line(3) { "A stone here would make three in a line." } else { "" }
}
