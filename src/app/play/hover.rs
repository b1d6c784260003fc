//! The cell under the pointer: the one that it stands for, and what there is to say of it.

use std::time::{Duration, Instant};

use egui::{Id, Ui};

use crate::app::env::Env;
use crate::app::words::capitalised;
use crate::board::Cell;
use crate::game::{Runner, Teller};
use crate::ruleset::Bearer;
use crate::scene::{Grid, Offered, Pointer, stat_lines};
use crate::session::Session;
use crate::state::Piece;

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
        let model = session.game().model();
        let own = answered.description.as_ref().map(|text| env.words.of(&model.rules).text(model, text));
        let parts =
            [own.or_else(|| name_piece(answered.question, session, env)), stats(answered.question, session, env)];
        let text = parts.into_iter().flatten().collect::<Vec<_>>().join("\n");
        if !text.is_empty() {
            egui::show_tooltip_for(ui.ctx(), ui.layer_id(), Id::new("cell"), &place, |ui| {
                ui.set_max_width(280.0);
                ui.label(text);
            });
        }
    }
}

fn piece_title(piece: Piece, session: &Session, env: &Env) -> String {
    let rules = session.game().rules();
    let words = env.words.of(rules);
    let name = words.label(&rules.kind(piece.kind).name.text);
    match piece.owner {
        Some(seat) => env.words.fill("piece-of", [("piece", name.into()), ("seat", words.seat(seat).into())]),
        None => name,
    }
}

fn stats(Question { panel, cell, .. }: Question, session: &Session, env: &Env) -> Option<String> {
    let (model, snapshot) = (session.game().model(), session.snapshot());
    let piece = model
        .panels(snapshot.side())
        .get(panel)?
        .top_piece(&snapshot.shown, cell)
        .filter(|_| !model.rules.stats.is_empty())?;
    let lines = stat_lines(&model.rules, Bearer::Piece(piece.kind), &Teller::new(model, &env.words.language));
    (!lines.is_empty()).then(|| lines.iter().map(|line| capitalised(line)).collect::<Vec<_>>().join("\n"))
}

/// For a piece that does not speak for itself: one of several with only a letter, or one with a number, or one of a heap.
fn name_piece(Question { panel, cell, .. }: Question, session: &Session, env: &Env) -> Option<String> {
    let (model, snapshot) = (session.game().model(), session.snapshot());
    let (rules, words) = (&model.rules, env.words.of(&model.rules));
    let piece = model.panels(snapshot.side()).get(panel)?.top_piece(&snapshot.shown, cell)?;
    let art = &rules.look.art[piece.kind.index()];
    let is_lettered = art.pictures.is_empty() && art.joined.is_empty() && rules.kinds.len() > 1;
    if model.piles_of(piece).is_some() {
        let run = |&(piece, amount): &(Piece, u32)| format!("{amount} × {}", piece_title(piece, session, env));
        let runs = model.pile(&snapshot.shown, cell).iter().rev().map(run).collect::<Vec<_>>();
        return Some(format!("{}\n{}", model.board().name(cell), runs.join("\n")));
    } else if !is_lettered && art.watched().is_none() && rules.stats_of(Bearer::Piece(piece.kind)).next().is_none() {
        return None;
    }
    let mut lines = vec![piece_title(piece, session, env)];
    for &(attribute, _) in &rules.kind(piece.kind).attributes {
        let value = model.attribute(&snapshot.shown, piece, cell, attribute);
        lines.push(format!("{}: {value}", words.label(&rules.attributes[attribute].name.text)));
    }
    Some(lines.join("\n"))
}
