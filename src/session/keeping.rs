//! What outlasts a session: its save, its scores, and the terms of a rematch.

use std::path::Path;
use std::time::SystemTime;

use super::{Keeper, Player, Session, Terms};
use crate::ruleset::Seat;
use crate::state::{Chance, Ending};
use crate::store::{Kept, Save, Score, Store, StoreError, Verdict};

impl Session {
    /// A save holds every secret, so it goes to the disk and never to a front.
    pub(super) fn save(&self) -> Save {
        let mut save = Save::of(&self.timeline.live, &self.settings, self.seating.participants());
        save.match_id.clone_from(&self.match_id);
        save.rated = self.rated;
        save.clocks = self.clock.times;
        save.notes.clone_from(&self.notes);
        save
    }

    /// Adds the game to the user's saves, and returns where. It blocks.
    pub fn save_as(&self, store: &Store, title: &str) -> Result<std::path::PathBuf, StoreError> {
        let mut save = self.save();
        save.title = title.to_owned();
        store.keep_named(&save)
    }

    /// Writes the game to a file that a person named. If another game is there, a copy of it is kept. It blocks.
    pub fn save_to(&self, path: &Path) -> Result<Option<Kept>, StoreError> {
        let save = self.save();
        let kept = save.make_room(path)?;
        save.write(path).map(|()| kept)
    }

    /// Writes the record for the first time, if there is one. If that fails, the file is left alone from then on.
    pub fn begin_record(&mut self) -> Result<Option<Kept>, StoreError> {
        let Some(path) = self.autosave.record.take() else { return Ok(None) };
        let kept = self.save_to(&path)?;
        self.autosave.record = Some(path);
        Ok(kept)
    }

    /// Where the autosave is, or will be. A game that is given one here is saved before its first move.
    pub fn autosave_path(&mut self, store: &Store) -> &Path {
        self.autosave.path.get_or_insert_with(|| store.new_autosave_path())
    }

    pub fn record_path(&self) -> Option<&Path> {
        self.autosave.record.as_deref()
    }

    /// Brings the record up to date, if there is one. It blocks.
    pub fn write_record(&self) -> Result<(), StoreError> {
        self.record_path().map_or(Ok(()), |path| self.save().write(path))
    }

    pub fn is_autosave_due(&self) -> bool {
        self.autosave.is_due(self.version, self.is_running())
    }

    /// Has the autosave and the record written, unless nothing has been played or it is only being watched.
    pub fn autosave(&mut self, store: &Store, keeper: &Keeper) {
        if let Some(uncut) = self.autosave.uncut.take() {
            keeper.save(self.autosave.uncut_path.get_or_insert_with(|| store.new_autosave_path()).clone(), uncut);
        }
        let (is_changed, live) = (self.autosave.catch_up(self.version), &self.timeline.live);
        let is_begun = self.autosave.path.is_some() || (self.version > 0 && !live.events().is_empty());
        let clocks_run = live.turn().is_some() && !self.is_replay;
        if is_begun && (is_changed || clocks_run) {
            let save = self.save();
            let own = self.autosave.path.get_or_insert_with(|| store.new_autosave_path()).clone();
            for path in self.autosave.record.iter().cloned().chain([own]) {
                keeper.save(path, save.clone());
            }
        }
    }

    /// What a finished game adds to the leaderboard.
    pub fn scores(&self) -> Vec<Score> {
        let score = |(seat, player): (Seat, &Player)| {
            let result = match self.timeline.live.state().outcome()?.ending {
                Ending::Won(winners) if winners.contains(seat) => Verdict::Win,
                Ending::Won(_) => Verdict::Loss,
                Ending::Drawn => Verdict::Draw,
                Ending::CutOff => return None,
            };
            let game = self.game().rules().id.clone();
            let others = self.seating.chairs().filter(|(other, _)| *other != seat);
            let opponents = others.map(|(_, other)| other.participant()).collect();
            let time = SystemTime::UNIX_EPOCH.elapsed().ok().map(|since| since.as_secs());
            Some(Score { match_id: self.match_id.clone(), game, name: player.name.clone(), result, time, opponents })
        };
        self.seating.chairs().filter(|(_, player)| player.is_at_screen() && self.rated).filter_map(score).collect()
    }

    /// A new game with the same players, and other chance.
    pub fn rematch(&self) -> Terms {
        let (seed, players) = (Chance::derive(self.timeline.live.seed(), 0), self.seating.players().to_vec());
        Terms {
            clocks: self.clock.times.rewound(),
            follows_files: self.follows_files,
            ..Terms::new(self.game().clone(), self.settings.clone(), self.start.clone(), seed, players).unguessable()
        }
    }
}
