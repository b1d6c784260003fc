//! Playing the tricks that may be exploits.
//!
//! Every trick gets a glance, and those that survive it a trial, both against the usual agent. The most promising
//! then play the best agent on fresh seeds, and only those games are their score.

use serde::Serialize;

use super::counts::{Counts, Example, Fixture, MAIN, Part, Stage, TrickCounts};
use super::detail::Record;
use super::study::{Cast, LEAST_GAMES, Study};
use super::usage::id_of;
use crate::board::CellMap;
use crate::lab::playing::Lineup;
use crate::lab::results::{Results, half_points};
use crate::lab::stats::{Estimate, Sum, ratio};
use crate::lab::tricks::{Trick, Trickster};
use crate::search::Blueprint;
use crate::state::{Chance, Thing, checksum};
use crate::store::Save;

const MAX_SPAMMED: usize = 16;
/// With no more first moves than this, each gets a glance. Otherwise the report's own games pick a few.
const MAX_OPENINGS: usize = 24;
const PICKED_OPENINGS: usize = 4;
/// Of each kind, so many tricks go on to meet the best agent.
const FINALISTS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ExploitKind {
    Mirror,
    Spam,
    Stall,
    Opening,
}

impl ExploitKind {
    pub fn name(self) -> &'static str {
        ["mirror", "spam", "stall", "opening"][self as usize]
    }

    /// The least share of its choices that such a trick must make itself.
    fn least_followed(self) -> f64 {
        [0.7, 0.3, 0.5, 0.0][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Round {
    Glance,
    Trial,
    Proof,
}

/// A side playing a trick.
#[derive(Clone, PartialEq)]
pub(super) struct Attempt {
    pub trick: Trick,
    pub side: usize,
}

impl Attempt {
    pub(super) fn kind(&self) -> ExploitKind {
        match self.trick {
            Trick::Mirror(_) | Trick::Echo => ExploitKind::Mirror,
            Trick::Spam(_) | Trick::Random => ExploitKind::Spam,
            Trick::Stall(_) => ExploitKind::Stall,
            Trick::Opening(_) | Trick::OtherOpening(_) => ExploitKind::Opening,
        }
    }

    /// What it is held against.
    pub(super) fn control(&self) -> Self {
        let trick =
            if let Trick::Opening(name) = &self.trick { Trick::OtherOpening(name.clone()) } else { Trick::Random };
        Self { trick, side: self.side }
    }
}

impl Study {
    pub(super) fn stage_name(&self, attempt: &Attempt, round: Round) -> String {
        let trick = match &attempt.trick {
            Trick::Random => "random".to_owned(),
            Trick::Mirror(cells) => {
                format!("mirror {}", checksum(&cells.iter().flat_map(|cell| cell.0.to_le_bytes()).collect::<Vec<u8>>()))
            }
            Trick::Echo => "echo".to_owned(),
            Trick::Spam(thing) => format!("spam {}", id_of(self.subject.game.model(), *thing)),
            Trick::Stall(_) => "stall".to_owned(),
            Trick::Opening(name) => format!("opening {name}"),
            Trick::OtherOpening(name) => format!("not opening {name}"),
        };
        format!("{} of side {}: {trick}", ["glance", "trial", "proof"][round as usize], attempt.side)
    }

    /// Those that are tried whatever the report's own games show.
    fn attempts(&self) -> Vec<Attempt> {
        let (game, repertoire) = (&self.subject.game, &self.repertoire);
        let mut tricks = Vec::new();
        if game.traits().movers > 1 && !game.traits().simultaneous {
            let board = game.model().board();
            let undoes_itself =
                |cells: &CellMap| board.cells().cells().all(|cell| cells[cells[cell.index()].index()] == cell);
            tricks.extend(board.symmetries().into_iter().filter(undoes_itself).map(Trick::Mirror));
            tricks
                .extend(repertoire.things.keys().any(|thing| matches!(thing, Thing::Value(..))).then_some(Trick::Echo));
        }
        let passes: Vec<Thing> = repertoire.things.iter().filter(|it| it.1.is_pass()).map(|it| *it.0).collect();
        tricks.extend((repertoire.has_steps || !passes.is_empty()).then_some(Trick::Stall(passes)));

        let mut attempts = Vec::new();
        for (index, side) in self.sides.iter().enumerate().filter(|(_, side)| side.moves) {
            let of_side = |counts: &[u64]| side.seats.iter().map(|seat| counts[seat.index()]).sum::<u64>();
            let is_often_there = |choices: &[u64]| ratio(of_side(choices), of_side(&repertoire.turns)) >= 0.15;
            let spammed = repertoire.things.iter().filter(|it| is_often_there(&it.1.choices) && !it.1.is_pass());
            let mut spammed: Vec<Thing> = spammed.map(|it| *it.0).collect();
            spammed.sort_by_key(|thing| !matches!(thing, Thing::Action(_)));
            let own = tricks.iter().cloned().chain(spammed.into_iter().take(MAX_SPAMMED).map(Trick::Spam));
            attempts.extend(own.map(|trick| Attempt { trick, side: index }));
        }
        if (2..=MAX_OPENINGS).contains(&repertoire.first_moves.len()) {
            attempts.extend(repertoire.first_moves.iter().map(|name| self.opening(name)));
        }
        attempts
    }

    fn opening(&self, name: &str) -> Attempt {
        let side = self.sides.iter().position(|side| self.repertoire.opener.is_some_and(|it| side.seats.contains(&it)));
        Attempt { trick: Trick::Opening(name.to_owned()), side: side.unwrap_or(0) }
    }

    /// Where there are many first moves, those that did best in the report's own games.
    fn picked_openings(&self, counts: &Counts) -> Vec<Attempt> {
        let detail = counts.numbered(MAIN).detail.as_ref().filter(|_| self.repertoire.first_moves.len() > MAX_OPENINGS);
        let moves = detail.into_iter().flat_map(|detail| &detail.first_moves);
        let mut scored: Vec<_> =
            moves.map(|(name, &[games, points])| (name, Estimate::rate(points as f64 / 2.0, games))).collect();
        scored.retain(|(_, score)| score.value >= 0.7);
        scored.sort_by(|one, other| other.1.low.total_cmp(&one.1.low));
        scored.into_iter().take(PICKED_OPENINGS).map(|(name, _)| self.opening(name)).collect()
    }

    fn attempt_stage<'a>(&'a self, cast: &'a Cast, attempt: Attempt, round: Round) -> Stage<'a> {
        let (games, rival) = match round {
            Round::Glance => (5, &cast.usual),
            Round::Trial => (24, &cast.usual),
            Round::Proof if attempt.control() == attempt => (self.at_most(80), &cast.best),
            Round::Proof => (self.at_most(160), &cast.best),
        };
        let name = self.stage_name(&attempt, round);
        Stage::named(&name, games, move |fixture, part| self.play_attempt(&attempt, rival, fixture, part))
    }

    /// A random opening would spoil a trick, so the games are varied by how long each rival thinks.
    fn play_attempt(&self, attempt: &Attempt, rival: &Blueprint, fixture: Fixture<'_>, part: &mut Part) {
        let (game, side, seed) = (&self.subject.game, &self.sides[attempt.side], fixture.seed());
        let mut chance = Chance::new(seed);
        let agents: Vec<Blueprint> =
            self.subject.agents.iter().map(|_| rival.clone().with_effort(60 + chance.below(91))).collect();
        let is_opening = attempt.kind() == ExploitKind::Opening;
        let seats = side.seats.iter().filter(|&&seat| !is_opening || Some(seat) == self.repertoire.opener);
        let mut players: Vec<Trickster<'_>> =
            seats.map(|&seat| Trickster::new(&attempt.trick, game, seat, seed)).collect();
        let steer = |contest: &_| players.iter_mut().fold(None, |chosen, player| player.steer(contest).or(chosen));
        let lineup = Lineup { agents: agents.iter().collect(), opening: 0, seed };
        let played = self.subject.play_steered(&lineup, fixture.stop, steer, |_, _| {});
        let (turns, followed) = (players.iter().map(|it| it.turns).sum(), players.iter().map(|it| it.followed).sum());
        if let Ok(contest) = &played {
            // A deal that does not allow an opening says nothing of it.
            if is_opening && followed == 0 {
                return;
            }
            let (points, length) = (half_points(contest, side.captain), contest.events().len() as u64);
            let record = Record { seed, length, moves: Save::moves_of(contest) };
            let example = Some(Example { rank: [2 - points, turns - followed, fixture.index], record });
            part.trick.get_or_insert_default().add(TrickCounts { turns, followed, example });
        }
        part.results.add(Results::of(&played));
    }

    /// Its score in a round, if it had games in which it was mostly the trick that played.
    pub(super) fn score_in(&self, attempt: &Attempt, round: Round, counts: &Counts) -> Option<Estimate> {
        let part = counts.of(&self.stage_name(attempt, round));
        let played = part.trick.as_ref()?;
        let slack = if round == Round::Glance { 0.7 } else { 1.0 };
        let is_followed = ratio(played.followed, played.turns) >= slack * attempt.kind().least_followed();
        is_followed.then(|| part.results.score(self.sides[attempt.side].captain))
    }

    fn survives(&self, attempt: &Attempt, round: Round, counts: &Counts) -> bool {
        let least = match (attempt.kind(), round) {
            (ExploitKind::Opening, Round::Glance) => 0.6,
            (ExploitKind::Opening, _) => 0.7,
            (_, Round::Glance) => 0.4 * self.par(),
            _ => 0.7 * self.par(),
        };
        self.score_in(attempt, round, counts).is_some_and(|score| score.value >= least)
    }

    fn on_trial(&self, counts: &Counts) -> Vec<Attempt> {
        let survivors = self.attempts().into_iter().filter(|attempt| self.survives(attempt, Round::Glance, counts));
        survivors.chain(self.picked_openings(counts)).collect()
    }

    /// The best of each kind in their trials, with at most one for a side.
    pub(super) fn finalists(&self, counts: &Counts) -> Vec<Attempt> {
        let mut tried = self.on_trial(counts);
        tried.retain(|attempt| self.survives(attempt, Round::Trial, counts));
        let score = |attempt: &Attempt| self.score_in(attempt, Round::Trial, counts).map_or(0.0, |it| it.value);
        tried.sort_by(|one, other| score(other).total_cmp(&score(one)));
        let mut finalists: Vec<Attempt> = Vec::new();
        for attempt in tried {
            let alike: Vec<&Attempt> = finalists.iter().filter(|other| other.kind() == attempt.kind()).collect();
            if alike.len() < FINALISTS && alike.iter().all(|other| other.side != attempt.side) {
                finalists.push(attempt);
            }
        }
        finalists
    }

    pub(super) fn glances<'a>(&'a self, cast: &'a Cast) -> impl Iterator<Item = Stage<'a>> {
        self.attempts().into_iter().map(|attempt| self.attempt_stage(cast, attempt, Round::Glance))
    }

    pub(super) fn exploit_follow_ups<'a>(&'a self, cast: &'a Cast, counts: &Counts) -> Vec<Stage<'a>> {
        let mut due: Vec<(Attempt, Round)> = self.on_trial(counts).into_iter().map(|it| (it, Round::Trial)).collect();
        for attempt in self.finalists(counts).into_iter().flat_map(|it| [it.control(), it]) {
            if due.iter().all(|known| *known != (attempt.clone(), Round::Proof)) {
                due.push((attempt, Round::Proof));
            }
        }
        due.retain(|(attempt, round)| !counts.has(&self.stage_name(attempt, *round)));
        due.into_iter().map(|(attempt, round)| self.attempt_stage(cast, attempt, round)).collect()
    }

    /// How many tricks have been looked at, and how many lacked the games to be cleared or proved.
    pub(super) fn tricks_tried(&self, counts: &Counts) -> [usize; 2] {
        let lacks = |attempts: Vec<Attempt>, round: Round, least: u64| {
            let is_short = |attempt: &&Attempt| {
                let results = &counts.of(&self.stage_name(attempt, round)).results;
                !counts.is_complete && results.games() + results.faults.count < least
            };
            attempts.iter().filter(is_short).count()
        };
        let open = lacks(self.attempts(), Round::Glance, 2)
            + lacks(self.on_trial(counts), Round::Trial, 6)
            + lacks(self.finalists(counts), Round::Proof, LEAST_GAMES);
        [self.attempts().len() + self.picked_openings(counts).len(), open]
    }
}
