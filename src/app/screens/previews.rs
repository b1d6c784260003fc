//! The position that each save has come to. They are replayed one at a time, in the background.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::app::env::Env;
use crate::game::Game;
use crate::ruleset::{Catalog, Seat};
use crate::script::Tier;
use crate::search::HUMAN;
use crate::session::{Sight, Task};
use crate::state::State;
use crate::store::GUEST;
use crate::store::{Save, Shelved};

pub struct Preview {
    pub game: Game,
    /// Without the secrets of a game that can go on.
    pub state: State,
    /// The seat whose side of the table it is seen from.
    pub side: Seat,
}

fn replay(save: &Save, catalog: &Catalog, tier: Tier) -> Option<Preview> {
    let (game, _) = save.open(catalog, tier).ok()?;
    let contest = save.start().begin(&game, save.seed).ok()?;
    let chairs = game.rules().moving_seats().zip(&save.players);
    let people: Vec<Seat> = chairs.filter(|(_, player)| player.agent == HUMAN).map(|(seat, _)| seat).collect();
    let has_guests = save.players.iter().any(|player| player.agent == GUEST);
    let state = match Sight::for_people(&contest, &people) {
        Sight::Whole if has_guests && !contest.state().is_over() => contest.view(None).seen().clone(),
        Sight::Whole => contest.state().clone(),
        Sight::Seat(seat) => contest.view(Some(seat)).seen().clone(),
        Sight::Spectator => contest.view(None).seen().clone(),
    };
    Some(Preview { side: people.first().copied().unwrap_or(Seat::FIRST), game, state })
}

#[derive(Default)]
pub struct Previews {
    /// A save that cannot be replayed has none. Opening it says why.
    done: HashMap<PathBuf, Option<Preview>>,
    coming: Option<(PathBuf, Task<Option<Preview>>)>,
}

impl Previews {
    /// Asks for one that is in sight.
    pub fn get(&mut self, shelved: &Shelved, env: &mut Env) -> Option<&Preview> {
        if let Some(preview) = self.coming.as_mut().and_then(|(_, task)| task.take()) {
            self.done.extend(self.coming.take().map(|(path, _)| (path, preview)));
        }
        if !self.done.contains_key(&shelved.path) && self.coming.is_none() {
            let (save, catalog, tier) = (shelved.save.clone(), env.catalog.clone(), env.tier);
            self.coming =
                Task::new(move || replay(&save, &catalog, tier)).ok().map(|task| (shelved.path.clone(), task));
        }
        env.lively |= self.coming.is_some();
        self.done.get(&shelved.path)?.as_ref()
    }
}
