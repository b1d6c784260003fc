//! Where a cell is drawn. Every painter and every hit test gets it from here.

use std::sync::Arc;

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use crate::board::{Board, Cell, Geometry, Graph, Mesh, Part, Shape, Sort};

/// A hex's height, and the distance between rows of hexes, for a width of 1.
const HEX_HEIGHT: f32 = 1.154_700_5;
pub(super) const HEX_PITCH: f32 = 0.866_025_4;
/// The room round the points of a graph, and round the outer edges of a grid.
const GRAPH_MARGIN: f32 = 0.25;
const MESH_MARGIN: f32 = 0.22;
/// How thick an edge is to the pointer, and how wide a corner.
const EDGE_WIDTH: f32 = 0.26;
const CORNER_WIDTH: f32 = 0.4;

/// A board's geometry in cell widths, with y growing downwards.
#[derive(Clone, Debug)]
pub(super) struct Placement {
    pub geometry: Geometry,
    pub bounds: Rect,
    pub graph: Option<Arc<Graph>>,
    pub mesh: Option<Arc<Mesh>>,
}

/// The room that one cell takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub centre: Pos2,
    /// Before it is turned.
    pub size: Vec2,
    /// Clockwise, in radians. Only an edge is turned.
    pub angle: f32,
}

impl Placement {
    pub fn new(board: &Board) -> Self {
        let (graph, mesh) = (board.graph().cloned(), board.mesh().cloned());
        let mut placement = Self { geometry: *board.geometry(), bounds: Rect::NOTHING, graph, mesh };
        placement.bounds = match board.graph() {
            Some(graph) if let Some(size) = graph.canvas => Rect::from_min_size(Pos2::ZERO, size.into()),
            Some(graph) => {
                let outlines =
                    graph.points.iter().map(|point| Rect::from_center_size(point.at.into(), point.size.into()));
                outlines.fold(Rect::NOTHING, Rect::union).expand(GRAPH_MARGIN)
            }
            None => placement.round_faces(board).expand(placement.margin()),
        };
        placement
    }

    /// How far the bounds reach beyond the squares or hexes.
    pub fn margin(&self) -> f32 {
        if self.mesh.is_some() { MESH_MARGIN } else { 0.0 }
    }

    fn round_faces(&self, board: &Board) -> Rect {
        let mut bounds = Rect::NOTHING;
        for row in 0..self.geometry.rows {
            let mut columns = (0..self.geometry.columns).filter(|&column| board.cell(column, row).is_some());
            for column in [columns.next(), columns.next_back()].into_iter().flatten() {
                bounds = bounds.union(Rect::from_center_size(self.centre(column as f32, row), self.cell_size()));
            }
        }
        bounds
    }

    pub fn is_hex(&self) -> bool {
        matches!(self.geometry.shape, Shape::HexRectangle | Shape::HexRhombus)
    }

    pub fn cell_size(&self) -> Vec2 {
        vec2(1.0, if self.is_hex() { HEX_HEIGHT } else { 1.0 })
    }

    pub fn pitch(&self) -> f32 {
        if self.is_hex() { HEX_PITCH } else { 1.0 }
    }

    pub fn centre(&self, column: f32, row: u32) -> Pos2 {
        pos2(column + self.geometry.indent(row) as f32 / 2.0, -(row as f32) * self.pitch())
    }

    pub fn site(&self, cell: Cell) -> Site {
        if let Some(point) = self.graph.as_ref().and_then(|graph| graph.points.get(cell.index())) {
            return Site { centre: point.at.into(), size: point.size.into(), angle: 0.0 };
        } else if let Some((mesh, part)) = self.mesh.as_ref().and_then(|mesh| Some((mesh, mesh.part(cell)?))) {
            return self.site_of_part(mesh, part);
        }
        let (column, row) = self.geometry.coordinates(cell);
        Site { centre: self.centre(column as f32, row), size: self.cell_size(), angle: 0.0 }
    }

    fn site_of_part(&self, mesh: &Mesh, part: &Part) -> Site {
        let [across, up] = mesh.fineness();
        let scaled = |[x, y]: [i32; 2]| vec2(x as f32 / across as f32, -y as f32 / up as f32 * self.pitch());
        let (centre, side) = (scaled(part.spot).to_pos2(), if self.is_hex() { HEX_HEIGHT / 2.0 } else { 1.0 });
        match part.sort {
            Sort::Edge => {
                let angle = scaled(part.offset).rot90().angle().rem_euclid(std::f32::consts::PI);
                Site { centre, size: vec2(side, EDGE_WIDTH), angle }
            }
            _ => Site { centre, size: Vec2::splat(CORNER_WIDTH), angle: 0.0 },
        }
    }

    /// The cells that are no squares or hexes.
    pub fn others(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        (self.geometry.faces() as u32..self.geometry.area() as u32).map(Cell)
    }
}

impl Site {
    pub fn contains(&self, point: Pos2) -> bool {
        let offset = (emath::Rot2::from_angle(-self.angle) * (point - self.centre)).abs();
        offset.x <= self.size.x / 2.0 && offset.y <= self.size.y / 2.0
    }
}
