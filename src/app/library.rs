//! The games that can be picked, each with a position to show. They load in the background.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, channel};

use crate::game::{Game, Runner};
use crate::ruleset::{Catalog, Diagnostics, Setting};
use crate::script::Tier;
use crate::search::Blueprint;
use crate::session::Task;
use crate::state::{Chance, State};
use crate::words::Words;

/// The most moves that are played at random in a game that starts from an empty board.
const SAMPLE_PLIES: usize = 40;

/// A game, loaded only to be looked at.
#[derive(Clone)]
pub struct Sample {
    pub game: Game,
    pub state: State,
}

impl Sample {
    pub fn load(catalog: &Catalog, id: &str, settings: &[Setting]) -> Result<Self, Diagnostics> {
        let game = Game::load(catalog, id, settings, Tier::Interpreted)?;
        Blueprint::check_own(&game)?;
        let (mut runner, mut chance, rules) = (Runner::new(&game), Chance::new(2), game.rules());
        let mut state = runner.start(2)?;
        let has_heaps = rules.piles.is_some();
        if !has_heaps && rules.seats().all(|seat| game.model().piece_count(&state, seat) == 0) {
            for _ in 0..SAMPLE_PLIES.min(rules.board.geometry().area() / 2 + 1) {
                runner.play_random(&mut state, &mut chance)?;
            }
        }
        Ok(Self { game, state })
    }
}

type Loaded = Result<Sample, Diagnostics>;

pub struct Library {
    catalog: Catalog,
    /// For each game, its id and then those of its variants.
    pub families: Vec<Vec<String>>,
    samples: HashMap<String, Loaded>,
    /// The samples that are on their way.
    arrivals: Option<Receiver<(String, Loaded)>>,
    is_stale: bool,
}

impl Library {
    pub fn new(catalog: &Catalog) -> Self {
        Self { catalog: catalog.clone(), families: Vec::new(), samples: HashMap::new(), arrivals: None, is_stale: true }
    }

    /// The files have changed. What is loaded is shown until it has been loaded again.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// For a screen that shows games to call in each frame. Returns whether some are still loading.
    pub fn update(&mut self) -> bool {
        if std::mem::take(&mut self.is_stale) {
            let mut ids = self.catalog.ids();
            let same_game = |a: &String, b: &String| a.split('/').next() == b.split('/').next();
            self.families = ids.chunk_by(same_game).map(<[String]>::to_vec).collect();
            self.samples.retain(|id, _| ids.contains(id));
            ids.sort_by_key(|id| id.contains('/'));
            let ((sender, arrivals), catalog) = (channel(), self.catalog.clone());
            let load = move |id: String| sender.send((id.clone(), Sample::load(&catalog, &id, &[]))).is_ok();
            self.arrivals = Task::new(move || ids.into_iter().all(load)).ok().map(|_| arrivals);
        }
        while let Some(arrivals) = &self.arrivals {
            match arrivals.try_recv() {
                Ok((id, loaded)) => drop(self.samples.insert(id, loaded)),
                Err(std::sync::mpsc::TryRecvError::Empty) => return true,
                Err(_) => self.arrivals = None,
            }
        }
        false
    }

    pub fn get(&self, id: &str) -> Option<&Loaded> {
        self.samples.get(id)
    }

    pub fn sample(&self, id: &str) -> Option<&Sample> {
        self.get(id)?.as_ref().ok()
    }

    /// A game's name, or its id if it is not loaded.
    pub fn name(&self, id: &str, words: &Words) -> String {
        self.sample(id).map_or_else(|| id.to_owned(), |it| words.of(it.game.rules()).name())
    }

    /// A variant's name, without its parent's in front of it.
    pub fn short_name(&self, id: &str, words: &Words) -> String {
        let name = self.name(id, words);
        let parent = id.split_once('/').map(|it| self.name(it.0, words));
        let rest = parent.and_then(|parent| name.strip_prefix(&parent)?.strip_prefix([':', '/', ','])).map(str::trim);
        rest.map_or_else(|| name.clone(), crate::words::capitalised)
    }
}
