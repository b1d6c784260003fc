fn moves() {
    if ply() < SEATS.len() { return offer(make_camp, if fog { homeland(me) & camp_sites() } else { away_from_camps() }); }
    parent_moves();
    if stamps && game.waits_left == 0 {
        for name in PATTERNS { offer(stamp, block_sites(), name); }
    }
}

fn survives(side, friends, enemies) {
    let alive = parent_survives(side, friends, enemies);
    if veterans { alive |= steadfast(side, friends, enemies); }
    if artillery { alive -= under_fire(side); }
    if desertion > 0 { alive -= alive.share(desertion / 100.0); }
    alive
}

// ---- Terrain. A variant gives the layer `ground` a map, and nothing lives on its mountains. ----

fn camp_sites() { parent_camp_sites() - all(mountain).within(1) }
fn block_at(centre) { parent_block_at(centre) - all(mountain) - guarded() }
fn claims(side, friends, enemies) { parent_claims(side, friends, enemies) - all(mountain) }

// ---- Artillery ----

fn lay_block(centre, side) {
    parent_lay_block(centre, side);
    if artillery { put(centre.cells() - all(base), gun, side); }
}

/// A gun falls to any enemy beside it.
fn holds(side, enemies) { parent_holds(side, enemies) | (owned(side, gun) & enemies.exactly(0)) }

fn under_fire(side) {
    let hit = NO_CELLS;
    for direction in ALL {
        let shots = others(side, gun);
        for step in 0..gun_range {
            shots = shots.shift(direction) - all(mountain);
            hit |= shots;
        }
    }
    hit
}

// ---- Veterans. A soldier's `service` counts up to 0. ----

fn steadfast(side, friends, enemies) {
    owned(side, soldier) & service.at_least(0) & friends.between(lonely + 1, crowded - 1) & enemies.at_most(overwhelmed)
}

fn next_generation() {
    if veterans { service.add_all(service.at_most(-1), 1); }
    parent_next_generation();
}

// ---- Fog. Nobody can see where the others make camp, so each has a homeland for it. ----

const HOMELANDS = [[-1, 1], [1, -1], [1, 1], [-1, -1], [0, 1], [0, -1], [1, 0], [-1, 0]];

fn homeland(side) {
    let way = HOMELANDS[side.number() - 1];
    cell((COLUMNS + 1) / 2 + way[0] * (COLUMNS / 5), (ROWS + 1) / 2 + way[1] * (ROWS / 5)).within(min(COLUMNS, ROWS) / 20)
}

fn sight() { mine().within(sight_range) | homeland(me) }

fn block_sites() { in_sight() - (all(base) & in_sight()).within(keep_out) - all(mountain) }

/// A block may be aimed beside a base that the fog hides, but no nearer to it than usual will any soldier land.
fn guarded() { if fog { all(base).within(max(keep_out - block / 2, 0)) } else { NO_CELLS } }

fn validate() {
    parent_validate();
    if fog && min(COLUMNS, ROWS) < 25 { throw "fog needs a field of at least 25 by 25"; }
    if fog && SEATS.some(|side| (homeland(side) & camp_sites()).is_empty()) { throw "in fog, an army has no room for its camp: try fewer `armies`"; }
    if camp_sites().count() < 9 * (SEATS.len() - 1) { throw "there is no room for so many camps: try fewer `armies`, or a larger field"; }
}

// ---- Patterns ----

fn stamp_at(centre, name) { pattern(name, centre) - all(base).within(1) - all(mountain) - guarded() }

fn stamp(centre, name) {
    log(`${me} stamped a pattern on ${centre}.`);
    put(stamp_at(centre, name), soldier);
    hold_fire();
}

// ---- For the players. Nothing below affects the game. ----

fn why_not(from, to) {
    if to in all(mountain) { return "Nothing lives on a mountain."; }
    if ply() >= SEATS.len() { return if to in in_sight() { parent_why_not(from, to) } else { "You cannot see that far." }; }
    if !(to in camp_sites()) { return "A camp needs room all round it."; }
    if fog { "Make camp in your own homeland." } else { "That is too close to a base." }
}
