//! The stages that every study has: the subject's own games, self-play on each rung, and each rung against the one below.

use serde::Serialize;

use super::counts::{Counts, Fixture, MAIN, Part, Stage};
use super::detail::Watch;
use super::records::Tables;
use super::study::{Scope, Study};
use super::usage::UseWatch;
use crate::game::{Contest, PlayError};
use crate::lab::results::{Fault, Results, half_points};
use crate::lab::stats::{Estimate, Sum, ratio};
use crate::search::Blueprint;
use crate::state::{Chance, Move};
use crate::store::Save;

/// Each stage of the ladder has a fifth as many games as the subject, up to this many.
const MAX_SIDE_GAMES: u64 = 100;
/// Things are counted in the first so many games, and the results of so many are kept for pairing.
pub(super) const WATCHED: u64 = 2000;
pub(super) const PAIRED: u64 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rung {
    /// This one in every seat.
    Level(usize),
    /// This one in one seat after another, and the one below in the rest.
    Step(usize),
}

/// One agent against another, in each seat in turn.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub agent: String,
    pub against: String,
    pub games: u64,
    /// Wins and half the draws.
    pub score: Estimate,
    /// What it would score against its equals.
    pub even: f64,
}

impl Study {
    /// Each with the number of its stage.
    pub(super) fn rungs(&self) -> impl Iterator<Item = (u64, Rung)> {
        let levels = (0..self.ladder.len()).filter(|&it| self.ladder[it].name() != self.subject.players());
        let steps = (1..self.ladder.len()).filter(|_| self.subject.agents.len() > 1);
        (MAIN + 1..).zip(levels.map(Rung::Level).chain(steps.map(Rung::Step)))
    }

    pub(super) fn side_games(&self) -> u64 {
        (self.games / 5).clamp(1, MAX_SIDE_GAMES).next_multiple_of(self.subject.agents.len() as u64)
    }

    pub(super) fn ladder_stages(&self) -> Vec<Stage<'_>> {
        let main = Stage::numbered(MAIN, self.games, |fixture, part| self.play_own(fixture, part));
        let others = self.rungs().map(|(number, rung)| {
            Stage::numbered(number, self.side_games(), move |fixture, part| match rung {
                Rung::Level(rung) => self.play_alike(&self.ladder[rung], fixture, part),
                Rung::Step(rung) => self.play_step(&self.ladder[rung], &self.ladder[rung - 1], fixture, part),
            })
        });
        [main].into_iter().chain(others).collect()
    }

    fn use_watch(&self, is_wanted: bool) -> Option<UseWatch<'_>> {
        (is_wanted && self.scope != Scope::Quick).then(|| UseWatch::new(&self.sides, &self.repertoire))
    }

    fn see_use(&self, watch: &mut Option<UseWatch<'_>>, contest: &Contest, mv: Move) {
        let is_chosen = contest.events().len() as u64 >= self.subject.opening;
        watch.iter_mut().for_each(|watch| watch.see(contest, mv, is_chosen));
    }

    fn play_own(&self, fixture: Fixture<'_>, part: &mut Part) {
        let (subject, index) = (&self.subject, fixture.index);
        let (mut watch, mut uses) = (Watch::new(subject, index), self.use_watch(index < WATCHED));
        let played = subject.play(fixture.seed(), fixture.stop, |contest, mv| {
            watch.see(contest, mv);
            self.see_use(&mut uses, contest, mv);
        });
        let played = played.and_then(|contest| {
            let recorded = contest.recorded().map_err(|error| self.fault_in_records(&contest, &error))?;
            part.tables.add(Tables::of_game(subject.game.rules(), recorded));
            watch.finish(&contest, fixture.stop, part.detail.get_or_insert_default());
            uses.into_iter().for_each(|uses| uses.finish(&contest, &mut part.usage));
            if index < PAIRED && self.scope != Scope::Quick {
                part.paired.insert(index, self.points_by_side(&contest));
            }
            Ok(contest)
        });
        part.results.add(Results::of(&played));
    }

    fn fault_in_records(&self, contest: &Contest, error: &PlayError) -> Fault {
        let (agents, moves) = (self.subject.agent_names(), Save::moves_of(contest));
        Fault { seed: contest.seed(), agents, message: error.to_string(), moves, step: None, seats: None }
    }

    pub(super) fn points_by_side(&self, contest: &Contest) -> Vec<u64> {
        self.sides.iter().map(|side| half_points(contest, side.captain)).collect()
    }

    /// One agent in every seat. What the best one uses is counted.
    pub(super) fn play_alike(&self, agent: &Blueprint, fixture: Fixture<'_>, part: &mut Part) {
        let mut uses = self.use_watch(self.cast.as_ref().is_some_and(|cast| cast.best.name() == agent.name()));
        let agents = vec![agent; self.subject.agents.len()];
        let played = self
            .subject
            .play_with(agents, fixture.seed(), fixture.stop, |contest, mv| self.see_use(&mut uses, contest, mv));
        if let (Ok(contest), Some(uses)) = (&played, uses) {
            uses.finish(contest, &mut part.usage);
        }
        part.results.add(Results::of(&played));
    }

    pub(super) fn play_step(&self, agent: &Blueprint, against: &Blueprint, fixture: Fixture<'_>, part: &mut Part) {
        let seats = self.subject.agents.len();
        let (round, place) = (fixture.index / seats as u64, (fixture.index % seats as u64) as usize);
        let agents = (0..seats).map(|it| if it == place { agent } else { against }).collect();
        let played = self.subject.play_with(agents, Chance::derive(fixture.stage_seed, round), fixture.stop, |_, _| {});
        if let (Ok(contest), Some(seat)) = (&played, self.subject.game.rules().moving_seats().nth(place)) {
            part.half_points += half_points(contest, seat);
        }
        part.results.add(Results::of(&played));
    }

    /// The figures of a stage that [`Study::play_step`] played, if it had any game.
    pub(super) fn step(&self, agent: &str, against: &str, Part { results, half_points, .. }: &Part) -> Option<Step> {
        let (rules, games) = (self.subject.game.rules(), results.games());
        let wins: f64 = rules.moving_seats().map(|seat| ratio(results.wins[seat.index()], games)).sum();
        (games > 0).then(|| Step {
            agent: agent.to_owned(),
            against: against.to_owned(),
            games,
            score: Estimate::rate(*half_points as f64 / 2.0, games),
            even: wins / self.subject.agents.len() as f64 + ratio(results.undecided(), games) / 2.0,
        })
    }

    pub(super) fn steps(&self, counts: &Counts) -> Vec<Step> {
        let step = |(number, rung): (u64, Rung)| {
            let Rung::Step(rung) = rung else { return None };
            self.step(self.ladder[rung].name(), self.ladder[rung - 1].name(), counts.numbered(number))
        };
        self.rungs().filter_map(step).collect()
    }

    /// The subject's own games, and then each rung's self-play, with who played.
    pub(super) fn levels<'c>(&self, counts: &'c Counts) -> Vec<(String, &'c Part)> {
        let level = |(number, rung): (u64, Rung)| {
            let Rung::Level(rung) = rung else { return None };
            Some((self.ladder[rung].name().to_owned(), counts.numbered(number))).filter(|it| it.1.results.games() > 0)
        };
        [(self.subject.players(), counts.numbered(MAIN))].into_iter().chain(self.rungs().filter_map(level)).collect()
    }
}
