//! The dice, which are drawn below the board.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use super::arrangement::{DICE_ROOM, FRAME};
use super::color::mix;
use super::{Label, Quad, Sketch, Sprite};
use crate::ruleset::Color;
use crate::state::{Chance, State};

const GAP: f32 = 8.0;
const MAX_DICE: usize = 12;
/// How often a die shows another face as it tumbles.
const TUMBLES: f32 = 7.0;

impl Sketch<'_> {
    /// `tumbling` is how far along their roll is, from 0 to 1.
    pub fn add_dice(&mut self, state: &State, boards: Rect, tumbling: Option<f32>) {
        let Some(dice) = self.model.rules.look.dice.as_ref().filter(|_| !state.is_over()) else { return };
        let (mut numbers, size) = (self.model.dice(state), DICE_ROOM - 2.0 * GAP);
        numbers.truncate(MAX_DICE);
        let own = self.theme.seat_color(&self.model.rules, state.turn());
        let (pitch, y) = (size + 1.5 * GAP, boards.bottom() + FRAME + GAP + size / 2.0 + 2.0);
        for (place, &number) in numbers.iter().enumerate() {
            let centre = pos2(boards.center().x + pitch * (place as f32 - (numbers.len() - 1) as f32 / 2.0), y);
            let (face, angle) = tumbling.map_or((number, 0.0), |moment| {
                let mut chance = Chance::new(Chance::derive(place as u64, (moment * TUMBLES) as u64));
                let spin = (1.0 - moment).powi(2) * if place % 2 == 0 { 9.0 } else { -8.0 };
                (dice.faces[chance.below(dice.faces.len() as u64) as usize], spin)
            });
            self.outside(|sketch| sketch.add_die(centre, size, face, angle, own));
        }
    }

    fn add_die(&mut self, centre: Pos2, size: f32, number: i64, angle: f32, color: Color) {
        const PAIRS: [Vec2; 4] = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0), vec2(0.0, 1.0)];
        let (square, ink) = (Rect::from_center_size(centre, Vec2::splat(size)), super::contrast(color));
        self.quads.push(Quad { sprite: Sprite::Die, rect: square.expand(1.5), angle, color: mix(color, ink, 0.6) });
        self.quads.push(Quad { sprite: Sprite::Die, rect: square, angle, color });
        if !(0..=9).contains(&number) {
            return self.labels.push(Label {
                text: number.to_string(),
                centre,
                size: 0.42 * size,
                color: ink,
                tag: None,
            });
        }
        let pairs = PAIRS.into_iter().take(number as usize / 2).flat_map(|pip| [pip, -pip]);
        for pip in pairs.chain((number % 2 == 1).then_some(Vec2::ZERO)) {
            let at = centre + emath::Rot2::from_angle(angle) * pip * 0.26 * size;
            self.scene.add(Sprite::Disc, Rect::from_center_size(at, Vec2::splat(0.19 * size)), ink);
        }
    }
}
