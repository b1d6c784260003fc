//! `deck` and `[cards]`, and the zones that hold cards.

use std::ops::Range;

use super::limit::at_most;
use super::regions;
use crate::ruleset::keys::schema::{GameKeys, PerPlayer, Text, ZoneKeys};
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::keys::tabletop::{CardKeys, DeckKey};
use crate::ruleset::{
    Bearer, Card, CardKind, CardZone, Declarations, Diagnostic, Named, OptionValue, Pips, Sources, Suit, Visibility,
    suggestion,
};

const MAX_KINDS: usize = 256;
/// Of one card, and of all together, in all the zones.
const MAX_COPIES: u32 = 255;
const MAX_CARDS: usize = 1024;
const MAX_TEXT: usize = 400;
const RANKS: [&str; 13] =
    ["king", "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen"];

/// The standard deck comes first.
pub(super) fn kinds(sources: &Sources, keys: &GameKeys) -> Result<Vec<CardKind>, Diagnostic> {
    let mut kinds: Vec<CardKind> = keys.deck.iter().flat_map(|deck| standard(*deck.get_ref(), deck.span())).collect();
    at_most(sources, keys.cards.keys().map(|name| name.span()), MAX_KINDS - kinds.len(), "kinds of card of its own")?;
    for (name, keys) in &keys.cards {
        if kinds.iter().any(|kind| kind.name.text.eq_ignore_ascii_case(name.get_ref())) {
            return Err(sources.error(name.span(), format!("there is already a card called `{}`", name.get_ref())));
        }
        kinds.push(own(sources, name, keys)?);
    }
    Ok(kinds)
}

fn standard(deck: DeckKey, span: Range<usize>) -> impl Iterator<Item = CardKind> {
    let lowest = if matches!(deck, DeckKey::AcesLow) { 1 } else { 2 };
    let all = Suit::ALL.into_iter().flat_map(move |suit| (lowest..lowest + 13).map(move |rank| Pips { suit, rank }));
    all.map(move |pips| CardKind {
        name: Named {
            text: format!("{}_of_{}", RANKS[usize::from(pips.rank % 13)], pips.suit.name()),
            span: span.clone().into(),
        },
        code: format!("{}{}", pips.index(), pips.suit.name()[..1].to_uppercase()),
        title: format!("{}{}", pips.index(), pips.suit.sign()),
        text: String::new(),
        copies: 1,
        pips: Some(pips),
    })
}

fn own(sources: &Sources, name: &Text, keys: &CardKeys) -> Result<CardKind, Diagnostic> {
    let copies = keys.copies.as_ref().map_or(Ok(1), |copies| {
        let valid = u32::try_from(*copies.get_ref()).ok().filter(|&copies| copies <= MAX_COPIES);
        valid.ok_or_else(|| sources.error(copies.span(), format!("`copies` must be from 0 to {MAX_COPIES}")))
    })?;
    let mut letters = name.get_ref().chars().map(|letter| if letter == '_' { ' ' } else { letter });
    let from_name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let title: String = keys.title.clone().unwrap_or(from_name);
    if title.len().max(keys.text.len()) > MAX_TEXT {
        return Err(
            sources.error(name.span(), format!("a card's title and its text can each have at most {MAX_TEXT} bytes"))
        );
    }
    Ok(CardKind {
        name: name.into(),
        code: name.get_ref().clone(),
        title,
        text: keys.text.trim().to_owned(),
        copies,
        pips: None,
    })
}

/// In a game with cards, a zone holds them unless it is on the cells or starts with pieces.
pub(crate) fn holds_cards(rules: &Declarations, keys: &ZoneKeys) -> bool {
    !rules.cards.is_empty() && !keys.per_cell && keys.start.is_empty()
}

pub(super) fn add_zone(rules: &mut Declarations, name: &Text, keys: &ZoneKeys) -> Result<(), Diagnostic> {
    let is_set = |flag: &Option<Spanned<bool>>| flag.as_ref().map(|flag| *flag.get_ref());
    let is_shuffled = is_set(&keys.shuffled).unwrap_or(false);
    let is_ordered = is_set(&keys.ordered).unwrap_or(is_shuffled || keys.top.is_some() || !keys.per_player);
    let needs_order =
        keys.shuffled.as_ref().filter(|_| is_shuffled).map(|it| it.span()).or(keys.top.as_ref().map(|it| it.span()));
    if let Some(span) = needs_order.filter(|_| !is_ordered) {
        return Err(rules.sources.error(span, "this is only for a zone whose cards are `ordered`"));
    }
    let shown = |key: &Option<Spanned<Visibility>>, usual: Visibility| key.as_ref().map_or(usual, |it| *it.get_ref());
    // Cards that are shuffled lie face down.
    let visible = shown(&keys.visible, if is_shuffled { Visibility::Nobody } else { Visibility::All });
    let top = shown(&keys.top, visible);
    for visibility in [visible, top] {
        super::variables::check_field(rules, name, visibility, keys.per_player)?;
    }
    let start = start(rules, keys)?;
    let fullest = start.iter().map(Vec::len).max().unwrap_or(0);
    let capacity = keys.capacity.as_ref().map_or(Ok(MAX_CARDS), |capacity| {
        let valid = usize::try_from(*capacity.get_ref()).ok().filter(|it| (fullest.max(1)..=MAX_CARDS).contains(it));
        valid.ok_or_else(|| {
            rules
                .sources
                .error(capacity.span(), format!("this `capacity` must be from {} to {MAX_CARDS}", fullest.max(1)))
        })
    })?;
    rules.card_zones.push(CardZone {
        name: name.into(),
        per_player: keys.per_player,
        is_ordered,
        is_shuffled,
        visible,
        top,
        capacity,
        start,
    });
    Ok(())
}

