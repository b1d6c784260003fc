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
            if self.variable_words(index).any(|(_, word)| state.words[word] as i64 != variable.start) {
                fields.push(format!("{}={}", variable.name, self.variable_text(state, index)));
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

    /// A variable's value, or each player's, as a position writes it.
    pub fn variable_text(&self, state: &State, index: usize) -> String {
        let holds = self.rules.variables[index].holds;
        let values = self.variable_words(index).map(|(_, word)| self.value_text(holds, state.words[word] as i64));
        values.collect::<Vec<_>>().join(",")
    }

    /// What a place such as `e4` or `sea.2 e4` holds, as a position writes it, if there is such a place.
    pub fn place_text(&self, state: &State, place: &str) -> Option<String> {
        let (name, cell) = place.trim().rsplit_once(' ').unwrap_or(("", place.trim()));
        let sheet = self.layout.sheets.iter().find(|it| self.sheet_name(it) == name.trim())?;
        Some(self.piece_text(state, sheet, self.board().parse(cell)?).unwrap_or_else(|| ".".to_owned()))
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
