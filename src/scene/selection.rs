//! From clicks to moves. Everything that a person can do comes from the list of legal moves.

use crate::board::{Cell, CellSet, Sort, bits};
use crate::ruleset::{Card, Kind};
use crate::state::{Model, Move, PanelView, Parameter, ReserveId, State};

/// What the person to move can do on one panel.
pub struct Offered {
    moves: Vec<Move>,
    /// The cells that moves start from.
    pub sources: CellSet,
    /// The cells that are a move by themselves.
    pub singles: CellSet,
    /// A move that covers several cells, for each way that it can be turned.
    pub turnings: Vec<Move>,
    /// The sorts of cell that moves end on.
    pub sorts: Vec<Sort>,
}

/// A kind of piece in the reserve with this index.
pub type Stock = (usize, Kind);

/// What a move takes from a reserve: the piece that it names, or else the first that the reserve can hold.
fn stock_of(model: &Model, mv: Move) -> Option<Stock> {
    let reserve = model.actions[mv.action()].reserve.filter(|_| mv.from().is_none())?;
    let named =
        mv.parameters().find_map(|parameter| if let Parameter::Kind(kind) = parameter { Some(kind) } else { None });
    Some((reserve, named.or(model.rules.reserves[reserve].start.first().map(|&(kind, _)| kind))?))
}

impl Offered {
    pub fn new(model: &Model, panel: &PanelView<'_>, legal: &[Move]) -> Self {
        let taken: Vec<bool> = (0..model.actions.len()).map(|action| panel.takes(action)).collect();
        let moves: Vec<Move> = legal.iter().copied().filter(|mv| mv.to().is_some() && taken[mv.action()]).collect();
        let (mut sources, mut singles, mut turnings) =
            (model.board().no_cells(), model.board().no_cells(), Vec::<Move>::new());
        sources.extend(moves.iter().filter_map(|mv| mv.from()));
        for &mv in moves.iter().filter(|mv| mv.from().is_none()) {
            singles.extend(mv.to());
            if model.actions[mv.action()].has_footprint && turnings.iter().all(|it| it.parameter() != mv.parameter()) {
                turnings.push(mv);
            }
        }
        let is_used = |sort: &Sort| moves.iter().filter_map(|mv| mv.to()).any(|cell| model.board().sort(cell) == *sort);
        let sorts = [Sort::Face, Sort::Edge, Sort::Corner].into_iter().filter(is_used).collect();
        Self { moves, sources, singles, turnings, sorts }
    }

    /// The cells that a piece from a reserve can go to.
    pub fn drops<'a>(&'a self, model: &'a Model, stock: Stock) -> impl Iterator<Item = Cell> + 'a {
        self.moves.iter().filter(move |&&mv| stock_of(model, mv) == Some(stock)).filter_map(|mv| mv.to())
    }

    /// The cells that a card can be played on.
    pub fn aims<'a>(&'a self, model: &'a Model, card: Card) -> impl Iterator<Item = Cell> + 'a {
        self.moves
            .iter()
            .filter(move |&&mv| model.card_of(mv) == Some(card) && mv.from().is_none())
            .filter_map(|mv| mv.to())
    }

