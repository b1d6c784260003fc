//! Choosing what a network might look at: all that the state holds, and whatever else varies in this game.

use super::patterns::{distances, patterns};
use super::survey::Survey;
use crate::board::{CellSet, bits};
use crate::game::{Game, Runner};
use crate::network::{End, Frame, Input, Label, Layout, MAX_STEPS, Side, Source};
use crate::ruleset::Diagnostic;
use crate::script::{Gauge, Hook};
use crate::search::learned::Encoder;
use crate::state::{Place, State};

/// The most steps of a number, other than `evaluate`.
const STEPS: usize = 16;
/// About how many rows an attribute gets, over all its steps.
const ATTRIBUTE_ROWS: usize = 400;
const PHASES: usize = 4;

/// All that the state holds.
fn held(game: &Game) -> Vec<Source> {
    let seats = Side::seats(game.model(), game.model().turns.first());
    let mut sources = Vec::new();
    for aspect in game.model().aspects().into_iter().filter(|aspect| !aspect.is_packed) {
        let side = seats.iter().position(|&seat| Some(seat) == aspect.owner).map(|side| Side(side as u8));
        let label = Label { name: aspect.name, side };
        match aspect.place {
            Place::Cells(_) | Place::Cell(_) => sources.push(Source::Cells(label)),
            Place::Amounts { .. } => sources.extend([Source::Amounts(label.clone()), Source::Total(label)]),
            Place::Number(_) | Place::Copies(..) => sources.push(Source::Number(label)),
        }
    }
    sources.extend(game.traits().reads_ply.then_some(Source::Ply));
    sources.extend(game.traits().secrets.then_some(Source::Turn));
    sources
}

/// What the script can tell.
fn scripted(game: &Game) -> Vec<Source> {
    let (program, movers) = (game.program(), game.traits().movers as u8);
    let mut sources = Vec::new();
    // With secrets, the offers come from the true position, and might give it away.
    for side in [Side::OWN, Side::NEXT].into_iter().take(if game.traits().secrets { 0 } else { movers.into() }) {
        sources.push(Source::Mobility(side));
        for (end, times) in [(End::To, 1), (End::To, 2), (End::From, 1), (End::From, 2)] {
            sources.push(Source::Offered { side, end, times });
        }
        for source in held(game) {
            if let Source::Cells(cells) = source {
                sources.push(Source::Reached { side, cells });
            }
        }
    }
    sources.extend(program.hook(Hook::Evaluate).filter(|&it| program.is_compiled(it)).map(|_| Source::Evaluation));
    for (meter, gauge) in game.rules().look.meters.iter().zip(program.meters()) {
        if matches!(*gauge, Gauge::Function(routine) if program.is_compiled(routine)) {
            let sides = (0..if meter.per_player { movers } else { 1 }).map(|side| Some(Side(side)));
            sources.extend(sides.map(|side| Source::Meter(Label { name: meter.function.text.clone(), side })));
        }
    }
    sources
}

/// At most so many steps that tell some numbers apart: half by how common they are, and half over their whole range.
fn steps_among(mut numbers: Vec<i64>, most: usize) -> Vec<i32> {
    numbers.sort_unstable();
    let mut distinct = numbers.clone();
    distinct.dedup();
    let spread = |sorted: &[i64], count: usize| -> Vec<i64> {
        (1..=count).map(|place| sorted[place * sorted.len() / (count + 1)]).collect()
    };
    let mut steps = distinct.clone();
    if distinct.len() > most + 1 {
        steps = [spread(&numbers, most / 2), spread(&distinct, most.div_ceil(2))].concat();
        steps.sort_unstable();
        steps.dedup();
    }
    let above_least = steps.into_iter().filter(|&step| step > distinct[0]);
    above_least.filter_map(|step| i32::try_from(step).ok()).collect()
}

/// The median size of those that are not 0.
fn usual_size(numbers: &[i64]) -> i32 {
    let mut sizes: Vec<u64> = numbers.iter().map(|number| number.unsigned_abs()).filter(|&size| size > 0).collect();
    sizes.sort_unstable();
    sizes.get(sizes.len() / 2).map_or(1, |&size| i32::try_from(size).unwrap_or(i32::MAX))
}

