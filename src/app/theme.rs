//! The colours and the type of the window.

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Visuals, vec2};
use serde::Deserialize;

use crate::ruleset::{Color, MAX_SEATS, Ruleset, Seat};
use crate::state::Piece;

pub const FONT_LICENCE: &str = include_str!("../../licenses/DejaVu.txt");

#[derive(Clone, Debug, Deserialize)]
pub struct Theme {
    pub background: Color,
    pub panel: Color,
    pub control: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub frame: Color,
    pub coordinate: Color,
    pub cell: Color,
    pub dark_cell: Color,
    pub last_move: Color,
    pub selected: Color,
    pub legal: Color,
    pub illegal: Color,
    pub seats: [Color; MAX_SEATS],
    pub neutral: Color,
}

pub const BLACK: Color = Color([0, 0, 0, 255]);
pub const WHITE: Color = Color([255; 4]);

/// `share` of the way from one colour to another.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color(std::array::from_fn(|it| egui::lerp(f32::from(from.0[it])..=f32::from(to.0[it]), share).round() as u8))
}

pub fn with_alpha(Color([r, g, b, _]): Color, alpha: u8) -> Color {
    Color([r, g, b, alpha])
}

/// A colour that shows up on this one.
pub fn contrast(Color([r, g, b, _]): Color) -> Color {
    let brightness = 3 * u32::from(r) + 6 * u32::from(g) + u32::from(b);
    Color(if brightness > 1500 { [0x2b, 0x2f, 0x38, 255] } else { [0xf7, 0xf3, 0xe8, 255] })
}

pub fn ink(Color([r, g, b, a]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

impl Theme {
    pub fn shipped() -> Result<Self, toml::de::Error> {
        toml::from_str(include_str!("../../themes/dark.toml"))
    }

    pub fn seat_color(&self, rules: &Ruleset, seat: Seat) -> Color {
        rules.look.colors[seat.index()].unwrap_or(self.seats[seat.index()])
    }

    pub fn piece_color(&self, rules: &Ruleset, piece: Piece) -> Color {
        let owners = piece.owner.map_or(self.neutral, |seat| self.seat_color(rules, seat));
        rules.look.art[piece.kind.index()].color.unwrap_or(owners)
    }

    pub fn apply(&self, context: &egui::Context) {
        let mut fonts = FontDefinitions::empty();
        for (name, bytes) in [
            ("regular", dejavu::sans::regular()),
            ("bold", dejavu::sans::bold()),
            ("mono", dejavu::sans_mono::regular()),
        ] {
            fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        }
        for (family, name) in
            [(FontFamily::Proportional, "regular"), (bold(1.0).family, "bold"), (FontFamily::Monospace, "mono")]
        {
            fonts.families.insert(family, vec![name.to_owned()]);
        }
        context.set_fonts(fonts);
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
            style.interaction.selectable_labels = false;
            style.visuals = self.visuals();
        });
    }

    fn visuals(&self) -> Visuals {
        let mut visuals = Visuals::dark();
        (visuals.panel_fill, visuals.window_fill) = (ink(self.panel), ink(self.panel));
        visuals.extreme_bg_color = ink(self.background);
        visuals.selection.bg_fill = ink(mix(self.control, self.accent, 0.45));
        visuals.selection.stroke = Stroke::new(1.0, ink(self.text));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, ink(self.control));
        let states = [
            (&mut widgets.noninteractive, 0.0),
            (&mut widgets.inactive, 0.0),
            (&mut widgets.hovered, 0.12),
            (&mut widgets.open, 0.12),
            (&mut widgets.active, 0.2),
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
