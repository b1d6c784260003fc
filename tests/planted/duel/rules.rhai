fn setup() { give_turn(SEATS[random(0, 1)]); }

fn moves() {
    offer(jab);
    offer(wind_up);
    offer(blow);
}

fn jab() { hurt(if mended { random(2, 4) } else { random(5, 7) }); }
fn wind_up() { power[me] = min(power[me] + 1, 2); }

fn blow() {
    hurt(power[me] * power[me] * random(2, 3));
    power[me] = 0;
}

fn hurt(amount) {
    health[next(me)] -= amount;
    if health[next(me)] <= 0 { win("a knockout"); }
}

fn evaluate() { health[me] + 3 * power[me] - health[next(me)] - 3 * power[next(me)] }
