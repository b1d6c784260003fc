//! A report's worths and records as one CSV table, for a spreadsheet.

use super::figures::Report;
use crate::lab::stats::Estimate;

/// A spreadsheet takes a cell that begins with one of a few signs for a formula. An apostrophe keeps it text.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(char::is_control);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

const HEADINGS: [&str; 6] = ["table", "name", "measure", "value", "low", "high"];

impl Report {
    /// Whether a file is one that [`Report::csv`] wrote, and so may be written again.
    pub fn is_csv(bytes: &[u8]) -> bool {
        csv::Reader::from_reader(bytes).headers().is_ok_and(|headings| headings.iter().eq(HEADINGS))
    }

    /// A row for each figure. It fails only if memory runs out.
    pub fn csv(&self) -> Result<String, csv::Error> {
        // Where a semicolon divides the cells, quotes keep the rest of a name from becoming a cell of its own.
        let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
        writer.write_record(HEADINGS)?;
        let mut row = |table: &str, name: &str, measure: &str, value: f64, bounds: Option<Estimate>| {
            let figures = [Some(value), bounds.map(|it| it.low), bounds.map(|it| it.high)];
            let figures =
                figures.map(|figure| figure.filter(|it| it.is_finite()).map_or(String::new(), |it| it.to_string()));
            writer.write_record([inert(table), inert(name), measure.to_owned()].into_iter().chain(figures))
        };
        for (table, it) in self.records.iter().flat_map(|table| table.rows.iter().map(move |row| (&table.name, row))) {
            for (measure, value) in [("count", it.count as f64), ("total", it.total), ("mean", it.mean)] {
                row(table, &it.name, measure, value, None)?;
            }
            row(table, &it.name, "per_game", it.per_game.value, Some(it.per_game))?;
        }
        for it in &self.worth {
            let table = format!("worth of each {}", it.kind);
            for (measure, value) in [("offered", it.offered), ("used", it.used), ("taken", it.taken)] {
                row(&table, &it.name, measure, value, None)?;
            }
            for (measure, estimate) in [("score_if_used", Some(it.score_if_used)), ("loss", it.loss)] {
                estimate.map_or(Ok(()), |estimate| row(&table, &it.name, measure, estimate.value, Some(estimate)))?;
            }
        }
        let bytes = writer.into_inner().map_err(|error| error.into_error())?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
