//! The whole PDF of one game.

use emath::{Vec2, vec2};

use super::booklet::Booklet;
use super::components::Components;
use super::cutouts::sheets;
use super::pdf::{MILLIMETRE, Page, Paper, Pdf, PrintError};
use super::tiles::{add_tiles, pages_for, usual_cell};
use crate::board::Shape;
use crate::game::{Game, Teller};
use crate::ruleset::Catalog;
use crate::scene::media::Helper;
use crate::scene::{Specimen, Theme, bare_board, board_extent, specimens, svg};
use crate::words::Words;

/// That of a poker card, so that sleeves fit.
const CARD: Vec2 = vec2(63.0 * MILLIMETRE, 88.0 * MILLIMETRE);
/// A counter's width for a cell's. A square must be smaller to lie within a hex.
const COUNTER_SHARE: f32 = 0.86;
const HEX_COUNTER_SHARE: f32 = 0.74;
const MAX_TILES: f32 = 100.0;

pub struct Edition<'a> {
    pub game: &'a Game,
    pub catalog: &'a Catalog,
    pub words: &'a Words,
    pub theme: &'a Theme,
    pub paper: Paper,
    /// The width of a cell in millimetres, if not the usual one.
    pub cell: Option<f32>,
}

pub struct Printed {
    pub bytes: Vec<u8>,
    pub pages: usize,
    /// The width of a cell in millimetres, if there is a board.
    pub cell: Option<f32>,
    /// A sentence on each picture that a token stands in for.
    pub faults: Vec<String>,
}

struct Press<'a> {
    edition: &'a Edition<'a>,
    pdf: Pdf,
    gallery: svg::Gallery,
    cell: f32,
}

impl Edition<'_> {
    pub fn print(&self, helper: &mut Helper) -> Result<Printed, PrintError> {
        let Self { game, catalog, words, theme, paper, .. } = *self;
        let (model, rules) = (game.model(), game.rules());
        let cell = self.cell.map_or_else(|| usual_cell(board_extent(model), paper), |width| width * MILLIMETRE);
        let tiles = pages_for(board_extent(model) * cell, paper);
        if tiles.x * tiles.y > MAX_TILES {
            return Err(PrintError(format!(
                "the board would take {} pages, and {MAX_TILES} is the most; try a smaller board with --set, or a smaller --cell",
                tiles.x * tiles.y
            )));
        }
        let components =
            Components::of(game).map_err(|fault| PrintError(format!("the rules have a fault\n{fault}")))?;
        let mut pdf = Pdf::new(paper, words.of(rules).name());
        Booklet { game, catalog, components: &components, words, theme }.add_to(&mut pdf, helper)?;

        let mut press = Press { edition: self, pdf, gallery: svg::Gallery::whole(model, theme, helper), cell };
        if rules.has_board {
            press.add_boards(&components)?;
        }
        let share = if matches!(model.board().geometry().shape, Shape::HexRectangle | Shape::HexRhombus) {
            HEX_COUNTER_SHARE
        } else {
            COUNTER_SHARE
        };
        let is_long = components.counters.iter().any(|(specimen, _)| matches!(specimen, Specimen::Long(..)));
        press.add_sheets(
            &components.counters,
            Vec2::splat(if is_long { cell } else { share * cell }),
            "print-counters",
        )?;
        let cards: Vec<(Specimen, u64)> =
            components.cards.iter().map(|&(card, count)| (Specimen::Card(card), count)).collect();
        // Letter paper is too short for three full cards.
        press.add_sheets(&cards, CARD * (paper.body().height() / (3.0 * CARD.y + 1.0)).min(1.0), "card-moves")?;

        let (pages, cell) = (press.pdf.page_count(), rules.has_board.then_some(cell / MILLIMETRE));
        Ok(Printed { bytes: press.pdf.finish(), pages, cell, faults: press.gallery.faults })
    }
}

impl Press<'_> {
    /// Where a game has several panels, each player needs their own of each.
    fn add_boards(&mut self, components: &Components) -> Result<(), PrintError> {
        let Edition { game, words, theme, .. } = *self.edition;
        let (model, names) = (game.model(), words.of(game.rules()));
        let scene = bare_board(model, theme, self.cell, &components.scenery);
        let board = self.pdf.picture(&svg::cutout(&scene, &self.gallery, svg::extent(&scene)))?;
        if model.rules.look.panels.len() == 1 {
            return add_tiles(&mut self.pdf, board, &words.say("print-board"), words);
        }
        for seat in model.rules.moving_seats() {
            for panel in model.panels(seat) {
                let title = format!("{} ({})", names.panel(&panel, seat, true), names.seat(seat));
                add_tiles(&mut self.pdf, board, &title, words)?;
            }
        }
        Ok(())
    }

    /// `caption` is the name of a message.
    fn add_sheets(&mut self, counted: &[(Specimen, u64)], size: Vec2, caption: &str) -> Result<(), PrintError> {
        let Edition { game, words, theme, paper, .. } = *self.edition;
        let teller = Teller::new(game.model(), &words.language);
        let all = counted.iter().flat_map(|&(specimen, count)| std::iter::repeat_n(specimen, count as usize));
        for sheet in sheets(all, size, paper) {
            let (scene, mut page) =
                (specimens(game.model(), theme, &teller, self.cell, &sheet.specimens), Page::default());
            page.place(self.pdf.picture(&svg::cutout(&scene, &self.gallery, sheet.block))?, sheet.block, sheet.block);
            sheet.specimens.iter().for_each(|&(_, place)| page.outline(place));
            page.add_cut_marks(sheet.block, size);
            self.pdf.add_page(page, &words.say(caption))?;
        }
        Ok(())
    }
}
