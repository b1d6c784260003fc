//! Moves as words (`b2c3`, `e4`, `a7a8q`, `pass`), and why a typed move is not legal.

use super::{Model, Move, Parameter, State};
use crate::board::{Cell, parse_coordinates};
use crate::ruleset::{ActionNotes, Card};

/// How many legal moves a refusal lists.
const EXAMPLES: usize = 12;

/// A typed move that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not a legal move: {reason}")]
pub struct IllegalMove {
    pub text: String,
    pub reason: String,
}

fn first_cell(mv: Move) -> Option<Cell> {
    mv.from().or(mv.to())
}

impl Model {
    /// What the TOML says of an action.
    pub fn notes_on(&self, action: usize) -> Option<&ActionNotes> {
        let name = &self.actions.get(action)?.name;
        self.rules.actions.iter().find(|notes| notes.name.text == *name)
    }

    pub fn move_name(&self, mv: Move) -> String {
        let cells = mv.from().into_iter().chain(mv.to());
        let mut name = cells.map(|cell| self.board().name(cell)).collect::<Vec<_>>().join(self.joint());
        if name.is_empty() {
            name.push_str(self.actions.get(mv.action()).map_or("?", |it| &it.name));
        }
        if let Some(parameter) = mv.parameter() {
            // A digit would run into a rank, and a word into the action's name. After two cells, a text that begins
            // with a digit can be read back, and saves hold such names.
            let written = self.parameter_name(parameter);
            let runs_on = mv.from().is_none() && written.starts_with(|it: char| it.is_ascii_digit());
            let stands_apart = matches!(parameter, Parameter::Number(_) | Parameter::Card(_) | Parameter::Seat(_));
            if mv.to().is_none() || stands_apart || runs_on || !self.joint().is_empty() {
                name.push(':');
            }
            name.push_str(&written);
        }
        name.extend(mv.second_parameter().map(|second| format!(":{}", self.parameter_name(second))));
        name
    }

