//! The play screen: the boards, a header that says whose turn it is, and a footer for actions.

use std::time::Instant;

use egui::{Align, Align2, Context, Frame, Key, Layout, Rect, RichText, Ui, UiBuilder, pos2, vec2};

use super::board_view::BoardView;
use super::layout::{Arrangement, FOOTER, HEADER, board_area};
use super::picker::notice;
use super::renderer::Renderer;
use super::table::{Opening, Table};
use super::theme::{Theme, bold, ink, mix, with_alpha};
use super::{atlas, sidebar};
use crate::game::{PlayError, describe_outcome};
use crate::ruleset::{Color, Diagnostics};

/// The most moves with no cell that get a button each; more go into a menu.
const MAX_BUTTONS: usize = 5;

pub struct Play {
    pub table: Table,
    boards: BoardView,
    /// Faults in the art, which do not stop the game.
    warning: Option<String>,
}

/// A text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A button that a key presses too, unless the keyboard is in use elsewhere.
pub fn keyed_button(ui: &mut Ui, text: impl Into<egui::WidgetText>, key: Key) -> bool {
    ui.button(text).clicked()
        || (ui.input(|input| input.key_pressed(key)) && ui.memory(|memory| memory.focused().is_none()))
}

impl Play {
    pub fn new(opening: Opening) -> Result<Self, PlayError> {
        let table = Table::new(opening)?;
        let warning = Diagnostics::check(atlas::faults(table.game().rules())).err().map(|faults| faults.to_string());
        Ok(Self { boards: BoardView::new(&table), table, warning })
    }

