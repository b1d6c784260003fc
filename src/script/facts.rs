//! What a ruleset's scripts can do at all, which tells agents and the solver how to treat the game.
//!
//! A wrong "cannot" would let them prove false results, so every doubt counts as "can". For compiled code the
//! checker knows each effect. Interpreted code may call whatever it can name, by any route.

use std::collections::HashSet;

use super::host::{self, Effect, Effects};
use super::parse::ConstantDeclaration;
use super::syntax::{Functions, Mentions, written_name};

#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    /// Moves may draw at random; a random set-up does not count.
    pub chance: bool,
    /// The scripts show that they do. Otherwise `chance` is a precaution, against code that builds the name of
    /// the function that it calls.
    pub shows_chance: bool,
    /// The set-up may draw at random.
    pub random_setup: bool,
    pub reads_ply: bool,
    /// Some function may call `has_move`.
    pub looks_ahead: bool,
    /// Some function may call `give_turn`.
    pub gives_turn: bool,
    /// Some rule may ask how often a position has stood before.
    pub repetitions: bool,
    /// All that can come of asking is a draw.
    pub repetition_draws: bool,
}

/// What checking one function that the engine calls has shown.
#[derive(Clone, Copy)]
pub(super) struct Conduct {
    pub function: usize,
    pub allowed: Effects,
    pub found: Effects,
    pub is_foreign: bool,
}

/// Every name that some code can get hold of, as a call, a value or a text.
#[derive(Default)]
struct Reach<'a> {
    names: HashSet<&'a str>,
    builds_names: bool,
}

impl Reach<'_> {
    fn may_call(&self, name: &str) -> bool {
        self.builds_names || self.names.contains(name)
    }
}

pub(super) struct Scripts<'a> {
    pub functions: &'a Functions,
    pub constants: &'a [ConstantDeclaration],
}

impl<'a> Scripts<'a> {
    /// The facts of a game in which `moving` are all that a move can run, and `others` all else that a search can.
    pub fn facts(&self, moving: &[Conduct], setup: Option<Conduct>, others: &[Conduct]) -> Facts {
        let searched: Vec<(Conduct, Reach<'_>)> = moving.iter().chain(others).map(|&it| (it, self.reach(it))).collect();
        let asking: Vec<_> = searched.iter().filter(|(_, reach)| reach.may_call("repetitions")).collect();
        let only_draws = |conduct: &Conduct, reach: &Reach<'_>| {
            let writes =
                conduct.allowed.allow(Effect::Write) && (conduct.is_foreign || conduct.found.allow(Effect::Write));
            conduct.allowed.allow(Effect::End) && !writes && !reach.may_call("win") && !reach.may_call("lose")
        };
        Facts {
            chance: moving.iter().any(|&it| self.may_draw(it)),
            shows_chance: moving.iter().any(|&it| self.draws(it)),
            random_setup: setup.is_some_and(|it| self.may_draw(it)),
            reads_ply: searched.iter().any(|(_, reach)| reach.may_call("ply")),
            looks_ahead: self.all().any(|it| {
                let names_it = |name: &String| written_name(name) == "has_move";
                it.builds_function_names || it.calls.iter().chain(&it.names).chain(&it.texts).any(names_it)
            }),
            gives_turn: self.may_call_engine(host::GIVE_TURN),
            // A display may ask too, and then needs the keys to have been kept.
            repetitions: !asking.is_empty() || self.all().any(|it| it.calls.contains("repetitions")),
            repetition_draws: !asking.is_empty() && asking.iter().all(|(conduct, reach)| only_draws(conduct, reach)),
        }
    }

    /// Whether any code names one of the engine's functions, and not a script's own of that name.
    pub fn may_call_engine(&self, function: &str) -> bool {
        let is_it = |name: &String| written_name(name) == function && self.functions.named(name).is_empty();
        self.all().any(|mentions| mentions.calls.iter().chain(&mentions.texts).any(is_it))
    }

    fn draws(&self, conduct: Conduct) -> bool {
        let reach = self.reach(conduct);
        let is_hidden = conduct.is_foreign && host::drawing_names().any(|name| reach.names.contains(name));
        conduct.allowed.allow(Effect::Draw) && (conduct.found.allow(Effect::Draw) || is_hidden)
    }

    fn may_draw(&self, conduct: Conduct) -> bool {
        self.draws(conduct) || (conduct.allowed.allow(Effect::Draw) && self.reach(conduct).builds_names)
    }

    fn all(&self) -> impl Iterator<Item = &'a Mentions> {
        let own = self.functions.list.iter().filter(|it| !it.in_prelude);
        own.map(|it| &it.mentions).chain(self.constants.iter().map(|it| &it.mentions))
    }

    /// Compiled code reaches only what it calls. In interpreted code, a name or a text may be a function too.
    fn reach(&self, conduct: Conduct) -> Reach<'a> {
        let (mut reach, mut seen) = (Reach::default(), HashSet::new());
        let mut pending = vec![&self.functions.list[conduct.function].mentions];
        while let Some(mentions) = pending.pop() {
            reach.builds_names |= conduct.is_foreign && mentions.builds_function_names;
            let values = mentions.names.iter().chain(&mentions.texts).filter(|_| conduct.is_foreign);
            for name in mentions.calls.iter().chain(values).filter(|&name| seen.insert(name)) {
                reach.names.insert(written_name(name));
                pending.extend(self.functions.named(name).iter().map(|&it| &self.functions.list[it].mentions));
                pending.extend(self.constants.iter().filter(|it| it.name.text == *name).map(|it| &it.mentions));
            }
        }
        reach
    }
}
