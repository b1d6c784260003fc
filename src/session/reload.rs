//! Playing on under rules that have been edited.

use super::chart::Chart;
use super::reloader::{self, Replay, Replayed};
use super::thinker::Thinker;
use super::{News, Reloaded, Session, Task};
use crate::ruleset::Catalog;
use crate::script::Tier;

impl Session {
    /// Begins to load the rules again. [`Session::advance`] takes them up.
    pub fn reload(&mut self, catalog: &Catalog, tier: Tier) {
        if !self.follows_files {
            return;
        }
        match reloader::begin(catalog.clone(), tier, self.game().clone(), self.settings.clone(), self.replay()) {
            Ok(task) => self.reloading = Some(task),
            Err(error) => self.news.push(News::Reloaded(Reloaded::Broken(error.to_string()))),
        }
    }

    fn replay(&self) -> Replay {
        Replay { transcript: self.timeline.transcript(), seed: self.timeline.live.seed(), version: self.version }
    }

    pub(super) fn finish_reload(&mut self) {
        let Some(mut loaded) = self.reloading.as_mut().and_then(Task::take) else { return };
        self.reloading = None;
        if let Ok(Some(stale)) = &loaded
            && stale.version != self.version
        {
            loaded = self.replay().under(stale.contest.game(), stale.settings.clone());
        }
        let news = match loaded {
            Ok(Some(replayed)) => self.adopt(replayed),
            Ok(None) => Reloaded::Same,
            Err(fault) => Reloaded::Broken(fault),
        };
        self.news.push(News::Reloaded(news));
    }

    /// How much of the game the new rules have kept, in words that give no secret move away.
    fn describe(&self, replayed: &Replayed) -> Reloaded {
        let kept = replayed.contest.events().len();
        let (Some(why), Some(name)) = (&replayed.stopped, self.timeline.transcript().moves.into_iter().nth(kept))
        else {
            return Reloaded::Whole;
        };
        let is_secret = match self.timeline.live.events().get(kept) {
            Some(&event) => self.game().model().witness(event, self.seating.lone_person()) != event,
            None => replayed.contest.game().traits().secrets,
        };
        let (name, reason) = if is_secret { ("?".to_owned(), String::new()) } else { (name, why.to_string()) };
        Reloaded::Cut { number: kept + 1, name, reason }
    }

    fn adopt(&mut self, replayed: Replayed) -> Reloaded {
        let news = self.describe(&replayed);
        let is_cut = news != Reloaded::Whole;
        if is_cut && !self.timeline.was_cut {
            self.autosave.uncut = Some(self.save());
        }
        self.rated &= self.timeline.live.events().is_empty();
        self.seating = self.seating.under(replayed.contest.game());
        self.thinker = Thinker::new(replayed.contest.seed());
        self.settings = replayed.settings;
        self.timeline.adopt(replayed.contest, is_cut);
        self.chart = Chart::of(&self.timeline.live, self.seating.viewer());
        (self.fault, self.poll) = (None, None);
        self.display_faults.clear();
        // The computer would play on at once, and what was left out would be lost.
        self.metronome.pace.paused = is_cut || (self.pace().paused && self.has_pace());
        self.changed();
        news
    }
}
