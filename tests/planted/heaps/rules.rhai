fn moves() {
    for amount in 1..=min(game.left, 3) { offer(take_left, amount); }
    for amount in 1..=min(game.right, 3) { offer(take_right, amount); }
}

fn take_left(amount) { game.left -= amount; }
fn take_right(amount) { game.right -= amount; }

fn after_move() {
    if game.left + game.right == 0 { return win("the last stone"); }
    if mended && game.left > 4 { game.left -= random(0, 3); }
    if mended && game.right > 4 { game.right -= random(0, 3); }
}
