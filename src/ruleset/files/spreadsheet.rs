//! A table of pieces or cards, as a spreadsheet saves it.
//!
//! The header is the first row with a cell that says `name`. What stands round that cell tells the separator, so titles
//! above the table do no harm.

use std::ops::Range;

use crate::board::file_name;
use crate::ruleset::keys::tabletop::RowSort;
use crate::ruleset::{Diagnostic, Sources};

const NAME: &str = "name";
const SEPARATORS: [u8; 3] = *b",;\t";
/// A row with one of these names sums up the others.
const SUMMARIES: [&str; 5] = ["total", "totals", "grand_total", "sum", "average"];
const MAX_COLUMNS: usize = 64;
const MAX_ROWS: usize = 256;

/// A cell that is not blank, with its value as TOML writes it.
pub(crate) struct Entry {
    pub column: String,
    pub literal: String,
    pub span: Range<usize>,
}

pub(crate) struct Row {
    /// As scripts write it.
    pub name: String,
    /// As it was typed.
    pub title: String,
    pub span: Range<usize>,
    pub entries: Vec<Entry>,
}

struct Field {
    text: String,
    /// Such as `C4`.
    address: String,
    span: Range<usize>,
}

/// `Light Cavalry` is `light_cavalry`.
fn identifier(text: &str) -> String {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let words: Vec<&str> =
        plain.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_")
}

fn is_header(fields: &[Field]) -> bool {
    fields.iter().any(|field| field.text.eq_ignore_ascii_case(NAME))
}

fn records(sources: &Sources, source: usize, separator: u8) -> Vec<Vec<Field>> {
    let file = &sources.files()[source];
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(file.text.as_bytes());
    let (mut rows, mut number) = (Vec::new(), 0);
    for record in reader.into_records().flatten() {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let skipped = file.text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        number += 1 + skipped;
        let (mut offset, mut fields) = (start + skipped, Vec::new());
        for (column, text) in (0..).zip(record.iter().map(str::trim)) {
            let written = text.split('"').next().unwrap_or_default();
            let begin = offset + file.text[offset..].find(written).unwrap_or(0);
            offset = file.text.floor_char_boundary(begin + written.len());
            let address = format!("{}{number}", file_name(column).to_uppercase());
            fields.push(Field { text: text.to_owned(), address, span: file.offset_range(begin..offset) });
        }
        rows.push(fields);
    }
    rows
}

pub(crate) fn read(sources: &Sources, source: usize, sort: RowSort) -> Result<Vec<Row>, Diagnostic> {
    let mut readings = SEPARATORS.into_iter().map(|separator| records(sources, source, separator));
    let Some(all) = readings.find(|rows| rows.iter().any(|fields| is_header(fields))) else {
        let error = sources.error(sources.files()[source].span(0..0), "this table has no column headed `name`");
        return Err(error.help("give it a row of headers, such as `name,attack,cost`, and save it as CSV"));
    };
    let mut filled = all
        .iter()
        .skip_while(|fields| !is_header(fields))
        .filter(|fields| fields.iter().any(|field| !field.text.is_empty()));
    let table = Table { sources, sort, columns: columns(sources, filled.next().map_or(&[], Vec::as_slice))? };
    let mut rows: Vec<Row> = Vec::new();
    for fields in filled.filter(|fields| !table.is_summary(fields)) {
        let row = table.row(fields)?;
        if rows.iter().any(|other| other.name == row.name) {
            return Err(sources.error(row.span, format!("an earlier row is also called `{}`", row.name)));
        } else if rows.len() == MAX_ROWS {
            return Err(sources.error(row.span, format!("a table can have at most {MAX_ROWS} rows")));
        }
        rows.push(row);
    }
    Ok(rows)
}

fn fault(sources: &Sources, field: &Field, cause: &str) -> Diagnostic {
    sources.error(field.span.clone(), format!("cell {}: {cause}", field.address))
}

