//! Setting counters or cards in rows, so that straight cuts part them.

use emath::{Rect, Vec2, vec2};

use super::pdf::Paper;
use crate::scene::Specimen;

/// One page of them.
pub struct Sheet {
    pub specimens: Vec<(Specimen, Rect)>,
    /// The rows and columns that they are in.
    pub block: Rect,
}

/// Each is of the given size, or a whole number of times as wide.
pub fn sheets(all: impl Iterator<Item = Specimen>, size: Vec2, paper: Paper) -> Vec<Sheet> {
    let body = paper.body();
    let places = (body.size() / size).floor().max(Vec2::splat(1.0));
    let corner = body.min + vec2((body.width() - places.x * size.x) / 2.0, 0.0);
    let (mut sheets, mut next) = (Vec::<Sheet>::new(), vec2(0.0, places.y));
    for specimen in all {
        let width = if let Specimen::Long(_, cells) = specimen { (cells as f32).min(places.x) } else { 1.0 };
        if next.x + width > places.x {
            next = vec2(0.0, next.y + 1.0);
        }
        if next.y >= places.y {
            sheets.push(Sheet { specimens: Vec::new(), block: Rect::NOTHING });
            next = Vec2::ZERO;
        }
        let place = Rect::from_min_size(corner + next * size, vec2(width, 1.0) * size);
        if let Some(sheet) = sheets.last_mut() {
            sheet.specimens.push((specimen, place));
            sheet.block = sheet.block.union(place);
        }
        next.x += width;
    }
    sheets
}
