fn column(sum) { cell(sum - 1, 1) | cell(sum - 1, 1).rays(N, BOARD) }
fn summits() { BOARD - BOARD.shift(S) }

/// Whether a sum can be climbed, with so many runners spare.
fn open(sum, spare) {
    let lane = column(sum);
    if cell(sum - 1, 1) in game.claimed { return false; }
    let here = lane & all(runner);
    if here.is_empty() { spare > 0 } else { (here & summits()).is_empty() }
}

/// The distinct choices, as [a, b]; b is 0 if only one sum is climbed.
fn choices() {
    let d = game.dice;
    let spare = 3 - all(runner).count();
    let found = [];
    for k in 1..4 {
        let a = min(d[0] + d[k], d.sum() - d[0] - d[k]);
        let b = d.sum() - a;
        let left = if a != b && (column(a) & all(runner)).is_empty() { spare - 1 } else { spare };
        if open(a, spare) && open(b, left) { if !found.contains([a, b]) { found.push([a, b]); } continue; }
        if open(a, spare) { if !found.contains([a, 0]) { found.push([a, 0]); } }
        if open(b, spare) { if !found.contains([b, 0]) { found.push([b, 0]); } }
    }

    found
}

fn moves() {
    if game.dice.is_empty() {
        offer(roll);
        if !all(runner).is_empty() { offer(stop); }
    } else {
        for pair in choices() { offer(climb, pair[0], pair[1]); }
    }
}

fn roll() {
    game.dice = [random(1, 6), random(1, 6), random(1, 6), random(1, 6)];
    if choices().is_empty() {
        log(`${me} rolled ${game.dice} and fell.`);
        remove(all(runner));
        game.dice = [];
    } else { again(); }
}

fn step(sum) {
    let lane = column(sum);
    let at = (lane & all(runner)).first();
    if at in summits() { return; }
    if at == NOWHERE { at = (lane & mine(camp)).first(); } else { remove(at); }
    put(if at == NOWHERE { lane.first() } else { at.shift(N) }, runner);
}

fn climb(a, b) {
    step(a);
    if b != 0 { step(b); }
    game.dice = [];
    again();
}

fn stop() {
    for at in all(runner) {
        let lane = column(file(at) + 1);
        remove(lane, camps);
        put(at, camp);
        if at in summits() { game.claimed |= lane; columns[me] += 1; }
    }
    remove(all(runner));
    if columns[me] >= 3 { win("three columns"); }
}
