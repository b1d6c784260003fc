//! The open pages, and keeping each up to date.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::json;

use super::hand::{Hand, Table};
use super::numbering::Numbering;
use super::picture::Painter;
use super::protocol::{Letter, Look, Topic};
use super::scoreboard::{Announcement, Scorer};
use super::studio::Studio;
use super::visitor::Visitor;
use crate::ruleset::{Catalog, Seat};
use crate::session::{Pace, Poll, Session, Snapshot};
use crate::words::{LANGUAGES, Words};

/// A game that runs faster than this is shown with some of its positions left out.
const SHORTEST_FRAME: Duration = Duration::from_millis(70);

/// All that a page's position depends on, but for its own hand.
#[derive(Clone, PartialEq)]
struct Stamp {
    number: u64,
    version: u64,
    poll: Option<Poll>,
    pace: Pace,
    is_running: bool,
    away: Vec<Seat>,
    announcements: usize,
}

pub struct Audience {
    pub visitors: Vec<Visitor>,
    pub studio: Studio,
    pub numbering: Numbering,
    pub announcements: Vec<Announcement>,
    /// The clocks wait for a guest who has not come yet.
    pub is_waiting: bool,
    languages: Vec<Rc<Words>>,
    /// By seat, for the position with this number.
    snapshots: (u64, BTreeMap<Option<Seat>, Rc<Snapshot>>),
    shown: Option<(Stamp, Instant)>,
}

impl Audience {
    pub fn new(studio: Studio) -> Self {
        Self {
            visitors: Vec::new(),
            studio,
            numbering: Numbering::default(),
            announcements: Vec::new(),
            is_waiting: false,
            languages: LANGUAGES.iter().map(|(code, ..)| Rc::new(Words::new(code))).collect(),
            snapshots: (0, BTreeMap::new()),
            shown: None,
        }
    }

    /// What the pages hold in their hands is of the old rules.
    pub fn adopt(&mut self, studio: Studio) {
        self.visitors.iter_mut().for_each(|visitor| visitor.hand = Hand::default());
        (self.studio, self.shown, self.snapshots) = (studio, None, (0, BTreeMap::new()));
    }

    /// English stands in for a language that there are no words for.
    pub fn words(&self, look: Option<&Look>) -> Rc<Words> {
        let wanted = self.languages.iter().find(|words| look.is_some_and(|look| look.language == words.language));
        Rc::clone(wanted.unwrap_or(&self.languages[0]))
    }

    pub fn snapshot(&mut self, session: &mut Session, seat: Option<Seat>) -> Rc<Snapshot> {
        if self.snapshots.0 != self.numbering.current {
            self.snapshots = (self.numbering.current, BTreeMap::new());
        }
        Rc::clone(self.snapshots.1.entry(seat).or_insert_with(|| Rc::new(session.live_snapshot(seat))))
    }

    /// The guests who have no page open.
    pub fn away(&self, session: &Session) -> Vec<Seat> {
        let is_here = |seat: &Seat| self.visitors.iter().any(|visitor| visitor.ticket == Some(*seat));
        session.seating().guests().into_iter().filter(|seat| !is_here(seat)).collect()
    }

    /// Tells every page of something in its own language.
    pub fn announce(&self, text: impl Fn(&Words) -> String) {
        for visitor in self.visitors.iter().filter(|visitor| visitor.look.is_some()) {
            visitor.mailbox.post(Letter::new(Topic::Notice, &text(&self.words(visitor.look.as_ref()))));
        }
    }

