//! What is drawn on a board besides its pieces: the last move, the legal moves, and previews.

use emath::{Pos2, Rect, Vec2, vec2};

use super::color::{BLACK, WHITE, with_alpha};
use super::{Animation, Figure, Label, Offered, Selection, Sketch, Sprite};
use crate::board::{Cell, CellSet, bits};
use crate::game::{Change, Link, Marked, Runner};
use crate::ruleset::{Color, Drawn, Influence, MarkStyle, Seat};
use crate::state::{Deed, Model, Move, PanelView, State, View};

/// The room that a tag with a score needs, so that no other covers it.
const TAG: Vec2 = vec2(64.0, 22.0);

/// The least width of the glow round a piece in danger.
const LEAST_GLOW: f32 = 42.0;

/// On a board of more cells than this, the few cells that are closed are shaded.
const LARGE_BOARD: usize = 400;

const FOG: Color = Color([0x2a, 0x30, 0x3c, 150]);

/// One panel of a game, and what the person is doing to it.
pub struct Marks<'a> {
    pub view: &'a View,
    /// The position to draw, which is the view's unless its secrets are laid open.
    pub shown: &'a State,
    pub marked: &'a [Marked],
    pub links: &'a [Link],
    pub hint: Option<Move>,
    pub panel: &'a PanelView<'a>,
    pub offered: &'a Offered,
    pub selection: &'a Selection,
    pub hovered: Option<Cell>,
    /// Where the piece that is being dragged is.
    pub dragged: Option<Pos2>,
    /// The cell that the keyboard is on.
    pub cursor: Option<Cell>,
    pub advised: &'a [(Move, String)],
    /// With how far along it is, from 0 to 1.
    pub animation: Option<(&'a Animation, f32)>,
    /// The last move's, once it has been played out.
    pub aftermath: Option<&'a Animation>,
    /// What the move under the pointer would do.
    pub foreseen: &'a [Change],
}

