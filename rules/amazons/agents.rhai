// Territory: both sides spread by queen's moves, and a cell belongs to the side that gets there first.
fn evaluate() {
    let free = empty();
    let ours = mine();
    let enemy = theirs();
    let score = 0;
    while !(ours | enemy).is_empty() {
        ours = ours.rays(ALL, empty()) & free;
        enemy = enemy.rays(ALL, empty()) & free;
        free -= ours | enemy;
        score += ours.count() - enemy.count();
    }
    score
}
