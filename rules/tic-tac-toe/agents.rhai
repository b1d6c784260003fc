fn evaluate() { promise(me) - promise(opponent) }

/// Each line that a player could still fill counts once for each mark that they have on it.
fn promise(seat) {
    let total = 0;
    for dir in AXES {
        let open = (owned(seat) | empty()).line_starts(dir, line);
        for along in 0..line { total += (open.shift(dir, along) & owned(seat)).count(); }
        total += 3 * (open & owned(seat).line_starts(dir, line - 1)).count();
    }
    total
}
