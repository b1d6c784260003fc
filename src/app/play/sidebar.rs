//! The panel beside the boards: the clocks, the players, the pace, the moves and the buttons.

use egui::{
    Align, Align2, Button, ComboBox, Context, FontId, Frame, Key, Label, Layout, Margin, RichText, ScrollArea, Sense,
    Ui, vec2,
};

use super::commands::{BUTTONS, Command};
use super::hud;
use crate::app::draw::layout::sidebar_width;
use crate::app::env::Env;
use crate::app::style::{bold, ink, mix};
use crate::app::table::Table;
use crate::app::widgets::{keyed_button, muted, paint_seat, seat_dot};
use crate::ruleset::{RealTime, Seat};
use crate::search::{Blueprint, HUMAN};

const ROW: f32 = 20.0;

pub fn show(context: &Context, table: &mut Table, can_flip: bool, env: &Env) -> Option<Command> {
    let (game, theme, mut command) = (table.game().clone(), &env.theme, None);
    let rules = game.rules();
    let frame = Frame::NONE.fill(ink(theme.panel)).inner_margin(Margin::same(12));
    let panel = egui::SidePanel::right("sidebar").exact_width(sidebar_width(context.screen_rect().size()));
    panel.resizable(false).frame(frame).show(context, |ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        egui::TopBottomPanel::bottom("buttons").frame(Frame::NONE).show_separator_line(false).show_inside(ui, |ui| {
            ui.add_space(6.0);
            command = buttons(ui, table, can_flip, env);
        });
        ScrollArea::vertical().id_salt("sidebar").auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            let room = ui.available_height();
            ui.add(Label::new(RichText::new(env.words.of(rules).name()).font(bold(18.0))).truncate());
            hud::clocks(ui, table, env);
            rules.seats().for_each(|seat| player(ui, table, seat, env));
            ui.scope(|ui| {
                table.readings.iter().filter(|it| it.seat.is_none()).for_each(|it| hud::reading(ui, table, it, env))
            });
            let secrets = env.words.say(if table.is_revealed() { "hide-secrets" } else { "reveal-secrets" });
            if Command::Secrets.is_possible(table)
                && table.contest().turn().is_some()
                && keyed_button(ui, secrets, Key::D)
            {
                command = Some(Command::Secrets);
            }
            hud::chart(ui, table, theme);
            if table.has_pace() && (table.contest().turn().is_some() || table.is_reviewing()) {
                pace(ui, table, env);
            }
            if !table.opening.rated && !table.people().is_empty() {
                ui.label(muted(env.words.say("unrated"), theme).size(12.0));
            }
            command = command.or(moves(ui, table, room - ui.min_rect().height(), env));
        });
    });
    command
}

fn buttons(ui: &mut Ui, table: &Table, can_flip: bool, env: &Env) -> Option<Command> {
    let (size, mut chosen) = (vec2((ui.available_width() - 10.0) / 3.0, 28.0), None);
    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    ui.spacing_mut().interact_size.y = size.y;
    for row in BUTTONS.chunks(3) {
        ui.horizontal(|ui| {
            for &(command, name, key) in row {
                let button = Button::new(RichText::new(env.words.say(name)).size(13.0)).truncate();
                let is_possible = command.is_possible(table) && (command != Command::Flip || can_flip);
                if ui
                    .add_enabled_ui(is_possible, |ui| ui.add_sized(size, button).on_hover_text(key.name()))
                    .inner
                    .clicked()
                {
                    chosen = Some(command);
                }
            }
        });
    }
    chosen
}

fn player(ui: &mut Ui, table: &mut Table, seat: Seat, env: &Env) {
    let (game, theme) = (table.game().clone(), &env.theme);
    let (rules, to_move) = (game.rules(), table.displayed().turn() == Some(seat));
    let edge = (1.5, ink(if to_move { theme.accent } else { theme.control }));
    Frame::NONE.stroke(edge).corner_radius(8).inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (26.0, vec2(7.0, 3.0));
        ui.horizontal(|ui| {
            seat_dot(ui, rules, seat, theme);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                choose_player(ui, table, seat, env);
                let name = Label::new(RichText::new(env.words.of(rules).seat(seat)).font(bold(14.0))).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            });
        });
        table.readings.iter().filter(|it| it.seat == Some(seat)).for_each(|it| hud::reading(ui, table, it, env));
    });
}

fn choose_player(ui: &mut Ui, table: &mut Table, seat: Seat, env: &Env) {
    let (game, Some(player)) = (table.game().clone(), table.chair(seat).cloned()) else { return };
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
                        Ok(agent) => table.seat_player(seat, agent, env.person_name(table.people().len())),
                        Err(error) => table.fault = Some(error.to_string()),
                    }
                }
            }
        });
    });
}

fn pace(ui: &mut Ui, table: &mut Table, env: &Env) {
    let (words, rules) = (&env.words, table.game().rules());
    let unit = rules
        .look
        .real_time
        .as_ref()
        .map_or_else(|| words.say("clock-move").to_lowercase(), |it| words.of(rules).phrase(&it.unit));
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (22.0, vec2(8.0, 4.0));
        ui.style_mut().override_font_id = Some(FontId::proportional(13.0));
        let label = ui.label(muted(
            words.fill("pace", [("count", table.pace.per_second.into()), ("unit", unit.into())]),
            &env.theme,
        ));
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 100.0;
            let slider = egui::Slider::new(&mut table.pace.per_second, 1..=RealTime::MAX_SPEED).show_value(false);
            ui.add_enabled(!table.pace.flat_out, slider).labelled_by(label.id);
            ui.checkbox(&mut table.pace.flat_out, words.say("flat-out"));
        });
        ui.horizontal(|ui| {
            table.pace.paused ^=
                keyed_button(ui, words.say(if table.pace.paused { "run" } else { "pause" }), Key::Space);
            if keyed_button(ui, words.say("step"), Key::S) {
                table.step();
            }
        });
    });
}

/// The record, where a click shows an earlier position.
fn moves(ui: &mut Ui, table: &Table, room: f32, env: &Env) -> Option<Command> {
    let (model, theme, events, at) =
        (table.game().model(), &env.theme, table.contest().events(), table.displayed().events().len());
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
    let (first, words) = (table.view.seen().ply().saturating_sub(at as u64), env.words.of(&model.rules));
    let height = room - 36.0;
    if height < 2.0 * ROW {
        return wanted.map(Command::LookAt);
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
                (table.seen(events[index]), if index + 1 == at { 0.22 } else { 0.1 * f32::from(response.hovered()) });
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
    wanted.map(Command::LookAt)
}
