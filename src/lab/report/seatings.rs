//! A game whose number of players is an option is also played with each other number.

use super::counts::{Counts, Stage};
use super::strength::Strength;
use super::study::Study;
use crate::lab::Subject;
use crate::lab::results::Results;
use crate::lab::stats::Sum;
use crate::ruleset::{MAX_SEATS, OptionValue, Setting};

const GAMES: u64 = 200;

fn stage_name(subject: &Subject) -> String {
    format!("{} players", subject.game.rules().players.len())
}

/// The subject with each other number of players that its rules allow, the fewest first.
fn other_seatings(subject: &Subject) -> Vec<Subject> {
    let rules = subject.game.rules();
    let present = OptionValue::Integer(rules.players.len() as i64);
    let could_be_it = rules.options.iter().filter(|option| rules.has_seat_count && option.value == present);
    let mut seatings = could_be_it.map(|option| {
        let seated = |seats: usize| {
            let value = option.domain.admit(&OptionValue::Integer(seats as i64)).filter(|value| *value != present)?;
            let varied = subject.varied(&[Setting { name: option.name.clone(), value }], None).ok();
            varied.filter(|varied| varied.game.rules().players.len() == seats)
        };
        (1..=MAX_SEATS).filter_map(seated).collect::<Vec<Subject>>()
    });
    seatings.find(|found| !found.is_empty()).unwrap_or_default()
}

impl Study {
    fn seatings(&self) -> &[Subject] {
        let is_asked = self.cast.is_some() && self.subject.start.is_set_up();
        self.seatings.get_or_init(|| if is_asked { other_seatings(&self.subject) } else { Vec::new() })
    }

    pub(super) fn seating_stages(&self) -> impl Iterator<Item = Stage<'_>> {
        self.seatings().iter().map(|subject| {
            Stage::named(&stage_name(subject), self.at_most(GAMES), |fixture, part| {
                let mut results = Results::of(&subject.play(fixture.seed(), fixture.stop, |_, _| {}));
                results
                    .faults
                    .shortest
                    .iter_mut()
                    .for_each(|fault| fault.seats = Some(subject.game.rules().players.len()));
                part.results.add(results);
            })
        })
    }

    /// The rules that a game with so many seats was played under.
    pub(super) fn subject_with(&self, seats: Option<usize>) -> &Subject {
        self.seatings().iter().find(|it| Some(it.game.rules().players.len()) == seats).unwrap_or(&self.subject)
    }

    pub(super) fn seating_figures(&self, counts: &Counts) -> Vec<Strength> {
        let strength = |it: &Subject| Strength::new(it.game.rules(), it.players(), &counts.of(&stage_name(it)).results);
        self.seatings().iter().map(strength).filter(|strength| strength.games > 0).collect()
    }
}
