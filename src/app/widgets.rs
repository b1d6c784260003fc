//! The parts that screens are made of, and how the keyboard reaches them.

use egui::{
    Align, Button, Context, Event, Frame, Id, Key, Label, Layout, Margin, Modifiers, Rect, Response, RichText,
    ScrollArea, Sense, Ui, UiBuilder, vec2,
};

use super::style::{bold, ink};
use crate::ruleset::{Ruleset, Seat};
use crate::scene::{MARKS, Theme, contrast};
use crate::words::Words;

/// Who had the keyboard when the last frame ended. egui takes the focus away before a frame sees Escape.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub id: Option<Id>,
    pub is_text: bool,
    /// It has only just got there.
    is_new: bool,
    /// The last thing that the person used was the keyboard.
    pub by_keys: bool,
    /// A list was open. The key that closes it is for nothing else.
    has_list: bool,
}

impl Focus {
    pub fn of(context: &Context) -> Self {
        context.data(|it| it.get_temp(Id::NULL)).unwrap_or_default()
    }

    /// Ends a frame: notes the focus, and draws a ring round it for someone who uses the keyboard.
    pub fn update(context: &Context, theme: &Theme) {
        let (old, id) = (Self::of(context), context.memory(|it| it.focused()));
        let (keys, clicks) = context
            .input(|it| (it.raw.events.iter().any(|it| matches!(it, Event::Key { .. })), it.pointer.any_pressed()));
        let is_text = id.is_some_and(|id| egui::TextEdit::load_state(context, id).is_some());
        let has_list = context.memory(|it| it.any_popup_open());
        let new = Self { id, is_text, is_new: id != old.id, by_keys: (old.by_keys || keys) && !clicks, has_list };
        context.data_mut(|it| it.insert_temp(Id::NULL, new));
        if let Some(widget) =
            id.and_then(|id| context.read_response(id)).filter(|it| new.by_keys && it.interact_rect.is_positive())
        {
            let painter = context.layer_painter(widget.layer_id);
            painter.rect_stroke(
                widget.interact_rect.expand(1.0),
                7.0,
                (2.0, ink(theme.accent)),
                egui::StrokeKind::Outside,
            );
        }
    }
}

/// Takes a press of a key, unless it is meant for a text field or an open list.
pub fn pressed(context: &Context, key: Key) -> bool {
    let focus = Focus::of(context);
    let is_taken = match key {
        Key::Enter => focus.id.is_some() && !focus.is_text,
        Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => focus.id.is_some(),
        Key::Escape => false,
        _ => focus.is_text,
    };
    !is_taken && !focus.has_list && context.input_mut(|it| it.consume_key(Modifiers::NONE, key))
}

pub fn pressed_with_command(context: &Context, key: Key) -> bool {
    context.input_mut(|it| it.consume_key(Modifiers::COMMAND, key))
}

/// Takes a press of the digit for a place in a list, counted from 0.
pub fn pressed_digit(context: &Context, place: usize) -> bool {
    place < 9 && Key::from_name(&(place + 1).to_string()).is_some_and(|key| pressed(context, key))
}

/// A button that a key presses too.
pub fn keyed_button(ui: &mut Ui, text: String, key: Key) -> bool {
    ui.button(format!("{text} ({})", key.name())).clicked() || pressed(ui.ctx(), key)
}

/// The button for what is most likely wanted.
pub fn primary(text: String, theme: &Theme) -> Button<'static> {
    Button::new(RichText::new(text).font(bold(15.0)).color(ink(contrast(theme.accent)))).fill(ink(theme.accent))
}

/// One of several buttons, of which one is chosen.
pub fn choice(ui: &mut Ui, is_chosen: bool, text: impl Into<egui::WidgetText>) -> Response {
    ui.add(Button::new(text).selected(is_chosen).corner_radius(6).wrap_mode(egui::TextWrapMode::Extend))
}

/// A tick box whose label stands elsewhere.
pub fn switch(ui: &mut Ui, is_on: &mut bool, label: &str) {
    ui.checkbox(is_on, "").widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, *is_on, label));
}

/// A line of a list, of which one is chosen.
pub fn list_entry(ui: &mut Ui, is_chosen: bool, text: impl Into<egui::WidgetText>) -> Response {
    ui.spacing_mut().item_spacing.y = 2.0;
    let entry = ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.selectable_label(is_chosen, text)
    });
    entry.inner
}

