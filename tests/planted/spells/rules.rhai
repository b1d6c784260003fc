fn setup() { deal(stock, hand, 4); }
fn moves() { offer(cast, hand); }

fn cast(card) {
    let force = if card == comet && !mended { 16 } else { card.force };
    record("points by spell", card, force);
    points[me] += force + random(0, 4);
    transfer(hand, spent, card);
    if ply() == 6 { count_up(); }
}

fn count_up() {
    if points[First] == points[Second] { return draw("level"); }
    win(if points[First] > points[Second] { First } else { Second }, "more points");
}
