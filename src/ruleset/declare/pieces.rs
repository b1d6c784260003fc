//! The `[layers]`, `[pieces]` and `[variables]` tables: everything that a state holds.

use super::regions;
use crate::board::{Cell, CellSet, bits};
use crate::ruleset::keys::schema::{GameKeys, LayerKeys, PieceKeys, Text, VariableKeys};
use crate::ruleset::{
    Attribute, Declarations, Diagnostic, Layer, OptionValue, PieceKind, Seat, Variable, VariableType, Visibility,
    suggestion,
};

/// The most memory that one position may take.
const MAX_STATE_BYTES: usize = 64 << 20;

/// Adds the layers, pieces and variables to `rules`, and returns the faults found.
pub(crate) fn declare(rules: &mut Declarations, keys: &GameKeys) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    for (name, keys) in &keys.layers {
        faults.extend(add_layer(rules, name, keys).err());
    }
    for (name, keys) in &keys.pieces {
        faults.extend(add_kind(rules, name, keys).err());
    }
    for (name, keys) in &keys.variables {
        faults.extend(add_variable(rules, name, keys).err());
    }
    if state_bytes(rules) > MAX_STATE_BYTES {
        let message = format!("a position would take more than {} MB", MAX_STATE_BYTES >> 20);
        let error = rules.sources.error(keys.board.span(), message);
        faults.push(error.help("use a smaller board, or fewer layers and attributes"));
    }
    faults
}

fn state_bytes(rules: &Declarations) -> usize {
    let copies = |layer: usize| if rules.layers[layer].per_player { rules.players.len() } else { 1 };
    let kinds: usize = rules.kinds.iter().map(|it| copies(it.layer)).sum();
    let attributes: usize = rules.attributes.iter().map(|it| copies(it.layer)).sum();
    let owners = rules.layers.len() * (rules.players.len() + 1);
    rules.board.words() * 8 * (kinds + owners + 32 * attributes)
}

/// What layers and variables have in common: a field in position text, and who may see them.
fn check_field(rules: &Declarations, name: &Text, visible: Visibility, per_player: bool) -> Result<(), Diagnostic> {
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
    if visible != Visibility::Owner || per_player {
        return Ok(());
    }
    let message = format!("`{}` is visible to its owner, but has none", name.get_ref());
    Err(rules.sources.error(name.span(), message).help("add `per_player = true`"))
}

fn add_layer(rules: &mut Declarations, name: &Text, keys: &LayerKeys) -> Result<(), Diagnostic> {
    rules.layers.push(Layer { name: name.into(), per_player: keys.per_player, visible: keys.visible });
    check_field(rules, name, keys.visible, keys.per_player)
}

/// The index of the layer with this name.
pub(crate) fn layer(rules: &Declarations, name: &Text) -> Result<usize, Diagnostic> {
    if name.get_ref() == "main" {
        return Ok(0);
    }
    let names = || rules.layers.iter().skip(1).map(|layer| &layer.name.text);
    let found = names().position(|it| it == name.get_ref());
    found.map(|index| index + 1).ok_or_else(|| {
        let error = rules.sources.error(name.span(), format!("there is no layer called `{}`", name.get_ref()));
        error.help("declare it under [layers]").maybe_help(suggestion(name.get_ref(), names()))
    })
}

fn add_kind(rules: &mut Declarations, name: &Text, keys: &PieceKeys) -> Result<(), Diagnostic> {
    let layer = keys.layer.as_ref().map_or(Ok(0), |name| layer(rules, name))?;
    if keys.neutral && rules.layers[layer].per_player {
        let message = "a neutral piece cannot be on a layer that each player has a copy of";
        return Err(rules.sources.error(name.span(), message));
    }
    let kind = PieceKind {
        name: name.into(),
        letter: letter(rules, keys, layer)?,
        neutral: keys.neutral,
        layer,
        attributes: attributes(rules, keys, layer)?,
        start: start(rules, keys, layer)?,
    };
    rules.kinds.push(kind);
    Ok(())
}

