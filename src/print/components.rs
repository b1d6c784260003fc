//! What belongs in a game's box. No ruleset says so, so it is found by playing at random.

use indexmap::IndexMap;

use crate::board::{Cell, CellSet, Sort, bits};
use crate::game::{Game, Runner};
use crate::ruleset::{Card, Diagnostic};
use crate::scene::Specimen;
use crate::state::{Chance, Model, Piece, State};

const GAMES: u64 = 200;
const LONGEST_GAME: u64 = 500;
/// Fewer positions are looked at, the larger they are.
const WORDS_TO_READ: usize = 20_000_000;
const MAX_OF_ONE_PIECE: u64 = 200;

/// What has been seen of one piece.
struct Sightings {
    first_cells: CellSet,
    has_changed: bool,
    at_first: u64,
    most: u64,
    /// A position with that many.
    fullest: State,
}

pub struct Components {
    /// What never changes, and so is printed on the board.
    pub scenery: Vec<(Piece, Cell)>,
    /// Each with how many there are of it.
    pub counters: Vec<(Specimen, u64)>,
    pub cards: Vec<(Card, u64)>,
}

/// On the board, with those that lie under others, and in the reserves.
fn count(model: &Model, state: &State, piece: Piece) -> u64 {
    let own = |&(held, amount): &(Piece, u32)| if held == piece { u64::from(amount) } else { 0 };
    let on_board = match model.piles_of(piece) {
        Some(_) => model.board().cells().cells().map(|cell| model.pile(state, cell).iter().map(own).sum::<u64>()).sum(),
        None => bits::count(&model.cells_of(state, piece)),
    };
    on_board + in_reserves(model, state, piece)
}

fn in_reserves(model: &Model, state: &State, piece: Piece) -> u64 {
    let mut in_reserve = 0;
    for (index, reserve) in model.rules.reserves.iter().enumerate() {
        let holders = model.rules.seats().take(model.rules.copies(reserve.per_player));
        for seat in holders.filter(|&seat| !reserve.per_player || piece.owner.is_none_or(|owner| owner == seat)) {
            let word = model.reserve_word(model.reserve_id(index, seat), piece.kind);
            in_reserve += word.map_or(0, |word| u64::from(state.words[word] as u32));
        }
    }
    in_reserve
}

fn watch_games(game: &Game) -> Result<IndexMap<Piece, Sightings>, Diagnostic> {
    let (model, mut runner, mut chance) = (game.model(), Runner::new(game), Chance::new(0));
    let first = runner.start(0)?;
    let pieces = model.rules.all_kinds().flat_map(|kind| model.rules.seats().map(move |seat| model.piece(kind, seat)));
    let begin = |piece: Piece| {
        let (first_cells, at_first) = (model.cells_of(&first, piece), count(model, &first, piece));
        (piece, Sightings { first_cells, has_changed: false, at_first, most: at_first, fullest: first.clone() })
    };
    let mut seen: IndexMap<Piece, Sightings> = pieces.map(begin).collect();
    let mut positions_left = (WORDS_TO_READ / first.words.len() / seen.len().max(1)).clamp(50, 30_000);
    for seed in 0..GAMES {
        let mut state = runner.start(seed)?;
        while positions_left > 0 {
            positions_left -= 1;
            for (&piece, sightings) in &mut seen {
                sightings.has_changed |= model.cells_of(&state, piece) != sightings.first_cells;
                let now = count(model, &state, piece);
                if now > sightings.most {
                    (sightings.most, sightings.fullest) = (now, state.clone());
                }
            }
            if state.is_over() || state.ply() >= LONGEST_GAME {
                break;
            }
            runner.play_random(&mut state, &mut chance)?;
        }
    }
    Ok(seen)
}

fn counters_of(model: &Model, piece: Piece, seen: &Sightings) -> Vec<(Specimen, u64)> {
    let (art, cells) = (&model.rules.look.art[piece.kind.index()], model.cells_of(&seen.fullest, piece));
    if let Some(attribute) = art.joins.filter(|_| !art.joined.is_empty()) {
        let mut lengths = IndexMap::<i32, u32>::new();
        cells
            .cells()
            .for_each(|cell| *lengths.entry(model.attribute(&seen.fullest, piece, cell, attribute)).or_default() += 1);
        let longest = art.longest_joined();
        return lengths.into_values().map(|length| (Specimen::Long(piece, length.min(longest)), 1)).collect();
    }
    let on_edges = cells.cells().filter(|&cell| model.board().sort(cell) == Sort::Edge).count() as u64;
    if on_edges > 0 {
        let all = on_edges + in_reserves(model, &seen.fullest, piece);
        return vec![(Specimen::Bar(piece), all.min(MAX_OF_ONE_PIECE))];
    }
    // Good players may need more than random ones did, of a piece that comes during the game.
    let spares = (seen.most - seen.at_first).div_ceil(10);
    let most = (seen.most + spares).min(bits::count(model.board().cells()).max(seen.most));
    vec![(Specimen::Counter(piece), most.clamp(1, MAX_OF_ONE_PIECE))]
}

impl Components {
    pub fn of(game: &Game) -> Result<Self, Diagnostic> {
        let (model, rules) = (game.model(), game.rules());
        let cards = rules.all_cards().map(|card| (card, u64::from(rules.card(card).copies)));
        let mut all = Self { scenery: Vec::new(), counters: Vec::new(), cards: cards.filter(|it| it.1 > 0).collect() };
        let sightings = watch_games(game)?;
        for (&piece, seen) in &sightings {
            let is_anyones = sightings.iter().any(|(other, seen)| other.kind == piece.kind && seen.most > 0);
            if piece.owner.is_none() && !seen.has_changed && seen.most > 0 && model.piles_of(piece).is_none() {
                all.scenery.extend(seen.first_cells.cells().map(|cell| (piece, cell)));
            } else if seen.most > 0 || !is_anyones {
                all.counters.extend(counters_of(model, piece, seen));
            }
        }
        Ok(all)
    }
}
