//! Reading a position, and saying what is wrong with one that cannot be read.

use super::BadPosition;
use crate::board::Cell;
use crate::ruleset::{VariableType, suggestion};
use crate::state::{Content, Ending, Field, Model, Outcome, PLY, Piece, Score, Seats, Sheet, State, Text};

pub(super) type Reading<T> = Result<T, String>;

/// Splits off a group such as `(35,2)` from the start of `text`.
fn bracketed(text: &str, open: char, close: char) -> Reading<(Option<&str>, &str)> {
    let Some(inside) = text.strip_prefix(open) else {
        return Ok((None, text));
    };
    let (group, rest) = inside.split_once(close).ok_or(format!("a `{open}` is never closed"))?;
    Ok((Some(group), rest))
}

fn read_score(ending: Ending, points: &str) -> Reading<Score> {
    if !matches!(ending, Ending::Won(_)) {
        return Err("only a game that was won or lost has a score".to_owned());
    }
    Score::new(points.parse().map_err(|_| format!("the score after `+` must be a number, not `{points}`"))?)
}

impl Model {
    /// Reads the text that [`Model::position`] writes, or a FEN in a game that has one. The random generator starts from 0.
    pub fn read_position(&self, text: &str) -> Result<State, BadPosition> {
        self.read(text).map_err(BadPosition)
    }

