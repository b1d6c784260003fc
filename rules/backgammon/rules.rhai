fn setup() {
    for seat in SEATS {
        for start in [[24, 2], [13, 5], [8, 3], [6, 5]] { add(course.of(seat).cell_at(26 - start[0]), checker, seat, start[1]); }
    }
    // The first throw is never a double.
    while game.dice.len() != 2 { roll(); }
}

fn roll() {
    let one = random(1, 6);
    let other = random(1, 6);
    game.dice = if one == other { [one, one, one, one] } else { [max(one, other), min(one, other)] };
}

/// A point's number, as its player counts it: the bar is 25, and the tray 0.
fn point(at) { 26 - course.step_of(at) }

fn moves() {
    let racing = mine() - mine(tray);
    let free = if (racing & mine(bar)).is_empty() { racing } else { mine(bar) };
    let open = !(theirs() & height.at_least(2)) - mine(tray);
    let bears_off = (racing - mine(home)).is_empty();
    let dice = game.dice;
    dice.dedup();
    for die in dice {
        for from in free {
            if point(from) > die { offer(run, from, open & course.ahead(from, die), die); }
            else if bears_off && (point(from) == die || racing.all(|at| point(at) <= point(from))) { offer(run, from, mine(tray), die); }
        }
    }
}

fn run(from, to, die) {
    log(if to in mine(tray) { `${me} bore off a checker with a ${die}.` } else { `${me} played ${run_label(from, to, die)}.` });
    if to in theirs() { transfer(to, theirs(bar).first()); }
    transfer(from, to);
    game.dice.remove(game.dice.index_of(die));
    if mine() != mine(tray) { return; }
    if !(theirs() & theirs(tray)).is_empty() { win("all borne off", 1); }
    win(if is_trapped() { "a backgammon" } else { "a gammon" }, if is_trapped() { 3 } else { 2 });
}

fn is_trapped() { !(theirs() & (mine(home) | theirs(bar))).is_empty() }
fn unplayed() { game.dice.sum() }
fn after_move() { if game.dice.is_empty() { roll(); } else { again(); } }
fn stuck() { log(`${me} could not play the ${game.dice[0]}.`); roll(); }
fn pips() { pips_of(me) }
fn pips_of(seat) { owned(seat).sum(|at| height[at] * (26 - course.of(seat).step_of(at))) }

// ---- For the players. Nothing below affects the game. ----

fn run_label(from, to, die) {
    let start = if from in mine(bar) { "bar" } else { `${point(from)}` };
    let end = if to !in mine(tray) { `${point(to)}` } else if point(from) == die { "off" } else { `off(${die})` };
    `${start}/${end}${if to in theirs() { "*" } else { "" }}`
}

fn why_illegal() { "You must play both dice if you can, and otherwise the higher." }

fn why_not(from, to) {
    if !(mine() & mine(bar)).is_empty() && from !in mine(bar) { return "A checker on the bar must enter first."; }
    if from == NOWHERE { return ""; }
    if to in theirs() && height[to] > 1 { "That point is held by two checkers or more." }
    else if to in mine(tray) && !(mine() - mine(home) - mine(tray)).is_empty() { "You can bear off only when all your checkers are home." }
    else { "The dice do not lead there." }
}
