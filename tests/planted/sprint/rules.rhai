fn setup() {
    if mended { points[Second] = 2; }
}

fn moves() {
    offer(jog);
    offer(dash);
}

fn jog() { points[me] += random(3, 5); }
fn dash() { points[me] += if points[me] % 2 == 0 { random(4, 6) } else { random(1, 4) }; }

fn after_move() {
    if points[me] >= 24 { win("the tape"); }
}

fn evaluate() { points[me] - points[next(me)] }
