//! The ruleset's meters and their chart, and the clocks.

use egui::{Align, Layout, RichText, Sense, Ui, vec2};
use egui_plot::{Line, Plot, PlotPoints};

use crate::app::env::Env;
use crate::app::style::{bold, ink};
use crate::app::widgets::{clock_text, muted};
use crate::game::Reading;
use crate::ruleset::Color;
use crate::scene::{GameColors, Theme, mix, with_alpha};
use crate::session::Session;

/// The last seconds of a turn, which are shown as a warning.
const URGENT_MS: u64 = 10_000;

/// The move's number, the turn's clock, which counts down if there is a limit, and the game's.
pub fn clocks(ui: &mut Ui, session: &Session, env: &Env) {
    let (clocks, theme, state) = (session.snapshot().clocks, &env.theme, session.snapshot().view.seen());
    let left = clocks.limit_seconds.map(|it| (1000 * u64::from(it)).saturating_sub(clocks.turn_ms));
    let is_urgent = left.is_some_and(|it| it < URGENT_MS) && session.turn().is_some();
    let figures = [
        ("clock-move", (state.ply() + u64::from(!state.is_over())).to_string(), false),
        (
            if left.is_some() { "clock-left" } else { "clock-turn" },
            clock_text(left.map_or(clocks.turn_ms / 1000, |it| it.div_ceil(1000))),
            is_urgent,
        ),
        ("clock-total", clock_text(clocks.total_ms / 1000), false),
    ];
    ui.columns(figures.len(), |columns| {
        for (ui, (name, figure, is_urgent)) in columns.iter_mut().zip(figures) {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(egui::Label::new(muted(env.words.say(name), theme).size(12.0)).extend());
                ui.add(
                    egui::Label::new(RichText::new(figure).font(bold(17.0)).color(ink(if is_urgent {
                        theme.warning()
                    } else {
                        theme.text
                    })))
                    .extend(),
                );
            });
        }
    });
}

/// A meter's label and value, and a bar if it has a mark to be measured against.
pub fn reading(ui: &mut Ui, session: &Session, reading: &Reading, env: &Env) {
    let theme = &env.theme;
    ui.spacing_mut().interact_size.y = 18.0;
    let meter = &session.game().rules().look.meters[reading.meter];
    ui.horizontal(|ui| {
        ui.label(muted(env.words.of(session.game().rules()).label(&meter.label), theme));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(reading.value.to_string()).font(bold(15.0)))
        });
    });
    let Some(mark) = meter.mark else {
        return;
    };
    let past = session.chart().iter().flat_map(|sample| &sample.readings).filter(|it| it.meter == reading.meter);
    let most = past.map(|it| it.value).chain([reading.value, mark, 1]).max().unwrap_or(1) as f32;
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let (track, painter) = (room.with_max_y(room.top() + 10.0), ui.painter());
    let x = |value: i64| egui::lerp(track.x_range(), (value as f32 / most).clamp(0.0, 1.0));
    let fill = if reading.value >= mark {
        mix(with_alpha(theme.legal, 255), theme.text, if theme.game_colors == GameColors::None { 0.7 } else { 0.15 })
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

pub fn chart(ui: &mut Ui, session: &Session, theme: &Theme) {
    let rules = session.game().rules();
    let charted: Vec<(usize, Color)> = session
        .snapshot()
        .readings
        .iter()
        .enumerate()
        .filter(|it| rules.look.meters[it.1.meter].chart)
        .map(|(index, reading)| (index, reading.seat.map_or(theme.accent, |seat| theme.seat_color(rules, seat))))
        .collect();
    if charted.is_empty() {
        return;
    }
    let plot = Plot::new("meters")
        .height(if ui.ctx().screen_rect().height() < 700.0 { 56.0 } else { 110.0 })
        .sense(Sense::hover())
        .include_y(0.0)
        .include_y(10.0)
        .include_x(0.0)
        .include_x(20.0)
        .show_grid(false);
    plot.allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false).show_axes(false).show(
        ui,
        |plot| {
            for (place, (index, color)) in charted.into_iter().enumerate() {
                let points: PlotPoints<'_> = session
                    .chart()
                    .iter()
                    .filter_map(|sample| Some([sample.ply as f64, sample.readings.get(index)?.value as f64]))
                    .collect();
                // Lines differ in their dashes as well as their colour.
                let style = if place % 2 == 0 {
                    egui_plot::LineStyle::Solid
                } else {
                    egui_plot::LineStyle::Dashed { length: 5.0 }
                };
                plot.line(Line::new("", points).color(ink(mix(color, theme.muted, 0.25))).width(1.8).style(style));
            }
        },
    );
}
