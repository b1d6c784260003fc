//! Making a [`Game`], and reading its positions. Both run some of its scripts.

use std::sync::Arc;

use super::loaded::MakeLookahead;
use super::{Game, Runner, Traits};
use super::{PlayError, scout};
use crate::network::Networks;
use crate::ruleset::{Catalog, Diagnostic, Diagnostics, Draft, Ruleset, Setting, Span};
use crate::script::{Program, Tier};
use crate::state::{BadPosition, State};

fn lookahead(program: &Program) -> Option<MakeLookahead> {
    program.facts().looks_ahead.then_some(scout::lookahead as MakeLookahead)
}

impl Game {
    /// Checks and compiles a ruleset's scripts, and runs its `validate`.
    pub fn new(rules: Ruleset, tier: Tier) -> Result<Self, Diagnostics> {
        let program = Arc::new(Program::load(rules, tier)?);
        let lookahead = lookahead(&program);
        let mut game = Self {
            traits: Traits::of(&program),
            program,
            start: None,
            networks: Arc::default(),
            lookahead,
            judge: super::planner::judge,
            ban: None,
            wanders: Arc::default(),
        };
        Runner::new(&game).validate()?;
        if let Some(position) = &game.rules().position {
            let start = game.read_position(&position.text).map_err(|error| match error {
                PlayError::Script(fault) => fault,
                refusal => game.rules().sources.error(position.span, refusal.to_string()),
            })?;
            game.start = Some(Arc::new(start));
        }
        // A set-up that cannot serve so many seats is a fault of the options, which should be heard of at once.
        if game.rules().has_seat_count {
            let seats = game.rules().players.len();
            Runner::new(&game)
                .start(0)
                .map_err(|fault| fault.help(format!("the set-up cannot serve {seats} players")))?;
        }
        if let Some(span) = game.rules().evening.swap {
            game.prepare_swap(span)?;
        }
        Ok(game)
    }

    fn prepare_swap(&self, span: Span) -> Result<(), Diagnostic> {
        let refusal = |cause: &str| self.rules().sources.error(span, format!("the swap rule needs {cause}"));
        if self.traits.secrets || !self.model().decks().is_empty() {
            return Err(refusal("a game with no secrets and no cards"));
        }
        let cells = self.find_exchange()?.ok_or_else(|| {
            refusal("two sides with the same rules, on the board as it is or turned")
                .help("try `extra_move` or `compensation` instead")
        })?;
        self.model().exchange.get_or_init(|| cells);
        Ok(())
    }

    /// The same game with its calls of `log` and `record`, if it has any. The two share their states.
    pub(super) fn narrating(&self) -> Option<Self> {
        let program = Arc::clone(self.program.narrating()?);
        Some(Self { lookahead: lookahead(&program), program, ..self.clone() })
    }

    /// Finds a game and compiles it. The error holds the faults of the TOML and of the scripts together.
    pub fn load(catalog: &Catalog, id: &str, settings: &[Setting], tier: Tier) -> Result<Self, Diagnostics> {
        Ok(Self::from_draft(catalog.draft(id, settings)?, tier)?.trained(catalog))
    }

    /// With the networks that it ships, and those in the catalog's data folder.
    #[must_use]
    pub fn trained(self, catalog: &Catalog) -> Self {
        let networks = Networks::find(catalog, self.model());
        self.with_networks(networks)
    }

    pub fn from_draft(Draft { rules, mut faults }: Draft, tier: Tier) -> Result<Self, Diagnostics> {
        if faults.is_empty() {
            return Self::new(rules, tier);
        }
        faults.extend(Program::load(rules, Tier::Interpreted).err().into_iter().flat_map(|it| it.0));
        Err(Diagnostics::distinct(faults))
    }

    /// Reads a position that was typed or painted, and lets the rules tidy it or refuse it.
    pub fn read_position(&self, text: &str) -> Result<State, PlayError> {
        let mut state = self.model().read_position(text)?;
        match Runner::new(self).tidy(&mut state) {
            Ok(()) => Ok(state),
            Err(fault) if fault.is_thrown() => Err(BadPosition(fault.message.clone()).into()),
            Err(fault) => Err(fault.into()),
        }
    }
}
