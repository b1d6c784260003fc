//! One random game, in which every function of the script is called.

use std::collections::BTreeMap;
use std::time::Instant;

use super::secrets;
use crate::board::bits;
use crate::game::{Chronicle, Contest, Game, Pattern, PlayError, Reader, Runner, Sentence};
use crate::ruleset::{Diagnostic, Display, phrase_key, sentences};
use crate::script::Hook;
use crate::state::{self, Chance, Move, View};

/// Past this many moves a game is only played on, to see that it ends.
const INSPECTED_PLIES: usize = 400;
/// A game this long is taken never to end, whatever its `ply_limit`.
const ENDLESS_PLIES: u64 = 2_000_000;
const MAX_PHRASES: usize = 2_000;

pub(super) enum Ending {
    Result,
    /// With its length.
    CutOff(u64),
    /// The time ran out.
    Abandoned(u64),
}

pub(super) struct Trial<'a> {
    game: &'a Game,
    seed: u64,
    deadline: Option<Instant>,
    phrases: &'a mut BTreeMap<String, String>,
    /// Whether to write its log too, which takes the interpreter.
    pub is_narrated: bool,
    /// After a fault, the moves that meet it, if merely playing them does.
    pub moves: Option<Vec<String>>,
    pub printed: Vec<String>,
}

fn diagnostic(error: PlayError) -> Diagnostic {
    match error {
        PlayError::Script(fault) => fault,
        other => Diagnostic::new(other.to_string()),
    }
}

