//! All that a page shows beside the boards: whose turn it is, the players, the log, and what may be asked for.

use serde::Serialize;

use crate::game::{Reading, Teller, TrayPiece};
use crate::ruleset::{Color, RealTime, Seat};
use crate::scene::svg::{self, Gallery};
use crate::scene::{Sprite, Theme};
use crate::session::{Player, Proposal, Reloaded, Session, Snapshot};
use crate::state::Ending;
use crate::words::{GameWords, Words};

const MAX_PARAGRAPHS: usize = 40;

/// A change to the rules that guests are told of, and how many events there were by then.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Announcement {
    pub after: usize,
    /// The number of the first move that the new rules do not allow. Its name could be a secret.
    pub cut_at: Option<usize>,
}

impl Announcement {
    pub fn of(reloaded: &Reloaded, after: usize) -> Option<Self> {
        match reloaded {
            Reloaded::Whole => Some(Self { after, cut_at: None }),
            Reloaded::Cut { number, .. } => Some(Self { after, cut_at: Some(*number) }),
            Reloaded::Same | Reloaded::Broken(_) => None,
        }
    }

    pub fn text(self, words: &Words) -> String {
        self.cut_at.map_or_else(
            || words.say("reloaded"),
            |number| words.fill("page-reloaded-in-part", [("number", number.into())]),
        )
    }
}

#[derive(Serialize)]
struct Meter {
    label: String,
    value: i64,
    mark: Option<i64>,
}

#[derive(Serialize)]
struct Chair {
    seat: usize,
    side: String,
    color: Color,
    player: String,
    is_to_move: bool,
    /// Its team, that it is out, has chosen or is away.
    remarks: Vec<String>,
    meters: Vec<Meter>,
    /// Rows of pieces, each as SVG.
    trays: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct Paragraph {
    /// The event's.
    number: usize,
    color: Option<Color>,
    text: String,
}

#[derive(Serialize)]
struct Question {
    text: String,
    /// This page's guest has yet to answer.
    is_asked: bool,
}

#[derive(Serialize)]
struct Speed {
    paused: bool,
    speed: u32,
    most: u32,
}

#[derive(Serialize)]
pub struct Scoreboard {
    game: String,
    /// The page's own, from 1.
    seat: Option<usize>,
    name: String,
    title: String,
    detail: String,
    color: Option<Color>,
    is_own_turn: bool,
    is_over: bool,
    events: usize,
    chairs: Vec<Chair>,
    meters: Vec<Meter>,
    /// The newest first.
    log: Vec<Paragraph>,
    question: Option<Question>,
    may_propose: Vec<Proposal>,
    pace: Option<Speed>,
}

pub struct Scorer<'a> {
    pub session: &'a Session,
    pub snapshot: &'a Snapshot,
    pub words: &'a Words,
    pub names: GameWords<'a>,
    pub theme: &'a Theme,
    pub gallery: &'a Gallery,
    /// The guests who have no page open.
    pub away: &'a [Seat],
    pub announcements: &'a [Announcement],
}

