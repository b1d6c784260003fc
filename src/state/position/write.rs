//! Printing a position.

use crate::board::{Cell, bits};
use crate::ruleset::VariableType;
use crate::state::{Ending, Model, Sheet, State};

impl Model {
    /// The position as one line, which [`Model::read_position`] turns back into the same state,
    /// the random generator aside. Empty layers and unchanged variables are left out.
    pub fn position(&self, state: &State) -> String {
        let sheets = &self.layout.sheets;
        let mut fields = vec![self.rows(state, &sheets[0]), state.turn().to_string(), state.ply().to_string()];
        for sheet in sheets.iter().skip(1).filter(|it| !bits::is_empty(&state.words[it.words.clone()])) {
            fields.push(format!("{}={}", self.sheet_name(sheet), self.rows(state, sheet)));
        }
        for (index, variable) in self.rules.variables.iter().enumerate() {
            let values = || self.variable_words(index).map(|(_, word)| state.words[word] as i64);
            if values().any(|value| value != variable.start) {
                let values: Vec<String> = values().map(|it| self.value_text(variable.holds, it)).collect();
                fields.push(format!("{}={}", variable.name, values.join(",")));
            }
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
            fields.push(format!("result={result} reason={}", reason.join(" ")));
        }
        fields.join(" ")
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
            let Some(piece) = sheet.piece_at(state, cell) else {
                empty += 1;
                continue;
            };
            end_run(&mut text, &mut empty);
            text.push_str(&self.piece_symbol(piece));
            let values = self.new_attributes(piece).map(|(table, _)| state.attribute(table, cell).to_string());
            let values: Vec<String> = values.collect();
            if !values.is_empty() {
                text.push_str(&format!("({})", values.join(",")));
            }
        }
        end_run(&mut text, &mut empty);
        text
    }
}
