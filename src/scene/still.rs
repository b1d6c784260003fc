//! A position that nobody is playing on, as the window would show it.

use emath::{Pos2, Rect, Vec2, pos2};

use super::{Arrangement, FRAME, Grid, Label, Marks, Offered, Scene, Selection, Sketch, TITLE, Theme, Zoom};
use crate::game::{Game, Runner};
use crate::ruleset::{Ruleset, Seat};
use crate::state::{State, View};

/// What the boards get of a window at its usual size.
const ROOM: Vec2 = Vec2::new(952.0, 688.0);

/// Whether a seat's pieces all start in the upper half, so that its player would turn the board round.
pub fn starts_high(rules: &Ruleset, seat: Seat) -> bool {
    let geometry = rules.board.geometry();
    let starts = rules.kinds.iter().flat_map(|kind| &kind.start).filter(|(owner, _)| *owner == Some(seat));
    let mut rows = starts.flat_map(|(_, cells)| cells.cells()).map(|cell| geometry.coordinates(cell).1).peekable();
    rows.peek().is_some() && rows.all(|row| 2 * row > geometry.rows)
}

/// Where a panel's title goes.
pub fn title_place(grid: &Grid) -> Pos2 {
    pos2(grid.window.center().x, grid.window.top() - FRAME - TITLE / 2.0)
}

pub struct Still<'a> {
    pub game: &'a Game,
    pub view: &'a View,
    /// The position to draw, which is the view's unless its secrets are laid open.
    pub shown: &'a State,
    pub flipped: bool,
}

impl Still<'_> {
    /// One for each panel.
    pub fn scenes(&self, theme: &Theme) -> Vec<Scene> {
        let (model, mut runner) = (self.game.model(), Runner::new(self.game));
        let arrangement = Arrangement::new(&model.rules, Rect::from_min_size(Pos2::ZERO, ROOM));
        let panels = model.panels(self.view.viewer().unwrap_or(Seat::FIRST));
        // A fault here is for whoever has the snapshot to report.
        let marked = runner.marks(self.view).unwrap_or_default();
        let links = runner.links(self.view).unwrap_or_default();
        let mut scenes = Vec::new();
        for (panel, room) in panels.iter().zip(arrangement.boards) {
            let grid =
                Grid::new(model.board(), room, Zoom::default()).flipped(self.flipped && !model.rules.look.upright);
            let mut sketch = Sketch::new(model, theme, grid);
            let marks = Marks {
                view: self.view,
                shown: self.shown,
                marked: &marked,
                links: &links,
                hint: None,
                panel,
                offered: &Offered::new(model, panel, &[]),
                selection: &Selection::default(),
                hovered: None,
                dragged: None,
                cursor: None,
                advised: &[],
                animation: None,
                aftermath: None,
            };
            marks.add_to(&mut sketch, &mut runner);
            sketch.add_symbols(self.shown, panel);
            sketch.add_coordinates();
            if !panel.title.is_empty() {
                let (text, centre) = (panel.title.clone(), title_place(&grid));
                sketch.title = Some(Label { text, centre, size: 16.0, color: theme.muted, tag: None });
            }
            scenes.push(sketch.scene);
        }
        scenes
    }
}
