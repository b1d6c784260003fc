//! The inputs that tell how pieces stand to each other and to the board.

use super::survey::Survey;
use crate::board::{Cell, Direction, Directions, bits};
use crate::game::Game;
use crate::network::{Gait, Label, Neighbour, Side, Source};
use crate::ruleset::Region;
use crate::state::State;

const MAX_NEUTRAL_KINDS: usize = 4;
/// With more sides than this, only the first few have their patterns looked at.
const MAX_PATTERN_SIDES: usize = 4;
const MAX_STRIDE: u8 = 4;
const MAX_REGIONS: usize = 2;

pub(super) fn patterns(game: &Game, survey: &Survey) -> Vec<Source> {
    let count = game.rules().players.len().min(MAX_PATTERN_SIDES) as u8;
    let neutral = game.rules().kinds.iter().filter(|kind| kind.neutral).take(MAX_NEUTRAL_KINDS);
    let neutral = neutral.map(|kind| Neighbour::Cells(Label { name: kind.name.to_string(), side: None }));
    let (mut sources, line) = (Vec::new(), deciding_line(game, survey));
    for side in (0..count).map(Side) {
        let rival = if side == Side::OWN { Side::NEXT } else { Side::OWN };
        let neighbours =
            [Neighbour::Empty, Neighbour::Side(side), Neighbour::Side(rival)].into_iter().chain(neutral.clone());
        sources.extend(neighbours.map(|neighbour| Source::Touching { side, neighbour }));
        sources
            .extend(line.into_iter().flat_map(|length| [1, 2].map(|missing| Source::Gaps { side, length, missing })));
    }
    sources
}

/// The length of a line that is often there when a game ends, and hardly ever before.
fn deciding_line(game: &Game, survey: &Survey) -> Option<u8> {
    let (board, sheet) = (game.model().board(), &game.model().layout.sheets[0]);
    let share_with = |states: &[State], length: u8| {
        let mut starts = board.no_cells();
        let mut has_line = |set: &[u64]| {
            board.geometry().directions().axes().iter().any(|direction| {
                board.runs(set, direction, length.into(), &mut starts);
                !bits::is_empty(&starts)
            })
        };
        let owned = || sheet.owners.iter().filter(|owner| owner.of.is_some());
        let count = states.iter().filter(|state| owned().any(|owner| has_line(sheet.set(state, owner.offset)))).count();
        count as f64 / states.len().max(1) as f64
    };
    (3..=8).find(|&length| share_with(&survey.ends, length) > 0.2 + 10.0 * share_with(&survey.positions, length))
}

/// The stride of most moves, if there is one.
fn gait(game: &Game, survey: &Survey) -> Option<Gait> {
    let board = game.model().board();
    let count = |stride: u8, is_counted: &dyn Fn(Direction) -> bool| {
        let end = |from: Cell, direction| (0..stride).try_fold(from, |cell, _| board.step(cell, direction));
        let directions = || board.geometry().directions().iter().filter(|&direction| is_counted(direction));
        survey.journeys.iter().filter(|&&(from, to)| directions().any(|way| end(from, way) == Some(to))).count()
    };
    let stride = (1..=MAX_STRIDE).find(|&stride| 2 * count(stride, &|_| true) > survey.journeys.len())?;
    let diagonals = count(stride, &|direction| Directions::DIAGONAL.contains(direction));
    Some(Gait { stride, has_diagonals: 10 * diagonals > survey.journeys.len() })
}

/// How far each side is from its own part of a region, or from a rival's if it starts in its own.
/// With no neutral pieces in the way, the cells tell that.
pub(super) fn distances(game: &Game, survey: &Survey) -> Vec<Source> {
    let (rules, mut sources) = (game.rules(), Vec::new());
    let Some(gait) = gait(game, survey).filter(|_| rules.kinds.iter().any(|kind| kind.neutral)) else { return sources };
    let sides = || (0..game.traits().movers.min(MAX_PATTERN_SIDES) as u8).map(Side);
    for region in rules.regions.iter().filter(|region| region.per_player).take(MAX_REGIONS) {
        for side in sides() {
            let is_start = |owner: &Side| starts_in(game, survey, side, region, *owner);
            let owner = [side].into_iter().chain(sides()).find(|owner| !is_start(owner));
            let region = Label { name: region.name.text.clone(), side: owner };
            sources.extend(owner.map(|_| Source::Distance { side, region, gait }));
        }
    }
    sources
}

/// Whether a side has a piece in one owner's part of a region when the game starts.
fn starts_in(game: &Game, survey: &Survey, side: Side, region: &Region, owner: Side) -> bool {
    let (model, sheet) = (game.model(), &game.model().layout.sheets[0]);
    let seats = Side::seats(model, model.turns.first());
    let cells = &region.cells[seats[usize::from(owner.0)].index()];
    let pieces = sheet.owner_set(Some(seats[usize::from(side.0)])).map(|set| sheet.set(&survey.start, set));
    pieces.is_some_and(|pieces| bits::cells(pieces).any(|cell| cells.contains(cell)))
}
