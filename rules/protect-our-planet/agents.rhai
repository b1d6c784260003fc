/// The levels: the Natives want a forest well above the line and weak poachers, and the Poachers the opposite.
fn evaluate() {
    let score = 4 * forest_health() + 2 * health.total(all(native)) - 3 * health.total(all(poacher));
    score += 150 * (all(native).count() - all(poacher).count());
    // Poachers who have nothing in reach lose time.
    for cell in all(poacher) {
        if (cell.within(reach) & (occupied() - all(poacher))).is_empty() { score += 30; }
    }
    if me == Natives { score } else { -score }
}

/// `classic`: the original program's score, which is not zero-sum. It is in thousandths, to keep the fractions.
fn classic_score() {
    let score = 0;
    for cell in mine() {
        score += if me == Natives { native_score(cell) } else { poacher_score(cell) };
    }
    score
}

fn native_score(cell) {
    let near = cell.within(reach) & all(poacher);
    1000 * (forest_health() + 5 * adjacent(cell, tree) - 15 * adjacent(cell, animal) - 15 * near.count())
        + best_prize(20000, near, native_hits_poacher)
}

fn poacher_score(cell) {
    let near = cell.within(reach);
    let prize = best_prize(6000, cell.neighbours() & all(tree), poacher_hits_tree);
    prize = max(prize, best_prize(6750, (near - cell.neighbours()) & all(animal), poacher_hits_animal));
    prize = max(prize, best_prize(5000, near & all(native), poacher_hits_native));
    prize - 1000 * (forest_health() + 25 * adjacent(cell, animal) + 10 * (near & all(native)).count())
}

/// A prize divided by the hits that the weakest of the targets can still take.
fn best_prize(prize, targets, hit) {
    let best = 0;
    if hit > 0 {
        for cell in targets { best = max(best, 1000 * prize / max((health[cell] + hit - 1) / hit, 1)); }
    }
    best
}

/// `easy`: it mostly wanders, and attacks one time in four. Even random attacks would ruin the forest too often.
fn wander() {
    if random(1, 4) > 1 {
        for from in mine() { offer(step, from, from.neighbours() & empty()); }
    } else {
        for from in mine() { offer(attack, from, from.within(reach) & if me == Natives { theirs() } else { occupied() - mine() }); }
    }
}
