//! A game's parts one by one, to be printed and cut out: the bare board, counters and cards.

use emath::{Pos2, Rect, Vec2, vec2};

use super::color::{WHITE, mix};
use super::placement::Placement;
use super::{Figure, Grid, Laid, Scene, Sketch, Sprite, Theme, Zoom};
use crate::board::Cell;
use crate::game::Teller;
use crate::ruleset::Card;
use crate::state::{DeckId, Model, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Specimen {
    Counter(Piece),
    /// One that covers so many cells of a rank.
    Long(Piece, u32),
    /// One that lies on an edge.
    Bar(Piece),
    Card(Card),
}

/// The size of a game's board, in cells' widths.
pub fn board_extent(model: &Model) -> Vec2 {
    Placement::new(model.board()).bounds.size()
}

fn grid_of(model: &Model, cell: f32) -> Grid {
    Grid::new(model.board(), Rect::from_min_size(Pos2::ZERO, board_extent(model) * cell), Zoom::default())
}

/// With cells of this width, and only the `scenery` on them.
pub fn bare_board(model: &Model, theme: &Theme, cell: f32, scenery: &[(Piece, Cell)]) -> Scene {
    let mut sketch = Sketch::new(model, theme, grid_of(model, cell));
    for &(piece, cell) in scenery {
        sketch.add_standing(Figure::from(piece), cell, 1.0, 255);
    }
    sketch.add_dots();
    sketch.add_coordinates();
    sketch.scene
}

/// Each in its place, with no board. Counters are for cells of this width.
pub fn specimens(model: &Model, theme: &Theme, teller: &Teller<'_>, cell: f32, all: &[(Specimen, Rect)]) -> Scene {
    let mut sketch = Sketch { model, theme, scene: Scene::empty(model.board(), grid_of(model, cell)) };
    let ground = mix(sketch.plain_color(), WHITE, 0.5);
    sketch.outside(|sketch| {
        for &(specimen, place) in all {
            match specimen {
                Specimen::Counter(piece) => {
                    sketch.add(Sprite::Block, place, ground);
                    sketch.add_piece(piece.into(), place.center(), place.height() / cell, 255);
                }
                Specimen::Long(piece, cells) => {
                    sketch.add(Sprite::Block, place, ground);
                    sketch.add(Sprite::Joined(piece, cells), place, WHITE);
                }
                Specimen::Bar(piece) => {
                    sketch.add_bar(piece, place.shrink2(vec2(1.0, 0.38 * place.height())), 0.0, 255)
                }
                Specimen::Card(card) => {
                    let rect = place.shrink(0.03 * place.width());
                    sketch.add_card(
                        Laid { deck: DeckId(0), card: Some(card), rect, exposed: rect.width() },
                        None,
                        teller,
                    );
                }
            }
        }
    });
    sketch.scene
}
