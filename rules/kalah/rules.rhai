fn setup() { for at in all(row) { add(at, seed, seeds); } }

fn moves() { offer(sow, mine(row) & occupied()); }

fn sow(from) {
    let hand = pit[from];
    log(`${me} sowed ${hand} from ${from}.`);
    remove(from);
    for step in 1..=hand { add(course.ahead(from, step), seed); }
    let last = course.ahead(from, hand);
    let opposite = last.neighbours() & occupied();
    if last in mine(store) {
        log(`${me} ended in the store, and goes again.`);
        again();
    } else if last in mine(row) && pit[last] == 1 && !opposite.is_empty() {
        log(`${me} captured ${pit.total(opposite)} from ${opposite.first()}.`);
        gather(opposite | last, me);
    }
    if (mine(row) & occupied()).is_empty() || (theirs(row) & occupied()).is_empty() { count_up(); }
}

fn gather(pits, seat) { add(owned(seat, store).first(), seed, pit.total(pits)); remove(pits); }

/// Each player keeps what is left on their side.
fn count_up() {
    for seat in SEATS { gather(owned(seat, row), seat); }
    let lead = stored() - pit.total(theirs(store));
    if lead == 0 { draw("equal stores"); } else { win(if lead > 0 { me } else { opponent }, "more seeds", abs(lead)); }
}

fn stored() { pit.total(mine(store)) }
fn evaluate() { 4 * (stored() - pit.total(theirs(store))) + pit.total(mine(row)) - pit.total(theirs(row)) }

// ---- For the players. Nothing below affects the game. ----

fn why_not(from, to) { if to in mine(row) { "That pit is empty." } else { "Choose one of the six pits on your side." } }
