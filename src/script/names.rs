//! The constants that a script can use: the engine's, the TOML's, and its own.

use indexmap::IndexMap;

use super::host::{AttributeHandle, TrackHandle};
use super::parse;
use super::syntax::{ENGINE_SUFFIX, Functions};
use super::types::{Constant, Plain, Records, Type, Value};
use crate::board::{CellSet, Direction, Directions, Sort};
use crate::ruleset::{Diagnostic, Named, OptionValue, Purpose, Ruleset, Seat, Variable, VariableType};
use crate::state::{Model, Text, Zone};

/// Directions relative to a player, clockwise from straight ahead.
const RELATIVE: [&str; 8] =
    ["FORWARD", "FORWARD_RIGHT", "RIGHT", "BACK_RIGHT", "BACK", "BACK_LEFT", "LEFT", "FORWARD_LEFT"];

const ONLY_ON_GRIDS: [&str; 6] = ["COLUMNS", "ROWS", "BORDER", "ORTHOGONAL", "DIAGONAL", "AXES"];

type Definition = fn(&Model) -> Constant;

/// The engine's constants other than single directions, with their help text.
pub const ENGINE_CONSTANTS: [(&str, &str, Definition); 23] = [
    ("me", "The seat that the running hook speaks for.", |it| by_seat(it, Plain::Seat, |seat| seat.index())),
    ("opponent", "The next seat after `me` that is no teammate, passive or not.", |it| {
        by_seat(it, Plain::Seat, |seat| opponent(&it.rules, seat).index())
    }),
    ("SEATS", "All the seats, in order.", |it| list(Plain::Seat, it.rules.seats().map(|seat| seat.index() as i64))),
    ("game", "Holds the variables that are not per player, as in `game.score`.", |_| Constant::word(Plain::Game, 0)),
    ("COLUMNS", "The number of files.", |it| Constant::word(Plain::Int, it.board().geometry().columns.into())),
    ("ROWS", "The number of ranks.", |it| Constant::word(Plain::Int, it.board().geometry().rows.into())),
    ("BOARD", "Every cell.", |it| set(it.board().cells())),
    ("FACES", "The cells that are neither edges nor corners.", |it| set(&it.board().of_sort(Sort::Face))),
    ("EDGES", "The edges, on a board that has them as cells.", |it| set(&it.board().of_sort(Sort::Edge))),
    ("CORNERS", "The corners, on a board that has them as cells.", |it| set(&it.board().of_sort(Sort::Corner))),
    ("BORDER", "The cells that lack a neighbour in some direction.", |it| set(&it.board().border())),
    ("NO_CELLS", "The empty set.", |it| set(&it.board().no_cells())),
    ("ALL", "The board's directions: eight on squares, six on hexes.", |it| directions(it, Directions::ALL)),
    ("ORTHOGONAL", "Those of `N`, `E`, `S` and `W` that the board has.", |it| directions(it, Directions::ORTHOGONAL)),
    ("DIAGONAL", "`NE`, `SE`, `SW` and `NW`.", |it| directions(it, Directions::DIAGONAL)),
    ("AXES", "One direction of each opposite pair.", |it| directions(it, Directions::ALL.axes())),
    ("NOWHERE", "No cell: where a step off the board leads.", |_| Constant::word(Plain::Cell, -1)),
    ("NOTHING", "No piece: what an empty cell holds.", |_| Constant::word(Plain::Kind, -1)),
    ("NOBODY", "No seat: who owns an empty cell or a neutral piece.", |_| Constant::word(Plain::Seat, -1)),
    ("NO_CARD", "No card: the top of an empty deck, or one that a view does not show.", |_| {
        Constant::word(Plain::Card, -1)
    }),
    ("PIECES", "Each kind of piece, once.", |it| list(Plain::Kind, (0..).take(it.rules.kinds.len()))),
    ("CARDS", "Each kind of card that is in the game, once.", |it| {
        list(Plain::Card, (0..).zip(&it.rules.cards).filter(|(_, card)| card.copies > 0).map(|(index, _)| index))
    }),
    ("PATTERNS", "The names under `[patterns]`.", |it| {
        list(
            Plain::Text,
            it.rules.patterns.iter().filter_map(|(name, _)| it.texts.find(&name.text)).map(|text| text.0.into()),
        )
    }),
];

fn opponent(rules: &Ruleset, seat: Seat) -> Seat {
    let mut later = rules.seats().cycle().skip(seat.number()).take(rules.players.len());
    later.find(|&other| !rules.are_allies(seat, other)).unwrap_or(seat)
}

