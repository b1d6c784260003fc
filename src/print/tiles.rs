//! The board, spread over as many pages as it needs.

use emath::{Rect, Vec2, vec2};

use super::pdf::{MILLIMETRE, Page, Paper, Pdf, Picture, PrintError};
use crate::scene::FRAME;
use crate::words::Words;

/// The widths of a cell, in millimetres: the best, the least that is good to play on, and the least that is any use.
const BEST_CELL: f32 = 25.0;
const GOOD_CELL: f32 = 17.0;
const LEAST_CELL: f32 = 8.0;

/// The width of a cell, for a board of this many. It keeps to the fewest pages, of up to four, that give good cells.
pub fn usual_cell(extent: Vec2, paper: Paper) -> f32 {
    let cell_on = |pages: Vec2| ((paper.body().size() * pages - Vec2::splat(2.0 * FRAME + 1.0)) / extent).min_elem();
    let on_two = cell_on(vec2(2.0, 1.0)).max(cell_on(vec2(1.0, 2.0)));
    let good = [cell_on(Vec2::splat(1.0)), on_two].into_iter().find(|&cell| cell >= GOOD_CELL * MILLIMETRE);
    good.unwrap_or(cell_on(Vec2::splat(2.0))).clamp(LEAST_CELL * MILLIMETRE, BEST_CELL * MILLIMETRE)
}

/// The columns and rows of pages for a picture of this size.
pub fn pages_for(size: Vec2, paper: Paper) -> Vec2 {
    (size / paper.body().size()).ceil()
}

/// The tiles are all of one size, and meet edge to edge once they are cut along their marks.
pub fn add_tiles(pdf: &mut Pdf, board: Picture, title: &str, words: &Words) -> Result<(), PrintError> {
    let pages = pages_for(board.size, pdf.paper);
    let tile = Rect::from_center_size(pdf.paper.body().center(), board.size / pages);
    for row in 0..pages.y as u16 {
        for column in 0..pages.x as u16 {
            let (mut page, offset) = (Page::default(), vec2(column.into(), row.into()) * tile.size());
            page.place(board, Rect::from_min_size(tile.min - offset, board.size), tile);
            page.add_cut_marks(tile, tile.size());
            let place = words.fill("print-tile", [("row", (row + 1).into()), ("column", (column + 1).into())]);
            pdf.add_page(
                page,
                &if pages == Vec2::splat(1.0) { title.to_owned() } else { format!("{title}, {place}") },
            )?;
        }
    }
    Ok(())
}
