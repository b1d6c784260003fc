//! Choosing with secrets: each move is tried in many imagined positions, and valued as its player would then see it.
//!
//! It looks one move ahead. A longer line in an imagined position would let every player see the secrets.

use super::{BestFirst, Verdict, result_values};
use crate::game::Runner;
use crate::ruleset::{Diagnostic, MAX_SEATS};
use crate::search::budget::Budget;
use crate::state::{Chance, Move, State, View};

/// After so many worlds, and each time that their number has doubled, the worse half of the moves is dropped.
const FIRST_CULL: u64 = 4;
const FINALISTS: usize = 4;
const MAX_WORLDS: u64 = 4096;

struct Candidate {
    mv: Move,
    sums: [i64; MAX_SEATS],
    tries: i64,
}

impl BestFirst {
    /// `moves` are the legal ones, of which there must be one.
    pub fn sample(
        &mut self,
        runner: &mut Runner,
        (view, moves): (&View, &[Move]),
        chance: &mut Chance,
        worlds: u64,
        budget: &mut Budget,
    ) -> Result<Verdict, Diagnostic> {
        let (seat, mut world) = (view.seen().turn(), State::default());
        let mut candidates: Vec<Candidate> =
            moves.iter().map(|&mv| Candidate { mv, sums: [0; MAX_SEATS], tries: 0 }).collect();
        let best_first = |it: &Candidate| std::cmp::Reverse(it.sums[seat.index()].checked_div(it.tries));
        for number in 1..=worlds.min(MAX_WORLDS) {
            runner.imagine(view, chance.draw(), &mut world)?;
            for candidate in candidates.iter_mut().take_while(|_| budget.take()) {
                self.trial.clone_from(&world);
                runner.apply(&mut self.trial, candidate.mv)?;
                runner.finish_round(&mut self.trial, seat, chance)?;
                runner.settle(&mut self.trial)?;
                let values = match self.trial.outcome() {
                    Some(outcome) => result_values(outcome),
                    None => self.evaluator.values(&mut self.trial, runner.last_offers(), seat),
                };
                candidate.tries += 1;
                for (sum, value) in candidate.sums.iter_mut().zip(values) {
                    *sum += i64::from(value);
                }
            }
            if budget.is_spent() {
                break;
            } else if number >= FIRST_CULL && number.is_power_of_two() {
                candidates.sort_by_key(best_first);
                candidates.truncate(FINALISTS.max(candidates.len() / 2));
            }
        }
        candidates.sort_by_key(best_first);
        let Candidate { mv, sums, tries } = candidates[0];
        Ok(Verdict { best: mv, values: sums.map(|sum| (sum / tries.max(1)) as i16), is_solved: false })
    }
}
