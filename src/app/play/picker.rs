//! Asking which move is meant, of several that share their cells.

use egui::{Pos2, Rect, Ui, Vec2, vec2};

use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::{focus_first, name_button, pressed_digit};
use crate::game::Runner;
use crate::scene::{Sprite, contrast};
use crate::session::Session;
use crate::state::{Move, Parameter};

const PICTURE: f32 = 60.0;
const PICTURES_IN_A_ROW: usize = 6;

pub struct Picker {
    /// Where the person clicked.
    point: Pos2,
    /// Each with what the ruleset calls it.
    moves: Vec<(Move, Option<String>)>,
}

impl Picker {
    pub fn new(point: Pos2, moves: Vec<Move>, runner: &mut Runner, session: &Session) -> Self {
        // A label that fails is reported if its move is played.
        let labelled = |mv: Move| (mv, runner.own_label(&session.snapshot().view, mv).ok().flatten());
        Self { point, moves: moves.into_iter().map(labelled).collect() }
    }

    pub fn show(&self, ui: &Ui, session: &Session, env: &mut Env) -> Option<Move> {
        let area = egui::Area::new("which move".into()).fixed_pos(self.point + vec2(10.0, 10.0));
        let are_pieces = self
            .moves
            .iter()
            .all(|(mv, _)| matches!(mv.parameter(), Some(Parameter::Kind(_))) && mv.second_parameter().is_none());
        let buttons = |ui: &mut Ui| {
            let (places, mut chosen): (Vec<usize>, _) = ((0..self.moves.len()).collect(), None);
            for row in places.chunks(if are_pieces { PICTURES_IN_A_ROW } else { 1 }) {
                ui.horizontal(|ui| {
                    for &place in row {
                        let button = self.button(ui, place, are_pieces, session, env);
                        focus_first(&button);
                        if button.clicked() || pressed_digit(ui.ctx(), place) {
                            chosen = Some(self.moves[place].0);
                        }
                    }
                });
            }
            chosen
        };
        let popup = |ui: &mut Ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| egui::ScrollArea::vertical().show(ui, buttons).inner).inner
        };
        area.order(egui::Order::Foreground).show(ui.ctx(), popup).inner
    }

    fn button(&self, ui: &mut Ui, place: usize, has_picture: bool, session: &Session, env: &mut Env) -> egui::Response {
        let (model, (words, theme), (mv, label)) = (session.game().model(), env.look(), &self.moves[place]);
        let words = words.of(&model.rules);
        let name = label.as_ref().map_or_else(|| words.move_title(model, *mv), |label| words.text(model, label));
        let title = format!("{}. {name}", place + 1);
        let Some(Parameter::Kind(kind)) = mv.parameter().filter(|_| has_picture) else { return ui.button(title) };
        let ground = theme.game_cell(&model.rules).unwrap_or(theme.cell);
        let button = ui.add(egui::Button::new("").fill(ink(ground)).min_size(Vec2::splat(PICTURE + 8.0)));
        let sprite = Sprite::Piece(model.piece(kind, session.snapshot().shown.turn()));
        if let Some(image) = env.canvas.portrait(ui.ctx(), model, &theme, sprite) {
            image.paint_at(ui, Rect::from_center_size(button.rect.center(), Vec2::splat(PICTURE)));
        }
        let (corner, font) = (button.rect.min + vec2(4.0, 2.0), egui::FontId::proportional(11.0));
        ui.painter().text(corner, egui::Align2::LEFT_TOP, place + 1, font, ink(contrast(ground)));
        name_button(&button, &title);
        button.on_hover_text(name)
    }
}
