fn setup() { if mended { game.farms += 6; } }

fn moves() {
    if me == Raider { offer(burn); offer(scout); } else { offer(sow); offer(build); }
}

fn burn() {
    let found = if mended { game.scouted * 4 + 1 } else { 4 };
    game.farms -= max(found + random(-1, 1) - game.walls, 0);
    game.scouted = 0;
}

fn scout() { game.scouted = 1; }
fn sow() { game.farms += random(0, 2); }
fn build() { game.walls = min(game.walls + random(0, 1), 1); }

fn after_move() {
    if game.farms <= 0 { win(Raider, "all is burnt"); } else if ply() == 40 { win(Farmer, "winter"); }
}

fn evaluate() { if me == Farmer { game.farms } else { -game.farms } }