    /// Does something with a visitor's hand, on the position as it stands.
    pub fn with_hand<T>(
        &mut self,
        place: usize,
        session: &mut Session,
        work: impl FnOnce(&mut Hand, Table<'_>) -> T,
    ) -> Option<T> {
        let seat = self.visitors[place].seat(session);
        let (snapshot, game, number) = (self.snapshot(session, seat), session.game(), self.numbering.current);
        let visitor = &mut self.visitors[place];
        let tableau = visitor.look.as_ref()?.tableau(game.model(), seat);
        let mut table =
            Table { model: game.model(), snapshot: &snapshot, tableau: &tableau, runner: &mut self.studio.runner };
        // Real time goes on under a guest's hand, and must not knock a piece out of it.
        if std::mem::replace(&mut visitor.hand_number, number) != number && !session.is_running() {
            visitor.hand.begin_position(&mut table);
        }
        Some(work(&mut visitor.hand, table))
    }

    fn position(&mut self, place: usize, session: &mut Session, away: &[Seat]) -> Option<Letter> {
        let hand = self.with_hand(place, session, |hand, _| hand.clone())?;
        let (seat, look) = (self.visitors[place].seat(session), self.visitors[place].look.clone()?);
        let (snapshot, words, game) = (self.snapshot(session, seat), self.words(Some(&look)), session.game());
        let Studio { runner, theme, art, .. } = &mut self.studio;
        let (gallery, tableau) = (&art.as_ref()?.gallery, look.tableau(game.model(), seat));
        let table = Table { model: game.model(), snapshot: &snapshot, tableau: &tableau, runner };
        let board = Painter { game, table, hand: &hand, words: &words }.paint(theme, gallery, session.is_running());
        let (names, announcements) = (words.of(game.rules()), &self.announcements[..]);
        let side =
            Scorer { session, snapshot: &snapshot, words: &words, names, theme, gallery, away, announcements }.score();
        Some(Letter::new(Topic::Position, &json!({ "number": self.numbering.current, "board": board, "side": side })))
    }

    /// The page counts on from these by itself.
    fn clocks(&self, session: &Session) -> Letter {
        let clocks = session.snapshot().clocks;
        let runs = !session.pace().paused && !self.is_waiting;
        let left: Option<Vec<u64>> =
            clocks.game.map(|game| game.left_ms[..session.game().rules().players.len()].to_vec());
        let body = json!({
            "running": session.turn().filter(|_| runs).map(Seat::number), "turn_ms": clocks.turn_ms, "total_ms": clocks.total_ms,
            "limit_seconds": clocks.limit_seconds, "left_ms": left,
        });
        Letter::new(Topic::Clocks, &body)
    }

    fn mark_stale(&mut self, session: &Session, away: &[Seat]) {
        let stamp = Stamp {
            number: self.numbering.current,
            version: session.version(),
            poll: session.poll().cloned(),
            pace: session.pace(),
            is_running: session.is_running(),
            away: away.to_vec(),
            announcements: self.announcements.len(),
        };
        let can_wait =
            |(shown, when): &(Stamp, Instant)| *shown == stamp || (stamp.is_running && when.elapsed() < SHORTEST_FRAME);
        if !self.shown.as_ref().is_some_and(can_wait) {
            self.visitors.iter_mut().for_each(|visitor| visitor.is_stale = true);
            self.shown = Some((stamp, Instant::now()));
        }
    }

    /// Players come first. Spectators who look alike share one letter.
    pub fn publish(&mut self, session: &mut Session, catalog: &Catalog) {
        if !self.studio.catch_up() {
            return;
        }
        let away = self.away(session);
        self.mark_stale(session, &away);
        let mut due: Vec<usize> = (0..self.visitors.len()).filter(|&place| self.visitors[place].is_stale).collect();
        due.sort_by_key(|&place| self.visitors[place].ticket.is_none());
        let (mut shared, mut clocks) = (HashMap::<Look, [Letter; 2]>::new(), None);
        for place in due {
            let (Some(look), seat) = (self.visitors[place].look.clone(), self.visitors[place].seat(session)) else {
                continue;
            };
            let known = shared.get(&look).filter(|_| seat.is_none()).cloned();
            let words = self.words(Some(&look));
            let Some(letters) =
                known.or_else(|| Some([self.studio.words_letter(&words), self.position(place, session, &away)?]))
            else {
                continue;
            };
            let clocks = clocks.get_or_insert_with(|| self.clocks(session)).clone();
            let ([words, position], visitor) = (&letters, &mut self.visitors[place]);
            let art = self.studio.art.iter().map(|art| &art.letter);
            [words].into_iter().chain(art).chain([position, &clocks]).for_each(|letter| visitor.update(letter));
            visitor.is_stale = false;
            shared.extend(seat.is_none().then_some((look, letters)));
        }
        for visitor in self.visitors.iter_mut().filter(|visitor| visitor.wants_rules) {
            if let Some(letter) = visitor.look.as_ref().and_then(|look| self.studio.lesson(catalog, &look.language)) {
                visitor.update(&letter);
            }
        }
    }
}
