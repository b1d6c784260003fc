//! The interface's texts and the games', in the person's language.

use std::time::Duration;

use fluent_bundle::{FluentArgs, FluentValue};

use crate::game::Teller;
use crate::ruleset::{Card, ENGLISH, GameOption, Phrasebook, Ruleset, Seat, Translation, phrase_key};
use crate::search::{HUMAN, LEVELS, TRAINED};
use crate::state::{Deed, Ending, Model, Move, Outcome, PanelView, Parameter};
use crate::store::{GUEST, Participant};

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

    /// How long ago something was.
    pub fn age(&self, age: Duration) -> String {
        match age.as_secs() / 60 {
            minutes @ 0..60 => self.fill("minutes-ago", [("count", minutes.into())]),
            minutes @ 60..1440 => self.fill("hours-ago", [("count", (minutes / 60).into())]),
            minutes => self.fill("days-ago", [("count", (minutes / 1440).into())]),
        }
    }

    /// A person's name, or the computer with its level.
    pub fn participant(&self, participant: &Participant) -> String {
        match participant.agent.split(':').next().unwrap_or_default() {
            HUMAN if participant.name.is_empty() => self.say("person"),
            GUEST if participant.name.is_empty() => self.say("guest"),
            HUMAN | GUEST => participant.name.clone(),
            level => self.fill("computer-at", [("level", self.term(level).into())]),
        }
    }

    pub fn of<'a>(&'a self, rules: &'a Ruleset) -> GameWords<'a> {
        GameWords { words: self, rules, book: Phrasebook::new(&self.language, &rules.look.translations) }
    }
}

/// The texts of one game.
pub struct GameWords<'a> {
    pub(super) words: &'a Words,
    pub(super) rules: &'a Ruleset,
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

    /// A line on what to expect of an agent.
    pub fn agent_help(&self, name: &str) -> String {
        const LEVEL_HELP: [&str; LEVELS.len()] = ["help-easy", "help-medium", "help-hard", "help-expert"];
        if let Some(english) = self.rules.look.agent_help.get(name) {
            return self.book.message(&format!("{}-help", phrase_key(name)), None).unwrap_or_else(|| english.clone());
        }
        self.words.say(match LEVELS.iter().position(|&level| level == name) {
            Some(level) => LEVEL_HELP[level],
            None if name == TRAINED => "help-trained",
            None => "help-own-agent",
        })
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

    pub fn card(&self, card: Card) -> String {
        let kind = self.rules.card(card);
        self.book.phrase(&kind.title).filter(|_| kind.pips.is_none()).unwrap_or_else(|| kind.title.clone())
    }

    /// An option, or a stat such as `archer.attack`.
    pub fn option(&self, name: &str) -> String {
        let card = |bearer: &str| self.rules.parse_card(bearer).map(|card| self.card(card));
        match name.split_once('.') {
            Some((bearer, stat)) => {
                format!("{}: {}", card(bearer).unwrap_or_else(|| self.label(bearer)), self.phrase(stat))
            }
            None => self.label(name),
        }
    }

    pub fn panel(&self, panel: &PanelView<'_>, side: Seat, is_player: bool) -> String {
        let english = panel.title_pattern(is_player);
        let opponent = Seat::from_index(side.number() % self.rules.players.len());
        let pattern = self.book.phrase(english).unwrap_or_else(|| english.to_owned());
        pattern.replace("{me}", &self.seat(side)).replace("{opponent}", &self.seat(opponent))
    }

    /// What to call a move's parameters, if it has any.
    pub fn parameter(&self, model: &Model, mv: Move) -> Option<String> {
        let names: Vec<String> = mv.parameters().map(|parameter| self.one_parameter(model, mv, parameter)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    fn one_parameter(&self, model: &Model, mv: Move, parameter: Parameter) -> String {
        let written = model.parameter_name(parameter);
        let own = model.notes_on(mv.action()).and_then(|notes| notes.parameters.get(&written));
        match (own, parameter) {
            (Some(own), _) => self.phrase(own),
            (None, Parameter::Kind(kind)) => self.phrase(&self.rules.kind(kind).name.text),
            (None, Parameter::Card(card)) => self.card(card),
            (None, Parameter::Seat(seat)) => self.seat(seat),
            (None, Parameter::Number(_)) => written,
            (None, Parameter::Direction(_)) => written.to_uppercase(),
            (None, Parameter::Text(_)) => self.phrase(&written),
        }
    }

    /// A move in words, for a button: its action, and its parameter if it has one.
    pub fn move_title(&self, model: &Model, mv: Move) -> String {
        let action = || self.label(&model.actions[mv.action()].name);
        match self.parameter(model, mv) {
            Some(piece) if matches!(mv.parameter(), Some(Parameter::Kind(_))) && mv.to().is_some() => {
                capitalised(&piece)
            }
            Some(parameter) => format!("{}: {parameter}", action()),
            None => action(),
        }
    }

    /// An entry of a move list. `label` is what the ruleset calls it.
    pub fn deed(&self, model: &Model, deed: Deed, label: Option<&str>) -> String {
        match deed {
            _ if let Some(label) = label => self.text(model, label),
            Deed::Move(mv)
                if let Some(card) = mv.card().filter(|_| mv.to().is_none() && mv.second_parameter().is_none()) =>
            {
                self.card(card)
            }
            Deed::Move(mv) if mv.to().is_none() => self.move_title(model, mv),
            Deed::Move(mv) => model.move_name(mv),
            Deed::Hidden => self.words.say("deed-secret"),
            Deed::Agreement => self.words.say("deed-agreement"),
            Deed::Timeout | Deed::FlagFall => self.words.say("deed-timeout"),
            Deed::Resignation => self.words.say("deed-resignation"),
        }
    }

    /// The result, and its reason with the score. `name` says what to call a winner.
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
        let english = model.texts.get(outcome.reason);
        let reason = Teller::new(model, &self.words.language).translate(english);
        let reason = reason.map_or_else(|| self.label(english), |reason| capitalised(&reason));
        let Some(score) = outcome.score else { return (result, reason) };
        let points = score.to_string().replace('.', &self.words.say("decimal-mark"));
        let margin = self.words.fill("result-score", [("score", points.into())]);
        (result, if reason.is_empty() { capitalised(&margin) } else { format!("{reason}, {margin}") })
    }
}
