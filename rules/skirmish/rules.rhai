/// The corners that two, three or four warbands start in.
const CORNERS_USED = [[W, E], [W, NE, SE], [W, NW, E, SE]][warbands - 2];
const UNITS = [spearman, archer, knight];
const TERRAIN = [forest, hill, lake, shrine];

fn setup() {
    for (seat, place) in SEATS {
        let outwards = CORNERS_USED[place];
        let corner = all(shrine).first().shift(outwards, 5);
        put(corner, archer, seat);
        put(corner.neighbours() & BORDER, spearman, seat);
        put(corner.shift(outwards.opposite()), knight, seat);
    }
    deal(events, hand, min(hand_size, 1));
    game.actions_left = opening_points;
}

/// With the option `fog`, this is all that a side sees.
fn sight() {
    let seen = NO_CELLS;
    for unit in UNITS { seen |= mine(unit).within(unit.sight); }
    seen
}

fn visible(cells) { if fog { cells & in_sight() } else { cells } }

fn moves() {
    if game.actions_left > 0 { offer_orders(); }
    for card in hand {
        if card == heal { offer(aim, mine().filter(|at| hp[at] < piece_at(at).health), card); }
        else if card == volley { offer(aim, visible(theirs()) & mine().within(2), card); }
        else { offer(play, card); }
    }
    offer(end_turn);
}

// ---- Marching and striking. A unit can do each once a turn. ----

/// The cells that take so many steps more than one to enter.
fn slowing_by(steps) {
    let cells = if steps == 0 { empty(ground) } else { NO_CELLS };
    for terrain in TERRAIN { if terrain.slows == steps { cells |= all(terrain); } }
    cells
}

fn offer_orders() {
    let open = visible(empty());
    let quick = open & slowing_by(0);
    let slow = open & slowing_by(1);
    let enemies = visible(theirs());
    for unit in UNITS {
        for from in mine(unit) {
            if marched[from] == 0 { offer(march, from, marches(from, unit.speed, quick, slow)); }
            let targets = enemies & from.within(unit.range);
            if targets.is_empty() || struck[from] > 0 { continue; }
            for to in targets { if has_clear_shot(from, to) { offer(strike, from, to); } }
        }
    }
}

/// A step into a `slow` cell counts as two.
fn marches(from, speed, quick, slow) {
    let reached = from.cells();
    let near_before = NO_CELLS;
    for step in 0..speed {
        let near = if step == 0 { from.neighbours() } else { reached.neighbours() };
        reached |= (near & quick) | (near_before & slow);
        near_before = near;
    }
    reached - from
}

fn has_clear_shot(from, to) { sight_line(from, to).all(|at| !piece_at(at, ground).blocks) }

fn march(from, to) {
    log(`${me} marched the ${piece_at(from)} from ${from} to ${to}.`);
    move_piece(from, to);
    marched[to] = 1;
    spend_action();
}

/// A die hits with this number or more.
fn needed(to) { 3 + piece_at(to).armour + piece_at(to, ground).cover }

fn strike(from, to) {
    let roll = [];
    for die in 0..min(piece_at(from).dice + game.extra_dice, 12) { roll.push(random(1, 6)); }
    let hits = roll.count(|die| die >= needed(to));
    log(`${me} struck at the ${piece_at(to)} on ${to}, and hit with ${hits} of ${roll.len()} dice.`);
    record("hits by unit", piece_at(from), hits);
    game.roll = roll;
    game.extra_dice = 0;
    struck[from] = 1;
    wound(to, hits);
    spend_action();
}

fn spend_action() {
    game.actions_left -= 1;
    again();
}

fn wound(at, amount) {
    hp[at] -= amount;
    if hp[at] > 0 { return; }
    let owner = owner_at(at);
    log(`${owner} lost the ${piece_at(at)} on ${at}.`);
    record("units lost", piece_at(at));
    points[me] += piece_at(at).worth;
    remove(at);
    if owned(owner).is_empty() {
        log(SEATS, `${owner} has no unit left.`);
        eliminate(owner);
    }
}

// ---- The events. They cost no action point. ----

fn play(card) {
    if card == charge { game.actions_left += 1; }
    if card == ambush { game.extra_dice += 2; }
    spend(card);
}

fn aim(at, card) {
    spend(card);
    if card == heal { hp[at] = min(hp[at] + 2, piece_at(at).health); }
    if card == volley { wound(at, 1); }
}

fn spend(card) {
    log(SEATS, `${me} played ${card}.`);
    transfer(hand, discards, card);
    again();
}

fn draw_card() {
    if events.is_empty() {
        transfer_all(discards, events);
        shuffle(events);
    }
    if !events.is_empty() { transfer(events, hand); }
}

// ---- The end of a turn ----

fn end_turn() {
    log(`${me} ended the turn.`);
    if hand.count() < hand_size { draw_card(); }
    for at in mine() { marched[at] = 0; struck[at] = 0; }
    game.roll = [];
    game.extra_dice = 0;
    game.actions_left = action_points;

    let following = next_in_play(me);
    if following.number() <= me.number() {
        if game.round == rounds { return count_up(); }
        game.round += 1;
    }
    if !(owned(following) & all(shrine)).is_empty() {
        log(`${following} held the shrine.`);
        points[following] += shrine_points;
    }
}

fn side_points(seat) { SEATS.sum(|other| if are_allies(seat, other) { points[other] } else { 0 }) }

fn count_up() {
    let standing = SEATS.filter(|seat| in_play(seat));
    let most = standing.reduce(|best, seat| max(best, side_points(seat)), 0);
    let leaders = standing.filter(|seat| side_points(seat) == most);
    if leaders.len() == standing.len() { draw("equal points"); } else { win(leaders, "the most points"); }
}

// ---- For the players. Nothing below affects the game. ----

fn status() {
    if turn() != me { return ""; }
    if game.actions_left > 0 { "March or strike with a unit, or play a card." } else { "Play a card, or end your turn." }
}

fn why_not(from, to) {
    if game.actions_left == 0 { return "You have no action point left."; }
    if from == NOWHERE { return ""; }
    if to in theirs() {
        if struck[from] > 0 { return "This unit has struck already."; }
        return if distance(from, to) > piece_at(from).range { "That is out of range." } else { "Something blocks the shot." };
    }
    if marched[from] > 0 { "This unit has marched already." } else { "" }
}

fn why_not_card(card) {
    if !(card in hand) { return ""; }
    if card == heal { "None of your units is wounded." } else { "No enemy is near enough." }
}
