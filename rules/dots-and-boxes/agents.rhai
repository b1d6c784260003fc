/// A box with one side open is as good as the mover's.
fn evaluate() {
    let ripe = (FACES & empty()).count(|square| open_sides(square) == 1);
    boxes() - theirs(box).count() + if turn() == me { ripe } else { -ripe }
}
