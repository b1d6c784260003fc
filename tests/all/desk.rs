//! The whole app with no window, driven through egui_kittest.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use rulesmith::app::{App, Launch, Listener, WINDOW_SIZE, cell_on_screen, stock_on_screen};
use rulesmith::game::{Contest, Game, Start};
use rulesmith::ruleset::Seat;
use rulesmith::script::Tier;
use rulesmith::search::Blueprint;
use rulesmith::session::{Player, Snapshot, Terms};

use crate::support::*;

#[derive(Clone, Default)]
struct Heard(Rc<RefCell<Vec<String>>>);

impl Listener for Heard {
    fn line(&mut self, text: &str) {
        self.0.borrow_mut().push(text.to_owned());
    }

    fn note(&mut self, text: &str) {
        self.line(text);
    }

    fn closing(&mut self, _: &Game, _: &Snapshot) {}
}

pub struct Desk {
    pub harness: Harness<'static, App>,
    heard: Heard,
}

/// A game with seed 1. `players` is as on the command line.
pub fn terms(home: &Home, id: &str, options: &[&str], players: &str) -> Terms {
    let game = Game::load(&home.catalog(), id, &settings(options), Tier::Native).unwrap();
    let players = players
        .split(',')
        .map(|it| if it == "remote" { Player::guest() } else { Player::of(Blueprint::player(&game, it).unwrap()) })
        .collect();
    Terms::new(game, settings(options), Start::default(), 1, players)
}

impl Desk {
    pub fn open(home: &Home, terms: Option<Terms>) -> Self {
        let heard = Heard::default();
        let launch = Launch {
            host: None,
            catalog: home.catalog(),
            store: home.store(),
            tier: Tier::Native,
            program: PROGRAM.into(),
            seed: 1,
            terms,
            listener: Box::new(heard.clone()),
        };
        let harness = Harness::builder()
            .with_size(WINDOW_SIZE)
            .build_state(|context, app: &mut App| app.frame(context), App::new(launch));
        let mut desk = Self { harness, heard };
        desk.settle();
        desk
    }

    pub fn playing(home: &Home, id: &str, options: &[&str], players: &str) -> Self {
        Self::open(home, Some(terms(home, id, options, players)))
    }

    fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(4);
        self
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn has_heard(&self, text: &str) -> bool {
        self.heard.0.borrow().iter().any(|it| it.contains(text))
    }

    #[track_caller]
    pub fn until(&mut self, mut holds: impl FnMut(&Self) -> bool) -> &mut Self {
        eventually(|| {
            self.harness.step();
            holds(self)
        });
        self.settle()
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        println!("waiting for {text:?}");
        self.until(|it| it.shows(text))
    }

    /// The last control with just this label.
    fn control<'a>(&'a self, label: &'a str) -> Option<egui_kittest::kittest::Node<'a>> {
        self.harness.query_all_by_label(label).rfind(|it| it.role() != egui::accesskit::Role::Label)
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        println!("clicking {label:?}");
        self.until(|it| it.control(label).is_some());
        self.control(label).unwrap().click();
        self.settle()
    }

    /// As `click`, for the first of several controls with one label.
    pub fn click_first(&mut self, label: &str) -> &mut Self {
        self.until(|it| it.control(label).is_some());
        self.harness.query_all_by_label(label).next().unwrap().click();
        self.settle()
    }

    pub fn field(&self, label: &str) -> String {
        self.control(label).unwrap().value().unwrap()
    }

    pub fn is_disabled(&self, label: &str) -> bool {
        self.control(label).unwrap().is_disabled()
    }

    pub fn keys(&mut self, names: &str) -> &mut Self {
        for name in names.split(' ') {
            self.harness.press_key(Key::from_name(name).unwrap());
            self.settle();
        }
        self
    }

    /// Replaces the text of the field that has the keyboard.
    pub fn types(&mut self, text: &str) -> &mut Self {
        self.harness.press_key_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.input_mut().events.push(Event::Text(text.to_owned()));
        self.settle()
    }

    pub fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.control(label).unwrap().focus();
        self.settle().types(text)
    }

    pub fn cells(&mut self, panel: usize, names: &str) -> &mut Self {
        for name in names.split(' ') {
            let rules = self.contest().game().rules();
            let height = WINDOW_SIZE[1] - if self.shows("Close (C)") { rulesmith::app::CONSOLE } else { 0.0 };
            self.press(
                cell_on_screen(rules, [WINDOW_SIZE[0], height], panel, rules.board.parse(name).unwrap()).unwrap(),
            );
        }
        self
    }

    /// Clicks on a kind of piece in a seat's reserve.
    pub fn reserve(&mut self, seat: Seat, piece: &str) -> &mut Self {
        let model = self.contest().game().model();
        let kind = model.rules.all_kinds().find(|&it| model.rules.kind(it).name.text == piece).unwrap();
        self.press(stock_on_screen(model, WINDOW_SIZE, seat, kind).unwrap())
    }

    fn press(&mut self, point: [f32; 2]) -> &mut Self {
        let pos = point.into();
        for pressed in [true, false] {
            let button =
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
            self.harness.input_mut().events.extend([Event::PointerMoved(pos), button]);
            self.settle();
        }
        self
    }

    pub fn contest(&self) -> &Contest {
        self.harness.state().session().unwrap().true_contest()
    }

    pub fn moves(&self) -> String {
        self.contest().transcript().moves.join(" ")
    }

    #[track_caller]
    pub fn reaches(&mut self, events: usize) -> &mut Self {
        self.until(|it| it.contest().events().len() >= events)
    }

    pub fn close(&mut self) {
        self.harness.state_mut().close();
    }
}
