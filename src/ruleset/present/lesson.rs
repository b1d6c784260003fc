//! A game's rules for players: `about.LANGUAGE.md`, with scenarios as its worked examples.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::scenario;
use crate::ruleset::files::folder::{GAME_FILE, GameFile};
use crate::ruleset::{Diagnostic, Scenario, Sources, suggestion};

/// The language that rulesets are written in.
pub const ENGLISH: &str = "en";

/// Words in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub strong: bool,
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    Paragraph(Vec<Run>),
    Item(Vec<Run>),
    /// Written `![Caption](#scenario)`.
    Example(String, Box<Scenario>),
}

/// What there is to read about a game: a variant's page, and then its parents'.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    pub blocks: Vec<Block>,
    pub faults: Vec<Diagnostic>,
}

fn stem(origin: &GameFile) -> &str {
    if origin.path == GAME_FILE { "about" } else { origin.stem() }
}

impl Lesson {
    /// The pages beside some TOML files, the last file's first, in a language, or in English where there is none.
    pub(crate) fn read(origins: &[GameFile], language: &str) -> Self {
        let mut lesson = Self::default();
        for origin in origins.iter().rev() {
            let pages = [language, ENGLISH].map(|it| origin.beside(&format!("{}.{it}.md", stem(origin))));
            if let Some(page) = pages.into_iter().flatten().find(GameFile::exists) {
                match page.read() {
                    Ok(text) => lesson.add(&page, &text, &scenario::all_beside(origin).0),
                    Err(cause) => lesson.faults.push(Diagnostic::new(cause)),
                }
            }
        }
        lesson
    }

    /// The languages that the page beside a TOML file is written in.
    pub(crate) fn languages(origin: &GameFile) -> Vec<String> {
        let language =
            |name: String| Some(name.strip_prefix(stem(origin))?.strip_prefix('.')?.strip_suffix(".md")?.to_owned());
        origin.neighbours().into_iter().filter_map(language).collect()
    }

    /// The pages beside a TOML file, in every language.
    pub(crate) fn files(origin: &GameFile) -> Vec<GameFile> {
        let page = |language: String| origin.beside(&format!("{}.{language}.md", stem(origin))).ok();
        Self::languages(origin).into_iter().filter_map(page).collect()
    }

    fn add(&mut self, page: &GameFile, text: &str, scenarios: &[Scenario]) {
        let (mut runs, mut emphasis, mut in_item, mut target) = (Vec::<Run>::new(), 0_u32, false, String::new());
        let plain = |runs: &mut Vec<Run>| runs.drain(..).map(|it| it.text).collect::<String>();
        for (event, range) in Parser::new(text).into_offset_iter() {
            let is_break = matches!(
                event,
                Event::Start(Tag::Image { .. } | Tag::Item)
                    | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock)
            );
            if is_break && runs.iter().any(|it| !it.text.trim().is_empty()) {
                self.blocks.push(if in_item { Block::Item } else { Block::Paragraph }(runs.clone()));
            }
            if is_break {
                runs.clear();
            }
            match event {
                Event::Text(text) | Event::InlineHtml(text) => {
                    runs.push(Run { text: text.into_string(), strong: emphasis > 0 })
                }
                Event::Code(text) => runs.push(Run { text: text.into_string(), strong: true }),
                Event::SoftBreak | Event::HardBreak => runs.push(Run { text: " ".to_owned(), strong: false }),
                Event::Start(Tag::Strong | Tag::Emphasis) => emphasis += 1,
                Event::End(TagEnd::Strong | TagEnd::Emphasis) => emphasis = emphasis.saturating_sub(1),
                Event::Start(Tag::Item) => in_item = true,
                Event::End(TagEnd::Item) => in_item = false,
                Event::End(TagEnd::Heading(_)) => self.blocks.push(Block::Heading(plain(&mut runs))),
                Event::Start(Tag::Image { dest_url, .. }) => target = dest_url.trim_start_matches('#').to_owned(),
                Event::End(TagEnd::Image) => match (plain(&mut runs), scenarios.iter().find(|it| it.name == target)) {
                    (caption, Some(scenario)) => self.blocks.push(Block::Example(caption, Box::new(scenario.clone()))),
                    (_, None) => {
                        let mut sources = Sources::default();
                        sources.add(page.name(), text.to_owned());
                        let error = sources.error(range, format!("there is no scenario called `{target}` in tests/"));
                        self.faults.push(error.maybe_help(suggestion(&target, scenarios.iter().map(|it| &it.name))));
                    }
                },
                _ => {}
            }
        }
    }
}
