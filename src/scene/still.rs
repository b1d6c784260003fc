//! A position that nobody is playing on, as the window would show it.

use emath::{Pos2, Rect, Vec2, pos2};

use super::data::Symbol;
use super::placement::Placement;
use super::{
    Arrangement, CardMarks, CardTable, FRAME, Grid, Label, Marks, Offered, Scene, Selection, Sketch, TITLE, Theme, Zoom,
};
use crate::board::CellSet;
use crate::game::{Game, Runner, Teller};
use crate::ruleset::{ENGLISH, Ruleset, Seat};
use crate::state::{State, View};

/// What the boards get of a window at its usual size.
const ROOM: Vec2 = Vec2::new(952.0, 688.0);

/// Whether a seat's home, or else all its pieces at the start, lie in the upper half, so that its player would turn the board round.
pub fn starts_high(rules: &Ruleset, seat: Seat) -> bool {
    let placement = Placement::new(&rules.board);
    let starts = rules.kinds.iter().flat_map(|kind| &kind.start).filter(|(owner, _)| *owner == Some(seat));
    let home: Vec<&CellSet> = match rules.look.home {
        Some(region) => rules.regions[region].cells.get(seat.index()).into_iter().collect(),
        None => starts.map(|(_, cells)| cells).collect(),
    };
    let least_rise = if placement.graph.is_some() { 0.1 } else { 0.6 * placement.pitch() };
    let mut rises = home
        .into_iter()
        .flat_map(CellSet::cells)
        .map(|cell| placement.bounds.center().y - placement.site(cell).centre.y)
        .peekable();
    rises.peek().is_some() && rises.all(|rise| rise > least_rise)
}

/// The seat whose side of the table is at the bottom of the screen.
pub fn near_seat(rules: &Ruleset, side: Seat, is_flipped: bool) -> Seat {
    let has_sides = rules.seats().any(|seat| starts_high(rules, seat));
    rules.seats().find(|&seat| has_sides && starts_high(rules, seat) == is_flipped).unwrap_or(side)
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
        for (panel, &room) in panels.iter().zip(&arrangement.boards) {
            let grid =
                Grid::new(model.board(), room, Zoom::default()).flipped(self.flipped && !model.rules.look.upright);
            let mut sketch = Sketch::in_room(model, theme, room, grid.clone());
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
                foreseen: &[],
            };
            marks.add_to(&mut sketch, &mut runner);
            if scenes.is_empty() {
                let near = near_seat(&model.rules, self.view.viewer().unwrap_or(Seat::FIRST), grid.is_flipped());
                sketch.add_reserves(self.shown, &super::slots(model, arrangement.whole(), near), None);
                sketch.add_dice(self.shown, arrangement.whole(), None);
                if let Some(room) = arrangement.cards {
                    let table = CardTable::new(model, self.shown, room, self.view.viewer().unwrap_or(Seat::FIRST));
                    CardMarks::still(&table, self.shown, &Teller::new(model, ENGLISH)).add_to(&mut sketch);
                }
            }
            sketch.symbols.extend(marks.fogged(model).map(|cell| Symbol { cell, text: "?".to_owned() }));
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
