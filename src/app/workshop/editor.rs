//! A game's files in a small editor, which checks them as they are typed.

use std::time::{Duration, Instant};

use egui::{Frame, Key, RichText, Ui};

use super::code_view::CodeView;
use super::document::Document;
use crate::app::env::Env;
use crate::app::style::{bold, ink};
use crate::app::widgets::{list_entry, muted, pressed_with_command, primary, scroll, warning};
use crate::game::Game;
use crate::ruleset::{Catalog, Diagnostic, Location, Unsaved};
use crate::script::Tier;
use crate::search::Blueprint;
use crate::session::Task;

/// How long the typing must pause before the files are checked.
const PAUSE: Duration = Duration::from_millis(350);

pub struct Editor {
    id: String,
    documents: Vec<Document>,
    /// The index of the one that is open.
    current: usize,
    /// Errors, or else warnings. There are none before the first check.
    faults: Option<Vec<Diagnostic>>,
    checking: Option<Task<Vec<Diagnostic>>>,
    /// When the texts last changed, if that is since the last check began.
    changed_at: Option<Instant>,
    jump: Option<Location>,
    /// The person's own editor, which may fail to start.
    opening: Option<Task<std::io::Result<()>>>,
}

fn check(catalog: &Catalog, id: &str, unsaved: Unsaved) -> Vec<Diagnostic> {
    let loaded = catalog.draft_edited(id, unsaved).and_then(|draft| Game::from_draft(draft, Tier::Interpreted));
    match loaded.and_then(|game| Ok(Blueprint::check_own(&game).map(|()| game)?)) {
        Ok(game) => game.program().warnings().to_vec(),
        Err(faults) => faults.0,
    }
}

impl Editor {
    pub fn new(id: &str, catalog: &Catalog) -> Self {
        Self {
            id: id.to_owned(),
            documents: catalog.rule_files(id).into_iter().map(Document::new).collect(),
            current: 0,
            faults: None,
            checking: None,
            changed_at: Some(Instant::now()),
            jump: None,
            opening: None,
        }
    }

    pub fn has_unsaved(&self) -> bool {
        self.documents.iter().any(Document::is_unsaved)
    }

    /// A file that is gone stays open for as long as it has changes.
    pub fn follow_disk(&mut self, catalog: &Catalog) {
        let files = catalog.rule_files(&self.id);
        self.documents
            .retain(|document| document.is_unsaved() || files.iter().any(|file| file.name == document.file.name));
        for file in files {
            match self.documents.iter_mut().find(|document| document.file.name == file.name) {
                Some(document) => document.follow(file),
                None => self.documents.push(Document::new(file)),
            }
        }
        self.changed_at = Some(Instant::now());
    }

    /// Returns whether all is saved. Otherwise the file that is not has been opened.
    pub fn save_all(&mut self, env: &mut Env) -> bool {
        for document in &mut self.documents {
            if let Err(fault) = document.save() {
                env.notice("fault-write", fault);
            }
        }
        let unsaved = self.documents.iter().position(Document::is_unsaved);
        self.current = unsaved.unwrap_or(self.current);
        unsaved.is_none()
    }

    pub fn drop_changes(&mut self) {
        self.documents.iter_mut().for_each(Document::drop_changes);
    }

    /// For a window that is closed with no chance to ask.
    pub fn rescue_unsaved(&self, env: &mut Env) {
        for copy in self.documents.iter().filter(|document| document.is_unsaved()).filter_map(Document::write_copy) {
            let line = copy.map_or_else(
                |fault| fault.to_string(),
                |path| format!("Unsaved changes are kept as {}", path.display()),
            );
            env.listener.note(&line);
        }
    }

    fn follow_tasks(&mut self, env: &mut Env) {
        if let Some(faults) = self.checking.as_mut().and_then(Task::take) {
            (self.faults, self.checking) = (Some(faults), None);
        }
        if self.checking.is_none() && self.changed_at.take_if(|time| time.elapsed() >= PAUSE).is_some() {
            let changed = self.documents.iter().filter(|document| document.is_unsaved());
            let unsaved: Unsaved =
                changed.map(|document| (document.file.name.clone(), document.text.clone())).collect();
            let (catalog, id) = (env.catalog.clone(), self.id.clone());
            self.checking = Task::new(move || check(&catalog, &id, unsaved)).ok();
        }
        if let Some(Err(cause)) = self.opening.as_mut().and_then(Task::take) {
            self.opening = None;
            env.notice("fault-editor", cause);
        }
    }

