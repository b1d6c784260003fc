const HUBS = cell("b2") | cell("e2") | cell("b5") | cell("e5");
const RING = [N, NE, E, SE, S, SW, W, NW];

fn moves() {
    if game.twisting {
        offer(twist, HUBS, "cw");
        offer(twist, HUBS, "ccw");
    } else {
        offer(place, empty());
    }
}

fn place(at) {
    put(at, marble);
    if mine().has_line(5) { win("five in a row"); return; }
    game.twisting = true;
    again();
}

fn quadrant(hub, way) { hub.within(1) }

fn turned(marbles, hub, by) {
    let result = marbles & hub;
    for (dir, i) in RING {
        if hub.shift(dir) in marbles { result |= hub.shift(RING[(i + by) % 8]); }
    }
    result
}

fn twist(hub, way) {
    let by = if way == "cw" { 2 } else { 6 };
    let own = turned(mine(), hub, by);
    let other = turned(theirs(), hub, by);
    remove(hub.within(1));
    put(own, marble);
    put(other, marble, opponent);
    game.twisting = false;
    let i_have = mine().has_line(5);
    let they_have = theirs().has_line(5);
    if i_have && they_have { draw("both have five"); }
    else if i_have { win("five in a row"); }
    else if they_have { lose("turned the enemy into five"); }
    else if empty().is_empty() { draw("the board is full"); }
}
