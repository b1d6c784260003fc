//! Choosing among the overloads of a name. The checker and the interpreter both choose here.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{
    CONVERT, Effect, Function, INDEX_GET, INDEX_SET, attributes, cards, cells, collections, decimals, log, numbers,
    offers, patterns, pieces, places, records, sets, sides, stats, texts, tracks, turns, zones,
};
use crate::script::types::{Plain, Type};

/// Every entry, in groups with a title for the reference.
pub fn all() -> [(&'static str, &'static [Function]); 19] {
    [
        ("Offering moves", offers::FUNCTIONS),
        ("Pieces", pieces::FUNCTIONS),
        ("Attributes", attributes::FUNCTIONS),
        ("Turns and results", turns::FUNCTIONS),
        ("Teams, elimination and fog", sides::FUNCTIONS),
        ("The log", log::FUNCTIONS),
        ("The lab", records::FUNCTIONS),
        ("Sets of cells", sets::FUNCTIONS),
        ("Cells and directions", cells::FUNCTIONS),
        ("Edges, corners, paths and lines", places::FUNCTIONS),
        ("Tracks", tracks::FUNCTIONS),
        ("Zones", zones::FUNCTIONS),
        ("Cards", cards::FUNCTIONS),
        ("Stats", stats::FUNCTIONS),
        ("Patterns", patterns::FUNCTIONS),
        ("Lists and sets in variables", collections::FUNCTIONS),
        ("Numbers", numbers::FUNCTIONS),
        ("Decimals", decimals::FUNCTIONS),
        ("Templates", texts::FUNCTIONS),
    ]
}

/// The overloads of a name.
pub fn named(name: &str) -> &'static [&'static Function] {
    static BY_NAME: LazyLock<HashMap<&str, Vec<&Function>>> = LazyLock::new(|| {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for function in all().into_iter().flat_map(|group| group.1) {
            by_name.entry(function.name).or_default().push(function);
        }
        by_name
    });
    BY_NAME.get(name).map_or(&[], Vec::as_slice)
}

