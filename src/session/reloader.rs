//! Loading edited rules and replaying the game under them, off the front's thread.

use super::Task;
use crate::game::{Contest, Game, PlayError, Start};
use crate::ruleset::{Catalog, Setting};
use crate::script::Tier;
use crate::search::Blueprint;

/// What is to be replayed.
pub(super) struct Replay {
    pub transcript: Start,
    pub seed: u64,
    /// The version of the session that it was taken from.
    pub version: u64,
}

/// New rules, and the game replayed under them.
pub(super) struct Replayed {
    pub settings: Vec<Setting>,
    pub contest: Contest,
    /// Why the next move could not be played.
    pub stopped: Option<PlayError>,
    pub version: u64,
}

/// `None` if nothing that matters has changed.
pub(super) type Loaded = Result<Option<Replayed>, String>;

impl Replay {
    pub fn under(&self, game: &Game, settings: Vec<Setting>) -> Loaded {
        match self.transcript.follow(game, self.seed) {
            // A script that fails is a broken file, and not a move that has become illegal.
            Err(fault) | Ok((_, Some(fault @ PlayError::Script(_)))) => Err(fault.to_string()),
            Ok((mut contest, stopped)) => {
                let view = contest.view(contest.turn());
                contest.readings(&view).and_then(|_| contest.status(&view)).map_err(|fault| fault.to_string())?;
                Ok(Some(Replayed { settings, contest, stopped, version: self.version }))
            }
        }
    }
}

pub(super) fn begin(
    catalog: Catalog,
    tier: Tier,
    old: Game,
    mut settings: Vec<Setting>,
    replay: Replay,
) -> std::io::Result<Task<Loaded>> {
    Task::new(move || {
        let id = &old.rules().id;
        if let Ok(rules) = catalog.load(id, &[]) {
            if rules.bundle == old.rules().bundle {
                return Ok(None);
            }
            // An option may be gone, or may no longer allow its value.
            settings.retain(|setting| {
                rules.option(&setting.name).is_some_and(|option| option.domain.admit(&setting.value).is_some())
            });
        }
        let game = Game::load(&catalog, id, &settings, tier).map_err(|faults| faults.to_string())?;
        Blueprint::check_own(&game).map_err(|fault| fault.to_string())?;
        replay.under(&game, settings)
    })
}
