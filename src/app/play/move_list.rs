//! The record beside the boards: a row for each round and a column for each side. A click shows an earlier position.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Button, FontId, Rect, ScrollArea, Sense, Ui, vec2};

use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::{name_button, paint_seat};
use crate::scene::mix;
use crate::session::{Session, Turn, Turns};
use crate::state::Deed;
use crate::words::GameWords;

pub const ROW: f32 = 21.0;
/// The width of the rounds' numbers.
const NUMBERS: f32 = 38.0;
/// Of a longer turn, only the start is written.
const MAX_EVENTS: usize = 24;

#[derive(Default)]
pub struct MoveList {
    turns: Turns,
    /// The model that the turns are of.
    serial: u64,
    /// The round on display and the list's height, when it last followed them.
    followed: Option<(usize, usize, u32)>,
}

/// The buttons that step through the record. Returns how many events the person wants to see the position after.
pub fn stepper(ui: &mut Ui, session: &Session) -> Option<usize> {
    let (at, all) = (session.snapshot().shown_events(), session.snapshot().record.len());
    let size = vec2((ui.available_width() - 15.0) / 4.0, 24.0);
    ui.spacing_mut().interact_size.y = size.y;
    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    let steps = [("|◂", 0), ("◂", at.saturating_sub(1)), ("▸", all.min(at + 1)), ("▸|", all)];
    let is_pressed = |ui: &mut Ui, (sign, to): (&str, usize)| {
        ui.add_enabled_ui(to != at, |ui| ui.add_sized(size, Button::new(sign))).inner.clicked()
    };
    ui.horizontal(|ui| steps.into_iter().filter(|&step| is_pressed(ui, step)).last().map(|(_, to)| to)).inner
}

/// Each of a turn's moves, with those that are alike counted.
fn text_of(turn: &Turn, session: &Session, words: &GameWords<'_>) -> String {
    let (model, snapshot) = (session.game().model(), session.snapshot());
    let name = |index: usize, deed: Deed, times: usize| {
        let name = words.deed(model, deed, snapshot.lines.get(index).and_then(|line| line.label.as_deref()));
        if times == 1 { name } else { format!("{name} × {times}") }
    };
    let (mut index, events) = (turn.events.start, &snapshot.record[turn.events.clone()]);
    if turn.is_wait {
        return name(index, events[0].deed, events.len());
    }
    let (mut names, mut reached): (Vec<String>, _) = (Vec::new(), None);
    for run in events[..events.len().min(MAX_EVENTS)].chunk_by(|one, next| one.deed == next.deed) {
        let text = name(index, run[0].deed, run.len());
        // A piece that goes on from where it stopped is not named again: `c3e5 e5g7` is `c3e5g7`.
        let rest = reached.and_then(|cell| text.strip_prefix(&model.board().name(cell)));
        let mv = if let Deed::Move(mv) = run[0].deed { Some(mv) } else { None };
        match (names.last_mut(), rest.filter(|_| mv.and_then(|mv| mv.from()) == reached)) {
            (Some(last), Some(rest)) => last.push_str(rest),
            _ => names.push(text.clone()),
        }
        reached = mv.and_then(|mv| mv.from().and(mv.to())).filter(|&cell| text.ends_with(&model.board().name(cell)));
        index += run.len();
    }
    names.extend((events.len() > MAX_EVENTS).then(|| "…".to_owned()));
    names.join(" ")
}

impl MoveList {
    pub fn catch_up(&mut self, session: &Session) {
        let model = session.game().model();
        if std::mem::replace(&mut self.serial, model.serial) != model.serial {
            self.turns = Turns::default();
        }
        self.turns.catch_up(model, &session.snapshot().record);
    }

    /// The rounds that were played before the position that the game began from.
    fn earlier_rounds(session: &Session) -> usize {
        let snapshot = session.snapshot();
        (snapshot.view.seen().ply() as usize).saturating_sub(snapshot.shown_events()) / session.game().traits().movers
    }

