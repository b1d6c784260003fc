//! What is made once for a set of rules, off the game's thread: its art, and its lesson in each language.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::json;

use super::lessons;
use super::protocol::{Letter, Topic};
use crate::game::{Game, Runner};
use crate::ruleset::Catalog;
use crate::scene::Theme;
use crate::scene::media::Helper;
use crate::scene::svg::Gallery;
use crate::session::Task;
use crate::words::{LANGUAGES, Words};

/// The page's own texts, by the names of their messages.
const PAGE_TEXTS: [&str; 29] = [
    "accept-draw",
    "ask-resign",
    "ask-resign-text",
    "cancel",
    "clock-left",
    "clock-total",
    "clock-turn",
    "close",
    "decline",
    "flip",
    "language",
    "offer-draw",
    "page-connecting",
    "page-moves",
    "page-note",
    "page-note-on",
    "page-note-text",
    "page-play",
    "page-reconnect",
    "page-send",
    "page-speed",
    "page-which",
    "pause",
    "rematch",
    "resign",
    "rules",
    "run",
    "undo",
    "your-name",
];

pub struct Art {
    pub gallery: Gallery,
    pub letter: Letter,
}

pub struct Studio {
    pub game: Game,
    /// For previews, which never touch the game itself.
    pub runner: Runner,
    pub theme: Theme,
    /// There is none until it has been drawn.
    pub art: Option<Art>,
    drawing: Option<Task<Art>>,
    lessons: HashMap<String, Task<Letter>>,
    /// Rulesmith's binary.
    program: PathBuf,
}

impl Studio {
    pub fn new(game: &Game, theme: &Theme, program: PathBuf) -> Self {
        let (own_game, own_theme, mut helper) = (game.clone(), theme.clone(), Helper::new(&program));
        let draw = move || {
            let gallery = Gallery::whole(own_game.model(), &own_theme, &mut helper);
            Art { letter: Letter::new(Topic::Art, &gallery.definitions), gallery }
        };
        Self {
            game: game.clone(),
            runner: Runner::new(game),
            theme: theme.clone(),
            art: None,
            drawing: Task::new(draw).ok(),
            lessons: HashMap::new(),
            program,
        }
    }

    /// Returns whether the art is ready.
    pub fn catch_up(&mut self) -> bool {
        self.art = self.art.take().or_else(|| self.drawing.as_mut()?.take());
        self.art.is_some()
    }

    /// The first call for a language begins to make it.
    pub fn lesson(&mut self, catalog: &Catalog, language: &str) -> Option<Letter> {
        if !self.lessons.contains_key(language) {
            let (catalog, game, theme, own) =
                (catalog.clone(), self.game.clone(), self.theme.clone(), language.to_owned());
            let mut helper = Helper::new(&self.program);
            let task = Task::new(move || lessons::letter(&catalog, game.rules(), &own, &theme, &mut helper));
            self.lessons.insert(language.to_owned(), task.ok()?);
        }
        self.lessons.get_mut(language)?.peek().cloned()
    }

    /// A lesson's file has been edited, which changes no rule.
    pub fn forget_lessons(&mut self) {
        self.lessons.clear();
    }

    pub fn words_letter(&self, words: &Words) -> Letter {
        let texts: serde_json::Map<_, _> =
            PAGE_TEXTS.iter().map(|&key| (key.to_owned(), words.say(key).into())).collect();
        let languages: Vec<_> = LANGUAGES.iter().map(|(code, name, _)| json!({ "code": code, "name": name })).collect();
        let (theme, tray) = (&self.theme, self.theme.game_cell(self.game.rules()).unwrap_or(self.theme.cell));
        let colors = json!({
            "background": theme.background, "panel": theme.panel, "control": theme.control, "text": theme.text,
            "muted": theme.muted, "accent": theme.accent, "warning": theme.warning(), "tray": tray,
            "on-accent": crate::scene::contrast(theme.accent),
        });
        Letter::new(
            Topic::Words,
            &json!({ "language": words.language, "languages": languages, "texts": texts, "colors": colors }),
        )
    }
}
