//! The things that a ruleset declares, once they are validated.

use std::collections::HashMap;

use crate::board::{Cell, CellSet, Direction};
use crate::ruleset::{AgentSpec, Card, Kind, Named, Seat, Span, Visibility};

#[derive(Clone, Debug)]
pub struct Player {
    pub name: Named,
    /// A passive player can win, but never moves.
    pub passive: bool,
    pub forward: Direction,
}

/// A named part of the board.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: Named,
    /// One set for each seat, or a single set if the region is not `per_player`.
    pub cells: Vec<CellSet>,
    pub per_player: bool,
}

/// A level of the board that holds at most one piece a cell. Layer 0 is the main one.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub name: Named,
    /// Each player has a copy of the layer, for their own pieces.
    pub per_player: bool,
    pub visible: Visibility,
}

/// A number that pieces of one layer carry with them.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Named,
    pub layer: usize,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The TOML gives it to a piece.
    Declared,
    /// How many pieces are on the cell. Scripts can read it.
    Height,
    /// Some of the pieces under the top one, packed. Only the engine sees it.
    Buried,
}

/// A zone on each cell of the main layer.
#[derive(Clone, Debug)]
pub struct Piles {
    pub name: Named,
    /// Otherwise all the pieces on a cell are alike.
    pub is_ordered: bool,
    pub capacity: u32,
    /// An index into the attributes. Those that hold the buried pieces follow it.
    pub height: usize,
    /// A buried piece is stored as its place in this list,
    pub pieces: Vec<(Kind, Option<Seat>)>,
    /// in so many bits.
    pub bits: u32,
}

/// A zone beside the board, which holds pieces by their number.
#[derive(Clone, Debug)]
pub struct Reserve {
    pub name: Named,
    pub per_player: bool,
    /// The kinds that it can hold, and how many of each it has at first.
    pub start: Vec<(Kind, u32)>,
    pub capacity: u32,
}

#[derive(Clone, Debug)]
pub struct Track {
    pub name: Named,
    /// One for each seat.
    pub routes: Vec<Route>,
}

/// One player's way along a track. Its steps count from 1.
#[derive(Clone, Debug)]
pub struct Route {
    pub cells: Vec<Cell>,
    pub is_loop: bool,
    steps: HashMap<Cell, i64>,
}

impl Route {
    pub(super) fn new(cells: Vec<Cell>, is_loop: bool) -> Self {
        Self { steps: cells.iter().copied().zip(1..).collect(), cells, is_loop }
    }

    pub fn step_of(&self, cell: Cell) -> Option<i64> {
        self.steps.get(&cell).copied()
    }

    pub fn at(&self, step: i128) -> Option<Cell> {
        let index = if self.is_loop { (step - 1).checked_rem_euclid(self.cells.len() as i128)? } else { step - 1 };
        self.cells.get(usize::try_from(index).ok()?).copied()
    }
}

#[derive(Clone, Debug)]
pub struct PieceKind {
    pub name: Named,
    /// Up to three characters, in upper case unless the piece is neutral.
    pub letter: String,
    pub neutral: bool,
    pub layer: usize,
    /// Indexes into [`Declarations::attributes`], in declared order, with a new piece's values.
    pub attributes: Vec<(usize, i32)>,
    /// Where these pieces stand at first, by owner.
    pub start: Vec<(Option<Seat>, CellSet)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableType {
    Integer,
    Flag,
    Cell,
    /// Its words are those of a set.
    Cells,
    /// Of numbers. Its words are its length, and then room for as many as it can hold.
    List,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Named,
    pub holds: VariableType,
    /// Its words at first: a flag is 0 or 1, and a cell is its number or -1.
    pub start: Vec<u64>,
    pub per_player: bool,
    /// A counter does not make a position different from an earlier one.
    pub counter: bool,
    pub visible: Visibility,
}

#[derive(Clone, Debug)]
pub struct ActionNotes {
    pub name: Named,
    /// Other players see only that a move was made.
    pub secret: bool,
    /// Its move is sealed until every player has chosen.
    pub simultaneous: bool,
    /// The card that a person clicks to make such a move.
    pub card: Option<Card>,
    /// Its moves are never put to `legal`.
    pub always_legal: bool,
    /// The reserve that its piece comes from, by its index.
    pub reserve: Option<usize>,
    /// A function with the action's parameters that gives the cells a move would cover.
    pub footprint: Option<Named>,
    /// A function with the action's parameters that gives what to call a move.
    pub label: Option<Named>,
    /// What to call each value of its parameters, by the way that a move's name writes it.
    pub parameters: indexmap::IndexMap<String, String>,
    /// The label of a button that makes such moves at random, for as long as there are any.
    pub random_button: Option<String>,
}

/// What makes up for the first player's advantage. A script of the engine's does it, as a variant's would.
#[derive(Clone, Debug, Default)]
pub struct Evening {
    /// Where the TOML asks for the swap rule.
    pub swap: Option<Span>,
    pub has_extra_move: bool,
    /// Variables by name, with what is added to them.
    pub compensation: Vec<(String, i32)>,
}

impl Evening {
    /// The action of the swap rule.
    pub const SWAP: &str = "swap_sides";
    /// A variable of each player's, which is 0 until their first move or turn is over.
    pub const STAGE: &str = "opening_stage";
    /// The name of the script that the engine writes for these rules.
    pub const SCRIPT: &str = "(built in) turns.rhai";

    pub fn is_used(&self) -> bool {
        self.swap.is_some() || self.has_extra_move || !self.compensation.is_empty()
    }
}

/// An entry of `[agents]`.
#[derive(Clone, Debug)]
pub struct NamedAgent {
    pub name: Named,
    pub spec: AgentSpec,
    /// Where the spec is written.
    pub span: Span,
}
