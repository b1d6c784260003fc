//! The `[layers]`, `[fog]` and `[pieces]` tables, and the size of all that a state holds.

use super::variables::{self, check_field};
use super::{cards, maps, regions, stats, zones};
use crate::board::{CellSet, bits};
use crate::ruleset::keys::schema::{GameKeys, LayerKeys, PieceKeys, Text};
use crate::ruleset::keys::tabletop::FogKeys;
use crate::ruleset::{
    Attribute, Declarations, Diagnostic, Fog, Layer, PieceKind, Purpose, Seat, Visibility, suggestion,
};

/// The most memory that one position may take.
const MAX_STATE_BYTES: usize = 64 << 20;
const MAX_LETTERS: usize = 3;

/// Adds the layers, pieces, variables and zones to `rules`, and returns the faults found.
pub(crate) fn declare(rules: &mut Declarations, keys: &GameKeys) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    for (name, keys) in &keys.layers {
        faults.extend(add_layer(rules, name, keys).err());
    }
    match keys.fog.as_ref().map(|keys| fog(rules, keys)).transpose() {
        Ok(fog) => rules.fog = fog.flatten(),
        Err(fault) => faults.push(fault),
    }
    rules.sight = keys.fog.as_ref().map(|keys| (&keys.sight).into());
    for (name, keys) in &keys.pieces {
        faults.extend(add_kind(rules, name, keys).err());
    }
    if faults.is_empty() {
        faults.extend(stats::declare(rules, keys).err());
    }
    let are_pieces_sound = faults.is_empty();
    for (name, keys) in &keys.variables {
        faults.extend(variables::add(rules, name, keys).err());
        if state_bytes(rules) > MAX_STATE_BYTES {
            break;
        }
    }
    // The rest name pieces, so a fault in one of those would only be reported again.
    if are_pieces_sound {
        for (name, keys) in &keys.zones {
            let named =
                check_field(rules, name, Visibility::All, false).and_then(|()| variables::check_unique(rules, name));
            faults.extend(named.and_then(|()| zones::add(rules, name, keys)).err());
        }
        if faults.is_empty() {
            faults.extend(cards::count(rules).err());
        }
        let maps = [&keys.board.get_ref().map].into_iter().chain(keys.layers.values().map(|layer| &layer.map));
        for (layer, map) in maps.enumerate().filter_map(|(layer, map)| Some((layer, map.as_ref()?))) {
            faults.extend(maps::place(rules, layer, map, &keys.board.get_ref().legend).err());
        }
    }
    if state_bytes(rules) > MAX_STATE_BYTES {
        let message = format!("a position would take more than {} MB", MAX_STATE_BYTES >> 20);
        let error = rules.sources.error(keys.board.span(), message);
        faults.push(error.help("use a smaller board, or fewer layers and attributes"));
    }
    faults
}

fn state_bytes(rules: &Declarations) -> usize {
    let copies = |layer: usize| rules.copies(rules.layers[layer].per_player);
    let kinds: usize = rules.kinds.iter().map(|it| copies(it.layer)).sum();
    let attributes: usize = rules.attributes.iter().map(|it| copies(it.layer)).sum();
    let owners = rules.layers.len() * (rules.players.len() + 1);
    let variables = rules.variables.iter().map(|it| it.start.len() * rules.copies(it.per_player));
    // In fog, each player remembers the pieces.
    let sets = (kinds + owners) * if rules.fog.is_some() { 2 + rules.players.len() } else { 1 };
    8 * (rules.board.words() * (sets + 32 * attributes) + variables.sum::<usize>())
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

fn letter(rules: &Declarations, keys: &PieceKeys, layer: usize) -> Result<String, Diagnostic> {
    let error = |message: String| rules.sources.error(keys.letter.span(), message);
    let text = keys.letter.get_ref();
    let (upper, lower) = (text.to_uppercase(), text.to_lowercase());
    let length = text.chars().count();
    let is_sign = |sign: char| sign.is_alphabetic() || "+*!".contains(sign);
    if !(1..=MAX_LETTERS).contains(&length) || (length > 1 && !text.chars().all(is_sign)) {
        return Err(error(format!(
            "a piece's letter is up to {MAX_LETTERS} letters, or `+`, `*` or `!` with them, not `{text}`"
        )));
    }
    // An owned piece is written in both cases, so its letter must have two.
    if upper == lower || !upper.chars().all(is_sign) || [&upper, &lower].iter().any(|it| it.chars().count() != length) {
        return Err(error(format!("`{text}` is not a letter with an upper and a lower case")));
    }
    let letter = if keys.neutral { text.clone() } else { upper.clone() };
    let clashes = |other: &&PieceKind| {
        let by_case = keys.neutral && other.neutral;
        other.layer == layer && if by_case { other.letter == letter } else { [&upper, &lower].contains(&&other.letter) }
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
            rules.attributes.push(Attribute { name: name.into(), layer, purpose: Purpose::Declared });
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

fn fog(rules: &Declarations, keys: &FogKeys) -> Result<Option<Fog>, Diagnostic> {
    let named: Vec<usize> = keys.layers.iter().map(|name| layer(rules, name)).collect::<Result<_, _>>()?;
    let fog = Fog { layers: if named.is_empty() { vec![0] } else { named } };
    Ok(keys.on.unwrap_or(true).then_some(fog))
}
