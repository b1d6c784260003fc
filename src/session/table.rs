//! The session itself: its parts, and what a front may ask of it.

use std::sync::Arc;

use super::autosave::Autosave;
use super::chart::Chart;
use super::clock::Clock;
use super::pace::Metronome;
use super::reloader::Loaded;
use super::thinker::Thinker;
use super::timeline::Timeline;
use super::{News, Pace, Poll, Sample, Seating, Sight, Snapshot, Task, Terms};
use crate::game::{Contest, Game, PlayError, Start};
use crate::ruleset::{Diagnostic, Location, Seat, Setting};
use crate::state::{Deed, Event, Move, State};
use crate::store::Note;

pub struct Session {
    // These seven are as in its terms.
    pub(super) notes: Vec<Note>,
    pub(super) settings: Vec<Setting>,
    pub(super) start: Start,
    pub(super) match_id: String,
    pub(super) rated: bool,
    pub(super) follows_files: bool,
    pub(super) is_replay: bool,

    pub(super) timeline: Timeline,
    pub(super) seating: Seating,
    pub(super) clock: Clock,
    pub(super) metronome: Metronome,
    pub(super) thinker: Thinker,
    pub(super) reloading: Option<Task<Loaded>>,
    pub(super) autosave: Autosave,
    pub(super) chart: Chart,

    /// The person has asked to see the secrets.
    pub(super) revealed: bool,
    pub(super) hint: Option<Move>,
    /// The chances of the person who has offered the computer a draw, while it weighs them.
    pub(super) offer: Option<Task<Result<f32, Diagnostic>>>,
    pub(super) poll: Option<Poll>,
    /// The clocks and real time stand still, because a guest has yet to come.
    pub(super) lacks_a_guest: bool,
    pub(super) news: Vec<News>,
    /// Nothing plays itself until this is taken.
    pub(super) fault: Option<PlayError>,
    /// Where the faults are that have been news.
    pub(super) display_faults: Vec<Option<Location>>,
    /// Counts the changes to the game itself.
    pub(super) version: u64,
    /// For whoever has the screen.
    pub(super) snapshot: Snapshot,
    revision: u64,
}

impl Session {
    pub fn new(terms: Terms) -> Result<Self, PlayError> {
        let mut live = terms.start.begin(&terms.game, terms.seed)?;
        let news = live.take_printed().into_iter().map(News::Printed).collect();
        live.enact_all(&terms.played)?;
        let snapshot = Snapshot::without_log(&mut live, Sight::Spectator);
        live.take_printed();
        let rules = terms.game.rules();
        let is_paused = terms.replay || (rules.look.real_time.is_some() && !live.events().is_empty());
        let mut timeline = Timeline::new(live);
        if terms.replay {
            timeline.look_at(0)?;
        }
        let mut session = Self {
            notes: terms.notes,
            settings: terms.settings,
            start: terms.start,
            match_id: terms.match_id,
            rated: terms.rated,
            follows_files: terms.follows_files,
            is_replay: terms.replay,
            timeline,
            seating: Seating::new(&terms.game, terms.players),
            clock: Clock::new(terms.clocks),
            metronome: Metronome::new(rules, is_paused),
            thinker: Thinker::new(terms.seed),
            reloading: None,
            autosave: Autosave::new(terms.autosave, terms.record),
            chart: Chart::default(),
            revealed: false,
            hint: None,
            offer: None,
            poll: None,
            lacks_a_guest: false,
            news,
            fault: None,
            display_faults: Vec::new(),
            version: 0,
            snapshot,
            revision: 0,
        };
        session.chart = Chart::of(&session.timeline.live, session.seating.viewer());
        session.refresh();
        Ok(session)
    }

    pub fn game(&self) -> &Game {
        self.timeline.live.game()
    }

    /// Where the game began.
    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    pub fn pace(&self) -> Pace {
        self.metronome.pace
    }

