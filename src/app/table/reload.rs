//! Playing on under rules that have been edited.

use super::{News, Player, Table};
use crate::app::task::Task;
use crate::game::{Game, Match, PlayError, Start};
use crate::ruleset::{Bundle, Catalog, Setting};
use crate::script::Tier;
use crate::search::Blueprint;

/// What came of a change to the files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reloaded {
    /// They say what they did when they were last good.
    Same,
    Whole,
    /// The move with this number and name is not legal now, for this reason.
    Cut(usize, String, String),
    /// The game goes on under the last good rules.
    Broken(String),
}

/// New rules, and the game replayed under them.
pub(super) struct Replayed {
    settings: Vec<Setting>,
    contest: Match,
    stopped: Option<PlayError>,
    /// The version of the table that was replayed.
    version: u64,
}

pub(super) type Loaded = Result<Option<Replayed>, String>;

/// `None` if nothing that matters has changed.
fn load(
    catalog: &Catalog,
    id: &str,
    mut settings: Vec<Setting>,
    old: &Bundle,
    tier: Tier,
) -> Result<Option<(Game, Vec<Setting>)>, String> {
    if let Ok(rules) = catalog.load(id, &[]) {
        if rules.bundle == *old {
            return Ok(None);
        }
        // An option may be gone, or may no longer allow its value.
        settings.retain(|it| {
            rules.options.iter().any(|option| {
                crate::ruleset::same_word(&option.name, &it.name) && option.domain.admit(&it.value).is_some()
            })
        });
    }
    let game = Game::load(catalog, id, &settings, tier).map_err(|it| it.to_string())?;
    Blueprint::check_own(&game).map_err(|it| it.to_string())?;
    Ok(Some((game, settings)))
}

fn replay(game: &Game, settings: Vec<Setting>, transcript: &Start, seed: u64, version: u64) -> Loaded {
    match transcript.follow(game, seed) {
        // A script that fails is a broken file, and not a move that has become illegal.
        Err(fault) | Ok((_, Some(fault @ PlayError::Script(_)))) => Err(fault.to_string()),
        Ok((mut contest, stopped)) => {
            let view = contest.view(contest.turn());
            contest.readings(&view).and_then(|_| contest.status(&view)).map_err(|it| it.to_string())?;
            Ok(Some(Replayed { settings, contest, stopped, version }))
        }
    }
}

impl Table {
    /// The whole record, with what an earlier reload had to leave out.
    fn transcript(&self) -> Start {
        let mut transcript = self.contest.transcript();
        transcript.moves.extend(self.undone.iter().rev().filter(|_| self.was_cut).cloned());
        transcript
    }

    /// Begins to load the rules again, off this thread.
    pub fn reload(&mut self, catalog: &Catalog, tier: Tier) {
        if !self.opening.follows_files {
            return;
        }
        let (catalog, old, settings) = (catalog.clone(), self.game().clone(), self.opening.settings.clone());
        let (transcript, seed, version) = (self.transcript(), self.opening.seed, self.version);
        let task = Task::new(move || match load(&catalog, &old.rules().id, settings, &old.rules().bundle, tier)? {
            Some((game, settings)) => replay(&game, settings, &transcript, seed, version),
            None => Ok(None),
        });
        self.reloading = task.map_err(|error| self.news.push(News::Reloaded(Reloaded::Broken(error.to_string())))).ok();
    }

    pub(super) fn finish_reload(&mut self) {
        let Some(mut loaded) = self.reloading.as_mut().and_then(Task::take) else { return };
        self.reloading = None;
        if let Ok(Some(stale)) = &loaded
            && stale.version != self.version
        {
            loaded = replay(
                stale.contest.game(),
                stale.settings.clone(),
                &self.transcript(),
                self.opening.seed,
                self.version,
            );
        }
        let news = match loaded {
            Ok(Some(replayed)) => self.adopt(replayed),
            Ok(None) => Reloaded::Same,
            Err(fault) => Reloaded::Broken(fault),
        };
        self.news.push(News::Reloaded(news));
    }

    fn adopt(&mut self, Replayed { settings, mut contest, stopped, .. }: Replayed) -> Reloaded {
        let (kept, moves, game) = (contest.events().len(), self.transcript().moves, contest.game().clone());
        let viewer = self.viewer().filter(|_| self.people().len() == 1);
        let is_secret = |index: usize| {
            self.contest
                .events()
                .get(index)
                .map_or(game.rules().has_secrets(), |&it| self.game().model().witness(it, viewer) != it)
        };
        let news = match (stopped, moves.get(kept)) {
            (Some(_), Some(_)) if is_secret(kept) => Reloaded::Cut(kept + 1, "?".to_owned(), String::new()),
            (Some(why), Some(name)) => Reloaded::Cut(kept + 1, name.clone(), why.to_string()),
            _ => Reloaded::Whole,
        };
        if self.was_cut || kept < moves.len() {
            self.undone.truncate(if self.was_cut { 0 } else { usize::MAX });
            self.undone.extend(moves.into_iter().skip(kept).rev());
        }
        self.was_cut = news != Reloaded::Whole;
        let known: Vec<_> = self.opening.players.iter().map(Player::participant).collect();
        let old = std::mem::replace(&mut self.opening.players, Player::all(&game, &known));
        // Another program that the command line named plays on.
        for (player, old) in self.opening.players.iter_mut().zip(old) {
            player.agent = old
                .agent
                .filter(Blueprint::is_outside)
                .and_then(|it| Blueprint::trusted(&game, it.name()).ok())
                .or(player.agent.take());
        }
        self.agents = game.rules().seats().map(|_| None).collect();
        self.news.extend(contest.take_printed().into_iter().map(News::Printed));
        self.holder = self.holder.filter(|it| it.index() < game.rules().players.len());
        self.opening.rated &= self.contest.events().is_empty();
        (self.opening.game, self.opening.settings, self.contest) = (game, settings, contest);
        (self.review, self.fault, self.history) = (None, None, Vec::new());
        // The computer would play on at once, and what was left out would be lost.
        self.pace.paused = self.was_cut || (self.pace.paused && self.has_pace());
        self.changed();
        news
    }
}
