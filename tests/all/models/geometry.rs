//! Lines, rays and distances, against a model that walks from cell to cell.

use std::collections::{BTreeSet, VecDeque};

use rulesmith::board::{Board, Cell, CellSet, Direction, Directions, Geometry, Shape};
use rulesmith::state::Chance;

/// A column and a row.
type Spot = (i32, i32);

struct Model {
    geometry: Geometry,
    spots: BTreeSet<Spot>,
}

impl Model {
    fn drawn(seed: u64) -> Self {
        let mut chance = Chance::new(seed);
        let shape = [Shape::Square, Shape::HexRectangle, Shape::HexRhombus][chance.below(3) as usize];
        let wrap = chance.below(3) > 0;
        let [columns, rows] = [(); 2].map(|()| [1, 1, 2, 3, 4, 5, 6, 8, 9, 13][chance.below(10) as usize]);
        let rows = if wrap && shape == Shape::HexRectangle { rows + rows % 2 } else { rows };
        let holes = [0, 0, 5, 25][chance.below(4) as usize];
        let all = (0..rows as i32).flat_map(|row| (0..columns as i32).map(move |column| (column, row)));
        Self {
            geometry: Geometry { shape, columns, rows, wrap, extra: 0 },
            spots: all.filter(|_| chance.below(100) >= holes).collect(),
        }
    }

    fn board(&self) -> Board {
        Board::new(self.geometry, self.geometry.select(|column, row| self.spots.contains(&(column as i32, row as i32))))
    }

    fn cell(&self, (column, row): Spot) -> Cell {
        self.geometry.cell(column as u32, row as u32).unwrap()
    }

    fn set(&self, spots: impl IntoIterator<Item = Spot>) -> CellSet {
        let mut set = self.geometry.select(|_, _| false);
        set.extend(spots.into_iter().map(|it| self.cell(it)));
        set
    }

    fn some(&self, percent: u64, chance: &mut Chance) -> BTreeSet<Spot> {
        self.spots.iter().copied().filter(|_| chance.below(100) < percent).collect()
    }

    fn step(&self, (column, row): Spot, direction: Direction) -> Option<Spot> {
        use Direction::*;
        let Geometry { shape, columns, rows, wrap, .. } = self.geometry;
        // The first rank of a hex rectangle sits half a cell to the right.
        let lean = 1 - row % 2;
        let (right, up) = match (shape, direction) {
            (_, E) => (1, 0),
            (_, W) => (-1, 0),
            (Shape::Square, N) | (Shape::HexRhombus, NE) => (0, 1),
            (Shape::Square, S) | (Shape::HexRhombus, SW) => (0, -1),
            (_, N | S) => return None,
            (Shape::HexRectangle, NE) => (lean, 1),
            (Shape::HexRectangle, SE) => (lean, -1),
            (Shape::HexRectangle, NW) => (lean - 1, 1),
            (Shape::HexRectangle, SW) => (lean - 1, -1),
            (_, NE) => (1, 1),
            (_, SE) => (1, -1),
            (_, NW) => (-1, 1),
            (_, SW) => (-1, -1),
        };
        let (column, row) = (column + right, row + up);
        let spot = if wrap { (column.rem_euclid(columns as i32), row.rem_euclid(rows as i32)) } else { (column, row) };
        self.spots.contains(&spot).then_some(spot)
    }

    /// The different cells of a straight line, from its start.
    fn line(&self, start: Spot, direction: Direction) -> Vec<Spot> {
        std::iter::successors(Some(start), |&spot| self.step(spot, direction).filter(|&next| next != start)).collect()
    }

    fn ray(&self, start: Spot, direction: Direction, open: &BTreeSet<Spot>) -> Vec<Spot> {
        let (mut seen, mut spot) = (Vec::new(), start);
        while let Some(next) = self.step(spot, direction) {
            seen.push(next);
            if !open.contains(&next) || next == start {
                break;
            }
            spot = next;
        }
        seen
    }
}

