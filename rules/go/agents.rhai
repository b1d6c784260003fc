/// Any point but the player's own eyes, and a pass once it would win or little else is left.
fn sensible() {
    let eyes = empty() - beside(!mine()) - theirs().neighbours(DIAGONAL);
    offer(place, empty() - eyes);
    if game.passes == 1 || 3 * empty().count() < BOARD.count() { offer(pass); }
}
