//! Ways to play that need no thought. Like any agent, they see only their seat's view.

use std::collections::VecDeque;

use crate::board::{Cell, CellMap, CellSet};
use crate::game::{Contest, Game, Runner};
use crate::ruleset::Seat;
use crate::state::{Chance, Deed, Event, Move, State, Thing, View};

/// The most moves that are tried in one turn: for their effect, and for the replies to them.
const MAX_TRIED: usize = 2000;
const MAX_CHECKED: usize = 16;
/// How far a staller looks for a place where it can move to and fro.
const STEPS_TO_REFUGE: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Trick {
    /// Every move is drawn at random. The other tricks are held against this.
    Random,
    /// Copies the last player's moves, on the board turned like this.
    Mirror(CellMap),
    /// Answers a move with no cell by its twin elsewhere, as by taking as much from the other heap.
    Echo,
    /// Uses a thing whenever it can.
    Spam(Thing),
    /// Plays one of these actions, or takes a piece back to where it was.
    Stall(Vec<Thing>),
    /// Begins with the move of this name, and leaves the rest to the seat's agent.
    Opening(String),
    /// The same, with any other first move, where that one could have been played.
    OtherOpening(String),
}

/// A rival's move, and the cells that it changed.
struct Seen {
    seat: Seat,
    mv: Move,
    changed: CellSet,
}

/// One seat playing a trick, through one game.
pub(super) struct Trickster<'a> {
    trick: &'a Trick,
    seat: Seat,
    game: Game,
    runner: Runner,
    chance: Chance,
    /// The position as it saw it before the last move.
    before: Option<State>,
    /// The moves that it has yet to copy.
    to_copy: VecDeque<Seen>,
    /// Where its pieces have stood, with the latest last.
    haunts: VecDeque<CellSet>,
    /// The turns in which it had a choice, and those in which the trick made that choice.
    pub turns: u64,
    pub followed: u64,
}

impl<'a> Trickster<'a> {
    pub fn new(trick: &'a Trick, game: &Game, seat: Seat, seed: u64) -> Self {
        Self {
            trick,
            seat,
            game: game.clone(),
            runner: Runner::new(game),
            chance: Chance::new(Chance::derive(seed, 100 + seat.index() as u64)),
            before: None,
            to_copy: VecDeque::new(),
            haunts: VecDeque::new(),
            turns: 0,
            followed: 0,
        }
    }

    /// It must be asked before every move of the game. It gives none for another seat's turn, or for its agent's.
    pub fn steer(&mut self, contest: &Contest) -> Option<Move> {
        if matches!(self.trick, Trick::Mirror(_) | Trick::Echo) {
            self.note_last_move(&contest.view(Some(self.seat)));
        }
        let is_opening = matches!(self.trick, Trick::Opening(_) | Trick::OtherOpening(_));
        if contest.turn() != Some(self.seat) || (is_opening && self.turns > 0) {
            return None;
        }
        let (view, mut legal) = (contest.view(Some(self.seat)), contest.legal_moves().to_vec());
        self.chance.shuffle(&mut legal);
        let (game, is_choice) = (self.game.clone(), is_opening || legal.len() > 1);
        let find = |is_it: &dyn Fn(Move) -> bool| legal.iter().copied().find(|&mv| is_it(mv));
        let chosen = match self.trick {
            Trick::Random => legal.first().copied(),
            Trick::Mirror(cells) => self.mirror(cells, &view, &legal),
            Trick::Echo => self.to_copy.pop_front().and_then(|seen| find(&|mv| is_echo(seen.mv, mv))),
            Trick::Spam(thing) => find(&|mv| game.model().things_of(view.seen(), mv).contains(thing)),
            Trick::Stall(passes) => self.stall(passes, &view, &mut legal),
            Trick::Opening(name) => find(&|mv| game.model().move_name(mv) == *name),
            Trick::OtherOpening(name) => {
                let is_it = |mv: Move| game.model().move_name(mv) == *name;
                find(&is_it).and(find(&|mv| !is_it(mv)))
            }
        };
        self.turns += u64::from(is_choice);
        self.followed += u64::from(is_choice && chosen.is_some());
        chosen.or(legal.first().copied())
    }

    fn note_last_move(&mut self, view: &View) {
        let before = self.before.replace(view.seen().clone());
        if let (Some(before), Some(&Event { seat, deed: Deed::Move(mv) })) = (before, view.events().last())
            && seat != self.seat
        {
            let is_same_turn = view.events().iter().nth_back(1).is_some_and(|earlier| earlier.seat == seat);
            self.to_copy.retain(|seen| is_same_turn && seen.seat == seat);
            self.to_copy.push_back(Seen { seat, mv, changed: self.game.model().changed_cells(&before, view.seen()) });
        }
    }

    fn imagine(&mut self, view: &View) -> Option<State> {
        let mut state = State::default();
        self.runner.imagine(view, self.chance.draw(), &mut state).ok().map(|()| state)
    }

    /// A fault in the script is reported by the game that meets it.
    fn after(&mut self, state: &State, mv: Move) -> Option<State> {
        let mut after = state.clone();
        self.runner.apply(&mut after, mv).and_then(|()| self.runner.settle(&mut after)).ok().map(|()| after)
    }

