//! A small picture of a position, which is not played on.

use emath::{Pos2, Rect, vec2};

use super::{CardMarks, CardTable, Grid, Sketch, Theme, Zoom, with_alpha};
use crate::game::Teller;
use crate::ruleset::Seat;
use crate::state::{Model, Move, State};

pub struct Diagram<'a> {
    pub model: &'a Model,
    pub state: &'a State,
    /// Which of the game's panels, and from whose side.
    pub panel: (usize, Seat),
    pub moves: &'a [Move],
}

impl<'a> Diagram<'a> {
    pub const FRAME: f32 = 6.0;

    pub fn new(model: &'a Model, state: &'a State) -> Self {
        Self { model, state, panel: (0, Seat::FIRST), moves: &[] }
    }

    /// How tall a picture of this width is.
    pub fn height(model: &Model, width: f32) -> f32 {
        if !model.rules.has_board {
            return 0.75 * width;
        }
        let room = Rect::from_min_size(Pos2::ZERO, vec2(width - 2.0 * Self::FRAME, 100.0 * width));
        Grid::new(model.board(), room, Zoom::default()).window.height() + 2.0 * Self::FRAME
    }

    pub fn sketch(&self, room: Rect, theme: &'a Theme, language: &str) -> Sketch<'a> {
        let (model, inner, (panel, side)) = (self.model, room.shrink(Self::FRAME), self.panel);
        let mut sketch = Sketch::in_room(model, theme, inner, Grid::new(model.board(), inner, Zoom::default()));
        if !model.rules.has_board {
            let mut seen = self.state.clone();
            model.conceal(&mut seen, Some(side));
            let (table, teller) =
                (CardTable::new(model, &seen, inner.shrink(Self::FRAME), side), Teller::new(model, language));
            CardMarks { hints: self.moves, ..CardMarks::still(&table, &seen, &teller) }.add_to(&mut sketch);
        }
        if let Some(panel) = model.panels(side).get(panel) {
            sketch.add_pieces(self.state, panel, &[]);
        }
        for &mv in self.moves {
            sketch.add_move(mv, with_alpha(theme.legal, 255));
        }
        sketch
    }
}
