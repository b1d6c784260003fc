fn survives(side, friends, enemies) {
    let veterans = owned(side, soldier) & age.at_least(veteran_at);
    parent_survives(side, friends, enemies) | (veterans & friends.between(lonely, crowded - 1) & enemies.at_most(overwhelmed))
}

fn next_generation() {
    parent_next_generation();
    age.add_all(all(soldier), 1);
}