    fn read(&self, text: &str) -> Reading<State> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        if let Some((fen, turn)) = self.as_fen(&fields) {
            return self.read_fen(fen, turn, &fields);
        }
        let mut fields = fields.into_iter();
        let (Some(rows), Some(turn), Some(ply)) = (fields.next(), fields.next(), fields.next()) else {
            let example = self.position(&self.declared_state());
            let example = if example.len() < 200 { format!(", as in `{example}`") } else { String::new() };
            return Err(format!("expected the rows, the seat to move and the number of moves played{example}"));
        };
        let mut state = self.blank_state();
        self.read_rows(&mut state, &self.layout.sheets[0], rows)?;
        let seat = self.rules.parse_seat(turn).filter(|&it| !self.rules.player(it).passive);
        let seats: Vec<String> = self.rules.moving_seats().map(|it| it.to_string()).collect();
        let fen_help = match turn {
            "w" | "b" if self.rules.positions.fen.is_none() => "; this looks like a FEN, which this game does not read",
            _ => "",
        };
        state.set_turn(seat.ok_or(format!("the seat to move must be {}, not `{turn}`{fen_help}", seats.join(" or ")))?);
        let bad_ply = |_| format!("the number of moves played must be a whole number, not `{ply}`");
        state.words[PLY] = ply.parse::<u32>().map_err(bad_ply)?.into();
        let (mut ending, mut reason, mut score) = (None, None, None);
        while let Some(field) = fields.next() {
            match field.split_once('=').ok_or(format!("expected NAME=VALUE, found `{field}`"))? {
                ("result", value) => {
                    let (winners, points) = value.split_once('+').map_or((value, None), |(who, by)| (who, Some(by)));
                    let read = self.read_ending(winners)?;
                    score = points.map(|points| read_score(read, points)).transpose()?;
                    ending = Some(read);
                }
                ("reason", first) => {
                    let words = first.split_whitespace().chain(fields.by_ref());
                    reason = Some(self.read_reason(&words.collect::<Vec<_>>())?);
                }
                (name, value) => self.read_field(&mut state, name, value)?,
            }
        }
        match (ending, reason) {
            (Some(ending), Some(reason)) => state.finish(Outcome { ending, reason, score }),
            (None, None) => {}
            _ => return Err("a finished game needs both `result=` and `reason=`".to_owned()),
        }
        Ok(state)
    }

    fn read_ending(&self, text: &str) -> Reading<Ending> {
        let winners = || text.split(',').map(|it| self.rules.parse_seat(it)).collect::<Option<Seats>>();
        let unknown = || format!("`result` must be the winners' seats, `draw`, `lost` or `cut-off`, not `{text}`");
        match text {
            "draw" => Ok(Ending::Drawn),
            "cut-off" => Ok(Ending::CutOff),
            "lost" => Ok(Ending::Won(Seats::default())),
            _ => winners().map(Ending::Won).ok_or_else(unknown),
        }
    }

    fn read_reason(&self, words: &[&str]) -> Reading<Text> {
        let found = self.texts.iter().find(|it| it.1.split_whitespace().eq(words.iter().copied()));
        let built = || self.texts.build(&words.join(" ")).ok().filter(|_| self.texts.has_templates);
        found.map(|(text, _)| text).or_else(built).ok_or(format!("this game never ends by `{}`", words.join(" ")))
    }

    fn read_field(&self, state: &mut State, name: &str, value: &str) -> Reading<()> {
        let named = &self.fields[1..];
        let Some(field) = named.iter().find(|field| field.name == name) else {
            let help = suggestion(name, named.iter().map(|it| &it.name)).map_or(String::new(), |it| format!("; {it}"));
            return Err(format!("this game has no variable or layer called `{name}`{help}"));
        };
        field.clear(state);
        if let Content::Pieces(sheet) = field.content {
            return self.read_rows(state, self.layout.sheet(sheet), value).map_err(|it| format!("in `{name}`, {it}"));
        }
        let wanted = field.shares.len();
        if value.split(',').count() != wanted {
            return Err(format!("`{name}` takes {wanted} value(s) with commas between them, not `{value}`"));
        }
        for (text, share) in value.split(',').zip(&field.shares) {
            share.set_value(state, self.read_value(field, text)?);
        }
        Ok(())
    }

    /// One value of a variable, as the state holds it.
    pub(super) fn read_value(&self, field: &Field, text: &str) -> Reading<i64> {
        let (value, expected) = match field.content {
            Content::Value(VariableType::Flag) => (text.parse::<bool>().ok().map(i64::from), "true or false"),
            Content::Value(VariableType::Cell) => {
                let cell = self.board().parse(text);
                let valid = cell.is_some() || text == "nowhere";
                (valid.then(|| Cell::to_word(cell)), "a cell or `nowhere`")
            }
            _ => (text.parse::<i64>().ok(), "a whole number"),
        };
        value.ok_or(format!("`{}` must be {expected}, not `{text}`", field.name))
    }

    pub(super) fn read_rows(&self, state: &mut State, sheet: &Sheet, text: &str) -> Reading<()> {
        let (found, rows) = (text.split('/').count(), self.board().geometry().rows);
        if found != rows as usize {
            return Err(format!("there are {found} rows, but the board has {rows}"));
        }
        let symbols: Vec<_> = self.pieces_on(sheet).map(|piece| (self.piece_symbol(piece), piece)).collect();
        for (text, row) in text.split('/').zip((0..rows).rev()) {
            self.read_row(state, &symbols, row, text).map_err(|cause| format!("on rank {}, {cause}", row + 1))?;
        }
        Ok(())
    }

    fn read_row(&self, state: &mut State, symbols: &[(String, Piece)], row: u32, mut text: &str) -> Reading<()> {
        let columns = self.board().geometry().columns;
        let mut column = 0_u32;
        while let Some(first) = text.chars().next() {
            let cell = self.board().cell(column, row);
            let mut width = 1;
            text = match first {
                '0'..='9' => {
                    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
                    width = text[..text.len() - rest.len()].parse().map_err(|_| "a number is too large")?;
                    rest
                }
                '#' if cell.is_some() => return Err(format!("cell {} is not a hole", column + 1)),
                '.' | '#' => &text[1..],
                _ if cell.is_none() && column < columns => {
                    return Err(format!("cell {} is a hole", column + 1));
                }
                _ => self.read_piece(state, symbols, cell, text)?,
            };
            column = column.saturating_add(width);
        }
        if column == columns {
            Ok(())
        } else {
            Err(format!("there are {column} cells, but the board has {columns} columns"))
        }
    }

    /// Reads one piece from the start of `text`, and returns the rest.
    fn read_piece<'a>(
        &self,
        state: &mut State,
        symbols: &[(String, Piece)],
        cell: Option<Cell>,
        text: &'a str,
    ) -> Reading<&'a str> {
        let (_, rest) = bracketed(&text[text.ceil_char_boundary(1)..], '[', ']')?;
        let symbol = &text[..text.len() - rest.len()];
        let &(_, piece) = symbols.iter().find(|it| it.0 == symbol).ok_or_else(|| {
            let known: Vec<&str> = symbols.iter().map(|it| it.0.as_str()).collect();
            format!("`{symbol}` is not a piece; the pieces are {}", known.join(" "))
        })?;
        let (values, rest) = bracketed(rest, '(', ')')?;
        let Some(cell) = cell else {
            return Ok(rest);
        };
        self.put(state, cell, piece);
        if let Some(values) = values {
            let wanted = self.new_attributes(piece).count();
            if values.split(',').count() != wanted {
                return Err(format!("`{symbol}` has {wanted} attribute(s), so `({values})` does not fit it"));
            }
            for (text, (table, _)) in values.split(',').zip(self.new_attributes(piece)) {
                let value = text.parse().map_err(|_| format!("the attribute `{text}` is not a 32-bit whole number"))?;
                state.set_attribute(table, cell, value);
            }
        }
        Ok(rest)
    }
}
