//! A game's pages for players, and its translations.

use indexmap::{IndexMap, IndexSet};

use super::Report;
use crate::game::Game;
use crate::ruleset::{Diagnostic, Phrasebook, Severity, phrase_key};
use crate::search::LEVELS;

pub(super) fn check(game: &Game, report: &mut Report) {
    let rules = game.rules();
    // A file of scenarios that cannot be read would make every example seem to be missing.
    for language in rules.lesson_languages().into_iter().filter(|_| rules.scenarios().1.is_empty()) {
        rules.lesson(&language).faults.into_iter().for_each(|fault| report.add_once(fault));
    }
    let agents = rules.agents.iter().map(|it| it.name.text.as_str()).filter(|it| !LEVELS.contains(it));
    let phrases = game.program().reasons().chain(agents).map(|it| (phrase_key(it), it.to_owned()));
    let phrases = phrases.chain(report.phrases.clone()).filter(|it| !it.0.is_empty());
    let messages: IndexMap<String, String> = rules.messages().into_iter().chain(phrases).collect();
    let translations = &rules.look.translations;
    // A variant that is written in English alone has not set out to be translated.
    for language in translations.iter().filter(|it| !it.inherited).map(|it| &it.language).collect::<IndexSet<_>>() {
        let book = Phrasebook::new(language, translations);
        let has = |key: &str| book.message(key, None).is_some();
        let missing = messages.iter().filter(|(key, english)| !has(key) && !has(&phrase_key(english)));
        let lines: Vec<String> = missing.map(|(key, english)| format!("{key} = {english}")).collect();
        if let Some(last) = translations.iter().rfind(|it| it.language == *language).filter(|_| !lines.is_empty()) {
            let finding =
                Diagnostic::new(format!("{} lacks {} message(s), which stay in English", last.file, lines.len()));
            report.findings.push(
                finding.help(format!("add these, translated:\n{}", lines.join("\n"))).severity(Severity::Warning),
            );
        }
    }
}
