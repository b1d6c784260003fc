//! The `[variables]` table.

use super::regions;
use crate::board::Cell;
use crate::ruleset::keys::schema::{Text, VariableKeys};
use crate::ruleset::{Declarations, Diagnostic, OptionValue, Variable, VariableType, Visibility};

const USUAL_CAPACITY: usize = 16;
const MAX_CAPACITY: usize = 1024;

/// What layers, reserves and variables have in common: a field in position text, and who may see them.
pub(super) fn check_field(
    rules: &Declarations,
    name: &Text,
    visible: Visibility,
    per_player: bool,
) -> Result<(), Diagnostic> {
    if ["result", "reason"].contains(&name.get_ref().as_str()) {
        let message = format!("positions use the name `{}` for a finished game", name.get_ref());
        return Err(rules.sources.error(name.span(), message).help("choose another name"));
    }
    if name.get_ref() == "main" {
        return Err(rules
            .sources
            .error(name.span(), "`main` is the layer that every game has")
            .help("choose another name"));
    }
    if !matches!(visible, Visibility::Owner | Visibility::Team) || per_player {
        return Ok(());
    }
    let message = format!("`{}` is visible to its owner, but has none", name.get_ref());
    Err(rules.sources.error(name.span(), message).help("add `per_player = true`"))
}

pub(super) fn add(rules: &mut Declarations, name: &Text, keys: &VariableKeys) -> Result<(), Diagnostic> {
    check_field(rules, name, keys.visible, keys.per_player)?;
    check_unique(rules, name)?;
    let (holds, start) = start(rules, name, keys)?;
    if let Some(capacity) = keys.capacity.as_ref().filter(|_| holds != VariableType::List) {
        return Err(rules.sources.error(capacity.span(), "only a list has a `capacity`").help("write `start = []`"));
    }
    rules.variables.push(Variable {
        name: name.into(),
        holds,
        start,
        per_player: keys.per_player,
        counter: keys.counter,
        visible: keys.visible,
    });
    Ok(())
}

pub(super) fn check_unique(rules: &Declarations, name: &Text) -> Result<(), Diagnostic> {
    let layers = rules.layers.iter().map(|layer| ("layer", &layer.name));
    let mut earlier = layers.chain(rules.variables.iter().map(|variable| ("variable", &variable.name)));
    earlier.find(|(_, other)| other.text == *name.get_ref()).map_or(Ok(()), |(what, other)| {
        let message = format!("a {what} is also called `{other}`, and a position could not tell them apart");
        Err(rules.sources.error(name.span(), message))
    })
}

fn start(rules: &Declarations, name: &Text, keys: &VariableKeys) -> Result<(VariableType, Vec<u64>), Diagnostic> {
    let sources = &rules.sources;
    let start = match (&keys.start, &keys.cells) {
        (Some(start), None) => start,
        (None, Some(cells)) => {
            let region = rules.regions.iter().find(|region| !region.per_player && region.name.text == *cells.get_ref());
            let set =
                region.map_or_else(|| regions::parse(&rules.board, cells.get_ref()), |it| Ok(it.cells[0].clone()));
            return Ok((
                VariableType::Cells,
                set.map_err(|cause| regions::error(sources, cells.span(), cause))?.to_vec(),
            ));
        }
        (Some(_), Some(cells)) => {
            return Err(sources.error(cells.span(), "a variable has `start` or `cells`, and not both"));
        }
        (None, None) => {
            let help = "give it a first value, as in `start = 0`; for a set of cells, write `cells = \"\"`";
            return Err(sources.error(name.span(), "missing key `start`").help(help));
        }
    };
    let (holds, word) = match start.get_ref() {
        OptionValue::Integer(number) => (VariableType::Integer, *number),
        OptionValue::Flag(flag) => (VariableType::Flag, i64::from(*flag)),
        OptionValue::Choice(word) if word == "nowhere" || rules.board.parse(word).is_some() => {
            (VariableType::Cell, Cell::to_word(rules.board.parse(word)))
        }
        OptionValue::List(numbers) => {
            let (capacity, span) = keys
                .capacity
                .as_ref()
                .map_or((USUAL_CAPACITY.max(numbers.len()) as i64, start.span()), |it| (*it.get_ref(), it.span()));
            let room = numbers.len().max(1)..=MAX_CAPACITY;
            let Some(capacity) = usize::try_from(capacity).ok().filter(|capacity| room.contains(capacity)) else {
                return Err(sources.error(
                    span,
                    format!("a list's `capacity` must hold its `start`, and be from 1 to {MAX_CAPACITY}"),
                ));
            };
            let mut words: Vec<u64> =
                [numbers.len() as u64].into_iter().chain(numbers.iter().map(|&it| it as u64)).collect();
            words.resize(1 + capacity, 0);
            return Ok((VariableType::List, words));
        }
        OptionValue::Decimal(_) => {
            let error = sources.error(start.span(), "a variable cannot hold a decimal");
            return Err(
                error.help("count in halves or hundredths: keep 750 for 7.5, and divide by 100.0 in the script")
            );
        }
        OptionValue::Choice(_) => {
            let message = "a variable starts as a whole number, true, false, a cell, \"nowhere\" or a list of numbers";
            let help =
                "for a word, keep its place in a constant array of the words; for a set, write `cells = \"a1 b2\"`";
            return Err(sources.error(start.span(), message).help(help));
        }
    };
    Ok((holds, vec![word as u64]))
}
