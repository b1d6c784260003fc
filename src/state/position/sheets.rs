//! Reading the pieces of a position.

use crate::board::Cell;
use crate::state::{Handful, Model, Piece, Sheet, State};

pub(super) type Reading<T> = Result<T, String>;

/// Splits off a group such as `(35,2)` from the start of `text`.
fn bracketed(text: &str, open: char, close: char) -> Reading<(Option<&str>, &str)> {
    let Some(inside) = text.strip_prefix(open) else {
        return Ok((None, text));
    };
    let (group, rest) = inside.split_once(close).ok_or(format!("a `{open}` is never closed"))?;
    Ok((Some(group), rest))
}

/// Reads one of some pieces from the start of `text`, and returns it with its symbol and the rest.
pub(super) fn read_symbol<'a>(symbols: &[(String, Piece)], text: &'a str) -> Reading<(Piece, &'a str, &'a str)> {
    let after_letter = match bracketed(text, '{', '}')? {
        (Some(_), rest) => rest,
        (None, _) => &text[text.ceil_char_boundary(1.min(text.len()))..],
    };
    let (_, rest) = bracketed(after_letter, '[', ']')?;
    let symbol = &text[..text.len() - rest.len()];
    let &(_, piece) = symbols.iter().find(|it| it.0 == symbol).ok_or_else(|| {
        let known: Vec<&str> = symbols.iter().map(|it| it.0.as_str()).collect();
        format!("`{symbol}` is not a piece; the pieces are {}", known.join(" "))
    })?;
    Ok((piece, symbol, rest))
}

impl Model {
    pub(super) fn read_rows(&self, state: &mut State, sheet: &Sheet, text: &str) -> Reading<()> {
        let symbols: Vec<_> = self.pieces_on(sheet).map(|piece| (self.written_symbol(piece), piece)).collect();
        if self.board().graph().is_some() {
            return self.read_named(state, &symbols, if text == "-" { "" } else { text });
        }
        let (text, named) = text.split_once(';').filter(|_| !self.board().is_grid()).unwrap_or((text, ""));
        let (found, rows) = (text.split('/').count(), self.board().geometry().rows);
        if found != rows as usize {
            return Err(format!("there are {found} rows, but the board has {rows}"));
        }
        for (text, row) in text.split('/').zip((0..rows).rev()) {
            self.read_row(state, &symbols, row, text).map_err(|cause| format!("on rank {}, {cause}", row + 1))?;
        }
        self.read_named(state, &symbols, named)
    }

    /// `a1:W,d7:w`
    fn read_named(&self, state: &mut State, symbols: &[(String, Piece)], mut text: &str) -> Reading<()> {
        let mut seen = self.board().no_cells();
        while !text.is_empty() {
            let (name, rest) = text.split_once(':').ok_or(format!("expected CELL:PIECE, found `{text}`"))?;
            let cell = self.board().parse(name).ok_or(format!("the board has no cell `{name}`"))?;
            if seen.contains(cell) {
                return Err(format!("{name} is given twice"));
            }
            seen.extend([cell]);
            let rest =
                self.read_piece(state, symbols, Some(cell), rest).map_err(|cause| format!("on {name}, {cause}"))?;
            text = rest
                .strip_prefix(',')
                .or(rest.is_empty().then_some(""))
                .ok_or(format!("expected a comma before `{rest}`"))?;
        }
        Ok(())
    }

    /// `wwW`, from the bottom up.
    fn read_stack(&self, state: &mut State, symbols: &[(String, Piece)], cell: Cell, mut text: &str) -> Reading<()> {
        let mut stack = Handful::new();
        while !text.is_empty() {
            let (piece, _, rest) = read_symbol(symbols, text)?;
            stack.push((piece, 1));
            text = rest;
        }
        self.add_to_cell(state, cell, &stack, false)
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
        if let (Some(stack), rest) = bracketed(text, '<', '>')? {
            return cell.map_or(Ok(()), |cell| self.read_stack(state, symbols, cell, stack)).map(|()| rest);
        }
        let (piece, symbol, rest) = read_symbol(symbols, text)?;
        let (values, rest) = bracketed(rest, '(', ')')?;
        let Some(cell) = cell else {
            return Ok(rest);
        };
        if let Some(amount) = values.filter(|_| self.piles_of(piece).is_some()) {
            let valid = amount.parse().ok().filter(|&amount| amount > 0);
            let amount = valid.ok_or(format!("`{symbol}({amount})` must say how many pieces there are, from 1"))?;
            return self.add_to_cell(state, cell, &[(piece, amount)], false).map(|()| rest);
        }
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
