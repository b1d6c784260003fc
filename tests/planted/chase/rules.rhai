fn setup() {
    put(cell(random(1, 5), random(1, 2)), king, First);
    put(cell(random(1, 5), 7), king, Second);
    give_turn(SEATS[random(0, 1)]);
}

fn moves() {
    let from = mine().first();
    let ahead = if me == First { [NW, N, NE] } else { [SW, S, SE] };
    offer(step, from, if mended { from.neighbours(ahead) } else { from.neighbours() });
}

fn step(from, to) {
    if to in theirs() { win("caught"); }
    move_piece(from, to);
}

fn stuck() { lose("cornered"); }
