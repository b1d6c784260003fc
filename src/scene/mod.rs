//! A view as a picture, with no graphics library.
//!
//! A [`Sketch`] turns a position into a [`Scene`], which is plain data. The window paints that with an [`Atlas`];
//! [`svg`] and [`text`] are the other painters. A click is resolved against the same [`Grid`], and a [`Selection`] turns
//! clicks into moves.

mod animation;
mod arrangement;
mod atlas;
mod cards;
mod color;
mod coordinates;
pub mod cursor;
mod data;
mod diagram;
mod dice;
mod edges;
mod faces;
mod figure;
mod grid;
mod ground;
mod heat;
mod marks;
pub mod media;
mod pieces;
mod piles;
mod placement;
mod plot;
mod pointer;
mod rim;
mod selection;
mod shelves;
mod sketch;
mod specimens;
mod sprites;
mod still;
pub mod svg;
mod table;
mod tableau;
pub mod text;
mod theme;

pub use animation::{Animation, DURATION};
pub use arrangement::{Arrangement, FRAME, TITLE};
pub use atlas::{Atlas, Plan};
pub use cards::{CardMarks, is_at_hand};
pub use color::{BLACK, WHITE, contrast, mix, with_alpha};
pub use data::{Label, Quad, Raster, RasterPart, Scene, Symbol};
pub use diagram::Diagram;
pub use faces::stat_lines;
pub use figure::Figure;
pub use grid::{Grid, Zoom};
pub use heat::{Heat, heat_map};
pub use marks::Marks;
pub use pointer::{Pointer, aim};
pub use selection::{Click, Offered, Refusal, Selection};
pub use shelves::{Slot, slots};
pub use sketch::Sketch;
pub use specimens::{Specimen, bare_board, board_extent, specimens};
pub use sprites::{MARKS, Sprite};
pub use still::{Grip, Still, title_place};
pub use table::{CardTable, Laid};
pub use tableau::{Tableau, near_seat, starts_high};
pub use theme::{GameColors, Theme};
