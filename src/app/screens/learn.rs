//! Learn: each game's rules, with its examples played out by the rules themselves.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Context, FontId, Rect, RichText, Ui, vec2};

use crate::app::env::Env;
use crate::app::faults::plain_sentence;
use crate::app::go::Go;
use crate::app::style::{bold, ink};
use crate::app::widgets::{focus_first, list_entry, muted, page, primary, scroll, split};
use crate::ruleset::{Block, Catalog, Run, without_source};
use crate::scene::Diagram;
use crate::session::Task;
use crate::words::{Example, Primer};

const PICTURE: f32 = 270.0;
/// A picture of cards is wider, so that their ranks can be read.
const CARD_TABLE: f32 = 360.0;

pub struct Learn {
    id: Option<String>,
    page: Option<Task<Primer>>,
    /// It was opened from a game, and shows only that game's page.
    is_in_play: bool,
}

fn load(catalog: &Catalog, id: &str, language: &str) -> Primer {
    match catalog.load(id, &[]) {
        Ok(rules) => Primer::of(catalog, &rules, language),
        Err(faults) => Primer { name: id.to_owned(), about: plain_sentence(&faults.0[0]), blocks: Vec::new() },
    }
}

impl Learn {
    pub fn new(id: Option<String>) -> Self {
        Self { id, page: None, is_in_play: false }
    }

    pub fn in_play(id: String) -> Self {
        Self { is_in_play: true, ..Self::new(Some(id)) }
    }

    pub fn forget(&mut self) {
        self.page = None;
    }

    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        let words = env.look().0;
        let id = self.id.clone().or_else(|| Some(env.library.families.first()?[0].clone()))?;
        if self.page.is_none() {
            let (catalog, id, language) = (env.catalog.clone(), id.clone(), words.language.clone());
            self.page = Task::new(move || load(&catalog, &id, &language)).ok();
        }
        let mut next = None;
        let (title, width) = if self.is_in_play { ("rules", 760.0) } else { ("learn", 1000.0) };
        let back = page(context, &words, &words.say(title), width, |ui| {
            if self.is_in_play {
                next = scroll(ui, &id, |ui| self.show_page(ui, &id, env));
            } else {
                let [mut left, mut right] = split(ui, (0.26 * ui.available_width()).max(170.0));
                next = scroll(&mut right, &id, |ui| self.show_page(ui, &id, env));
                scroll(&mut left, "games", |ui| self.show_list(ui, &id, env));
            }
        });
        next.or(back.then_some(Go::Menu))
    }

    fn show_page(&mut self, ui: &mut Ui, id: &str, env: &mut Env) -> Option<Go> {
        let (words, theme) = env.look();
        match self.page.as_mut().and_then(Task::peek) {
            Some(Primer { name, about, blocks }) => {
                ui.label(RichText::new(name).font(bold(24.0)).color(ink(theme.accent)));
                ui.label(muted(about, &theme).size(14.0));
                blocks.iter().for_each(|(block, example)| show_block(ui, block, example.as_ref(), env));
            }
            None => env.lively = true,
        }
        ui.add_space(8.0);
        if self.is_in_play {
            return ui.add(primary(words.say("play-on"), &theme)).clicked().then_some(Go::Menu);
        }
        let buttons = ui.horizontal(|ui| {
            let start = ui.add(primary(words.say("play"), &theme)).clicked().then(|| Go::Start(id.to_owned()));
            start.or(ui.button(words.say("set-up")).clicked().then(|| Go::Setup(id.to_owned())))
        });
        buttons.inner
    }

    /// Every game, and the variants of the one that is open.
    fn show_list(&mut self, ui: &mut Ui, id: &String, env: &Env) {
        let families = env.library.families.iter();
        for other in families.flat_map(|family| &family[..if family.contains(id) { family.len() } else { 1 }]) {
            let indent = if other.contains('/') { "    " } else { "" };
            let name = format!("{indent}{}", env.library.short_name(other, &env.words));
            let entry = ui.push_id(other, |ui| list_entry(ui, other == id, name)).inner;
            ui.add_space(-6.0);
            if other == id {
                focus_first(&entry);
            } else if entry.clicked() {
                *self = Self::new(Some(other.clone()));
            }
        }
    }
}

fn paragraph(runs: &[Run], env: &Env) -> LayoutJob {
    let mut job = LayoutJob::default();
    for run in runs {
        let font = if run.strong { bold(15.0) } else { FontId::proportional(15.0) };
        job.append(
            &run.text,
            0.0,
            TextFormat { line_height: Some(21.0), ..TextFormat::simple(font, ink(env.theme.text)) },
        );
    }
    job
}

fn show_block(ui: &mut Ui, block: &Block, example: Option<&Result<Example, String>>, env: &mut Env) {
    match (block, example) {
        (Block::Heading(text), _) => {
            ui.add_space(10.0);
            ui.label(RichText::new(text).font(bold(18.0)));
        }
        (Block::Paragraph(runs), _) => drop(ui.label(paragraph(runs, env))),
        (Block::Item(runs), _) => drop(ui.horizontal_top(|ui| {
            ui.label(" •");
            ui.add(egui::Label::new(paragraph(runs, env)).wrap())
        })),
        (Block::Example(caption, _), Some(Ok(example))) => {
            show_example(ui, example, env);
            ui.label(muted(caption, &env.theme));
        }
        (Block::Example(..), fault) => {
            fault
                .into_iter()
                .filter_map(|it| it.as_ref().err())
                .for_each(|text| drop(ui.colored_label(ink(env.theme.warning()), without_source(text))));
        }
    }
}

fn show_example(ui: &mut Ui, example: &Example, env: &mut Env) {
    const ARROW: f32 = 40.0;
    let (model, theme) = (example.game.model(), &env.theme);
    let widest = if model.rules.has_board { PICTURE } else { CARD_TABLE };
    let width = ((ui.available_width() - ARROW) / 2.0).min(widest);
    let size = vec2(width, Diagram::height(model, width).min(PICTURE));
    let (_, strip) = ui.allocate_space(vec2(ui.available_width(), size.y));
    let first = Rect::from_min_size(strip.min, size);
    example.before().show(ui, first, theme, &mut env.canvas);
    if let Some(after) = example.after() {
        let middle = first.right_center() + vec2(ARROW / 2.0, 0.0);
        ui.painter().text(middle, Align2::CENTER_CENTER, "→", bold(24.0), ink(theme.muted));
        after.show(ui, first.translate(vec2(width + ARROW, 0.0)), theme, &mut env.canvas);
    }
}
