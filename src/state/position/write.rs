//! Printing a position.

use crate::board::Cell;
use crate::ruleset::VariableType;
use crate::state::{Content, Ending, Field, Model, Sheet, State};

impl Model {
    /// The position as one line, which [`Model::read_position`] turns back into the same state,
    /// the random generator aside. Empty layers and unchanged variables are left out.
    pub fn position(&self, state: &State) -> String {
        let main = self.field_text(state, &self.fields[0]);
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

    /// A variable's value, or each player's, as a position writes it.
    pub fn variable_text(&self, state: &State, index: usize) -> String {
        self.field_text(state, self.variable(index))
    }

    fn field_text(&self, state: &State, field: &Field) -> String {
        match field.content {
            Content::Pieces(sheet) => self.rows(state, self.layout.sheet(sheet)),
            Content::Value(holds) => {
                let values: Vec<String> =
                    field.shares.iter().map(|it| self.value_text(holds, it.value(state))).collect();
                values.join(",")
            }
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
        let values = self.new_attributes(piece).map(|(table, _)| state.attribute(table, cell).to_string());
        let values = values.collect::<Vec<_>>().join(",");
        Some(if values.is_empty() {
            self.piece_symbol(piece)
        } else {
            format!("{}({values})", self.piece_symbol(piece))
        })
    }

    fn value_text(&self, holds: VariableType, value: i64) -> String {
        match holds {
            VariableType::Integer => value.to_string(),
            VariableType::Flag => (value != 0).to_string(),
            VariableType::Cell => Cell::from_word(value).map_or("nowhere".to_owned(), |it| self.board().name(it)),
        }
    }

    fn rows(&self, state: &State, sheet: &Sheet) -> String {
        let rows = (0..self.board().geometry().rows).rev();
        rows.map(|row| self.row(state, sheet, row)).collect::<Vec<_>>().join("/")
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
