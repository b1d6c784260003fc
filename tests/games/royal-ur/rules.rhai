// Each player's way round the board, in the order of the seats. They share the middle rank.
const TRACKS = [
    ["d1", "c1", "b1", "a1", "a2", "b2", "c2", "d2", "e2", "f2", "g2", "h2", "h1", "g1"],
    ["d3", "c3", "b3", "a3", "a2", "b2", "c2", "d2", "e2", "f2", "g2", "h2", "h3", "g3"],
];
// The step just past the last cell.
const OFF = 15;

// My cell at a step from 1 to 14.
fn track(step) {
    cell(TRACKS[me.number() - 1][step - 1])
}

// The dice decide the moves, so they are thrown before each move.
fn setup() { throw_dice(); }
fn after_move() { throw_dice(); }

fn throw_dice() {
    game.roll = 0;
    for die in 0..4 { game.roll += random(0, 1); }
}

fn moves() {
    // Where a piece may land. With a throw of 0 it would land on itself, which is not open.
    let open = !mine() - (theirs() & refuge);

    if game.roll > 0 && waiting[me] > 0 && track(game.roll) in open {
        offer(enter, track(game.roll));
    }
    for step in 1..OFF {
        let from = track(step);
        let goal = step + game.roll;
        if from !in mine() { continue; }
        if goal == OFF {
            offer(bear_off, from);
        } else if goal < OFF && track(goal) in open {
            offer(advance, from, track(goal));
        }
    }
}

// With no move, the turn passes, and the next player throws.
fn stuck() { throw_dice(); }

fn enter(to) {
    land_on(to);
    waiting[me] -= 1;
    put(to, runner);
}

fn advance(from, to) {
    land_on(to);
    move_piece(from, to);
}

// An enemy there must start again, and a rosette gives another throw.
fn land_on(to) {
    if to in theirs() { waiting[opponent] += 1; }
    if to in rosettes { again(); }
}

fn bear_off(from) {
    remove(from);
    home[me] += 1;
    if home[me] == 7 { win("all seven pieces are home"); }
}

fn status() {
    if is_over() { "" } else { `${turn()} threw ${game.roll}.` }
}