fn by_seat(model: &Model, plain: Plain, word: impl Fn(Seat) -> usize) -> Constant {
    let values = model.rules.seats().map(|seat| Value::Word(word(seat) as i64));
    Constant { ty: Type::Plain(plain), values: values.collect() }
}

fn list(item: Plain, words: impl Iterator<Item = i64>) -> Constant {
    let values = [Value::List(words.map(Value::Word).collect())].into();
    Constant { ty: Type::array(Type::Plain(item)), values }
}

fn set(cells: &CellSet) -> Constant {
    Constant { ty: Type::SET, values: [Value::Words(cells[..].into())].into() }
}

fn directions(model: &Model, wanted: Directions) -> Constant {
    let known = model.board().geometry().directions();
    list(Plain::Direction, wanted.iter().filter(|&it| known.contains(it)).map(|it| it.index() as i64))
}

/// The names of the engine's constants.
pub fn engine_names() -> impl Iterator<Item = &'static str> {
    let single = Direction::ALL.map(Direction::name).into_iter().chain(RELATIVE);
    ENGINE_CONSTANTS.iter().map(|it| it.0).chain(single)
}

/// Whether this is one of the engine's names that mean nothing on a graph.
pub fn is_lacking(model: &Model, name: &str) -> bool {
    let mut of_grids = Direction::ALL.map(Direction::name).into_iter().chain(RELATIVE).chain(ONLY_ON_GRIDS);
    model.board().graph().is_some() && of_grids.any(|known| known == name)
}

/// The handle through which a script reads and writes a variable.
pub fn variable_handle(model: &Model, index: usize) -> Constant {
    let plain = match model.rules.variables[index].holds {
        VariableType::Integer => Plain::IntVariable,
        VariableType::Flag => Plain::FlagVariable,
        VariableType::Cell => Plain::CellVariable,
        VariableType::Cells => return Constant::word(Plain::SetVariable, index as i64),
        VariableType::List => return Constant::word(Plain::ListVariable, index as i64),
    };
    Constant::word(plain, model.layout.variables[index] as i64)
}

/// The variables that are properties of `game`.
pub fn shared_variables(rules: &Ruleset) -> impl Iterator<Item = (usize, &Variable)> {
    rules.variables.iter().enumerate().filter(|it| !it.1.per_player)
}

/// Every constant by name. A ruleset's names hide the engine's, so the engine can gain names.
#[derive(Debug, Default)]
pub struct Names {
    pub constants: IndexMap<String, Constant>,
    pub records: Records,
    /// What declared each of the ruleset's own names.
    declared: IndexMap<String, &'static str>,
}

impl Names {
    pub fn new(model: &Model, functions: &Functions, faults: &mut Vec<Diagnostic>) -> Self {
        let mut names = Self::default();
        let compass = Direction::ALL.map(|it| Constant::word(Plain::Direction, it.index() as i64));
        let ahead = |direction: Direction| {
            by_seat(model, Plain::Direction, |seat| {
                direction.facing(model.rules.player(seat).forward, model.board().geometry().directions()).index()
            })
        };
        let constants = ENGINE_CONSTANTS.iter().map(|it| it.2(model)).chain(compass).chain(Direction::ALL.map(ahead));
        for (name, constant) in engine_names().zip(constants) {
            names.constants.insert(format!("{name}{ENGINE_SUFFIX}"), constant.clone());
            if functions.named(name).is_empty() && !is_lacking(model, name) {
                names.constants.insert(name.to_owned(), constant);
            }
        }
        for (name, what, constant) in declarations(model) {
            let name = Named { text: functions.linked_name(&name, &model.rules.sources), ..name };
            faults.extend(names.declare(model, functions, &name, what, constant).err());
        }
        for (_, variable) in shared_variables(&model.rules) {
            faults.extend(check_spelling(model, &variable.name).err());
        }
        for stat in &model.rules.stats {
            faults.extend(check_spelling(model, &stat.name).err());
        }
        names
    }

