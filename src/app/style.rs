//! The colours and the type of the window.

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Visuals, vec2};

use crate::ruleset::Color;
use crate::scene::{Theme, contrast, mix};

pub const FONT_LICENCE: &str = include_str!("../../licenses/DejaVu.txt");

pub fn ink(Color([r, g, b, a]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn set_fonts(context: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    let faces = [
        (FontFamily::Proportional, "regular", dejavu::sans::regular()),
        (bold(1.0).family, "bold", dejavu::sans::bold()),
        (FontFamily::Monospace, "mono", dejavu::sans_mono::regular()),
    ];
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, vec![name.to_owned()]);
    }
    context.set_fonts(fonts);
}

impl Theme {
    pub(super) fn apply(&self, context: &egui::Context) {
        context.all_styles_mut(|style| {
            style.text_styles = [
                (TextStyle::Heading, bold(20.0)),
                (TextStyle::Body, FontId::proportional(15.0)),
                (TextStyle::Button, FontId::proportional(15.0)),
                (TextStyle::Small, FontId::proportional(12.0)),
                (TextStyle::Monospace, FontId::monospace(13.0)),
            ]
            .into();
            style.spacing.item_spacing = vec2(8.0, 8.0);
            style.spacing.button_padding = vec2(12.0, 6.0);
            style.spacing.interact_size.y = 30.0;
            (style.spacing.icon_width, style.spacing.icon_width_inner) = (20.0, 12.0);
            style.spacing.scroll =
                egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::thin() };
            style.interaction.selectable_labels = false;
            // Fades would need frames that an idle window does not draw.
            style.animation_time = 0.0;
            style.visuals = self.visuals();
        });
    }

    fn visuals(&self) -> Visuals {
        let is_dark = contrast(self.background).0[0] > 128;
        let mut visuals = if is_dark { Visuals::dark() } else { Visuals::light() };
        (visuals.panel_fill, visuals.window_fill) = (ink(self.panel), ink(self.panel));
        (visuals.window_stroke, visuals.menu_corner_radius) =
            (Stroke::new(1.0, ink(self.control)), CornerRadius::same(10));
        visuals.extreme_bg_color = ink(mix(self.background, self.control, 0.35));
        visuals.faint_bg_color = ink(mix(self.background, self.control, 0.3));
        visuals.selection.bg_fill = ink(mix(self.control, self.accent, 0.38));
        visuals.selection.stroke = Stroke::new(1.0, ink(self.text));
        visuals.slider_trailing_fill = true;
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke.color = ink(self.text);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, ink(self.control));
        let states = [
            (&mut widgets.noninteractive, 0.0),
            (&mut widgets.inactive, 0.0),
            (&mut widgets.hovered, 0.12),
            (&mut widgets.open, 0.12),
            (&mut widgets.active, 0.16),
        ];
        for (widget, lift) in states {
            let fill = ink(mix(self.control, self.text, lift));
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            (widget.fg_stroke.color, widget.corner_radius, widget.expansion) =
                (ink(self.text), CornerRadius::same(6), 0.0);
        }
        visuals
    }
}
