//! What a move did, worked out from the positions before and after it, and shown as motion.

use std::time::Duration;

use emath::{Rect, Vec2, vec2};

use super::color::{WHITE, with_alpha};
use super::{Figure, Label, Sketch, Sprite};
use crate::board::{Cell, bits};
use crate::ruleset::{Drawn, Seat};
use crate::state::{Model, Move, PanelView, Piece, State};

pub const DURATION: Duration = Duration::from_millis(620);
/// The share of that time in which pieces travel. The rest is for what their arrival does.
const TRAVEL: f32 = 0.36;
/// More changes than this would only be a flicker.
const MAX_CHANGES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// From this cell.
    Slide(Cell),
    Appear,
    /// It appears as a hit.
    Strike,
    /// It is the mover's own, or becomes another.
    Fade,
    Capture,
    /// Its bar changes by this much.
    Bar(i64),
}

#[derive(Clone, Copy, Debug)]
struct Actor {
    figure: Figure,
    cell: Cell,
    motion: Motion,
}

/// The motions of one panel's pieces.
#[derive(Clone, Debug, Default)]
pub struct Animation(Vec<Actor>);

impl Animation {
    pub fn new(
        model: &Model,
        panel: &PanelView<'_>,
        [before, after]: [&State; 2],
        mv: Option<Move>,
        mover: Seat,
    ) -> Self {
        let only_in = |one: &State, other: &State| -> Vec<(Piece, Cell)> {
            let cells = |piece| {
                let mut cells = model.cells_of(one, piece);
                bits::subtract(&mut cells, &model.cells_of(other, piece));
                cells.cells().take(MAX_CHANGES + 1).map(|cell| (piece, cell)).collect::<Vec<_>>()
            };
            panel.pieces().flat_map(cells).collect()
        };
        let (mut gone, mut came) = (only_in(before, after), only_in(after, before));
        if gone.len() + came.len() > MAX_CHANGES {
            return Self::default();
        }
        let from = mv.and_then(Move::from);
        let mut motions = Vec::new();
        // A piece may leave a heap or join one with no change to the pieces on top.
        let piled =
            from.zip(mv.and_then(Move::to)).and_then(|(from, to)| Some((panel.top_piece(after, to)?, from, to)));
        if let Some((piece, from, to)) = piled.filter(|&(piece, ..)| model.piles_of(piece).is_some()) {
            gone.retain(|&(_, cell)| cell != from);
            came.retain(|&(_, cell)| cell != from && cell != to);
            motions.push((piece, to, Motion::Slide(from)));
        }
        for &(piece, cell) in &came {
            let art = &model.rules.look.art[piece.kind.index()];
            let places = |list: &[(Piece, Cell)]| -> Vec<Cell> {
                list.iter().filter(|it| it.0 == piece).map(|it| it.1).collect()
            };
            // A piece that left one cell and came to one has moved. Anything else of the mover's came from their hand.
            let source = match (&places(&gone)[..], places(&came).len()) {
                (&[source], 1) => Some(source),
                _ => from.filter(|&it| it != cell && piece.owner == Some(mover)),
            };
            gone.retain(|it| !(Some(it.1) == source && it.0.owner == piece.owner));
            let arrival = if art.impact { Motion::Strike } else { Motion::Appear };
            motions.push((
                piece,
                cell,
                source.filter(|_| art.joins.is_none() && !art.impact).map_or(arrival, Motion::Slide),
            ));
        }
        let is_taken = |piece: Piece| piece.owner != Some(mover) && !model.rules.look.art[piece.kind.index()].impact;
        motions.extend(
            gone.iter()
                .map(|&(piece, cell)| (piece, cell, if is_taken(piece) { Motion::Capture } else { Motion::Fade })),
        );
        for piece in panel.pieces() {
            // Pieces in a row or a stack can be counted at a glance.
            let is_plain = model.piles_of(piece).is_some() && model.rules.look.piles != Some(Drawn::Heap);
            let Some(bar) = model.watched(piece.kind).filter(|_| !is_plain) else { continue };
            for cell in model.cells_of(after, piece).cells().take(MAX_CHANGES) {
                let was = match motions.iter().find(|it| (it.0, it.1) == (piece, cell)) {
                    _ if model.piles_of(piece).is_some() => cell,
                    Some(&(_, _, Motion::Slide(source))) if model.cells_of(before, piece).contains(source) => source,
                    Some(_) => continue,
                    None => cell,
                };
                let change = i64::from(model.attribute(after, piece, cell, bar))
                    - i64::from(model.attribute(before, piece, was, bar));
                motions.extend((change != 0).then_some((piece, cell, Motion::Bar(change))));
            }
        }
        if model.rules.look.piles == Some(Drawn::Heap) {
            motions.retain(|&(piece, _, motion)| model.piles_of(piece).is_none() || matches!(motion, Motion::Bar(_)));
        }
        let cast = |(piece, cell, motion): (Piece, Cell, Motion)| {
            let state = if matches!(motion, Motion::Fade | Motion::Capture) { before } else { after };
            Actor { figure: Figure::at(model, state, piece, cell), cell, motion }
        };
        Self(motions.into_iter().map(cast).collect())
    }

