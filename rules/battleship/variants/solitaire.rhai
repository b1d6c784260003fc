/// Where the fleet may hide. No agent looks at this.
fn hiding_places() { if hide == "edges" { BORDER } else { BOARD } }

fn validate() {
    parent_validate();
    if !fits(hiding_places(), 0) { throw "the option `fleet` does not fit where the option `hide` puts it"; }
}

/// Each ship is drawn on its own, and a clash starts the whole fleet again, so every legal fleet is equally likely.
fn setup() {
    placed[North] = fleet.len();
    for attempt in 0..TRIES {
        if try_to_hide() { return; }
        remove(BOARD, sea.of(North));
    }
    throw "the option `fleet` fills the sea too tightly to be hidden at random";
}

fn try_to_hide() {
    for length in fleet {
        let ways = [hiding_places().line_starts(E, length), hiding_places().line_starts(N, length)];
        let way = draw_way(ways);
        let covered = hull(ways[way].random(), [E, N][way], length);
        if !(covered & berth(owned(North, ship))).is_empty() { return false; }
        launch(covered, North);
    }
    true
}

// South has no fleet to place.
fn moves() { offer(shoot, empty(shots)); }
fn legal() { true }
fn status() { "Fire at the sea." }

fn shots_fired() { ply() }
