//! Painting scenes as lines of text.

use super::{Scene, plot};
use crate::board::{Shape, file_name};

/// Panels stand side by side if they fit in this many columns.
const WIDTH: usize = 100;
const GAP: usize = 4;

pub fn paint(scenes: &[Scene]) -> Vec<String> {
    let panels: Vec<Vec<String>> = scenes.iter().map(board).collect();
    let width = panels.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0) + GAP;
    if width * panels.len() > WIDTH {
        return panels.join(&String::new());
    }
    let height = panels.iter().map(Vec::len).max().unwrap_or(0);
    let mut lines = vec![String::new(); height];
    for panel in &panels {
        // Their bottom lines are level.
        let padding = std::iter::repeat_n("", height - panel.len());
        for (line, part) in lines.iter_mut().zip(padding.chain(panel.iter().map(String::as_str))) {
            *line += &format!("{part:width$}");
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

fn board(scene: &Scene) -> Vec<String> {
    let (placement, geometry) = (&scene.grid.placement, scene.grid.placement.geometry);
    if geometry.extra > 0 {
        return scene.title.iter().map(|title| title.text.clone()).chain(plot::lines(scene)).collect();
    }
    let mut texts = vec![""; geometry.area()];
    for cell in scene.cells.cells() {
        texts[cell.index()] = ".";
    }
    for symbol in &scene.symbols {
        texts[symbol.cell.index()] = &symbol.text;
    }
    let files: Vec<String> = (0..geometry.columns).map(file_name).collect();
    let files: Vec<&str> = files.iter().map(String::as_str).collect();
    let widest = texts.iter().chain(&files).map(|text| text.chars().count()).max().unwrap_or(1);
    // Hex rows are set off by half a cell, which needs an even width.
    let width = if placement.is_hex() { (widest + 1).next_multiple_of(2).max(4) } else { widest + 1 };
    let margin = geometry.rows.to_string().len();
    let line = |label: &str, row: u32, cells: &[&str]| {
        let indent = " ".repeat(geometry.indent(row) as usize * width / 2);
        let cells: String = cells.iter().map(|text| format!("{text:^width$}")).collect();
        format!("{label:>margin$}  {indent}{cells}").trim_end().to_owned()
    };
    let mut lines: Vec<String> = scene.title.iter().map(|title| format!("{:margin$}  {}", "", title.text)).collect();
    for (row, cells) in texts.chunks(files.len()).enumerate().rev() {
        lines.push(line(&(row + 1).to_string(), row as u32, cells));
    }
    let letters = line("", 0, &files);
    if geometry.shape == Shape::HexRhombus {
        // A file slants, so its letter goes where a cell of rank 0 would be.
        lines.push(line("", 0, &vec!["/"; files.len()]).chars().skip(1).collect());
        lines.push(letters.chars().skip(2).collect());
    } else {
        lines.push(letters);
    }
    lines
}
