fn moves() {
    if placed[me] < fleet.len() {
        let length = fleet[placed[me]];
        offer(place, free().line_starts(E, length), "h");
        if length > 1 { offer(place, free().line_starts(N, length), "v"); }
    } else {
        offer(shoot, empty(shots));
    }
}

/// The cells that some ships keep others out of.
fn berth(cells) { if touching { cells } else { cells | cells.neighbours() } }
fn free() { BOARD - berth(mine(ship)) }

fn hull(start, dir, length) {
    let covered = NO_CELLS;
    for along in 0..length { covered |= start.shift(dir, along); }
    covered
}

fn next_ship(start, way) { hull(start, if way == "h" { E } else { N }, fleet[placed[me]]) }

fn place(start, way) {
    log(`${me} placed a ship of length ${fleet[placed[me]]} at ${start}.`);
    launch(next_ship(start, way), me);
    placed[me] += 1;
    if placed[me] < fleet.len() { again(); }
}

/// Puts a ship on a player's sea. It is numbered by where it lies, so a wreck tells nothing more.
fn launch(cells, seat) {
    let numbers = ship_number.of(seat);
    put(cells, ship, seat);
    for cell in cells { numbers[cell] = cells.first().index(); }
}

fn shoot(cell) {
    if cell !in theirs(ship) {
        log(`${me} fired at ${cell} and missed.`);
        return put(cell, miss);
    }
    log(`${me} fired at ${cell} and hit a ship.`);
    put(cell, hit);
    fired_at[cell] = ply();
    let numbers = ship_number.of(opponent);
    let whole = numbers.equal_to(numbers[cell]);
    if (whole - mine(hit)).is_empty() {
        log(`A ship of length ${whole.count()} was sunk!`);
        put(whole, wreck);
        for part in whole { wreck_number[part] = numbers[cell]; }
        if (theirs(ship) - mine(wreck)).is_empty() { win("the fleet is sunk"); }
    }
}

/// No placement may leave the rest of the fleet without room.
fn legal() { placed[me] == fleet.len() || fits(free(), placed[me]) }

fn validate() {
    if fleet.len() !in 1..=60 { throw "the option `fleet` must have from 1 to 60 ships"; }
    if !fits(BOARD, 0) { throw "the option `fleet` does not fit in a sea of these `columns` and `rows`"; }
}

// A search gives FOUND, or else how many more placements may be tried.
const FOUND = -1;
const TRIES = 20000;

fn fits(room, first) { search(room, first, BOARD, TRIES) == FOUND }

/// Looks for room for the ships from `first` on, that one beginning on one of `starts`.
fn search(room, first, starts, tries) {
    if first == fleet.len() { return FOUND; }
    let length = fleet[first];
    let same_next = first + 1 < fleet.len() && fleet[first + 1] == length;
    let ways = [room.line_starts(E, length), room.line_starts(N, length)];
    for start in (ways[0] | ways[1]) & starts {
        // Ships of one length are tried in one order only.
        starts -= start;
        for (dir, way) in [E, N] {
            if start !in ways[way] { continue; }
            if tries == 0 { return 0; }
            tries = search(room - berth(hull(start, dir, length)), first + 1, if same_next { starts } else { BOARD }, tries - 1);
            // The first try is greedy and most often enough. Before any other, see that there is hope.
            if tries == FOUND || !has_room(room, lengths_from(first)) { return tries; }
        }
    }
    tries
}

fn lengths_from(first) {
    let lengths = [];
    for number in first..fleet.len() { lengths.push(fleet[number]); }
    lengths
}

/// Whether, for each ship, those at least as long have enough cells that they could lie on.
fn has_room(room, lengths) {
    for length in lengths {
        let usable = NO_CELLS;
        for dir in [E, N] { usable |= room.line_starts(dir, length).rays(dir, room) & room | room.line_starts(dir, length); }
        let needed = 0;
        for other in lengths { if other >= length { needed += other; } }
        if usable.count() < needed { return false; }
    }
    true
}

/// The ships that a player has sunk, each as its cells.
fn wrecks(seat) {
    let numbers = wreck_number.of(seat);
    let found = [];
    for cell in owned(seat, wreck) {
        if numbers[cell] == cell.index() { found.push(numbers.equal_to(numbers[cell])); }
    }
    found
}

fn ships_afloat() { placed[me] - wrecks(opponent).len() }

fn status() {
    if turn() != me { return ""; }
    if placed[me] < fleet.len() { `Place a ship of length ${fleet[placed[me]]}.` } else { "Fire at the enemy's sea." }
}

// ---- For the players. Nothing below affects the game. ----

fn lengths_to_place() { if turn() == me { lengths_from(placed[me]) } else { [] } }

/// The ships that the enemy has still to sink.
fn lengths_afloat() {
    let lengths = [];
    for number in 0..min(placed[me], fleet.len()) { lengths.push(fleet[number]); }
    for sunk in wrecks(opponent) {
        let number = lengths.index_of(sunk.count());
        if number >= 0 { lengths.remove(number); }
    }
    lengths
}

fn why_not(from, to) {
    if to !in empty(shots) { return "You have already fired there."; }
    if placed[me] >= fleet.len() { return ""; }
    if touching { "A ship must lie within the sea, and not on another." } else { "A ship must lie within the sea, and not touch another." }
}

fn why_illegal() { "The rest of your fleet would have no room." }
