//! Where things lie on the screen, and which cell a point is on. All lengths are in points.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::board::{Board, Cell, Geometry, Shape};
use crate::ruleset::Ruleset;

pub const HEADER: f32 = 60.0;
pub const FOOTER: f32 = 52.0;
/// What an open console takes from the height of the play screen.
pub const CONSOLE: f32 = 160.0;
/// The frame round a board, which holds its coordinates.
pub const FRAME: f32 = 26.0;
/// The room above a panel for its title.
pub const TITLE: f32 = 28.0;
const MARGIN: f32 = 14.0;
/// The room for the status line between panels that stand side by side, and one above the other.
const GAP: Vec2 = vec2(132.0, 40.0);
/// Boards with less width than this between them have no such room.
const ROOMY: f32 = 800.0;
const LARGEST_CELL: f32 = 132.0;
/// Zooming in stops at cells of this size.
const ZOOMED_CELL: f32 = 64.0;

/// A hex's height, and the distance between rows of hexes, for a width of 1.
pub const HEX_HEIGHT: f32 = 1.154_700_5;
const HEX_PITCH: f32 = 0.866_025_4;

pub fn sidebar_width(window: Vec2) -> f32 {
    if window.x < 1000.0 { 250.0 } else { 300.0 }
}

/// The part of a window that the boards get.
pub fn board_area(window: Vec2) -> Rect {
    Rect::from_min_max(
        pos2(MARGIN, HEADER),
        pos2((window.x - sidebar_width(window) - MARGIN).max(200.0), (window.y - FOOTER).max(HEADER + 120.0)),
    )
}

/// The middle of a cell of one of a game's panels, in a window of this size that is not zoomed.
pub fn cell_on_screen(rules: &Ruleset, window: [f32; 2], panel: usize, cell: Cell) -> Option<[f32; 2]> {
    let arrangement = Arrangement::new(rules, board_area(window.into()));
    let grid = Grid::new(&rules.board, *arrangement.boards.get(panel)?, Zoom::default());
    Some(grid.centre(cell).into())
}

/// The places of a game's panels.
#[derive(Clone, Debug)]
pub struct Arrangement {
    /// Where each board's cells go, inside its frame.
    pub boards: Vec<Rect>,
    /// The room between the first two panels.
    pub between: Option<Rect>,
}

impl Arrangement {
    /// Sets the panels in a row or a column, whichever makes them larger.
    pub fn new(rules: &Ruleset, area: Rect) -> Self {
        let (count, extent) = (rules.look.panels.len(), Shaped::new(&rules.board).bounds.size());
        let title = if rules.look.panels.iter().any(|it| !it.title.is_empty()) { TITLE } else { 0.0 };
        let trim = Vec2::splat(2.0 * FRAME) + vec2(0.0, title);
        let gap = if area.width() < ROOMY { Vec2::splat(10.0) } else { GAP };
        let cell_for = |axis: usize| {
            let mut room = area.size();
            room[axis] = (room[axis] - gap[axis] * (count - 1) as f32) / count as f32;
            ((room - trim) / extent).min_elem().clamp(0.01, LARGEST_CELL)
        };
        let axis = usize::from(cell_for(1) > cell_for(0));
        let size = extent * whole_if_large(cell_for(axis));
        let mut step = Vec2::ZERO;
        step[axis] = size[axis] + trim[axis] + gap[axis];
        let first = area.center() + vec2(0.0, title / 2.0) - step * (count - 1) as f32 / 2.0 - size / 2.0;
        let boards: Vec<Rect> =
            (0..count).map(|it| Rect::from_min_size((first + step * it as f32).round(), size)).collect();
        let between = (count > 1 && gap == GAP).then(|| {
            let mut room = size;
            room[axis] = gap[axis];
            Rect::from_center_size(boards[0].center() + step / 2.0 - vec2(0.0, title / 2.0 * axis as f32), room)
        });
        Self { boards, between }
    }
}

/// Cells of a whole number of points have even grid lines.
fn whole_if_large(cell: f32) -> f32 {
    if cell >= 8.0 { cell.floor() } else { cell }
}

/// A board's geometry in cell widths, with y growing downwards.
#[derive(Clone, Copy, Debug)]
struct Shaped {
    geometry: Geometry,
    bounds: Rect,
}

