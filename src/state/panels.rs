//! Which pieces each picture of the board shows. The window and the terminal both ask here.

use super::{Model, Piece, Sheet, State};
use crate::board::Cell;
use crate::ruleset::{Panel, Seat};

/// One of the look's panels, from one seat's side of the table.
pub struct PanelView<'a> {
    model: &'a Model,
    panel: &'a Panel,
    pub title: String,
    /// From the bottom up.
    sheets: Vec<&'a Sheet>,
}

impl Model {
    pub fn panels<'a>(&'a self, side: Seat) -> Vec<PanelView<'a>> {
        let (rules, layout) = (&self.rules, &self.layout);
        let opponent = Seat::from_index(side.number() % rules.players.len());
        let view = |panel: &'a Panel| {
            let Panel { title, layers, .. } = panel;
            let chosen = layers.iter().map(|&(layer, theirs)| {
                layout.sheet(layout.sheet_id(layer, Some(if theirs { opponent } else { side })))
            });
            PanelView {
                model: self,
                panel,
                title: title
                    .replace("{me}", &rules.player(side).name.text)
                    .replace("{opponent}", &rules.player(opponent).name.text),
                sheets: if layers.is_empty() { self.terrain_first() } else { chosen.collect() },
            }
        };
        rules.look.panels.iter().map(view).collect()
    }

    /// All the sheets, with terrain at the bottom: a layer of neutral pieces, of which some are there from the start.
    fn terrain_first(&self) -> Vec<&Sheet> {
        let is_terrain = |sheet: &Sheet| {
            let mut kinds = self.rules.kinds.iter().filter(|kind| kind.layer == sheet.layer);
            kinds.clone().all(|kind| kind.neutral) && kinds.any(|kind| !kind.start.is_empty())
        };
        let mut sheets: Vec<&Sheet> = self.layout.sheets.iter().collect();
        sheets.sort_by_key(|sheet| !is_terrain(sheet));
        sheets
    }
}

impl PanelView<'_> {
    /// The title as the TOML writes it, with `{me}` and `{opponent}`, for a player or for an onlooker.
    pub fn title_pattern(&self, is_player: bool) -> &str {
        if is_player && !self.panel.player_title.is_empty() { &self.panel.player_title } else { &self.panel.title }
    }

    /// The uppermost piece on a cell.
    pub fn top_piece(&self, state: &State, cell: Cell) -> Option<Piece> {
        self.sheets.iter().rev().find_map(|sheet| sheet.piece_at(state, cell))
    }

    /// The pieces that it shows on a cell, from the bottom up.
    pub fn pieces_at(&self, state: &State, cell: Cell) -> Vec<Piece> {
        self.sheets.iter().filter_map(|sheet| sheet.piece_at(state, cell)).collect()
    }

    /// Every piece that the panel can show, from the bottom up.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + '_ {
        self.sheets.iter().flat_map(|sheet| self.model.pieces_on(sheet))
    }

    /// Whether an action's moves are played by clicking on this panel.
    pub fn takes(&self, action: usize) -> bool {
        let name = &self.model.actions[action].name;
        self.panel.actions.is_empty() || self.panel.actions.iter().any(|it| it.text == *name)
    }

    /// Whether a move is marked on this panel. The other side's show where one's own do not.
    pub fn shows_move(&self, action: usize, own: bool) -> bool {
        self.panel.actions.is_empty() || self.takes(action) == own
    }
}