    /// Adds a name of the ruleset's. Only a script's constant may replace another.
    pub fn declare(
        &mut self,
        model: &Model,
        functions: &Functions,
        name: &Named,
        what: &'static str,
        constant: Constant,
    ) -> Result<(), Diagnostic> {
        check_spelling(model, name)?;
        let function = functions.named(&name.text).iter().map(|&it| &functions.list[it]).find(|it| !it.in_prelude);
        let clash = |span, other: &str| {
            let error = model.rules.sources.error(span, format!("`{name}` is the name of both {other} and {what}"));
            Err(error.help("rename one of them"))
        };
        if let Some(function) = function {
            return clash(function.span, "a function");
        }
        if let Some(other) = self.declared.insert(name.text.clone(), what).filter(|&it| it != what) {
            return clash(name.span, other);
        }
        self.constants.insert(name.text.clone(), constant);
        Ok(())
    }
}

fn check_spelling(model: &Model, name: &Named) -> Result<(), Diagnostic> {
    if parse::is_name(&name.text) {
        return Ok(());
    }
    let help = if parse::is_name(&format!("{name}_")) {
        "Rhai keeps this word for itself; choose another"
    } else {
        "use English letters, digits and `_`, and begin with a letter"
    };
    Err(model.rules.sources.error(name.span, format!("a script could not use the name `{name}`")).help(help))
}

/// The names that the TOML gives to scripts, each with what it is.
fn declarations(model: &Model) -> Vec<(Named, &'static str, Constant)> {
    let rules = &model.rules;
    let mut all = Vec::new();
    let mut add = |name: &Named, what, constant| all.push((name.clone(), what, constant));
    // A player may be called anything, and gets a constant only if the name can be one.
    for seat in rules.seats().filter(|&it| parse::is_name(&rules.player(it).name.text)) {
        add(&rules.player(seat).name, "a player", Constant::word(Plain::Seat, seat.index() as i64));
    }
    for player in rules.absent.iter().filter(|name| parse::is_name(&name.text)) {
        add(player, "a player", Constant::word(Plain::Seat, -1));
    }
    for (index, card) in (0..).zip(&rules.cards) {
        add(&card.name, "a card", Constant::word(Plain::Card, index));
    }
    for (index, zone) in rules.card_zones.iter().enumerate() {
        add(&zone.name, "a zone", by_seat(model, Plain::Deck, |seat| model.deck_id(index, seat).0));
    }
    for option in &rules.options {
        let constant = match &option.value {
            OptionValue::Integer(number) => Constant::word(Plain::Int, *number),
            OptionValue::Decimal(number) => Constant::word(Plain::Float, number.get().to_bits() as i64),
            OptionValue::Flag(flag) => Constant::word(Plain::Bool, i64::from(*flag)),
            OptionValue::Choice(word) => {
                Constant::word(Plain::Text, model.texts.find(word).map_or(0, |Text(it)| it.into()))
            }
            OptionValue::List(numbers) => list(Plain::Int, numbers.iter().copied()),
        };
        add(&Named { text: option.name.clone(), span: option.span }, "an option", constant);
    }
    for (index, region) in (0..).zip(&rules.regions) {
        let constant = if region.per_player { Constant::word(Plain::Region, index) } else { set(&region.cells[0]) };
        add(&region.name, "a region", constant);
    }
    let sheet = |layer, seat| model.layout.sheet_id(layer, Some(seat));
    for (index, layer) in rules.layers.iter().enumerate().skip(1) {
        add(&layer.name, "a layer", by_seat(model, Plain::Layer, |seat| sheet(index, seat).0));
    }
    for (index, kind) in (0..).zip(&rules.kinds) {
        add(&kind.name, "a piece", Constant::word(Plain::Kind, index));
    }
    for (attribute, it) in rules.attributes.iter().enumerate().filter(|(_, it)| it.purpose != Purpose::Buried) {
        let handle = |seat| AttributeHandle { attribute, sheet: sheet(it.layer, seat) }.to_word() as usize;
        let what = if it.purpose == Purpose::Height { "a zone" } else { "an attribute" };
        add(&it.name, what, by_seat(model, Plain::Attribute, handle));
    }
    for (index, reserve) in rules.reserves.iter().enumerate() {
        let zone = |seat| Zone::Reserve(model.reserve_id(index, seat)).to_word() as usize;
        add(&reserve.name, "a zone", by_seat(model, Plain::Zone, zone));
    }
    for (index, track) in rules.tracks.iter().enumerate() {
        add(
            &track.name,
            "a track",
            by_seat(model, Plain::Track, |seat| TrackHandle { index, seat }.to_word() as usize),
        );
    }
    for (index, variable) in rules.variables.iter().enumerate().filter(|it| it.1.per_player) {
        add(&variable.name, "a variable", variable_handle(model, index));
    }
    all
}