    /// The move that changes the images of the cells that the rival's did, or else the image of that move.
    fn mirror(&mut self, cells: &CellMap, view: &View, legal: &[Move]) -> Option<Move> {
        let (state, game) = (self.imagine(view)?, self.game.clone());
        let image = |set: &CellSet| {
            let mut image = game.model().board().no_cells();
            image.extend(set.cells().map(|cell| cells[cell.index()]));
            image
        };
        let seen = self.to_copy.pop_front();
        let mut changed_by = |mv: Move| Some(game.model().changed_cells(&state, &self.after(&state, mv)?));
        let Some(seen) = seen else {
            // With nothing to copy, it takes the middle, which leaves the position its own image.
            let is_even = |changed: CellSet| changed.cells().next().is_some() && image(&changed) == changed;
            return legal.iter().copied().take(MAX_TRIED).find(|&mv| changed_by(mv).is_some_and(is_even));
        };
        let moved = |cell: Option<Cell>| cell.map(|cell| cells[cell.index()]);
        let is_twin = |mv: &Move| {
            mv.action() == seen.mv.action() && (mv.from(), mv.to()) == (moved(seen.mv.from()), moved(seen.mv.to()))
        };
        let has_same_parameters = |mv: &Move| mv.parameters().eq(seen.mv.parameters());
        let mut likeliest = legal.to_vec();
        likeliest.sort_by_key(|mv| (!is_twin(mv), !has_same_parameters(mv)));
        let wanted = image(&seen.changed);
        let tried = likeliest.iter().copied().take(if wanted.cells().next().is_some() { MAX_TRIED } else { 0 });
        let by_effect = tried.into_iter().find(|&mv| changed_by(mv).is_some_and(|changed| changed == wanted));
        by_effect.or(likeliest.first().copied().filter(|mv| is_twin(mv) && has_same_parameters(mv)))
    }

    /// A move that gets nowhere and does not lose at once. If there is none, the first of `legal` is left a quiet
    /// one, which leads towards such moves if any does.
    fn stall(&mut self, passes: &[Thing], view: &View, legal: &mut [Move]) -> Option<Move> {
        const REMEMBERED: usize = 32;
        let (state, game) = (self.imagine(view)?, self.game.clone());
        let held = game.model().cells_held(&state, self.seat);
        self.haunts.truncate(REMEMBERED);
        self.haunts.push_front(held.clone());
        let (mut idle, mut quiet) = (Vec::new(), Vec::new());
        for (place, &mv) in legal.iter().enumerate().take(MAX_TRIED) {
            let Some(after) = self.after(&state, mv) else { continue };
            let now_held = game.model().cells_held(&after, self.seat);
            let is_step = now_held != held && now_held.cells().count() == held.cells().count();
            if passes.contains(&Thing::Action(mv.action())) {
                idle.insert(0, (mv, after));
            } else if is_step && self.haunts.contains(&now_held) {
                idle.push((mv, after));
            } else if is_step && quiet.len() < MAX_CHECKED {
                quiet.push((place, after));
            }
        }
        let found = idle.iter().take(MAX_CHECKED).find(|(_, after)| self.is_safe(after)).map(|(mv, _)| *mv);
        if found.is_none() {
            quiet.retain(|(_, after)| self.is_safe(after));
            let mut tries = MAX_TRIED;
            let towards_refuge = (0..STEPS_TO_REFUGE)
                .find_map(|steps| quiet.iter().find(|(_, after)| self.has_refuge(after, None, steps + 2, &mut tries)));
            if let Some(&(place, _)) = towards_refuge.or(quiet.first()) {
                legal.swap(0, place);
            }
        }
        found
    }

    /// Whether within so many of its moves it can go somewhere and come straight back, if the others make their first moves.
    /// `behind` is where its pieces stood before its last one.
    fn has_refuge(&mut self, state: &State, behind: Option<&CellSet>, moves: usize, tries: &mut usize) -> bool {
        let (game, mut state, mut legal) = (self.game.clone(), state.clone(), Vec::new());
        loop {
            if moves == 0 || *tries == 0 || self.runner.legal_moves(&mut state, &mut legal).is_err() {
                return false;
            } else if state.turn() == self.seat {
                break;
            }
            *tries -= 1;
            let Some(after) = legal.first().and_then(|&reply| self.after(&state, reply)) else { return false };
            state = after;
        }
        let held = game.model().cells_held(&state, self.seat);
        legal.into_iter().take(MAX_CHECKED).any(|mv| {
            *tries = tries.saturating_sub(1);
            let Some(after) = self.after(&state, mv) else { return false };
            let now_held = game.model().cells_held(&after, self.seat);
            now_held != held && (behind == Some(&now_held) || self.has_refuge(&after, Some(&held), moves - 1, tries))
        })
    }

    /// Whether it has not lost, and the next move cannot make it lose.
    fn is_safe(&mut self, state: &State) -> bool {
        let seat = self.seat;
        let is_lost = |state: &State| {
            state
                .outcome()
                .is_some_and(|it| matches!(it.ending, crate::state::Ending::Won(winners) if !winners.contains(seat)))
        };
        let (mut state, mut replies) = (state.clone(), Vec::new());
        if self.runner.legal_moves(&mut state, &mut replies).is_err() || is_lost(&state) {
            return false;
        }
        let mut theirs = replies.into_iter().take(MAX_TRIED).filter(|_| state.turn() != seat);
        !theirs.any(|reply| self.after(&state, reply).is_some_and(|after| is_lost(&after)))
    }
}

/// Whether a move has the last parameter of one with no cell, and differs from it otherwise.
fn is_echo(theirs: Move, own: Move) -> bool {
    let last = |mv: Move| mv.parameters().last();
    own != theirs && theirs.to().or(own.to()).is_none() && last(theirs).is_some() && last(own) == last(theirs)
}
