fn validate() {
    if trees + animals + natives + poachers > BOARD.count() {
        throw "the options `trees`, `animals`, `natives` and `poachers` add up to more pieces than `columns` and `rows` give cells";
    }
}

fn setup() {
    scatter(tree, trees, me);
    scatter(animal, animals, me);
    scatter(native, natives, Natives);
    scatter(poacher, poachers, Poachers);
}

fn moves() {
    for from in mine() {
        offer(step, from, from.neighbours() & empty());
        offer(attack, from, from.within(reach) & (occupied() - mine()));
    }
}

fn step(from, to) {
    log(`The ${piece_at(from)} on ${from} stepped to ${to}.`);
    move_piece(from, to);
    if nature == "every_action" { nature_acts(); }
}

/// After a kill at distance 1, the attacker must move into the cell.
fn attack(from, to) {
    log(`The ${piece_at(from)} on ${from} hit the ${piece_at(to)} on ${to} for ${damage(piece_at(from), piece_at(to))}.`);
    health[to] -= damage(piece_at(from), piece_at(to));
    if health[to] <= 0 {
        log(`The ${piece_at(to)} on ${to} died.`);
        remove(to);
        if distance(from, to) == 1 { move_piece(from, to); }
    }
    nature_acts();
}

fn damage(attacker, target) {
    if attacker == native {
        if target == tree { native_hits_tree } else if target == animal { native_hits_animal } else { native_hits_poacher }
    } else {
        if target == tree { poacher_hits_tree } else if target == animal { poacher_hits_animal } else { poacher_hits_native }
    }
}

/// How many pieces of a kind are next to a cell.
fn adjacent(cell, piece) { (cell.neighbours() & all(piece)).count() }

/// Animals bite, and trees heal natives.
fn nature_acts() {
    for cell in all(native) {
        log(nature_news(cell));
        let change = tree_heals * adjacent(cell, tree) - animal_bites_native * adjacent(cell, animal);
        set_health(cell, min(health[cell] + change, native_health));
    }
    for cell in all(poacher) {
        log(nature_news(cell));
        set_health(cell, health[cell] - animal_bites_poacher * adjacent(cell, animal));
    }
}

fn set_health(cell, value) {
    if value <= 0 {
        log(`The ${piece_at(cell)} on ${cell} died.`);
        remove(cell);
    } else {
        health[cell] = value;
    }
}

fn after_move() {
    if forest_health() < safe_health { win(Poachers, "the forest is ruined"); }
    if all(native).is_empty() { win(Poachers, "no native is left"); }
    if all(poacher).is_empty() { win(Natives, "no poacher is left"); }
    if me == Poachers && turns_left() == 0 { win(Natives, "the forest has survived"); }
}

fn stuck() { lose("no move left"); }

fn forest_health() { health.total(occupied() - all(poacher)) }
fn turns_left() { max(max_turns - ply() / 2, 0) }

// ---- For the players. Nothing below affects the game. ----

fn bites_on(spot) {
    let bite = if spot in all(native) { animal_bites_native } else if spot in all(poacher) { animal_bites_poacher } else { 0 };
    bite * adjacent(spot, animal)
}

/// Trees heal no further than a native's first health.
fn healing_on(spot) {
    if spot !in all(native) { return 0; }
    min(tree_heals * adjacent(spot, tree), native_health - health[spot] + bites_on(spot))
}

fn nature_news(spot) {
    let news = "";
    if bites_on(spot) > 0 { news += `Animals bit the ${piece_at(spot)} on ${spot} for ${bites_on(spot)}. `; }
    if healing_on(spot) > 0 { news += `Trees healed the native on ${spot} by ${healing_on(spot)}.`; }
    news
}

fn biters(spot) { if bites_on(spot) > 0 { spot.neighbours() & all(animal) } else { NO_CELLS } }
fn healers(spot) { if healing_on(spot) > 0 { spot.neighbours() & all(tree) } else { NO_CELLS } }

fn describe(spot) {
    if spot in empty() { return ""; }
    let words = `This ${piece_at(spot)} has ${health[spot]} health.`;
    if bites_on(spot) > 0 { words += ` Animals bite it for ${bites_on(spot)} each time.`; }
    if healing_on(spot) > 0 { words += ` Trees heal it by ${healing_on(spot)} each time.`; }
    words
}

fn why_not(from, to) {
    if from == NOWHERE { return ""; }
    if to in empty() { "A step goes to the next cell only." } else { `An attack reaches no further than ${reach}.` }
}
