//! One board, fitted to some room and perhaps zoomed or turned. All lengths are in points.

use emath::{Pos2, Rect, Vec2};

use super::placement::{HEX_PITCH, Placement};
use crate::board::{Board, Cell, CellSet, Geometry};

/// A board of no more cells than this can be turned round, and is never drawn as a raster.
pub(super) const SMALL_BOARD: usize = 26 * 26;
/// Zooming in stops at cells of this size.
const ZOOMED_CELL: f32 = 64.0;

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
#[derive(Clone, Debug)]
pub struct Grid {
    pub(super) placement: Placement,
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
        let placement = Placement::new(board);
        let (extent, fit) = (placement.bounds.size(), (room.size() / placement.bounds.size()).min_elem());
        let (window, cell) = (Rect::from_center_size(room.center(), extent * fit), fit * zoom.factor);
        let origin = window.center() - (placement.bounds.min.to_vec2() + extent * zoom.middle) * cell;
        Self { placement, window, cell, origin, flipped: false }
    }

    /// The board turned half round, unless it is large enough to be zoomed.
    #[must_use]
    pub fn flipped(self, flipped: bool) -> Self {
        Self { flipped: flipped && self.can_flip(), ..self }
    }

    pub fn can_flip(&self) -> bool {
        self.placement.geometry.area() <= SMALL_BOARD
    }

    pub fn is_flipped(&self) -> bool {
        self.flipped
    }

    /// How far the board is turned, in radians.
    pub fn turn(&self) -> f32 {
        if self.flipped { std::f32::consts::PI } else { 0.0 }
    }

    /// Where all of the board is, also what is out of sight.
    pub fn whole(&self) -> Rect {
        let bounds = self.placement.bounds;
        Rect::from_two_pos(self.on_screen(bounds.min), self.on_screen(bounds.max))
    }

    fn on_screen(&self, place: Pos2) -> Pos2 {
        self.turned(self.origin + place.to_vec2() * self.cell)
    }

    fn turned(&self, point: Pos2) -> Pos2 {
        if self.flipped { self.window.center() - (point - self.window.center()) } else { point }
    }

    pub fn is_hex(&self) -> bool {
        self.placement.is_hex()
    }

    /// Whether a part of the board is out of sight.
    pub fn is_zoomed(&self) -> bool {
        self.cell * self.placement.bounds.width() > self.window.width() + 0.5
    }

    /// Whether there is anything to gain by zooming.
    pub fn can_zoom(&self) -> bool {
        self.window.width() / self.placement.bounds.width() < ZOOMED_CELL / 2.0
            && !self.flipped
            && self.placement.geometry.area() > 12 * 12
    }

    /// The middle of a place in a row, whether or not a cell is there.
    pub fn at(&self, column: f32, row: u32) -> Pos2 {
        self.on_screen(self.placement.centre(column, row))
    }

    pub fn centre(&self, cell: Cell) -> Pos2 {
        self.on_screen(self.placement.site(cell).centre)
    }

    /// The distance between rows.
    pub fn pitch(&self) -> f32 {
        self.placement.pitch() * self.cell
    }

    /// The box round a cell's shape. That of an edge lies along a rank, and is to be turned by [`Grid::angle`].
    pub fn outline(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.centre(cell), self.placement.site(cell).size * self.cell)
    }

    pub fn angle(&self, cell: Cell) -> f32 {
        self.placement.site(cell).angle
    }

    /// The rows that reach into a part of the screen, each with the columns that do.
    pub fn rows_in(&self, part: Rect) -> impl Iterator<Item = (u32, std::ops::Range<u32>)> + '_ {
        let Geometry { columns, rows, .. } = self.placement.geometry;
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
        let faces = self
            .rows_in(part)
            .flat_map(move |(row, columns)| columns.filter_map(move |column| board.cell(column, row)));
        faces.chain(
            self.placement.others().filter(move |&cell| self.outline(cell).expand(self.cell / 2.0).intersects(part)),
        )
    }

    /// The cell under a point.
    pub fn cell_at(&self, board: &Board, point: Pos2) -> Option<Cell> {
        self.cell_among(board.cells(), point)
    }

    pub(super) fn cell_among(&self, cells: &CellSet, point: Pos2) -> Option<Cell> {
        let place = ((self.turned(point) - self.origin) / self.cell).to_pos2();
        // A corner lies over the ends of its edges, and of two points that overlap the nearer is meant.
        let others = self.placement.others().rev().filter(|&cell| self.placement.site(cell).contains(place));
        let distance =
            |cell: &Cell| if self.placement.graph.is_some() { self.centre(*cell).distance(point) } else { 0.0 };
        if let Some(cell) = others.min_by(|one, other| distance(one).total_cmp(&distance(other))) {
            return Some(cell).filter(|_| self.window.contains(point));
        }
        let is_inside = |cell: &Cell| {
            let offset = ((point - self.centre(*cell)) / self.cell).abs();
            let height = if self.is_hex() { offset.x / 2.0 + offset.y * HEX_PITCH } else { offset.y };
            offset.x <= 0.5 && height <= 0.5
        };
        let geometry = self.placement.geometry;
        let rows = self.rows_in(Rect::from_pos(point));
        let near = rows.flat_map(|(row, columns)| columns.filter_map(move |column| geometry.cell(column, row)));
        near.filter(|&cell| cells.contains(cell)).find(is_inside).filter(|_| self.window.contains(point))
    }
}

#[cfg(test)]
mod tests {
    use emath::{pos2, vec2};

    use super::*;
    use crate::board::Shape;

    fn board(shape: Shape, side: u32) -> Board {
        let geometry = Geometry { shape, columns: side, rows: side - 1, wrap: false, extra: 0 };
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
