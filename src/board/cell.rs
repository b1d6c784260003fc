//! A cell's number, and the letters and digits that name it.

/// A cell of a board, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u32);

impl Cell {
    /// The cell's bit in a set.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Packs a cell for the state and for scripts, where -1 means "nowhere".
    pub(crate) fn to_word(cell: Option<Cell>) -> i64 {
        cell.map_or(-1, |cell| i64::from(cell.0))
    }

    /// The inverse of [`Cell::to_word`].
    pub(crate) fn from_word(word: i64) -> Option<Cell> {
        u32::try_from(word).ok().map(Cell)
    }
}

/// The letters of a column, counted from 0: `a` to `z`, then `aa`.
pub fn file_name(column: u32) -> String {
    let letter = char::from(b'a' + (column % 26) as u8);
    match column / 26 {
        0 => letter.to_string(),
        rest => format!("{}{letter}", file_name(rest - 1)),
    }
}

/// Reads a cell name such as `e4` from the start of `text`, in either case.
///
/// Returns the column and row, counted from 0, and the rest of the text.
pub fn parse_coordinates(text: &str) -> Option<(u32, u32, &str)> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (file, rest) = text.split_at(letters);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let (rank, rest) = rest.split_at(digits);
    let column = file.bytes().try_fold(0_u32, |column, letter| {
        let value = u32::from(letter.to_ascii_lowercase() - b'a') + 1;
        column.checked_mul(26)?.checked_add(value)
    })?;
    let row = rank.parse::<u32>().ok()?;
    Some((column.checked_sub(1)?, row.checked_sub(1)?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_continue_past_z() {
        let names = [0, 25, 26, 27, 701, 702].map(file_name);
        assert_eq!(names, ["a", "z", "aa", "ab", "zz", "aaa"]);
        for column in 0..1100 {
            let name = format!("{}12x", file_name(column));
            assert_eq!(parse_coordinates(&name), Some((column, 11, "x")));
        }
    }

    #[test]
    fn bad_names_are_refused() {
        for name in ["", "a", "7", "a0", "é1", "zzzzzzzzzz1", "a99999999999"] {
            assert_eq!(parse_coordinates(name), None, "{name}");
        }
    }
}
