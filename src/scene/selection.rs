//! From clicks to moves. Everything that a person can do comes from the list of legal moves.

use crate::board::{Cell, CellSet, bits};
use crate::state::{Model, Move, PanelView, Parameter, State};

/// What the person to move can do on one panel.
pub struct Offered {
    moves: Vec<Move>,
    /// The cells that moves start from.
    pub sources: CellSet,
    /// The cells that are a move by themselves.
    pub singles: CellSet,
    /// A move that covers several cells, for each way that it can be turned.
    pub turnings: Vec<Move>,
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
        Self { moves, sources, singles, turnings }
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
    /// How the next piece that covers several cells is turned.
    turned: Option<Parameter>,
}

impl Selection {
    /// The move that would put such a piece on a cell, legal or not.
    pub fn placement(&self, offered: &Offered, cell: Cell) -> Option<Move> {
        self.turning(offered).map(|mv| mv.with_target(cell))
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

    pub fn click(&mut self, model: &Model, seen: &State, offered: &Offered, cell: Cell) -> Click {
        let held = self.from.map(|from| offered.between(Some(from), cell)).unwrap_or_default();
        let moves = if !held.is_empty() {
            held
        } else if offered.sources.contains(cell) && self.from != Some(cell) {
            self.from = Some(cell);
            return Click::Selected;
        } else if self.from == Some(cell) {
            // A second click may only mean to put the piece down.
            self.from = None;
            let own = offered.between(None, cell);
            return if own.is_empty() { Click::Selected } else { Click::Choose(own) };
        } else if let Some(placement) = self.placement(offered, cell) {
            if offered.singles.contains(cell) && !offered.contains(placement) {
                return Click::Refused(Refusal::Turn(cell));
            }
            offered.contains(placement).then_some(placement).into_iter().collect()
        } else {
            offered.between(None, cell)
        };
        match (&moves[..], self.from) {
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
