//! A board of named points, joined by lines.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::{Cell, bits, parse_coordinates};

/// The most points of a graph.
pub const MAX_POINTS: usize = 100_000;

/// Lengths are in widths of a piece, and y grows downwards.
#[derive(Clone, Debug)]
pub struct Point {
    pub name: String,
    pub at: [f32; 2],
    pub size: [f32; 2],
}

/// Where a point lies on a line.
#[derive(Clone, Copy, Debug)]
struct Stop {
    line: u32,
    place: u32,
}

#[derive(Debug)]
pub struct Graph {
    /// By the number of their cells.
    pub points: Vec<Point>,
    /// Each point of a line is linked to the next.
    pub lines: Vec<Vec<Cell>>,
    /// The size of the picture that the points are placed on, if they are.
    pub canvas: Option<[f32; 2]>,
    /// Every name is letters and then digits, so two in a row can be told apart.
    pub has_plain_names: bool,
    /// In lower case.
    by_name: HashMap<String, Cell>,
    /// Each point's neighbours, the lowest first.
    links: Vec<SmallVec<[Cell; 4]>>,
    stops: Vec<SmallVec<[Stop; 2]>>,
}

impl Graph {
    /// Points with no lines yet.
    pub fn new(points: Vec<Point>, canvas: Option<[f32; 2]>) -> Self {
        let is_plain = |point: &Point| matches!(parse_coordinates(&point.name), Some((_, _, "")));
        Self {
            has_plain_names: points.iter().all(is_plain),
            by_name: points.iter().zip(0..).map(|(point, index)| (point.name.to_lowercase(), Cell(index))).collect(),
            links: vec![SmallVec::new(); points.len()],
            stops: vec![SmallVec::new(); points.len()],
            lines: Vec::new(),
            points,
            canvas,
        }
    }

    #[must_use]
    pub fn with_lines(mut self, lines: Vec<Vec<Cell>>) -> Self {
        for (cells, line) in lines.iter().zip(0..) {
            for (cell, place) in cells.iter().zip(0..) {
                self.stops[cell.index()].push(Stop { line, place });
            }
            for pair in cells.windows(2) {
                self.links[pair[0].index()].push(pair[1]);
                self.links[pair[1].index()].push(pair[0]);
            }
        }
        for links in &mut self.links {
            links.sort_unstable();
            links.dedup();
        }
        Self { lines, ..self }
    }

    /// The point with this name, in either case.
    pub fn find(&self, name: &str) -> Option<Cell> {
        self.by_name.get(&name.to_lowercase()).copied()
    }

    pub fn links(&self, cell: Cell) -> &[Cell] {
        &self.links[cell.index()]
    }

    pub fn most_links(&self) -> usize {
        self.links.iter().map(SmallVec::len).max().unwrap_or(0)
    }

    /// Adds the neighbours of a set to `out`, and returns how many links that took.
    pub fn add_neighbours(&self, set: &[u64], out: &mut [u64]) -> u64 {
        let mut work = 0;
        for &next in bits::cells(set).flat_map(|cell| self.links(cell)) {
            bits::insert(out, next);
            work += 1;
        }
        work
    }

    /// Grows `set` by up to `limit` links, entering only points of `through`. Returns how many links that took.
    pub fn grow(&self, set: &mut [u64], through: &[u64], limit: u64) -> u64 {
        let mut queue: SmallVec<[(Cell, u64); 64]> = bits::cells(set).map(|cell| (cell, 0)).collect();
        let (mut done, mut work) = (0, 0);
        while let Some(&(cell, steps)) = queue.get(done).filter(|(_, steps)| *steps < limit) {
            for &next in self.links(cell) {
                if bits::contains(through, next) && !bits::contains(set, next) {
                    bits::insert(set, next);
                    queue.push((next, steps + 1));
                }
            }
            (done, work) = (done + 1, work + 1 + self.links(cell).len() as u64);
        }
        work
    }

    /// Each way that a line leads away from a point, with the nearest point first.
    pub fn ways_from(&self, cell: Cell) -> impl Iterator<Item = impl Iterator<Item = Cell> + Clone + '_> {
        self.stops[cell.index()].iter().flat_map(move |stop| {
            let (line, place) = (&self.lines[stop.line as usize], stop.place as usize);
            [1, -1].map(|way| (1..).map_while(move |steps| line.get(place.checked_add_signed(way * steps)?).copied()))
        })
    }

    /// Adds to `out` each run of `length` or more points of a set along a line. Returns how many points it looked at.
    pub fn add_runs(&self, set: &[u64], length: usize, out: &mut [u64]) -> u64 {
        let mut work = 0;
        for line in self.lines.iter().filter(|line| line.len() >= length) {
            for run in line.split(|&cell| !bits::contains(set, cell)).filter(|run| run.len() >= length) {
                run.iter().for_each(|&cell| bits::insert(out, cell));
            }
            work += line.len() as u64;
        }
        if length <= 1 {
            bits::unite(out, set);
        }
        work
    }
}
