//! What each piece, card, action and parameter is worth.
//!
//! Winners may simply do more of something. So the report's own games are played again with one side forbidden a
//! thing, and what that side then loses is the thing's worth.

use serde::Serialize;

use super::counts::{Counts, MAIN, Stage};
use super::ladder::{PAIRED, WATCHED};
use super::study::{LEAST_GAMES, Scope, Study};
use super::usage::{Among, Use, id_of, kind_of};
use crate::game::Ban;
use crate::lab::results::Results;
use crate::lab::stats::{Estimate, Moments, Sum, ratio};
use crate::search::Blueprint;
use crate::state::{Chance, Parameter, Thing};

/// All of a group are forbidden in turn, if it has no more members than this. Of a larger one, those that stand out are.
const MAX_GROUP: usize = 12;
const STANDING_OUT: usize = 3;
const MAX_BANS: usize = 20;
/// A thing that so many of the legal moves use is the game's staple, and nobody could do without it.
const STAPLE: f64 = 0.6;
/// A rate of taking something says little in fewer turns.
const LEAST_TURNS: u64 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    #[serde(rename = "overpowered")]
    Overpowered,
    #[serde(rename = "useless")]
    Useless,
    #[serde(rename = "matters")]
    Matters,
    /// Winners use it more, and do as well without it.
    #[serde(rename = "only goes with winning")]
    GoesWithWinning,
    #[serde(rename = "no clear effect")]
    Unclear,
    #[serde(rename = "not tested")]
    Untested,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// Shares of games count each side's game apart.
#[derive(Clone, Debug, Serialize)]
pub struct Worth {
    pub name: String,
    /// `piece`, `card`, `action` or `parameter`.
    pub kind: &'static str,
    /// The shares of games in which a side could use it, and in which it did.
    pub offered: f64,
    pub used: f64,
    /// Of the turns in which it was a choice, the share that took it, and the share that random play would have.
    pub taken: f64,
    pub by_chance: f64,
    /// Wins and half the draws, of the sides that could use it and of those that did.
    pub score_if_offered: Estimate,
    pub score_if_used: Estimate,
    /// The moves that use it in a game.
    pub uses_by_winners: f64,
    pub uses_by_losers: f64,
    /// The pairs of games with and without it, and the score that a side loses without it.
    pub pairs: u64,
    pub loss: Option<Estimate>,
    pub verdict: Verdict,
}

/// Things are compared with those of their own group.
fn group(thing: Thing) -> (&'static str, Option<usize>) {
    (kind_of(thing), if let Thing::Value(action, _) = thing { Some(action) } else { None })
}

fn score(among: Among) -> Estimate {
    Estimate::rate(among.sum as f64 / 2.0, among.games)
}

/// The lower of the middle two, if there are two.
fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len().checked_sub(1)? / 2).copied()
}

fn highest(estimates: impl Iterator<Item = Estimate>) -> Option<Estimate> {
    estimates.max_by(|one, other| one.value.total_cmp(&other.value))
}

impl Study {
    /// An agent that goes by the clock would take too long, and its pairs would have nothing in common.
    pub(super) fn can_forbid(&self) -> bool {
        self.scope != Scope::Quick && self.games >= LEAST_GAMES && !self.subject.agents.iter().any(Blueprint::has_clock)
    }

    fn ban_name(&self, thing: Thing) -> String {
        format!("without {}", id_of(self.subject.game.model(), thing))
    }

    fn usage_of(&self, thing: Thing, counts: &Counts) -> Use {
        counts.numbered(MAIN).usage.get(&id_of(self.subject.game.model(), thing)).copied().unwrap_or_default()
    }

    /// The things that were ever a choice, by group: pieces, cards, actions, and then parameters.
    fn groups(&self) -> Vec<Vec<Thing>> {
        let mut things: Vec<Thing> = self.repertoire.things.keys().copied().collect();
        things.retain(|thing| self.scope != Scope::Worth || matches!(thing, Thing::Piece(_) | Thing::Card(_)));
        things.sort_by_key(|&thing| match thing {
            Thing::Piece(kind) => (0, kind.index()),
            Thing::Card(card) => (1, card.index()),
            Thing::Action(action) => (2, action),
            Thing::Value(action, _) => (3, action),
        });
        things.chunk_by(|&one, &other| group(one) == group(other)).map(<[Thing]>::to_vec).collect()
    }

    /// The sides that had the choice of a thing take turns to do without it.
    fn banned_side(&self, thing: Thing, game: u64) -> usize {
        let choices = &self.repertoire.things[&thing].choices;
        let had_choice = |&side: &usize| self.sides[side].seats.iter().any(|seat| choices[seat.index()] > 0);
        // A deal gives a card to any side.
        let sides: Vec<usize> = match thing {
            Thing::Card(_) => (0..self.sides.len()).filter(|&side| self.sides[side].moves).collect(),
            _ => (0..self.sides.len()).filter(had_choice).collect(),
        };
        sides.get(game as usize % sides.len().max(1)).copied().unwrap_or(0)
    }

