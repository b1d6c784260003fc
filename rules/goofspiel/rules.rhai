fn setup() { turn_up(); }

fn turn_up() {
    transfer(prizes, prize);
    log(`The prize is ${prize.top()}.`);
}

fn moves() { offer(bid, hand); }

fn bid(card) {
    log(`${me} bid ${card}.`);
    transfer_all(table, spent);
    transfer(hand, table, card);
}

/// It runs once both bids have been played.
fn after_move() {
    let lead = table.top().rank - table.of(opponent).top().rank;
    if lead == 0 {
        log(`The bids are equal, so nobody takes ${prize.top()}.`);
        transfer(prize, spent);
    } else {
        let taker = if lead > 0 { me } else { opponent };
        log(`${taker} took ${prize.top()}.`);
        transfer(prize, won.of(taker));
    }
    if prizes.is_empty() { count_up(); } else { turn_up(); }
}

fn points_of(seat) { won.of(seat).sum(|card| card.rank) }
fn points() { points_of(me) }

fn count_up() {
    let lead = points() - points_of(opponent);
    if lead == 0 { draw("equal points"); } else { win(if lead > 0 { me } else { opponent }, "more points", abs(lead)); }
}

fn status() { if prize.is_empty() { "" } else { `Bid a card for ${prize.top()}.` } }