/// Selects all that a field holds as it gains the keyboard, so that typing replaces it.
pub fn select_on_focus(field: &Response, text: &str) {
    if field.gained_focus() {
        let mut state = egui::TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
        let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
        state.store(&field.ctx, field.id);
    }
}

/// Gives a widget the keyboard if nothing has it, so that the arrow keys have somewhere to start.
pub fn focus_first(response: &Response) {
    if response.ctx.memory(|it| it.focused().is_none() && it.allows_interaction(response.layer_id)) {
        response.request_focus();
    }
}

pub fn muted(text: impl Into<String>, theme: &Theme) -> RichText {
    RichText::new(text).size(13.0).color(ink(theme.muted))
}

/// A scrolling column, which follows the focus, and Page Up and Page Down.
pub fn scroll<T>(ui: &mut Ui, salt: impl std::hash::Hash, content: impl FnOnce(&mut Ui) -> T) -> T {
    let area = ScrollArea::vertical().id_salt(salt).auto_shrink(false).animated(false).drag_to_scroll(false);
    let shown = area.show(ui, |ui| {
        let (result, focus) = (
            Frame::NONE.inner_margin(Margin { left: 4, right: 8, top: 4, bottom: 4 }).show(ui, content).inner,
            Focus::of(ui.ctx()),
        );
        let widget = focus.id.filter(|_| focus.is_new && focus.by_keys).and_then(|id| ui.ctx().read_response(id));
        if let Some(widget) = widget.filter(|it| it.layer_id == ui.layer_id() && ui.min_rect().contains_rect(it.rect)) {
            ui.scroll_to_rect(widget.rect.expand(8.0), None);
        }
        follow_page_keys(ui);
        result
    });
    shown.inner
}

/// For the end of a scrolling area's content: Page Up and Page Down scroll it, if it is too long to fit.
pub fn follow_page_keys(ui: &Ui) {
    if ui.min_rect().height() > ui.clip_rect().height() {
        let pages = f32::from(pressed(ui.ctx(), Key::PageUp)) - f32::from(pressed(ui.ctx(), Key::PageDown));
        ui.scroll_with_delta_animation(
            vec2(0.0, pages * 0.8 * ui.clip_rect().height()),
            egui::style::ScrollAnimation::none(),
        );
    }
}

/// A screen with a title, in a column of at most this width. Returns whether the person wants to go back.
pub fn page(context: &Context, words: &Words, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    let margin =
        if context.screen_rect().height() < 620.0 { Margin::symmetric(14, 10) } else { Margin::symmetric(28, 20) };
    let panel = egui::CentralPanel::default().frame(Frame::NONE.inner_margin(margin)).show(context, |ui| {
        let room = ui.max_rect();
        let mut ui = ui.new_child(
            UiBuilder::new()
                .max_rect(Rect::from_center_size(room.center(), vec2(width.min(room.width()), room.height()))),
        );
        let back = ui.horizontal(|ui| {
            ui.add_space(4.0);
            let back = ui.button(format!("‹ {}", words.say("back"))).clicked();
            ui.add_space(8.0);
            ui.add(Label::new(RichText::new(title).font(bold(24.0))).truncate());
            back
        });
        ui.add_space(6.0);
        content(&mut ui);
        back.inner
    });
    panel.inner || pressed(context, Key::B)
}

/// Splits what is left of a column in two, side by side.
pub fn split(ui: &mut Ui, left_width: f32) -> [Ui; 2] {
    let (left, right) = ui.available_rect_before_wrap().split_left_right_at_x(ui.max_rect().left() + left_width);
    [left, right.with_min_x(right.left() + 18.0)]
        .map(|rect| ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))))
}

/// In a column narrower than this, controls go below their labels.
const NARROW: f32 = 300.0;

fn label_width(ui: &Ui) -> f32 {
    (0.26 * ui.available_width()).clamp(110.0, 190.0)
}

/// A label with its controls beside it, or in a narrow column below it.
pub fn row<T>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui, Id) -> T) -> T {
    if ui.available_width() < NARROW {
        let label = ui.label(label).id;
        ui.add_space(-4.0);
        return ui.horizontal_wrapped(|ui| controls(ui, label)).inner;
    }
    let width = label_width(ui);
    let line = ui.horizontal_top(|ui| {
        let label = ui.allocate_ui_with_layout(vec2(width, 30.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(width, 30.0));
            ui.add(Label::new(label).wrap()).id
        });
        ui.vertical(|ui| ui.horizontal_wrapped(|ui| controls(ui, label.inner)).inner).inner
    });
    line.inner
}

