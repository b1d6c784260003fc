//! What a ruleset says to help a person: marks, descriptions, what a click means and why it is refused.
//!
//! All of it is worked out from a view, so it cannot give a secret away.

use super::Runner;
use super::runner::Scripted;
use crate::board::{Cell, CellSet, bits};
use crate::ruleset::{Display, MarkStyle, Seat};
use crate::script::{Answer, Hook};
use crate::state::{Move, PLY, State, View};

/// Cells that the ruleset points out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marked {
    pub style: MarkStyle,
    pub cells: CellSet,
}

impl Runner {
    fn ask(
        &mut self,
        display: Display,
        me: Seat,
        cells: &[Option<Cell>],
        state: &mut State,
    ) -> Scripted<Option<Answer>> {
        self.game.program().display(display, me, cells, state, &mut self.workspace)
    }

    /// Asks on behalf of the viewer, or for a spectator of the seat to move.
    fn ask_of(&mut self, view: &View, display: Display, cells: &[Option<Cell>]) -> Scripted<Option<Answer>> {
        let mut state = view.seen().clone();
        self.workspace.trail_mut().resume(state.ply(), view.earlier());
        self.ask(display, view.viewer().unwrap_or(state.turn()), cells, &mut state)
    }

    /// Each function is asked for every seat, so that it need only speak of `me`.
    pub fn marks(&mut self, view: &View) -> Scripted<Vec<Marked>> {
        let (game, mut marked) = (self.game.clone(), Vec::new());
        for named in &game.rules().look.displays {
            let Display::Marks(style) = named.display else { continue };
            let (mut cells, mut state) = (game.model().board().no_cells(), view.seen().clone());
            self.workspace.trail_mut().resume(state.ply(), view.earlier());
            for seat in game.rules().seats() {
                if let Some(Answer::Cells(own)) = self.ask(named.display, seat, &[], &mut state)? {
                    bits::unite(&mut cells, &own);
                }
            }
            marked.push(Marked { style, cells });
        }
        Ok(marked)
    }

    /// The ruleset's words on a cell, if it has any.
    pub fn describe(&mut self, view: &View, cell: Cell) -> Scripted<Option<String>> {
        Ok(self.ask_of(view, Display::Describe, &[Some(cell)])?.and_then(Answer::text))
    }

    /// The cell that a click on `to` stands for, with a piece picked up at `from` or with none.
    pub fn clicked_cell(&mut self, view: &View, from: Option<Cell>, to: Cell) -> Scripted<Option<Cell>> {
        let answer = self.ask_of(view, Display::Click, &[from, Some(to)])?;
        Ok(answer.and_then(|answer| Cell::from_word(answer.word())))
    }

    /// The ruleset's reason why no move is offered from `from`, or with no piece picked up, to `to`.
    pub fn refusal(&mut self, view: &View, from: Option<Cell>, to: Cell) -> Scripted<Option<String>> {
        Ok(self.ask_of(view, Display::Refusal, &[from, Some(to)])?.and_then(Answer::text))
    }

    /// The first offered move of those that are `meant` which `legal` refuses. The view is that of the seat to move.
    pub fn forbidden_move(&mut self, view: &View, meant: impl Fn(Move) -> bool) -> Scripted<Option<Move>> {
        let program = self.game.program();
        let (Some(moves), Some(legal)) = (program.hook(Hook::Moves), program.hook(Hook::Legal)) else {
            return Ok(None);
        };
        let (mut state, mut offered) = (State::default(), Vec::new());
        self.imagine(view, 0, &mut state)?;
        self.offers(moves, state.turn(), &mut state)?.list(&mut offered);
        for mv in offered.into_iter().filter(|&mv| meant(mv)) {
            if !self.is_allowed(legal, &state, mv)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// The ruleset's reason why `legal` refuses an offered move.
    pub fn why_illegal(&mut self, view: &View, mv: Move) -> Scripted<Option<String>> {
        let mut state = State::default();
        self.imagine(view, 0, &mut state)?;
        let mover = state.turn();
        state.words[PLY] += 1;
        self.game.program().act(mv, mover, &mut state, &mut self.workspace)?;
        self.workspace.take_again();
        self.game.model().conceal(&mut state, view.viewer());
        Ok(self.ask(Display::Illegal, mover, &[], &mut state)?.and_then(Answer::text))
    }
}