    /// What stands between two cells in a move's name: nothing, unless the end of the first could not be told.
    pub fn joint(&self) -> &'static str {
        let board = self.board();
        if board.is_grid() || board.graph().is_some_and(|graph| graph.has_plain_names) { "" } else { "-" }
    }

    /// The cell that a text begins with, and the rest of the text. It fails with a name that no cell has.
    fn leading_cell<'a>(&self, text: &'a str) -> Option<Result<(Cell, &'a str), &'a str>> {
        let rest = match self.joint() {
            "" => parse_coordinates(text)?.2,
            _ => text.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_'),
        };
        let name = Some(&text[..text.len() - rest.len()]).filter(|name| !name.is_empty())?;
        Some(self.board().parse(name).map(|cell| (cell, rest)).ok_or(name))
    }

    /// `a1-b2`, `a1xb2` and `a1 b2` as `a1b2`, and an edge by the name that moves use.
    fn as_written(&self, text: &str) -> String {
        if self.joint().is_empty() {
            return without_separator(text);
        }
        let (cells, parameters) = text.split_at(text.find(':').unwrap_or(text.len()));
        let names = cells.split(['-', ' ']).filter(|name| !name.is_empty());
        let names = names.map(|name| self.board().parse(name).map_or(name.to_owned(), |cell| self.board().name(cell)));
        names.collect::<Vec<_>>().join(self.joint()).to_lowercase() + parameters
    }

    /// Whether a move's name could be that of a move on other cells, as `a1` with the text `b2` is.
    pub(crate) fn may_read_as_other_cells(&self, mv: Move) -> bool {
        let reads_as_cell = |text: &str| {
            text.starts_with(|it: char| it.is_ascii_digit())
                || parse_coordinates(text).is_some()
                || self.board().parse(text).is_some()
        };
        match mv.parameter() {
            _ if mv.to().is_none() => self.actions.get(mv.action()).is_some_and(|it| reads_as_cell(&it.name)),
            Some(Parameter::Text(text)) => reads_as_cell(self.texts.get(text)),
            Some(Parameter::Kind(kind)) => self.rules.kind(kind).letter.starts_with(|it: char| it.is_ascii_digit()),
            _ => false,
        }
    }

    /// A parameter as a move's name writes it.
    pub fn parameter_name(&self, parameter: Parameter) -> String {
        match parameter {
            Parameter::Number(number) => number.to_string(),
            Parameter::Text(text) => self.texts.get(text).replace(char::is_whitespace, "_"),
            Parameter::Kind(kind) => self.rules.kind(kind).letter.to_lowercase(),
            Parameter::Direction(direction) => direction.name().to_lowercase(),
            Parameter::Card(card) => self.rules.card(card).code.clone(),
            Parameter::Seat(seat) => self.rules.player(seat).name.text.replace(char::is_whitespace, "_"),
        }
    }

    /// Finds the move that `text` names among the `legal` ones.
    ///
    /// An exact name wins; then capitals are allowed, and `-`, `x` or spaces between two cells.
    /// `seen` is the position as the player sees it, and is used only to explain a refusal.
    pub fn parse_move(&self, seen: &State, legal: &[Move], text: &str) -> Result<Move, IllegalMove> {
        let typed = text.trim();
        let lower = typed.to_lowercase();
        let start = self.leading_cell(typed).and_then(Result::ok).map(|(cell, _)| cell);
        let near = || legal.iter().filter(|&&mv| first_cell(mv).is_none_or(|it| Some(it) == start));
        let named = |name: &str| near().find(|&&mv| self.move_name(mv).to_lowercase() == name);
        let joined = self.as_written(&lower);
        let exact = near().find(|&&mv| self.move_name(mv) == typed);
        let found = exact.or_else(|| named(&lower)).or_else(|| named(&joined)).or_else(|| self.by_card(legal, typed));
        found.copied().ok_or_else(|| IllegalMove { text: typed.to_owned(), reason: self.explain(seen, legal, &joined) })
    }

    /// The card that a person clicks to make a move.
    pub fn card_of(&self, mv: Move) -> Option<Card> {
        self.notes_on(mv.action()).and_then(|notes| notes.card).or(mv.card())
    }

    /// A card's name alone stands for the only move that is made with it.
    fn by_card<'a>(&self, legal: &'a [Move], text: &str) -> Option<&'a Move> {
        let card = self.rules.parse_card(text)?;
        let mut moves = legal.iter().filter(|&&mv| self.card_of(mv) == Some(card));
        moves.next().filter(|_| moves.next().is_none())
    }

    fn explain(&self, seen: &State, legal: &[Move], text: &str) -> String {
        if seen.is_over() {
            return "the game is over".to_owned();
        }
        let mut cells = Vec::new();
        let mut rest = text;
        while let Some(found) = self.leading_cell(rest).filter(|_| cells.len() < 2 && self.rules.has_board) {
            match found {
                Ok((cell, after)) => {
                    cells.push(cell);
                    rest = after.strip_prefix(self.joint()).unwrap_or(after);
                }
                // Where any word could be a cell, a lone one is more likely meant as an action.
                Err(name) if name == text && !self.joint().is_empty() => break,
                Err(name) => return format!("the board has no cell {name}"),
            }
        }
        match cells.first() {
            Some(&cell) => self.explain_cell(seen, legal, cell),
            None => format!("the legal moves are {}", self.examples(legal.iter())),
        }
    }

    /// What a player can do from a cell, or why they can do nothing there.
    fn explain_cell(&self, seen: &State, legal: &[Move], cell: Cell) -> String {
        let name = self.board().name(cell);
        let from_here = || legal.iter().filter(|&&mv| first_cell(mv) == Some(cell));
        if from_here().next().is_some() {
            return format!("the moves from {name} are {}", self.examples(from_here()));
        }
        let moves_pieces = legal.iter().any(|mv| mv.from().is_some());
        let Some(piece) = self.piece_at(seen, cell) else {
            return if moves_pieces {
                format!("{name} is empty")
            } else {
                format!("no move can be made on {name} now")
            };
        };
        let kind = self.rules.kind(piece.kind).name.text.replace('_', " ");
        match piece.owner {
            _ if !moves_pieces => format!("no move can be made on {name}, which holds a {kind}"),
            Some(owner) if owner != seen.turn() => {
                format!("the {kind} on {name} belongs to {}", self.rules.player(owner).name)
            }
            _ => format!("the {kind} on {name} has no move"),
        }
    }

    fn examples<'a>(&self, moves: impl Iterator<Item = &'a Move>) -> String {
        let mut names: Vec<String> = moves.take(100 * EXAMPLES).map(|&mv| self.move_name(mv)).collect();
        let more = names.len() > EXAMPLES;
        names.sort();
        names.truncate(EXAMPLES);
        names.join(", ") + if more { " and more" } else { "" }
    }
}

/// `a1-b2`, `a1xb2` and `a1 b2` as `a1b2`.
fn without_separator(text: &str) -> String {
    let Some((_, _, rest)) = parse_coordinates(text) else {
        return text.to_owned();
    };
    let first = &text[..text.len() - rest.len()];
    let rest = rest.trim_start();
    let after = rest.strip_prefix(['-', 'x']).map(str::trim_start);
    let second = after.filter(|it| parse_coordinates(it).is_some());
    format!("{first}{}", second.unwrap_or(rest))
}
