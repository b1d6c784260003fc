fn moves() {
    if !mended { offer(wait); }
    for steps in 1..=2 { offer(advance, steps); }
}

fn wait() {}

fn advance(steps) {
    game.gap -= steps + random(0, 2);
    if game.gap <= 0 { lose("shot"); }
}