impl Marks<'_> {
    /// Adds the pieces to a scene, with the marks below and above them.
    pub fn add_to(&self, sketch: &mut Sketch<'_>, runner: &mut Runner) {
        let (shown, theme, model) = (self.shown, sketch.theme, sketch.model);
        let from = self.selection.from.filter(|&it| self.offered.sources.contains(it));
        self.add_last_move(sketch);
        self.add_selection(sketch, from);
        self.add_marked(sketch, MarkStyle::Danger);
        let held =
            from.filter(|_| self.dragged.is_some()).and_then(|cell| Some((self.panel.top_piece(shown, cell)?, cell)));
        let lifted: Vec<_> =
            self.animation.iter().flat_map(|&(animation, moment)| animation.lifted(moment)).chain(held).collect();
        sketch.add_pieces(shown, self.panel, &lifted);
        self.animation.into_iter().for_each(|(animation, moment)| animation.add_to(sketch, moment));
        self.fogged(sketch.model).for_each(|cell| sketch.wash(cell, FOG));
        self.add_links(sketch);
        // With a piece in the hand, the numbers that matter are those of the move to come.
        if let Some(aftermath) = self.aftermath.filter(|_| from.is_none()) {
            aftermath.add_aftermath(sketch);
        }
        self.add_marked(sketch, MarkStyle::Warning);
        self.add_marked(sketch, MarkStyle::Highlight);
        self.add_open_cells(sketch, from);
        for target in from.into_iter().flat_map(|from| self.offered.targets(from)) {
            self.add_target(sketch, target);
        }
        for target in self.selection.stock.into_iter().flat_map(|stock| self.offered.drops(model, stock)) {
            self.add_target(sketch, target);
        }
        for target in self.selection.card.into_iter().flat_map(|card| self.offered.aims(model, card)) {
            self.add_target(sketch, target);
        }
        let onward = self.selection.chains.iter().filter(|chain| from.is_some() && chain[0].from() == from);
        for end in onward.filter_map(|chain| chain.last()?.to()) {
            sketch.add_on(end, Sprite::Ring, 0.36, with_alpha(theme.legal, 255));
        }
        if let Some(cell) = self.cursor.or(self.hovered) {
            self.add_hover(sketch, runner, from, cell);
        }
        if let Some(hint) = self.hint.filter(|it| self.panel.takes(it.action())) {
            let covered = runner.footprint(self.view, hint).ok().flatten();
            covered.iter().flat_map(CellSet::cells).for_each(|cell| sketch.wash(cell, theme.selected));
            sketch.add_move(hint, with_alpha(theme.legal, 255));
        }
        self.add_advice(sketch);
        if let Some(cursor) = self.cursor {
            let share = (14.0 / sketch.grid.cell).max(1.0);
            sketch.add_on(cursor, Sprite::Ring, share, BLACK);
            sketch.add_on(cursor, Sprite::Ring, 0.88 * share, WHITE);
        }
        if let Some(((piece, cell), pointer)) = held.zip(self.dragged) {
            sketch.add_piece(Figure::at(sketch.model, shown, piece, cell), pointer, 1.08, 255);
        }
        let carried = self.selection.stock.zip(self.dragged).filter(|_| self.offered.turnings.is_empty());
        if let Some(((_, kind), pointer)) = carried {
            sketch.outside(|sketch| sketch.add_piece(model.piece(kind, shown.turn()).into(), pointer, 1.08, 255));
        }
    }

    fn add_target(&self, sketch: &mut Sketch<'_>, target: Cell) {
        let (theme, is_row) = (sketch.theme, sketch.model.rules.look.piles == Some(Drawn::Row));
        match self.panel.top_piece(self.shown, target).map(|piece| piece.owner) {
            // The pieces of a row are not in the middle of their place, so there is nothing to ring.
            _ if is_row => {
                sketch.wash(target, with_alpha(theme.legal, 90));
                sketch.add_on(target, Sprite::Disc, 0.3, with_alpha(theme.legal, 255));
            }
            None => sketch.add_on(target, Sprite::Disc, 0.3, theme.legal),
            Some(None) => sketch.add_on(target, Sprite::Ring, 0.96, theme.accent),
            Some(Some(owner)) if owner == self.shown.turn() => sketch.add_on(target, Sprite::Ring, 0.96, theme.legal),
            Some(Some(_)) => sketch.add_on(target, Sprite::Ring, 0.96, theme.illegal),
        }
    }

    /// A short arrow that stops at the piece which is acted on.
    fn add_links(&self, sketch: &mut Sketch<'_>) {
        let is_shown = |link: &&Link| self.animation.is_none() && self.panel.top_piece(self.shown, link.to).is_some();
        for &Link { influence, from, to } in self.links.iter().filter(is_shown) {
            let (size, theme) = (sketch.grid.cell, sketch.theme);
            let (source, target) = (sketch.grid.centre(from), sketch.grid.centre(to));
            let inset = (target - source).normalized() * 0.33 * size;
            let color = with_alpha(if influence == Influence::Harm { theme.illegal } else { theme.legal }, 255);
            sketch.add_arrow(source + inset, target - inset, 0.55 * size, 2.0, WHITE);
            sketch.add_arrow(source + inset, target - inset, 0.55 * size, 0.0, color);
        }
    }

    fn add_advice(&self, sketch: &mut Sketch<'_>) {
        let mut taken: Vec<Pos2> = Vec::new();
        for (place, (mv, score)) in
            self.advised.iter().enumerate().rev().filter(|(_, (mv, _))| self.panel.takes(mv.action()))
        {
            let Some(to) = mv.to() else { continue };
            sketch.add_move(*mv, with_alpha(sketch.theme.legal, if place == 0 { 255 } else { 140 }));
            let mut centre = sketch.grid.centre(to).lerp(sketch.grid.centre(mv.from().unwrap_or(to)), 0.3);
            while taken.iter().any(|&it| (it - centre).abs().x < TAG.x && (it - centre).abs().y < TAG.y) {
                centre.y -= TAG.y / 4.0;
            }
            taken.push(centre);
            let (text, tag) = (format!("{}: {score}", place + 1), Some(with_alpha(BLACK, 205)));
            sketch.labels.push(Label { text, centre, size: 13.0, color: WHITE, tag });
        }
    }

    /// The cells of the last move that has any, as the viewer saw it.
    fn add_last_move(&self, sketch: &mut Sketch<'_>) {
        let (view, side) = (self.view, self.view.viewer().unwrap_or(Seat::FIRST));
        // Each panel keeps its own last move, so both players' shots stay marked.
        let recent = view.events().iter().rev().take(sketch.model.rules.look.panels.len());
        let mut moves = recent.filter_map(|event| match event.deed {
            Deed::Move(mv) if self.panel.shows_move(mv.action(), event.seat == side) => Some(mv),
            _ => None,
        });
        let cells: Vec<Cell> = moves.next().into_iter().flat_map(|mv| mv.from().into_iter().chain(mv.to())).collect();
        cells.iter().for_each(|&cell| sketch.wash(cell, sketch.theme.last_move));
        if let Some(aftermath) = self.aftermath {
            aftermath.add_traces(sketch, &cells);
        }
    }

    /// A mark is on a piece. Only where there is just one panel can it be on an empty cell too.
    fn add_marked(&self, sketch: &mut Sketch<'_>, style: MarkStyle) {
        if self.animation.is_some() {
            return;
        }
        let (theme, is_alone) = (sketch.theme, sketch.model.rules.look.panels.len() == 1);
        let cells = self.marked.iter().filter(|marked| marked.style == style).flat_map(|marked| marked.cells.cells());
        for cell in cells.filter(|&cell| is_alone || self.panel.top_piece(self.shown, cell).is_some()) {
            match style {
                MarkStyle::Danger => {
                    // Faint discs add up to a glow, which on a small cell spills over so that it can be seen.
                    let widest = (LEAST_GLOW / sketch.grid.cell).max(1.0);
                    for step in 0..8_u8 {
                        let share = widest * (1.0 - 0.05 * f32::from(step));
                        sketch.add_on(cell, Sprite::Disc, share, with_alpha(theme.illegal, 80));
                    }
                }
                MarkStyle::Warning => {
                    let centre = sketch.grid.centre(cell) + vec2(0.33, -0.33) * sketch.grid.cell;
                    let size = (0.28 * sketch.grid.cell).max(6.0);
                    let square = |side: f32| Rect::from_center_size(centre, Vec2::splat(side));
                    sketch.add(Sprite::Disc, square(size + 2.0), WHITE);
                    sketch.add(Sprite::Disc, square(size), with_alpha(theme.illegal, 255));
                    if size >= 12.0 {
                        sketch.labels.push(Label {
                            text: "!".to_owned(),
                            centre,
                            size: 0.8 * size,
                            color: WHITE,
                            tag: None,
                        });
                    }
                }
                MarkStyle::Highlight => {
                    sketch.add_on(cell, Sprite::Disc, 0.34, with_alpha(BLACK, 170));
                    sketch.add_on(cell, Sprite::Disc, 0.27, WHITE);
                }
            }
        }
    }

    /// The piece in the hand or under the pointer, and on a large board the few cells that are closed.
    fn add_selection(&self, sketch: &mut Sketch<'_>, from: Option<Cell>) {
        let (model, theme, offered) = (sketch.model, sketch.theme, self.offered);
        if let Some(cell) = from {
            sketch.wash(cell, theme.selected);
        } else if let Some(cell) = self.hovered.filter(|&cell| offered.sources.contains(cell)) {
            sketch.wash(cell, with_alpha(theme.selected, 80));
        }
        if offered.is_mostly_open(model)
            && model.board().is_grid()
            && model.board().geometry().area() > LARGE_BOARD
            && !offered.is_empty()
        {
            let mut closed = CellSet::clone(model.board().cells());
            bits::subtract(&mut closed, &offered.singles);
            closed.cells().for_each(|cell| sketch.wash(cell, with_alpha(BLACK, 28)));
        }
    }

    /// The cells that are a move by themselves. Where most are, only those that hold a piece.
    fn add_open_cells(&self, sketch: &mut Sketch<'_>, from: Option<Cell>) {
        let (is_mostly_open, color) = (self.offered.is_mostly_open(sketch.model), sketch.theme.legal);
        if !self.offered.turnings.is_empty()
            || from.is_some()
            || self.selection.stock.is_some()
            || self.selection.card.is_some()
            || sketch.raster.is_some()
        {
            return;
        }
        let needs_no_card = |&cell: &Cell| {
            sketch.model.decks().is_empty()
                || self.offered.between(None, cell).iter().any(|&mv| sketch.model.card_of(mv).is_none())
        };
        let open: Vec<Cell> = self.offered.singles.cells().filter(needs_no_card).collect();
        for cell in open {
            match self.panel.top_piece(self.shown, cell) {
                Some(_) => sketch.add_on(cell, Sprite::Ring, 0.96, with_alpha(color, 170)),
                None if is_mostly_open => {}
                None => sketch.add_on(cell, Sprite::Disc, 0.24, with_alpha(color, 130)),
            }
        }
    }

    fn add_hover(&self, sketch: &mut Sketch<'_>, runner: &mut Runner, from: Option<Cell>, cell: Cell) {
        let (view, theme) = (self.view, sketch.theme);
        // A preview is only a help, so a script that fails in one is left to fail in the move itself.
        let placement = self.selection.placement(sketch.model, self.offered, cell);
        if let Some(placement) = placement.filter(|_| from.is_none() && !self.offered.sources.contains(cell)) {
            let color = if self.offered.contains(placement) { theme.legal } else { theme.illegal };
            let covered = runner.footprint(view, placement).ok().flatten();
            covered.iter().flat_map(CellSet::cells).for_each(|cell| sketch.wash(cell, color));
        } else if !self.offered.between(from, cell).is_empty() {
            let is_face = sketch.model.board().sort(cell) == crate::board::Sort::Face;
            sketch.wash(cell, if is_face { with_alpha(theme.selected, 80) } else { theme.legal });
            self.add_changes(sketch);
        }
    }

    /// What is certain is a number. Otherwise it is how likely any change is, how large it may be, and how likely it is to be the end.
    fn add_changes(&self, sketch: &mut Sketch<'_>) {
        let (theme, size) = (sketch.theme, (0.18 * sketch.grid.cell).max(12.0));
        let percent =
            |share: f32| format!("{:.0}%", (100.0 * share).clamp(1.0, if share < 1.0 { 99.0 } else { 100.0 }));
        for change in self.foreseen {
            let [near, far] = if change.most < 0 { [change.most, change.least] } else { [change.least, change.most] };
            let range = if near == far { format!("{near:+}") } else { format!("{near:+}…{far:+}") }.replace('-', "−");
            let lines = match (change.is_certain(), change.removal > 0.0) {
                (true, true) => vec![format!("{range} ✕")],
                (true, false) => vec![range],
                (false, is_deadly) => {
                    let odds =
                        [format!("{}: {range}", percent(change.likelihood)), format!("{}: ✕", percent(change.removal))];
                    odds[..1 + usize::from(is_deadly)].to_vec()
                }
            };
            let tag = Some(with_alpha(if change.least < 0 { theme.illegal } else { theme.legal }, 255));
            let mut centre = sketch.grid.centre(change.cell) - vec2(0.0, 0.28 * sketch.grid.cell);
            for text in lines.into_iter().rev() {
                sketch.outer_labels.push(Label { text, centre, size, color: WHITE, tag });
                centre.y -= 1.55 * size;
            }
        }
    }

    /// The cells that are out of sight. There are none where the secrets are laid open.
    pub(super) fn fogged(&self, model: &Model) -> impl Iterator<Item = Cell> + use<> {
        let is_foggy = model.rules.fog.is_some() && self.shown == self.view.seen();
        let unseen = is_foggy.then(|| model.unseen(self.shown, self.view.viewer()));
        unseen.map_or(Vec::new(), |unseen| unseen.cells().collect()).into_iter()
    }
}
