//! A whole position as the window would show it, with nothing in motion.

use emath::{Pos2, pos2};

use super::data::Symbol;
use super::{CardMarks, FRAME, Grid, Label, Laid, Marks, Offered, Scene, Selection, Sketch, TITLE, Tableau, Theme};
use crate::board::Cell;
use crate::game::{Change, Game, Runner, Teller};
use crate::ruleset::{ENGLISH, Seat};
use crate::state::{Move, State, View};

/// Where a panel's title goes.
pub fn title_place(grid: &Grid) -> Pos2 {
    pos2(grid.window.center().x, grid.window.top() - FRAME - TITLE / 2.0)
}

/// What somebody can play in a position, and what they have begun to do.
#[derive(Clone, Debug, Default)]
pub struct Grip {
    pub legal: Vec<Move>,
    pub selection: Selection,
    /// The panel and the cell that they point at, and what the move there would do.
    pub cell: Option<(usize, Cell)>,
    pub foreseen: Vec<Change>,
    /// The card that they point at.
    pub card: Option<Laid>,
}

pub struct Still<'a> {
    pub game: &'a Game,
    pub view: &'a View,
    /// The position to draw, which is the view's unless its secrets are laid open.
    pub shown: &'a State,
    pub flipped: bool,
}

impl Still<'_> {
    fn side(&self) -> Seat {
        self.view.viewer().unwrap_or(Seat::FIRST)
    }

    /// One for each panel, in English, with nobody playing.
    pub fn scenes(&self, theme: &Theme) -> Vec<Scene> {
        let tableau = Tableau::new(self.game.model(), Tableau::WINDOW, self.side(), self.flipped);
        self.scenes_on(&tableau, theme, ENGLISH, &Grip::default(), &mut Runner::new(self.game))
    }

    /// The titles of the panels are left in English.
    pub fn scenes_on(
        &self,
        tableau: &Tableau,
        theme: &Theme,
        language: &str,
        grip: &Grip,
        runner: &mut Runner,
    ) -> Vec<Scene> {
        let (model, Grip { legal, selection, .. }) = (self.game.model(), grip);
        // A fault here is for whoever has the snapshot to report.
        let marked = runner.marks(self.view).unwrap_or_default();
        let links = runner.links(self.view).unwrap_or_default();
        let mut scenes = Vec::new();
        for (index, (panel, grid)) in model.panels(self.side()).iter().zip(&tableau.grids).enumerate() {
            let mut sketch = Sketch::in_room(model, theme, tableau.arrangement.boards[index], grid.clone());
            let marks = Marks {
                view: self.view,
                shown: self.shown,
                marked: &marked,
                links: &links,
                hint: None,
                panel,
                offered: &Offered::new(model, panel, legal),
                selection,
                hovered: grip.cell.filter(|&(panel, _)| panel == index).map(|(_, cell)| cell),
                dragged: None,
                cursor: None,
                advised: &[],
                animation: None,
                aftermath: None,
                foreseen: &grip.foreseen,
            };
            marks.add_to(&mut sketch, runner);
            if index == 0 {
                sketch.add_reserves(self.shown, &tableau.slots, selection.held_stock(model, self.shown));
                sketch.add_dice(self.shown, tableau.arrangement.whole(), None);
                if let Some(table) = tableau.cards(model, self.shown) {
                    let teller = Teller::new(model, language);
                    let still = CardMarks::still(&table, self.shown, &teller);
                    CardMarks { legal, held: selection.card, hovered: grip.card, ..still }.add_to(&mut sketch);
                }
            }
            sketch.symbols.extend(marks.fogged(model).map(|cell| Symbol { cell, text: "?".to_owned() }));
            sketch.add_symbols(self.shown, panel);
            sketch.add_coordinates();
            if !panel.title.is_empty() {
                let (text, centre) = (panel.title.clone(), title_place(grid));
                sketch.title = Some(Label { text, centre, size: 16.0, color: theme.muted, tag: None });
            }
            scenes.push(sketch.scene);
        }
        scenes
    }
}
