//! The log of one match, written as far as someone has asked to read it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::happening::{Happening, Reader, may_read};
use super::scribe::Scribe;
use super::sentence::Sentence;
use crate::game::{Contest, Game};
use crate::ruleset::{Diagnostic, Seat, Viewers};
use crate::script::Logged;
use crate::state::{Deed, Event};

/// A sentence, and the event that it tells of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// How many events there had been, with this one. It is 0 for the set-up.
    pub number: usize,
    pub seat: Option<Seat>,
    pub sentence: Sentence,
}

/// What there is to tell of one event.
struct Passage {
    seat: Option<Seat>,
    /// For each reader.
    versions: Vec<(Reader, Vec<Sentence>)>,
}

pub struct Chronicle {
    /// It stops at its first fault, and the engine's own sentences take over.
    scribe: Option<Scribe>,
    fault: Option<Diagnostic>,
    /// By their entries' numbers.
    passages: BTreeMap<usize, Passage>,
    /// The match as of the last event that was narrated.
    cursor: Option<Contest>,
}

impl Chronicle {
    /// The most events that a log tells of.
    pub const MAX_EVENTS: usize = 2000;

    pub fn new(game: &Game) -> Self {
        Self { scribe: Scribe::new(game), fault: None, passages: BTreeMap::new(), cursor: None }
    }

    /// The log of a match as it stands, and the fault that has stopped the script's own sentences, if one has.
    pub fn whole(contest: &Contest, reader: Reader) -> (Vec<Entry>, Option<Diagnostic>) {
        let (mut chronicle, last) = (Self::new(contest.game()), contest.events().len());
        chronicle.catch_up(contest, last, Self::MAX_EVENTS);
        (chronicle.entries(0..last + 1, reader).collect(), chronicle.fault)
    }

    /// What has stopped the script's own sentences, if anything has.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.fault.as_ref()
    }

    /// The match has been taken back to this many events.
    pub fn forget_after(&mut self, events: usize) {
        self.passages.split_off(&(events + 1));
        self.cursor = None;
    }

    /// Narrates those of the `latest` events up to the `last`th that it has not yet.
    pub fn catch_up(&mut self, contest: &Contest, last: usize, latest: usize) {
        let last = last.min(contest.events().len());
        for number in (last + 1).saturating_sub(latest)..=last {
            if !self.passages.contains_key(&number)
                && let Some(passage) = self.narrate(contest, number)
            {
                self.passages.insert(number, passage);
            }
        }
        while self.passages.len() > Self::MAX_EVENTS {
            let is_first_far =
                self.passages.first_key_value().is_some_and(|(first, _)| first + Self::MAX_EVENTS <= last);
            if is_first_far {
                self.passages.pop_first()
            } else {
                self.passages.pop_last()
            };
        }
    }

    /// What has been narrated of the events with these numbers.
    pub fn entries(&self, numbers: Range<usize>, reader: Reader) -> impl DoubleEndedIterator<Item = Entry> + '_ {
        self.passages.range(numbers).flat_map(move |(&number, passage)| {
            // A game with no secrets has just one version.
            let version = passage.versions.iter().find(|(own, _)| *own == reader).or(passage.versions.first());
            let sentences = version.into_iter().flat_map(|(_, sentences)| sentences);
            sentences.map(move |sentence| Entry { number, seat: passage.seat, sentence: sentence.clone() })
        })
    }

    /// The match has played these events once already, so they do not fail.
    fn narrate(&mut self, contest: &Contest, number: usize) -> Option<Passage> {
        let done = number.saturating_sub(1);
        let mut cursor = match self.cursor.take().filter(|cursor| cursor.events().len() == done) {
            Some(cursor) => cursor,
            None => contest.as_of(done).ok()?,
        };
        let passage = match number {
            0 => self.narrate_set_up(&cursor),
            _ => self.narrate_event(&mut cursor, contest.events()[done])?,
        };
        self.cursor = Some(cursor);
        Some(passage)
    }

    fn narrate_set_up(&mut self, start: &Contest) -> Passage {
        let written = match start.origin() {
            Some(_) => Vec::new(),
            None => self.write(|scribe| scribe.set_up(start.seed(), start.state())),
        };
        let version = |reader| {
            let heard = written.iter().filter(|line| may_read(reader, line, Viewers::ALL));
            (reader, heard.map(|line| Sentence::Written(line.text.clone())).collect())
        };
        Passage { seat: None, versions: readers(start.game(), &written).into_iter().map(version).collect() }
    }

    fn narrate_event(&mut self, cursor: &mut Contest, event: Event) -> Option<Passage> {
        let is_tick = cursor.tick().map(Deed::Move) == Some(event.deed);
        let (before, earlier) = (cursor.state().clone(), cursor.runner.earlier(cursor.state()).to_vec());
        cursor.enact(event).ok()?;
        cursor.take_printed();
        let written = self.write(|scribe| scribe.deed(event.deed, &before, &earlier, cursor.state()));
        let model = cursor.game().model();
        let happening = Happening { model, event, is_tick, before: &before, after: cursor.state(), written: &written };
        let versions = readers(cursor.game(), &written).into_iter().map(|reader| (reader, happening.tell(reader)));
        Some(Passage { seat: Some(event.seat).filter(|_| !is_tick), versions: versions.collect() })
    }

    fn write(&mut self, work: impl FnOnce(&mut Scribe) -> Result<Vec<Logged>, Diagnostic>) -> Vec<Logged> {
        match self.scribe.as_mut().map(work) {
            Some(Ok(lines)) => return lines,
            Some(Err(fault)) => (self.scribe, self.fault) = (None, Some(fault)),
            None => {}
        }
        Vec::new()
    }
}

/// Those who may be told different things. The first stands for any other.
fn readers(game: &Game, written: &[Logged]) -> Vec<Reader> {
    let has_secrets = game.traits().secrets || game.traits().secret_moves;
    if !has_secrets && written.iter().all(|line| line.readers.is_none()) {
        return vec![Reader::Spectator];
    }
    [Reader::Spectator, Reader::Omniscient].into_iter().chain(game.rules().seats().map(Reader::Seat)).collect()
}
