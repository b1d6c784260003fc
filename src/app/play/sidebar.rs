//! The panel beside the boards: the clocks, the players, the pace, the moves and the buttons.

use egui::{
    Align, Align2, Button, ComboBox, Context, FontId, Frame, Key, Label, Layout, Margin, RichText, ScrollArea, Sense,
    Ui, vec2,
};

use super::controls::{BUTTONS, Control};
use super::hud;
use super::log::Log;
use crate::app::draw::layout::sidebar_width;
use crate::app::env::Env;
use crate::app::style::{bold, ink};
use crate::app::widgets::{keyed_button, muted, paint_seat, seat_dot};
use crate::ruleset::{Diagnostic, RealTime, Seat};
use crate::scene::mix;
use crate::search::{Blueprint, HUMAN};
use crate::session::{Command, Player, Session};

const ROW: f32 = 20.0;
/// The height of the buttons that step through the record.
const STEPPER: f32 = 36.0;
/// The log gets half of the room that is left, but all of it up to this.
const LEAST_LOG: f32 = 110.0;

pub fn show(context: &Context, session: &mut Session, log: &mut Log, can_flip: bool, env: &Env) -> Option<Control> {
    let (game, theme, mut control) = (session.game().clone(), &env.theme, None);
    let rules = game.rules();
    let frame = Frame::NONE.fill(ink(theme.panel)).inner_margin(Margin::same(12));
    let panel = egui::SidePanel::right("sidebar").exact_width(sidebar_width(context.screen_rect().size()));
    panel.resizable(false).frame(frame).show(context, |ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        egui::TopBottomPanel::bottom("buttons").frame(Frame::NONE).show_separator_line(false).show_inside(ui, |ui| {
            ui.add_space(6.0);
            control = buttons(ui, session, can_flip, env);
        });
        ScrollArea::vertical().id_salt("sidebar").auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            let room = ui.available_height();
            ui.add(Label::new(RichText::new(env.words.of(rules).name()).font(bold(18.0))).truncate());
            hud::clocks(ui, session, env);
            rules.seats().for_each(|seat| player(ui, session, seat, env));
            ui.scope(|ui| {
                session
                    .snapshot()
                    .readings
                    .iter()
                    .filter(|it| it.seat.is_none())
                    .for_each(|it| hud::reading(ui, session, it, env))
            });
            let secrets = env.words.say(if session.is_revealed() { "hide-secrets" } else { "reveal-secrets" });
            if Control::Secrets.is_possible(session) && session.turn().is_some() && keyed_button(ui, secrets, Key::D) {
                control = Some(Control::Secrets);
            }
            hud::chart(ui, session, theme);
            if session.has_pace() && (session.turn().is_some() || session.snapshot().is_review()) {
                pace(ui, session, env);
            }
            if !session.is_rated() && !session.seating().people().is_empty() {
                ui.label(muted(env.words.say("unrated"), theme).size(12.0));
            }
            let left = room - ui.min_rect().height();
            log.show(ui, session, (0.5 * (left - STEPPER)).max(LEAST_LOG).min(left - STEPPER).max(2.0 * ROW), env);
            control = control.or(moves(ui, session, room - ui.min_rect().height(), env));
        });
    });
    control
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

fn player(ui: &mut Ui, session: &mut Session, seat: Seat, env: &Env) {
    let (game, theme) = (session.game().clone(), &env.theme);
    let (rules, to_move) = (game.rules(), session.snapshot().shown_turn() == Some(seat));
    let edge = (1.5, ink(if to_move { theme.accent } else { theme.control }));
    Frame::NONE.stroke(edge).corner_radius(8).inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (26.0, vec2(7.0, 3.0));
        ui.horizontal(|ui| {
            seat_dot(ui, rules, seat, theme);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                choose_player(ui, session, seat, env);
                let name = Label::new(RichText::new(env.words.of(rules).seat(seat)).font(bold(14.0))).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            });
        });
        session
            .snapshot()
            .readings
            .iter()
            .filter(|it| it.seat == Some(seat))
            .for_each(|it| hud::reading(ui, session, it, env));
    });
}

