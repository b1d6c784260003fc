//! The inline forms of host functions.
//!
//! Each must do exactly what the function's body does. One that returns `None` has emitted nothing
//! with an effect, and the body is called instead.

mod attributes;
mod chance;
mod choosing;
mod counts;
mod decimals;
mod decks;
mod floods;
mod formulas;
mod graphs;
mod lazy;
mod numbers;
mod offers;
mod pieces;
mod probes;
mod reach;
mod sets;
mod tables;
mod transfers;
mod zones;

use smallvec::SmallVec;

use super::emitter::Emitter;
use super::traps::Cause;
use super::words::{Val, Word};
use crate::board::Directions;
use crate::script::host::{Effect, Function, Inline};
use crate::script::types::Plain;

/// One call of a host function.
pub(super) struct Site<'s> {
    function: &'static Function,
    args: &'s [Val],
    /// The first word of each argument.
    words: SmallVec<[Word; 5]>,
}

impl<'s> Site<'s> {
    fn new(function: &'static Function, args: &'s [Val]) -> Self {
        Self { function, args, words: args.iter().map(Val::word).collect() }
    }

    /// What to report if the arguments are ones that the body refuses.
    fn blame(&self) -> (Cause, &[Word]) {
        (Cause::Arguments(self.function), &self.words)
    }

    /// The first argument of a type, if the function has one.
    fn arg(&self, plain: Plain) -> Option<Word> {
        self.function.find(plain).map(|index| self.words[index])
    }

    /// The directions that a call names, or all of them, if they are constant.
    fn directions(&self) -> Option<Directions> {
        Some(Directions(self.known_or(Plain::Directions, Directions::ALL.0.into())? as u8))
    }

    /// An argument that must be a constant if the function has it at all.
    fn known_or(&self, plain: Plain, default: i64) -> Option<i64> {
        self.arg(plain).map_or(Some(default), Word::known)
    }
}

impl Emitter<'_, '_> {
    pub(super) fn inline_host(&mut self, function: &'static Function, args: &[Val]) -> Option<Val> {
        let site = &Site::new(function, args);
        let inline = function.inline?;
        // On numbers, an inline form is shorter than a call.
        let is_short = function.effect == Effect::Pure
            && function.parameters.iter().all(|it| matches!(it, Plain::Int | Plain::Float | Plain::Bool));
        if !is_short && !self.has_room() {
            return None;
        }
        if !self.suits_board(inline) {
            return self.on_graph(inline, site);
        }
        match inline {
            Inline::InLines => self.on_graph(inline, site),
            Inline::Same => Some(args[0].clone()),
            Inline::ListClear => self.clear_list(site),
            Inline::ListPush => self.push_on_list(site),
            Inline::AddTo => self.add_to_zone(site),
            Inline::Discard => self.discard_from_reserve(site),
            Inline::Tally => self.tally_reserve(site),
            Inline::DeckLength | Inline::CardAt | Inline::TopCard | Inline::BottomCard => self.read_deck(inline, site),
            Inline::TransferTop | Inline::TransferCard | Inline::TransferAll => self.transfer(inline, site),
            Inline::ListLength | Inline::ListItem => self.read_list(site),
            Inline::Add | Inline::Subtract | Inline::Multiply | Inline::Negate | Inline::Abs => {
                Some(self.arithmetic(inline, site).into())
            }
            Inline::Divide | Inline::Remainder => Some(self.division(inline, site).into()),
            Inline::Min => Some(self.min(site.words[0], site.words[1]).into()),
            Inline::Max => Some(self.max(site.words[0], site.words[1]).into()),
            Inline::Not => Some(self.equal(site.words[0], Word::Known(0)).into()),
            Inline::ShiftLeft | Inline::ShiftRight => Some(self.shift_bits(inline == Inline::ShiftLeft, site).into()),
            Inline::Random => self.random(site),
            Inline::GetBit => Some(self.get_bit(site).into()),
            Inline::Float(operation) => Some(self.decimal(operation, site).into()),
            Inline::Compare(comparison) => self.comparison(comparison, site),
            Inline::And => self.bitwise(site, Self::and),
            Inline::Or => self.bitwise(site, Self::or),
            Inline::Xor => self.bitwise(site, Self::xor),
            Inline::Difference => self.bitwise(site, Self::without),
            Inline::Complement => self.complement(args[0].words()?),
            Inline::Contains => Some(self.contains(&args[0], site.words[1]).into()),
            Inline::Count | Inline::IsEmpty | Inline::First => Some(self.measure(inline, args[0].words()?).into()),
            Inline::Singleton => self.singleton(site.words[0]),
            Inline::Shift => self.shift_set(site),
            Inline::Neighbours => self.neighbours(site),
            Inline::Within => self.within(site),
            // Where these can be inlined, they are lazy.
            Inline::Flood => None,
            Inline::Rays => self.rays(site),
            Inline::LineStarts => self.line_starts(site),
            Inline::HasLine => self.has_line(site),
            Inline::Table | Inline::Around => self.look_up(site),
            Inline::Distance => self.look_up(site).or_else(|| self.distance(site)),
            Inline::CellAt => self.cell_at(site),
            Inline::Parameter => self.parameter(site),
            Inline::Empty | Inline::Occupied | Inline::Pieces(_) => self.pieces(site),
            Inline::PieceAt => self.piece_at(site),
            Inline::Put | Inline::Remove => self.put_or_remove(site),
            Inline::MovePiece => self.move_piece(site),
            Inline::Attribute => self.read_attribute(site),
            Inline::Total => self.total(site),
            Inline::Select(bounds) => self.select_by_value(bounds, site),
            Inline::Counts => self.count_neighbours(site),
            Inline::Counted(bounds) => self.select_by_count(bounds, site),
            Inline::SetAttribute => self.write_attribute(site),
            Inline::ReadVariable | Inline::WriteVariable => self.access_variable(site),
            Inline::Again => {
                self.set_again(true);
                Some(Val::unit())
            }
            Inline::Header(offset) => Some(self.state_word(self.whole_state(), offset).into()),
            Inline::Offer | Inline::OfferSteps => self.offer(site),
        }
    }

    /// Fails as the body would, if `test` is not 0.
    fn refuse_if(&mut self, test: Word, site: &Site<'_>) {
        self.fail_if(test, site.blame().0, &site.words);
    }

    /// Fails as the body would, unless `word` is from 0 to `len - 1`.
    fn require_below(&mut self, word: Word, len: usize, site: &Site<'_>) {
        let outside = self.outside(word, Word::Known(len as i64));
        self.refuse_if(outside, site);
    }
}