pub fn text_field(text: &mut String, width: f32) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text).desired_width(width).margin(vec2(8.0, 6.0)).char_limit(60)
}

/// A question or a message over the screen. It takes all the keys, and gives `None` if it is dismissed.
pub fn dialog<T>(context: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let frame = Frame::popup(&context.style()).inner_margin(20);
    let modal = egui::Modal::new(Id::new(title)).frame(frame).show(context, |ui| {
        ui.set_width(width.min(context.screen_rect().width() - 80.0));
        ui.heading(title);
        content(ui)
    });
    let dismissed = modal.backdrop_response.clicked() || pressed(context, Key::Escape);
    context.input_mut(|it| it.events.retain(|it| !matches!(it, Event::Key { .. } | Event::PointerButton { .. })));
    (!dismissed).then_some(modal.inner)
}

/// Asks whether to do something. `None` is no answer yet.
pub fn confirm(context: &Context, words: &Words, theme: &Theme, [title, text, action]: [String; 3]) -> Option<bool> {
    let answer = dialog(context, &title, 420.0, |ui| {
        ui.label(text);
        ui.add_space(6.0);
        let buttons = ui.horizontal(|ui| {
            let (yes, no) = (ui.add(primary(action, theme)), ui.button(words.say("cancel")));
            focus_first(&yes);
            (yes.clicked() || no.clicked()).then_some(yes.clicked())
        });
        buttons.inner
    });
    answer.unwrap_or(Some(false))
}

/// A seat's colour with its mark.
pub fn paint_seat(ui: &Ui, rules: &Ruleset, seat: Seat, theme: &Theme, centre: egui::Pos2, radius: f32) {
    let color = theme.seat_color(rules, seat);
    ui.painter().circle(centre, radius, ink(color), (1.0, ink(theme.muted)));
    if !theme.needs_mark(rules, seat) {
        return;
    }
    let corners = MARKS[seat.index()].iter().map(|&[x, y]| centre + vec2(x - 50.0, y - 50.0) * 0.011 * radius);
    ui.painter().add(egui::Shape::convex_polygon(corners.collect(), ink(contrast(color)), egui::Stroke::NONE));
}

pub fn seat_dot(ui: &mut Ui, rules: &Ruleset, seat: Seat, theme: &Theme) {
    let (rect, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
    paint_seat(ui, rules, seat, theme, rect.center(), 8.5);
}

/// `MM:SS`, or with hours `H:MM:SS`.
pub fn clock_text(seconds: u64) -> String {
    match seconds / 3600 {
        0 => format!("{:02}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// The edge of something that a board is drawn on. Boards lie under egui, so it must let them through.
pub fn paint_card(ui: &Ui, rect: Rect, is_lit: bool, theme: &Theme) {
    let edge = (1.5, ink(if is_lit { theme.accent } else { theme.control }));
    ui.painter().rect(rect, 12.0, ink(theme.text).gamma_multiply(0.035), edge, egui::StrokeKind::Inside);
}

/// Gives a control that has no text of its own a name for screen readers.
pub fn name_button(response: &Response, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, response.enabled(), name));
}

pub fn warning(text: impl Into<String>, theme: &Theme) -> RichText {
    RichText::new(text).size(13.0).color(ink(theme.warning()))
}

/// A line of help under a [`row`], in line with its controls.
pub fn help_line(ui: &mut Ui, text: RichText) {
    let indent = if ui.available_width() < NARROW { 0.0 } else { label_width(ui) + ui.spacing().item_spacing.x };
    ui.add_space(-4.0);
    ui.horizontal_top(|ui| {
        ui.set_min_height(0.0);
        ui.add_space(indent);
        ui.add(Label::new(text).wrap());
    });
}

pub const ARROWS: [(Key, egui::Vec2); 4] = [
    (Key::ArrowLeft, egui::Vec2::LEFT),
    (Key::ArrowRight, egui::Vec2::RIGHT),
    (Key::ArrowUp, egui::Vec2::UP),
    (Key::ArrowDown, egui::Vec2::DOWN),
];
