//! From a position to the bits of a network's inputs.

use super::sets::{Grid, Set};
use super::steps::{Binder, Cells, Number, Step};
use crate::game::{Game, Runner};
use crate::network::{End, Layout, Side, set_words};
use crate::ruleset::Seat;
use crate::script::{Hook, Offers};
use crate::state::State;

/// The board, in the size of set that it needs.
enum AnyGrid {
    One(Grid<1>),
    Two(Grid<2>),
    Four(Grid<4>),
    Six(Grid<6>),
    Sixteen(Grid<16>),
}

/// What one seat looks at.
struct Sight {
    steps: Vec<Step>,
    /// The seat of each side.
    seats: Vec<Seat>,
}

/// The cells where a side's offers begin and end: once or more, and twice or more.
#[derive(Clone, Copy)]
struct Offered<const WORDS: usize> {
    from: [Set<WORDS>; 2],
    to: [Set<WORDS>; 2],
    count: u64,
}

impl<const WORDS: usize> Offered<WORDS> {
    const NONE: Self = Self { from: [Set::NONE; 2], to: [Set::NONE; 2], count: 0 };

    #[inline(always)]
    fn of(offers: &Offers) -> Self {
        let mut all = Self { count: offers.len(), ..Self::NONE };
        for offer in offers.records().iter().filter(|offer| offer.pattern.to().is_some()) {
            let (start, origin) = (offer.pattern.target_bits() as i32, offer.pattern.origin_bits() as i32);
            let to = Set::at(offer.targets, start);
            all.to = [all.to[0] | to, all.to[1] | all.to[0] & to];
            if offer.pattern.is_relative() {
                let from = Set::at(offer.targets, start.wrapping_add(origin));
                all.from = [all.from[0] | from, all.from[1] | all.from[0] & from];
            } else if offer.pattern.from().is_some() {
                let (from, twice) = (Set::at(1, origin), Set::at((offer.targets.count_ones() > 1).into(), origin));
                all.from = [all.from[0] | from, all.from[1] | all.from[0] & from | twice];
            }
        }
        all
    }
}

/// What a network needs of a position, besides its bits.
#[derive(Clone, Copy)]
pub struct Reading {
    pub phase: usize,
    /// The script's, if that is an input, and otherwise 0.
    pub evaluation: i64,
}

/// All that is not read straight from the state.
struct Reader {
    /// For the script's functions, which must not disturb the offers of the search.
    runner: Runner,
    sights: Vec<Sight>,
    phases: Vec<u32>,
    /// Where the sets are whose union is the occupied cells.
    covering: Vec<usize>,
    /// Where each player's pieces are.
    owned: Vec<usize>,
    /// The length of a set in the state.
    len: usize,
    needs_own_offers: bool,
    needs_next_offers: bool,
}

pub struct Encoder {
    grid: AnyGrid,
    reader: Reader,
}

impl Encoder {
    /// The layout must fit the game.
    pub fn new(game: &Game, layout: &Layout) -> Self {
        let (model, board, aspects) = (game.model(), game.model().board(), game.model().aspects());
        let sight = |viewer: Seat| {
            let binder = Binder { game, aspects: &aspects, seats: Side::seats(model, viewer) };
            Sight { steps: layout.inputs.iter().map(|input| binder.bind(input)).collect(), seats: binder.seats }
        };
        let sights: Vec<Sight> = model.rules.seats().map(sight).collect();
        let needs_offers = |wanted: bool| {
            sights[0].steps.iter().any(|step| match *step {
                Step::Offered { is_own, .. }
                | Step::Reached { is_own, .. }
                | Step::Number(Number::Mobility { is_own }, _) => is_own == wanted,
                _ => false,
            })
        };
        let reader = Reader {
            runner: Runner::new(game),
            phases: layout.phases.clone(),
            covering: model.layout.sheets[0].covering_sets().collect(),
            owned: model.rules.seats().filter_map(|seat| model.layout.sheets[0].owner_set(Some(seat))).collect(),
            len: board.words(),
            needs_own_offers: needs_offers(true),
            needs_next_offers: needs_offers(false),
            sights,
        };
        let grid = match set_words(layout.cells()) {
            1 => AnyGrid::One(Grid::new(board)),
            2 => AnyGrid::Two(Grid::new(board)),
            4 => AnyGrid::Four(Grid::new(board)),
            6 => AnyGrid::Six(Grid::new(board)),
            _ => AnyGrid::Sixteen(Grid::new(board)),
        };
        Self { grid, reader }
    }

    /// The seat of each side, as a viewer counts them.
    #[inline]
    pub fn seats(&self, viewer: Seat) -> &[Seat] {
        &self.reader.sights[viewer.index()].seats
    }

    /// Writes the bits of a settled position, whose `offers` these are. `state` is left as it was.
    #[inline(always)]
    pub fn encode(&mut self, state: &mut State, offers: &Offers, viewer: Seat, bits: &mut [u64]) -> Reading {
        match &self.grid {
            AnyGrid::One(grid) => self.reader.encode(grid, state, offers, viewer, bits),
            AnyGrid::Two(grid) => self.reader.encode(grid, state, offers, viewer, bits),
            AnyGrid::Four(grid) => self.reader.encode(grid, state, offers, viewer, bits),
            AnyGrid::Six(grid) => self.reader.encode(grid, state, offers, viewer, bits),
            AnyGrid::Sixteen(grid) => self.reader.encode(grid, state, offers, viewer, bits),
        }
    }

