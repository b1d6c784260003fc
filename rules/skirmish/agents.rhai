/// In tenths of a point.
fn strength(seat) {
    if !in_play(seat) { return 0; }
    let centre = all(shrine).first();
    let total = 10 * points[seat];
    for at in owned(seat) {
        total += 5 * piece_at(at).worth + 5 * hp[at] + 10 - 2 * distance(at, centre);
        if at == centre { total += 8 * shrine_points; }
    }
    total
}

/// Against the strongest rival.
fn evaluate() {
    let rival = 0;
    for seat in SEATS { if !are_allies(me, seat) { rival = max(rival, strength(seat)); } }
    // Without this, a search would end its turn early, and never play Charge or Ambush.
    let unspent = 3 * (game.actions_left + game.extra_dice);
    strength(me) - rival + if are_allies(me, turn()) { unspent } else { -unspent }
}
