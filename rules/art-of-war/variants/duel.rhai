fn moves() {
    if ply() == 0 {
        offer(make_camp, camp_sites());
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
    if game.waits_left > 0 { again(); }
}

fn generation() { game.generations }

fn status() {
    if ply() < 2 { "Choose where your bases stand." } else if game.waits_left == 0 { parent_status() } else { "" }
}

/// The blocks that `hard` and `expert` try out.
fn candidates() {
    aim();
    aim_well();
}
