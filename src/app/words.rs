//! The interface's texts and the games', in the person's language.

use fluent_bundle::{FluentArgs, FluentValue};

use crate::game::Teller;
use crate::ruleset::{ENGLISH, GameOption, Phrasebook, Ruleset, Seat, Translation, phrase_key};
use crate::state::{Deed, Ending, Model, Move, Outcome, PanelView, Parameter};

/// Each language's code, its own name for itself, and its messages.
pub const LANGUAGES: [(&str, &str, &str); 2] =
    [(ENGLISH, "English", include_str!("locales/en.ftl")), ("ro", "Română", include_str!("locales/ro.ftl"))];

pub struct Words {
    pub language: String,
    book: Phrasebook,
}

/// A text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Words {
    /// English stands in for a language, or a message, that is missing.
    pub fn new(language: &str) -> Self {
        let wanted = LANGUAGES.iter().filter(|it| it.0 == ENGLISH || it.0 == language);
        let files: Vec<_> =
            wanted.filter_map(|it| Translation::new(language, it.0.to_owned(), it.2.to_owned()).ok()).collect();
        Self { language: language.to_owned(), book: Phrasebook::new(language, &files) }
    }

    pub fn say(&self, key: &str) -> String {
        self.fill(key, [])
    }

    pub fn fill<const N: usize>(&self, key: &str, values: [(&str, FluentValue<'_>); N]) -> String {
        self.book.message(key, Some(&FluentArgs::from_iter(values))).unwrap_or_else(|| key.to_owned())
    }

    /// A name that the engine gives in English, such as a level's or a theme's.
    pub fn term(&self, english: &str) -> String {
        self.book.message(&format!("term-{}", phrase_key(english)), None).unwrap_or_else(|| english.replace('_', " "))
    }

    pub fn of<'a>(&'a self, rules: &'a Ruleset) -> GameWords<'a> {
        GameWords { words: self, rules, book: Phrasebook::new(&self.language, &rules.look.translations) }
    }
}

/// The texts of one game.
pub struct GameWords<'a> {
    words: &'a Words,
    rules: &'a Ruleset,
    book: Phrasebook,
}

impl GameWords<'_> {
    fn own(&self, key: &str, english: &str) -> String {
        let own = self.rules.look.translations.iter().filter(|it| !it.inherited);
        Phrasebook::new(&self.words.language, own).message(key, None).unwrap_or_else(|| english.to_owned())
    }

    pub fn name(&self) -> String {
        self.own("name", &self.rules.name)
    }

    pub fn about(&self) -> String {
        self.own("about", &self.rules.about)
    }

    pub fn credit(&self) -> String {
        self.book.message("credit", None).unwrap_or_else(|| self.rules.credit.clone())
    }

    pub fn help(&self, option: &GameOption) -> String {
        self.book.message(&format!("{}-help", phrase_key(&option.name)), None).unwrap_or_else(|| option.help.clone())
    }

    pub fn phrase(&self, english: &str) -> String {
        self.book.phrase(english).unwrap_or_else(|| self.words.term(english))
    }

    /// A phrase that stands alone.
    pub fn label(&self, english: &str) -> String {
        capitalised(&self.phrase(english))
    }

    /// What a script has written.
    pub fn text(&self, model: &Model, english: &str) -> String {
        if english.is_empty() { String::new() } else { Teller::new(model, &self.words.language).text(english) }
    }

    pub fn seat(&self, seat: Seat) -> String {
        let name = &self.rules.player(seat).name.text;
        self.book.phrase(name).map_or_else(|| name.clone(), |it| capitalised(&it))
    }

    pub fn panel(&self, panel: &PanelView<'_>, side: Seat) -> String {
        let opponent = Seat::from_index(side.number() % self.rules.players.len());
        let pattern = self.book.phrase(panel.title_pattern()).unwrap_or_else(|| panel.title_pattern().to_owned());
        pattern.replace("{me}", &self.seat(side)).replace("{opponent}", &self.seat(opponent))
    }

    /// A move in words, for a button: its action, and its parameter if it has one.
    pub fn move_title(&self, model: &Model, mv: Move) -> String {
        let action = || self.label(&model.actions[mv.action()].name);
        match mv.parameter() {
            Some(Parameter::Kind(kind)) if mv.to().is_some() => self.label(&self.rules.kind(kind).name.text),
            Some(Parameter::Kind(kind)) => format!("{}: {}", action(), self.phrase(&self.rules.kind(kind).name.text)),
            Some(parameter) => format!("{} ({})", action(), model.parameter_name(parameter)),
            None => action(),
        }
    }

    /// An entry of a move list.
    pub fn deed(&self, model: &Model, deed: Deed) -> String {
        match deed {
            Deed::Move(mv) if mv.to().is_none() => self.move_title(model, mv),
            Deed::Move(mv) => model.move_name(mv),
            Deed::Hidden => self.words.say("deed-secret"),
            Deed::Timeout => self.words.say("deed-timeout"),
            Deed::Resignation => self.words.say("deed-resignation"),
        }
    }

    /// The result and its reason. `name` says what to call a winner.
    pub fn outcome(&self, model: &Model, outcome: Outcome, name: impl Fn(Seat) -> String) -> (String, String) {
        let winners: Vec<String> = self.rules.seats().filter(|&it| outcome.winners().contains(it)).map(name).collect();
        let result = match outcome.ending {
            Ending::Drawn => self.words.say("result-draw"),
            Ending::CutOff => self.words.say("result-cut-off"),
            Ending::Won(_) if winners.is_empty() => self.words.say("result-lost"),
            Ending::Won(_) => {
                self.words.fill("result-won", [("count", winners.len().into()), ("names", winners.join(", ").into())])
            }
        };
        let result = match outcome.score {
            Some(score) => {
                let points = score.to_string().replace('.', &self.words.say("decimal-mark"));
                self.words.fill("result-score", [("result", result.into()), ("score", points.into())])
            }
            None => result,
        };
        (result, self.label(model.texts.get(outcome.reason)))
    }
}
