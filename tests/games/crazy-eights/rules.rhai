const SUITS = ["clubs", "diamonds", "spades", "hearts"];

fn setup() {
    deal(stock, hand, if players == 2 { 7 } else { 5 });
    transfer(stock, pile);
    game.suit = SUITS.index_of(pile.top().suit);
}

fn moves() {
    let playable = hand.filter(|card| card.rank != 8 && (card.suit == SUITS[game.suit] || card.rank == pile.top().rank));
    let eights = hand.filter(|card| card.rank == 8);
    offer(play, playable);
    for card in eights { for suit in SUITS { offer(wild, card, suit); } }
    if playable.is_empty() && eights.is_empty() && (!stock.is_empty() || pile.count() > 1) { offer(draw); }
}

fn play(card) { wild(card, card.suit); }

fn wild(card, suit) {
    transfer(hand, pile, card);
    game.suit = SUITS.index_of(suit);
    if hand.is_empty() { win("no card left"); }
}

fn draw() {
    if stock.is_empty() {
        let top = pile.top(); transfer_all(pile, stock); transfer(stock, pile, top); shuffle(stock);
    }
    transfer(stock, hand);
    again();
}

fn stuck() {}
fn status() { `The suit is ${SUITS[game.suit]}.` }
fn evaluate() { -hand.count() }
