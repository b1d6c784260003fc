//! The set-at-once operations must agree with stepping one cell at a time, on every kind of board.

use super::*;

fn board(shape: Shape, columns: u32, rows: u32, wrap: bool, holes: bool) -> Board {
    let geometry = Geometry { shape, columns, rows, wrap, extra: 0 };
    Board::new(geometry, geometry.select(|c, r| !holes || (c * 7 + r * 3) % 11 != 0))
}

fn boards(holes: bool) -> Vec<Board> {
    let mut boards = Vec::new();
    for shape in [Shape::Square, Shape::HexRectangle, Shape::HexRhombus] {
        for (columns, rows) in [(1, 2), (8, 8), (5, 4), (64, 4), (70, 6), (13, 12)] {
            boards.extend([false, true].map(|wrap| board(shape, columns, rows, wrap, holes)));
        }
    }
    boards
}

fn scattered(board: &Board) -> CellSet {
    board.select(|column, row| (column * column + row * 5 + column * row) % 3 != 1)
}

#[test]
fn shifts_and_counts_agree_with_single_steps() {
    for board in boards(false).into_iter().chain(boards(true)) {
        let set = scattered(&board);
        let mut out = board.no_cells();
        for direction in Direction::ALL {
            let mut expected = board.no_cells();
            expected.extend(set.cells().filter_map(|cell| board.step(cell, direction)));
            board.shift(&set, direction, &mut out);
            assert_eq!(out, expected, "{:?} {direction:?}", board.geometry());
        }
        let mut table = vec![0; counts::PLANES * board.words()];
        counts::count(&board, &set, Directions::ALL, &mut table);
        for (low, high) in [(0, 0), (-5, 2), (3, 5), (8, 8), (6, i64::MAX), (4, 3), (0, -1)] {
            counts::in_range(&board, &table, low, high, &mut out);
            for cell in board.cells().cells() {
                let near = Direction::ALL.iter().filter_map(|&it| board.step(cell, it));
                let count = near.filter(|&it| set.contains(it)).count() as i64;
                assert_eq!(out.contains(cell), (low..=high).contains(&count));
            }
        }
    }
}

#[test]
fn distance_is_the_fewest_steps() {
    for board in boards(false) {
        for centre in board.cells().cells().step_by(5) {
            for distance in 0..5 {
                let mut grown = board.no_cells();
                grown.extend([centre]);
                board.grow(&mut grown, Directions::ALL, board.cells(), distance.into());
                let mut disc = board.no_cells();
                board.add_disc(centre, distance, &mut disc);
                assert_eq!(disc, grown, "{:?} {centre:?} {distance}", board.geometry());
            }
        }
    }
}

fn names(board: &Board, set: &[u64]) -> String {
    let names: Vec<_> = bits::cells(set).map(|cell| board.name(cell)).collect();
    names.join(" ")
}

fn set_of(board: &Board, names: &str) -> CellSet {
    let mut set = board.no_cells();
    set.extend(names.split(' ').map(|name| board.parse(name).unwrap()));
    set
}

#[test]
fn hexes_touch_as_documented() {
    let around = |shape, cell| {
        let board = board(shape, 6, 6, false, false);
        let mut out = board.no_cells();
        board.neighbours(&set_of(&board, cell), Directions::ALL, &mut out);
        names(&board, &out)
    };
    assert_eq!(around(Shape::HexRhombus, "b1"), "a1 c1 a2 b2");
    assert_eq!(around(Shape::HexRectangle, "b1"), "a1 c1 b2 c2");
    assert_eq!(around(Shape::HexRectangle, "b2"), "a1 b1 a2 c2 a3 b3");
}

#[test]
fn lines_rays_and_runs() {
    let board = board(Shape::Square, 8, 8, false, false);
    let cell = |name| board.parse(name).unwrap();
    let mut out = board.no_cells();
    board.between(cell("a1"), cell("d4"), &mut out);
    assert_eq!(names(&board, &out), "b2 c3");
    board.between(cell("a1"), cell("b3"), &mut out);
    assert_eq!(names(&board, &out), "");
    let open = set_of(&board, "a2 a3 a5 c1");
    board.rays(&set_of(&board, "a1"), Directions::ORTHOGONAL, &open, 99, &mut out);
    assert_eq!(names(&board, &out), "b1 a2 a3 a4");
    board.runs(&set_of(&board, "e1 f1 g1 h1 a2"), Direction::E, 3, &mut out);
    assert_eq!(names(&board, &out), "e1 f1");
}