    /// The number of the round that the position on display is in, from 1.
    pub fn round(&self, session: &Session) -> usize {
        let (snapshot, at) = (session.snapshot(), session.snapshot().shown_events());
        let last = at.checked_sub(1).map(|index| snapshot.record[index].seat);
        let has_come_round = last.zip(snapshot.shown_turn()).is_some_and(|(last, next)| next < last);
        Self::earlier_rounds(session) + self.turns.round_of(at) + usize::from(has_come_round) + 1
    }

    /// Returns how many events the person wants to see the position after.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, height: f32, env: &Env) -> Option<usize> {
        let (rounds, at) = (self.turns.rounds.len(), self.turns.round_of(session.snapshot().shown_events()));
        if height < ROW || session.is_covered() {
            return None;
        }
        let height = (height / ROW).floor() * ROW;
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt("moves").min_scrolled_height(0.0).max_height(height);
        let mut list = list.auto_shrink([false, true]).drag_to_scroll(false);
        // It follows the position and its own size, and otherwise stays where the person has scrolled it.
        let now = Some((at, rounds, height as u32));
        if std::mem::replace(&mut self.followed, now) != now {
            let top = at.saturating_sub((height / ROW / 2.0) as usize) as f32 * ROW;
            list = list.vertical_scroll_offset(top.min(rounds as f32 * ROW - height).max(0.0));
        }
        let shown = list
            .show_rows(ui, ROW, rounds, |ui, rows| rows.filter_map(|index| self.row(ui, index, session, env)).last());
        shown.inner
    }

    fn row(&self, ui: &mut Ui, index: usize, session: &Session, env: &Env) -> Option<usize> {
        let (model, theme, words) = (session.game().model(), &env.theme, env.words.of(session.game().rules()));
        let (movers, at) = (model.turns.movers(), session.snapshot().shown_events());
        let columns = if movers.len() <= Turns::MAX_COLUMNS { movers.len() } else { 1 };
        let font = FontId::proportional(if columns > 2 { 12.0 } else { 14.0 });
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let (number, corner) =
            (Self::earlier_rounds(session) + index + 1, row.left_center() + vec2(NUMBERS - 6.0, 0.0));
        ui.painter().text(
            corner,
            Align2::RIGHT_CENTER,
            format!("{number}."),
            FontId::proportional(12.0),
            ink(theme.muted),
        );
        let (width, mut wanted) = ((row.width() - NUMBERS) / columns as f32, None);
        for turn in self.turns.rounds.get(index).iter().flat_map(|round| &round.turns) {
            // A move made since the list caught up has not changed the turns before it, but an undo may have.
            if turn.events.end > session.snapshot().record.len() {
                break;
            }
            let column = movers.iter().position(|&seat| seat == turn.seat).unwrap_or(0).min(columns - 1);
            let cell = Rect::from_min_size(row.min + vec2(NUMBERS + column as f32 * width, 0.0), vec2(width, ROW));
            let button = ui.interact(cell, ui.id().with(turn.events.start), Sense::CLICK);
            let is_shown = turn.events.start < at && at <= turn.events.end;
            let lit = if is_shown { 0.22 } else { 0.1 * f32::from(button.hovered()) };
            ui.painter().rect_filled(cell, 4.0, ink(mix(theme.panel, theme.accent, lit)));
            let has_dot = movers.len() > 1 && columns <= 2;
            if has_dot {
                paint_seat(ui, &model.rules, turn.seat, theme, cell.left_center() + vec2(9.0, 0.0), 4.0);
            }
            let (text, indent) = (text_of(turn, session, &words), if has_dot { 18.0 } else { 4.0 });
            let mut job = LayoutJob::simple_singleline(text.clone(), font.clone(), ink(theme.text));
            job.wrap = TextWrapping::truncate_at_width(width - indent);
            let line = ui.painter().layout_job(job);
            name_button(&button, &text);
            let button = if line.elided { button.on_hover_text(text) } else { button };
            ui.painter().galley(cell.left_center() + vec2(indent, -line.size().y / 2.0), line, ink(theme.text));
            wanted = wanted.or(button.clicked().then_some(turn.events.end));
        }
        wanted
    }
}
