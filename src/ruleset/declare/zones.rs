//! The `[zones]` table: reserves beside the board, and heaps or stacks on it.

use super::cards;
use super::declarations::Declarations;
use super::parts::{Attribute, Piles, Purpose, Reserve};
use crate::ruleset::keys::schema::{Text, ZoneKeys};
use crate::ruleset::{Diagnostic, Drawn, Kind, Named, suggestion};

/// The most pieces in a reserve or a heap.
const MAX_COUNTED: u32 = 1_000_000;
const MAX_STACKED: u32 = 64;

pub(super) fn add(rules: &mut Declarations, name: &Text, keys: &ZoneKeys) -> Result<(), Diagnostic> {
    if cards::holds_cards(rules, keys) {
        return cards::add_zone(rules, name, keys);
    }
    let drawn_as_cards = keys.drawn.as_ref().filter(|it| matches!(it.get_ref(), Drawn::Trick | Drawn::Hidden));
    let only_for_cards = [
        keys.cards.as_ref().map(|it| it.span()),
        keys.shuffled.as_ref().map(|it| it.span()),
        keys.visible.as_ref().or(keys.top.as_ref()).map(|it| it.span()),
        drawn_as_cards.map(|it| it.span()),
    ];
    if let Some(span) = only_for_cards.into_iter().flatten().next() {
        let help =
            "a zone holds cards if the game has `[cards]` or a `deck`, and the zone has neither `per_cell` nor `start`";
        return Err(rules.sources.error(span, "this is only for a zone of cards").help(help));
    }
    let is_ordered = keys.ordered.as_ref().is_some_and(|ordered| *ordered.get_ref());
    let most = if is_ordered { MAX_STACKED } else { MAX_COUNTED };
    let capacity = keys.capacity.as_ref().map_or(Ok(most), |capacity| {
        let valid = u32::try_from(*capacity.get_ref()).ok().filter(|it| (1..=most).contains(it));
        valid.ok_or_else(|| rules.sources.error(capacity.span(), format!("this `capacity` must be from 1 to {most}")))
    })?;
    if keys.per_cell {
        return add_piles(rules, name, keys, is_ordered, capacity);
    }
    let only_on_cells =
        keys.ordered.as_ref().filter(|_| is_ordered).map(|it| it.span()).or(keys.drawn.as_ref().map(|it| it.span()));
    if let Some(span) = only_on_cells {
        return Err(rules.sources.error(span, "this is only for a zone with `per_cell = true`"));
    }
    let reserve = reserve(rules, name, keys, capacity)?;
    rules.reserves.push(reserve);
    Ok(())
}

fn reserve(rules: &Declarations, name: &Text, keys: &ZoneKeys, capacity: u32) -> Result<Reserve, Diagnostic> {
    let mut start: Vec<(Kind, u32)> = Vec::new();
    let mut room = capacity;
    for (piece, amount) in &keys.start {
        let kind = rules.all_kinds().find(|&kind| rules.kind(kind).name.text == *piece.get_ref()).ok_or_else(|| {
            let error = rules.sources.error(piece.span(), format!("there is no piece called `{}`", piece.get_ref()));
            if rules.parse_card(piece.get_ref()).is_some() {
                return error.help(format!("for cards, write `cards = \"{} {}\"`", amount.get_ref(), piece.get_ref()));
            }
            error.maybe_help(suggestion(piece.get_ref(), rules.kinds.iter().map(|kind| &kind.name.text)))
        })?;
        let fitting = u32::try_from(*amount.get_ref()).ok().filter(|&amount| amount <= room);
        let amount = fitting.ok_or_else(|| {
            rules
                .sources
                .error(amount.span(), format!("`{}` can start with from 0 to {capacity} pieces in all", name.get_ref()))
        })?;
        room -= amount;
        start.push((kind, amount));
    }
    if start.is_empty() {
        start.extend(rules.all_kinds().map(|kind| (kind, 0)));
    }
    for (place, &(kind, _)) in start.iter().enumerate() {
        let (own, mut earlier) = (rules.kind(kind), start[..place].iter().map(|&(kind, _)| rules.kind(kind)));
        if let Some(twin) = earlier.find(|other| other.letter.to_lowercase() == own.letter.to_lowercase()) {
            let message =
                format!("`{}` holds `{}` and `{}`, which have the same letter", name.get_ref(), twin.name, own.name);
            let help = "a position tells a reserve's pieces apart by their letters; give one of them another";
            return Err(rules.sources.error(name.span(), message).help(help));
        }
    }
    Ok(Reserve { name: name.into(), per_player: keys.per_player, start, capacity })
}

/// The height and the buried pieces are attributes of the top piece, so whatever moves or removes that takes them along.
fn add_piles(
    rules: &mut Declarations,
    name: &Text,
    keys: &ZoneKeys,
    is_ordered: bool,
    capacity: u32,
) -> Result<(), Diagnostic> {
    let error = |message: &str| rules.sources.error(name.span(), message);
    let on_main = || rules.all_kinds().filter(|&kind| rules.kind(kind).layer == 0);
    if keys.per_player {
        return Err(error("a zone is `per_player` or `per_cell`, and not both"));
    } else if rules.piles.is_some() {
        return Err(error("only one zone can be `per_cell`"));
    } else if let Some(piece) = keys.start.keys().next() {
        let error = rules.sources.error(piece.span(), "only a reserve has a `start`");
        return Err(error.help("fill the cells in `fn setup()`, with `add(cell, piece, amount)`"));
    } else if let Some(attribute) = rules.attributes.iter().find(|attribute| attribute.layer == 0) {
        let message = format!("the pieces in `{}` lie on one another, so they cannot have attributes", name.get_ref());
        return Err(rules.sources.error(attribute.name.span, message).help("put such pieces on another layer"));
    }
    let pieces: Vec<_> = on_main().flat_map(|kind| rules.owners_of(kind).map(move |owner| (kind, owner))).collect();
    let bits = pieces.len().next_power_of_two().ilog2().max(1).next_power_of_two();
    let tables = if is_ordered { ((capacity - 1) * bits).div_ceil(32) as usize } else { 0 };
    let height = rules.attributes.len();
    rules.attributes.push(Attribute { name: name.into(), layer: 0, purpose: Purpose::Height });
    for table in 0..tables {
        let name = Named { text: format!("{}.{table}", name.get_ref()), span: name.span().into() };
        rules.attributes.push(Attribute { name, layer: 0, purpose: Purpose::Buried });
    }
    for kind in rules.kinds.iter_mut().filter(|kind| kind.layer == 0) {
        kind.attributes =
            (height..=height + tables).map(|attribute| (attribute, (attribute == height).into())).collect();
    }
    rules.piles = Some(Piles { name: name.into(), is_ordered, capacity, height, pieces, bits });
    Ok(())
}