    /// Whether every move is one more of the piece on a cell.
    pub fn is_only_from(&self, cell: Cell) -> bool {
        !self.is_empty() && self.moves.iter().all(|mv| mv.from() == Some(cell))
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn contains(&self, mv: Move) -> bool {
        self.moves.contains(&mv)
    }

    /// The moves between two cells, or with no `from` those on one cell.
    pub fn between(&self, from: Option<Cell>, to: Cell) -> Vec<Move> {
        self.moves.iter().copied().filter(|mv| mv.from() == from && mv.to() == Some(to)).collect()
    }

    pub fn targets(&self, from: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.moves.iter().filter(move |mv| mv.from() == Some(from)).filter_map(|mv| mv.to())
    }

    /// Whether so many cells are a move that marking each would only be noise.
    pub fn is_mostly_open(&self, model: &Model) -> bool {
        !self.turnings.is_empty() || 5 * bits::count(&self.singles) > 2 * bits::count(model.board().cells())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Click {
    Play(Move),
    /// Several moves of one piece.
    Chain(Vec<Move>),
    /// These moves share their cells, and the person must say which they mean.
    Choose(Vec<Move>),
    /// A piece was picked up or put down.
    Selected,
    Refused(Refusal),
}

/// Why a click did nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Over,
    Reviewing,
    NotYourTurn,
    OtherBoard,
    /// The piece would fit on this cell if it were turned.
    Turn(Cell),
    OutOfReach(Cell, Cell),
    Closed(Cell),
    Empty(Cell),
    Theirs(Cell),
    Stuck(Cell),
    /// The piece is in a reserve, and no move takes it from there now.
    Shelved,
    /// No move is made with this card now.
    Unplayable(Card),
    /// The move is offered, but `legal` refuses it.
    Forbidden,
    /// In the ruleset's own words.
    Told(String),
}

impl Refusal {
    fn at(model: &Model, seen: &State, offered: &Offered, cell: Cell) -> Self {
        match model.piece_at(seen, cell) {
            _ if bits::is_empty(&offered.sources) => Self::Closed(cell),
            None => Self::Empty(cell),
            Some(piece) if piece.owner != Some(seen.turn()) => Self::Theirs(cell),
            Some(_) => Self::Stuck(cell),
        }
    }
}

/// A move that the person has begun.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub from: Option<Cell>,
    /// What has been picked up from a reserve, in place of a piece on the board.
    pub stock: Option<Stock>,
    /// A card that is to be played on the board.
    pub card: Option<Card>,
    /// The ways in which the piece on `from` can go on for several moves.
    pub chains: Vec<Vec<Move>>,
    /// How the next piece that covers several cells is turned.
    turned: Option<Parameter>,
}

impl Selection {
    /// Puts down whatever is held. Returns whether anything was.
    pub fn let_go(&mut self) -> bool {
        self.chains.clear();
        self.from.take().is_some() | self.stock.take().is_some() | self.card.take().is_some()
    }

    /// The reserve and the piece that the seat to move has picked up from it.
    pub fn held_stock(&self, model: &Model, seen: &State) -> Option<(ReserveId, Kind)> {
        self.stock.map(|(index, kind)| (model.reserve_id(index, seen.turn()), kind))
    }

    /// The chain of moves that ends on a cell.
    pub fn chain_to(&self, cell: Cell) -> Option<&Vec<Move>> {
        self.chains
            .iter()
            .find(|chain| chain[0].from() == self.from && chain.last().and_then(|mv| mv.to()) == Some(cell))
    }

    /// The moves on one cell that a click there could mean. A piece in the hand leaves out those from elsewhere.
    pub fn on_cell(&self, model: &Model, offered: &Offered, cell: Cell) -> Vec<Move> {
        let mut moves = offered.between(None, cell);
        moves.retain(|&mv| {
            if self.stock.is_some() || self.from.is_some() { stock_of(model, mv) == self.stock } else { true }
        });
        moves
    }

    /// The move that would put such a piece on a cell, legal or not.
    pub fn placement(&self, model: &Model, offered: &Offered, cell: Cell) -> Option<Move> {
        let board = model.board();
        let suits = |mv: &Move| mv.to().is_some_and(|own| board.sort(own) == board.sort(cell));
        self.turning(offered).filter(suits).map(|mv| mv.with_target(cell))
    }

    /// One of the moves that put such a piece down the way that it is turned now.
    pub fn turning(&self, offered: &Offered) -> Option<Move> {
        offered.turnings.iter().find(|it| it.parameter() == self.turned).or(offered.turnings.first()).copied()
    }

    pub fn rotate(&mut self, offered: &Offered) {
        let now = offered.turnings.iter().position(|it| it.parameter() == self.turned).unwrap_or(0);
        if let Some(next) = offered.turnings.iter().cycle().nth(now + 1) {
            self.turned = next.parameter();
        }
    }

    /// A card is played at once, unless it needs a cell or there are several ways to play it.
    pub fn click_card(&mut self, model: &Model, legal: &[Move], card: Card) -> Click {
        let moves: Vec<Move> = legal.iter().copied().filter(|&mv| model.card_of(mv) == Some(card)).collect();
        let (plain, was_held): (Vec<Move>, _) =
            (moves.iter().copied().filter(|mv| mv.to().is_none()).collect(), self.card == Some(card));
        self.let_go();
        let needs_cell = plain.len() < moves.len();
        self.card = Some(card).filter(|_| needs_cell && !was_held);
        match plain[..] {
            [] if needs_cell => Click::Selected,
            [] => Click::Refused(Refusal::Unplayable(card)),
            [only] if !needs_cell => Click::Play(only),
            _ => Click::Choose(plain),
        }
    }

