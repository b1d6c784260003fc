//! Working out one colour from others.

use crate::ruleset::Color;

pub const BLACK: Color = Color([0, 0, 0, 255]);
pub const WHITE: Color = Color([255; 4]);

/// `share` of the way from one colour to another.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let part = |index: usize| (1.0 - share) * f32::from(from.0[index]) + share * f32::from(to.0[index]);
    Color(std::array::from_fn(|index| part(index).round() as u8))
}

/// In tenths of a level of grey.
fn brightness(Color([r, g, b, _]): Color) -> u32 {
    3 * u32::from(r) + 6 * u32::from(g) + u32::from(b)
}

pub fn grey(color: Color) -> Color {
    let level = (brightness(color) / 10) as u8;
    Color([level, level, level, color.0[3]])
}

/// A colour that shows up on this one.
pub fn contrast(color: Color) -> Color {
    Color(if brightness(color) > 1500 { [0x2b, 0x2f, 0x38, 255] } else { [0xf7, 0xf3, 0xe8, 255] })
}

pub fn with_alpha(Color([r, g, b, _]): Color, alpha: u8) -> Color {
    Color([r, g, b, alpha])
}
