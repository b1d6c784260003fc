//! Calling the functions that only show a game: texts, footprints, labels, trays and marks. All are interpreted.

use super::hooks::Role;
use super::interpreter::Answer;
use super::program::{Compiled, Program, Routine};
use super::types::Plain;
use super::workspace::Workspace;
use crate::board::{Cell, CellSet};
use crate::ruleset::{Card, Diagnostic, Display, Seat};
use crate::state::{Move, State};

impl Program {
    /// Runs a routine that gives a text.
    pub fn text(
        &self,
        routine: Routine,
        me: Seat,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<String, Diagnostic> {
        let Compiled { function, role, .. } = self.routines[routine.0];
        let answer = self.interpret(function, role, me, Move::default(), state, workspace)?;
        Ok(if let Answer::Text(text) = answer { text } else { String::new() })
    }

    /// The cells that a move covers, if its action has a footprint.
    pub fn footprint(
        &self,
        mv: Move,
        me: Seat,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<Option<CellSet>, Diagnostic> {
        let Some(&Some(function)) = self.footprints.get(mv.action()) else {
            return Ok(None);
        };
        let answer = self.interpret(function, Role::FOOTPRINT, me, mv, state, workspace)?;
        Ok(if let Answer::Cells(cells) = answer { Some(cells) } else { None })
    }

    /// What the ruleset calls a move, if it says.
    pub fn label(
        &self,
        mv: Move,
        me: Seat,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<Option<String>, Diagnostic> {
        let Some(&Some(function)) = self.labels.get(mv.action()) else {
            return Ok(None);
        };
        Ok(self.interpret(function, Role::LABEL, me, mv, state, workspace)?.text())
    }

    /// The pieces in one of a seat's trays, or their lengths if that is what it holds.
    pub fn tray(
        &self,
        index: usize,
        me: Seat,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<Vec<i64>, Diagnostic> {
        let Some(&(_, function)) = self.displays.iter().find(|(own, _)| *own == Display::Tray(index)) else {
            return Ok(Vec::new());
        };
        self.model.must_own(state)?;
        let item = if self.model.rules.look.trays[index].lengths_of.is_some() { Plain::Int } else { Plain::Kind };
        self.interpreter.list(function, item, me, state, &mut workspace.machine)
    }

    /// Runs the function that the look names for this, if it names one.
    pub fn display(
        &self,
        display: Display,
        me: Seat,
        cells: &[Option<Cell>],
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<Option<Answer>, Diagnostic> {
        let Some(&(_, function)) = self.displays.iter().find(|(own, _)| *own == display) else { return Ok(None) };
        self.model.must_own(state)?;
        let args = cells.iter().map(|&cell| (Plain::Cell, Cell::to_word(cell)));
        self.interpreter.call(function, Role::of_display(display), me, args, state, &mut workspace.machine).map(Some)
    }

    /// Why the ruleset offers no move with a card, if it says.
    pub fn card_refusal(
        &self,
        card: Card,
        me: Seat,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<Option<String>, Diagnostic> {
        let Some(&(display, function)) = self.displays.iter().find(|(own, _)| *own == Display::CardRefusal) else {
            return Ok(None);
        };
        self.model.must_own(state)?;
        let args = std::iter::once((Plain::Card, card.index() as i64));
        self.interpreter
            .call(function, Role::of_display(display), me, args, state, &mut workspace.machine)
            .map(Answer::text)
    }
}
