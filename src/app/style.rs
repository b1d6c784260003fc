//! The colours and the type of the window.

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Visuals, vec2};

pub use crate::media::{BLACK, WHITE, contrast, mix};
use crate::ruleset::{Color, Ruleset, Seat};
use crate::state::Piece;
use crate::store::{GameColors, Theme};

pub const FONT_LICENCE: &str = include_str!("../../licenses/DejaVu.txt");

pub fn with_alpha(Color([r, g, b, _]): Color, alpha: u8) -> Color {
    Color([r, g, b, alpha])
}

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
    /// Where the theme overrules a game's colours, the lighter side stays the lighter.
    pub(super) fn seat_color(&self, rules: &Ruleset, seat: Seat) -> Color {
        let own = |seat: Seat| rules.look.colors[seat.index()].unwrap_or(self.seats[seat.index()]);
        if self.game_colors == GameColors::All {
            return own(seat);
        }
        // Blue counts as darker than a red of the same brightness.
        let lightness = |Color([r, g, b, _]): Color| 4 * i32::from(r) + 6 * i32::from(g) - i32::from(b);
        let darker = rules.seats().filter(|&it| (lightness(own(it)), it) < (lightness(own(seat)), seat)).count();
        let mut palette = self.seats[..rules.players.len()].to_vec();
        palette.sort_by_key(|&it| lightness(it));
        palette[darker]
    }

    pub(super) fn piece_color(&self, rules: &Ruleset, piece: Piece) -> Color {
        let owners = piece.owner.map_or(self.neutral, |seat| self.seat_color(rules, seat));
        let grey = |Color([r, g, b, a]): Color| {
            let level = ((3 * u32::from(r) + 6 * u32::from(g) + u32::from(b)) / 10) as u8;
            Color([level, level, level, a])
        };
        rules.look.art[piece.kind.index()]
            .color
            .map_or(owners, |it| if self.game_colors == GameColors::None { grey(it) } else { it })
    }

    /// The game's colour for its cells, unless it has none or the theme overrules it.
    pub(super) fn game_cell(&self, rules: &Ruleset) -> Option<Color> {
        rules.look.cell_color.filter(|_| self.game_colors == GameColors::All)
    }

    /// For a message about something that is wrong.
    pub(super) fn warning(&self) -> Color {
        mix(with_alpha(self.illegal, 255), self.text, if self.game_colors == GameColors::None { 1.0 } else { 0.35 })
    }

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