/// How an argument becomes what its parameter takes.
#[derive(Clone, Copy, Debug)]
pub enum Conversion {
    None,
    Call(&'static Function),
    /// An array of directions or seats becomes one bit for each. `NOBODY` adds none.
    Mask,
    /// The call is made for each card of an array, or of a deck.
    Each,
}

impl Conversion {
    pub fn find(from: &Type, to: Plain) -> Option<Self> {
        match (from, to) {
            _ if from.plain() == Some(to) => Some(Self::None),
            (Type::Array(item), Plain::Directions | Plain::Seats) => {
                let wanted = if to == Plain::Seats { Plain::Seat } else { Plain::Direction };
                (**item == Type::Never || item.plain() == Some(wanted)).then_some(Self::Mask)
            }
            (Type::Array(item), Plain::Cards) => matches!(**item, Type::Never | Type::CARD).then_some(Self::Each),
            (&Type::DECK, Plain::Cards) => Some(Self::Each),
            (Type::Plain(from), _) => {
                let found = named(CONVERT).iter().find(|it| it.parameters == [*from] && it.result == to);
                found.map(|&function| Self::Call(function))
            }
            _ => None,
        }
    }
}

/// The overload that takes these arguments with the fewest conversions.
pub fn resolve(overloads: &[&'static Function], args: &[Type]) -> Option<&'static Function> {
    let cost = |function: &Function| {
        let pairs = args.iter().zip(function.parameters);
        pairs
            .map(|(arg, &to)| Conversion::find(arg, to).map(|it| usize::from(!matches!(it, Conversion::None))))
            .sum::<Option<usize>>()
    };
    let candidates = overloads.iter().filter(|it| it.parameters.len() == args.len());
    candidates.filter_map(|&it| Some((cost(it)?, it))).min_by_key(|it| it.0).map(|it| it.1)
}

/// A call as it is written, with types or names for its arguments.
pub fn describe_call<T: ToString>(name: &str, args: impl IntoIterator<Item = T>) -> String {
    let args: Vec<String> = args.into_iter().map(|arg| arg.to_string()).collect();
    let operator = !name.contains(char::is_alphabetic);
    match (name, &args[..]) {
        (INDEX_GET, [target, index]) => format!("{target}[{index}]"),
        (INDEX_SET, [target, index, value]) => format!("{target}[{index}] = {value}"),
        (super::WRITE_VARIABLE, [target, value]) => format!("{target} = {value}"),
        (_, [only]) if operator => format!("{name}{only}"),
        (_, [left, right]) if operator => format!("{left} {name} {right}"),
        _ => format!("{name}({})", args.join(", ")),
    }
}

/// Why no overload takes these arguments, and what would do.
pub fn mismatch(name: &str, args: &[Type]) -> (String, String) {
    let call = describe_call(name, args);
    let message = match name {
        "==" => format!("`{call}` can never be true"),
        "!=" => format!("`{call}` is always true"),
        _ => format!("there is no `{call}`"),
    };
    let forms: Vec<String> = named(name).iter().map(|it| format!("`{}`", describe_call(name, it.parameters))).collect();
    let help = match (name, args) {
        ("&" | "|" | "^", [Type::BOOL, Type::SET | Type::CELL] | [Type::SET | Type::CELL, Type::BOOL]) => {
            format!(
                "`in` and `==` bind more tightly than `{name}`: write `cell in (a {name} b)` or `(a {name} b) == c`"
            )
        }
        ("offer" | "offer_steps" | "offer_slides", [Type::Plain(Plain::Text), ..]) => {
            "an action is the name of a function, with no quotes".to_owned()
        }
        ("offer", [_, Type::SET, Type::CELL | Type::SET, ..] | [_, _, _, Type::CELL | Type::SET, ..]) => {
            "a move has at most two cells, of which only the last can be a set, and a cell cannot be a parameter. \
             Offer each first cell in a loop, or make a turn of several moves with `again()`"
                .to_owned()
        }
        ("mine" | "theirs" | "all", [Type::SET]) | ("owned" | "others", [_, Type::SET]) => {
            "a region with no part for each player is just a set of cells: use its name alone, or `mine() & name`"
                .to_owned()
        }
        (_, _) if args.contains(&Type::FLOAT) && !matches!(name, "==" | "!=") => {
            "the position holds only whole numbers: write `(...).round().to_int()`, or count in hundredths".to_owned()
        }
        ("+", [Type::SET | Type::CELL, Type::SET | Type::CELL]) => "`|` joins sets of cells".to_owned(),
        (INDEX_GET, [Type::DECK, _]) => {
            "a zone's name alone means mine, and another player's is `NAME.of(seat)`; `NAME.cards()` is an array"
                .to_owned()
        }
        (INDEX_GET, [Type::Plain(Plain::Zone), _]) => {
            "a reserve's name alone means mine, and another player's is `NAME.of(seat)`".to_owned()
        }
        (_, [Type::SET, ..] | [_, Type::SET, ..]) if forms.iter().any(|form| form.contains("(zone")) => {
            format!("there is {}. One cell is a zone, and `.first()` takes one from a set", forms.join(", "))
        }
        ("==" | "!=", [Type::Plain(Plain::Kind), _]) => {
            "compare a piece with a piece's name or with `NOTHING`".to_owned()
        }
        ("==" | "!=", [Type::Plain(Plain::Seat), _]) => {
            "compare a seat with a player's name, or use `seat.number()`".to_owned()
        }
        ("==" | "!=", [Type::CARD, _]) => "compare a card with a card's name or with `NO_CARD`".to_owned(),
        ("==" | "!=", [Type::CELL, _]) => "compare a cell with `cell(\"e4\")` or with `NOWHERE`".to_owned(),
        ("==" | "!=", _) => "both sides must have the same type".to_owned(),
        _ => format!("there is {}", forms.join(", ")),
    };
    (message, help)
}
/// The names of the functions that draw at random.
pub fn drawing_names() -> impl Iterator<Item = &'static str> {
    all().into_iter().flat_map(|(_, group)| group).filter(|it| it.effect == Effect::Draw).map(|it| it.name)
}
