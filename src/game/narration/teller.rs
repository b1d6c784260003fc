//! Putting sentences into a language.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentValue};

use super::pattern::Pattern;
use super::sentence::{Sentence, Value};
use crate::ruleset::{Card, ENGLISH, Phrasebook, Translation, phrase_key, sentences};
use crate::state::Model;

static STOCK: LazyLock<Vec<Translation>> = LazyLock::new(|| {
    let files = [(ENGLISH, include_str!("en.ftl")), ("ro", include_str!("ro.ftl"))];
    let read = |(language, text): (&str, &str)| Translation::new(language, language.to_owned(), text.to_owned()).ok();
    files.into_iter().filter_map(read).collect()
});

pub struct Teller<'a> {
    model: &'a Model,
    stock: Phrasebook,
    own: Phrasebook,
}

impl<'a> Teller<'a> {
    /// English stands in for a language, or a message, that is missing.
    pub fn new(model: &'a Model, language: &str) -> Self {
        let has_stock = STOCK.iter().any(|file| file.language == language);
        Self {
            model,
            stock: Phrasebook::new(if has_stock { language } else { ENGLISH }, STOCK.iter()),
            own: Phrasebook::new(language, &model.rules.look.translations),
        }
    }

    pub fn tell(&self, sentence: &Sentence) -> String {
        let (message, values) = match sentence {
            Sentence::Written(english) => return self.text(english),
            Sentence::Stock { message, values } => (message, values),
        };
        let mut args = FluentArgs::new();
        for (gap, value) in values {
            args.set(*gap, self.fill(value));
            if let Value::Piece(kind) = value {
                args.set(format!("a-{gap}"), with_article(&self.name(&self.model.rules.kind(*kind).name.text)));
            }
        }
        self.stock.message(message, Some(&args)).unwrap_or_default()
    }

    /// A script's text, sentence by sentence.
    pub fn text(&self, english: &str) -> String {
        let translated = |sentence: &str| self.translate(sentence).unwrap_or_else(|| sentence.to_owned());
        sentences(english).map(translated).collect::<Vec<_>>().join(" ")
    }

    /// One sentence by the game's own messages: the one for these very names, or else the one for any.
    pub fn translate(&self, sentence: &str) -> Option<String> {
        if let Some(exact) = self.own.phrase(sentence) {
            return Some(exact);
        }
        let pattern = Pattern::of(self.model, sentence);
        let mut args = Phrasebook::numbers(&pattern.without_cards);
        for (index, gap) in pattern.gaps.iter().enumerate() {
            let place = pattern.gaps[..=index].iter().filter(|other| other.sort == gap.sort).count();
            let name = match gap.card {
                Some(card) => self.card_title(card),
                None if gap.sort == "cell" => gap.name.clone(),
                None => self.name(&gap.name),
            };
            args.set(format!("{}{place}", gap.sort), name);
        }
        self.own.message(&pattern.key, Some(&args))
    }

    /// What is written on a card, below its title.
    pub fn card_text(&self, card: Card) -> String {
        let kind = self.model.rules.card(card);
        self.own.message(&format!("{}-text", phrase_key(&kind.name.text)), None).unwrap_or_else(|| kind.text.clone())
    }

    pub fn card_title(&self, card: Card) -> String {
        let kind = self.model.rules.card(card);
        self.own.phrase(&kind.title).filter(|_| kind.pips.is_none()).unwrap_or_else(|| kind.title.clone())
    }

    /// One of the ruleset's names.
    pub fn name(&self, english: &str) -> String {
        self.own.phrase(english).unwrap_or_else(|| english.replace('_', " "))
    }

    fn fill(&self, value: &Value) -> FluentValue<'static> {
        let (rules, board) = (&self.model.rules, self.model.board());
        match value {
            Value::Seat(seat) => self.name(&rules.player(*seat).name.text).into(),
            Value::Piece(kind) => self.name(&rules.kind(*kind).name.text).into(),
            Value::Cell(cell) => board.name(*cell).into(),
            Value::Cells(cells) => cells.iter().map(|&cell| board.name(cell)).collect::<Vec<_>>().join(", ").into(),
            Value::Cards(cards) => {
                cards.iter().map(|&card| self.card_title(card)).collect::<Vec<_>>().join(", ").into()
            }
            Value::Number(number) => (*number).into(),
            Value::Name(name) => self.name(name).into(),
        }
    }
}

/// For the English messages alone.
fn with_article(noun: &str) -> String {
    let has_vowel_sound = noun.starts_with(['a', 'e', 'i', 'o', 'u']) && !noun.starts_with("uni");
    format!("{} {noun}", if has_vowel_sound { "an" } else { "a" })
}
