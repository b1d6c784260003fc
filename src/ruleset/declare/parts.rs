//! The things that a ruleset declares, once they are validated.

use std::collections::HashMap;

use crate::board::{Board, Cell, CellSet, Direction};
use crate::ruleset::{
    AgentSpec, Bearer, Card, CardKind, CardZone, Fog, GameOption, Kind, Named, OptionValue, Pattern, Seat, Setting,
    Sources, Span, Stat, Team, Viewers, Visibility, same_word,
};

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
    /// What to call each value of its last parameter, by the way that a move's name writes it.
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

/// What a game's TOML declares, with its variants merged in and its options set.
#[derive(Debug)]
pub struct Declarations {
    pub players: Vec<Player>,
    /// The players whom `seats` leaves out.
    pub absent: Vec<Named>,
    /// The number of players is for the user to choose.
    pub has_seat_count: bool,
    /// A seat that is in none plays alone.
    pub teams: Vec<Team>,
    /// A script can put a player out. Linking the scripts finds that.
    pub eliminates: bool,
    /// A game that lasts this many moves is cut off.
    pub ply_limit: u64,
    /// The text of the position that games start from, in place of the set-up.
    pub position: Option<Named>,
    /// The author says that random play does not finish a game.
    pub long_games: bool,
    pub board: Board,
    /// Otherwise the board is one cell that nobody sees.
    pub has_board: bool,
    pub fog: Option<Fog>,
    /// The fog's function, also where an option has turned the fog off.
    pub sight: Option<Named>,
    pub patterns: Vec<(Named, Pattern)>,
    pub cards: Vec<CardKind>,
    /// There are several of some card.
    pub has_copies: bool,
    pub card_zones: Vec<CardZone>,
    pub stats: Vec<Stat>,
    /// Each stat of each piece and card, as an option such as `archer.attack`.
    pub stat_options: Vec<GameOption>,
    /// Those that have been given another value than the files have.
    pub stat_settings: Vec<Setting>,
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
    pub evening: Evening,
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

    /// The names of the whole numbers that each player has.
    pub fn tallies(&self) -> impl Iterator<Item = &String> {
        let each =
            self.variables.iter().filter(|variable| variable.per_player && variable.holds == VariableType::Integer);
        each.map(|variable| &variable.name.text)
    }

    pub fn team_of(&self, seat: Seat) -> Option<&Team> {
        self.teams.iter().find(|team| team.seats.contains(&seat))
    }

    /// A seat is its own ally.
    #[inline]
    pub fn are_allies(&self, one: Seat, other: Seat) -> bool {
        one == other || self.team_of(one).is_some_and(|team| team.seats.contains(&other))
    }

    pub fn allies(&self, seat: Seat) -> impl Iterator<Item = Seat> + '_ {
        self.seats().filter(move |&other| self.are_allies(seat, other))
    }

    /// Who may see something of an owner's.
    pub fn viewers(&self, visible: Visibility, owner: Option<Seat>) -> Viewers {
        match (visible, owner) {
            (Visibility::All, _) => Viewers::ALL,
            (Visibility::Owner, Some(_)) => Viewers::only(owner),
            (Visibility::Team, Some(seat)) => self.allies(seat).collect(),
            (Visibility::Nobody, _) | (_, None) => Viewers::NONE,
        }
    }

    pub fn card(&self, card: Card) -> &CardKind {
        &self.cards[card.index()]
    }

    pub fn all_cards(&self) -> impl Iterator<Item = Card> + use<> {
        (0..self.cards.len()).map(|index| Card(index as u8))
    }

    /// The card with this code or name, in any letter case.
    pub fn parse_card(&self, text: &str) -> Option<Card> {
        let is_it = |kind: &CardKind| kind.code.eq_ignore_ascii_case(text) || kind.name.text.eq_ignore_ascii_case(text);
        self.all_cards().find(|&card| is_it(self.card(card)))
    }

    /// The stats that a piece or a card has been given.
    pub fn stats_of(&self, bearer: Bearer) -> impl Iterator<Item = (&str, &OptionValue)> {
        self.stats.iter().filter_map(move |stat| Some((stat.name.text.as_str(), stat.of(bearer)?)))
    }

    /// All that can be set: the options, and then the stats.
    pub fn settable(&self) -> impl Iterator<Item = &GameOption> + Clone {
        self.options.iter().chain(&self.stat_options)
    }

    /// The option or the stat that a person means by a name.
    pub fn option(&self, name: &str) -> Option<&GameOption> {
        self.settable().find(|option| same_word(&option.name, name))
    }

    /// Every option with its value, and the stats that have been set.
    pub fn settings(&self) -> Vec<Setting> {
        let options = self.options.iter().map(|it| Setting { name: it.name.clone(), value: it.value.clone() });
        options.chain(self.stat_settings.iter().cloned()).collect()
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
        names.extend(self.cards.iter().map(|it| it.name.clone()));
        names.extend(self.card_zones.iter().map(|it| it.name.clone()));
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

    pub fn has_simultaneous_moves(&self) -> bool {
        self.actions.iter().any(|action| action.simultaneous)
    }

    /// Whether anything is hidden from some player.
    pub fn has_secrets(&self) -> bool {
        let hides_cards = self.card_zones.iter().any(|zone| zone.visible != Visibility::All);
        self.hides_fields() || hides_cards || self.fog.is_some() || self.has_simultaneous_moves()
    }

    /// Whether some layer or variable is hidden. Only a script can imagine those.
    pub fn hides_fields(&self) -> bool {
        let layers = self.layers.iter().map(|it| it.visible);
        let mut all = layers.chain(self.variables.iter().map(|it| it.visible));
        all.any(|visible| visible != Visibility::All)
    }
}