    pub fn click(&mut self, model: &Model, seen: &State, offered: &Offered, cell: Cell) -> Click {
        let mut held = self.from.map(|from| offered.between(Some(from), cell)).unwrap_or_default();
        if let Some(card) = self.card {
            held.extend(offered.between(None, cell).into_iter().filter(|_| self.from.is_none()));
            held.retain(|&mv| model.card_of(mv) == Some(card));
            if held.is_empty()
                && !offered.moves.iter().any(|&mv| mv.from() == Some(cell) && model.card_of(mv) == Some(card))
            {
                return Click::Refused(Refusal::Closed(cell));
            }
        }
        let moves = if !held.is_empty() {
            held
        } else if let Some(chain) = self.chain_to(cell).filter(|_| self.from != Some(cell)) {
            return Click::Chain(chain.clone());
        } else if offered.sources.contains(cell) && self.from != Some(cell) {
            (self.from, self.stock) = (Some(cell), None);
            return Click::Selected;
        } else if self.from == Some(cell) {
            // A second click may only mean to put the piece down.
            self.from = None;
            let own = offered.between(None, cell);
            return if own.is_empty() { Click::Selected } else { Click::Choose(own) };
        } else if let Some(placement) = self.placement(model, offered, cell) {
            if offered.singles.contains(cell) && !offered.contains(placement) {
                return Click::Refused(Refusal::Turn(cell));
            }
            offered.contains(placement).then_some(placement).into_iter().collect()
        } else {
            self.on_cell(model, offered, cell)
        };
        // With several kinds in the reserve, a stray click must not decide which is dropped. Nor must it spend a card.
        let is_stray = |mv: Move| {
            let is_one_of_several =
                stock_of(model, mv).is_some_and(|(reserve, _)| model.rules.reserves[reserve].start.len() > 1);
            (self.stock.is_none() && is_one_of_several) || model.card_of(mv) != self.card
        };
        match (&moves[..], self.from) {
            ([], None) if self.stock.is_some() => Click::Refused(Refusal::Closed(cell)),
            ([only], _) if is_stray(*only) => Click::Choose(moves),
            ([], Some(from)) => Click::Refused(Refusal::OutOfReach(from, cell)),
            ([], None) => Click::Refused(Refusal::at(model, seen, offered, cell)),
            ([only], _) => Click::Play(*only),
            _ => Click::Choose(moves),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Contest, Game};
    use crate::ruleset::{Catalog, Seat};
    use crate::script::Tier;

    #[test]
    fn clicks_select_play_ask_or_say_why_not() {
        let toml = r#"players = ["One", "Two"]
            board = { columns = 3, rows = 3 }
            pieces.pawn = { letter = "P", start = { One = "a1", Two = "c3" } }"#;
        let rhai = r#"fn walk(from, to) {} fn leap(from, to, style) {}
            fn moves() { offer_steps(walk, mine().shift(N), N); for style in ["x", "y"] { offer_steps(leap, mine().shift(E), E, 1, style); } }"#;
        let rules = Catalog::shipped().load_files(&[("game.toml", toml), ("rules.rhai", rhai)], &[]).unwrap();
        let game = Game::new(rules, Tier::Native).unwrap();
        let (model, contest) = (game.model(), Contest::new(&game, 0).unwrap());
        let offered = Offered::new(model, &model.panels(Seat::FIRST)[0], contest.legal_moves());
        let (mut selection, named) = (Selection::default(), |name| contest.parse_move(name).unwrap());
        let at = |name| model.board().parse(name).unwrap();
        for (cell, wanted) in [
            ("b2", Click::Refused(Refusal::Empty(at("b2")))),
            ("c3", Click::Refused(Refusal::Theirs(at("c3")))),
            ("a1", Click::Selected),
            ("a3", Click::Refused(Refusal::OutOfReach(at("a1"), at("a3")))),
            ("b1", Click::Choose(vec![named("a1b1x"), named("a1b1y")])),
            ("a2", Click::Play(named("a1a2"))),
            ("a1", Click::Selected),
            ("a2", Click::Refused(Refusal::Empty(at("a2")))),
        ] {
            assert_eq!(selection.click(model, contest.state(), &offered, at(cell)), wanted);
        }
    }
}