    fn ban_stage(&self, thing: Thing) -> Stage<'_> {
        Stage::named(&self.ban_name(thing), self.at_most(PAIRED), move |fixture, part| {
            let seats = self.sides[self.banned_side(thing, fixture.index)].seats.iter().copied().collect();
            let seed = Chance::derive(Chance::derive(self.seed, MAIN), fixture.index);
            let played = self.subject.with_ban(Ban { seats, thing }).play(seed, fixture.stop, |_, _| {});
            part.paired.extend(played.iter().map(|contest| (fixture.index, self.points_by_side(contest))));
            part.results.add(Results::of(&played));
        })
    }

    pub(super) fn ban_stages(&self) -> impl Iterator<Item = Stage<'_>> {
        let small = self.groups().into_iter().filter(|things| things.len() <= MAX_GROUP && self.can_forbid());
        small.flatten().take(MAX_BANS).map(|thing| self.ban_stage(thing))
    }

    /// Of each large set of pieces or cards: those whose holders do best, and those that are most shunned.
    pub(super) fn ban_follow_ups(&self, counts: &Counts) -> Vec<Stage<'_>> {
        let mut picked = Vec::new();
        for mut things in self.groups().into_iter().filter(|things| things.len() > MAX_GROUP && self.can_forbid()) {
            things.retain(|thing| matches!(thing, Thing::Piece(_) | Thing::Card(_)));
            let success = |thing: &Thing| score(self.usage_of(*thing, counts).used).low;
            things.sort_by(|one, other| success(other).total_cmp(&success(one)));
            picked.extend(things.drain(..STANDING_OUT.min(things.len())));
            let favour = |thing: &Thing| {
                let usage = self.usage_of(*thing, counts);
                usage.taken_rate() - usage.rate_by_chance()
            };
            things.sort_by(|one, other| favour(one).total_cmp(&favour(other)));
            picked.extend(things.into_iter().take(STANDING_OUT));
        }
        picked
            .into_iter()
            .filter(|&thing| !counts.has(&self.ban_name(thing)))
            .map(|thing| self.ban_stage(thing))
            .collect()
    }

    /// The half points that were lost without a thing, pair by pair.
    fn losses(&self, thing: Thing, counts: &Counts) -> Moments {
        let mut losses = Moments::default();
        for (game, without) in &counts.of(&self.ban_name(thing)).paired {
            let side = self.banned_side(thing, *game);
            let with = counts.numbered(MAIN).paired.get(game).and_then(|points| points.get(side));
            if let Some((&with, &without)) = with.zip(without.get(side)) {
                losses.add(Moments::of(with.min(2) as i64 - without.min(2) as i64));
            }
        }
        losses
    }

    fn measured(&self, thing: Thing, counts: &Counts) -> Worth {
        let (usage, losses) = (self.usage_of(thing, counts), self.losses(thing, counts));
        let movers = self.sides.iter().filter(|side| side.moves).count() as u64;
        let side_games = counts.numbered(MAIN).results.games().min(WATCHED) * movers;
        Worth {
            name: self.subject.game.model().thing_name(thing),
            kind: kind_of(thing),
            offered: ratio(usage.offered.games, side_games).min(1.0),
            used: ratio(usage.used.games, side_games).min(1.0),
            taken: usage.taken_rate(),
            by_chance: usage.rate_by_chance(),
            score_if_offered: score(usage.offered),
            score_if_used: score(usage.used),
            uses_by_winners: usage.won.mean(),
            uses_by_losers: usage.lost.mean(),
            pairs: losses.count(),
            loss: (losses.count() >= LEAST_GAMES).then(|| losses.mean_of_pairs(2)),
            verdict: Verdict::Untested,
        }
    }

    /// Group by group, and in each the most missed first.
    pub(super) fn worths(&self, counts: &Counts) -> Vec<Worth> {
        let (mut all, of_best) = (Vec::new(), self.usage_of_best(counts));
        // Where hardly any game is won, nothing is missed.
        let results = &counts.numbered(MAIN).results;
        let is_deadlocked = ratio(results.undecided(), results.games()) >= 0.8;
        for things in self.groups() {
            let mut worths: Vec<Worth> = things.iter().map(|&thing| self.measured(thing, counts)).collect();
            for (place, &thing) in things.iter().enumerate() {
                let own = self.usage_of(thing, counts);
                let best =
                    of_best.get(&id_of(self.subject.game.model(), thing)).filter(|usage| usage.turns >= LEAST_TURNS);
                let peers: Vec<&Worth> = worths.iter().enumerate().filter(|it| it.0 != place).map(|it| it.1).collect();
                let usage = [own, best.copied().unwrap_or(own)];
                worths[place].verdict = match self.verdict(thing, &worths[place], &peers, usage) {
                    Verdict::Useless if is_deadlocked => Verdict::Unclear,
                    verdict => verdict,
                };
            }
            // Beside one useless thing, the only other is bound to look strong.
            if worths.len() == 2 && worths.iter().any(|worth| worth.verdict == Verdict::Useless) {
                worths
                    .iter_mut()
                    .filter(|it| it.verdict == Verdict::Overpowered)
                    .for_each(|it| it.verdict = Verdict::Matters);
            }
            let rank = |worth: &Worth| worth.loss.map_or(worth.score_if_used.value - 2.0, |loss| loss.value);
            worths.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
            all.extend(worths.into_iter().filter(|worth| worth.offered > 0.0));
        }
        all
    }

    /// `usage` is that of the report's own games, and then that of the strongest agent that has shown any.
    fn verdict(&self, thing: Thing, worth: &Worth, peers: &[&Worth], [own, skilled]: [Use; 2]) -> Verdict {
        // Numbers, directions and the ranks of a plain deck are unequal by nature.
        let is_designed = match thing {
            Thing::Card(card) => self.subject.game.rules().card(card).pips.is_none(),
            Thing::Value(_, value) => matches!(value, Parameter::Text(_)),
            Thing::Piece(_) => true,
            Thing::Action(_) => !self.repertoire.things[&thing].is_bookkeeping(),
        };
        let is_judged = is_designed && !self.subject.agents.iter().any(Blueprint::is_random);
        if is_judged && self.is_overpowered(thing, worth, peers) {
            return Verdict::Overpowered;
        }
        let Some(loss) = worth.loss else { return Verdict::Untested };
        let winners_use_it_more =
            own.won.sum.min(own.lost.games) >= 50 && worth.uses_by_winners >= 1.5 * worth.uses_by_losers;
        let its_users_win = own.used.games >= 50 && worth.score_if_used.low >= self.par() + 0.2;
        let goes_with_winning = winners_use_it_more || its_users_win;
        // An action that is at times the only move, as ending a turn is, is one that the rules need.
        let is_needed = self.repertoire.share_of_moves(thing) >= STAPLE
            || (matches!(thing, Thing::Action(_)) && self.repertoire.things[&thing].is_ever_forced);
        match loss {
            _ if is_judged && !is_needed && is_useless(loss, worth, peers, skilled) => Verdict::Useless,
            Estimate { low, .. } if low > 0.0 => Verdict::Matters,
            Estimate { high, .. } if high <= 0.08 && goes_with_winning => Verdict::GoesWithWinning,
            _ => Verdict::Unclear,
        }
    }

    fn is_overpowered(&self, thing: Thing, worth: &Worth, peers: &[&Worth]) -> bool {
        let dwarfs = |own: Estimate, next: Estimate| {
            own.low >= 0.08 && own.value >= 2.0 * next.value.max(0.03) && own.less(next).low >= 0.03
        };
        let next_loss = highest(peers.iter().filter_map(|peer| peer.loss));
        let is_missed_most = worth.loss.zip(next_loss).is_some_and(|(own, next)| dwarfs(own, next));
        match thing {
            _ if self.repertoire.share_of_moves(thing) >= STAPLE => false,
            // The deal is a fair experiment too, and it also shows a card that is played whether it is forbidden or not.
            Thing::Card(_) => {
                let scores = || peers.iter().filter(|peer| peer.offered >= 0.05).map(|peer| peer.score_if_offered);
                let Some(usual) = median(scores().map(|score| score.value)) else { return false };
                let gain = |score: Estimate| score.less(Estimate { value: usual, low: usual, high: usual });
                let wins_most = highest(scores()).is_some_and(|next| dwarfs(gain(worth.score_if_offered), gain(next)));
                wins_most || (is_missed_most && worth.score_if_offered.high >= usual)
            }
            Thing::Action(_) => is_missed_most && peers.len() >= 2,
            Thing::Piece(_) | Thing::Value(..) => is_missed_most,
        }
    }
}

/// A side loses nothing without it, and either good players shun it, or its peers are clearly missed.
fn is_useless(loss: Estimate, worth: &Worth, peers: &[&Worth], skilled: Use) -> bool {
    let favour = if skilled.turns >= LEAST_TURNS { skilled.taken_rate() / skilled.rate_by_chance() } else { 1.0 };
    let peers_loss = median(peers.iter().filter_map(|peer| Some(peer.loss?.low))).unwrap_or(0.0);
    let peers_matter = peers_loss >= 0.1;
    // Any hand has a weakest card, which is played last however little weaker it is.
    let is_shunned = if worth.kind == "card" && peers_loss < 0.05 {
        favour <= 0.3 && loss.high <= 0.1
    } else {
        (favour <= 0.5 && loss.high <= 0.1) || (favour <= 0.7 && loss.value <= 0.0 && loss.high <= 0.04)
    };
    // An action that players choose and could do without may only be one way among several.
    let is_dead_weight = worth.kind != "action" && loss.high <= 0.06 && peers_matter && worth.offered >= 0.5;
    worth.offered >= 0.15 && loss.low <= 0.0 && (is_shunned || is_dead_weight)
}