fn start(rules: &Declarations, keys: &ZoneKeys) -> Result<Vec<Vec<Card>>, Diagnostic> {
    let mut start = vec![Vec::new(); rules.copies(keys.per_player)];
    let Some(cards) = &keys.cards else { return Ok(start) };
    match cards.get_ref() {
        PerPlayer::Shared(text) => start.fill(listed(rules, text, cards.span())?),
        PerPlayer::ByPlayer(_) if !keys.per_player => {
            return Err(rules.sources.error(cards.span(), "cards for each player need `per_player = true`"));
        }
        PerPlayer::ByPlayer(table) => {
            for (player, text) in table {
                start[regions::seat(&rules.sources, &rules.players, player, cards.span())?.index()] =
                    listed(rules, text, cards.span())?;
            }
        }
    }
    Ok(start)
}

struct Entry<'a> {
    amount: Option<u32>,
    word: &'a str,
}

fn entries(text: &str) -> Result<Vec<Entry<'_>>, String> {
    let mut entries = Vec::new();
    for mut words in text.split([',', '\n']).map(str::split_whitespace) {
        while let Some(first) = words.next() {
            let amount = first.parse::<u32>().ok();
            let word =
                if amount.is_some() { words.next().filter(|word| word.parse::<u32>().is_err()) } else { Some(first) };
            let word =
                word.ok_or_else(|| format!("no card follows `{first}`; the number comes first, as in \"2 heal\""))?;
            entries.push(Entry { amount, word });
        }
    }
    Ok(entries)
}

/// `all`, `heal, 2 charge`, or a word that is some stat's value. A number stands in for a card's `copies`.
fn listed(rules: &Declarations, text: &str, span: Range<usize>) -> Result<Vec<Card>, Diagnostic> {
    let mut cards = Vec::new();
    for Entry { amount, word } in entries(text).map_err(|cause| rules.sources.error(span.clone(), cause))? {
        let has_word = |&card: &Card| {
            let mut values = rules.stats_of(Bearer::Card(card)).map(|(_, value)| value);
            word == "all"
                || values.any(|value| matches!(value, OptionValue::Choice(own) if own.eq_ignore_ascii_case(word)))
        };
        let meant: Vec<Card> =
            rules.parse_card(word).map_or_else(|| rules.all_cards().filter(has_word).collect(), |card| vec![card]);
        if meant.is_empty() {
            return Err(unknown(rules, word, span));
        }
        for card in meant {
            cards.extend(std::iter::repeat_n(
                card,
                amount.unwrap_or(rules.card(card).copies).min(MAX_COPIES + 1) as usize,
            ));
        }
        cards.truncate(MAX_CARDS + 1);
    }
    Ok(cards)
}

pub(super) fn unknown(rules: &Declarations, name: &str, span: Range<usize>) -> Diagnostic {
    let error = rules.sources.error(span, format!("there is no card called `{name}`"));
    error.maybe_help(suggestion(name, rules.cards.iter().map(|card| card.name.text.as_str()).chain(["all"])))
}

/// Once all the zones are known: the game's cards are those that they start with, and no zone needs room for more.
pub(super) fn count(rules: &mut Declarations) -> Result<(), Diagnostic> {
    let Some(first) = rules.cards.first().map(|card| card.name.span) else { return Ok(()) };
    rules.cards.iter_mut().for_each(|card| card.copies = 0);
    let mut total = 0;
    for zone in &rules.card_zones {
        for card in zone.start.iter().flatten() {
            total += 1;
            rules.cards[card.index()].copies += 1;
            if total > MAX_CARDS || rules.cards[card.index()].copies > MAX_COPIES {
                let message = format!("a game can have at most {MAX_CARDS} cards, and {MAX_COPIES} of one kind");
                return Err(rules.sources.error(zone.name.span, message));
            }
        }
    }
    if total == 0 {
        let error = rules.sources.error(first, "no zone starts with any card");
        return Err(error.help("under [zones], write `deck = { cards = \"all\", shuffled = true }`"));
    }
    rules.has_copies = rules.cards.iter().any(|card| card.copies > 1);
    rules.card_zones.iter_mut().for_each(|zone| zone.capacity = zone.capacity.min(total));
    Ok(())
}