    /// The list of files, and what can be done with them. Returns whether they have been saved.
    pub fn show_tools(&mut self, ui: &mut Ui, env: &mut Env) -> bool {
        let (words, theme) = env.look();
        self.current = self.current.min(self.documents.len().saturating_sub(1));
        for (index, document) in self.documents.iter().enumerate() {
            let name = format!("{}{}", document.file.short_name, if document.is_unsaved() { "  ●" } else { "" });
            if list_entry(ui, index == self.current, name).clicked() {
                self.current = index;
            }
        }
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.add_space(6.0);
        let Some(path) = self.documents.get(self.current).and_then(|document| document.file.path.clone()) else {
            ui.label(muted(words.say("built-in"), &theme));
            return false;
        };
        let save = ui.add_enabled(self.has_unsaved(), primary(words.say("save"), &theme)).on_hover_text("Ctrl+S");
        let saves = save.clicked() || pressed_with_command(ui.ctx(), Key::S);
        if saves {
            self.save_all(env);
        }
        if ui.button(words.say("own-editor")).on_hover_text(path.display().to_string()).clicked() {
            self.opening = Task::new(move || open::that(std::path::absolute(path)?)).ok();
        }
        saves
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env) {
        self.follow_tasks(env);
        let (theme, height) = (env.look().1, (0.22 * ui.available_height()).clamp(80.0, 150.0));
        let frame = Frame::NONE.fill(ink(theme.panel)).inner_margin(6).corner_radius(8);
        let foot = egui::TopBottomPanel::bottom("faults").exact_height(height).frame(frame).show_separator_line(false);
        foot.show_inside(ui, |ui| scroll(ui, "faults", |ui| self.show_faults(ui, env)));
        let Some(document) = self.documents.get(self.current) else { return };
        let title = ui.add(egui::Label::new(RichText::new(&document.file.name).font(bold(14.0))).truncate());
        if let Err(cause) = &document.file.text {
            ui.label(warning(cause, &theme));
        } else if document.is_in_conflict {
            self.show_conflict(ui, env);
        }
        let Some(document) = self.documents.get_mut(self.current) else { return };
        let view = CodeView { document, faults: self.faults.as_deref().unwrap_or_default(), jump: self.jump.take() };
        if view.show(ui, title.id, &theme) {
            self.changed_at = Some(Instant::now());
        }
    }

    fn show_conflict(&mut self, ui: &mut Ui, env: &mut Env) {
        let (words, theme) = env.look();
        ui.label(warning(words.say("changed-on-disk"), &theme));
        if !ui.add(primary(words.say("keep-both"), &theme)).clicked() {
            return;
        }
        match self.documents[self.current].write_copy() {
            Some(Ok(copy)) => {
                env.toast(words.fill("variant-kept", [("path", copy.display().to_string().into())]));
                self.documents[self.current].drop_changes();
                self.follow_disk(&env.catalog);
            }
            Some(Err(fault)) => env.notice("fault-write", fault),
            None => {}
        }
    }

    /// A press on one goes to its line.
    fn show_faults(&mut self, ui: &mut Ui, env: &Env) {
        let (Some(faults), theme) = (&self.faults, &env.theme) else { return };
        if faults.is_empty() {
            ui.label(muted(format!("✓ {}", env.words.say("no-faults")), theme));
        }
        ui.spacing_mut().interact_size.y = 0.0;
        for fault in faults.iter().take(100) {
            let open =
                fault.location.as_ref().and_then(|at| self.documents.iter().position(|it| it.file.name == at.file));
            let place = fault.location.as_ref().map(|at| {
                format!("{}:{}  ", open.map_or(&at.file, |index| &self.documents[index].file.short_name), at.line)
            });
            let help = fault.help.as_ref().map(|help| format!(" ({help})"));
            let text = format!("{}{}{}", place.unwrap_or_default(), fault.message, help.unwrap_or_default());
            let text =
                if fault.is_error() { warning(text, theme) } else { muted(text, theme).color(ink(theme.accent)) };
            if ui.add(egui::Button::new(text).frame(false).wrap()).clicked()
                && let Some(index) = open
            {
                (self.current, self.jump) = (index, fault.location.clone());
            }
        }
    }
}