fn each_board(test: impl Fn(&Model, &Board, &mut Chance)) {
    for seed in 0..400 {
        let model = Model::drawn(seed);
        test(&model, &model.board(), &mut Chance::new(seed));
    }
}

#[test]
fn a_line_is_of_different_cells() {
    each_board(|model, board, chance| {
        let stones = model.some([70, 95, 100][chance.below(3) as usize], chance);
        for (direction, length) in Direction::ALL.into_iter().flat_map(|it| [1, 2, 3, 4, 5, 7, 13, 25].map(|n| (it, n)))
        {
            let begins = |&start: &Spot| {
                model.line(start, direction).get(..length).is_some_and(|line| line.iter().all(|it| stones.contains(it)))
            };
            let mut found = board.no_cells();
            board.runs(&model.set(stones.iter().copied()), direction, length as u64, &mut found);
            let wanted = model.set(stones.iter().copied().filter(begins));
            assert_eq!(found, wanted, "{:?} {direction:?} {length}", model.geometry);
        }
    });
}

#[test]
fn a_ray_ends_on_the_first_cell_that_is_not_open() {
    each_board(|model, board, chance| {
        let (starts, open) = (model.some(10, chance), model.some(85, chance));
        for direction in Direction::ALL {
            let (mut found, directions) = (board.no_cells(), Directions::from_iter([direction]));
            board.rays(&model.set(starts.clone()), directions, &model.set(open.clone()), u64::MAX, &mut found);
            let wanted = model.set(starts.iter().flat_map(|&start| model.ray(start, direction, &open)));
            assert_eq!(found, wanted, "{:?} {direction:?}", model.geometry);
        }
    });
}

#[test]
fn between_and_direction_follow_the_shortest_line_that_there_is() {
    each_board(|model, board, chance| {
        for from in model.some(15, chance) {
            let lines = Direction::ALL.map(|direction| (direction, model.line(from, direction)));
            for &to in &model.spots {
                let reaching = lines.iter().filter_map(|(direction, line)| {
                    let steps = line.iter().position(|&it| it == to).filter(|&steps| steps > 0)?;
                    Some((*direction, &line[1..steps]))
                });
                let shortest = reaching.min_by_key(|(_, between)| between.len());
                let mut found = board.no_cells();
                board.between(model.cell(from), model.cell(to), &mut found);
                assert_eq!(
                    (board.direction(model.cell(from), model.cell(to)).0, found),
                    (shortest.map(|it| it.0), model.set(shortest.map_or(&[][..], |it| it.1).to_vec())),
                    "{:?} {from:?} {to:?}",
                    model.geometry
                );
            }
        }
    });
}

#[test]
fn a_distance_is_the_fewest_steps_and_a_disc_holds_the_cells_within_one() {
    each_board(|model, board, chance| {
        for from in model.some(15, chance).into_iter().filter(|_| model.spots.len() == model.geometry.area()) {
            let (mut queue, mut reached) = (VecDeque::from([(from, 0)]), vec![(from, 0)]);
            while let Some((spot, steps)) = queue.pop_front() {
                let found = model.geometry.distance(model.cell(from), model.cell(spot));
                assert_eq!(found, steps, "{:?} {from:?} {spot:?}", model.geometry);
                for next in Direction::ALL.into_iter().filter_map(|it| model.step(spot, it)) {
                    if reached.iter().all(|it| it.0 != next) {
                        reached.push((next, steps + 1));
                        queue.push_back((next, steps + 1));
                    }
                }
            }
            for radius in [0, 1, 2, 3, 6] {
                let mut disc = board.no_cells();
                board.add_disc(model.cell(from), radius, &mut disc);
                let wanted = model.set(reached.iter().filter(|it| it.1 <= radius).map(|it| it.0));
                assert_eq!(disc, wanted, "{:?} {from:?} {radius}", model.geometry);
            }
        }
    });
}
