//! Printing a position.

use crate::board::{Cell, bits};
use crate::ruleset::{Seat, VariableType};
use crate::state::{Content, Ending, Field, Model, Share, Sheet, State};

impl Model {
    /// The position as one line, which [`Model::read_position`] turns back into the same state,
    /// but for the random generator and what the players remember. Empty layers and unchanged variables are left out.
    pub fn position(&self, state: &State) -> String {
        let main = if self.rules.has_board { self.field_text(state, &self.fields[0]) } else { "-".to_owned() };
        let mut fields = vec![main, state.turn().to_string(), state.ply().to_string()];
        for field in self.fields[1..].iter().filter(|field| !field.is_blank(state)) {
            fields.push(format!("{}={}", field.name, self.field_text(state, field)));
        }
        if let Some(outcome) = state.outcome() {
            let seats: Vec<String> = outcome.winners().iter().map(|seat| seat.to_string()).collect();
            let result = match outcome.ending {
                Ending::Won(_) if seats.is_empty() => "lost".to_owned(),
                Ending::Won(_) => seats.join(","),
                Ending::Drawn => "draw".to_owned(),
                Ending::CutOff => "cut-off".to_owned(),
            };
            let reason: Vec<&str> = self.texts.get(outcome.reason).split_whitespace().collect();
            let score = outcome.score.map_or(String::new(), |score| format!("+{score}"));
            fields.push(format!("result={result}{score} reason={}", reason.join(" ")));
        }
        fields.join(" ")
    }

    fn field_text(&self, state: &State, field: &Field) -> String {
        match field.content {
            Content::Pieces(sheet) => self.rows(state, self.layout.sheet(sheet)),
            _ => field.shares.iter().map(|share| self.share_text(state, field, share)).collect::<Vec<_>>().join(","),
        }
    }

    /// What a place such as `e4` or `sea.2 e4` holds, as a position writes it, if there is such a place.
    pub fn place_text(&self, state: &State, place: &str) -> Option<String> {
        let (name, cell) = place.trim().rsplit_once(' ').unwrap_or(("", place.trim()));
        let Content::Pieces(sheet) = self.fields.iter().find(|it| it.name == name.trim())?.content else { return None };
        Some(
            self.piece_text(state, self.layout.sheet(sheet), self.board().parse(cell)?)
                .unwrap_or_else(|| ".".to_owned()),
        )
    }

    fn piece_text(&self, state: &State, sheet: &Sheet, cell: Cell) -> Option<String> {
        let piece = sheet.piece_at(state, cell)?;
        if self.piles_of(piece).is_some() {
            let pile = self.pile(state, cell);
            let symbols = pile.iter().map(|&(piece, amount)| self.written_symbol(piece).repeat(amount as usize));
            return Some(match pile[..] {
                [(_, 1)] => self.written_symbol(piece),
                [(_, amount)] => format!("{}({amount})", self.written_symbol(piece)),
                _ => format!("<{}>", symbols.collect::<String>()),
            });
        }
        let values = self.new_attributes(piece).map(|(table, _)| state.attribute(table, cell).to_string());
        let values = values.collect::<Vec<_>>().join(",");
        Some(if values.is_empty() {
            self.written_symbol(piece)
        } else {
            format!("{}({values})", self.written_symbol(piece))
        })
    }

    fn share_text(&self, state: &State, field: &Field, share: &Share) -> String {
        let words = &state.words[share.words.clone()];
        let text = match field.content {
            Content::Value(VariableType::Flag) => (share.value(state) != 0).to_string(),
            Content::Value(VariableType::Cell) => {
                Cell::from_word(share.value(state)).map_or("nowhere".to_owned(), |it| self.board().name(it))
            }
            Content::Value(VariableType::Cells) => {
                bits::cells(words).map(|cell| self.board().name(cell)).collect::<Vec<_>>().join(":")
            }
            Content::Value(VariableType::List) => {
                share.items(state).iter().map(i64::to_string).collect::<Vec<_>>().join(":")
            }
            Content::Reserve(index) => {
                let held = self.rules.reserves[index].start.iter().zip(words).filter(|&(_, &amount)| amount > 0);
                let part = |(&(kind, _), &amount): (&(_, _), &u64)| {
                    let symbol = self.written_symbol(self.piece(kind, Seat::FIRST));
                    if amount == 1 { symbol } else { format!("{amount}{symbol}") }
                };
                held.map(part).collect()
            }
            Content::Cards(zone) => {
                self.deck_text(state, &self.decks()[self.deck_id(zone, share.owner.unwrap_or(Seat::FIRST)).0])
            }
            Content::Order => self.order_text(self.order(state, share.owner.unwrap_or(Seat::FIRST))),
            _ => share.value(state).to_string(),
        };
        if text.is_empty() { "-".to_owned() } else { text }
    }

    /// A variable's or a reserve's value, or each player's, as a position writes it.
    pub fn named_text(&self, state: &State, name: &str) -> Option<String> {
        self.fields[self.layout.sheets.len()..]
            .iter()
            .find(|field| field.name == name)
            .map(|field| self.field_text(state, field))
    }

    fn rows(&self, state: &State, sheet: &Sheet) -> String {
        let rows = (0..self.board().geometry().rows).rev();
        let grid = rows.map(|row| self.row(state, sheet, row)).collect::<Vec<_>>().join("/");
        let geometry = self.board().geometry();
        let others = (geometry.faces() as u32..geometry.area() as u32).map(Cell);
        let named = others.filter_map(|cell| {
            self.piece_text(state, sheet, cell).map(|piece| format!("{}:{piece}", self.board().name(cell)))
        });
        match (grid, named.collect::<Vec<_>>().join(",")) {
            (grid, named) if grid.is_empty() && named.is_empty() => "-".to_owned(),
            (grid, named) if grid.is_empty() || named.is_empty() => grid + named.as_str(),
            (grid, named) => format!("{grid};{named}"),
        }
    }

    fn row(&self, state: &State, sheet: &Sheet, row: u32) -> String {
        let mut text = String::new();
        let mut empty = 0;
        let end_run = |text: &mut String, empty: &mut u32| {
            if *empty > 0 {
                text.push_str(&std::mem::take(empty).to_string());
            }
        };
        for column in 0..self.board().geometry().columns {
            let Some(cell) = self.board().cell(column, row) else {
                end_run(&mut text, &mut empty);
                text.push('#');
                continue;
            };
            let Some(piece) = self.piece_text(state, sheet, cell) else {
                empty += 1;
                continue;
            };
            end_run(&mut text, &mut empty);
            text.push_str(&piece);
        }
        end_run(&mut text, &mut empty);
        text
    }
}