fn letter(rules: &Declarations, keys: &PieceKeys, layer: usize) -> Result<char, Diagnostic> {
    let error = |message: String| rules.sources.error(keys.letter.span(), message);
    let one = |text: String| text.parse::<char>().ok();
    let text = keys.letter.get_ref();
    // An owned piece is written in both cases, so its letter must have two.
    let (Some(upper), Some(lower)) = (one(text.to_uppercase()), one(text.to_lowercase())) else {
        return Err(error(format!("a piece's letter must be one letter, not `{text}`")));
    };
    if upper == lower || !upper.is_alphabetic() {
        return Err(error(format!("`{text}` is not a letter with an upper and a lower case")));
    }
    let letter = if keys.neutral { one(text.clone()).unwrap_or(upper) } else { upper };
    let clashes = |other: &&PieceKind| {
        let by_case = keys.neutral && other.neutral;
        other.layer == layer && if by_case { other.letter == letter } else { [upper, lower].contains(&other.letter) }
    };
    match rules.kinds.iter().find(clashes) {
        Some(other) => Err(error(format!("`{}` already has the letter `{text}`", other.name))),
        None => Ok(letter),
    }
}

fn attributes(rules: &mut Declarations, keys: &PieceKeys, layer: usize) -> Result<Vec<(usize, i32)>, Diagnostic> {
    let mut found = Vec::new();
    for (name, value) in &keys.attributes {
        let known = rules.attributes.iter().position(|it| it.name.text == *name.get_ref());
        let index = known.unwrap_or_else(|| {
            rules.attributes.push(Attribute { name: name.into(), layer });
            rules.attributes.len() - 1
        });
        if rules.attributes[index].layer != layer {
            let message = format!("pieces of another layer have the attribute `{}`", name.get_ref());
            return Err(rules.sources.error(name.span(), message).help("give this one a name of its own"));
        }
        let too_large = |_| rules.sources.error(value.span(), "an attribute must fit in 32 bits");
        found.push((index, i32::try_from(*value.get_ref()).map_err(too_large)?));
    }
    Ok(found)
}

fn start(rules: &Declarations, keys: &PieceKeys, layer: usize) -> Result<Vec<(Option<Seat>, CellSet)>, Diagnostic> {
    let Some(cells) = &keys.start else {
        return Ok(Vec::new());
    };
    let error = |message: String| rules.sources.error(cells.span(), message);
    let region = regions::region(&rules.sources, &rules.board, &rules.players, &rules.regions, cells)?;
    let own_copy = rules.layers[layer].per_player;
    let start: Vec<_> = match (keys.neutral, region.per_player) {
        (true, _) => region.cells.into_iter().map(|set| (None, set)).collect(),
        (false, true) => rules.seats().map(Some).zip(region.cells).collect(),
        (false, false) if own_copy || rules.players.len() == 1 => {
            rules.seats().map(|seat| (Some(seat), region.cells[0].clone())).collect()
        }
        (false, false) => {
            let example = format!("start = {{ {} = \"a1\" }}", rules.players[0].name);
            return Err(error("these cells do not say whose pieces start on them".into())
                .help(format!("give cells for each player, as in `{example}`, or add `neutral = true`")));
        }
    };
    let others = rules.kinds.iter().filter(|it| it.layer == layer).flat_map(|it| &it.start);
    let copy = |owner: &Option<Seat>| owner.filter(|_| own_copy).map_or(0, Seat::index);
    let mut taken = vec![rules.board.no_cells(); rules.players.len()];
    others.for_each(|(owner, set)| bits::unite(&mut taken[copy(owner)], set));
    for (owner, set) in &start {
        if let Some(cell) = set.cells().find(|&cell| taken[copy(owner)].contains(cell)) {
            return Err(error(format!("two pieces start on {}", rules.board.name(cell))));
        }
        bits::unite(&mut taken[copy(owner)], set);
    }
    Ok(start)
}

fn add_variable(rules: &mut Declarations, name: &Text, keys: &VariableKeys) -> Result<(), Diagnostic> {
    check_field(rules, name, keys.visible, keys.per_player)?;
    if rules.layers.iter().any(|it| it.name.text == *name.get_ref()) {
        let message = format!("a layer is also called `{}`, and a position could not tell them apart", name.get_ref());
        return Err(rules.sources.error(name.span(), message));
    }
    let (holds, start) = match keys.start.get_ref() {
        OptionValue::Integer(number) => (VariableType::Integer, *number),
        OptionValue::Flag(flag) => (VariableType::Flag, i64::from(*flag)),
        OptionValue::Choice(word) if word == "nowhere" || rules.board.parse(word).is_some() => {
            (VariableType::Cell, Cell::to_word(rules.board.parse(word)))
        }
        OptionValue::Decimal(_) => {
            let error = rules.sources.error(keys.start.span(), "a variable cannot hold a decimal");
            return Err(
                error.help("count in halves or hundredths: keep 750 for 7.5, and divide by 100.0 in the script")
            );
        }
        _ => {
            let message = "a variable starts as a whole number, true, false, a cell or \"nowhere\"";
            return Err(rules.sources.error(keys.start.span(), message));
        }
    };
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
