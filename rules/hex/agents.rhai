fn evaluate() { 100 * (stones_needed(opponent) - stones_needed(me)) }

/// The fewest stones that would join a player's sides.
fn stones_needed(seat) {
    let reached = owned(seat, near).flood(owned(seat));
    let needed = 0;
    while (reached & owned(seat, far)).is_empty() {
        let step = ((reached.neighbours() | owned(seat, near)) & empty()) - reached;
        if step.is_empty() { return BOARD.count(); }
        reached |= step | step.neighbours().flood(owned(seat));
        needed += 1;
    }
    needed
}
