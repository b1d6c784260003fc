//! Between the words that scripts pass and the Rust types that host functions use.
//!
//! Every word is checked against the game on the way in, so no body can index out of bounds.

use crate::board::{Cell, Direction, Directions};
use crate::ruleset::{Card, Kind, MAX_SEATS, Purpose, Region, Route, Seat, Stat, VariableType};
use crate::script::types::Plain;
use crate::state::{Deck, DeckId, Model, Packed, Seats, Sheet, SheetId, Text, Zone};

/// An argument: one word, or the words of a value made of sets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arg<'a> {
    pub word: i64,
    pub words: &'a [u64],
}

impl Arg<'_> {
    pub fn word(word: i64) -> Self {
        Self { word, words: &[] }
    }
}

pub type Set<'a> = &'a [u64];

#[derive(Clone, Copy)]
pub struct Counts<'a>(pub &'a [u64]);

/// An array of cards, which never reaches a body.
#[derive(Clone, Copy)]
pub struct Cards;

/// An index into the model's actions.
#[derive(Clone, Copy)]
pub struct ActionId(pub usize);

/// An attribute on one sheet.
#[derive(Clone, Copy)]
pub struct AttributeHandle {
    pub attribute: usize,
    pub sheet: SheetId,
}

impl AttributeHandle {
    pub fn to_word(self) -> i64 {
        (self.attribute << 16 | self.sheet.0) as i64
    }

    pub fn from_word(word: i64) -> Self {
        Self { attribute: (word >> 16) as usize, sheet: SheetId(word as usize & 0xffff) }
    }

    /// The offsets of the sets of the kinds of piece that have it.
    pub fn bearers(self, model: &Model) -> impl Iterator<Item = usize> + '_ {
        let has_it = move |kind: Kind| model.rules.kind(kind).attributes.iter().any(|(own, _)| *own == self.attribute);
        let kinds = model.layout.sheets.get(self.sheet.0).into_iter().flat_map(|sheet| &sheet.kinds);
        kinds.filter(move |kind| has_it(kind.of)).map(|kind| kind.offset)
    }

    /// Whether it counts the pieces on each cell, which a script can only read.
    pub fn is_height(self, model: &Model) -> bool {
        model.rules.attributes[self.attribute].purpose == Purpose::Height
    }

    /// The offset of the attribute's table in the state.
    pub fn table(self, model: &Model) -> Option<usize> {
        model.layout.sheets.get(self.sheet.0)?.attribute_table(self.attribute)
    }
}

/// One seat's way along a track.
#[derive(Clone, Copy)]
pub struct TrackHandle {
    pub index: usize,
    pub seat: Seat,
}

impl TrackHandle {
    pub fn to_word(self) -> i64 {
        (self.index * MAX_SEATS + self.seat.index()) as i64
    }

    fn from_word(model: &Model, word: i64) -> Option<Self> {
        let (index, seat) = (word as usize / MAX_SEATS, model.rules.seats().nth(word as usize % MAX_SEATS)?);
        (index < model.rules.tracks.len()).then_some(Self { index, seat })
    }

    pub fn route(self, model: &Model) -> &Route {
        &model.rules.tracks[self.index].routes[self.seat.index()]
    }
}

/// The index of a variable that holds a set of cells.
#[derive(Clone, Copy)]
pub struct SetVariable(pub usize);

/// The index of a variable that holds a list.
#[derive(Clone, Copy)]
pub struct ListVariable(pub usize);

fn variable(model: &Model, arg: &Arg<'_>, holds: VariableType) -> Option<usize> {
    index(arg, model.rules.variables.len()).filter(|&index| model.rules.variables[index].holds == holds)
}

/// The offset in the state of a variable that holds a `T`; for one of each player, the first's.
pub struct Slot<T>(pub usize, std::marker::PhantomData<T>);

pub trait FromArg<'a>: Sized {
    const TYPE: Plain;
    /// The constant that stands for no value of this type, which this parameter does not accept.
    const ABSENT: &'static str = "another value";

    fn from_arg(model: &'a Model, arg: &Arg<'a>) -> Option<Self>;
}

#[inline(always)]
pub fn read<'a, T: FromArg<'a>>(model: &'a Model, function: &str, arg: &Arg<'a>) -> Result<T, String> {
    T::from_arg(model, arg).ok_or_else(|| refusal(function, T::TYPE, T::ABSENT))
}

#[cold]
fn refusal(function: &str, wanted: Plain, given: &str) -> String {
    let subject = if function.contains('$') { "this".to_owned() } else { format!("`{function}`") };
    format!("{subject} needs a {wanted}, but got {given}")
}

fn index(arg: &Arg<'_>, len: usize) -> Option<usize> {
    usize::try_from(arg.word).ok().filter(|&index| index < len)
}