impl Scorer<'_> {
    fn color(&self, seat: Seat) -> Color {
        self.theme.seat_color(self.session.game().rules(), seat)
    }

    fn name_of(&self, seat: Seat) -> String {
        self.names.occupant(self.session.seating(), seat)
    }

    pub fn score(&self) -> Scoreboard {
        let (session, snapshot, rules) = (self.session, self.snapshot, self.session.game().rules());
        let (own, (title, detail)) = (snapshot.view.viewer(), self.heading());
        let may_propose = |&proposal: &Proposal| own.is_some_and(|seat| session.may_propose(seat, proposal));
        let pace = Speed { paused: session.pace().paused, speed: session.pace().per_second, most: RealTime::MAX_SPEED };
        Scoreboard {
            game: self.names.name(),
            seat: own.map(Seat::number),
            name: own.and_then(|seat| session.seating().player(seat)).map(|it| it.name.clone()).unwrap_or_default(),
            title,
            detail,
            color: snapshot.turn.map(|seat| self.color(seat)),
            is_own_turn: own.is_some() && snapshot.turn == own,
            is_over: snapshot.turn.is_none(),
            events: snapshot.record.len(),
            chairs: rules.seats().map(|seat| self.chair(seat)).collect(),
            meters: self.meters(None),
            log: self.log(),
            question: self.question(),
            may_propose: Proposal::ALL.into_iter().filter(may_propose).collect(),
            pace: (rules.look.real_time.is_some() && own.is_some() && snapshot.turn.is_some()).then_some(pace),
        }
    }

    fn heading(&self) -> (String, String) {
        let (words, own) = (self.words, self.snapshot.view.viewer());
        if let Some(outcome) = self.snapshot.outcome {
            let (result, reason) = self.names.outcome(self.session.game().model(), outcome, |seat| self.name_of(seat));
            let own_result = own.filter(|_| matches!(outcome.ending, Ending::Won(_))).map(|seat| {
                let message = if outcome.winners().contains(seat) { "you-win" } else { "you-lose" };
                words.fill(message, [("named", 0.into())])
            });
            return (own_result.unwrap_or(result), reason);
        }
        let turn = self.snapshot.shown.turn();
        let title = match self.snapshot.tick {
            Some(_) => words.say(if self.session.is_running() { "running" } else { "paused" }),
            None => words.fill("to-move", [("name", self.name_of(turn).into())]),
        };
        let detail = match own {
            Some(seat) if seat == turn && self.snapshot.tick.is_none() => words.say("your-turn"),
            Some(seat) => words.fill("page-you-play", [("side", self.names.seat(seat).into())]),
            None => words.say("page-watching"),
        };
        (title, detail)
    }

    fn meters(&self, seat: Option<Seat>) -> Vec<Meter> {
        let meter = |reading: &Reading| {
            let declared = &self.session.game().rules().look.meters[reading.meter];
            Meter { label: self.names.label(&declared.label), value: reading.value, mark: declared.mark }
        };
        self.snapshot.readings.iter().filter(|reading| reading.seat == seat).map(meter).collect()
    }

    fn chair(&self, seat: Seat) -> Chair {
        let (model, snapshot) = (self.session.game().model(), self.snapshot);
        let icon = |&TrayPiece { piece, length }: &TrayPiece| {
            let cells = length.min(model.rules.look.art[piece.kind.index()].joined.len().min(8) as u32);
            svg::icon(
                if cells == 0 { Sprite::Piece(piece) } else { Sprite::Joined(piece, cells) },
                cells.max(1),
                self.gallery,
            )
        };
        let trays = snapshot.trays.iter().filter(|tray| tray.seat == seat).map(|tray| tray.pieces.clone());
        let trays = trays.chain([snapshot.captured(seat)]).filter(|pieces| !pieces.is_empty());
        let participant = self.session.seating().player(seat).map(Player::participant);
        let mut remarks = self.names.remarks(model, &snapshot.shown, seat);
        remarks.extend(self.away.contains(&seat).then(|| self.words.say("guest-away")));
        Chair {
            seat: seat.number(),
            side: self.names.seat(seat),
            color: self.color(seat),
            player: participant.map(|participant| self.words.participant(&participant)).unwrap_or_default(),
            is_to_move: snapshot.turn == Some(seat),
            remarks,
            meters: self.meters(Some(seat)),
            trays: trays.map(|pieces| pieces.iter().map(icon).collect()).collect(),
        }
    }

    fn log(&self) -> Vec<Paragraph> {
        let teller = Teller::new(self.session.game().model(), &self.words.language);
        let events = self.snapshot.log.chunk_by(|one, next| one.number == next.number).rev().take(MAX_PARAGRAPHS);
        let announced = |it: &Announcement| Paragraph { number: it.after, color: None, text: it.text(self.words) };
        let mut log: Vec<Paragraph> = self.announcements.iter().rev().map(announced).collect();
        for entries in events {
            let sentences: Vec<String> = entries.iter().map(|entry| teller.tell(&entry.sentence)).collect();
            let color = entries[0].seat.map(|seat| self.color(seat));
            log.push(Paragraph { number: entries[0].number, color, text: sentences.join(" ") });
        }
        log.sort_by_key(|paragraph| std::cmp::Reverse(paragraph.number));
        log.dedup_by(|one, other| (one.color, &one.text) == (other.color, &other.text));
        log.extend(log.is_empty().then(|| Paragraph { number: 0, color: None, text: self.names.about() }));
        log
    }

    fn question(&self) -> Option<Question> {
        let poll = self.session.poll()?;
        let is_asked = self.snapshot.view.viewer().is_some_and(|seat| poll.awaits(seat));
        Some(Question { text: self.names.poll(self.session.seating(), poll), is_asked })
    }
}
