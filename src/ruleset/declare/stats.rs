//! The `stats` of pieces and cards, gathered into columns.

use super::options::DEFAULT_RANGE;
use crate::ruleset::keys::schema::GameKeys;
use crate::ruleset::keys::stats::COPIES;
use crate::ruleset::keys::tabletop::StatKeys;
use crate::ruleset::{Bearer, Declarations, Diagnostic, Domain, GameOption, Named, OptionValue, Span, Stat};

const MAX_STATS: usize = 64;
const MAX_TEXT: usize = 400;

/// The pieces and the kinds of card must be known.
pub(super) fn declare(rules: &mut Declarations, keys: &GameKeys) -> Result<(), Diagnostic> {
    for (card, kind) in rules.all_cards().zip(rules.cards.clone()) {
        let Some(pips) = kind.pips else { break };
        let values = [
            ("suit", OptionValue::Choice(pips.suit.name().to_owned())),
            ("rank", OptionValue::Integer(pips.rank.into())),
        ];
        for (name, value) in values {
            add(
                rules,
                Bearer::Card(card),
                Named { text: name.to_owned(), span: kind.name.span },
                &value,
                kind.name.span,
            )?;
        }
    }
    let own_cards = rules.all_cards().skip(rules.cards.len() - keys.cards.len());
    let pieces = rules.all_kinds().map(Bearer::Piece).zip(keys.pieces.values().map(|piece| &piece.stats));
    let written: Vec<(Bearer, &StatKeys)> =
        pieces.chain(own_cards.map(Bearer::Card).zip(keys.cards.values().map(|card| &card.stats))).collect();
    for &(bearer, stats) in &written {
        for (name, value) in stats {
            add(rules, bearer, name.into(), value.get_ref(), value.span().into())?;
        }
    }
    for stat in rules.stats.iter_mut().filter(|stat| matches!(stat.blank, OptionValue::Decimal(_))) {
        for value in stat.pieces.iter_mut().chain(&mut stat.cards).flatten() {
            *value = value.decimal().map_or(value.clone(), OptionValue::Decimal);
        }
    }
    rules.stat_options = written.iter().flat_map(|&(bearer, _)| options(rules, bearer)).collect();
    Ok(())
}

fn sort_of(value: &OptionValue) -> &'static str {
    match value {
        OptionValue::Integer(_) | OptionValue::Decimal(_) => "a number",
        OptionValue::Flag(_) => "true or false",
        OptionValue::Choice(_) => "a word",
        OptionValue::List(_) => "a list",
    }
}

fn add(
    rules: &mut Declarations,
    bearer: Bearer,
    name: Named,
    value: &OptionValue,
    span: Span,
) -> Result<(), Diagnostic> {
    let blank = match value {
        OptionValue::Integer(_) => OptionValue::Integer(0),
        OptionValue::Decimal(_) => OptionValue::Decimal(0.into()),
        OptionValue::Flag(_) => OptionValue::Flag(false),
        OptionValue::Choice(text) if text.len() <= MAX_TEXT => OptionValue::Choice(String::new()),
        _ => {
            return Err(rules
                .sources
                .error(span, format!("a stat is a number, true or false, or a text of up to {MAX_TEXT} bytes")));
        }
    };
    let place = rules.stats.iter().position(|stat| stat.name.text == name.text).unwrap_or(rules.stats.len());
    if place == MAX_STATS {
        return Err(rules.sources.error(span, format!("a game can have at most {MAX_STATS} stats")));
    } else if place == rules.stats.len() {
        let (pieces, cards) = (vec![None; rules.kinds.len()], vec![None; rules.cards.len()]);
        rules.stats.push(Stat { name: name.clone(), blank: blank.clone(), pieces, cards });
    }
    let wanted = sort_of(&rules.stats[place].blank);
    if wanted != sort_of(value) {
        let message =
            format!("the `{name}` of `{}` is {value}, but an earlier `{name}` is {wanted}", name_of(rules, bearer));
        return Err(rules
            .sources
            .error(span, message)
            .help("all the values of a stat are of one sort; in a table, a cell may be left blank"));
    }
    let stat = &mut rules.stats[place];
    if matches!(blank, OptionValue::Decimal(_)) {
        stat.blank = blank;
    }
    match bearer {
        Bearer::Piece(kind) => stat.pieces[kind.index()] = Some(value.clone()),
        Bearer::Card(card) => stat.cards[card.index()] = Some(value.clone()),
    }
    Ok(())
}

fn name_of(rules: &Declarations, bearer: Bearer) -> &Named {
    match bearer {
        Bearer::Piece(kind) => &rules.kind(kind).name,
        Bearer::Card(card) => &rules.card(card).name,
    }
}

/// One for each stat that any of its sort has.
fn options(rules: &Declarations, bearer: Bearer) -> Vec<GameOption> {
    let owner = name_of(rules, bearer);
    let option = |stat: &str, domain: Domain, value: OptionValue| GameOption {
        name: format!("{owner}.{stat}"),
        span: owner.span,
        help: String::new(),
        domain,
        value,
    };
    let mut options = Vec::new();
    for stat in &rules.stats {
        let column = if matches!(bearer, Bearer::Piece(_)) { &stat.pieces } else { &stat.cards };
        let domain = match stat.blank {
            _ if column.iter().all(Option::is_none) => continue,
            OptionValue::Integer(_) => Domain::Integer(DEFAULT_RANGE),
            OptionValue::Decimal(_) => Domain::Decimal((*DEFAULT_RANGE.start()).into()..=(*DEFAULT_RANGE.end()).into()),
            OptionValue::Flag(_) => Domain::Flag,
            _ => Domain::Choice(words_in(column)),
        };
        options.push(option(&stat.name.text, domain, stat.of(bearer).unwrap_or(&stat.blank).clone()));
    }
    if let Bearer::Card(card) = bearer {
        options.push(option(COPIES, Domain::Integer(0..=255), OptionValue::Integer(rules.card(card).copies.into())));
    }
    options
}

fn words_in(column: &[Option<OptionValue>]) -> Vec<String> {
    let words = column
        .iter()
        .flatten()
        .filter_map(|value| if let OptionValue::Choice(word) = value { Some(word.clone()) } else { None });
    words.collect::<indexmap::IndexSet<String>>().into_iter().collect()
}
