//! Patterns of cells in Golly's run-length encoding.

use crate::board::{Board, Cell, MAX_SIDE};

const MAX_LIVE: usize = 1 << 20;
/// The format asks for lines of no more than this.
const LINE: usize = 70;

/// Live cells in a box, as columns from the left and rows from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub width: u32,
    pub height: u32,
    pub live: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the pattern: {cause}")]
pub struct BadPattern {
    pub line: usize,
    pub cause: String,
}

fn is_header(line: &str) -> bool {
    line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// A size that the header gives, as in `x = 3, y = 3, rule = B3/S23`.
fn size_in(header: &str, key: &str) -> Result<u32, String> {
    let mut pairs = header.split(',').filter_map(|pair| pair.split_once('='));
    let value = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim());
    let size = value.and_then(|value| value.parse().ok()).filter(|&size| size <= MAX_SIDE);
    size.ok_or_else(|| format!("the header needs `{key} =` and a size of up to {MAX_SIDE}"))
}

impl Pattern {
    /// Whether a text is meant as a pattern, sound or not.
    pub fn is_meant(text: &str) -> bool {
        let mut lines = text.lines().map(str::trim);
        let is_bare = text.trim_end().ends_with('!')
            && text.chars().all(|sign| sign.is_ascii_digit() || "bo$! \n".contains(sign));
        is_bare || lines.any(is_header)
    }

    /// Every state but `b` and `.` counts as live. The rule is passed over.
    pub fn read(text: &str) -> Result<Self, BadPattern> {
        let (mut pattern, mut cursor) = (Self::default(), Cursor::default());
        let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.starts_with('#'));
        for (number, line) in lines {
            let fault = |cause: String| BadPattern { line: number, cause };
            if is_header(line) {
                if !pattern.live.is_empty() {
                    return Err(fault(
                        "a header comes after cells; a file holds one pattern, with its header first".to_owned(),
                    ));
                }
                (pattern.width, pattern.height) =
                    (size_in(line, "x").map_err(fault)?, size_in(line, "y").map_err(fault)?);
                continue;
            }
            for sign in line.chars().filter(|sign| !sign.is_whitespace()) {
                if sign == '!' {
                    return Ok(pattern);
                }
                cursor.follow(sign, &mut pattern).map_err(fault)?;
            }
        }
        Err(BadPattern { line: text.lines().count().max(1), cause: "it ends without its `!`".to_owned() })
    }

    /// The smallest box round some squares or hexes.
    pub fn of(board: &Board, cells: impl Iterator<Item = Cell>) -> Self {
        let faces = cells.filter(|cell| cell.index() < board.geometry().faces());
        let places: Vec<(u32, u32)> = faces.map(|cell| board.geometry().coordinates(cell)).collect();
        let left = places.iter().map(|&(column, _)| column).min().unwrap_or(0);
        let top = places.iter().map(|&(_, row)| row).max().unwrap_or(0);
        let mut pattern = Self::default();
        places.iter().for_each(|&(column, row)| pattern.add(column - left, top - row));
        pattern.live.sort_by_key(|&(column, row)| (row, column));
        pattern
    }

    fn add(&mut self, column: u32, row: u32) {
        self.live.push((column, row));
        (self.width, self.height) = (self.width.max(column + 1), self.height.max(row + 1));
    }

    /// A quarter turn clockwise.
    #[must_use]
    pub fn turned(&self) -> Self {
        let live = self.live.iter().map(|&(column, row)| (self.height - 1 - row, column)).collect();
        Self { width: self.height, height: self.width, live }
    }

    /// Its cells with the middle of its box on a column and a row. One that is off the board is `None`.
    pub fn around<'a>(
        &'a self,
        board: &'a Board,
        (column, row): (u32, u32),
    ) -> impl Iterator<Item = Option<Cell>> + 'a {
        let geometry = board.geometry();
        let onto = move |place: i64, len: u32| {
            u32::try_from(if geometry.wrap { place.checked_rem_euclid(len.into())? } else { place })
                .ok()
                .filter(|&it| it < len)
        };
        let (left, top) = (
            i64::from(column) - i64::from(self.width / 2),
            i64::from(row) + i64::from(self.height.saturating_sub(1) / 2),
        );
        self.live.iter().map(move |&(across, down)| {
            board.cell(onto(left + i64::from(across), geometry.columns)?, onto(top - i64::from(down), geometry.rows)?)
        })
    }
}

#[derive(Default)]
struct Cursor {
    column: u32,
    row: u32,
    /// The number before the next sign.
    count: Option<u32>,
}

impl Cursor {
    fn follow(&mut self, sign: char, pattern: &mut Pattern) -> Result<(), String> {
        if let Some(digit) = sign.to_digit(10) {
            self.count = Some((10 * self.count.unwrap_or(0) + digit).min(MAX_SIDE + 1));
            return Ok(());
        }
        let run = self.count.take().unwrap_or(1);
        if run == 0 {
            return Err(format!("`0{sign}` is a run of nothing; leave it out"));
        }
        let (column, row) = if sign == '$' { (0, self.row + run) } else { (self.column + run, self.row) };
        if column > MAX_SIDE || row > MAX_SIDE || pattern.live.len() > MAX_LIVE {
            return Err(format!("a pattern can be up to {MAX_SIDE} cells a side, with {MAX_LIVE} of them live"));
        }
        match sign {
            '$' | 'b' | '.' => {}
            'o' | 'x' | 'y' | 'z' | 'A'..='X' => (self.column..column).for_each(|live| pattern.add(live, row)),
            _ => {
                return Err(format!(
                    "`{sign}` means nothing here; `b` is a dead cell, `o` a live one and `$` a new row"
                ));
            }
        }
        (self.column, self.row) = (column, row);
        Ok(())
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut live = self.live.clone();
        live.sort_by_key(|&(column, row)| (row, column));
        let (mut runs, mut column, mut row) = (Vec::new(), 0, 0);
        for run in live.chunk_by(|&(left, one), &(right, other)| one == other && left + 1 == right) {
            let (start, level) = run[0];
            let gap = if level == row { start - column } else { start };
            runs.extend([(level - row, '$'), (gap, 'b'), (run.len() as u32, 'o')]);
            (column, row) = (start + run.len() as u32, level);
        }
        writeln!(f, "x = {}, y = {}", self.width, self.height)?;
        let mut used = 0;
        for (count, sign) in runs.into_iter().filter(|&(count, _)| count > 0).chain([(1, '!')]) {
            let word = if count == 1 { sign.to_string() } else { format!("{count}{sign}") };
            if used + word.len() > LINE {
                used = 0;
                writeln!(f)?;
            }
            used += word.len();
            f.write_str(&word)?;
        }
        writeln!(f)
    }
}
