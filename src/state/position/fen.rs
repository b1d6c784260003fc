//! Reading Forsyth-Edwards Notation, in a game that says what its fields mean.

use super::sheets::Reading;
use crate::ruleset::{Fen, FenField, Place, Seat, VariableType};
use crate::state::{Model, PLY, State};

/// What a field holds when it has nothing to say.
const BLANK: &str = "-";

impl Model {
    /// The game's notation and the seat to move, if these are the fields of a FEN and not of our own form.
    pub(super) fn as_fen(&self, fields: &[&str]) -> Option<(&Fen, Seat)> {
        let (fen, &turn) = (self.rules.positions.fen.as_ref()?, fields.get(1)?);
        let is_ours =
            self.rules.parse_seat(turn).is_some() && fields.get(2).is_some_and(|it| it.parse::<u32>().is_ok());
        let (_, seat) = fen.turns.iter().zip(self.rules.moving_seats()).find(|it| it.0.eq_ignore_ascii_case(turn))?;
        (!is_ours).then_some((fen, seat))
    }

    /// Fields at the end may be left out, and then their variables have their starting values.
    pub(super) fn read_fen(&self, fen: &Fen, turn: Seat, fields: &[&str]) -> Reading<State> {
        if let Some(extra) = fields.get(2 + fen.fields.len()) {
            return Err(format!("a FEN has {} fields, so `{extra}` is one too many", 2 + fen.fields.len()));
        }
        let mut state = self.blank_state();
        self.read_rows(&mut state, &self.layout.sheets[0], fields[0])?;
        state.set_turn(turn);
        state.words[PLY] = self.rules.moving_seats().take_while(|&seat| seat != turn).count() as u64;
        for (field, text) in fen.fields.iter().zip(&fields[2..]) {
            self.read_fen_field(&mut state, field, text)?;
        }
        Ok(state)
    }

    fn read_fen_field(&self, state: &mut State, field: &FenField, text: &str) -> Reading<()> {
        match field {
            FenField::Flags(flags) => {
                let is_known = |letter: char| flags.iter().any(|it| it.letter == letter);
                if text != BLANK && !text.chars().all(is_known) {
                    let letters: String = flags.iter().map(|it| it.letter).collect();
                    return Err(format!("expected some of the letters {letters}, or `{BLANK}`, not `{text}`"));
                }
                flags.iter().try_for_each(|it| self.set_place(state, it.place, &text.contains(it.letter).to_string()))
            }
            FenField::Variable(place) => match self.rules.variables[place.variable].holds {
                VariableType::Cell if text == BLANK => self.set_place(state, *place, "nowhere"),
                _ if text == BLANK => Ok(()),
                _ => self.set_place(state, *place, text),
            },
            FenField::Round => {
                let round: u16 = text.parse().map_err(|_| format!("the round must be a whole number, not `{text}`"))?;
                state.words[PLY] += u64::from(round.saturating_sub(1)) * self.rules.moving_seats().count() as u64;
                Ok(())
            }
        }
    }

    fn set_place(&self, state: &mut State, place: Place, text: &str) -> Reading<()> {
        let field = self.variable(place.variable);
        let value = self.read_value(field, text)?;
        for share in
            field.shares.iter().filter(|it| it.owner.is_none() || place.seat.is_none() || it.owner == place.seat)
        {
            share.set_value(state, value);
        }
        Ok(())
    }
}
