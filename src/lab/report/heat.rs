//! Where on the board a game happens.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::board::{Cell, Geometry};
use crate::lab::stats::{Sum, ratio};
use crate::ruleset::{MAX_SEATS, Seat};
use crate::state::{Model, Move, State};

/// A larger board is counted in square tiles, so that a map is at most this many across.
const MAX_ACROSS: u32 = 64;

/// Counts by map and by tile. A map's number is a seat's index plus `MAX_SEATS` for each panel before its own.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Heat {
    moves: BTreeMap<usize, BTreeMap<u32, u64>>,
    /// The pieces at the end, by seat.
    pieces: BTreeMap<usize, BTreeMap<u32, u64>>,
}

impl Sum for Heat {
    fn add(&mut self, other: Self) {
        self.moves.add(other.moves);
        self.pieces.add(other.pieces);
    }
}

/// One count for each cell, or for each tile of a large board.
#[derive(Clone, Debug, Serialize)]
pub struct HeatMap {
    pub title: String,
    /// From 1.
    pub seat: usize,
    /// The side of a tile, in cells.
    pub tile: u32,
    /// The mean for a game, with the top row first. A hole has none. A board with points, edges or corners is one row,
    /// in the order of `cells`.
    pub rows: Vec<Vec<Option<f64>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<String>,
    pub most: f64,
}

fn tile_side(geometry: &Geometry) -> u32 {
    if geometry.extra > 0 { 1 } else { geometry.columns.max(geometry.rows).div_ceil(MAX_ACROSS) }
}

impl Heat {
    pub fn count(&mut self, model: &Model, moves: &[(Seat, Move)], end: &State) {
        let (geometry, panels) = (model.board().geometry(), model.panels(Seat::FIRST));
        let side = tile_side(geometry);
        let tile = |cell: Cell| {
            if geometry.extra > 0 {
                return cell.0;
            }
            let (column, row) = geometry.coordinates(cell);
            row / side * MAX_ACROSS + column / side
        };
        for (seat, mv, cell) in moves.iter().filter_map(|&(seat, mv)| Some((seat, mv, mv.to()?))) {
            let panel = panels.iter().position(|it| it.takes(mv.action())).unwrap_or(0);
            *self.moves.entry(panel * MAX_SEATS + seat.index()).or_default().entry(tile(cell)).or_default() += 1;
        }
        for seat in model.rules.seats() {
            for kind in model.rules.all_kinds().filter(|&it| !model.rules.kind(it).neutral) {
                for cell in model.cells_of(end, model.piece(kind, seat)).cells() {
                    *self.pieces.entry(seat.index()).or_default().entry(tile(cell)).or_default() += 1;
                }
            }
        }
    }

    pub fn maps(&self, model: &Model, games: u64) -> Vec<HeatMap> {
        let (board, rules) = (model.board(), &model.rules);
        let (Geometry { columns, rows, .. }, tile) = (*board.geometry(), tile_side(board.geometry()));
        let map = |number: usize, what: &str, counts: &BTreeMap<u32, u64>| {
            let seat = Seat::from_index(number);
            let name = &rules.players.get(seat.index())?.name;
            let panel = model
                .panels(seat)
                .into_iter()
                .nth(number / MAX_SEATS)
                .filter(|it| what == "moves" && !it.title.is_empty());
            let value = |column: u32, row: u32| {
                let count = counts.get(&(row * MAX_ACROSS + column)).copied();
                count.or(board.cell(column * tile, row * tile).map(|_| 0)).map(|it| ratio(it, games))
            };
            let listed: Vec<Cell> = board.cells().cells().filter(|_| !board.is_grid()).collect();
            let rows = if board.is_grid() {
                let row = |row: u32| (0..columns.div_ceil(tile)).map(|column| value(column, row)).collect();
                (0..rows.div_ceil(tile)).rev().map(row).collect()
            } else {
                vec![listed.iter().map(|cell| Some(ratio(counts.get(&cell.0).copied().unwrap_or(0), games))).collect()]
            };
            Some(HeatMap {
                title: format!("{name}: {what}{}", panel.map_or(String::new(), |it| format!(" ({})", it.title))),
                seat: seat.number(),
                tile,
                rows,
                cells: listed.iter().map(|&cell| board.name(cell)).collect(),
                most: ratio(counts.values().copied().max()?, games),
            })
        };
        let moves = self.moves.iter().filter_map(|it| map(*it.0, "moves", it.1));
        moves.chain(self.pieces.iter().filter_map(|it| map(*it.0, "pieces at the end", it.1))).collect()
    }
}