impl Shaped {
    fn new(board: &Board) -> Self {
        let mut shaped = Self { geometry: *board.geometry(), bounds: Rect::NOTHING };
        for row in 0..shaped.geometry.rows {
            let mut columns = (0..shaped.geometry.columns).filter(|&column| board.cell(column, row).is_some());
            for column in [columns.next(), columns.next_back()].into_iter().flatten() {
                shaped.bounds =
                    shaped.bounds.union(Rect::from_center_size(shaped.centre(column as f32, row), shaped.cell_size()));
            }
        }
        shaped
    }

    fn is_hex(&self) -> bool {
        self.geometry.shape != Shape::Square
    }

    fn cell_size(&self) -> Vec2 {
        vec2(1.0, if self.is_hex() { HEX_HEIGHT } else { 1.0 })
    }

    fn pitch(&self) -> f32 {
        if self.is_hex() { HEX_PITCH } else { 1.0 }
    }

    fn centre(&self, column: f32, row: u32) -> Pos2 {
        let halves = match self.geometry.shape {
            Shape::Square => 0,
            Shape::HexRectangle => 1 - row % 2,
            Shape::HexRhombus => row,
        };
        pos2(column + halves as f32 / 2.0, -(row as f32) * self.pitch())
    }
}

/// How far a board is zoomed in, and which part of it is in the middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    factor: f32,
    /// In fractions of the board's width and height.
    middle: Vec2,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { factor: 1.0, middle: Vec2::splat(0.5) }
    }
}

impl Zoom {
    /// Zooms by `ratio`, keeping what is under `anchor` where it is.
    pub fn scale(&mut self, grid: &Grid, ratio: f32, anchor: Pos2) {
        let most = (ZOOMED_CELL * self.factor / grid.cell).max(1.0);
        let factor = (self.factor * ratio).clamp(1.0, most);
        self.middle += (anchor - grid.window.center()) / grid.window.size() * (1.0 / self.factor - 1.0 / factor);
        self.factor = factor;
        self.pan(grid, Vec2::ZERO);
    }

    /// Drags the board by some points, but never past its edges.
    pub fn pan(&mut self, grid: &Grid, by: Vec2) {
        let half = Vec2::splat(0.5 / self.factor);
        self.middle = (self.middle - by / (grid.window.size() * self.factor)).max(half).min(Vec2::splat(1.0) - half);
    }
}

/// One board on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    shaped: Shaped,
    /// The part of the screen that shows cells.
    pub window: Rect,
    /// The width of a cell.
    pub cell: f32,
    /// Where the point (0, 0) of the shape lies.
    origin: Pos2,
    /// It is seen from the other side of the table.
    flipped: bool,
}

impl Grid {
    /// A board as large as fits in `room`, and then zoomed.
    pub fn new(board: &Board, room: Rect, zoom: Zoom) -> Self {
        let shaped = Shaped::new(board);
        let (extent, fit) = (shaped.bounds.size(), (room.size() / shaped.bounds.size()).min_elem());
        let (window, cell) = (Rect::from_center_size(room.center(), extent * fit), fit * zoom.factor);
        let origin = window.center() - (shaped.bounds.min.to_vec2() + extent * zoom.middle) * cell;
        Self { shaped, window, cell, origin, flipped: false }
    }

    /// The board turned half round, unless it is large enough to be zoomed.
    #[must_use]
    pub fn flipped(self, flipped: bool) -> Self {
        Self { flipped: flipped && self.can_flip(), ..self }
    }

    pub fn can_flip(&self) -> bool {
        self.shaped.geometry.area() <= super::scene::ALWAYS_SPRITES
    }

    pub fn is_flipped(&self) -> bool {
        self.flipped
    }

    fn turned(&self, point: Pos2) -> Pos2 {
        if self.flipped { self.window.center() - (point - self.window.center()) } else { point }
    }

    pub fn is_hex(&self) -> bool {
        self.shaped.is_hex()
    }

    /// Whether there is anything to gain by zooming.
    pub fn can_zoom(&self) -> bool {
        self.window.width() / self.shaped.bounds.width() < ZOOMED_CELL / 2.0
            && !self.flipped
            && self.shaped.geometry.area() > 12 * 12
    }

    /// The middle of a place in a row, whether or not a cell is there.
    pub fn at(&self, column: f32, row: u32) -> Pos2 {
        self.turned(self.origin + self.shaped.centre(column, row).to_vec2() * self.cell)
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        let (column, row) = self.shaped.geometry.coordinates(cell);
        self.at(column as f32, row)
    }

