/// A point in the hand is worth about as much as a point that has been won.
fn standing(seat) { points_of(seat) + hand.of(seat).sum(|card| card.rank) }

fn evaluate() { standing(me) - standing(opponent) }
