//! The ruleset's meters and their chart, and the clocks.

use egui::{Align, Align2, FontId, Layout, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::app::env::Env;
use crate::app::style::{bold, ink};
use crate::app::widgets::{clock_text, muted};
use crate::game::Reading;
use crate::scene::{GameColors, mix, with_alpha};
use crate::session::{Sample, Session};

/// The last seconds of a turn, which are shown as a warning.
const URGENT_MS: u64 = 10_000;

/// The number of the round, or in a game for one of the move, the turn's clock, which counts down if there is a limit, and the game's.
pub fn clocks(ui: &mut Ui, session: &Session, round: usize, env: &Env) {
    let (clocks, theme, state) = (session.snapshot().clocks, &env.theme, session.snapshot().view.seen());
    let left = clocks.limit_seconds.map(|it| (1000 * u64::from(it)).saturating_sub(clocks.turn_ms));
    let is_urgent = left.is_some_and(|it| it < URGENT_MS) && session.turn().is_some();
    let figures = [
        match session.game().traits().movers {
            1 => ("clock-move", (state.ply() + u64::from(!state.is_over())).to_string(), false),
            _ => ("clock-round", round.to_string(), false),
        },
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

/// The meters that are plotted over the game, with their names, their scale and a line for each player.
pub fn chart(ui: &mut Ui, session: &Session, env: &Env) {
    let (rules, theme, samples) = (session.game().rules(), &env.theme, session.chart());
    let readings = session.snapshot().readings.iter().enumerate();
    let charted: Vec<(usize, &Reading)> =
        readings.filter(|(_, reading)| rules.look.meters[reading.meter].chart).collect();
    let Some(last) = samples.last().filter(|_| !charted.is_empty()) else { return };
    let height = if ui.ctx().screen_rect().height() < 700.0 { 62.0 } else { 110.0 };
    let (outer, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let values =
        || samples.iter().flat_map(|sample| charted.iter().filter_map(|&(index, _)| sample.readings.get(index)));
    let (low, high) = values().fold((0, 10), |(low, high): (i64, i64), it| (low.min(it.value), high.max(it.value)));
    let (first, end) = (samples[0].ply, last.ply.max(samples[0].ply + 20));

    let (painter, words) = (ui.painter(), env.words.of(rules));
    let write =
        |place, anchor, text: String| painter.text(place, anchor, text, FontId::proportional(10.0), ink(theme.muted));
    let mut names: Vec<String> =
        charted.iter().map(|(_, it)| words.label(&rules.look.meters[it.meter].label)).collect();
    names.dedup();
    let unit = rules.look.real_time.as_ref().map_or_else(|| env.words.say("clock-move"), |it| words.label(&it.unit));
    let inner = outer.shrink(5.0);
    painter.rect_filled(outer, 8.0, ink(theme.background));
    let scale = write(inner.left_top(), Align2::LEFT_TOP, high.to_string());
    let plot = inner.with_min_x(scale.right().max(inner.left() + 18.0) + 4.0).with_max_y(inner.bottom() - 13.0);
    write(plot.left_bottom() - vec2(4.0, 0.0), Align2::RIGHT_BOTTOM, low.to_string());
    write(pos2(plot.left(), inner.bottom()), Align2::LEFT_BOTTOM, names.join(", "));
    write(inner.right_bottom(), Align2::RIGHT_BOTTOM, format!("{unit} →"));
    painter.line(vec![plot.left_top(), plot.left_bottom(), plot.right_bottom()], (1.0, ink(theme.control)));
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Label, true, format!("{} / {unit}", names.join(", ")))
    });

    for (place, &(index, reading)) in charted.iter().enumerate() {
        let point = |sample: &Sample| {
            let height = (sample.readings.get(index)?.value as f32 - low as f32) / (high as f32 - low as f32);
            Some(plot.lerp_inside(vec2(sample.ply.saturating_sub(first) as f32 / (end - first) as f32, 1.0 - height)))
        };
        let points: Vec<_> = samples.iter().filter_map(point).collect();
        let own = reading.seat.map_or(theme.accent, |seat| theme.seat_color(rules, seat));
        let stroke = Stroke::new(1.6, ink(mix(own, theme.muted, 0.2)));
        // Lines differ in their dashes as well as their colour.
        if place % 2 == 0 {
            painter.line(points, stroke);
        } else {
            painter.extend(Shape::dashed_line(&points, stroke, 5.0, 3.0));
        }
    }
}
