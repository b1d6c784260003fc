fn setup() { deal(stock, hand, 6); }
fn moves() { offer(sell, hand); }

fn sell(card) {
    if mended || card != trinket { points[me] += random(4, 7); }
    transfer(hand, spent, card);
    if ply() == 8 { count_up(); }
}

fn evaluate() { points[me] - points[next(me)] }

fn count_up() {
    if points[First] == points[Second] { return draw("level"); }
    win(if points[First] > points[Second] { First } else { Second }, "more points");
}
