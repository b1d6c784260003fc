// On your turn, launch a ferry at your port or sail one. Call at every market town to win.

const BOOK = [1, 2, 3];

fn moves() {
    if yard.count(ferry) > 0 { offer(launch, mine(port) & empty(), ferry); }
    for from in mine(ferry) {
        for ticket in tickets[me] {
            offer(sail, from, destinations(from, ticket), ticket, "on");
            if may_leave_buoy(from) { offer(sail, from, destinations(from, ticket), ticket, "buoy"); }
        }
    }
}

/// A ticket is for a place exactly so many links away, by the shortest open route.
/// Every ferry bars the way, and so do the rival's buoys.
fn destinations(from, ticket) {
    let barred = occupied() | theirs(buoy);
    (!barred).filter(|to| path_length(from, to, barred - from) == ticket)
}

/// Buoys are not allowed at towns or ports, or on one another.
fn may_leave_buoy(at) { yard.count(buoy) > 0 && at in (empty(water) - towns - all(port)) }

fn launch(at, kind) { transfer(yard, at, kind); }

/// The ticket is spent, and the last one is exchanged for a new book. Only the town where the ferry stops is served.
fn sail(from, to, ticket, order) {
    move_piece(from, to);
    if order == "buoy" { transfer(yard, from, buoy); }

    tickets[me].remove(tickets[me].index_of(ticket));
    if tickets[me].is_empty() { tickets[me] = BOOK; }

    served[me] |= to & towns;
    if served[me] == towns { win("every town is served"); }
}

/// A player who cannot move passes, and takes a new book of tickets.
fn stuck() { tickets[me] = BOOK; }

/// When the season is over, whoever has served more towns wins.
fn verdict() {
    if ply() < 2 * season { return; }
    if lead() == 0 { draw("the season ended level"); }
    else { win(if lead() > 0 { me } else { opponent }, "more towns served", abs(lead())); }
}

fn towns_served() { served[me].count() }
fn lead() { served[me].count() - served[opponent].count() }
fn evaluate() { lead() }
