const TIPS = [cell("e17"), cell("q5"), cell("e5")];

/// Every cell that a chain of jumps from `from` can end on.
fn landings(from) {
    let hurdles = occupied() - from;
    let seen = cells(from);
    let frontier = seen;
    while !frontier.is_empty() {
        let next = NO_CELLS;
        for dir in ALL { next |= (frontier.shift(dir) & hurdles).shift(dir); }
        frontier = (next & empty()) - seen;
        seen |= frontier;
    }
    seen - from
}

fn moves() {
    for from in mine() { offer(hop, from, (from.neighbours() & empty()) | landings(from)); }
}

fn hop(from, to) {
    move_piece(from, to);
    if (mine(goal) & empty()).is_empty() && !(mine(goal) & mine()).is_empty() { win("filled the far tip"); }
}

fn to_go(seat) { owned(seat).sum(|at| distance(at, TIPS[number(seat) - 1])) }
fn evaluate() { -to_go(me) }
