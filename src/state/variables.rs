//! Variables that hold lists and sets.

use super::{Model, Share, State};
use crate::ruleset::{Seat, VariableType};

impl Share {
    /// The numbers of a list.
    pub fn items<'a>(&self, state: &'a State) -> &'a [i64] {
        let words: &[i64] = bytemuck::cast_slice(&state.words[self.words.clone()]);
        words.split_first().and_then(|(&len, room)| room.get(..len as usize)).unwrap_or_default()
    }

    /// Adds a number to the list that has this name.
    pub fn push(&self, state: &mut State, item: i64, name: &str) -> Result<(), String> {
        let words = &mut state.words[self.words.clone()];
        let (len, capacity) = (words[0] as usize, words.len() - 1);
        let room = words.get_mut(1 + len).ok_or_else(|| format!("`{name}` is full: its `capacity` is {capacity}"))?;
        *room = item as u64;
        words[0] += 1;
        Ok(())
    }
}

impl Model {
    /// A seat's copy of a variable, or the only one.
    pub(crate) fn share(&self, variable: usize, seat: Seat) -> &Share {
        let shares = &self.variable(variable).shares;
        shares.get(seat.index()).unwrap_or(&shares[0])
    }

    /// What the game's dice show. If each player has their own, they are those of the one to move.
    pub fn dice(&self, state: &State) -> Vec<i64> {
        let Some(dice) = &self.rules.look.dice else { return Vec::new() };
        let share = self.share(dice.variable, state.turn());
        match self.rules.variables[dice.variable].holds {
            VariableType::List => share.items(state).to_vec(),
            _ => vec![share.value(state)],
        }
    }

    /// Whether the dice have been thrown between two positions, and not only used up.
    pub fn has_rolled(&self, before: &State, after: &State) -> bool {
        let (old, new) = (self.dice(before), self.dice(after));
        new.len() > old.len()
            || (new.len() == old.len() && new != old)
            || (!new.is_empty() && before.turn() != after.turn())
    }
}
