//! A `[board]` whose shape is a graph.

use super::limit::at_most;
use crate::board::{Board, Cell, Graph, MAX_POINTS, Point};
use crate::ruleset::keys::schema::{BoardKeys, PointKeys, Text};
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::{Diagnostic, Sources, closest};

/// The most points that all the lines may name between them.
const MAX_STOPS: usize = 1_000_000;
const MAX_NAME: usize = 32;
const MAX_LENGTH: f32 = 1e6;
/// Unless the TOML says otherwise, a piece is this share of the least distance between two points.
const USUAL_SIZE: f32 = 0.8;
/// Words that stand for cells in a region or a position.
const RESERVED: [&str; 3] = ["all", "border", "nowhere"];

pub(super) fn board(sources: &Sources, table: &Spanned<BoardKeys>) -> Result<Board, Diagnostic> {
    let keys = table.get_ref();
    if keys.points.is_empty() {
        let error = sources.error(table.span(), "a graph needs `points`");
        return Err(error.help("give each a name and a place, as in `points = { a1 = [0, 0], d1 = [3, 0] }`"));
    }
    at_most(sources, keys.points.keys().map(|name| name.span()), MAX_POINTS, "points")?;
    let is_size = |length: &f32| (1.0 / MAX_LENGTH..=MAX_LENGTH).contains(length);
    let bad_size = |span| sources.error(span, format!("a size must be more than 0, and at most {MAX_LENGTH}"));
    let canvas = keys.canvas.as_ref().map(|canvas| (*canvas.get_ref(), canvas.span()));
    let mut points = Vec::new();
    for (name, place) in &keys.points {
        check_name(sources, name)?;
        let ([x, y], size) = match place.get_ref() {
            PointKeys::At(at) => (*at, None),
            PointKeys::Sized(sized) => (sized.at, sized.size),
        };
        let ranges = canvas
            .as_ref()
            .map_or([-MAX_LENGTH..=MAX_LENGTH, -MAX_LENGTH..=MAX_LENGTH], |(size, _)| size.map(|most| 0.0..=most));
        if !ranges[0].contains(&x) || !ranges[1].contains(&y) {
            let bounds =
                if canvas.is_some() { "off the canvas".to_owned() } else { format!("more than {MAX_LENGTH} from 0") };
            return Err(sources.error(place.span(), format!("`{}` is {bounds}", name.get_ref())));
        } else if !size.iter().flatten().all(is_size) {
            return Err(bad_size(place.span()));
        }
        // A picture is measured downwards, and anything else upwards, as ranks are.
        points.push(Point {
            name: name.get_ref().clone(),
            at: [x, if canvas.is_some() { y } else { -y }],
            size: size.unwrap_or([0.0; 2]),
        });
    }
    let least = least_distance(&points).map_err(|[earlier, later]| {
        let span = keys.points.get_index(later).map_or(table.span(), |(name, _)| name.span());
        sources.error(span, format!("`{}` is at the same place as `{}`", points[later].name, points[earlier].name))
    })?;
    if let Some((_, span)) = canvas.clone().filter(|(size, _)| !size.iter().all(is_size)) {
        return Err(bad_size(span));
    }
    let unit = match &keys.piece_size {
        Some(size) if !is_size(size.get_ref()) => return Err(bad_size(size.span())),
        Some(size) => *size.get_ref(),
        None => USUAL_SIZE * least,
    };
    for point in &mut points {
        point.at = point.at.map(|length| length / unit);
        point.size = point.size.map(|length| if length == 0.0 { 1.0 } else { length / unit });
    }
    let graph = Graph::new(points, canvas.map(|(size, _)| size.map(|length| length / unit)));
    for (index, name) in keys.points.keys().enumerate() {
        if let Some(other) = graph.find(name.get_ref()).filter(|other| other.index() != index) {
            let message = format!("two points are called `{}`", graph.points[other.index()].name);
            let span = keys.points.get_index(other.index()).map_or(name.span(), |(later, _)| later.span());
            return Err(sources.error(span, message).help("capitals do not tell names apart"));
        }
    }
    let stops = keys.lines.iter().flat_map(|line| names_in(line).map(|_| line.span()));
    at_most(sources, stops, MAX_STOPS, "points on its lines, with repeats counted")?;
    let lines = keys.lines.iter().map(|text| line(sources, &graph, text)).collect::<Result<_, _>>()?;
    Ok(Board::of_graph(graph.with_lines(lines)))
}

fn check_name(sources: &Sources, name: &Text) -> Result<(), Diagnostic> {
    let text = name.get_ref();
    let is_word = text.starts_with(char::is_alphabetic) && text.chars().all(|it| it.is_alphanumeric() || it == '_');
    if RESERVED.contains(&text.to_lowercase().as_str()) {
        Err(sources.error(name.span(), format!("`{text}` has a meaning of its own, so no point can be called that")))
    } else if !is_word || text.chars().count() > MAX_NAME {
        let help = format!("use up to {MAX_NAME} letters, digits and `_`, and begin with a letter");
        Err(sources.error(name.span(), format!("a move could not name the point `{text}`")).help(help))
    } else {
        Ok(())
    }
}

/// The least distance between two points. It fails with two that are at one place.
fn least_distance(points: &[Point]) -> Result<f32, [usize; 2]> {
    /// Each point is compared with so many after it, in the order of either axis.
    const FOLLOWING: usize = 64;
    let (mut order, mut least): (Vec<usize>, f32) = ((0..points.len()).collect(), f32::INFINITY);
    for axis in [0, 1] {
        let key = |&index: &usize| [points[index].at[axis] + 0.0, points[index].at[1 - axis] + 0.0];
        order.sort_by(|one, other| key(one).partial_cmp(&key(other)).unwrap_or(std::cmp::Ordering::Equal));
        for (place, one) in order.iter().enumerate() {
            for other in order[place + 1..].iter().take(FOLLOWING) {
                let distance = (key(one)[0] - key(other)[0]).hypot(key(one)[1] - key(other)[1]);
                if distance < 1.0 / MAX_LENGTH {
                    return Err([*one.min(other), *one.max(other)]);
                }
                least = least.min(distance);
            }
        }
    }
    Ok(if least.is_finite() { least } else { 1.0 })
}

fn names_in(line: &Text) -> impl Iterator<Item = &str> {
    line.get_ref().split(|it: char| it.is_whitespace() || it == ',').filter(|name| !name.is_empty())
}

fn line(sources: &Sources, graph: &Graph, text: &Text) -> Result<Vec<Cell>, Diagnostic> {
    let point = |name: &str| {
        graph.find(name).ok_or_else(|| {
            let near = closest(name, graph.points.iter().map(|point| &point.name));
            let error = sources.error(text.span(), format!("there is no point called `{name}`"));
            error.maybe_help(near.map(|near| format!("did you mean `{near}`?")))
        })
    };
    let cells: Vec<Cell> = names_in(text).map(point).collect::<Result<_, _>>()?;
    if cells.len() < 2 {
        return Err(sources.error(text.span(), "a line needs two points or more, with spaces between them"));
    }
    let mut sorted = cells.clone();
    sorted.sort_unstable();
    match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => {
            let error =
                sources.error(text.span(), format!("this line has `{}` twice", graph.points[pair[0].index()].name));
            Err(error.help("to close a ring, join its ends with a line of their own"))
        }
        None => Ok(cells),
    }
}
