fn setup() {
    if mended {
        put(empty().pick(4), rock);
        give_turn(SEATS[random(0, 1)]);
    }
}

fn moves() { offer(place, empty()); }

fn place(cell) {
    points[me] += (cell.neighbours() & mine()).count();
    put(cell, stone);
    if empty().is_empty() { count_up(); }
}

fn count_up() {
    if points[First] == points[Second] { return draw("level"); }
    win(if points[First] > points[Second] { First } else { Second }, "more points");
}
