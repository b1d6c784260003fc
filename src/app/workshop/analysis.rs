//! What the search thinks of the position on the bench.

use std::collections::HashMap;
use std::time::Duration;

use egui::Ui;

use crate::app::env::Env;
use crate::app::widgets::{muted, pressed_digit};
use crate::game::Game;
use crate::ruleset::Diagnostic;
use crate::search::{Choice, Stop, best_moves};
use crate::session::{Command, Session, Snapshot, Task};
use crate::state::{Deed, Move};

const MOVES: usize = 3;
const TIME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Analysis {
    /// The version of the session that it is about.
    version: Option<u64>,
    task: Option<Task<Result<Vec<Choice>, Diagnostic>>>,
    stop: Stop,
    labels: HashMap<Move, Option<String>>,
}

impl Drop for Analysis {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

/// Short enough for a tag on the board.
fn worth(choice: &Choice) -> String {
    match (choice.score, choice.outlook) {
        _ if let Some(wins) = choice.forced() => if wins { "+∞" } else { "−∞" }.to_owned(),
        (_, Some(percent)) => format!("{percent}%"),
        (Some(score), _) => format!("{score:+}").replace('-', "−"),
        _ => "=".to_owned(),
    }
}

impl Analysis {
    /// The best moves with their scores, if they are of the position as it stands.
    pub fn moves(&mut self, session: &Session) -> Vec<(Move, String)> {
        let done = self.task.as_mut().filter(|_| self.version == Some(session.version())).and_then(Task::peek);
        done.into_iter().flatten().flatten().map(|it| (it.best, worth(it))).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, game: &Game, session: &mut Session, env: &Env) {
        let words = &env.words;
        let Some(seat) = session.turn().filter(|_| !session.is_running()) else {
            ui.label(muted(words.say(if session.is_running() { "search-waits" } else { "refusal-over" }), &env.theme));
            return;
        };
        if self.version != Some(session.version()) {
            let Snapshot { view, legal, .. } = session.snapshot_for(Some(seat));
            let (count, stop) = (MOVES.min(legal.len()), Stop::default());
            let (game, own_stop) = (game.clone(), stop.clone());
            *self = Self {
                version: Some(session.version()),
                task: Task::new(move || best_moves(&game, &view, count, TIME, &own_stop)).ok(),
                stop,
                labels: HashMap::new(),
            };
        }
        ui.label(words.fill("best-for", [("name", words.of(game.rules()).seat(seat).into())]));
        match self.task.as_mut().and_then(Task::peek) {
            None => drop(ui.label(muted(words.say("searching"), &env.theme))),
            Some(Err(fault)) => drop(ui.label(muted(&fault.message, &env.theme))),
            Some(Ok(_)) => {}
        }
        for (place, (mv, worth)) in self.moves(session).into_iter().enumerate() {
            let label = self.labels.entry(mv).or_insert_with(|| session.label_at(session.snapshot().record.len(), mv));
            let name = words.of(game.rules()).deed(game.model(), Deed::Move(mv), label.as_deref());
            let text = format!("{}.  {name}   {worth}", place + 1);
            if ui.add(egui::Button::new(text).min_size([ui.available_width(), 30.0].into())).clicked()
                || pressed_digit(ui.ctx(), place)
            {
                session.obey(Command::Play(mv));
            }
        }
        ui.label(muted(words.say("search-help"), &env.theme));
    }
}
