fn setup() {
    if mended { game.pile = [12, 16, 13, 15][random(0, 3)]; }
}

fn moves() {
    for amount in 1..=min(game.pile, 3) { offer(take, amount); }
}

fn take(amount) {
    game.pile -= amount;
    if game.pile == 0 { win("the last stick"); }
}
