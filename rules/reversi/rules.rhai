fn moves() {
    let sites = placements(me);
    offer(place, sites);
    if sites.is_empty() && !placements(opponent).is_empty() { offer(pass); }
}

/// The empty cells just beyond a run of enemy discs that begins at one of the player's own.
fn placements(seat) {
    let found = NO_CELLS;
    for dir in ALL {
        let runs = owned(seat).rays(dir, others(seat)) & others(seat);
        found |= runs.shift(dir) & empty();
    }
    found
}

fn place(cell) {
    let turned = cells(cell);
    for dir in ALL {
        let run = cell.rays(dir, theirs());
        turned |= if (run & mine()).is_empty() { NO_CELLS } else { run };
    }
    put(turned, disc);
}

fn pass() {}

fn stuck() { most_pieces_win("neither side can place"); }

fn discs() { mine().count() }

// ---- For the players. Nothing below affects the game. ----

fn why_not(from, to) { if to in empty() { "A disc there would turn none over." } else { "" } }
