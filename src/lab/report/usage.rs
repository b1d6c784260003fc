//! How often each piece, card, action and parameter is used, and by whom.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::game::Contest;
use crate::lab::repertoire::{Repertoire, count_things};
use crate::lab::results::half_points;
use crate::lab::sides::Side;
use crate::lab::stats::{Sum, ratio};
use crate::state::{Model, Move, Thing};

/// Shares of a turn's moves are kept in these parts of one.
const UNIT: u64 = 10_000;

pub(super) fn kind_of(thing: Thing) -> &'static str {
    match thing {
        Thing::Piece(_) => "piece",
        Thing::Card(_) => "card",
        Thing::Action(_) => "action",
        Thing::Value(..) => "parameter",
    }
}

/// What run files know a thing by.
pub(super) fn id_of(model: &Model, thing: Thing) -> String {
    match thing {
        Thing::Card(card) => format!("card {}", model.rules.card(card).code),
        _ => format!("{} {}", kind_of(thing), model.thing_name(thing)),
    }
}

/// Some games of some sides, and what they added up to.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(from = "[u64; 2]", into = "[u64; 2]")]
pub(super) struct Among {
    pub games: u64,
    pub sum: u64,
}

impl From<[u64; 2]> for Among {
    fn from([games, sum]: [u64; 2]) -> Self {
        Self { games, sum }
    }
}

impl From<Among> for [u64; 2] {
    fn from(among: Among) -> Self {
        [among.games, among.sum]
    }
}

impl Among {
    fn if_so(is_so: bool, sum: u64) -> Self {
        if is_so { Self { games: 1, sum } } else { Self::default() }
    }

    pub fn mean(self) -> f64 {
        ratio(self.sum, self.games)
    }
}

/// One thing's counts. Each side's game counts apart, if the side could have used the thing in it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Use {
    /// These two add up half points.
    pub offered: Among,
    pub used: Among,
    /// These two add up the moves that used it.
    pub won: Among,
    pub lost: Among,
    /// The turns in which it was a choice, those in which it was taken, and how many random play would have taken.
    pub turns: u64,
    taken: u64,
    by_chance: u64,
}

impl Sum for Among {
    fn add(&mut self, other: Self) {
        self.games.add(other.games);
        self.sum.add(other.sum);
    }
}

impl Sum for Use {
    fn add(&mut self, other: Self) {
        self.offered.add(other.offered);
        self.used.add(other.used);
        self.won.add(other.won);
        self.lost.add(other.lost);
        self.turns.add(other.turns);
        self.taken.add(other.taken);
        self.by_chance.add(other.by_chance);
    }
}

impl Use {
    pub fn taken_rate(&self) -> f64 {
        ratio(self.taken, self.turns)
    }

    pub fn rate_by_chance(&self) -> f64 {
        ratio(self.by_chance, self.turns) / UNIT as f64
    }
}

/// One game as it is played.
pub(super) struct UseWatch<'a> {
    sides: &'a [Side],
    repertoire: &'a Repertoire,
    /// By side and thing: its turns so far, and the moves that have used it.
    seen: HashMap<(usize, Thing), (Use, u64)>,
}

impl<'a> UseWatch<'a> {
    pub fn new(sides: &'a [Side], repertoire: &'a Repertoire) -> Self {
        Self { sides, repertoire, seen: HashMap::new() }
    }

    /// `is_chosen` is false for a move that was drawn at random to open the game.
    pub fn see(&mut self, contest: &Contest, mv: Move, is_chosen: bool) {
        let (model, state, legal) = (contest.game().model(), contest.state(), contest.legal_moves());
        let side = self.sides.iter().position(|side| side.seats.contains(&state.turn())).unwrap_or(0);
        let used = model.things_of(state, mv);
        for (thing, count) in count_things(model, state, legal) {
            if matches!(thing, Thing::Value(..)) && !self.repertoire.things.contains_key(&thing) {
                continue;
            }
            let (counts, uses) = self.seen.entry((side, thing)).or_default();
            *uses += u64::from(used.contains(&thing));
            if is_chosen && count < legal.len() {
                counts.turns += 1;
                counts.taken += u64::from(used.contains(&thing));
                counts.by_chance += UNIT * count as u64 / legal.len() as u64;
            }
        }
    }

    pub fn finish(self, contest: &Contest, usage: &mut BTreeMap<String, Use>) {
        for ((side, thing), (counts, uses)) in self.seen {
            let points = half_points(contest, self.sides[side].captain);
            usage.entry(id_of(contest.game().model(), thing)).or_default().add(Use {
                offered: Among::if_so(true, points),
                used: Among::if_so(uses > 0, points),
                won: Among::if_so(points == 2, uses),
                lost: Among::if_so(points == 0, uses),
                ..counts
            });
        }
    }
}