macro_rules! from_arg {
    ($($ty:ty: $plain:ident $($absent:literal)?, |$model:pat_param, $arg:ident| $read:expr;)*) => {$(
        impl<'a> FromArg<'a> for $ty {
            const TYPE: Plain = Plain::$plain;
            $(const ABSENT: &'static str = $absent;)?

            fn from_arg($model: &'a Model, $arg: &Arg<'a>) -> Option<Self> {
                $read
            }
        }
    )*};
}

from_arg! {
    i64: Int, |_, arg| Some(arg.word);
    f64: Float, |_, arg| Some(f64::from_bits(arg.word as u64));
    bool: Bool, |_, arg| Some(arg.word != 0);
    Text: Text, |_, arg| u32::try_from(arg.word).ok().map(Text);
    Cell: Cell "NOWHERE", |model, arg| index(arg, model.board().geometry().area()).map(|it| Cell(it as u32));
    Direction: Direction, |_, arg| index(arg, 8).map(Direction::from_index);
    Kind: Kind "NOTHING", |model, arg| index(arg, model.rules.kinds.len()).map(|it| Kind(it as u8));
    Seat: Seat "NOBODY", |model, arg| index(arg, model.rules.players.len()).map(Seat::from_index);
    Card: Card "NO_CARD", |model, arg| index(arg, model.rules.cards.len()).map(|it| Card(it as u8));
    Option<Card>: Card, |model, arg| Some(Card::from_arg(model, arg));
    &'a Deck: Deck, |model, arg| model.decks().get(arg.word as usize);
    &'a Stat: Int, |model, arg| model.rules.stats.get(arg.word as usize);
    Cards: Cards, |_, _arg| None;
    Option<Cell>: Cell, |model, arg| Some(Cell::from_arg(model, arg));
    Option<Kind>: Kind, |model, arg| Some(Kind::from_arg(model, arg));
    Option<Seat>: Seat, |model, arg| Some(Seat::from_arg(model, arg));
    ActionId: Action, |model, arg| index(arg, model.actions.len()).map(ActionId);
    Set<'a>: Set, |_, arg| Some(arg.words);
    Counts<'a>: Counts, |_, arg| Some(Counts(arg.words));
    &'a Region: Region, |model, arg| model.rules.regions.get(arg.word as usize);
    &'a Sheet: Layer, |model, arg| model.layout.sheets.get(arg.word as usize);
    AttributeHandle: Attribute, |model, arg| Some(Self::from_word(arg.word)).filter(|it| it.table(model).is_some());
    Slot<i64>: IntVariable, |model, arg| Slot::new(model, arg);
    Slot<bool>: FlagVariable, |model, arg| Slot::new(model, arg);
    Slot<Cell>: CellVariable, |model, arg| Slot::new(model, arg);
    SetVariable: SetVariable, |model, arg| variable(model, arg, VariableType::Cells).map(SetVariable);
    ListVariable: ListVariable, |model, arg| variable(model, arg, VariableType::List).map(ListVariable);
    Zone: Zone "NOWHERE", |model, arg| model.zone(arg.word);
    TrackHandle: Track, |model, arg| TrackHandle::from_word(model, arg.word);
    Directions: Directions, |_, arg| Some(Directions(arg.word as u8));
    Seats: Seats, |_, arg| Some(Seats(arg.word as u8));
    Packed: Parameter, |_, arg| Some(Packed(arg.word));
}

impl<T> Slot<T> {
    fn new(model: &Model, arg: &Arg<'_>) -> Option<Self> {
        index(arg, model.layout.len).map(|offset| Self(offset, std::marker::PhantomData))
    }
}

/// A host function's result type, and what its body evaluates to.
pub trait Output {
    const TYPE: Plain;
    type Value;

    fn word(value: Self::Value) -> i64;
}

macro_rules! output {
    ($($ty:ty: $plain:ident, |$value:pat_param| $word:expr, $from:ty;)*) => {$(
        impl Output for $ty {
            const TYPE: Plain = Plain::$plain;
            type Value = $from;

            fn word($value: $from) -> i64 {
                $word
            }
        }
    )*};
}

output! {
    (): Unit, |()| 0, ();
    Set<'_>: Set, |()| 0, ();
    Counts<'_>: Counts, |()| 0, ();
    i64: Int, |it| it, i64;
    f64: Float, |it| it.to_bits() as i64, f64;
    Text: Text, |it| it.0.into(), Text;
    bool: Bool, |it| it.into(), bool;
    Direction: Direction, |it| it.index() as i64, Direction;
    Option<Cell>: Cell, |it| Cell::to_word(it), Option<Cell>;
    Option<Kind>: Kind, |it| it.map_or(-1, |kind| kind.index() as i64), Option<Kind>;
    Option<Seat>: Seat, |it| it.map_or(-1, |seat| seat.index() as i64), Option<Seat>;
    Option<Card>: Card, |it| it.map_or(-1, |card| card.index() as i64), Option<Card>;
    DeckId: Deck, |it| it.0 as i64, DeckId;
    Cards: Cards, |()| 0, ();
    SheetId: Layer, |it| it.0 as i64, SheetId;
    AttributeHandle: Attribute, |it| it.to_word(), AttributeHandle;
    Zone: Zone, |word| word, i64;
    TrackHandle: Track, |it| it.to_word(), TrackHandle;
    Directions: Directions, |it| it.0.into(), Directions;
    Seats: Seats, |it| it.0.into(), Seats;
    Packed: Parameter, |it| it.0, Packed;
}
