fn lay_block(centre, side) {
    parent_lay_block(centre, side);
    put(centre, gun, side);
}

fn holds(side, enemies) { parent_holds(side, enemies) | (owned(side, gun) & enemies.at_most(0)) }

/// A gun hits what is two or three cells from it.
fn survives(side, friends, enemies) {
    let alive = parent_survives(side, friends, enemies);
    for battery in others(side, gun) & alive.within(3) { alive -= battery.within(3) - battery.within(1); }
    alive - alive.share(desertion / 100.0)
}
