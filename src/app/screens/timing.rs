//! Setting up the clocks: each player's time for the game, its increment, and the time for a turn.

use egui::Ui;

use crate::app::env::Env;
use crate::app::widgets::{choice, clock_text, help_line, muted, row, text_field, warning};
use crate::store::{Clocks, GameClock};

/// Minutes for the game, and seconds for each turn.
const PRESETS: [(u32, u32); 4] = [(3, 2), (5, 3), (10, 5), (30, 0)];

/// Each as it is typed, which may not be a time yet.
#[derive(Default)]
pub struct Timing {
    game: String,
    increment: String,
    turn: String,
}

/// Reads `MM:SS`, or a bare number of seconds. Nothing, or no time, is no limit.
fn parse_timer(text: &str) -> Option<Option<u32>> {
    let number = |text: &str| text.trim().parse::<u32>().ok().filter(|&it| it < 6000);
    let seconds = match text.split_once(':') {
        _ if text.trim().is_empty() => 0,
        Some((minutes, seconds)) => {
            60 * number(minutes).filter(|&it| it < 100)? + number(seconds).filter(|&it| it < 60)?
        }
        None => number(text)?,
    };
    Some((seconds > 0).then_some(seconds))
}

impl Timing {
    /// `None` if something that is typed is not a time.
    pub fn clocks(&self) -> Option<Clocks> {
        // Nobody means a game of ten seconds by "10".
        let is_minutes = !self.game.contains(':') && !self.game.trim().is_empty();
        let seconds = if is_minutes { parse_timer(&format!("{}:00", self.game))? } else { parse_timer(&self.game)? };
        let increment = parse_timer(&self.increment)?.unwrap_or(0);
        let game = seconds.map(|seconds| GameClock::new(seconds, increment));
        Some(Clocks { limit_seconds: parse_timer(&self.turn)?, game, ..Clocks::default() })
    }

    pub fn show_presets(&mut self, ui: &mut Ui, env: &Env) {
        let (words, chosen) = (&env.words, self.clocks().and_then(|clocks| clocks.game));
        row(ui, &words.say("game-clock"), |ui, _| {
            if choice(ui, chosen.is_none(), words.say("no-clock")).clicked() {
                (self.game, self.increment) = Default::default();
            }
            for (minutes, increment) in PRESETS {
                let is_chosen = chosen == Some(GameClock::new(60 * minutes, increment));
                if choice(ui, is_chosen, format!("{minutes}+{increment}")).clicked() {
                    (self.game, self.increment) = (clock_text(u64::from(60 * minutes)), increment.to_string());
                }
            }
        });
        let help = chosen.map_or_else(
            || words.say("no-clock-help"),
            |clock| {
                let time = clock_text(clock.seconds.into());
                words.fill("game-clock-help", [("time", time.into()), ("increment", clock.increment_seconds.into())])
            },
        );
        help_line(ui, muted(help, &env.theme));
    }

    pub fn show_fields(&mut self, ui: &mut Ui, env: &Env) {
        let fields = [
            (&mut self.game, "game-timer", "game-timer-text", "MM:SS"),
            (&mut self.increment, "increment", "increment-text", "0"),
            (&mut self.turn, "turn-timer", "turn-timer-text", "MM:SS"),
        ];
        for (text, title, help, hint) in fields {
            row(ui, &env.words.say(title), |ui, label| {
                ui.add(text_field(text, 70.0).hint_text(hint)).labelled_by(label)
            });
            let line = match parse_timer(text) {
                Some(_) => muted(env.words.say(help), &env.theme).size(12.0),
                None => warning(env.words.say("timer-wrong"), &env.theme),
            };
            help_line(ui, line);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_timer_is_minutes_and_seconds() {
        for (text, wanted) in [
            ("01:30", Some(Some(90))),
            (" 0:05 ", Some(Some(5))),
            ("45", Some(Some(45))),
            ("", Some(None)),
            ("00:00", Some(None)),
        ] {
            assert_eq!(super::parse_timer(text), wanted, "{text}");
        }
        assert!(["1:75", "-3", "1:2:3", "soon", ":", "100:00"].iter().all(|text| super::parse_timer(text).is_none()));
    }
}
