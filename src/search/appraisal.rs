//! How each player stood in the course of a game, and the move that lost it.

use std::collections::HashMap;
use std::time::Duration;

use super::advice::analyst;
use super::{Agent, Choice, Limits, Stop};
use crate::game::{Contest, Game, PlayError};
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{Deed, Ending, Move, View};

/// The time for a whole game, and the least and the most for one position.
const TIME: Duration = Duration::from_secs(8);
const POSITION_TIME: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(200)];
/// Of a longer game, only so many positions are searched.
const MAX_POSITIONS: usize = 800;
/// A move that costs less than this has not lost the game by itself.
const LEAST_BLUNDER: f32 = 0.15;

/// A position, as the search judges it for the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// How many events led to it.
    pub events: usize,
    pub seat: Seat,
    /// From 0 for a sure loss to 1 for a sure win.
    pub chances: f32,
    /// A move that the search prefers to the one that was played.
    pub better: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blunder {
    /// The position that it was played in.
    pub before: Moment,
    /// The player's chances at their next turn.
    pub after: f32,
    pub better: Move,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Appraisal {
    /// In order. A game that the rules have ended has a last one for each seat.
    pub moments: Vec<Moment>,
}

/// A score is in a game's own units. `typical` is one that means a clear lead.
fn chances_of(choice: &Choice, typical: f32) -> f32 {
    match (choice.forced(), choice.outlook, choice.score) {
        (Some(wins), _, _) => f32::from(u8::from(wins)),
        (None, Some(percent), _) => f32::from(percent) / 100.0,
        (None, None, Some(score)) => 0.5 + 0.45 * (score as f32 / typical).tanh(),
        (None, None, None) => 0.5,
    }
}

/// The chances of the seat to move. Of a game's own score, only the sign counts.
pub fn chances_now(game: &Game, view: &View, time: Duration) -> Result<f32, Diagnostic> {
    let mut agent = analyst(game)?.build(0);
    agent.limit(Limits { time: Some(time), ..Limits::default() });
    let choice = agent.choose(view, &Stop::default())?;
    let even = 1.0 / game.traits().movers as f32;
    Ok(match choice.score {
        Some(score) if choice.outlook.is_none() && choice.forced().is_none() => even + 0.1 * score.signum() as f32,
        _ => chances_of(&choice, 1.0),
    })
}

impl Appraisal {
    /// Searches each position from the view of its player. `progress` hears the share that is done.
    pub fn of(contest: &Contest, stop: &Stop, mut progress: impl FnMut(f32)) -> Result<Self, PlayError> {
        let (blueprint, events) = (analyst(contest.game())?, contest.events());
        // An odd stride comes to each of two players.
        let stride = events.len().div_ceil(MAX_POSITIONS) | 1;
        let time = (TIME / (events.len() / stride).max(1) as u32).clamp(POSITION_TIME[0], POSITION_TIME[1]);
        let mut agents: HashMap<Seat, Box<dyn Agent>> = HashMap::new();
        let (mut cursor, mut searched) = (contest.as_of(0)?, Vec::new());
        for (index, &event) in events.iter().enumerate().take_while(|_| !stop.is_raised()) {
            // With one move to make, a search answers at once and judges nothing.
            if let Some(seat) = cursor.turn().filter(|_| index % stride == 0 && cursor.legal_moves().len() > 1) {
                let agent = agents.entry(seat).or_insert_with(|| blueprint.build(0));
                agent.limit(Limits { time: Some(time), ..Limits::default() });
                let choice = agent.choose(&cursor.view(Some(seat)), stop)?;
                let better = matches!(event.deed, Deed::Move(played) if played != choice.best).then_some(choice.best);
                searched.push((Moment { events: index, seat, chances: 0.5, better }, choice));
                progress(index as f32 / events.len() as f32);
            }
            cursor.enact(event)?;
        }
        let typical = typical_lead(searched.iter().map(|(_, choice)| choice));
        let judged = searched.iter().map(|(moment, choice)| Moment { chances: chances_of(choice, typical), ..*moment });
        let mut appraisal = Self { moments: judged.chain(last_moments(contest)).collect() };
        if stride == 1 && contest.game().traits().is_certain() {
            appraisal.apply_hindsight();
        }
        Ok(appraisal)
    }

    /// Where the move that the search likes best was played, the position was no better than what came of it.
    fn apply_hindsight(&mut self) {
        let mut later: HashMap<Seat, f32> = HashMap::new();
        for moment in self.moments.iter_mut().rev() {
            if let Some(&next) = later.get(&moment.seat).filter(|_| moment.better.is_none()) {
                moment.chances = moment.chances.min(next);
            }
            later.insert(moment.seat, moment.chances);
        }
    }

    pub fn of_seat(&self, seat: Seat) -> impl Iterator<Item = &Moment> {
        self.moments.iter().filter(move |moment| moment.seat == seat)
    }

    /// A seat's move that cost the most, counting only what they never won back.
    pub fn losing_move(&self, loser: Seat) -> Option<Blunder> {
        let own: Vec<&Moment> = self.of_seat(loser).collect();
        let (mut best_later, mut worst) = (0.0_f32, None::<(f32, Blunder)>);
        for pair in own.windows(2).rev() {
            let (before, after) = (*pair[0], pair[1].chances);
            best_later = best_later.max(after);
            let cost = before.chances - best_later;
            if let Some(better) = before.better.filter(|_| cost >= worst.map_or(LEAST_BLUNDER, |(most, _)| most)) {
                worst = Some((cost, Blunder { before, after, better }));
            }
        }
        worst.map(|(_, blunder)| blunder)
    }
}

/// The size that four in five of a game's scores stay under.
fn typical_lead<'a>(choices: impl Iterator<Item = &'a Choice>) -> f32 {
    let open = choices.filter(|choice| choice.forced().is_none());
    let mut sizes: Vec<u32> = open.filter_map(|choice| choice.score).map(i32::unsigned_abs).collect();
    sizes.sort_unstable();
    sizes.get(sizes.len() * 4 / 5).map_or(1.0, |&size| size.max(1) as f32)
}

/// A resignation or a clock says nothing of the position.
fn last_moments(contest: &Contest) -> Vec<Moment> {
    let is_played_out = contest.events().last().is_some_and(|event| matches!(event.deed, Deed::Move(_)));
    let Some(outcome) = contest.state().outcome().filter(|_| is_played_out) else { return Vec::new() };
    let moment = |seat: Seat| {
        let chances = match outcome.ending {
            Ending::Won(winners) => f32::from(u8::from(winners.contains(seat))),
            Ending::Drawn | Ending::CutOff => 0.5,
        };
        Moment { events: contest.events().len(), seat, chances, better: None }
    };
    contest.game().rules().moving_seats().map(moment).collect()
}