    /// The numbers behind one input, from which its steps are chosen.
    pub fn numbers(&mut self, input: usize, state: &mut State, offers: &Offers, viewer: Seat) -> Vec<i64> {
        let Reader { runner, sights, .. } = &mut self.reader;
        let sight = &sights[viewer.index()];
        match sight.steps[input] {
            Step::Amounts { cells, table, .. } => {
                runner.game().model().cells_in(state, cells).map(|cell| state.attribute(table, cell).into()).collect()
            }
            Step::Number(number, _) => vec![read_number(number, runner, sight, state, [offers.len(); 2])],
            _ => Vec::new(),
        }
    }
}

/// A script's function that fails counts as 0 here. Play and the HUD report its fault.
#[inline(always)]
fn read_number(number: Number, runner: &mut Runner, sight: &Sight, state: &mut State, offers: [u64; 2]) -> i64 {
    match number {
        Number::Fixed(number) => number,
        Number::Word(word) => state.words[word] as i64,
        Number::Copies(deck, card) => {
            runner.game().model().decks()[deck.0].cards(state).filter(|&held| held == card).count() as i64
        }
        Number::Total { cells, table } => {
            runner.game().model().cells_in(state, cells).map(|cell| i64::from(state.attribute(table, cell))).sum()
        }
        Number::Mobility { is_own } => offers[usize::from(!is_own)] as i64,
        Number::Turn => sight.seats.iter().position(|&seat| seat == state.turn()).unwrap_or(0) as i64,
        Number::Call(routine, seat) | Number::Evaluation(routine, seat) => {
            runner.call(routine, seat, state).unwrap_or(0)
        }
    }
}

impl Reader {
    /// What the next seat would be offered if it were to move. `moves` need not be written for that, and may fail.
    #[inline(always)]
    fn next_offers<const WORDS: usize>(&mut self, state: &mut State) -> Offered<WORDS> {
        let (game, turn) = (self.runner.game(), state.turn());
        let (next, Some(moves)) = (game.model().turns.next(turn), game.program().hook(Hook::Moves)) else {
            return Offered::NONE;
        };
        state.set_turn(next);
        let offered = match self.runner.offers(moves, next, state) {
            Ok(offers) => Offered::of(offers),
            Err(_) => Offered::NONE,
        };
        state.set_turn(turn);
        offered
    }

    #[inline(always)]
    fn encode<const WORDS: usize>(
        &mut self,
        grid: &Grid<WORDS>,
        state: &mut State,
        offers: &Offers,
        viewer: Seat,
        bits: &mut [u64],
    ) -> Reading {
        let own_offers = if self.needs_own_offers { Offered::<WORDS>::of(offers) } else { Offered::NONE };
        let next_offers = if self.needs_next_offers { self.next_offers(state) } else { Offered::NONE };
        let (sight, len) = (&self.sights[viewer.index()], self.len);
        let set = |state: &State, offset: usize| Set::<WORDS>::read(&state.words[offset..], len);
        let both = |state: &State, [one, other]: Cells| set(state, one) & set(state, other);
        let occupied = self.covering.iter().fold(Set::NONE, |all, &offset| all | set(state, offset));
        let empty = grid.cells & !occupied;
        let (mut gaps, mut written, mut evaluation) = (None, 0, 0);
        for step in &sight.steps {
            let cells = match *step {
                Step::Cells(cells) => both(state, cells),
                Step::Cell(word) => Set::at(((state.words[word] as i64) >= 0).into(), state.words[word] as i32),
                Step::Offered { is_own, end, is_twice } => {
                    let offered = if is_own { &own_offers } else { &next_offers };
                    (if end == End::From { &offered.from } else { &offered.to })[usize::from(is_twice)]
                }
                Step::Touching { own, other } => {
                    set(state, own) & grid.neighbours(other.map_or(empty, |cells| both(state, cells)))
                }
                Step::Gaps { own, length, is_one } => {
                    let found = match gaps {
                        Some((known, found)) if known == (own, length) => found,
                        _ => grid.gaps(set(state, own), empty, length),
                    };
                    gaps = Some(((own, length), found));
                    found[usize::from(!is_one)]
                }
                Step::Blank(sets) => {
                    bits[written..][..sets * WORDS].fill(0);
                    written += sets * WORDS;
                    continue;
                }
                Step::Amounts { cells, table, ref scale } => {
                    let sets = &mut bits[written..][..scale.len * WORDS];
                    sets.fill(0);
                    for cell in self.runner.game().model().cells_in(state, cells) {
                        for level in 0..scale.reached(state.attribute(table, cell).into()) as usize {
                            sets[level * WORDS + cell.index() / 64] |= 1 << (cell.index() % 64);
                        }
                    }
                    written += sets.len();
                    continue;
                }
                Step::Distance { own, ref region, gait, ref scale } => {
                    // Another player's piece may move out of the way, and a neutral one stays.
                    let open = self.owned.iter().fold(empty, |open, &owner| open | set(state, owner));
                    let moves = grid.distance(set(state, own), Set::read(region, len), open, gait);
                    bits[written] = (1 << scale.reached(moves.into())) - 1;
                    written += 1;
                    continue;
                }
                Step::Reached { is_own, cells, ref scale } => {
                    let offered = if is_own { &own_offers } else { &next_offers };
                    bits[written] = (1 << scale.reached((offered.to[0] & both(state, cells)).count().into())) - 1;
                    written += 1;
                    continue;
                }
                Step::Number(source, ref scale) => {
                    let number =
                        read_number(source, &mut self.runner, sight, state, [own_offers.count, next_offers.count]);
                    if matches!(source, Number::Evaluation(..)) {
                        evaluation = number;
                    }
                    bits[written] = (1 << scale.reached(number)) - 1;
                    written += 1;
                    continue;
                }
            };
            bits[written..][..WORDS].copy_from_slice(&(cells & grid.cells).0);
            written += WORDS;
        }
        let pieces = occupied.count();
        Reading { phase: self.phases.iter().filter(|&&least| pieces >= least).count(), evaluation }
    }
}
