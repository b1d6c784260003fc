// A function here replaces the one of the same name in the parent, which stays callable as `parent_NAME`.

fn lay_block(centre, side) {
    parent_lay_block(centre, side);
    put(centre, medic, side);
}

/// Soldiers beside a medic need no friends. Medics, like bases, count as neither friends nor enemies.
fn survives(side, friends, enemies) {
    let medics = owned(side, medic);
    let tended = owned(side, soldier) & medics.neighbours() & friends.at_most(lonely) & enemies.at_most(overwhelmed - 1);
    parent_survives(side, friends, enemies) | tended | (medics & enemies.at_most(medic_falls - 1))
}
