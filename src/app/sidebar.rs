//! The panel beside the boards: the players, the counters, the clock of real time, and the moves.

use egui::{Align, ComboBox, Context, Frame, Key, Layout, Margin, RichText, ScrollArea, Sense, Ui, vec2};
use egui_plot::{Line, Plot, PlotPoints};

use super::layout::SIDEBAR;
use super::play::{capitalised, keyed_button};
use super::table::Table;
use super::theme::{Theme, bold, ink, mix, with_alpha};
use crate::game::Reading;
use crate::ruleset::{Color, RealTime, Seat};
use crate::search::{Blueprint, HUMAN};

/// Returns whether the person wants to go back to the picker.
pub fn show(context: &Context, table: &mut Table, theme: &Theme) -> bool {
    let (game, mut leaves) = (table.game().clone(), false);
    let rules = game.rules();
    let frame = Frame::NONE.fill(ink(theme.panel)).inner_margin(Margin::same(16));
    egui::SidePanel::right("sidebar").exact_width(SIDEBAR).resizable(false).frame(frame).show(context, |ui| {
        egui::TopBottomPanel::bottom("leave").frame(Frame::NONE).show_separator_line(false).show_inside(ui, |ui| {
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                leaves = ui.button("‹ Games").clicked();
                if ui.button("Restart").clicked() {
                    table.restart();
                }
            });
        });
        ScrollArea::vertical().id_salt("sidebar").auto_shrink(false).show(ui, |ui| {
            let room = ui.available_height();
            ui.heading(&rules.name);
            ui.label(RichText::new(format!("{} {}", rules.about, rules.credit)).size(13.0).color(ink(theme.muted)));
            ui.add_space(4.0);
            rules.seats().for_each(|seat| player(ui, table, seat, theme));
            table.readings.iter().filter(|it| it.seat.is_none()).for_each(|it| reading(ui, table, it, theme));
            if rules.look.reveal && rules.has_secrets() && table.people().len() < 2 {
                table.revealed ^= keyed_button(
                    ui,
                    if table.revealed { "Hide the secrets (D)" } else { "Reveal the secrets (D)" },
                    Key::D,
                );
            }
            chart(ui, table, theme);
            match &rules.look.real_time {
                Some(real_time) => pace(ui, table, real_time),
                None => moves(ui, table, room - ui.min_rect().height(), theme),
            }
        });
    });
    leaves
}

fn player(ui: &mut Ui, table: &mut Table, seat: Seat, theme: &Theme) {
    let game = table.game().clone();
    let (rules, to_move) = (game.rules(), table.contest().turn() == Some(seat));
    let edge = (1.5, ink(if to_move { theme.accent } else { theme.control }));
    Frame::NONE.stroke(edge).corner_radius(8).inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 30.0;
            let (dot, _) = ui.allocate_exact_size(vec2(16.0, 30.0), Sense::hover());
            ui.painter().circle(dot.center(), 7.5, ink(theme.seat_color(rules, seat)), (1.0, ink(theme.muted)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !rules.player(seat).passive {
                    choose_player(ui, table, seat);
                }
                let name = egui::Label::new(RichText::new(&rules.player(seat).name.text).font(bold(15.0))).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            });
        });
        table.readings.iter().filter(|it| it.seat == Some(seat)).for_each(|it| reading(ui, table, it, theme));
    });
}

fn choose_player(ui: &mut Ui, table: &mut Table, seat: Seat) {
    let title = |name: &str| if name == HUMAN { "Person".to_owned() } else { capitalised(name) };
    let current = table.player(seat).map_or(HUMAN, Blueprint::name).to_owned();
    let short = current.split(':').next().unwrap_or_default();
    ComboBox::from_id_salt(seat).width(104.0).height(400.0).truncate().selected_text(title(short)).show_ui(ui, |ui| {
        for name in [HUMAN.to_owned()].into_iter().chain(Blueprint::menu(table.game())) {
            if ui.selectable_label(name == current, title(&name)).clicked() {
                match Blueprint::player(table.game(), &name) {
                    Ok(player) => table.seat_player(seat, player),
                    Err(error) => table.fault = Some(error.to_string()),
                }
            }
        }
    });
}

