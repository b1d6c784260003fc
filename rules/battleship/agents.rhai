// The opponents offer the shots that they like best, and one is drawn at random.
// While they are placing ships no shot is legal, so they place them at random.

fn untried() { empty(shots) }

/// `medium`: next to a hit on a ship that is still afloat, or else anywhere.
fn follow_hits() {
    let next = mine(hit).neighbours(ORTHOGONAL) & untried();
    offer(shoot, if next.is_empty() { untried() } else { next });
}

/// `hard`: in line with two hits, the oldest first; or next to a hit; or where most neighbours are untried.
fn follow_lines() {
    let best = NO_CELLS;
    let oldest = ply() + 1;
    for cell in mine(hit) {
        let ends = NO_CELLS;
        for dir in ORTHOGONAL {
            if cell.shift(dir) in mine(hit) { ends |= cell.shift(dir, 2) & untried(); }
        }
        if !ends.is_empty() && fired_at[cell] < oldest { best = ends; oldest = fired_at[cell]; }
    }
    if best.is_empty() { best = mine(hit).neighbours(ORTHOGONAL) & untried(); }
    let open = untried().neighbour_counts(ORTHOGONAL);
    for wanted in [4, 3, 2, 1, 0] {
        if best.is_empty() { best = untried() & open.exactly(wanted); }
    }
    offer(shoot, best);
}

/// `expert`: where most placements of the surviving ships lie, each weighted by 30 for each hit that it covers.
fn most_likely() {
    let weights = [];
    weights.pad(COLUMNS * ROWS, 0);
    let room = possible_waters();
    for length in surviving_lengths() {
        for dir in [E, N] {
            for start in room.line_starts(dir, length) {
                let covered = hull(start, dir, length);
                let weight = 30 ** min((covered & mine(hit)).count(), 8);
                for cell in covered { weights[cell.index()] += weight; }
            }
        }
    }
    let best = NO_CELLS;
    let most = 0;
    for cell in untried() {
        if weights[cell.index()] > most { best = NO_CELLS; most = weights[cell.index()]; }
        if weights[cell.index()] == most { best |= cell; }
    }
    offer(shoot, best);
}

/// Where an enemy ship that is still afloat could be.
fn possible_waters() { BOARD - mine(miss) - berth(mine(wreck)) }

fn surviving_lengths() {
    let lengths = [];
    for number in 0..placed[opponent] { lengths.push(fleet[number]); }
    for sunk in wrecks(me) {
        for (length, number) in lengths {
            if length == sunk.count() { lengths = without(lengths, number); break; }
        }
    }
    lengths
}

fn without(items, skipped) {
    let rest = [];
    for (item, number) in items { if number != skipped { rest.push(item); } }
    rest
}

/// For agents that search: an enemy fleet that agrees with all my shots.
fn imagine() {
    for sunk in wrecks(me) { launch(sunk, opponent); }
    imagine_ships(surviving_lengths(), possible_waters(), mine(hit), TRIES);
}

/// Covers the hits first, and backtracks: late in a game, fleets drawn blindly would never agree with them.
fn imagine_ships(lengths, room, hits, tries) {
    if lengths.is_empty() { return if hits.is_empty() { FOUND } else { tries }; }
    let target = hits.first();
    let first = if target == NOWHERE { 0 } else { random(0, lengths.len() - 1) };
    for later in 0..if target == NOWHERE { 1 } else { lengths.len() } {
        let chosen = (first + later) % lengths.len();
        let ways = [room.line_starts(E, lengths[chosen]), room.line_starts(N, lengths[chosen])];
        if target != NOWHERE {
            ways = [ways[0] & hull(target, W, lengths[chosen]), ways[1] & hull(target, S, lengths[chosen])];
        }
        while tries > 0 && !(ways[0] | ways[1]).is_empty() {
            let way = draw_way(ways);
            let start = ways[way].random();
            ways[way] -= start;
            let covered = hull(start, [E, N][way], lengths[chosen]);
            let rest = room - berth(covered);
            // A ship that is hit all over would have sunk, and no hit may be left out of reach.
            if (covered - hits).is_empty() || !(hits - covered - rest).is_empty() { continue; }
            tries = imagine_ships(without(lengths, chosen), rest, hits - covered, tries - 1);
            if tries == FOUND { launch(covered, opponent); return FOUND; }
        }
    }
    tries
}

/// 0 or 1, so that each start in the two sets is as likely as any other.
fn draw_way(ways) { if random(1, ways[0].count() + ways[1].count()) <= ways[0].count() { 0 } else { 1 } }

fn evaluate() { 10 * ((mine(hit) | mine(wreck)).count() - (theirs(hit) | theirs(wreck)).count()) }