    pub fn chart(&self) -> &[Sample] {
        &self.chart.samples
    }

    pub fn match_id(&self) -> &str {
        &self.match_id
    }

    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    pub fn is_rated(&self) -> bool {
        self.rated
    }

    pub fn is_revealed(&self) -> bool {
        self.revealed
    }

    pub fn is_thinking(&self) -> bool {
        self.thinker.is_thinking() || self.offer.is_some()
    }

    /// Counts the changes to the game itself.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Counts the changes to the position on display, so that a front can cache what it derives.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub fn fault(&self) -> Option<&PlayError> {
        self.fault.as_ref()
    }

    /// Stops the game for a fault that a front has met in the rules.
    pub fn report(&mut self, fault: Diagnostic) {
        self.fault = Some(fault.into());
    }

    /// What failed would only fail again, so nothing then plays itself until a person acts.
    pub fn take_fault(&mut self) -> Option<PlayError> {
        self.metronome.pace.paused |= self.fault.is_some();
        self.fault.take()
    }

    /// The seat to move, unless the game is over.
    pub fn turn(&self) -> Option<Seat> {
        self.timeline.live.turn()
    }

    /// The person whose move it is, if the screen is theirs and shows the game as it stands.
    pub fn person_to_move(&self) -> Option<Seat> {
        let is_ready = self.awaited().is_none() && self.timeline.review.is_none();
        self.turn().filter(|&seat| is_ready && self.seating.people().contains(&seat))
    }

    /// The person who must be given the screen before the game can go on.
    pub fn awaited(&self) -> Option<Seat> {
        self.turn().filter(|&seat| self.timeline.review.is_none() && self.seating.awaits(seat))
    }

    /// Whether the boards must be hidden, because the screen is changing hands.
    pub fn is_covered(&self) -> bool {
        self.awaited().is_some() && !self.seating.is_held()
    }

    /// Whether moves follow each other with no person's doing, so that they can be paused and paced.
    pub fn has_pace(&self) -> bool {
        let is_real_time = self.game().rules().look.real_time.is_some();
        is_real_time || self.seating.humans().is_empty() || self.timeline.review.is_some()
    }

    /// Whether the game is changing by itself too fast for its moves to be shown one by one.
    pub fn is_running(&self) -> bool {
        let Pace { paused, per_second, flat_out } = self.pace();
        let is_agents_turn = self.turn().is_some_and(|seat| self.seating.agent(seat).is_some());
        let plays_itself = self.timeline.live.tick().is_some() || is_agents_turn || self.timeline.review.is_some();
        let is_fast = self.game().rules().look.real_time.is_some() || (self.has_pace() && (flat_out || per_second > 4));
        plays_itself && is_fast && !paused && self.fault.is_none() && !self.lacks_a_guest
    }

    /// What whoever has the screen may know.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// What a seat at this screen may know, or with `None` a spectator. A finished game has no secrets.
    pub fn snapshot_for(&mut self, viewer: Option<Seat>) -> Snapshot {
        let (sight, is_over) = (Sight::of(viewer), self.turn().is_none());
        let mut snapshot = Snapshot::without_log(self.timeline.displayed(), sight);
        snapshot.log = self.recent_log(sight);
        if is_over || (self.revealed && viewer == self.seating.viewer()) {
            snapshot.shown.clone_from(self.timeline.displayed().state());
        }
        let live = &self.timeline.live;
        snapshot.lines = self.timeline.scoresheet.lines(live, viewer);
        snapshot.fault = snapshot.fault.take().or_else(|| self.timeline.scoresheet.fault.clone());
        if is_over {
            snapshot.record = Arc::new(live.events().to_vec());
        } else if self.timeline.review.is_some() {
            snapshot.record = live.view(viewer).shared_events();
        }
        if self.timeline.review.is_some() || live.turn().is_some_and(|seat| !self.seating.people().contains(&seat)) {
            snapshot.legal = Vec::new();
        }
        let hint = self.hint.filter(|_| sight.may_know_moves(live));
        Snapshot {
            turn: live.turn(),
            outcome: live.state().outcome(),
            is_cycling: live.is_cycling(),
            hint,
            hint_label: hint.and_then(|mv| self.label_at(live.events().len(), mv)),
            clocks: self.clock.times,
            ..snapshot
        }
    }

    /// What a move would be called after this many events, unless that is just its name.
    pub fn label_at(&self, events: usize, mv: Move) -> Option<String> {
        let past = self.game().has_labels().then(|| self.timeline.live.as_of(events).ok())??;
        let viewer = if self.turn().is_none() { past.turn() } else { self.seating.viewer() };
        past.runner().label(&past.view(viewer), past.legal_moves(), mv).ok()?
    }

    /// The game as it stands, for everyone at the table to read once they have left it.
    pub fn parting_snapshot(&mut self) -> Snapshot {
        let sight = Sight::for_people(&self.timeline.live, &self.seating.humans());
        let sight =
            if matches!(sight, Sight::Seat(seat) if self.seating.is_guest(seat)) { Sight::Spectator } else { sight };
        Snapshot { log: self.whole_log(sight), ..Snapshot::without_log(&mut self.timeline.live, sight) }
    }

    /// The whole position, for a designer to edit. The game's result then no longer counts.
    pub fn lay_open(&mut self) -> State {
        self.unrate();
        self.timeline.live.state().clone()
    }

    /// The game with all its secrets, for tests and benchmarks. No front may call this.
    pub fn true_contest(&self) -> &Contest {
        &self.timeline.live
    }

    /// A person has had help, so the result will not count.
    pub(super) fn unrate(&mut self) {
        if std::mem::take(&mut self.rated) {
            self.version += 1;
        }
    }

    /// Plays an event. The caller must then say that the game has [changed](Session::changed).
    pub(super) fn commit(&mut self, event: Event) {
        let is_tick = self.timeline.live.tick().map(Deed::Move) == Some(event.deed);
        let played = self.timeline.enact(event);
        let live = &mut self.timeline.live;
        self.news.extend(live.take_printed().into_iter().map(News::Printed));
        if let Err(fault) = played {
            self.fault = Some(fault);
            return;
        }
        self.poll.take_if(|_| !is_tick);
        // A clock that has lost the game stays as it ran out.
        let is_timeout = event.deed == Deed::Timeout;
        let begins_turn = live.turn() != Some(event.seat) || self.seating.is_solo() || is_timeout;
        if begins_turn && !(is_timeout && live.turn().is_none()) {
            self.clock.begin_turn();
        }
        if begins_turn && live.turn().is_some() {
            self.clock.add_increment(event.seat);
        }
        let number = live.events().len();
        self.news.extend(live.last_line(self.seating.lone_person()).map(|line| News::Moved { number, line, is_tick }));
        self.news.extend(live.state().outcome().map(News::Ended));
    }

    /// The game itself is different, so whatever was being thought about it is void.
    pub(super) fn changed(&mut self) {
        self.thinker.stop_moving();
        self.moved_on();
    }

    /// As [`Session::changed`], but an agent that is thinking about the new position goes on.
    pub(super) fn moved_on(&mut self) {
        self.thinker.stop_hinting();
        self.hint = None;
        self.offer = None;
        self.version += 1;
        self.refresh();
    }

    pub(super) fn refresh(&mut self) {
        self.revision += 1;
        self.snapshot = self.snapshot_for(self.seating.viewer());
        if let Some(fault) = self.snapshot.fault.clone() {
            self.note_display_fault(fault);
        }
        self.news.extend(self.timeline.displayed().take_printed().into_iter().map(News::Printed));
        self.chart.forget_after(self.timeline.live.state().ply());
        self.chart.note(self.snapshot.shown.ply(), &self.snapshot.readings);
    }
}
