//! The log as a session's viewers get it, and the faults of the functions that only show the game.

use super::{News, Session, Sight};
use crate::game::{Chronicle, Entry};
use crate::ruleset::Diagnostic;

/// How many of the latest events are narrated for the screen, and how many sentences it gets.
const SHOWN_EVENTS: usize = 40;
const SHOWN_SENTENCES: usize = 120;

impl Session {
    /// The sentences of the event with this number, counted from 1. Those of the set-up have the number 0.
    pub fn sentences_of(&mut self, number: usize, sight: Sight) -> Vec<Entry> {
        self.narrate(number, 1);
        self.timeline.chronicle.entries(number..number + 1, sight.reader()).collect()
    }

    /// All the log that is kept, for a front that is closing.
    pub(super) fn whole_log(&mut self, sight: Sight) -> Vec<Entry> {
        let last = self.timeline.live.events().len();
        self.narrate(last, Chronicle::MAX_EVENTS);
        self.timeline.chronicle.entries(0..last + 1, sight.reader()).collect()
    }

    /// The latest sentences up to the position on display. A game that runs flat out is not narrated until it stops.
    pub(super) fn recent_log(&mut self, sight: Sight) -> Vec<Entry> {
        let last = self.timeline.displayed().events().len();
        self.log_up_to(last, sight)
    }

    pub(super) fn log_up_to(&mut self, last: usize, sight: Sight) -> Vec<Entry> {
        if !(self.is_running() && self.pace().flat_out && self.turn().is_some()) {
            self.narrate(last, SHOWN_EVENTS);
        }
        let newest_first = self.timeline.chronicle.entries(0..last + 1, sight.reader()).rev();
        let mut entries: Vec<Entry> = newest_first.take(SHOWN_SENTENCES).collect();
        entries.reverse();
        entries
    }

    fn narrate(&mut self, last: usize, latest: usize) {
        self.timeline.chronicle.catch_up(&self.timeline.live, last, latest);
        if let Some(fault) = self.timeline.chronicle.fault().cloned() {
            self.note_display_fault(fault);
        }
    }

    /// The game goes on. Each faulty line of the rules is news once.
    pub fn note_display_fault(&mut self, fault: Diagnostic) {
        if !self.display_faults.contains(&fault.location) {
            self.display_faults.push(fault.location.clone());
            self.news.push(News::DisplayFault(fault));
        }
    }
}