fn choose_player(ui: &mut Ui, session: &mut Session, seat: Seat, env: &Env) {
    let (game, Some(player)) = (session.game().clone(), session.seating().player(seat).cloned()) else { return };
    let title = |name: &str| match name.split(':').next().unwrap_or(name) {
        HUMAN if player.name.is_empty() => env.words.say("person"),
        HUMAN => player.name.clone(),
        agent => env.words.of(game.rules()).label(agent),
    };
    let current = player.participant().agent;
    let width = 0.52 * ui.available_width();
    let list = ComboBox::from_id_salt(seat)
        .width(width)
        .height(400.0)
        .truncate()
        .selected_text(RichText::new(title(&current)).size(13.0));
    ui.allocate_ui_with_layout(vec2(width, 26.0), Layout::left_to_right(Align::Center), |ui| {
        list.show_ui(ui, |ui| {
            for name in [HUMAN.to_owned()].into_iter().chain(Blueprint::menu(&game)) {
                if ui.selectable_label(name == current, title(&name)).clicked() && name != current {
                    ui.memory_mut(|it| it.close_popup());
                    match Blueprint::player(&game, &name) {
                        Ok(agent) => {
                            let name = env.person_name(session.seating().people().len());
                            session.obey(Command::Seat(seat, Box::new(Player { agent, name })));
                        }
                        Err(error) => session.report(Diagnostic::new(error.to_string())),
                    }
                }
            }
        });
    });
}

fn pace(ui: &mut Ui, session: &mut Session, env: &Env) {
    let (words, rules) = (&env.words, session.game().rules());
    let unit = rules
        .look
        .real_time
        .as_ref()
        .map_or_else(|| words.say("clock-move").to_lowercase(), |it| words.of(rules).phrase(&it.unit));
    let mut pace = session.pace();
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (22.0, vec2(8.0, 4.0));
        ui.style_mut().override_font_id = Some(FontId::proportional(13.0));
        let label =
            ui.label(muted(words.fill("pace", [("count", pace.per_second.into()), ("unit", unit.into())]), &env.theme));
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

/// The record, where a click shows an earlier position.
fn moves(ui: &mut Ui, session: &Session, room: f32, env: &Env) -> Option<Control> {
    let (model, theme, events, at) =
        (session.game().model(), &env.theme, &session.snapshot().record, session.snapshot().shown_events());
    let mut wanted = None;
    ui.spacing_mut().interact_size.y = 24.0;
    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    ui.horizontal(|ui| {
        let size = vec2((ui.available_width() - 15.0) / 4.0, 24.0);
        for (text, to) in
            [("|◂", 0), ("◂", at.saturating_sub(1)), ("▸", events.len().min(at + 1)), ("▸|", events.len())]
        {
            wanted = wanted.or(ui
                .add_enabled_ui(to != at, |ui| ui.add_sized(size, Button::new(text)))
                .inner
                .clicked()
                .then_some(to));
        }
    });
    let (first, words) = (session.snapshot().view.seen().ply().saturating_sub(at as u64), env.words.of(&model.rules));
    let height = room - STEPPER;
    if height < 2.0 * ROW {
        return wanted.map(Control::LookAt);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = ScrollArea::vertical()
        .id_salt("moves")
        .min_scrolled_height(0.0)
        .max_height(height)
        .auto_shrink([false, true])
        .drag_to_scroll(false);
    // The list follows the position and its own size, and otherwise stays where the person has scrolled it.
    let now = Some((at, height as u32));
    if ui.data_mut(|it| std::mem::replace(it.get_temp_mut_or(egui::Id::new("listed"), None), now)) != now {
        list = list
            .vertical_scroll_offset((at as f32 * ROW - height / 2.0).min(events.len() as f32 * ROW - height).max(0.0));
    }
    list.show_rows(ui, ROW, events.len(), |ui, rows| {
        for index in rows {
            let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
            let (painter, font, place) =
                (ui.painter(), FontId::proportional(14.0), |x| row.left_center() + vec2(x, 0.0));
            let (event, lit) =
                (events[index], if index + 1 == at { 0.22 } else { 0.1 * f32::from(response.hovered()) });
            let name = words.deed(model, event.deed);
            painter.rect_filled(row, 4.0, ink(mix(theme.panel, theme.accent, lit)));
            painter.text(
                place(48.0),
                Align2::RIGHT_CENTER,
                format!("{}.", first + index as u64 + 1),
                font.clone(),
                ink(theme.muted),
            );
            paint_seat(ui, &model.rules, event.seat, theme, place(64.0), 6.0);
            painter.text(place(80.0), Align2::LEFT_CENTER, &name, font, ink(theme.text));
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
            wanted = wanted.or(response.clicked().then_some(index + 1));
        }
    });
    wanted.map(Control::LookAt)
}
