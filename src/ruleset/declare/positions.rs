//! The `[positions]` table: how positions that people type or paint are taken.

use crate::ruleset::keys::schema::{FenFieldKeys, FenKeys, PositionKeys, Text};
use crate::ruleset::{Declarations, Diagnostic, Named, Seat, suggestion};

#[derive(Clone, Debug, Default)]
pub struct Positions {
    /// A script function that may put a position right, or refuse it.
    pub tidy: Option<Named>,
    pub fen: Option<Fen>,
}

/// What the fields after the rows mean, in a game's Forsyth-Edwards Notation.
#[derive(Clone, Debug)]
pub struct Fen {
    /// The word for each seat that moves.
    pub turns: Vec<String>,
    pub fields: Vec<FenField>,
}

#[derive(Clone, Debug)]
pub enum FenField {
    Flags(Vec<FenFlag>),
    Variable(Place),
    /// The number of the round, from 1.
    Round,
}

/// A flag that is true if its letter is there.
#[derive(Clone, Debug)]
pub struct FenFlag {
    pub letter: char,
    pub place: Place,
}

/// A variable, or one seat's copy of it.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub variable: usize,
    pub seat: Option<Seat>,
}

impl Positions {
    pub(crate) fn read(rules: &Declarations, keys: &PositionKeys) -> Result<Self, Diagnostic> {
        let fen = keys.fen.as_ref().map(|keys| fen(rules, keys)).transpose()?;
        Ok(Self { tidy: keys.tidy.as_ref().map(Into::into), fen })
    }
}

fn fen(rules: &Declarations, keys: &FenKeys) -> Result<Fen, Diagnostic> {
    let field = |keys: &FenFieldKeys| match keys {
        FenFieldKeys::Flags(flags) => {
            let flags = flags.iter().map(|(letter, name)| flag(rules, letter, name));
            flags.collect::<Result<_, _>>().map(FenField::Flags)
        }
        FenFieldKeys::Variable(name) => place(rules, name).map(FenField::Variable),
        FenFieldKeys::Round => Ok(FenField::Round),
    };
    Ok(Fen { turns: keys.turns.clone(), fields: keys.fields.iter().map(field).collect::<Result<_, _>>()? })
}

fn flag(rules: &Declarations, letter: &Text, name: &Text) -> Result<FenFlag, Diagnostic> {
    let too_long = |_| rules.sources.error(letter.span(), "a flag is written as one letter");
    Ok(FenFlag { letter: letter.get_ref().parse().map_err(too_long)?, place: place(rules, name)? })
}

fn place(rules: &Declarations, written: &Text) -> Result<Place, Diagnostic> {
    let error = |message: String| rules.sources.error(written.span(), message);
    let (name, seat) = match written.get_ref().split_once('.') {
        Some((name, seat)) => {
            let seat = rules.parse_seat(seat).ok_or_else(|| error(format!("there is no player called `{seat}`")))?;
            (name, Some(seat))
        }
        None => (written.get_ref().as_str(), None),
    };
    let names = || rules.variables.iter().map(|it| it.name.text.as_str());
    let unknown = || error(format!("there is no variable called `{name}`")).maybe_help(suggestion(name, names()));
    let variable = names().position(|it| it == name).ok_or_else(unknown)?;
    if matches!(rules.variables[variable].holds, super::parts::VariableType::Cells | super::parts::VariableType::List) {
        return Err(error(format!("a FEN has no room for a list or a set, such as `{name}`")));
    }
    Ok(Place { variable, seat })
}
