//! The file that `play --terminal --save` keeps.

use std::path::Path;

use super::output;
use crate::game::Match;
use crate::ruleset::Setting;
use crate::store::{Participant, Save, StoreError};

/// One match's save.
pub struct Record<'a> {
    path: &'a Path,
    settings: &'a [Setting],
    players: Vec<Participant>,
    match_id: String,
}

impl<'a> Record<'a> {
    /// Writes the first position, so that a file that cannot be written is refused before the game.
    pub fn begin(
        path: &'a Path,
        settings: &'a [Setting],
        players: Vec<Participant>,
        contest: &Match,
    ) -> Result<Self, StoreError> {
        let record = Self { path, settings, players, match_id: Save::new_match_id() };
        record.save(contest).make_room(path)?.iter().for_each(output::note);
        record.write(contest).map(|()| record)
    }

    fn save(&self, contest: &Match) -> Save {
        let mut save = Save::of(contest, self.settings, self.players.clone());
        save.match_id.clone_from(&self.match_id);
        save
    }

    pub fn write(&self, contest: &Match) -> Result<(), StoreError> {
        self.save(contest).write(self.path)
    }
}
