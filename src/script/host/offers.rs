//! Offering moves.

use super::Call;
use super::Inline::{Offer as InlineOffer, OfferSteps, Parameter};
use super::args::{ActionId, Cards, Set};
use crate::board::{Board, Cell, CellSet, Direction, bits};
use crate::ruleset::{Card, Kind, Seat};
use crate::state::{Form, Model, Move, Packed, ParameterType, Text};

/// A move's parameters. Those that it lacks have no type.
type Parameters = [Packed; 2];

const ABSENT: Packed = Packed(0);
const NONE: Parameters = [ABSENT; 2];

/// The form of an action's moves, or why the action's function does not fit them.
pub fn form_of(
    model: &Model,
    action: usize,
    cells: usize,
    [parameter, second]: [Option<ParameterType>; 2],
) -> Result<Form, String> {
    let function = &model.actions[action];
    let mut expected = [&[][..], &["cell"], &["from", "to"]][cells].to_vec();
    expected.extend(parameter.map(|_| "parameter"));
    expected.extend(second.map(|_| "second"));
    if function.arity == expected.len() {
        return Ok(Form::new(action, cells, parameter).with_second(second));
    }
    let name = &function.name;
    Err(format!(
        "this offer needs `fn {name}({})`, but `{name}` has {} parameter(s)",
        expected.join(", "),
        function.arity
    ))
}

/// If all steps in a direction change a cell's number alike: the cells that `distance` of them
/// can reach, and what to add to such a cell to get back to the start.
pub fn steps_on_board(board: &Board, direction: Direction, distance: u32) -> Option<(CellSet, i64)> {
    let [stride] = board.strides(direction) else {
        return None;
    };
    let mut reached = board.cells().clone();
    for _ in 0..distance {
        board.shift(&reached.clone(), direction, &mut reached);
    }
    Some((reached, -stride.delta * i64::from(distance)))
}

/// A move that lacks only its cells.
fn head(c: &Call<'_>, action: ActionId, cells: usize, [parameter, second]: Parameters) -> Result<Move, String> {
    let types = [parameter.parameter_type(), second.parameter_type()];
    if c.model.actions[action.0].arity != cells + types.iter().flatten().count() {
        form_of(c.model, action.0, cells, types)?;
    }
    if !Move::SECOND_RANGE.contains(&second.value()) {
        let (least, most) = Move::SECOND_RANGE.into_inner();
        return Err(format!(
            "a second parameter must be a number from {least} to {most}, or a text that is written out whole"
        ));
    }
    Ok(Move::new(Form::new(action.0, cells, types[0]).with_second(types[1]), parameter.value(), 0, 0)
        .with_second(second.value()))
}

/// A loop over a hand meets each copy of a card, and what it offers again counts once.
fn push(c: &mut Call<'_>, pattern: Move, mut targets: u64) -> Result<(), String> {
    if c.model.rules.has_copies && pattern.card().is_some() {
        c.charge(c.machine.offers.records().len() as i64 / 8)?;
        for earlier in c.machine.offers.records().iter().filter(|earlier| earlier.pattern == pattern) {
            targets &= !earlier.targets;
        }
    }
    c.machine.offers.push(pattern, targets)
}

fn push_set(c: &mut Call<'_>, head: Move, from: u32, targets: Set<'_>) -> Result<(), String> {
    let mut words = (0..).step_by(64).zip(targets);
    words.try_for_each(|(base, &word)| push(c, head.with_cells(from, base), word))
}

fn push_cell(c: &mut Call<'_>, head: Move, from: u32, to: Option<Cell>) -> Result<(), String> {
    to.map_or(Ok(()), |to| push(c, head.with_cells(from, to.0), 1))
}

fn plain(c: &mut Call<'_>, action: ActionId, parameter: Parameters) -> Result<(), String> {
    let head = head(c, action, 0, parameter)?;
    push(c, head.with_cells(0, 0), 1)
}

fn one(
    c: &mut Call<'_>,
    action: ActionId,
    from: Option<Cell>,
    to: Option<Cell>,
    parameter: Parameters,
) -> Result<(), String> {
    let head = head(c, action, 1 + usize::from(from.is_some()), parameter)?;
    push_cell(c, head, from.map_or(0, |it| it.0), to)
}

fn many(
    c: &mut Call<'_>,
    action: ActionId,
    from: Option<Cell>,
    to: Set<'_>,
    parameter: Parameters,
) -> Result<(), String> {
    let head = head(c, action, 1 + usize::from(from.is_some()), parameter)?;
    push_set(c, head, from.map_or(0, |it| it.0), to)
}

