//! A game's options as controls.

use std::collections::HashMap;

use egui::{DragValue, RichText, Ui};

use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::{choice, help_line, muted, row, switch, text_field};
use crate::ruleset::{Domain, GameOption, OptionValue, Ruleset, Setting};

#[derive(Default)]
pub struct Options {
    /// Those that differ from the game's own values.
    pub settings: Vec<Setting>,
    /// What is typed for each list, which may not be one yet.
    typed: HashMap<String, String>,
}

fn parse_list(text: &str) -> Option<OptionValue> {
    let numbers = text.split([',', ' ', ';', '[', ']']).filter(|it| !it.is_empty()).map(|it| it.parse().ok());
    numbers.collect::<Option<_>>().map(OptionValue::List)
}

impl Options {
    /// Whether everything that is typed makes sense.
    pub fn is_valid(&self, rules: &Ruleset) -> bool {
        let is_valid =
            |option: &GameOption, text: &String| parse_list(text).and_then(|it| option.domain.admit(&it)).is_some();
        rules.options.iter().all(|option| self.typed.get(&option.name).is_none_or(|text| is_valid(option, text)))
    }

    /// `rules` has the game's own values. Returns whether a setting has changed.
    pub fn show(&mut self, ui: &mut Ui, rules: &Ruleset, env: &Env) -> bool {
        let before = self.settings.clone();
        self.show_rows(ui, &rules.options, rules, env);
        if !rules.stat_options.is_empty() {
            ui.collapsing(env.words.say("stats"), |ui| self.show_rows(ui, &rules.stat_options, rules, env));
        }
        self.settings.retain(|setting| rules.settable().any(|option| option.name == setting.name));
        self.settings != before
    }

    fn show_rows(&mut self, ui: &mut Ui, options: &[GameOption], rules: &Ruleset, env: &Env) {
        let words = env.words.of(rules);
        for option in options {
            let mut value =
                self.settings.iter().find(|it| it.name == option.name).map_or(&option.value, |it| &it.value).clone();
            row(ui, &words.option(&option.name), |ui, label| {
                match (&option.domain, &mut value) {
                    (Domain::Integer(range), OptionValue::Integer(number)) => {
                        let less = ui.add_enabled(*number > *range.start(), egui::Button::new("−")).clicked();
                        ui.add_sized([64.0, 30.0], DragValue::new(number).range(range.clone()).speed(0.1))
                            .labelled_by(label);
                        let more = ui.add_enabled(*number < *range.end(), egui::Button::new("+")).clicked();
                        *number = number.saturating_add(i64::from(more) - i64::from(less));
                    }
                    (Domain::Decimal(range), OptionValue::Decimal(number)) => {
                        let (low, high, mut shown) = (range.start().get(), range.end().get(), number.get());
                        let speed = (high - low).min(10.0 * shown.abs().max(0.1)) / 200.0;
                        let control = DragValue::new(&mut shown).range(low..=high).speed(speed).min_decimals(1);
                        ui.add_sized([96.0, 30.0], control).labelled_by(label);
                        *number = shown.try_into().unwrap_or(*number);
                    }
                    (Domain::Choice(choices), OptionValue::Choice(chosen)) => {
                        choices
                            .iter()
                            .filter(|it| choice(ui, *it == chosen, words.label(it)).clicked())
                            .last()
                            .cloned()
                            .into_iter()
                            .for_each(|it| *chosen = it);
                    }
                    (_, OptionValue::Flag(flag)) => switch(ui, flag, &words.option(&option.name)),
                    (domain, list) => {
                        let text = self
                            .typed
                            .entry(option.name.clone())
                            .or_insert_with(|| list.to_string().replace(['[', ']'], ""));
                        ui.add(text_field(text, 200.0).char_limit(4000)).labelled_by(label);
                        match (parse_list(text).and_then(|it| domain.admit(&it)), domain) {
                            (Some(parsed), _) => *list = parsed,
                            (None, Domain::List(range)) => {
                                let text = env
                                    .words
                                    .fill("list-wrong", [("low", range.start().into()), ("high", range.end().into())]);
                                ui.label(RichText::new(text).size(13.0).color(ink(env.theme.warning())));
                            }
                            _ => {}
                        }
                    }
                };
            });
            let help = match (words.help(option), &option.domain) {
                (help, Domain::Integer(range) | Domain::List(range)) if help.is_empty() => {
                    env.words.fill("option-range", [("low", range.start().into()), ("high", range.end().into())])
                }
                (help, _) => help,
            };
            if !option.name.contains('.') {
                help_line(ui, muted(help, &env.theme).size(12.0));
            }
            self.settings.retain(|it| it.name != option.name);
            self.settings.extend((value != option.value).then(|| Setting { name: option.name.clone(), value }));
        }
    }
}
