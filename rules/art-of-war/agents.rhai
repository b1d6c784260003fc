// An agent whose offers are not legal, as when it must make camp, moves at random.

/// `idle`
fn only_wait() { offer(wait); }

/// `medium`: a block as near to the enemy's bases as the rules allow.
fn aim() { offer(drop_block, block_sites() & theirs(base).within(keep_out + 1)); }

/// `hard`: the same, unless enemy soldiers are closing on its own bases: then a block on top of them.
/// `expert` tries these blocks out, and takes the best.
fn aim_well() {
    let near = block_sites() & theirs(base).within(keep_out + 1);
    let threats = block_sites() & mine(base).within(keep_out + 2) & theirs(soldier);
    offer(drop_block, if threats.is_empty() { near } else { threats });
}

fn evaluate() { pressure(me) - pressure(opponent) }

fn pressure(side) {
    let besiegers = owned(side, soldier) & others(side, base).within(3);
    500 * owned(side, base).count() + 10 * besiegers.count() + owned(side, soldier).count()
}