fn steps(
    c: &mut Call<'_>,
    action: ActionId,
    targets: Set<'_>,
    direction: Direction,
    distance: i64,
    parameter: Parameters,
) -> Result<(), String> {
    let (head, board) = (head(c, action, 2, parameter)?, c.board());
    let valid = u32::try_from(distance).ok().filter(|it| (1..=crate::board::MAX_SIDE).contains(it));
    let distance = valid.ok_or_else(|| format!("`offer_steps` cannot go a distance of {distance}"))?;
    c.charge_sweeps(u64::from(distance) / 8)?;
    if let Some((mut reached, back)) = steps_on_board(board, direction, distance) {
        bits::intersect(&mut reached, targets);
        return push_set(c, head.made_relative(), back as u32, &reached);
    }
    c.charge(bits::count(targets) as i64 * i64::from(distance))?;
    bits::cells(targets).try_for_each(|to| match board.walk(to, direction.opposite(), distance) {
        Some(from) => push_cell(c, head, from.0, Some(to)),
        None => Ok(()),
    })
}

host_functions! {
    /// Offers a move with no cell, a move on each of some cells, or a move from one cell to each
    /// of some others. A last argument (a number, text, piece, direction, card or seat) is passed to the action.
    Offer [InlineOffer] "offer"(c, action: ActionId) -> () { plain(c, action, NONE)? }
    Offer [InlineOffer] "offer"(c, action: ActionId, parameter: Packed) -> () { plain(c, action, [parameter, ABSENT])? }
    Offer [InlineOffer] "offer"(c, action: ActionId, cell: Option<Cell>) -> () { one(c, action, None, cell, NONE)? }
    Offer [InlineOffer] "offer"(c, action: ActionId, cell: Option<Cell>, parameter: Packed) -> () { one(c, action, None, cell, [parameter, ABSENT])? }
    Offer [InlineOffer] "offer"(c, action: ActionId, cells: Set) -> () { many(c, action, None, cells, NONE)? }
    Offer [InlineOffer] "offer"(c, action: ActionId, cells: Set, parameter: Packed) -> () { many(c, action, None, cells, [parameter, ABSENT])? }
    Offer [InlineOffer] "offer"(c, action: ActionId, from: Cell, to: Option<Cell>) -> () { one(c, action, Some(from), to, NONE)? }
    Offer [InlineOffer] "offer"(c, action: ActionId, from: Cell, to: Option<Cell>, parameter: Packed) -> () { one(c, action, Some(from), to, [parameter, ABSENT])? }
    Offer [InlineOffer] "offer"(c, action: ActionId, from: Cell, to: Set) -> () { many(c, action, Some(from), to, NONE)? }
    Offer [InlineOffer] "offer"(c, action: ActionId, from: Cell, to: Set, parameter: Packed) -> () { many(c, action, Some(from), to, [parameter, ABSENT])? }
    /// The same with two parameters. The second is a piece, a direction, a card, a seat, a text that is written out, or a number from -16,384 to 16,383.
    Offer "offer"(c, action: ActionId, parameter: Packed, second: Packed) -> () { plain(c, action, [parameter, second])? }
    Offer "offer"(c, action: ActionId, cells: Set, parameter: Packed, second: Packed) -> () { many(c, action, None, cells, [parameter, second])? }
    Offer "offer"(c, action: ActionId, from: Cell, to: Set, parameter: Packed, second: Packed) -> () { many(c, action, Some(from), to, [parameter, second])? }
    /// Offers a move with no cell for each of some cards, or of a deck's. Copies of a card give one move, however they are offered.
    Offer "offer"(_, action: ActionId, cards: Cards) -> () { let _ = (action, cards); }
    /// Offers a move to each target, from the cell that lies `distance` steps (or one) behind it.
    Offer [OfferSteps] "offer_steps"(c, action: ActionId, targets: Set, direction: Direction) -> () {
        steps(c, action, targets, direction, 1, NONE)?;
    }
    Offer [OfferSteps] "offer_steps"(c, action: ActionId, targets: Set, direction: Direction, distance: i64) -> () {
        steps(c, action, targets, direction, distance, NONE)?;
    }
    Offer [OfferSteps] "offer_steps"(c, action: ActionId, targets: Set, direction: Direction, distance: i64, parameter: Packed) -> () {
        steps(c, action, targets, direction, distance, [parameter, ABSENT])?;
    }

    Pure "$convert"(_, number: i64) -> Packed {
        let too_large = |_| format!("a move's parameter must fit in 32 bits, and {number} does not");
        Packed::new(ParameterType::Number, i32::try_from(number).map_err(too_large)?)
    }
    Pure [Parameter] "$convert"(_, text: Text) -> Packed { Packed::new(ParameterType::Text, text.0 as i32) }
    Pure [Parameter] "$convert"(_, piece: Kind) -> Packed { Packed::new(ParameterType::Kind, piece.0.into()) }
    Pure [Parameter] "$convert"(_, card: Card) -> Packed { Packed::new(ParameterType::Card, card.0.into()) }
    Pure [Parameter] "$convert"(_, seat: Seat) -> Packed { Packed::new(ParameterType::Seat, seat.index() as i32) }
    Pure [Parameter] "$convert"(_, direction: Direction) -> Packed { Packed::new(ParameterType::Direction, direction.index() as i32) }
}
