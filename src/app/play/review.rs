//! The graph of a finished game, and the move that lost it.

use egui::{Align2, FontId, Pos2, ProgressBar, RichText, Sense, Shape, Ui, pos2, vec2};

use super::header::name_of;
use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::{muted, name_button, warning};
use crate::ruleset::{Seat, without_source};
use crate::scene::with_alpha;
use crate::search::{Appraisal, Blunder};
use crate::session::{Review, Session};
use crate::state::{Deed, Ending, Move};

/// The move that lost the game, with what the better one is called.
struct Finding {
    blunder: Blunder,
    better_label: Option<String>,
}

pub struct ReviewPanel {
    review: Review,
    /// The version of the session that it is about.
    version: u64,
    /// It is looked for once, when the review is done.
    finding: Option<Option<Finding>>,
}

/// The only person if they have lost, or else the first player who has.
fn loser(session: &Session) -> Option<Seat> {
    let Ending::Won(winners) = session.snapshot().outcome?.ending else { return None };
    let seats = session.seating().lone_person().into_iter().chain(session.game().rules().moving_seats());
    seats.into_iter().find(|&seat| !winners.contains(seat))
}

impl ReviewPanel {
    pub fn begin(session: &Session) -> Option<Self> {
        Some(Self { review: session.begin_review()?, version: session.version(), finding: None })
    }

    pub fn is_of(&self, session: &Session) -> bool {
        self.version == session.version()
    }

    /// The better move, if the position on display is the one in which the game was lost.
    pub fn better_move(&self, session: &Session) -> Option<Move> {
        let Finding { blunder, .. } = self.finding.as_ref()?.as_ref()?;
        (session.snapshot().shown_events() == blunder.before.events).then_some(blunder.better)
    }

    /// Returns how many events the person wants to see the position after.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, env: &mut Env) -> Option<usize> {
        let ((words, theme), done) = (env.look(), self.review.progress());
        let appraisal = match self.review.result() {
            Some(Ok(appraisal)) => appraisal,
            Some(Err(fault)) => {
                ui.label(warning(without_source(&fault.to_string()), &theme));
                return None;
            }
            None => {
                ui.label(muted(words.say("reviewing-now"), &theme));
                ui.add(ProgressBar::new(done).desired_height(6.0).fill(ink(theme.accent)));
                return None;
            }
        };
        let finding = self.finding.get_or_insert_with(|| {
            let blunder = appraisal.losing_move(loser(session)?)?;
            Some(Finding { blunder, better_label: session.label_at(blunder.before.events, blunder.better) })
        });
        let first = session.game().model().turns.first();
        let seat = session.seating().lone_person().or(loser(session)).unwrap_or(first);
        let title = words.fill("chances-of", [("name", name_of(session, &words, seat).into())]);
        let turning_point = finding.as_ref().map(|finding| finding.blunder.before.events);
        let wanted = Graph { appraisal, seat, title, turning_point }.show(ui, session, env);
        let Some(finding) = finding else {
            if loser(session).is_some() {
                ui.label(muted(words.say("no-losing-move"), &theme));
            }
            return wanted;
        };
        let button = egui::Button::new(RichText::new(finding.sentence(session, env)).size(13.0)).wrap();
        let is_pressed = ui.add(button.min_size(vec2(ui.available_width(), 0.0))).clicked();
        wanted.or(turning_point.filter(|_| is_pressed))
    }
}

impl Finding {
    fn sentence(&self, session: &Session, env: &Env) -> String {
        let (Blunder { before, better, .. }, snapshot) = (self.blunder, session.snapshot());
        let (model, words) = (session.game().model(), env.words.of(session.game().rules()));
        let label = snapshot.lines.get(before.events).and_then(|line| line.label.as_deref());
        let played = snapshot.record.get(before.events).map(|event| words.deed(model, event.deed, label));
        let better = words.deed(model, Deed::Move(better), self.better_label.as_deref());
        // Luck may have had its share in what followed.
        let message = if session.game().traits().is_certain() { "losing-move" } else { "turning-point" };
        let name = name_of(session, &env.words, before.seat);
        env.words.fill(
            message,
            [("name", name.into()), ("played", played.unwrap_or_default().into()), ("better", better.into())],
        )
    }
}

struct Graph<'a> {
    appraisal: &'a Appraisal,
    seat: Seat,
    title: String,
    turning_point: Option<usize>,
}

impl Graph<'_> {
    fn show(&self, ui: &mut Ui, session: &Session, env: &Env) -> Option<usize> {
        let (theme, snapshot) = (&env.theme, session.snapshot());
        let height = if ui.ctx().screen_rect().height() < 700.0 { 64.0 } else { 110.0 };
        ui.add(egui::Label::new(muted(&self.title, theme).size(12.0)).truncate());
        let (outer, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
        name_button(&response, &self.title);
        let (painter, rect, length) = (ui.painter(), outer.shrink(6.0), snapshot.record.len().max(1) as f32);
        let x = |events: usize| egui::lerp(rect.x_range(), events as f32 / length);
        let y = |chances: f32| egui::lerp(rect.y_range(), 1.0 - chances);
        painter.rect_filled(outer, 8.0, ink(theme.background));
        let moments = self.appraisal.of_seat(self.seat);
        let points: Vec<Pos2> = moments.map(|moment| pos2(x(moment.events), y(moment.chances))).collect();
        let (mut area, fill) = (egui::Mesh::default(), ink(with_alpha(theme.accent, 40)));
        for (index, point) in (0..).zip(&points) {
            area.colored_vertex(*point, fill);
            area.colored_vertex(pos2(point.x, rect.bottom()), fill);
            if index > 0 {
                area.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
                area.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
            }
        }
        painter.add(area);
        painter.hline(rect.x_range(), y(0.5), (1.0, ink(theme.control)));
        for (place, anchor, message) in
            [(rect.left_top(), Align2::LEFT_TOP, "winning"), (rect.left_bottom(), Align2::LEFT_BOTTOM, "losing")]
        {
            painter.text(place, anchor, env.words.say(message), FontId::proportional(11.0), ink(theme.text));
        }
        painter.vline(x(snapshot.shown_events()), rect.y_range(), (1.0, ink(theme.text)));
        let nearest = |at: f32| points.iter().min_by(|one, other| (one.x - at).abs().total_cmp(&(other.x - at).abs()));
        let spot = self.turning_point.and_then(|events| nearest(x(events))).copied();
        painter.add(Shape::line(points, (2.0, ink(theme.accent))));
        if let Some(spot) = spot {
            painter.circle(spot, 5.0, ink(with_alpha(theme.illegal, 255)), (1.5, ink(theme.text)));
        }
        let pointer = response.interact_pointer_pos()?;
        let wanted = ((pointer.x - rect.left()) / rect.width() * length).round().clamp(0.0, length) as usize;
        (wanted != snapshot.shown_events()).then_some(wanted)
    }
}
