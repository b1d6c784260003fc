const SUITS = ["clubs", "diamonds", "spades", "hearts"];

fn setup() {
    deal(stock, hand, 13);
    if pass == "none" { begin_play(); } else { game.passing = true; }
}

fn moves() {
    if game.passing { offer(give, hand); } else { offer_plays(); }
}

// ---- The pass ----

fn give(card) {
    log(`${me} chose to pass ${card}.`);
    transfer(hand, passed, card);
    if passed.count() < 3 { return again(); }
    if me != SEATS[-1] { return; }
    for seat in SEATS {
        log(receiver(seat), `${seat} passed ${listed(passed.of(seat))}.`);
        transfer_all(passed.of(seat), hand.of(receiver(seat)));
    }
    game.passing = false;
    begin_play();
}

fn receiver(seat) {
    let places = switch pass { "left" => 1, "across" => 2, _ => 3 };
    SEATS[(seat.number() - 1 + places) % 4]
}

fn begin_play() {
    let holder = SEATS.find(|seat| two_of_clubs in hand.of(seat));
    reveal(hand.of(holder), two_of_clubs);
    give_turn(holder);
}

// ---- The tricks ----

fn worth(card) { if card == queen_of_spades { 13 } else if card.suit == "hearts" { 1 } else { 0 } }
fn is_leading() { game.played % 4 == 0 }
fn led_suit() { SUITS[game.led] }

/// A player with none of the cards that are called for may play any.
fn offer_plays() {
    if game.played == 0 { return offer(play, two_of_clubs); }
    let found = false;
    if !is_leading() {
        let suit = led_suit();
        for card in hand { if card.suit == suit { offer(play, card); found = true; } }
    } else if !game.broken {
        for card in hand { if card.suit != "hearts" { offer(play, card); found = true; } }
    }
    if found { return; }
    let spares_points = game.played < 4 && hand.some(|card| worth(card) == 0);
    if spares_points { offer(play, hand.filter(|card| worth(card) == 0)); } else { offer(play, hand); }
}

fn play(card) {
    log(`${me} played ${card}.`);
    let suit = if is_leading() { card.suit } else { led_suit() };
    if is_leading() {
        // The last trick has stayed on the table until now, for all to see.
        for seat in SEATS { transfer_all(trick.of(seat), gathered); }
        game.led = SUITS.index_of(card.suit);
    }
    transfer(hand, trick, card);
    if card.suit != suit { rule_out(hand, suit); }
    if worth(card) > 0 { game.broken = true; }
    game.played += 1;
    if is_leading() { end_trick(suit); }
}

fn end_trick(suit) {
    let taker = me;
    let highest = 0;
    let taken = 0;
    for seat in SEATS {
        let card = trick.of(seat).top();
        if card.suit == suit && card.rank > highest { taker = seat; highest = card.rank; }
        taken += worth(card);
    }
    log(if taken == 0 { `${taker} took the trick.` } else { `${taker} took the trick, worth ${taken}.` });
    points[taker] += taken;
    give_turn(taker);
    if game.played == 52 { end_deal(); }
}

fn end_deal() {
    if SEATS.some(|seat| points[seat] == 26) {
        for seat in SEATS { points[seat] = 26 - points[seat]; }
        return win(SEATS.filter(|seat| points[seat] == 0), "shot the moon");
    }
    let fewest = SEATS.reduce(|least, seat| min(least, points[seat]), 26);
    win(SEATS.filter(|seat| points[seat] == fewest), "the fewest points");
}

// ---- For the players. Nothing below affects the game. ----

fn status() {
    if turn() != me { return ""; }
    if game.passing { return `Choose three cards to pass to ${receiver(me)}.`; }
    if is_leading() { "Lead a card." } else { "Play a card to the trick." }
}

fn listed(deck) { let three = deck.cards(); `${three[0]}, ${three[1]} and ${three[2]}` }

fn why_not(card) {
    if card in passed { return "That card is being passed already."; }
    if !(card in hand) { return ""; }
    if game.played == 0 { return "The two of clubs is led first."; }
    if is_leading() { return "A heart cannot be led until a heart or the queen of spades has been played."; }
    if hand.some(|held| held.suit == led_suit()) { "You must follow suit." } else { "No points may be played to the first trick." }
}
