fn evaluate() { strength(me) - strength(opponent) }

fn strength(seat) {
    let racing = owned(seat) - owned(seat, tray);
    let held = racing & height.at_least(2);
    4 * (held & owned(seat, home)).count() + 3 * held.count() - 4 * (racing - held).count() - pips_of(seat)
}