    /// Leaves out the slide to a cell, for a piece that a person has carried there.
    pub fn skip_slide_to(&mut self, target: Cell) {
        self.0.retain(|actor| actor.cell != target || !matches!(actor.motion, Motion::Slide(_)));
    }

    /// Whether something was taken or harmed.
    pub fn is_violent(&self) -> bool {
        self.0.iter().any(|actor| matches!(actor.motion, Motion::Capture | Motion::Strike | Motion::Bar(..0)))
    }

    /// The pieces that it draws itself at this moment, from 0 to 1.
    pub fn lifted(&self, moment: f32) -> impl Iterator<Item = (Piece, Cell)> + '_ {
        let arrives =
            move |motion| moment < TRAVEL && matches!(motion, Motion::Slide(_) | Motion::Appear | Motion::Strike);
        self.0.iter().filter(move |actor| arrives(actor.motion)).map(|actor| (actor.figure.piece, actor.cell))
    }

    /// Under the pieces until the next move: a tint where others arrived besides the move's `own` cells, and a ghost
    /// of each that was taken.
    pub(super) fn add_traces(&self, sketch: &mut Sketch<'_>, own: &[Cell]) {
        for actor in self.0.iter().filter(|actor| !own.contains(&actor.cell)) {
            let is_replaced = self.0.iter().any(|other| other.cell == actor.cell && other.motion != actor.motion);
            let is_joined = sketch.model.rules.look.art[actor.figure.piece.kind.index()].joins.is_some();
            match actor.motion {
                _ if is_joined => {}
                Motion::Slide(_) | Motion::Appear => sketch.wash(actor.cell, sketch.theme.last_move),
                Motion::Capture if !is_replaced => {
                    sketch.wash(actor.cell, with_alpha(sketch.theme.illegal, 70));
                    sketch.add_standing(actor.figure, actor.cell, 0.6, 110);
                }
                _ => {}
            }
        }
    }

    /// What each number changed by, which stays on the board until the next move.
    pub(super) fn add_aftermath(&self, sketch: &mut Sketch<'_>) {
        for actor in &self.0 {
            if let Motion::Bar(change) = actor.motion {
                add_change(sketch, actor.cell, change, 1.0);
            }
        }
    }

    pub fn add_to(&self, sketch: &mut Sketch<'_>, moment: f32) {
        let travel = emath::easing::cubic_in_out((moment / TRAVEL).min(1.0));
        let after = ((moment - TRAVEL) / (1.0 - TRAVEL)).max(0.0);
        let (fading, size, theme) = ((255.0 * (1.0 - after)) as u8, sketch.grid.cell, sketch.theme);
        // What leaves lies under what arrives.
        let (leaving, others): (Vec<&Actor>, Vec<&Actor>) =
            self.0.iter().partition(|actor| matches!(actor.motion, Motion::Fade | Motion::Capture));
        for &Actor { figure, cell, motion } in leaving.into_iter().chain(others) {
            let centre = sketch.grid.centre(cell);
            let is_joined = sketch.model.rules.look.art[figure.piece.kind.index()].joins.is_some();
            match motion {
                _ if is_joined => {}
                Motion::Slide(from) if moment < TRAVEL => {
                    sketch.add_piece(figure, sketch.grid.centre(from).lerp(centre, travel), 1.0, 255)
                }
                Motion::Appear | Motion::Strike if moment < TRAVEL => {
                    sketch.add_standing(figure, cell, 0.3 + 0.7 * travel, (255.0 * travel) as u8)
                }
                Motion::Fade | Motion::Capture if moment < TRAVEL => {
                    sketch.add_standing(
                        figure,
                        cell,
                        1.0 - 0.5 * travel * travel,
                        (255.0 * (1.0 - travel * travel)) as u8,
                    );
                }
                Motion::Bar(change) if after > 0.0 => add_change(sketch, cell, change, after),
                _ => {}
            }
            if after > 0.0 && matches!(motion, Motion::Capture | Motion::Strike | Motion::Bar(..0)) {
                let ring = Rect::from_center_size(centre, Vec2::splat((0.5 + after) * size));
                sketch.add(Sprite::Ring, ring, with_alpha(theme.illegal, fading));
            }
        }
    }
}