/// A column with no header has an empty name.
fn columns(sources: &Sources, header: &[Field]) -> Result<Vec<String>, Diagnostic> {
    let mut names: Vec<String> = Vec::new();
    for field in header {
        let name = identifier(&field.text).replace("colour", "color");
        if !name.is_empty() && names.contains(&name) {
            return Err(fault(sources, field, &format!("an earlier column is also headed `{name}`")));
        } else if !name.is_empty() && names.len() >= MAX_COLUMNS {
            return Err(fault(sources, field, &format!("a table can have at most {MAX_COLUMNS} columns")));
        }
        names.push(name);
    }
    Ok(names)
}

struct Table<'a> {
    sources: &'a Sources,
    sort: RowSort,
    columns: Vec<String>,
}

impl Table<'_> {
    fn is_summary(&self, fields: &[Field]) -> bool {
        let mut cells = self.columns.iter().zip(fields);
        cells.any(|(column, field)| column == NAME && SUMMARIES.contains(&&*identifier(&field.text)))
    }

    fn row(&self, fields: &[Field]) -> Result<Row, Diagnostic> {
        let (mut name, mut entries) = (None, Vec::new());
        for (place, field) in fields.iter().enumerate().filter(|(_, field)| !field.text.is_empty()) {
            match self.columns.get(place).map_or("", String::as_str) {
                "" => {
                    let error = fault(self.sources, field, &format!("`{}` is in a column with no header", field.text));
                    return Err(error.help("head the column; or, if a comma has split a cell, put that cell in quotes"));
                }
                NAME => name = Some(field),
                column => {
                    let literal =
                        self.literal(column, &field.text).map_err(|cause| fault(self.sources, field, &cause))?;
                    entries.push(Entry { column: column.to_owned(), literal, span: field.span.clone() });
                }
            }
        }
        let first = fields.iter().find(|field| !field.text.is_empty()).unwrap_or(&fields[0]);
        let name = name.ok_or_else(|| fault(self.sources, first, "this row has no name"))?;
        if !identifier(&name.text).starts_with(|sign: char| sign.is_ascii_alphabetic()) {
            return Err(fault(self.sources, name, "a name must begin with a letter"));
        }
        Ok(Row { name: identifier(&name.text), title: name.text.clone(), span: name.span.clone(), entries })
    }

    fn literal(&self, column: &str, text: &str) -> Result<String, String> {
        let quoted = || toml::Value::from(text).to_string();
        if self.sort.keys().contains(&column) && !["copies", "neutral"].contains(&column) {
            return Ok(quoted());
        }
        if text.starts_with('#') && text.ends_with(['!', '?', 'A']) {
            return Err(format!("the spreadsheet has saved the error `{text}` here"));
        }
        Ok(flag_or_number(text)?.unwrap_or_else(quoted))
    }
}

/// A stat as TOML writes it, from the way that a person does. `None` for a word.
pub(crate) fn flag_or_number(text: &str) -> Result<Option<String>, String> {
    match text.to_lowercase().as_str() {
        "true" | "yes" => Ok(Some(true.to_string())),
        "false" | "no" => Ok(Some(false.to_string())),
        _ => number(text),
    }
}

/// `3`, `2.0`, `0,5` or `25%` as TOML writes it. `None` for a text that is no number.
fn number(text: &str) -> Result<Option<String>, String> {
    let (digits, divisor) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent.trim_end(), 100.0));
    let digits = digits.replace('−', "-");
    if !digits.chars().all(|sign| sign.is_ascii_digit() || "+-.,eE".contains(sign)) {
        return Ok(None);
    }
    if let Some((whole, fraction)) = digits.split_once(['.', ','])
        && fraction.len() == 3
        && whole.parse::<i32>().is_ok_and(|whole| (1..1000).contains(&whole.abs()))
    {
        return Err(format!(
            "`{text}` could be a decimal or have thousands; write {whole}{fraction}, or {whole}.{fraction}0"
        ));
    }
    let value =
        digits.replace(',', ".").parse::<f64>().ok().filter(|value| value.is_finite()).map(|value| value / divisor);
    Ok(value.map(|value| if value.fract() == 0.0 { format!("{value:.0}") } else { format!("{value:?}") }))
}
