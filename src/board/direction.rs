//! The eight compass directions. Hex boards use six of them.

/// A compass direction. North points away from the first rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// The direction `index` eighths of a turn clockwise from north.
    pub fn from_index(index: usize) -> Self {
        Self::ALL[index % 8]
    }

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][self.index()]
    }

    pub fn opposite(self) -> Self {
        Self::from_index(self.index() + 4)
    }

    /// So many places clockwise among the directions of a compass. One that the compass lacks stays as it is.
    pub fn rotated(self, steps: i64, compass: Directions) -> Self {
        let Some(place) = compass.iter().position(|it| it == self) else { return self };
        let steps = steps.rem_euclid(compass.iter().count() as i64) as usize;
        compass.iter().chain(compass.iter()).nth(place + steps).unwrap_or(self)
    }

    /// This direction as seen by someone who faces `forward`, so that north means ahead.
    ///
    /// A hex has no neighbour at a right angle, so there east and west become directions that lead nowhere.
    pub fn facing(self, forward: Self, compass: Directions) -> Self {
        const HEX: [Direction; 6] =
            [Direction::NE, Direction::E, Direction::SE, Direction::SW, Direction::W, Direction::NW];
        let place = |it: Self| HEX.iter().position(|&other| other == it).unwrap_or(0);
        let sixths = match self {
            _ if compass != Directions::HEX => return Self::from_index(self.index() + forward.index()),
            Self::E => return Self::N,
            Self::W => return Self::S,
            Self::N => 0,
            Self::NE => 1,
            Self::SE => 2,
            Self::S => 3,
            Self::SW => 4,
            Self::NW => 5,
        };
        HEX[(place(forward) + sixths) % 6]
    }

    /// Columns to the right and rows up, on a square board.
    pub(super) fn offset(self) -> (i32, i32) {
        const COLUMNS: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        (COLUMNS[self.index()], COLUMNS[(self.index() + 2) % 8])
    }
}

/// A set of directions, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(pub(crate) u8);

impl Directions {
    pub const ALL: Self = Self(0xff);
    pub const ORTHOGONAL: Self = Self(0x55);
    pub const DIAGONAL: Self = Self(0xaa);
    /// The six neighbours of a pointy-top hex.
    pub const HEX: Self = Self(0xee);

    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.index() & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.contains(direction))
    }

    /// One direction of each opposite pair.
    pub fn axes(self) -> Self {
        Self(self.0 & 0x0f)
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        let bits = directions.into_iter().map(|it| 1 << it.index());
        Self(bits.fold(0, |all, bit| all | bit))
    }
}
