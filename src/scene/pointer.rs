//! What the pointer means on a board, with the ruleset's own word on it.

use emath::Pos2;

use super::{Click, Grid, Offered, Refusal, Selection};
use crate::board::{Board, Cell, Sort};
use crate::game::Runner;
use crate::ruleset::Diagnostic;
use crate::state::View;

/// The cell that the pointer means. Edges and corners are small, so where moves are made on them, a square or a hex with
/// nothing to do counts for the nearest of its own.
pub fn aim(board: &Board, grid: &Grid, offered: &Offered, selection: &Selection, point: Pos2) -> Option<Cell> {
    let under = grid.cell_at(board, point)?;
    let Some(mesh) = board.mesh() else { return Some(under) };
    let is_target = |cell: Cell| selection.from.is_some_and(|from| offered.targets(from).any(|to| to == cell));
    let is_idle = !offered.sources.contains(under) && !offered.singles.contains(under) && !is_target(under);
    let is_played_on = |cell: &Cell| mesh.sort(*cell) != Sort::Face && offered.sorts.contains(&mesh.sort(*cell));
    let near = mesh.touching(under).iter().copied().filter(is_played_on).filter(|_| is_idle && !is_played_on(&under));
    let distance = |cell: &Cell| grid.centre(*cell).distance(point);
    let nearest = near
        .filter(|&cell| selection.from.is_none() || is_target(cell))
        .min_by(|one, other| distance(one).total_cmp(&distance(other)));
    nearest.or(Some(under))
}

/// One panel, as the person to move sees it.
pub struct Pointer<'a> {
    pub runner: &'a mut Runner,
    pub view: &'a View,
    pub offered: &'a Offered,
    /// A script that fails here only leaves the engine's own answer standing.
    pub faults: &'a mut Vec<Diagnostic>,
}

impl Pointer<'_> {
    fn or_note<T>(&mut self, ask: impl FnOnce(&mut Runner, &View) -> Result<Option<T>, Diagnostic>) -> Option<T> {
        ask(self.runner, self.view).map_err(|fault| self.faults.push(fault)).ok()?
    }

    /// The cell that a click stands for, which is another only if that makes a move where it would not.
    pub fn meant(&mut self, from: Option<Cell>, cell: Cell) -> Cell {
        let offered = self.offered;
        if offered.is_empty() || !offered.between(from, cell).is_empty() {
            return cell;
        }
        let other = self.or_note(|runner, view| runner.clicked_cell(view, from, cell));
        other.filter(|&other| !offered.between(from, other).is_empty()).unwrap_or(cell)
    }

    pub fn click(&mut self, selection: &mut Selection, cell: Cell) -> Click {
        let (from, game) = (selection.from, self.runner.game().clone());
        let cell = self.meant(from, cell);
        match selection.click(game.model(), self.view.seen(), self.offered, cell) {
            Click::Refused(refusal) => Click::Refused(self.explain(refusal, selection, cell)),
            Click::Selected => {
                self.follow_on(selection);
                Click::Selected
            }
            other => other,
        }
    }

    /// Finds where the piece that has been picked up can get to in several moves.
    pub fn follow_on(&mut self, selection: &mut Selection) {
        // A fault further on in the turn is for the move that meets it to report.
        selection.chains = selection.from.and_then(|from| self.runner.chains(self.view, from).ok()).unwrap_or_default();
    }

    fn explain(&mut self, refusal: Refusal, selection: &Selection, cell: Cell) -> Refusal {
        let (from, placement) = (selection.from, selection.placement(self.runner.game().model(), self.offered, cell));
        let is_stuck = matches!(refusal, Refusal::Stuck(_));
        let forbidden = self.or_note(|runner, view| {
            runner.forbidden_move(view, |mv| match placement {
                _ if is_stuck => mv.from() == Some(cell),
                Some(placement) => mv == placement,
                None => (mv.from(), mv.to()) == (from, Some(cell)),
            })
        });
        if let Some(mv) = forbidden {
            return self.or_note(|runner, view| runner.why_illegal(view, mv)).map_or(Refusal::Forbidden, Refusal::Told);
        } else if matches!(refusal, Refusal::Turn(_)) {
            return refusal;
        }
        self.or_note(|runner, view| runner.refusal(view, from, cell)).map_or(refusal, Refusal::Told)
    }
}
