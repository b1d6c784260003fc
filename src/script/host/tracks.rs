//! Tracks. The bare name of one means my way along it.

use super::Inline::Table;
use super::args::{Set, TrackHandle};
use crate::board::{Cell, bits};
use crate::ruleset::Seat;

host_functions! {
    /// The cell so many steps further along a track, or back along it. Past an end is `NOWHERE`, unless it is a loop.
    Pure [Table] "ahead"(c, track: TrackHandle, cell: Cell, steps: i64) -> Option<Cell> {
        let route = track.route(c.model);
        let off = || format!("{} is not on the track `{}`", c.board().name(cell), c.model.rules.tracks[track.index].name);
        route.at(i128::from(route.step_of(cell).ok_or_else(off)?) + i128::from(steps))
    }
    /// The cell at a step of a track, counted from 1, or `NOWHERE`.
    Pure [Table] "cell_at"(c, track: TrackHandle, step: i64) -> Option<Cell> { track.route(c.model).at(step.into()) }
    /// The step of a track that a cell is at, or 0 if it is not on the track.
    Pure [Table] "step_of"(c, track: TrackHandle, cell: Option<Cell>) -> i64 {
        cell.and_then(|cell| track.route(c.model).step_of(cell)).unwrap_or(0)
    }
    /// The cells of a track.
    Pure [Table] "cells"(c, track: TrackHandle) -> Set {
        let cells = &track.route(c.model).cells;
        c.out.fill(0);
        cells.iter().for_each(|&cell| bits::insert(c.out, cell));
        c.charge(cells.len() as i64)?;
    }
    /// Another player's way along a track.
    Pure [Table] "of"(_, track: TrackHandle, seat: Seat) -> TrackHandle { TrackHandle { seat, ..track } }
}
