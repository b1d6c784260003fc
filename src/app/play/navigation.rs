//! The buttons in the corners above the boards, which lead away from them.

use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};

use super::controls::Control;
use crate::app::widgets::name_button;
use crate::words::Words;

/// In less room than this, they have only their signs.
const ROOMY: f32 = 800.0;

/// Returns the control that was pressed, and the room that is left in the middle.
pub fn show(ui: &mut Ui, rect: Rect, words: &Words) -> (Option<Control>, Rect) {
    let (is_roomy, mut pressed, mut widest) = (rect.width() >= ROOMY, None, 0.0_f32);
    let left: &[_] = &[(Control::Menu, "‹", "menu", is_roomy), (Control::Invite, "✉", "invite", is_roomy)];
    let right: &[_] = &[(Control::Settings, "⚙", "settings", false), (Control::Rules, "?", "rules", is_roomy)];
    for (layout, buttons) in
        [(Layout::left_to_right(Align::Center), left), (Layout::right_to_left(Align::Center), right)]
    {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (5.0, 9.0);
        for &(control, sign, message, has_text) in buttons {
            let name = words.say(message);
            let text = if has_text { format!("{sign} {name}") } else { sign.to_owned() };
            let button = ui.add(egui::Button::new(text).min_size(vec2(30.0, 30.0)));
            name_button(&button, &name);
            let button = if has_text { button } else { button.on_hover_text(name) };
            pressed = pressed.or(button.clicked().then_some(control));
        }
        widest = widest.max(ui.min_rect().width());
    }
    (pressed, rect.shrink2(vec2(widest + 4.0, 0.0)))
}
