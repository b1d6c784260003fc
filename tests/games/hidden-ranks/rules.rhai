const UNITS = [flag, bomb, spy, scout, miner, captain, general, marshal];

fn setup() {
    for seat in SEATS {
        put(owned(seat, camp), block, seat);
        for unit in UNITS {
            put((owned(seat, camp) & empty(secret.of(seat))).pick(unit.count), unit, seat);
        }
    }
}

fn moves() {
    for from in mine(block) {
        let unit = piece_at(from, secret);
        if !unit.moves { continue; }
        let reach = if unit.runs { from.rays(ORTHOGONAL, empty()) } else { from.neighbours(ORTHOGONAL) };
        offer(march, from, reach - mine(block));
    }
}

fn kill(at, seat) {
    fallen[seat].push(piece_at(at, secret.of(seat)).power);
    remove(at);
    remove(at, secret.of(seat));
}

fn march(from, to) {
    let attacker = piece_at(from, secret);
    moved[from] = 1;
    if distance(from, to) > 1 { shown[from] = attacker.power; }
    if to in theirs(block) {
        let defender = piece_at(to, secret.of(opponent));
        log(`${me}'s ${attacker} attacked the ${defender} on ${to}.`);
        shown[from] = attacker.power;
        shown[to] = defender.power;
        if defender == flag { win("took the flag"); }
        let upset = (attacker == spy && defender == marshal) || (attacker == miner && defender == bomb);
        if upset || attacker.power >= defender.power { kill(to, opponent); }
        if !upset && attacker.power <= defender.power { kill(from, me); return; }
    }
    move_piece(from, to);
    move_piece(from, to, secret);
}

fn stuck() { lose("nothing can move"); }
fn verdict() { if ply() >= 300 { draw("move limit"); } }

fn imagine() {
    let foes = theirs(block);
    for unit in UNITS { put(foes & shown.equal_to(unit.power), unit, opponent); }
    // The flag and the bombs come first, since they need blocks that have not moved.
    for unit in UNITS {
        let left = unit.count - owned(opponent, unit).count() - fallen[opponent].count(|power| power == unit.power);
        let free = foes & empty(secret.of(opponent));
        if !unit.moves { free &= moved.equal_to(0); }
        put(free.pick(left), unit, opponent);
    }
}

fn evaluate() { mine(block).count() - theirs(block).count() }