impl<'a> Trial<'a> {
    pub fn new(
        game: &'a Game,
        seed: u64,
        deadline: Option<Instant>,
        phrases: &'a mut BTreeMap<String, String>,
    ) -> Self {
        Self { game, seed, deadline, phrases, is_narrated: false, moves: None, printed: Vec::new() }
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|it| Instant::now() >= it)
    }

    pub fn play(&mut self) -> Result<Ending, Diagnostic> {
        let mut contest =
            Contest::new(self.game, self.seed).map_err(diagnostic).inspect_err(|_| self.moves = Some(Vec::new()))?;
        let (mut chance, mut runner) = (Chance::new(Chance::derive(self.seed, 1)), Runner::new(self.game));
        let mut chronicle =
            self.game.program().narrating().filter(|_| self.is_narrated).map(|_| Chronicle::new(self.game));
        while contest.events().len() < INSPECTED_PLIES && !self.is_late() {
            if let Some(chronicle) = &mut chronicle {
                self.narrate(chronicle, &contest)?;
            }
            let legal = contest.legal_moves();
            let drawn = legal.get(chance.below(legal.len() as u64) as usize).copied();
            if contest.events().len() < 2 || chance.below(8) == 0 || drawn.is_none() {
                self.inspect(&mut contest, &mut runner, drawn, chance.draw())?;
            }
            let Some(mv) = drawn else { break };
            let leak = if self.game.rules().has_secrets() { secrets::check_move(&contest, mv) } else { Ok(()) };
            let played = contest.play(mv);
            self.printed.extend(contest.take_printed().into_iter().filter(|_| self.deadline.is_none()));
            if let Err(error) = played {
                self.moves = Some([contest.transcript().moves, vec![self.game.model().move_name(mv)]].concat());
                return Err(diagnostic(error));
            }
            leak?;
        }
        let (mut state, mut runner) = (contest.state().clone(), contest.runner());
        while runner.play_random(&mut state, &mut chance)?.is_some() {
            if state.ply() >= ENDLESS_PLIES {
                return Ok(Ending::CutOff(state.ply()));
            } else if state.ply() % 8 == 0 && self.is_late() {
                return Ok(Ending::Abandoned(state.ply()));
            }
        }
        let is_cut_off = state.outcome().is_some_and(|it| it.ending == state::Ending::CutOff);
        Ok(if is_cut_off { Ending::CutOff(state.ply()) } else { Ending::Result })
    }

    fn narrate(&mut self, chronicle: &mut Chronicle, contest: &Contest) -> Result<(), Diagnostic> {
        let last = contest.events().len();
        chronicle.catch_up(contest, last, 1);
        if let Some(fault) = chronicle.fault() {
            self.moves = Some(contest.transcript().moves);
            return Err(fault.clone());
        }
        for entry in chronicle.entries(last..last + 1, Reader::Omniscient) {
            if let Sentence::Written(text) = entry.sentence {
                self.note_text(&text);
            }
        }
        Ok(())
    }

    /// Points at a cell, with the piece of the next move in the hand and with none.
    fn point(&mut self, runner: &mut Runner, view: &View, next: Move, seed: u64) -> Result<(), Diagnostic> {
        let cells = self.game.model().board().cells();
        let drawn = cells.cells().nth(Chance::new(seed).below(bits::count(cells)) as usize);
        let mut texts = Vec::new();
        for cell in drawn.into_iter().chain(next.from()).chain(next.to()) {
            texts.extend(runner.describe(view, cell)?);
            for from in [None, next.from()] {
                runner.clicked_cell(view, from, cell)?;
                texts.extend(runner.refusal(view, from, cell)?);
            }
        }
        let model = self.game.model();
        for card in
            model.decks().iter().filter(|deck| deck.owner == view.viewer()).flat_map(|deck| deck.cards(view.seen()))
        {
            texts.extend(runner.card_refusal(view, card)?);
        }
        let explains = self.game.rules().look.displays.iter().any(|named| named.display == Display::Illegal);
        if explains && let Some(forbidden) = runner.forbidden_move(view, |_| true)? {
            texts.extend(runner.why_illegal(view, forbidden)?);
        }
        texts.iter().for_each(|text| self.note_text(text));
        Ok(())
    }

    /// Calls what only displays, clocks and agents call.
    fn inspect(
        &mut self,
        contest: &mut Contest,
        runner: &mut Runner,
        next: Option<Move>,
        seed: u64,
    ) -> Result<(), Diagnostic> {
        let (program, rules) = (self.game.program(), self.game.rules());
        for seat in rules.moving_seats() {
            let view = contest.view(Some(seat));
            contest.readings(&view)?;
            contest.marks(&view)?;
            contest.links(&view)?;
            contest.trays(&view)?;
            self.note_text(&contest.status(&view)?);
        }
        let Some(next) = next else { return Ok(()) };
        contest.runner().check_legal_is_certain(contest.state())?;
        let view = contest.view(contest.turn());
        let mut imagined = secrets::check_imagination(contest, runner, &view, seed)?;
        secrets::check_guesses(contest, runner, &view, seed)?;
        runner.footprint(&view, next)?;
        contest.runner().label(&view, contest.legal_moves(), next)?;
        if !rules.look.displays.is_empty() {
            self.point(&mut contest.runner(), &view, next, seed)?;
        }
        for scorer in program.scorers().map(|it| it.1).chain(program.hook(Hook::Evaluate)) {
            rules.seats().try_for_each(|seat| runner.call(scorer, seat, &mut imagined).map(drop))?;
        }
        for (_, chooser) in program.choosers() {
            runner.offers(chooser, imagined.turn(), &mut view.seen().clone())?;
        }
        runner.time_out(&mut imagined)?;
        runner.settle(&mut imagined)?;
        // These are named on buttons.
        let legal = contest.legal_moves();
        let named = legal.iter().filter(|mv| mv.to().is_none() && Some(**mv) != contest.tick()).take(200);
        let twins = legal.iter().filter(|mv| (mv.from(), mv.to()) == (next.from(), next.to()));
        let twins =
            twins.clone().filter(|_| next.to().is_some() && twins.clone().any(|mv| mv.action() != next.action()));
        self.note(named.chain(twins).map(|mv| self.game.model().actions[mv.action()].name.replace('_', " ")));
        Ok(())
    }

    fn note(&mut self, phrases: impl Iterator<Item = String>) {
        let room = MAX_PHRASES.saturating_sub(self.phrases.len());
        self.phrases.extend(phrases.take(room).map(|phrase| (phrase_key(&phrase), phrase)));
    }

    fn note_text(&mut self, text: &str) {
        let (model, room) = (self.game.model(), MAX_PHRASES.saturating_sub(self.phrases.len()));
        let keyed = sentences(text).map(|sentence| (Pattern::of(model, sentence).key, sentence.to_owned()));
        self.phrases.extend(keyed.take(room));
    }
}
