//! Playing a move again, with the script's calls of `log` and `record`.

use crate::game::runner::Scripted;
use crate::game::{Contest, Game, PlayError, Runner};
use crate::ruleset::Diagnostic;
use crate::script::{Hook, Logged, Recorded};
use crate::state::{Deed, State};

pub(super) struct Scribe {
    runner: Runner,
    /// What the last deed that was played again gave to `record`.
    recorded: Vec<Recorded>,
}

impl Scribe {
    /// There is none for a game that calls neither.
    pub fn new(game: &Game) -> Option<Self> {
        game.narrating().map(|narrating| Self { runner: Runner::new(&narrating), recorded: Vec::new() })
    }

    /// What the set-up writes, on its way to `after`.
    pub fn set_up(&mut self, seed: u64, after: &State) -> Scripted<Vec<Logged>> {
        if !self.runner.game().program().may_log(Hook::Setup) {
            return Ok(Vec::new());
        }
        let state = self.runner.start(seed)?;
        self.finish(state, after)
    }

    /// What a deed writes, on its way from `before` to `after`. `earlier` has the keys of the positions before.
    pub fn deed(&mut self, deed: Deed, before: &State, earlier: &[u64], after: &State) -> Scripted<Vec<Logged>> {
        let mut state = before.clone();
        self.runner.workspace.trail_mut().resume(state.ply(), earlier);
        match deed {
            Deed::Move(mv) => self.runner.apply(&mut state, mv)?,
            Deed::Timeout => self.runner.time_out(&mut state)?,
            Deed::Hidden | Deed::Resignation | Deed::FlagFall | Deed::Agreement => return Ok(Vec::new()),
        }
        self.finish(state, after)
    }

    fn finish(&mut self, mut state: State, after: &State) -> Scripted<Vec<Logged>> {
        // Looking for moves is slow in the interpreter, and is needed only if `stuck` or `verdict` has done something.
        if state != *after {
            self.runner.settle(&mut state)?;
        }
        self.runner.take_printed();
        let mut lines = self.runner.workspace.take_logged();
        // The moves that `legal` has tried belong to the next ply.
        lines.retain(|line| line.ply == state.ply());
        self.recorded = self.runner.workspace.take_recorded();
        self.recorded.retain(|entry| entry.ply == state.ply());
        if state == *after { Ok(lines) } else { Err(self.meddling(&lines)) }
    }

    fn meddling(&self, lines: &[Logged]) -> Diagnostic {
        let function = lines.first().map_or("", |line| &line.hook);
        let called = if lines.is_empty() && !self.recorded.is_empty() { "record" } else { "log" };
        let fault =
            self.runner.game().program().blame_function(function, format!("a call of `{called}` changes the game"));
        fault
            .help("what stands in its brackets may only look at the position: it must not change it, or draw at random")
    }
}

impl Contest {
    /// All that the script has given to `record` in this match.
    pub fn recorded(&self) -> Result<Vec<Recorded>, PlayError> {
        let scribe = Scribe::new(self.game()).filter(|scribe| scribe.runner.game().program().calls_record());
        let Some(mut scribe) = scribe else { return Ok(Vec::new()) };
        let mut past = self.as_of(0)?;
        if self.origin().is_none() && self.game().rules().position.is_none() {
            scribe.set_up(self.seed(), past.state())?;
        }
        let mut all = std::mem::take(&mut scribe.recorded);
        for &event in self.events() {
            let (before, earlier) = (past.state().clone(), past.runner.earlier(past.state()).to_vec());
            past.enact(event)?;
            scribe.deed(event.deed, &before, &earlier, past.state())?;
            all.append(&mut scribe.recorded);
        }
        Ok(all)
    }
}
