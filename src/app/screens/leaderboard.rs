//! The leaderboard: the best ten at each game, and the latest results.

use std::time::{Duration, SystemTime};

use egui::{Align, Context, Frame, Label, Layout, Margin, RichText, Ui};

use crate::app::env::Env;
use crate::app::go::Go;
use crate::app::style::{bold, ink};
use crate::app::widgets::{focus_first, list_entry, muted, page, scroll, split};
use crate::store::{Leaderboard, Score, Verdict};

const LATEST: usize = 50;

pub struct Standings {
    board: Leaderboard,
    /// `None` is all games.
    game: Option<String>,
}

impl Standings {
    pub fn new(env: &mut Env) -> Self {
        let board = env.store.leaderboard().map_err(|fault| env.report([fault])).unwrap_or_default();
        Self { board, game: None }
    }

    pub fn show(&mut self, context: &Context, env: &Env) -> Option<Go> {
        let (words, theme) = (&env.words, &env.theme);
        let back = page(context, words, &words.say("leaderboard"), 960.0, |ui| {
            if self.board.scores.is_empty() {
                return drop(ui.label(muted(words.say("no-results"), theme).size(15.0)));
            }
            let [mut left, mut right] = split(ui, (0.28 * ui.available_width()).max(170.0));
            scroll(&mut left, "games", |ui| {
                for game in [None].into_iter().chain(self.board.games().into_iter().map(Some)) {
                    let name = game.map_or_else(|| words.say("all-games"), |id| env.library.name(id, words));
                    let entry = list_entry(ui, self.game.as_deref() == game, name);
                    focus_first(&entry);
                    if entry.clicked() {
                        self.game = game.map(str::to_owned);
                    }
                }
            });
            scroll(&mut right, "standings", |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                line(
                    ui,
                    ["#".to_owned(), words.say("name"), words.say("wins"), words.say("losses"), words.say("draws")]
                        .map(|it| muted(it, theme)),
                    Frame::NONE,
                );
                for (rank, standing) in (1_u64..).zip(self.board.top(self.game.as_deref())) {
                    let [place, wins, losses, draws] =
                        [rank, standing.wins, standing.losses, standing.draws].map(|it| RichText::new(it.to_string()));
                    let place = place.font(bold(15.0)).color(ink(if rank == 1 { theme.accent } else { theme.muted }));
                    line(
                        ui,
                        [place, RichText::new(standing.name).font(bold(15.0)), wins, losses, draws],
                        Frame::NONE.fill(ink(theme.panel)),
                    );
                }
                ui.add_space(16.0);
                ui.label(RichText::new(words.say("latest-results")).font(bold(17.0)));
                let scores = self.board.scores.iter().rev();
                for score in
                    scores.filter(|score| self.game.as_ref().is_none_or(|game| score.game == *game)).take(LATEST)
                {
                    result(ui, score, env);
                }
            });
        });
        back.then_some(Go::Menu)
    }
}

/// Who beat whom, at what and when.
fn result(ui: &mut Ui, score: &Score, env: &Env) {
    let (words, theme) = (&env.words, &env.theme);
    let opponents: Vec<String> = score.opponents.iter().map(|opponent| words.participant(opponent)).collect();
    let message = match score.result {
        Verdict::Win => "score-win",
        Verdict::Loss => "score-loss",
        Verdict::Draw => "score-draw",
    };
    let values = [
        ("name", score.name.as_str().into()),
        ("count", opponents.len().into()),
        ("others", opponents.join(", ").into()),
    ];
    let sentence = RichText::new(words.fill(message, values));
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let age = score.time.map(|time| words.age(now.saturating_sub(Duration::from_secs(time))));
    let details: Vec<String> = [env.library.name(&score.game, words)].into_iter().chain(age).collect();
    Frame::NONE.fill(ink(theme.panel)).corner_radius(8).inner_margin(Margin::symmetric(12, 6)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        let color = if score.result == Verdict::Win { theme.accent } else { theme.text };
        ui.add(Label::new(sentence.color(ink(color))).truncate());
        ui.add(Label::new(muted(details.join("  ·  "), theme)).truncate());
    });
}

fn line(ui: &mut Ui, cells: [RichText; 5], frame: Frame) {
    frame.corner_radius(8).inner_margin(Margin::symmetric(12, 3)).show(ui, |ui| {
        let widths = [26.0, ui.available_width() - 26.0 - 3.0 * 72.0 - 32.0, 72.0, 72.0, 72.0];
        ui.horizontal(|ui| {
            for (column, (text, width)) in cells.into_iter().zip(widths).enumerate() {
                let layout = if column < 2 {
                    Layout::left_to_right(Align::Center)
                } else {
                    Layout::right_to_left(Align::Center)
                };
                ui.allocate_ui_with_layout([width, 30.0].into(), layout, |ui| {
                    ui.set_min_width(width);
                    ui.add(Label::new(text).truncate())
                });
            }
        });
    });
}
