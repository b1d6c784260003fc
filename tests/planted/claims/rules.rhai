fn moves() { offer(claim, empty()); }

fn claim(place) {
    points[me] += if place == cell(2, 2) && !mended { 25 } else { random(1, 6) };
    put(place, flag);
    if ply() == 8 { count_up(); }
}

fn count_up() {
    if points[First] == points[Second] { return draw("level"); }
    win(if points[First] > points[Second] { First } else { Second }, "more points");
}
