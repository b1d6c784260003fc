fn evaluate() { strength(me) - strength(opponent) }

fn strength(seat) {
    let men = owned(seat, man);
    // Men on the back row keep the enemy from crowning, and the middle has more moves than the edge.
    100 * men.count() + 140 * owned(seat, king).count() + 8 * (men & others(seat, far_row)).count() + 4 * (owned(seat) - BORDER).count()
}
