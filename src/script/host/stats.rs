//! The stats of pieces and cards, which scripts read as properties.

use super::Call;
use super::Inline::Table;
use crate::ruleset::{Bearer, Card, Kind, OptionValue, Stat};
use crate::state::Text;

/// The entry that reads a stat, given a piece or a card and the stat's index.
pub fn stat_reader(stat: &Stat) -> &'static str {
    match stat.blank {
        OptionValue::Integer(_) | OptionValue::List(_) => "$number_stat",
        OptionValue::Decimal(_) => "$decimal_stat",
        OptionValue::Flag(_) => "$flag_stat",
        OptionValue::Choice(_) => "$text_stat",
    }
}

fn value(stat: &Stat, bearer: Option<Bearer>) -> &OptionValue {
    bearer.and_then(|bearer| stat.of(bearer)).unwrap_or(&stat.blank)
}

fn number(stat: &Stat, bearer: Option<Bearer>) -> i64 {
    if let OptionValue::Integer(number) = value(stat, bearer) { *number } else { 0 }
}

fn decimal(stat: &Stat, bearer: Option<Bearer>) -> f64 {
    value(stat, bearer).decimal().map_or(0.0, |number| number.get())
}

fn flag(stat: &Stat, bearer: Option<Bearer>) -> bool {
    *value(stat, bearer) == OptionValue::Flag(true)
}

fn text(c: &Call<'_>, stat: &Stat, bearer: Option<Bearer>) -> Result<Text, String> {
    c.model.texts.build(if let OptionValue::Choice(word) = value(stat, bearer) { word } else { "" })
}

host_functions! {
    Pure [Table] "$number_stat"(_, piece: Option<Kind>, stat: &Stat) -> i64 { number(stat, piece.map(Bearer::Piece)) }
    Pure [Table] "$number_stat"(_, card: Option<Card>, stat: &Stat) -> i64 { number(stat, card.map(Bearer::Card)) }
    Pure [Table] "$decimal_stat"(_, piece: Option<Kind>, stat: &Stat) -> f64 { decimal(stat, piece.map(Bearer::Piece)) }
    Pure [Table] "$decimal_stat"(_, card: Option<Card>, stat: &Stat) -> f64 { decimal(stat, card.map(Bearer::Card)) }
    Pure [Table] "$flag_stat"(_, piece: Option<Kind>, stat: &Stat) -> bool { flag(stat, piece.map(Bearer::Piece)) }
    Pure [Table] "$flag_stat"(_, card: Option<Card>, stat: &Stat) -> bool { flag(stat, card.map(Bearer::Card)) }
    Pure [Table] "$text_stat"(c, piece: Option<Kind>, stat: &Stat) -> Text { text(c, stat, piece.map(Bearer::Piece))? }
    Pure [Table] "$text_stat"(c, card: Option<Card>, stat: &Stat) -> Text { text(c, stat, card.map(Bearer::Card))? }
}
