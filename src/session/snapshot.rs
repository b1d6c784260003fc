//! All that one viewer may know of a game.

use std::sync::Arc;

use crate::game::{Chronicle, Contest, Entry, Line, Link, Marked, Reader, Reading, TrayContents, TrayPiece};
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{Event, Move, Outcome, State, View};
use crate::store::Clocks;

/// How much of a game with secrets is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Whole,
    Seat(Seat),
    Spectator,
}

impl Sight {
    pub fn of(viewer: Option<Seat>) -> Self {
        viewer.map_or(Self::Spectator, Self::Seat)
    }

    /// For the people who play these seats. While their game can still go on, it keeps its secrets.
    pub fn for_people(contest: &Contest, people: &[Seat]) -> Self {
        match people {
            _ if contest.state().is_over() => Self::Whole,
            [] => Self::Whole,
            &[only] => Self::Seat(only),
            _ => Self::Spectator,
        }
    }

    pub fn reader(self) -> Reader {
        match self {
            Self::Whole => Reader::Omniscient,
            Self::Seat(seat) => Reader::Seat(seat),
            Self::Spectator => Reader::Spectator,
        }
    }

    /// In a game with secrets, another player's moves would tell what they know.
    pub(super) fn may_know_moves(self, contest: &Contest) -> bool {
        self == Self::Whole || Some(self) == contest.turn().map(Self::Seat) || !contest.game().traits().secrets
    }
}

/// Two games that a viewer cannot tell apart give them equal snapshots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The position on display, which in a review is an earlier one.
    pub view: View,
    /// That position to draw: as the view has it, or whole if its secrets are laid open.
    pub shown: State,
    pub readings: Vec<Reading>,
    /// The ruleset's own line on what is going on there.
    pub status: String,
    pub marked: Vec<Marked>,
    pub links: Vec<Link>,
    pub trays: Vec<TrayContents>,
    /// The sentences that lead up to it. A session gives only the latest.
    pub log: Vec<Entry>,
    /// The first fault in the script that has left one of those short.
    pub fault: Option<Diagnostic>,
    /// The move that lets time pass there, in a real-time game.
    pub tick: Option<Move>,
    /// The seat to move in the game as it stands, unless it is over.
    pub turn: Option<Seat>,
    pub outcome: Option<Outcome>,
    /// Every event of the game, as the viewer saw it.
    pub record: Arc<Vec<Event>>,
    /// In a session, the labels and the captures of its first events, if the game shows any.
    pub lines: Arc<Vec<Line>>,
    /// A real-time game, left alone, has come back to a position that it was in.
    pub is_cycling: bool,
    /// Empty unless the viewer may know them. In a session, also unless a person can play one now.
    pub legal: Vec<Move>,
    pub hint: Option<Move>,
    /// What the hint is called, unless that is just its name.
    pub hint_label: Option<String>,
    pub clocks: Clocks,
}

impl Snapshot {
    /// Of a game as it stands, with no table round it.
    pub fn of(contest: &mut Contest, sight: Sight) -> Self {
        let (log, fault) = Chronicle::whole(contest, sight.reader());
        let snapshot = Self::without_log(contest, sight);
        Self { log, fault: snapshot.fault.clone().or(fault), ..snapshot }
    }

    pub(super) fn without_log(contest: &mut Contest, sight: Sight) -> Self {
        let view = contest.view(match sight {
            Sight::Whole => contest.turn(),
            Sight::Seat(seat) => Some(seat),
            Sight::Spectator => None,
        });
        let readings = if sight == Sight::Whole && contest.game().rules().fog.is_some() {
            // Whoever sees every piece counts every piece.
            contest.runner().readings(&mut contest.state().clone(), contest.state().turn())
        } else {
            contest.readings(&view)
        };
        let (status, marked) = (contest.status(&view), contest.marks(&view));
        let (links, trays) = (contest.links(&view), contest.trays(&view));
        let faults = [readings.as_ref().err(), status.as_ref().err(), marked.as_ref().err()];
        let fault = faults.into_iter().chain([links.as_ref().err(), trays.as_ref().err()]).flatten().next().cloned();
        Self {
            links: links.unwrap_or_default(),
            trays: trays.unwrap_or_default(),
            lines: Arc::default(),
            shown: if sight == Sight::Whole { contest.state() } else { view.seen() }.clone(),
            readings: readings.unwrap_or_default(),
            status: status.unwrap_or_default(),
            marked: marked.unwrap_or_default(),
            log: Vec::new(),
            fault,
            tick: contest.tick(),
            turn: contest.turn(),
            outcome: contest.state().outcome(),
            record: view.shared_events(),
            is_cycling: contest.is_cycling(),
            legal: if sight.may_know_moves(contest) { contest.legal_moves().to_vec() } else { Vec::new() },
            hint: None,
            hint_label: None,
            clocks: Clocks::default(),
            view,
        }
    }

    /// How many events led to the position on display.
    pub fn shown_events(&self) -> usize {
        self.view.events().len()
    }

    /// The seat to move in the position on display, unless the game is over there.
    pub fn shown_turn(&self) -> Option<Seat> {
        (!self.shown.is_over()).then(|| self.shown.turn())
    }

    pub fn is_review(&self) -> bool {
        self.shown_events() < self.record.len()
    }

    /// What a seat had taken by the position on display, kind by kind.
    pub fn captured(&self, seat: Seat) -> Vec<TrayPiece> {
        let own = self.lines.iter().take(self.shown_events()).filter(|line| line.seat == seat);
        let mut pieces: Vec<TrayPiece> =
            own.flat_map(|line| &line.taken).map(|&piece| TrayPiece { piece, length: 1 }).collect();
        pieces.sort_by_key(|taken| (taken.piece.owner, taken.piece.kind.index()));
        pieces
    }

    /// The seat whose side of the table the panels are seen from.
    pub fn side(&self) -> Seat {
        self.view.viewer().unwrap_or(Seat::FIRST)
    }
}
