//! A graph, or a grid with its edges and corners, as lines of text. Each distinct x is a column, and each y a row.

use emath::Pos2;

use super::Scene;
use crate::board::{Cell, Sort, file_name};

/// A board that would be wider than this is only listed.
const MAX_WIDTH: usize = 160;
const MAX_ROWS: usize = 120;

struct Item {
    at: Pos2,
    text: String,
}

/// The distinct values, in order. Those that are close count as one.
fn levels(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut levels: Vec<f32> = values.collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup_by(|later, kept| *later - *kept < 0.1);
    levels
}

fn level_of(levels: &[f32], value: f32) -> usize {
    levels.partition_point(|&level| level <= value).saturating_sub(1)
}

fn items(scene: &Scene) -> Vec<Item> {
    let placement = &scene.grid.placement;
    let mut symbols = vec![None; placement.geometry.area()];
    scene.symbols.iter().for_each(|symbol| symbols[symbol.cell.index()] = Some(&*symbol.text));
    let text = |cell: Cell| match (&placement.graph, symbols[cell.index()]) {
        (Some(graph), symbol) => {
            graph.points[cell.index()].name.clone() + symbol.map(|it| format!(":{it}")).unwrap_or_default().as_str()
        }
        (None, symbol) => {
            let sort = placement.mesh.as_ref().map_or(Sort::Face, |mesh| mesh.sort(cell));
            let stroke =
                ["-", "\\", "|", "|", "/", "/"][((placement.site(cell).angle.to_degrees() + 10.0) / 35.0) as usize % 6];
            match (sort, symbol) {
                (Sort::Edge, Some(symbol)) if stroke == "-" => format!("-{symbol}-"),
                (Sort::Edge, Some(symbol)) => format!("{stroke}{symbol}"),
                (_, Some(symbol)) => symbol.to_owned(),
                (Sort::Face, None) => ".".to_owned(),
                (Sort::Edge, None) => String::new(),
                (Sort::Corner, None) => "+".to_owned(),
            }
        }
    };
    let mut items: Vec<Item> =
        scene.cells.cells().map(|cell| Item { at: placement.site(cell).centre, text: text(cell) }).collect();
    for row in 0..placement.geometry.rows {
        let at = Pos2::new(placement.bounds.left() - 1.0, placement.centre(0.0, row).y);
        items.push(Item { at, text: (row + 1).to_string() });
    }
    for column in (0..placement.geometry.columns).filter(|_| placement.graph.is_none()) {
        let at = Pos2::new(placement.centre(column as f32, 0).x, placement.bounds.bottom() + 1.0);
        items.push(Item { at, text: file_name(column) });
    }
    items
}

pub(super) fn lines(scene: &Scene) -> Vec<String> {
    let (items, graph) = (items(scene), scene.grid.placement.graph.as_ref());
    let (xs, ys) = (levels(items.iter().map(|item| item.at.x)), levels(items.iter().map(|item| item.at.y)));
    let has_lines = graph.is_some_and(|graph| !graph.lines.is_empty());
    let widest = items.iter().map(|item| item.text.chars().count()).max().unwrap_or(1);
    let (width, pitch) =
        if has_lines { (widest.max(4) + 2, 2) } else { (widest.max(2) + usize::from(graph.is_some()), 1) };
    let place = |at: Pos2| (level_of(&xs, at.x) * width + width / 2, level_of(&ys, at.y) * pitch);
    if xs.len() * width > MAX_WIDTH || ys.len() > MAX_ROWS {
        return vec!["The board is too large to draw in text. Its position lists the pieces.".to_owned()];
    }
    let mut page = vec![vec![' '; (xs.len() + 1) * width]; ys.len() * pitch - (pitch - 1)];
    for pair in graph.iter().flat_map(|graph| &graph.lines).flat_map(|line| line.windows(2)) {
        let [one, other] = [pair[0], pair[1]].map(|cell| place(scene.grid.placement.site(cell).centre));
        let ((x, y), (end_x, end_y)) = if one.1 <= other.1 { (one, other) } else { (other, one) };
        if y == end_y {
            page[y][x.min(end_x)..x.max(end_x)].fill('-');
        }
        for (row, letters) in page.iter_mut().enumerate().take(end_y).skip(y + 1) {
            let column = (x * (end_y - row) + end_x * (row - y)) / (end_y - y);
            let stroke = match end_x.cmp(&x) {
                std::cmp::Ordering::Less => '/',
                std::cmp::Ordering::Equal => '|',
                std::cmp::Ordering::Greater => '\\',
            };
            letters[column] = if matches!((letters[column], stroke), ('/', '\\') | ('\\', '/')) { 'X' } else { stroke };
        }
    }
    for Item { at, text } in &items {
        let ((x, y), length) = (place(*at), text.chars().count());
        page[y][x - length / 2..].iter_mut().zip(text.chars()).for_each(|(spot, sign)| *spot = sign);
    }
    page.into_iter().map(|row| row.into_iter().collect::<String>().trim_end().to_owned()).collect()
}
