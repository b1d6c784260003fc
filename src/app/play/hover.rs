//! The cell under the pointer: the one that it stands for, and what there is to say of it.

use std::time::{Duration, Instant};

use egui::{Id, Ui};

use crate::app::env::Env;
use crate::board::Cell;
use crate::game::Runner;
use crate::scene::{Grid, Offered, Pointer};
use crate::session::Session;

/// How long the pointer rests on a cell before its description appears.
const DELAY: Duration = Duration::from_millis(400);

/// All that the answers depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Question {
    revision: u64,
    panel: usize,
    cell: Cell,
    held: Option<Cell>,
}

struct Answered {
    question: Question,
    meant: Cell,
    description: Option<String>,
    since: Instant,
}

#[derive(Default)]
pub struct Hover(Option<Answered>);

impl Hover {
    /// Takes the panel and the cell that the pointer is on, and returns those that a click there would mean.
    pub fn follow(
        &mut self,
        pointed: Option<(usize, Cell)>,
        held: Option<Cell>,
        offered: &[Offered],
        runner: &mut Runner,
        session: &mut Session,
    ) -> Option<(usize, Cell)> {
        let earlier = self.0.take();
        let (panel, cell) = pointed?;
        let question = Question { revision: session.revision(), panel, cell, held };
        let since = earlier.as_ref().filter(|it| it.question.cell == cell).map_or_else(Instant::now, |it| it.since);
        let answered = earlier.filter(|it| it.question == question).unwrap_or_else(|| {
            let (view, mut faults) = (&session.snapshot().view, Vec::new());
            let meant = Pointer { runner, view, offered: &offered[panel], faults: &mut faults }.meant(held, cell);
            let description = runner.describe(view, cell).map_err(|fault| faults.push(fault)).ok().flatten();
            faults.into_iter().for_each(|fault| session.note_display_fault(fault));
            Answered { question, meant, description, since }
        });
        Some((panel, self.0.insert(answered).meant))
    }

    /// The description lies clear of its cell. With a piece in the hand there is none, since it could cover a target.
    pub fn show(&self, ui: &Ui, grids: &[Grid], session: &Session, env: &Env) {
        let is_due = |answered: &&Answered| answered.since.elapsed() >= DELAY && answered.question.held.is_none();
        let Some(answered) = self.0.as_ref().filter(is_due) else { return };
        let place = grids[answered.question.panel].outline(answered.question.cell);
        let (model, Question { panel, cell, .. }) = (session.game().model(), answered.question);
        let own = answered.description.as_deref();
        let text = env.words.of(&model.rules).cell(model, session.snapshot(), (panel, cell), own);
        if !text.is_empty() {
            egui::show_tooltip_for(ui.ctx(), ui.layer_id(), Id::new("cell"), &place, |ui| {
                ui.set_max_width(280.0);
                ui.label(text);
            });
        }
    }
}