fn phases(game: &Game, survey: &Survey) -> Vec<u32> {
    let mut occupied: CellSet = game.model().board().no_cells();
    let count = |state: &State| {
        game.model().layout.sheets[0].occupied(state, &mut occupied);
        bits::count(&occupied) as u32
    };
    let mut counts: Vec<u32> = survey.positions.iter().map(count).collect();
    counts.sort_unstable();
    let mut phases: Vec<u32> =
        (1..PHASES).filter_map(|phase| counts.get(phase * counts.len() / PHASES).copied()).collect();
    phases.dedup();
    phases
}

/// The widest layout that is worth trying. Numbers that an `earlier` one has keep their steps.
pub(super) fn layout(
    game: &Game,
    survey: &Survey,
    frames: Vec<Frame>,
    earlier: Option<&Layout>,
) -> Result<Layout, Diagnostic> {
    let (geometry, movers) = (game.model().board().geometry(), game.traits().movers);
    let sources = [held(game), scripted(game), patterns(game, survey), distances(game, survey)].concat();
    let mut layout = Layout {
        columns: geometry.table_size().0,
        rows: geometry.table_size().1,
        inputs: sources.into_iter().map(|source| Input { source, steps: vec![1] }).collect(),
        evaluation_unit: 1,
        frames,
        phases: phases(game, survey),
        outputs: if movers == 2 && survey.is_zero_sum() { 1 } else { movers },
    };
    let sightings = Sightings::gather(game, survey, &layout)?;
    let mut inputs = vec![Input { source: Source::Constant, steps: vec![0] }];
    for (Input { source, .. }, sighting) in layout.inputs.iter().cloned().zip(sightings.0) {
        let most = match source {
            Source::Amounts(_) => (ATTRIBUTE_ROWS / layout.cells()).clamp(3, STEPS),
            Source::Evaluation | Source::Ply => MAX_STEPS,
            _ => STEPS,
        };
        if source == Source::Evaluation {
            let known = earlier.filter(|it| it.has(&source)).map(|it| it.evaluation_unit);
            layout.evaluation_unit = known.unwrap_or_else(|| usual_size(&sighting.numbers));
        }
        let steps = match source {
            Source::Reached { .. } if sighting.is_novel => vec![1, 2],
            Source::Distance { .. } => (1..=MAX_STEPS as i32).collect(),
            _ => steps_among(sighting.numbers, most),
        };
        let known = earlier.and_then(|it| it.inputs.iter().find(|input| input.source == source));
        // A piece that random play never meets may still come with good play.
        let is_telling =
            !steps.is_empty() || sighting.is_novel || (sighting.is_set && matches!(source, Source::Cells(_)));
        if is_telling {
            inputs.push(known.cloned().unwrap_or(Input { source, steps }));
        }
    }
    layout.inputs = inputs;
    Ok(layout)
}

/// What random play has shown of one input.
#[derive(Clone, Default)]
struct Sighting {
    numbers: Vec<i64>,
    is_set: bool,
    /// It has no numbers to choose steps from, has had a bit set, and has differed from each input before it.
    is_novel: bool,
}

struct Sightings(Vec<Sighting>);

impl Sightings {
    /// Each input of the layout must be one band.
    fn gather(game: &Game, survey: &Survey, layout: &Layout) -> Result<Self, Diagnostic> {
        let (mut runner, mut encoder, bands) = (Runner::new(game), Encoder::new(game, layout), layout.bands());
        let (mut all, mut bits) = (vec![Sighting::default(); bands.len()], vec![0; layout.words()]);
        let mut histories = vec![0_u64; bands.len()];
        for position in &survey.positions {
            let mut state = position.clone();
            runner.settle(&mut state)?;
            let viewers = if game.traits().secrets { game.model().turns.movers().to_vec() } else { vec![state.turn()] };
            for viewer in viewers {
                let mut seen = state.clone();
                game.model().conceal(&mut seen, Some(viewer));
                encoder.encode(&mut seen, runner.last_offers(), viewer, &mut bits);
                for ((band, sighting), history) in bands.iter().zip(&mut all).zip(&mut histories) {
                    sighting.numbers.extend(encoder.numbers(band.input, &mut seen, runner.last_offers(), viewer));
                    let words = &bits[band.first_word..][..band.words];
                    sighting.is_set |= !bits::is_empty(words);
                    *history = words.iter().fold(*history, |sum, &word| crate::state::Chance::derive(sum, word));
                }
            }
        }
        for (index, sighting) in all.iter_mut().enumerate() {
            let is_plain_set = sighting.is_set && sighting.numbers.is_empty();
            sighting.is_novel = is_plain_set && !histories[..index].contains(&histories[index]);
        }
        Ok(Self(all))
    }
}
