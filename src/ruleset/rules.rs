//! A whole ruleset: what it declares, how it is presented, and the files that it came from.

use std::ops::Deref;

use super::files::folder::{GAME_FILE, GameFile};
use super::present::scenario;
use super::{
    Addition, Bundle, Declarations, Diagnostic, Domain, Lesson, Look, Positions, Scenario, Span, Stat, phrase_key,
    sentences,
};

/// A game's files, with its variants merged in and its options set.
#[derive(Debug)]
pub struct Ruleset {
    /// The id or path that it was loaded by.
    pub id: String,
    pub name: String,
    /// A line or two on how the game is played.
    pub about: String,
    /// What sort of game it is, in lower case. It may be empty.
    pub kind: String,
    pub credit: String,
    pub declared: Declarations,
    pub positions: Positions,
    pub look: Look,
    /// The scripts among the sources, the base game's first.
    pub scripts: Vec<usize>,
    /// The parts of those that only show the game. Linking the scripts finds them.
    pub(crate) display_code: Vec<Span>,
    /// The names that it has gained since its first format.
    pub additions: Vec<Addition>,
    /// A copy of every file that it was read from.
    pub bundle: Bundle,
    /// Its TOML files, the base game's first.
    pub(super) origins: Vec<GameFile>,
}

impl Deref for Ruleset {
    type Target = Declarations;

    fn deref(&self) -> &Declarations {
        &self.declared
    }
}

impl Ruleset {
    /// The folders on disk that its files are in.
    pub fn folders(&self) -> impl Iterator<Item = &std::path::Path> {
        self.origins.iter().filter_map(|it| it.folder.on_disk())
    }

    /// Its pages in a language, or in English where there is none.
    pub fn lesson(&self, language: &str) -> Lesson {
        Lesson::read(&self.origins, language)
    }

    /// The languages that its own page is written in.
    pub fn lesson_languages(&self) -> Vec<String> {
        self.origins.last().map(Lesson::languages).unwrap_or_default()
    }

    /// Its scenarios, and the faults in their files. A game's include those of its variants.
    pub fn scenarios(&self) -> (Vec<Scenario>, Vec<Diagnostic>) {
        let Some(own) = self.origins.last() else {
            return Default::default();
        };
        let (mut scenarios, faults) = scenario::all_beside(own);
        scenarios.retain(|it| own.path == GAME_FILE || it.subject == *own);
        (scenarios, faults)
    }

    /// Whether no piece or card but those of the standard deck has a stat.
    fn is_only_standard(&self, stat: &Stat) -> bool {
        let mut own_cards = self.cards.iter().zip(&stat.cards).filter(|(card, _)| card.pips.is_none());
        stat.pieces.iter().all(Option::is_none) && own_cards.all(|(_, value)| value.is_none())
    }

    /// The name of the message for each of the TOML's texts that players see, with its English.
    pub fn messages(&self) -> Vec<(String, String)> {
        let fixed = [("name", &self.name), ("about", &self.about), ("credit", &self.credit)];
        let mut all: Vec<(String, String)> = fixed.map(|(key, text)| (key.to_owned(), text.clone())).into();
        all.extend(self.options.iter().map(|it| (format!("{}-help", phrase_key(&it.name)), it.help.clone())));
        all.extend(
            self.look.agent_help.iter().map(|(name, help)| (format!("{}-help", phrase_key(name)), help.clone())),
        );
        let mut phrases: Vec<&String> = self.players.iter().map(|it| &it.name.text).collect();
        phrases.extend(self.kinds.iter().map(|it| &it.name.text));
        phrases.extend(self.reserves.iter().map(|it| &it.name.text).chain([&self.kind]));
        phrases.extend(self.cards.iter().filter(|card| card.pips.is_none()).map(|card| &card.title));
        phrases.extend(self.card_zones.iter().map(|zone| &zone.name.text));
        phrases.extend(self.teams.iter().map(|team| &team.name.text));
        let shown_stats = self.stats.iter().filter(|stat| !self.is_only_standard(stat));
        phrases.extend(shown_stats.map(|stat| &stat.name.text));
        phrases.extend(self.patterns.iter().map(|(name, _)| &name.text));
        all.extend(self.cards.iter().map(|card| (format!("{}-text", phrase_key(&card.name.text)), card.text.clone())));
        for option in &self.options {
            phrases.push(&option.name);
            if let Domain::Choice(choices) = &option.domain {
                phrases.extend(choices);
            }
        }
        phrases.extend(self.look.meters.iter().map(|it| &it.label));
        phrases.extend(self.look.panels.iter().flat_map(|panel| [&panel.title, &panel.player_title]));
        phrases.extend(self.look.trays.iter().map(|tray| &tray.label));
        phrases.extend(self.actions.iter().flat_map(|action| action.parameters.values()));
        phrases.extend(self.actions.iter().filter_map(|it| it.random_button.as_ref()));
        let cycle =
            self.look.real_time.iter().flat_map(|it| sentences(&it.cycle_message).chain([&*it.unit, &*it.action.text]));
        all.extend(
            phrases.into_iter().map(String::as_str).chain(cycle).map(|it| (phrase_key(it), it.replace('_', " "))),
        );
        all.retain(|it| !it.1.is_empty() && !it.0.is_empty());
        all
    }
}
