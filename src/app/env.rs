//! What every screen shares.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::Listener;
use super::coach::Coach;
use super::draw::canvas::Canvas;
use super::library::Library;
use super::sound::Audio;
use crate::host::Host;
use crate::ruleset::Catalog;
use crate::scene::Theme;
use crate::script::Tier;
use crate::session::Keeper;
use crate::state::Chance;
use crate::store::{Settings, Store, StoreError};
use crate::words::Words;

const TOAST_TIME: Duration = Duration::from_secs(4);

/// A message that stays until it is dismissed.
pub struct Notice {
    /// The name of its title's message.
    pub title: &'static str,
    pub text: String,
}

pub struct Env {
    pub catalog: Catalog,
    pub store: Store,
    pub tier: Tier,
    /// Rulesmith's binary.
    pub program: PathBuf,
    pub listener: Box<dyn Listener>,
    pub settings: Settings,
    pub themes: Vec<Theme>,
    /// The one in use, or the one being edited.
    pub theme: Rc<Theme>,
    pub words: Rc<Words>,
    pub library: Library,
    pub keeper: Keeper,
    pub coach: Coach,
    pub canvas: Canvas,
    pub audio: Audio,
    /// It goes on to serve the next game that is opened, as after a rematch.
    pub next_host: Option<Host>,
    pub notices: VecDeque<Notice>,
    /// Something is moving, so the next frame should follow at once.
    pub lively: bool,
    seed: u64,
    toast: Option<(String, Instant)>,
    reported: Vec<StoreError>,
}

impl Env {
    pub fn new(
        catalog: Catalog,
        store: Store,
        tier: Tier,
        program: PathBuf,
        seed: u64,
        listener: Box<dyn Listener>,
    ) -> Self {
        let settings = store.settings();
        let themes = Theme::shipped();
        let mut env = Self {
            library: Library::new(&catalog),
            keeper: Keeper::new(store.clone()),
            coach: Coach::default(),
            settings: settings.clone().unwrap_or_default(),
            theme: Rc::new(themes[0].clone()),
            words: Rc::new(Words::new("")),
            canvas: Canvas::new(program.clone()),
            audio: Audio::default(),
            next_host: None,
            notices: VecDeque::new(),
            lively: false,
            toast: None,
            reported: Vec::new(),
            themes,
            catalog,
            store,
            tier,
            program,
            seed,
            listener,
        };
        let faults = settings.err().into_iter().chain(env.store.leaderboard().err());
        env.report(faults);
        env.read_themes();
        env
    }

    /// The texts and the colours, apart from the rest so that both can be used at once.
    pub fn look(&self) -> (Rc<Words>, Rc<Theme>) {
        (Rc::clone(&self.words), Rc::clone(&self.theme))
    }

    pub fn read_themes(&mut self) {
        let (themes, faults) = self.store.themes();
        // A theme that is being edited by hand stays as it last was until its file is whole again.
        let kept = self.themes.iter().filter(|old| !faults.is_empty() && themes.iter().all(|it| it.name != old.name));
        self.themes = themes.iter().chain(kept).cloned().collect();
        self.report(faults);
        self.follow_settings();
    }

    pub fn follow_settings(&mut self) {
        let chosen = self.themes.iter().find(|it| it.name == self.settings.theme).or(self.themes.first());
        self.theme = chosen.cloned().map_or(Rc::clone(&self.theme), Rc::new);
        if self.words.language != self.settings.language {
            self.words = Rc::new(Words::new(&self.settings.language));
        }
    }

    pub fn keep_settings(&mut self) {
        self.follow_settings();
        self.keeper.keep_settings(self.settings.clone());
    }

    /// Tells the person of each fault, once.
    pub fn report(&mut self, faults: impl IntoIterator<Item = StoreError>) {
        let new: Vec<StoreError> = faults.into_iter().filter(|it| !self.reported.contains(it)).collect();
        if !new.is_empty() {
            let writes = new.iter().all(|it| matches!(it, StoreError::Write { .. }));
            let text = new.iter().map(StoreError::to_string).collect::<Vec<_>>().join("\n\n");
            self.notice(if writes { "fault-write" } else { "fault-file" }, text);
            self.reported.extend(new);
        }
    }

    pub fn notice(&mut self, title: &'static str, text: impl ToString) {
        let text = text.to_string();
        self.listener.note(&text);
        self.notices.push_back(Notice { title, text });
    }

    /// Shows a line for a few seconds.
    pub fn toast(&mut self, text: String) {
        self.toast = Some((text, Instant::now()));
    }

    pub fn drop_toast(&mut self) {
        self.toast = None;
    }

    pub fn current_toast(&self) -> Option<&str> {
        self.toast.as_ref().filter(|it| it.1.elapsed() < TOAST_TIME).map(|it| it.0.as_str())
    }

    /// The name that a person last had in this place, or else a plain one.
    pub fn person_name(&self, place: usize) -> String {
        let last = self.settings.names.get(place).filter(|it| !it.is_empty()).cloned();
        last.unwrap_or_else(|| self.words.fill("player-number", [("number", (place + 1).into())]))
    }

    pub fn next_seed(&mut self) -> u64 {
        let next = Chance::derive(self.seed, 1);
        std::mem::replace(&mut self.seed, next)
    }
}
