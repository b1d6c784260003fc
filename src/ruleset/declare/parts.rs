//! The things that a ruleset declares, once they are validated.

use std::collections::HashMap;
use std::fmt;

use crate::board::{Board, Cell, CellSet, Direction};
use crate::ruleset::{AgentSpec, GameOption, Seat, Setting, Sources, Span, Visibility};

/// A kind of piece, by its place in [`Declarations::kinds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(crate) u8);

impl Kind {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A name from the TOML, and where it was written.
#[derive(Clone, Debug, Default)]
pub struct Named {
    pub text: String,
    pub span: Span,
}

impl From<&crate::ruleset::keys::schema::Text> for Named {
    fn from(name: &crate::ruleset::keys::schema::Text) -> Self {
        Self { text: name.get_ref().clone(), span: name.span().into() }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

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
    /// Its moves are never put to `legal`.
    pub always_legal: bool,
    /// The reserve that its piece comes from, by its index.
    pub reserve: Option<usize>,
    /// A function with the action's parameters that gives the cells a move would cover.
    pub footprint: Option<Named>,
    /// A function with the action's parameters that gives what to call a move.
    pub label: Option<Named>,
    /// What to call each value of its last parameter, by the way that a move's name writes it.
    pub parameters: indexmap::IndexMap<String, String>,
    /// The label of a button that makes such moves at random, for as long as there are any.
    pub random_button: Option<String>,
}

/// An entry of `[agents]`.
#[derive(Clone, Debug)]
pub struct NamedAgent {
    pub name: Named,
    pub spec: AgentSpec,
    /// Where the spec is written.
    pub span: Span,
}

/// What a game's TOML declares, with its variants merged in and its options set.
#[derive(Debug)]
pub struct Declarations {
    pub players: Vec<Player>,
    /// A game that lasts this many moves is cut off.
    pub ply_limit: u64,
    /// The text of the position that games start from, in place of the set-up.
    pub position: Option<Named>,
    /// The author says that random play does not finish a game.
    pub long_games: bool,
    pub board: Board,
    pub regions: Vec<Region>,
    pub layers: Vec<Layer>,
    pub kinds: Vec<PieceKind>,
    pub attributes: Vec<Attribute>,
    pub variables: Vec<Variable>,
    pub tracks: Vec<Track>,
    pub reserves: Vec<Reserve>,
    pub piles: Option<Piles>,
    /// The function whose number a whole turn must leave as low as it can.
    pub minimised: Option<Named>,
    /// What the TOML says of some of the script's actions.
    pub actions: Vec<ActionNotes>,
    pub options: Vec<GameOption>,
    /// The ruleset's own agents, and the levels that it defines.
    pub agents: Vec<NamedAgent>,
    /// The agent that a person meets unless they choose another.
    pub default_agent: Option<Named>,
    pub sources: Sources,
}

impl Declarations {
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.players.len()).map(Seat::from_index)
    }

    /// The seats that take turns; there is at least one.
    pub fn moving_seats(&self) -> impl Iterator<Item = Seat> + Clone + '_ {
        self.seats().filter(|&seat| !self.player(seat).passive)
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// The seat with this number or name, in any letter case.
    pub fn parse_seat(&self, text: &str) -> Option<Seat> {
        let text = text.to_lowercase();
        let named = |seat: Seat| self.player(seat).name.text.to_lowercase() == text;
        self.seats().find(|&seat| seat.to_string() == text || named(seat))
    }

    /// Every option with its value.
    pub fn settings(&self) -> Vec<Setting> {
        self.options.iter().map(|it| Setting { name: it.name.clone(), value: it.value.clone() }).collect()
    }

    /// The names that scripts use as constants.
    pub fn script_names(&self) -> Vec<Named> {
        let mut names: Vec<Named> =
            self.options.iter().map(|it| Named { text: it.name.clone(), span: it.span }).collect();
        names.extend(self.players.iter().map(|it| it.name.clone()));
        names.extend(self.regions.iter().map(|it| it.name.clone()));
        names.extend(self.layers.iter().map(|it| it.name.clone()));
        names.extend(self.kinds.iter().map(|it| it.name.clone()));
        names.extend(self.attributes.iter().map(|it| it.name.clone()));
        names.extend(self.tracks.iter().map(|it| it.name.clone()));
        names.extend(self.reserves.iter().map(|it| it.name.clone()));
        names.extend(self.variables.iter().filter(|it| it.per_player).map(|it| it.name.clone()));
        names
    }

    pub fn kind(&self, kind: Kind) -> &PieceKind {
        &self.kinds[kind.index()]
    }

    /// Each seat, or for a neutral piece nobody.
    pub fn owners_of(&self, kind: Kind) -> impl Iterator<Item = Option<Seat>> + use<> {
        let is_neutral = self.kind(kind).neutral;
        self.seats().filter(move |_| !is_neutral).map(Some).chain(is_neutral.then_some(None))
    }

    /// A piece's letter: upper case for the first player, lower case for the second, as declared
    /// for a neutral piece, and with the seat in brackets for the others.
    pub fn symbol(&self, kind: Kind, owner: Option<Seat>) -> String {
        let letter = &self.kind(kind).letter;
        match owner.map(Seat::number) {
            None | Some(1) => letter.clone(),
            Some(2) => letter.to_lowercase(),
            Some(seat) => format!("{letter}[{seat}]"),
        }
    }

    pub fn all_kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.kinds.len()).map(|index| Kind(index as u8))
    }

    /// Whether some layer or variable is hidden from some player.
    pub fn has_secrets(&self) -> bool {
        let layers = self.layers.iter().map(|it| it.visible);
        let mut all = layers.chain(self.variables.iter().map(|it| it.visible));
        all.any(|visible| visible != Visibility::All)
    }
}