    /// The distance between rows.
    pub fn pitch(&self) -> f32 {
        self.shaped.pitch() * self.cell
    }

    /// The box round a cell's shape.
    pub fn outline(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.centre(cell), self.shaped.cell_size() * self.cell)
    }

    /// The rows that reach into a part of the screen, each with the columns that do.
    pub fn rows_in(&self, part: Rect) -> impl Iterator<Item = (u32, std::ops::Range<u32>)> + '_ {
        let Geometry { columns, rows, .. } = self.shaped.geometry;
        let span = |low: f32, high: f32, size: u32| {
            (low.floor().max(0.0) as u32).min(size)..((high.ceil() + 1.0).max(0.0) as u32).min(size)
        };
        let part = Rect::from_two_pos(self.turned(part.min), self.turned(part.max));
        let row_at = |y: f32| (self.origin.y - y) / self.pitch();
        span(row_at(part.bottom()), row_at(part.top()), rows).map(move |row| {
            let first = self.turned(self.at(0.0, row)).x;
            (row, span((part.left() - first) / self.cell, (part.right() - first) / self.cell, columns))
        })
    }

    /// The cells that reach into a part of the screen.
    pub fn cells_in<'a>(&'a self, board: &'a Board, part: Rect) -> impl Iterator<Item = Cell> + 'a {
        self.rows_in(part).flat_map(move |(row, columns)| columns.filter_map(move |column| board.cell(column, row)))
    }

    /// The cell under a point.
    pub fn cell_at(&self, board: &Board, point: Pos2) -> Option<Cell> {
        let inside = |cell: &Cell| {
            let offset = ((point - self.centre(*cell)) / self.cell).abs();
            offset.x <= 0.5
                && if self.is_hex() { offset.x / 2.0 + offset.y * HEX_PITCH <= 0.5 } else { offset.y <= 0.5 }
        };
        self.cells_in(board, Rect::from_pos(point)).find(inside).filter(|_| self.window.contains(point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(shape: Shape, side: u32) -> Board {
        let geometry = Geometry { shape, columns: side, rows: side - 1, wrap: false };
        Board::new(geometry, geometry.select(|column, row| (column, row) != (2, 2)))
    }

    #[test]
    fn a_point_finds_the_cell_drawn_under_it() {
        let room = Rect::from_min_size(pos2(30.0, 50.0), vec2(600.0, 500.0));
        for (shape, flipped) in
            [Shape::Square, Shape::HexRectangle, Shape::HexRhombus].into_iter().flat_map(|it| [(it, false), (it, true)])
        {
            let board = board(shape, 7);
            let grid = Grid::new(&board, room, Zoom::default()).flipped(flipped);
            assert_eq!(grid.at(0.0, 0).y < grid.at(0.0, 1).y, flipped);
            for cell in board.cells().cells() {
                assert!(room.expand(0.01).contains_rect(grid.outline(cell)));
                for offset in [vec2(0.0, 0.0), vec2(0.45, 0.0), vec2(-0.3, 0.3), vec2(0.0, -0.48)] {
                    assert_eq!(grid.cell_at(&board, grid.centre(cell) + offset * grid.cell), Some(cell));
                }
            }
            assert_eq!(grid.cell_at(&board, grid.at(2.0, 2)), None, "a hole");
            assert_eq!(grid.cell_at(&board, pos2(0.0, 0.0)), None);
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_panning_stops_at_the_edge() {
        let (board, room) = (board(Shape::Square, 200), Rect::from_min_size(Pos2::ZERO, vec2(600.0, 600.0)));
        let (mut zoom, pointer) = (Zoom::default(), pos2(100.4, 400.2));
        let whole = Grid::new(&board, room, zoom);
        zoom.scale(&whole, 8.0, pointer);
        let near = Grid::new(&board, room, zoom);
        assert_eq!(near.cell, 8.0 * whole.cell);
        assert_eq!(near.cell_at(&board, pointer), whole.cell_at(&board, pointer));
        zoom.pan(&near, vec2(1e6, -1e6));
        let corner = Grid::new(&board, room, zoom);
        assert_eq!(corner.cell_at(&board, corner.window.left_bottom() + vec2(2.0, -2.0)), board.parse("a1"));
    }
}
