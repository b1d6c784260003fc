//! A network's inputs, bound to where one viewer finds each in a game's state.

use crate::board::CellSet;
use crate::game::Game;
use crate::network::{End, Gait, Input, Label, MAX_STEPS, Neighbour, Side, Source};
use crate::ruleset::Seat;
use crate::script::{Gauge, Hook, Routine};
use crate::state::{Aspect, Place};

/// Two sets of the state, which stand for the cells that are in both.
pub(super) type Cells = [usize; 2];

/// An input's steps, padded so that all can be compared at once.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    steps: [i32; MAX_STEPS],
    pub len: usize,
}

impl Scale {
    fn new(steps: &[i32]) -> Self {
        Self { steps: std::array::from_fn(|index| steps.get(index).copied().unwrap_or(i32::MAX)), len: steps.len() }
    }

    #[inline(always)]
    pub fn reached(&self, number: i64) -> u32 {
        let number = number.clamp(i32::MIN.into(), i64::from(i32::MAX) - 1) as i32;
        self.steps.iter().map(|&step| u32::from(step <= number)).sum()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Number {
    Fixed(i64),
    Word(usize),
    Copies(crate::state::DeckId, crate::ruleset::Card),
    Total { cells: Cells, table: usize },
    Mobility { is_own: bool },
    Turn,
    Call(Routine, Seat),
    Evaluation(Routine, Seat),
}

pub(super) enum Step {
    /// So many sets of an aspect that this game lacks.
    Blank(usize),
    Cells(Cells),
    Cell(usize),
    Offered {
        is_own: bool,
        end: End,
        is_twice: bool,
    },
    /// With no `other`, beside an empty cell.
    Touching {
        own: usize,
        other: Option<Cells>,
    },
    Gaps {
        own: usize,
        length: u8,
        is_one: bool,
    },
    Amounts {
        cells: Cells,
        table: usize,
        scale: Scale,
    },
    Number(Number, Scale),
    Distance {
        own: usize,
        region: CellSet,
        gait: Gait,
        scale: Scale,
    },
    Reached {
        is_own: bool,
        cells: Cells,
        scale: Scale,
    },
}

pub(super) struct Binder<'a> {
    pub game: &'a Game,
    pub aspects: &'a [Aspect],
    /// The seat of each side.
    pub seats: Vec<Seat>,
}

impl Binder<'_> {
    fn seat(&self, side: Side) -> Option<Seat> {
        self.seats.get(usize::from(side.0)).copied()
    }

    fn place(&self, label: &Label) -> Option<Place> {
        let owner = label.side.and_then(|side| self.seat(side));
        self.aspects.iter().find(|it| it.name == label.name && it.owner == owner).map(|it| it.place)
    }

    fn region(&self, label: &Label) -> Option<CellSet> {
        let region = self.game.rules().regions.iter().find(|region| region.name.text == label.name)?;
        region.cells.get(self.seat(label.side?)?.index()).cloned()
    }

    /// Where a side's pieces of the main layer are.
    fn pieces(&self, side: Side) -> Option<usize> {
        self.game.model().layout.sheets[0].owner_set(Some(self.seat(side)?))
    }

    pub fn bind(&self, input: &Input) -> Step {
        let scale = Scale::new(&input.steps);
        if let Source::Reached { side, cells } = &input.source
            && let Some(Place::Cells(cells)) = self.place(cells)
        {
            return Step::Reached { is_own: *side == Side::OWN, cells, scale };
        } else if let Source::Distance { side, ref region, gait } = input.source
            && let Some((own, region)) = self.pieces(side).zip(self.region(region))
        {
            return Step::Distance { own, region, gait, scale };
        } else if input.sets() == 0 {
            return Step::Number(self.number(&input.source).unwrap_or(Number::Fixed(0)), scale);
        }
        self.sets(&input.source, scale).unwrap_or(Step::Blank(input.sets()))
    }

    fn sets(&self, source: &Source, scale: Scale) -> Option<Step> {
        Some(match source {
            Source::Cells(label) | Source::Amounts(label) => match (self.place(label)?, source) {
                (Place::Cells(cells), Source::Cells(_)) => Step::Cells(cells),
                (Place::Cell(word), Source::Cells(_)) => Step::Cell(word),
                (Place::Amounts { cells, table }, Source::Amounts(_)) => Step::Amounts { cells, table, scale },
                _ => return None,
            },
            &Source::Offered { side, end, times } => {
                Step::Offered { is_own: side == Side::OWN, end, is_twice: times > 1 }
            }
            Source::Touching { side, neighbour } => {
                let other = match neighbour {
                    Neighbour::Empty => None,
                    Neighbour::Side(other) => Some([self.pieces(*other)?; 2]),
                    Neighbour::Cells(label) => match self.place(label)? {
                        Place::Cells(cells) => Some(cells),
                        _ => return None,
                    },
                };
                Step::Touching { own: self.pieces(*side)?, other }
            }
            &Source::Gaps { side, length, missing } => {
                Step::Gaps { own: self.pieces(side)?, length, is_one: missing == 1 }
            }
            _ => return None,
        })
    }

    fn number(&self, source: &Source) -> Option<Number> {
        let (rules, program, viewer) = (self.game.rules(), self.game.program(), self.seat(Side::OWN)?);
        Some(match source {
            Source::Number(label) | Source::Total(label) => match self.place(label)? {
                Place::Number(word) => Number::Word(word),
                Place::Copies(deck, card) => Number::Copies(deck, card),
                Place::Amounts { cells, table } => Number::Total { cells, table },
                Place::Cells(_) | Place::Cell(_) => return None,
            },
            &Source::Mobility(side) => Number::Mobility { is_own: side == Side::OWN },
            Source::Ply => Number::Word(crate::state::PLY),
            Source::Turn => Number::Turn,
            Source::Evaluation => Number::Evaluation(program.hook(Hook::Evaluate)?, viewer),
            Source::Meter(label) => {
                let meter = rules.look.meters.iter().position(|meter| meter.function.text == label.name)?;
                let &Gauge::Function(routine) = program.meters().get(meter)? else { return None };
                Number::Call(routine, self.seat(label.side.unwrap_or(Side::OWN))?)
            }
            _ => return None,
        })
    }
}
