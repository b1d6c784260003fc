// ---- One generation. `friends` and `enemies` count each cell's adjacent soldiers. ----

/// A side's soldiers that live on.
fn survives(side, friends, enemies) {
    owned(side, soldier) & friends.between(lonely + 1, crowded - 1) & enemies.at_most(overwhelmed - 1)
}

/// A side's bases that still stand.
fn holds(side, enemies) { owned(side, base) & enemies.at_most(base_falls - 1) }

/// The cells that a side would recruit on, if they are empty.
fn claims(side, friends, enemies) {
    let recruited = friends.exactly(recruits);
    if owned(side, base).is_empty() { return recruited; }
    recruited | (owned(side, base).neighbour_counts().exactly(1) & enemies.exactly(0))
}

/// All cells change at once, so the new sets are worked out before any is written.
fn next_generation() {
    let blues = owned(Blue, soldier).neighbour_counts();
    let reds = owned(Red, soldier).neighbour_counts();
    let kept = survives(Blue, blues, reds) | holds(Blue, reds) | survives(Red, reds, blues) | holds(Red, blues);
    let blue = claims(Blue, blues, reds) & empty();
    let red = claims(Red, reds, blues) & empty();
    log(base_news(all(base) - kept));
    remove(!kept);  // A variant's new piece lasts only if `survives` or `holds` includes it.
    put(if ties == "blue" { blue } else { blue - red }, soldier, Blue);
    put(if ties == "red" { red } else { red - blue }, soldier, Red);
    judge();
}

fn judge() {
    if all(base).is_empty() { draw("all the bases have fallen"); }
    for side in SEATS {
        if owned(side, base).is_empty() { lose(side, "the last base has fallen"); }
    }
    if generation() >= max_generations { draw("generation limit"); }
}

/// Making camp is the only move that is not a generation.
fn generation() { max(ply() - 1, 0) }

// ---- The moves ----

fn moves() {
    if ply() == 0 { return offer(make_camp, camp_sites()); }
    offer(wait);
    if game.waits_left == 0 { offer(drop_block, block_sites()); }
}

/// Any cell off the border that leaves room for a second camp.
fn camp_sites() {
    if cell(2, 2) == NOWHERE { inland() } else { inland() - (cell(2, 2).within(2) & cell(COLUMNS - 1, ROWS - 1).within(2)) }
}

/// A hexagon has no corner cells, and two more sides than `edge` knows of.
fn inland() { if cell(2, 2) == NOWHERE { BOARD - BORDER } else { BOARD - edge } }

/// The centres that are `base_distance` from a camp, or else as far as the field allows.
fn far_from(centre) {
    let sites = inland();
    let apart = min(max(base_distance, 3), max(COLUMNS, ROWS));
    while (sites - centre.within(apart - 1)).is_empty() { apart -= 1; }
    sites - centre.within(apart - 1)
}

fn camp_at(centre) { centre.within(1) }

fn pitch_camp(centre, side) {
    log(`${side} made camp on ${centre}.`);
    put(camp_at(centre), soldier, side);
    put(centre.neighbours(DIAGONAL), base, side);
}

fn make_camp(centre) {
    pitch_camp(centre, Blue);
    pitch_camp(far_from(centre).random(), Red);
}

fn wait() {
    game.waits_left = max(game.waits_left - 1, 0);
    next_generation();
}

fn block_sites() { BOARD - all(base).within(keep_out) }
fn block_at(centre) { centre.within(block / 2) - all(base) }

fn lay_block(centre, side) {
    log(`${side} dropped a block on ${centre}.`);
    put(block_at(centre), soldier, side);
}

fn drop_block(centre) {
    lay_block(centre, Blue);
    lay_block(block_sites().random(), Red);
    game.waits_left = cooldown;
    next_generation();
}

fn validate() {
    if block % 2 == 0 { throw "the option `block` must be an odd number"; }
    if max(COLUMNS, ROWS) < 6 { throw "there is no room for both camps: the option `columns` or `rows` must be at least 6"; }
}

// ---- Beside the board ----

fn army() { mine(soldier).count() }
fn bases() { mine(base).count() }

fn status() {
    if ply() == 0 { return "Choose where your bases stand."; }
    if game.waits_left > 0 { `The next block is ready in ${game.waits_left}.` } else { "Choose a cell, away from the bases, to drop a block of soldiers on." }
}

// ---- For the players. Nothing below affects the game. ----

fn base_news(fallen) {
    let news = "";
    for spot in fallen { news += `${owner_at(spot)} lost the base on ${spot}. `; }
    news
}

fn besieged() { mine(base) & theirs(soldier).neighbours() }

fn describe(spot) {
    if spot in all(base) { `This base falls when ${base_falls} enemy soldiers stand beside it.` } else { "" }
}

fn why_not(from, to) {
    if ply() == 0 { return "A camp needs room all round it."; }
    if game.waits_left > 0 { return "The next block is not ready yet."; }
    if to in all(base).within(keep_out) { "That is too close to a base." } else { "" }
}
