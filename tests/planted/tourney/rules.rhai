fn setup() { deal(stock, hand, 4); }
fn moves() { offer(field, hand); }

fn field(card) {
    points[me] += if card == champion && !mended { 15 } else { random(1, 6) };
    transfer(hand, spent, card);
    if ply() == 8 { count_up(); }
}

fn count_up() {
    if points[First] == points[Second] { return draw("level"); }
    win(if points[First] > points[Second] { First } else { Second }, "more points");
}
