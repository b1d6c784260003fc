fn setup() {
    put(empty().pick(18), crop);
    give_turn(SEATS[random(0, 1)]);
}

fn moves() {
    for from in mine() { offer(walk, from, from.neighbours() & empty()); }
}

fn walk(from, to) {
    if to in all(crop) && (mended || piece_at(from) != mule) {
        points[me] += 1;
        remove(to, ground);
    }
    move_piece(from, to);
    if ply() == 16 { count_up(); }
}

fn evaluate() { points[me] - points[next(me)] }

fn count_up() {
    if points[First] == points[Second] { return draw("level"); }
    win(if points[First] > points[Second] { First } else { Second }, "more points");
}
