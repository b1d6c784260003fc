//! What a ruleset says to help a person: marks, descriptions, what a click means and why it is refused.
//!
//! All of it is worked out from a view, so it cannot give a secret away.

use super::Runner;
use super::runner::Scripted;
use crate::board::{Cell, CellSet, bits};
use crate::ruleset::{Display, Influence, Kind, MarkStyle, Seat};
use crate::script::{Answer, Hook};
use crate::state::{Move, PLY, Piece, State, View};

/// More links than this would hide the board, and a tray has no room for more pieces.
const MAX_LINKS: usize = 200;
const MAX_IN_TRAY: usize = 64;

/// One cell acts on the piece on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub influence: Influence,
    pub from: Cell,
    pub to: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrayPiece {
    pub piece: Piece,
    /// In cells.
    pub length: u32,
}

/// One seat's share of one of the look's trays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrayContents {
    pub tray: usize,
    pub seat: Seat,
    pub pieces: Vec<TrayPiece>,
}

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

    /// There are none on a board with too many pieces to ask about.
    pub fn links(&mut self, view: &View) -> Scripted<Vec<Link>> {
        let (game, mut links) = (self.game.clone(), Vec::new());
        let model = game.model();
        for named in &game.rules().look.displays {
            let Display::Links(influence) = named.display else { continue };
            let occupied = model.board().cells().cells().filter(|&cell| model.piece_at(view.seen(), cell).is_some());
            let occupied: Vec<Cell> = occupied.take(MAX_LINKS + 1).collect();
            for &to in occupied.iter().filter(|_| occupied.len() <= MAX_LINKS) {
                if let Some(Answer::Cells(sources)) = self.ask_of(view, named.display, &[Some(to)])? {
                    let room = MAX_LINKS.saturating_sub(links.len());
                    let others = sources.cells().filter(|&from| from != to);
                    links.extend(others.take(room).map(|from| Link { influence, from, to }));
                }
            }
        }
        Ok(links)
    }

    /// Each seat's trays, but for the empty ones.
    pub fn trays(&mut self, view: &View) -> Scripted<Vec<TrayContents>> {
        let (game, mut all) = (self.game.clone(), Vec::new());
        self.workspace.trail_mut().resume(view.seen().ply(), view.earlier());
        for (tray, look) in game.rules().look.trays.iter().enumerate() {
            for seat in game.rules().seats() {
                let words = game.program().tray(tray, seat, &mut view.seen().clone(), &mut self.workspace)?;
                let piece = |word: i64| {
                    let (kind, length): (Kind, i64) = match look.lengths_of {
                        Some(kind) => (kind, word),
                        None => (game.rules().all_kinds().nth(usize::try_from(word).ok()?)?, 1),
                    };
                    let length = u32::try_from(length).ok().filter(|&length| length > 0)?;
                    Some(TrayPiece { piece: game.model().piece(kind, seat), length })
                };
                let pieces: Vec<TrayPiece> = words.into_iter().filter_map(piece).take(MAX_IN_TRAY).collect();
                all.extend((!pieces.is_empty()).then_some(TrayContents { tray, seat, pieces }));
            }
        }
        Ok(all)
    }

    /// Whether the look marks something of a seat's as in danger.
    pub(super) fn is_in_danger(&mut self, seat: Seat, state: &mut State) -> Scripted<bool> {
        let marked = self.ask(Display::Marks(MarkStyle::Danger), seat, &[], state)?;
        Ok(matches!(marked, Some(Answer::Cells(cells)) if !bits::is_empty(&cells)))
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