    /// Returns whether the person wants to go back to the picker.
    pub fn show(&mut self, context: &Context, theme: &Theme, renderer: &mut Renderer) -> bool {
        self.table.advance(Instant::now());
        let leaves = sidebar::show(context, &mut self.table, theme);
        egui::CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            let area = board_area(context.screen_rect().size());
            if self.table.is_covered() {
                return self.show_cover(ui, area, theme);
            }
            let arrangement = Arrangement::new(self.table.game().rules(), area);
            self.boards.show(ui, &arrangement, &mut self.table, theme, renderer);
            self.show_header(ui, Rect::from_x_y_ranges(area.x_range(), 0.0..=HEADER), theme);
            if let Some(between) = arrangement.between {
                centred(ui, between.shrink2(vec2(8.0, 0.0)), &self.status(), theme.text);
            }
            let footer = Rect::from_min_size(area.left_bottom(), vec2(area.width(), FOOTER));
            self.show_footer(ui, footer, arrangement.between.is_none(), theme);
        });
        self.warning.take_if(|warning| notice(context, "Some art cannot be drawn", warning));
        // What failed would only fail again, so nothing plays itself until the person acts.
        self.table.pace.paused |=
            self.table.fault.take_if(|fault| notice(context, "The rules have a fault", fault)).is_some();
        leaves
    }

    /// The screen between two people's turns, when each has secrets from the other.
    fn show_cover(&mut self, ui: &mut Ui, area: Rect, theme: &Theme) {
        let name = self
            .table
            .awaited()
            .map(|seat| self.table.game().rules().player(seat).name.to_string())
            .unwrap_or_default();
        let middle = Rect::from_center_size(area.center(), vec2(area.width(), 160.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(middle).layout(Layout::top_down(Align::Center)));
        ui.label(RichText::new(format!("Pass the screen to {name}")).font(bold(28.0)));
        ui.label(RichText::new("Everyone else, look away.").color(ink(theme.muted)));
        ui.add_space(16.0);
        if keyed_button(&mut ui, format!("{name} is ready (Enter)"), Key::Enter) {
            self.table.hand_over();
        }
    }

    fn show_header(&self, ui: &Ui, rect: Rect, theme: &Theme) {
        let (table, model) = (&self.table, self.table.game().model());
        let state = table.contest().state();
        let (title, detail, seat) = match state.outcome() {
            Some(outcome) => {
                let (result, reason) = describe_outcome(model, outcome);
                (result, capitalised(reason), outcome.winners().iter().next())
            }
            None => {
                let detail = match table.player(state.turn()) {
                    _ if table.is_running() || table.pace.paused => "",
                    Some(_) if table.is_thinking() => "Thinking…",
                    None if table.people().len() == 1 => "Your turn",
                    _ => "",
                };
                let title = match model.rules.look.real_time.as_ref().filter(|_| table.contest().tick().is_some()) {
                    Some(_) if table.pace.paused => "Paused".to_owned(),
                    Some(_) => "Running".to_owned(),
                    None => format!("{} to move", model.rules.player(state.turn()).name),
                };
                (title, detail.to_owned(), Some(state.turn()))
            }
        };
        let painter = ui.painter();
        let title = painter.layout_no_wrap(title, bold(22.0), ink(theme.text));
        let detail = painter.layout_no_wrap(
            detail,
            egui::FontId::proportional(16.0),
            ink(if state.is_over() { theme.text } else { theme.muted }),
        );
        let width =
            seat.map_or(0.0, |_| 30.0) + title.size().x + if detail.is_empty() { 0.0 } else { 16.0 + detail.size().x };
        let mut cursor = rect.center() - vec2(width / 2.0, 0.0);
        if state.is_over() {
            let banner = Rect::from_center_size(rect.center(), vec2(width + 56.0, 46.0));
            painter.rect(
                banner,
                23.0,
                ink(mix(theme.panel, theme.accent, 0.3)),
                (2.0, ink(theme.accent)),
                egui::StrokeKind::Inside,
            );
        }
        if let Some(seat) = seat {
            painter.circle(
                cursor + vec2(10.0, 0.0),
                10.0,
                ink(theme.seat_color(&model.rules, seat)),
                (1.5, ink(theme.muted)),
            );
            cursor.x += 30.0;
        }
        for text in [title, detail] {
            let place = Align2::LEFT_CENTER.anchor_size(cursor, text.size());
            painter.galley(place.min, text, ink(theme.text));
            cursor.x = place.right() + 16.0;
        }
    }

    fn status(&self) -> String {
        if self.table.contest().turn().is_some() { self.table.status.clone() } else { String::new() }
    }

    fn show_footer(&mut self, ui: &mut Ui, rect: Rect, with_status: bool, theme: &Theme) {
        let mut row = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        self.show_buttons(&mut row);
        let status = Some(self.status()).filter(|it| with_status && !it.is_empty());
        let zooming = self.boards.can_zoom.then_some("The wheel zooms, and the right button pans.");
        let advice = self.boards.advice().filter(|_| status.is_none() && with_status);
        let (text, color) = match &self.boards.refusal {
            Some(reason) => (format!("{}.", capitalised(reason)), mix(with_alpha(theme.illegal, 255), theme.text, 0.4)),
            None if self.table.contest().is_cycling() => (self.status(), theme.accent),
            None => {
                ([status.as_deref(), advice, zooming].into_iter().flatten().collect::<Vec<_>>().join(" "), theme.muted)
            }
        };
        let buttons = rect.right() - row.cursor().right();
        let room = if rect.width() > 2.0 * buttons + 420.0 {
            rect.shrink2(vec2(buttons, 0.0))
        } else {
            rect.with_max_x(rect.right() - buttons)
        };
        centred(ui, room, &text, color);
    }

    /// From right to left: what only a button can do.
    fn show_buttons(&mut self, ui: &mut Ui) {
        let (game, table) = (self.table.game().clone(), &mut self.table);
        let (model, rules) = (game.model(), game.rules());
        if table.contest().turn().is_none() && keyed_button(ui, "Play again (R)", Key::R) {
            table.restart();
        }
        if let Some(next) = table.awaited()
            && keyed_button(ui, format!("Hand over to {} (Enter)", rules.player(next).name), Key::Enter)
        {
            table.hand_over();
        }
        if table.person_to_move().is_none() {
            return;
        }
        let legal = table.contest().legal_moves();
        let plain: Vec<_> = legal
            .iter()
            .copied()
            .filter(|&mv| mv.to().is_none() && Some(mv) != table.contest().tick())
            .take(500)
            .collect();
        let labelled = rules.actions.iter().filter_map(|it| {
            Some((model.actions.iter().position(|action| action.name == it.name.text)?, it.random_button.as_ref()?))
        });
        let random = labelled
            .filter(|it| legal.iter().any(|mv| mv.action() == it.0))
            .filter(|it| ui.button(it.1).clicked())
            .last();
        let buttons =
            |ui: &mut Ui| plain.iter().copied().filter(|&mv| ui.button(model.move_title(mv)).clicked()).last();
        let menu = |ui: &mut Ui| egui::ScrollArea::vertical().show(ui, buttons).inner;
        let chosen =
            if plain.len() <= MAX_BUTTONS { buttons(ui) } else { ui.menu_button("Other moves", menu).inner.flatten() };
        random.into_iter().for_each(|(action, _)| table.play_at_random(action));
        chosen.into_iter().for_each(|mv| table.play(mv));
        if self.boards.can_rotate() && keyed_button(ui, "Rotate (Z)", Key::Z) {
            self.boards.rotate();
        }
    }
}

/// A text in the middle of a rectangle, wrapped to its width.
fn centred(ui: &Ui, rect: Rect, text: &str, color: Color) {
    let mut job =
        egui::text::LayoutJob::simple(text.to_owned(), egui::FontId::proportional(15.0), ink(color), rect.width());
    job.halign = Align::Center;
    let text = ui.painter().layout_job(job);
    let height = text.size().y;
    ui.painter().galley(pos2(rect.center().x, rect.center().y - height / 2.0), text, ink(color));
}