/// A tag that has `risen` some of the way, from 0 to 1.
fn add_change(sketch: &mut Sketch<'_>, cell: Cell, change: i64, risen: f32) {
    let (size, theme) = (sketch.grid.cell, sketch.theme);
    let tag = Some(with_alpha(if change < 0 { theme.illegal } else { theme.legal }, 255));
    let centre = sketch.grid.centre(cell) - vec2(0.2, 0.1 + 0.22 * risen) * size;
    let text = format!("{change:+}").replace('-', "−");
    sketch.labels.push(Label { text, centre, size: (0.16 * size).max(12.0), color: WHITE, tag });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Contest, Game};
    use crate::ruleset::Catalog;
    use crate::script::Tier;

    #[test]
    fn a_capture_is_a_slide_a_loss_and_a_wound() {
        let toml = r#"players = ["One", "Two"]
            board = { columns = 3, rows = 1 }
            pieces.pawn = { letter = "P", attributes = { life = 9 }, bar = "life", start = { One = "a1", Two = "b1 c1" } }"#;
        let rhai = "fn take(from, to) { move_piece(from, to); life[to.shift(E)] -= 4; }
            fn moves() { offer_steps(take, mine().shift(E), E); }";
        let rules = Catalog::shipped().load_files(&[("game.toml", toml), ("rules.rhai", rhai)], &[]).unwrap();
        let game = Game::new(rules, Tier::Native).unwrap();
        let (model, mut contest) = (game.model(), Contest::new(&game, 0).unwrap());
        let (before, mv) = (contest.state().clone(), contest.legal_moves()[0]);
        contest.play(mv).unwrap();
        let animation =
            Animation::new(model, &model.panels(Seat::FIRST)[0], [&before, contest.state()], Some(mv), Seat::FIRST);
        let motions: Vec<_> = animation.0.iter().map(|it| (model.board().name(it.cell), it.motion)).collect();
        let wanted = [("b1", Motion::Slide(mv.from().unwrap())), ("b1", Motion::Capture), ("c1", Motion::Bar(-4))];
        assert_eq!(motions, wanted.map(|it| (it.0.to_owned(), it.1)));
        assert!(animation.is_violent());
    }
}
