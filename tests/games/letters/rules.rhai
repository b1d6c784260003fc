fn setup() { deal(deck, hand, 1); transfer(deck, hand); }
fn moves() {
    let targets = SEATS.filter(|s| s != me && in_play(s) && !safe[s]);
    for card in hand.filter(|c| !(c in [prince, king] && countess in hand)) {
        if targets.is_empty() || card in [maid, countess, princess] { offer(play, card); continue; }
        for s in targets { if card != guard { offer(aim, card, s); } else { for g in CARDS.extract(1, 7) { offer(guess, s, g); } } }
    }
}
fn play(card) { transfer(hand, played, card); safe[me] = card == maid; if card == princess { knock(me); } }
fn knock(s) { transfer_all(hand.of(s), played); eliminate(s); }
fn guess(s, card) { play(guard); if card in hand.of(s) { knock(s); } }
fn aim(card, s) {
    play(card); let held = hand.of(s); let own = hand.top(); let other = held.top();
    if card == priest { peek(held); }
    if card == baron && own != other { knock(if own.value > other.value { s } else { me }); }
    if card == prince { if other == princess { knock(s); } else { transfer(held, played); transfer(deck, held); } }
    if card == king { transfer(hand, held); transfer(held, hand, other); }
}
fn after_move() {
    if deck.count() > 1 { return transfer(deck, hand.of(next_in_play(me))); }
    win(SEATS.filter(|s| SEATS.all(|t| hand.of(t).top().value <= hand.of(s).top().value)), "highest card");
}
