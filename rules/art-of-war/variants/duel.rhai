fn moves() {
    if ply() == 0 {
        offer(make_camp, camp_sites());
    } else if SEATS.len() > 2 && ply() < SEATS.len() {
        offer(make_camp, away_from_camps());
    } else if ply() == 1 {
        // The centre of Blue's camp is the one cell with four of its bases round it.
        offer(make_camp, far_from(all(base).neighbour_counts(DIAGONAL).exactly(4).first()));
    } else if game.waits_left > 0 {
        offer(wait);
    } else {
        offer(drop_block, block_sites());
        offer(hold_fire);
    }
}

fn make_camp(centre) { pitch_camp(centre, me); }

fn drop_block(centre) {
    lay_block(centre, me);
    hold_fire();
}

/// The turn goes on until its generations have passed.
fn hold_fire() {
    game.waits_left = interval;
    wait();
}

fn wait() {
    game.generations += 1;
    parent_wait();
    if !in_play(me) { game.waits_left = 0; }
    if game.waits_left > 0 { again(); }
}

// ---- More than two armies. List their `players` in a variant. ----

/// The centres that are far from every camp: `base_distance`, or else as far as the field allows.
fn away_from_camps() {
    let apart = min(max(base_distance, 3), max(COLUMNS, ROWS));
    while apart > 1 && (camp_sites() - all(base).within(apart - 1)).is_empty() { apart -= 1; }
    camp_sites() - all(base).within(max(apart - 1, 1))
}

fn next_generation() { if SEATS.len() > 2 { generation_for_many(); } else { parent_next_generation(); } }

/// All other armies are enemies, and a cell that several claim stays empty unless `ties` favours one.
fn generation_for_many() {
    let kept = NO_CELLS;
    let claimed = NO_CELLS;
    let contested = NO_CELLS;
    let wanted = [];
    for side in SEATS {
        let friends = owned(side, soldier).neighbour_counts();
        let enemies = others(side, soldier).neighbour_counts();
        let own = claims(side, friends, enemies) & empty();
        kept |= survives(side, friends, enemies) | holds(side, enemies);
        contested |= claimed & own;
        claimed |= own;
        wanted.push(own);
    }
    log(base_news(all(base) - kept));
    remove(!kept);
    for (side, place) in SEATS {
        let is_favoured = (ties == "blue" && place == 0) || (ties == "red" && place == 1);
        put(if is_favoured { wanted[place] } else { wanted[place] - contested }, soldier, side);
    }
    judge();
}

/// An army with no base is out, and the last one in play wins.
fn judge() {
    if SEATS.len() <= 2 { return parent_judge(); }
    for side in SEATS { if owned(side, base).is_empty() { eliminate(side); } }
    if generation() >= max_generations { draw("generation limit"); }
}

fn generation() { game.generations }

fn status() {
    if ply() < max(SEATS.len(), 2) { "Choose where your bases stand." } else if game.waits_left == 0 { parent_status() } else { "" }
}

/// The blocks that `hard` and `expert` try out.
fn candidates() {
    aim();
    aim_well();
}