/// A counter's label and value, and a bar if it has a mark to be measured against.
fn reading(ui: &mut Ui, table: &Table, reading: &Reading, theme: &Theme) {
    let counter = &table.game().rules().look.counters[reading.counter];
    ui.horizontal(|ui| {
        ui.label(RichText::new(&counter.label).size(14.0).color(ink(theme.muted)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(reading.value.to_string()).font(bold(15.0)))
        });
    });
    let Some(mark) = counter.mark else {
        return;
    };
    let past = table.history.iter().flat_map(|it| &it.1).filter(|it| it.counter == reading.counter);
    let most = past.map(|it| it.value).chain([reading.value, mark, 1]).max().unwrap_or(1) as f32;
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let (track, painter) = (room.with_max_y(room.top() + 10.0), ui.painter());
    let x = |value: i64| egui::lerp(track.x_range(), (value as f32 / most).clamp(0.0, 1.0));
    let fill = if reading.value >= mark {
        mix(with_alpha(theme.legal, 255), theme.text, 0.15)
    } else {
        with_alpha(theme.illegal, 255)
    };
    painter.rect_filled(track, 4.0, ink(theme.background));
    painter.rect_filled(track.with_max_x(x(reading.value)), 4.0, ink(fill));
    painter.vline(x(mark), track.y_range().expand(3.0), (2.0, ink(theme.text)));
    let below =
        egui::pos2(x(mark).clamp(room.left() + 16.0, (room.right() - 16.0).max(room.left() + 16.0)), room.bottom());
    painter.text(
        below,
        egui::Align2::CENTER_BOTTOM,
        mark.to_string(),
        egui::FontId::proportional(12.0),
        ink(theme.muted),
    );
}

fn chart(ui: &mut Ui, table: &Table, theme: &Theme) {
    let rules = table.game().rules();
    let charted: Vec<(usize, Color)> = table
        .readings
        .iter()
        .enumerate()
        .filter(|it| rules.look.counters[it.1.counter].chart)
        .map(|(index, reading)| (index, reading.seat.map_or(theme.accent, |seat| theme.seat_color(rules, seat))))
        .collect();
    if charted.is_empty() {
        return;
    }
    let plot = Plot::new("counters")
        .height(130.0)
        .include_y(0.0)
        .include_y(10.0)
        .include_x(0.0)
        .include_x(20.0)
        .show_grid(false);
    plot.allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false).show_axes(false).show(
        ui,
        |plot| {
            for (index, color) in charted {
                let points: PlotPoints<'_> = table
                    .history
                    .iter()
                    .filter_map(|(ply, readings)| Some([*ply as f64, readings.get(index)?.value as f64]))
                    .collect();
                plot.line(Line::new("", points).color(ink(color)).width(1.8));
            }
        },
    );
}

fn pace(ui: &mut Ui, table: &mut Table, real_time: &RealTime) {
    ui.label(format!("{}s a second", capitalised(&real_time.unit)));
    ui.spacing_mut().slider_width = 190.0;
    ui.add_enabled(!table.pace.flat_out, egui::Slider::new(&mut table.pace.per_second, 1..=RealTime::MAX_SPEED));
    ui.checkbox(&mut table.pace.flat_out, "Flat out");
    ui.horizontal(|ui| {
        table.pace.paused ^=
            keyed_button(ui, if table.pace.paused { "Run (Space)" } else { "Pause (Space)" }, Key::Space);
        if keyed_button(ui, "Step (S)", Key::S) {
            table.step();
        }
    });
}

fn moves(ui: &mut Ui, table: &Table, room: f32, theme: &Theme) {
    const ROW: f32 = 18.0;
    ui.separator();
    let (model, events) = (table.game().model(), table.view.events());
    let first = table.view.seen().ply().saturating_sub(events.len() as u64);
    ui.spacing_mut().item_spacing.y = 2.0;
    let list = ScrollArea::vertical()
        .id_salt("moves")
        .max_height((room - 24.0).max(4.0 * ROW))
        .auto_shrink([false, true])
        .stick_to_bottom(true);
    list.show_rows(ui, ROW, events.len(), |ui, rows| {
        for index in rows {
            let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
            let (painter, font, at) =
                (ui.painter(), egui::FontId::proportional(14.0), |x| row.left_center() + vec2(x, 0.0));
            painter.text(
                at(34.0),
                egui::Align2::RIGHT_CENTER,
                format!("{}.", first + index as u64 + 1),
                font.clone(),
                ink(theme.muted),
            );
            painter.circle(
                at(50.0),
                5.0,
                ink(theme.seat_color(&model.rules, events[index].seat)),
                (1.0, ink(theme.muted)),
            );
            painter.text(
                at(66.0),
                egui::Align2::LEFT_CENTER,
                model.deed_name(events[index].deed),
                font,
                ink(theme.text),
            );
        }
    });
}
