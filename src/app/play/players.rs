//! Each player's card beside the boards: who plays the seat, their clock, their meters and their pieces.

use egui::{Align, ComboBox, Frame, Label, Layout, Margin, Rect, RichText, Sense, Ui, vec2};

use super::hud;
use crate::app::env::Env;
use crate::app::style::{bold, ink};
use crate::app::widgets::{clock_text, muted, seat_dot};
use crate::game::TrayPiece;
use crate::ruleset::{Diagnostic, Seat};
use crate::scene::{Sprite, mix};
use crate::search::{Blueprint, HUMAN};
use crate::session::{Command, Player, Session};
use crate::store::GUEST;

/// The height of a piece in a tray, and the least that it may be shrunk to for the tray to fit.
const PIECE: [f32; 2] = [26.0, 12.0];
/// Less time for the game than this is shown as a warning.
const URGENT_MS: u64 = 20_000;

/// A guest who has no page open `is_away`.
pub fn card(ui: &mut Ui, session: &mut Session, seat: Seat, is_away: bool, env: &mut Env) {
    let (game, (words, theme)) = (session.game().clone(), env.look());
    let (rules, to_move) = (game.rules(), session.snapshot().shown_turn() == Some(seat));
    let edge = (1.5, ink(if to_move { theme.accent } else { theme.control }));
    Frame::NONE.stroke(edge).corner_radius(8).inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (26.0, vec2(7.0, 3.0));
        ui.horizontal(|ui| {
            seat_dot(ui, rules, seat, &theme);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                choose_player(ui, session, seat, env);
                let name = Label::new(RichText::new(words.of(rules).seat(seat)).font(bold(14.0))).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            });
        });
        let snapshot = session.snapshot();
        let mut notes = words.of(rules).remarks(game.model(), &snapshot.shown, seat);
        notes.extend(is_away.then(|| words.say("guest-away")));
        if !notes.is_empty() {
            ui.label(muted(notes.join(" · "), &theme));
        }
        if let Some(clock) = snapshot.clocks.game.filter(|_| session.seating().player(seat).is_some()) {
            let left = clock.left_ms[seat.index()];
            let color = match session.turn() {
                Some(_) if left < URGENT_MS => theme.warning(),
                turn if turn == Some(seat) => theme.text,
                _ => theme.muted,
            };
            let time = RichText::new(clock_text(left.div_ceil(1000))).font(bold(24.0)).color(ink(color));
            ui.vertical_centered(|ui| ui.label(time));
        }
        for reading in snapshot.readings.iter().filter(|reading| reading.seat == Some(seat)) {
            hud::reading(ui, session, reading, env);
        }
        for contents in snapshot.trays.iter().filter(|contents| contents.seat == seat) {
            let label = &rules.look.trays[contents.tray].label;
            if !label.is_empty() {
                ui.label(muted(words.of(rules).label(label), &theme));
            }
            tray(ui, session, &contents.pieces, env);
        }
        if rules.look.captured {
            tray(ui, session, &snapshot.captured(seat), env);
        }
    });
}

/// Pieces in a row, on a ground that both light and dark ones show up on.
fn tray(ui: &mut Ui, session: &Session, pieces: &[TrayPiece], env: &mut Env) {
    let (model, (words, theme)) = (session.game().model(), env.look());
    if pieces.is_empty() {
        return;
    }
    let (outer, response) = ui.allocate_exact_size(vec2(ui.available_width(), PIECE[0]), Sense::hover());
    let cells: f32 = pieces.iter().map(|piece| piece.length as f32).sum();
    let side = ((outer.width() - 6.0) / cells).clamp(PIECE[1], PIECE[0]);
    // Where even the smallest do not fit, they overlap.
    let pitch = ((outer.width() - 6.0) / cells).min(side);
    let ground = theme.game_cell(&model.rules).unwrap_or(theme.cell);
    let used = outer.with_max_x(outer.left() + 6.0 + pitch * cells);
    ui.painter().rect_filled(used, 5.0, ink(mix(theme.panel, ground, 0.75)));
    let (mut left, mut names) = (outer.left() + 3.0, Vec::new());
    for &TrayPiece { piece, length } in pieces {
        let longest = model.rules.look.art[piece.kind.index()].joined.len().min(8) as u32;
        let sprite = if longest == 0 { Sprite::Piece(piece) } else { Sprite::Joined(piece, length.min(longest)) };
        let place = Rect::from_min_size(
            egui::pos2(left, outer.center().y - side / 2.0),
            vec2(length as f32 * pitch + side - pitch, side),
        );
        if let Some(image) = env.canvas.portrait(ui.ctx(), model, &theme, sprite) {
            image.paint_at(ui, place);
        }
        left += length as f32 * pitch;
        let name = words.of(&model.rules).phrase(&model.rules.kind(piece.kind).name.text);
        names.push(if longest == 0 { name } else { format!("{name} {length}") });
    }
    let names = names.join(", ");
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &names));
    response.on_hover_text(names);
}

fn choose_player(ui: &mut Ui, session: &mut Session, seat: Seat, env: &Env) {
    let (game, Some(player)) = (session.game().clone(), session.seating().player(seat).cloned()) else { return };
    let title = |name: &str| match name.split(':').next().unwrap_or(name) {
        HUMAN if player.name.is_empty() || player.is_guest => env.words.say("person"),
        GUEST if player.name.is_empty() => env.words.say("guest"),
        HUMAN | GUEST => player.name.clone(),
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
                            session.obey(Command::Seat(seat, Box::new(Player { name, ..Player::of(agent) })));
                        }
                        Err(error) => session.report(Diagnostic::new(error.to_string())),
                    }
                }
            }
        });
    });
}
