//! The screen that is up.

use egui::{Context, Key};

use super::env::Env;
use super::go::Go;
use super::play::Play;
use super::screens::{Games, Learn, Menu, Preferences, Saves, Setup, Standings, Themes};
use super::widgets::pressed;
use super::workshop::Workshop;

pub enum Screen {
    Menu(Menu),
    Games(Games),
    Setup(Box<Setup>),
    Play(Box<Play>),
    Saves(Saves),
    Learn(Learn),
    Workshop(Box<Workshop>),
    Leaderboard(Standings),
    Themes(Box<Themes>),
    Settings(Preferences),
}

impl Screen {
    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        if !matches!(self, Self::Play(_)) {
            env.lively |= env.library.update();
        }
        let next = match self {
            Self::Play(play) => return play.show(context, env),
            Self::Menu(menu) => return menu.show(context, env),
            Self::Workshop(workshop) => return workshop.show(context, env),
            Self::Games(games) => games.show(context, env),
            Self::Setup(setup) => setup.show(context, env),
            Self::Saves(saves) => saves.show(context, env),
            Self::Learn(learn) => learn.show(context, env),
            Self::Leaderboard(standings) => standings.show(context, env),
            Self::Themes(themes) => themes.show(context, env),
            Self::Settings(preferences) => preferences.show(context, env),
        };
        next.or_else(|| pressed(context, Key::Escape).then_some(Go::Menu))
    }

    /// Rules, art or themes have changed on disk.
    pub fn files_changed(&mut self, env: &mut Env) {
        match self {
            Self::Play(play) => play.session.reload(&env.catalog, env.tier),
            Self::Learn(learn) => learn.forget(),
            Self::Setup(setup) => setup.load(env),
            Self::Workshop(workshop) => workshop.files_changed(env),
            _ => {}
        }
    }
}
