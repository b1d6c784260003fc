//! A few of a match's past states, from which any other can be reached by playing moves again.

use std::sync::Arc;

use crate::state::State;

const FIRST_SPACING: usize = 16;
const MAX_COUNT: usize = 256;
const MAX_WORDS: usize = 2 << 20;

/// The states after every so many events. When there are too many, every other one goes.
#[derive(Clone, Debug, Default)]
pub(super) struct Checkpoints {
    states: Vec<Arc<State>>,
    /// How often the spacing has been doubled.
    doublings: u32,
}

impl Checkpoints {
    fn spacing(&self) -> usize {
        FIRST_SPACING << self.doublings
    }

    /// Keeps the state after this many events, if it is the next one due.
    pub fn offer(&mut self, events: usize, state: &State) {
        if events != self.states.len() * self.spacing() {
            return;
        }
        self.states.push(Arc::new(state.clone()));
        if self.states.len() > (MAX_WORDS / state.words.len()).clamp(2, MAX_COUNT) {
            self.states = self.states.drain(..).step_by(2).collect();
            self.doublings += 1;
        }
    }

    /// Those up to an event, and the last of them with its number of events. The first must have been offered.
    pub fn until(&self, events: usize) -> (Self, usize, State) {
        let last = (events / self.spacing()).min(self.states.len() - 1);
        let kept = Self { states: self.states[..=last].to_vec(), doublings: self.doublings };
        (kept, last * self.spacing(), State::clone(&self.states[last]))
    }
}
