// Helpers that every ruleset can call. A ruleset's own function of the same name takes the place
// of one for that ruleset, but never changes what the others here do.

/// Offers each of `pieces` a slide along `directions`: over empty cells, or onto an enemy piece.
fn offer_slides(action, pieces, directions) {
    for from in pieces {
        offer(action, from, rays(from, directions, empty()) & (empty() | theirs()));
    }
}

/// Puts `amount` pieces of a seat's on empty cells of the main layer, drawn at random.
fn scatter(piece, amount, seat) {
    let room = empty().count();
    for placed in 0..amount {
        if empty().is_empty() { throw "`scatter` has run out of empty cells"; }
        put(empty().random(), piece, seat);
        // A piece of the main layer fills its cell, so the rest can be drawn together.
        if empty().count() < room {
            let rest = 0;
            for later in 1..amount {
                rest = later;
                if rest == room { throw "`scatter` has run out of empty cells"; }
            }
            put(empty().pick(rest), piece, seat);
            return;
        }
    }
}

/// The cells that `start` can reach for at most `budget`. `by_cost` is an array of sets: the cells that cost 1 to enter, those that cost 2, and so on.
fn reachable(start, budget, by_cost) {
    reachable(start, budget, by_cost, ALL)
}

/// The same, with steps in some directions only.
fn reachable(start, budget, by_cost, directions) {
    let within_cost = [start | NO_CELLS];
    for spent in 1..=budget {
        let reached = within_cost[-1];
        for (terrain, extra) in by_cost {
            if extra < spent { reached |= within_cost[spent - 1 - extra].neighbours(directions) & terrain; }
        }
        within_cost.push(reached);
    }
    within_cost[-1]
}

/// Ends the game: the seat with the most pieces wins, and a tie for the most is a draw.
fn most_pieces_win(reason) {
    let leader = NOBODY;
    let most = -1;
    for seat in SEATS {
        let pieces = owned(seat).count();
        if pieces == most { leader = NOBODY; }
        if pieces > most { leader = seat; most = pieces; }
    }
    if leader == NOBODY { draw(reason); } else { win(leader, reason); }
}
// The compiler's forms of Rhai's own array methods. No script can call them.

private fn array_reversed(items) {
    let last = items.len() - 1;
    for index in 0..items.len() / 2 {
        let item = items[index];
        items[index] = items[last - index];
        items[last - index] = item;
    }
    items
}

private fn array_without_repeats(items) {
    let kept = [];
    for (item, index) in items {
        if index == 0 || item != items[index - 1] { kept.push(item); }
    }
    kept
}

// Shell's sort.
private fn array_sorted(items) {
    let gap = items.len();
    while gap > 1 {
        gap = max(1, gap * 4 / 9);
        for index in gap..items.len() {
            let item = items[index];
            let place = index;
            while place >= gap && items[place - gap] > item {
                items[place] = items[place - gap];
                place -= gap;
            }
            items[place] = item;
        }
    }
    items
}

private fn array_joined(items, more) {
    for item in more { items.push(item); }
    items
}

// Where an index is, counting a negative one from the end. It is negative if that is outside the array.
private fn array_place(len, index) { if index < 0 { index + len } else if index < len { index } else { -1 } }

private fn array_gap(len, index) { if index < 0 { max(index + len, 0) } else { min(index, len) } }

private fn array_probe(is_short, low, high) { if is_short { high - 1 } else { (low + high) / 2 } }

private fn array_extracted(items, start, len) {
    let first = if start < 0 { max(start + items.len(), 0) } else { min(start, items.len()) };
    let kept = [];
    for index in first..first + max(0, min(len, items.len() - first)) { kept.push(items[index]); }
    kept
}

private fn array_item_or_nothing(items, index) {
    if index < items.len() && !items.is_empty() { items[max(index, -items.len())] }
}

private fn array_equal(items, others) {
    if items.len() != others.len() { return false; }
    for (item, index) in items {
        if item != others[index] { return false; }
    }
    true
}

private fn array_index_of(items, wanted) {
    for (item, index) in items {
        if item == wanted { return index; }
    }
    -1
}

private fn array_truncated(items, len) {
    let kept = [];
    for index in 0..min(len, items.len()) { kept.push(items[index]); }
    kept
}

// A variable that holds a list, as an array.

private fn list_items(list, seat) {
    let items = [];
    for index in 0..stored_length(list, seat) { items.push(stored_item(list, seat, index)); }
    items
}

private fn list_store(list, seat, items) {
    stored_clear(list, seat);
    for item in items { stored_push(list, seat, item); }
}

// It stands in for `legal` where only `[turns]` can refuse a move.
private fn allow_all() { true }

// A deck as an array, and the calls that are made for each of some cards.

private fn deck_cards(deck) {
    let cards = [];
    for place in 0..deck.count() {
        let card = stored_card(deck, place);
        if card != NO_CARD { cards.push(card); }
    }
    cards
}

private fn offer_each(action, cards) {
    for card in cards { offer(action, card); }
}

private fn transfer_each(from, to, cards) {
    for card in cards { transfer(from, to, card); }
}

private fn rule_out_each(deck, cards) {
    for card in cards { rule_out(deck, card); }
}
