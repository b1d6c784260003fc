//! The panel beside the boards: the result or the clocks, the players, the pace, the log, the moves and the buttons.

use egui::{Button, Context, FontId, Frame, Key, Label, Margin, RichText, ScrollArea, Ui, vec2};

use super::controls::{BUTTONS, Control};
use super::move_list::{self, ROW};
use super::{Play, company, ending, hud, players};
use crate::app::draw::layout::sidebar_width;
use crate::app::env::Env;
use crate::app::style::{bold, ink};
use crate::app::widgets::{keyed_button, muted};
use crate::ruleset::RealTime;
use crate::session::{Command, Session};

/// The log gets half of the room that is left, but all of it up to this.
const LEAST_LOG: f32 = 84.0;

impl Play {
    pub(super) fn show_sidebar(&mut self, context: &Context, env: &mut Env) -> Option<Control> {
        let (frame, mut control) = (Frame::NONE.fill(ink(env.theme.panel)).inner_margin(Margin::same(12)), None);
        let panel = egui::SidePanel::right("sidebar").exact_width(sidebar_width(context.screen_rect().size()));
        self.move_list.catch_up(&self.session);
        panel.resizable(false).frame(frame).show(context, |ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
            egui::TopBottomPanel::bottom("buttons").frame(Frame::NONE).show_separator_line(false).show_inside(
                ui,
                |ui| {
                    ui.add_space(6.0);
                    control = move_list::stepper(ui, &self.session).map(Control::LookAt);
                    control = buttons(ui, &self.session, self.boards.can_flip, env).or(control);
                },
            );
            ScrollArea::vertical().id_salt("sidebar").auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
                let room = ui.available_height();
                control = self.show_standing(ui, env).or(control);
                let left = room - ui.min_rect().height() - 6.0;
                self.log.show(ui, &self.session, (0.5 * left).max(LEAST_LOG).min(left - ROW).max(2.0 * ROW), env);
                let left = room - ui.min_rect().height() - 6.0;
                control = self.move_list.show(ui, &self.session, left, env).map(Control::LookAt).or(control);
            });
        });
        control
    }

    /// All that stands above the log.
    fn show_standing(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Control> {
        let (game, (words, theme), mut control) = (self.session.game().clone(), env.look(), None);
        let (session, rules) = (&mut self.session, game.rules());
        let has_card = self.ending.as_ref().is_some_and(ending::Ending::has_appeared);
        if has_card {
            control = ending::card(ui, session, env);
        } else {
            ui.add(Label::new(RichText::new(words.of(rules).name()).font(bold(18.0))).truncate());
            if self.review.is_none() {
                hud::clocks(ui, session, self.move_list.round(session), env);
            }
        }
        for seat in rules.seats() {
            let is_away =
                session.seating().is_guest(seat) && self.host.as_ref().is_some_and(|host| host.pages(Some(seat)) == 0);
            players::card(ui, session, seat, is_away, env);
        }
        company::show_poll(ui, session, env);
        control = company::show_notes(ui, session, env).map(Control::LookAt).or(control);
        ui.scope(|ui| {
            for reading in session.snapshot().readings.iter().filter(|reading| reading.seat.is_none()) {
                hud::reading(ui, session, reading, env);
            }
        });
        let secrets = words.say(if session.is_revealed() { "hide-secrets" } else { "reveal-secrets" });
        if Control::Secrets.is_possible(session) && session.turn().is_some() && keyed_button(ui, secrets, Key::D) {
            control = Some(Control::Secrets);
        }
        if let Some(review) = self.review.as_mut().filter(|_| !has_card) {
            return review.show(ui, session, env).map(Control::LookAt);
        }
        hud::chart(ui, session, env);
        if session.has_pace() && (session.turn().is_some() || session.snapshot().is_review()) {
            pace(ui, session, env);
        }
        if !session.is_rated() && !session.seating().people().is_empty() && !has_card {
            ui.label(muted(words.say("unrated"), &theme).size(12.0));
        }
        control
    }
}

fn buttons(ui: &mut Ui, session: &Session, can_flip: bool, env: &Env) -> Option<Control> {
    let (size, mut chosen) = (vec2((ui.available_width() - 10.0) / 3.0, 28.0), None);
    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    ui.spacing_mut().interact_size.y = size.y;
    for row in BUTTONS.chunks(3) {
        ui.horizontal(|ui| {
            for &(control, name, key) in row {
                let button = Button::new(RichText::new(env.words.say(name)).size(13.0)).truncate();
                let is_possible = control.is_possible(session) && (control != Control::Flip || can_flip);
                if ui
                    .add_enabled_ui(is_possible, |ui| ui.add_sized(size, button).on_hover_text(key.name()))
                    .inner
                    .clicked()
                {
                    chosen = Some(control);
                }
            }
        });
    }
    chosen
}

fn pace(ui: &mut Ui, session: &mut Session, env: &Env) {
    let words = &env.words;
    let mut pace = session.pace();
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (22.0, vec2(8.0, 4.0));
        ui.style_mut().override_font_id = Some(FontId::proportional(13.0));
        let label = ui.label(muted(words.fill("pace", [("count", pace.per_second.into())]), &env.theme));
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 100.0;
            let slider = egui::Slider::new(&mut pace.per_second, 1..=RealTime::MAX_SPEED).show_value(false);
            ui.add_enabled(!pace.flat_out, slider).labelled_by(label.id);
            ui.checkbox(&mut pace.flat_out, words.say("flat-out"));
        });
        ui.horizontal(|ui| {
            pace.paused ^= keyed_button(ui, words.say(if pace.paused { "run" } else { "pause" }), Key::Space);
            session.obey(Command::SetPace(pace));
            if keyed_button(ui, words.say("step"), Key::S) {
                session.obey(Command::Step);
            }
        });
    });
}
