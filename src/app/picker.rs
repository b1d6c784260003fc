//! The first screen: a card for each game, with a button for each of its variants.

use egui::{Align, Context, Frame, Label, Layout, Margin, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::layout::{Grid, Zoom};
use super::renderer::Renderer;
use super::scene::Scene;
use super::theme::{FONT_LICENCE, Theme, bold, ink, with_alpha};
use crate::game::{Game, Runner};
use crate::ruleset::{Catalog, Diagnostics, Seat};
use crate::script::Tier;
use crate::state::{Chance, State};

const CARD_HEIGHT: f32 = 208.0;
const CARD_WIDTH: f32 = 470.0;
const GAP: f32 = 16.0;
/// How far a card's game is played at random, if it starts from an empty board.
const SAMPLE_PLIES: usize = 48;

struct Card {
    id: String,
    /// The game and a position to show, or why it does not load.
    sample: Result<(Game, State), String>,
    variants: Vec<String>,
}

pub struct Picker {
    cards: Vec<Card>,
    /// Why the game that was picked last did not open.
    pub fault: Option<String>,
    shows_licence: bool,
}

fn sample(catalog: &Catalog, id: &str) -> Result<(Game, State), Diagnostics> {
    let game = Game::new(catalog.load(id, &[])?, Tier::Native)?;
    let (mut runner, mut chance, rules) = (Runner::new(&game), Chance::new(2), game.rules());
    let mut state = runner.start(2)?;
    if rules.seats().all(|seat| game.model().piece_count(&state, seat) == 0) {
        for _ in 0..SAMPLE_PLIES {
            runner.play_random(&mut state, &mut chance)?;
        }
    }
    Ok((game, state))
}

impl Picker {
    pub fn new(catalog: &Catalog, fault: Option<String>) -> Self {
        let mut cards: Vec<Card> = Vec::new();
        for id in catalog.ids() {
            match (id.split_once('/'), cards.last_mut()) {
                (Some((game, variant)), Some(card)) if card.id == game => card.variants.push(variant.to_owned()),
                _ => cards.push(Card {
                    sample: sample(catalog, &id).map_err(|it| it.0[0].message.clone()),
                    id,
                    variants: Vec::new(),
                }),
            }
        }
        Self { cards, fault, shows_licence: false }
    }

    /// Returns the id of the game that the person has picked, if they have.
    pub fn show(&mut self, context: &Context, theme: &Theme, renderer: &mut Renderer) -> Option<String> {
        let mut picked = None;
        egui::CentralPanel::default().frame(Frame::NONE.inner_margin(Margin::symmetric(28, 18))).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Rulesmith").font(bold(32.0)).color(ink(theme.accent)));
                ui.add_space(12.0);
                ui.label(RichText::new("Pick a game").size(20.0).color(ink(theme.muted)));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let link =
                        Label::new(RichText::new("Font licence").small().color(ink(theme.muted))).sense(Sense::click());
                    self.shows_licence ^= ui.add(link).clicked();
                });
            });
            ui.add_space(8.0);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| picked = self.show_cards(ui, theme, renderer));
        });
        if self.shows_licence {
            self.shows_licence = !notice(context, "DejaVu fonts", FONT_LICENCE);
        }
        self.fault.take_if(|fault| notice(context, "This game cannot be opened", fault));
        picked
    }

    fn show_cards(&self, ui: &mut Ui, theme: &Theme, renderer: &mut Renderer) -> Option<String> {
        let columns = ((ui.available_width() + GAP) / (CARD_WIDTH + GAP)).max(1.0) as usize;
        let size = vec2((ui.available_width() + GAP) / columns as f32 - GAP, CARD_HEIGHT);
        ui.spacing_mut().item_spacing.y = GAP;
        let mut picked = None;
        for (row, cards) in self.cards.chunks(columns).enumerate() {
            let (_, strip) = ui.allocate_space(vec2(ui.available_width(), CARD_HEIGHT));
            for (column, card) in cards.iter().enumerate() {
                let rect = Rect::from_min_size(strip.min + vec2(column as f32 * (size.x + GAP), 0.0), size);
                if ui.is_rect_visible(rect) {
                    picked = card.show(ui, rect, theme, renderer).or(picked);
                }
                let key = egui::Key::from_name(&(row * columns + column + 1).to_string());
                if key.is_some_and(|key| ui.input(|input| input.key_pressed(key))) {
                    picked = Some(card.id.clone());
                }
            }
        }
        picked
    }
}

impl Card {
    fn show(&self, ui: &mut Ui, rect: Rect, theme: &Theme, renderer: &mut Renderer) -> Option<String> {
        let response = ui.interact(rect, ui.id().with(&self.id), Sense::click());
        let lit = response.contains_pointer() || response.has_focus();
        // The board is drawn underneath egui, so the card must let it through.
        let edge = (1.5, ink(if lit { theme.accent } else { theme.control }));
        ui.painter().rect(rect, 12.0, ink(theme.text).gamma_multiply(0.035), edge, egui::StrokeKind::Inside);
        let (picture, words) = rect.shrink(20.0).split_left_right_at_x(rect.left() + CARD_HEIGHT - 20.0);
        let mut picked = response.clicked().then(|| self.id.clone());
        let mut ui =
            ui.new_child(UiBuilder::new().max_rect(words.with_min_x(words.left() + 24.0).expand2(vec2(0.0, 4.0))));
        ui.spacing_mut().item_spacing = vec2(6.0, 8.0);
        let (name, about) = match &self.sample {
            Ok((game, state)) => {
                let model = game.model();
                let mut scene = Scene::new(model, theme, Grid::new(model.board(), picture, Zoom::default()));
                model.panels(Seat::FIRST).iter().take(1).for_each(|panel| scene.add_pieces(state, panel, None));
                renderer.show(ui.painter(), scene, 6.0);
                (&game.rules().name, RichText::new(&game.rules().about).color(ink(theme.muted)))
            }
            Err(fault) => (
                &self.id,
                RichText::new(format!("Its rules have a fault: {fault}")).color(ink(with_alpha(theme.illegal, 255))),
            ),
        };
        ui.add(Label::new(RichText::new(name).heading()).truncate());
        let mut job = egui::WidgetText::from(about.size(14.0)).into_layout_job(
            ui.style(),
            egui::FontSelection::Default,
            Align::Min,
        );
        job.wrap.max_rows = if self.variants.len() > 2 { 4 } else { 6 };
        ui.add(Label::new(job).wrap());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(9.0, 4.0);
            for variant in &self.variants {
                if ui.button(RichText::new(variant).size(13.0)).clicked() {
                    picked = Some(format!("{}/{variant}", self.id));
                }
            }
        });
        picked
    }
}

/// Shows a text over the screen. Returns whether the person has dismissed it.
pub fn notice(context: &Context, title: &str, text: &str) -> bool {
    let modal = egui::Modal::new(title.to_owned().into()).show(context, |ui| {
        let room = context.screen_rect().size();
        ui.set_max_width((room.x - 80.0).min(860.0));
        ui.heading(title);
        ScrollArea::both()
            .max_height(room.y - 200.0)
            .show(ui, |ui| ui.add(Label::new(RichText::new(text).monospace()).extend().selectable(true)));
        ui.button("Close").clicked()
    });
    modal.inner || modal.should_close()
}
