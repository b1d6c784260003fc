//! Drawing one card.
//!
//! Labels lie above all shapes, so a card writes only on the part of it that no other covers.

use emath::{Pos2, Rect, Vec2, vec2};

use super::color::{BLACK, WHITE, contrast, grey, mix, with_alpha};
use super::sprites::Emblem;
use super::table::Laid;
use super::{GameColors, Label, Quad, Sketch, Sprite};
use crate::game::Teller;
use crate::ruleset::{Bearer, Card, Color, OptionValue, Pips, Suit};

const PAPER: Color = Color([0xfb, 0xf9, 0xf3, 255]);
const INK: Color = Color([0x1e, 0x21, 0x28, 255]);
const RED: Color = Color([0xc6, 0x28, 0x28, 255]);
const GOLD: Color = Color([0xd9, 0xa5, 0x20, 255]);
const BACK: Color = Color([0x27, 0x45, 0x7e, 255]);
/// Cards with no colour of their own take these in turn.
const BANDS: [[u8; 3]; 6] = [
    [0x3b, 0x6e, 0xa8],
    [0xa8, 0x45, 0x3b],
    [0x3f, 0x82, 0x55],
    [0x7a, 0x52, 0xa0],
    [0xa8, 0x6e, 0x1e],
    [0x2c, 0x80, 0x88],
];
/// A text that would be smaller than this is left out. The window has none smaller than the second.
pub(super) const SMALLEST_TYPE: f32 = 6.5;
const LEGIBLE: f32 = 9.0;
/// About how wide a letter is, for its size.
const LETTER: f32 = 0.66;

/// The places of the pips of a rank up to ten, from -1 to 1 across and down.
fn pip_places(rank: u8) -> Vec<Vec2> {
    let (sides, middle): (&[f32], &[f32]) = match rank {
        2 => (&[], &[-1.0, 1.0]),
        3 => (&[], &[-1.0, 0.0, 1.0]),
        4 => (&[-1.0, 1.0], &[]),
        5 => (&[-1.0, 1.0], &[0.0]),
        6 => (&[-1.0, 0.0, 1.0], &[]),
        7 => (&[-1.0, 0.0, 1.0], &[-0.5]),
        8 => (&[-1.0, 0.0, 1.0], &[-0.5, 0.5]),
        9 => (&[-1.0, -0.33, 0.33, 1.0], &[0.0]),
        _ => (&[-1.0, -0.33, 0.33, 1.0], &[-0.67, 0.67]),
    };
    let pairs = sides.iter().flat_map(|&down| [vec2(-1.0, down), vec2(1.0, down)]);
    pairs.chain(middle.iter().map(|&down| vec2(0.0, down))).collect()
}

/// A text in at most so many lines of some width, which ends in `…` if it is cut.
pub(super) fn fitted(text: &str, size: f32, width: f32, most_lines: usize) -> Vec<String> {
    let letters = ((width / (LETTER * size)) as usize).max(1);
    let mut lines: Vec<String> = textwrap::wrap(text, letters).into_iter().map(String::from).collect();
    let is_cut = lines.len() > most_lines;
    lines.truncate(most_lines);
    if let Some(last) = lines.last_mut().filter(|_| is_cut) {
        *last = last.chars().take(letters - 1).chain(['…']).collect();
    }
    lines
}

/// Stats as people read them. A flag is its name if it is set.
pub fn stat_lines(rules: &crate::ruleset::Ruleset, bearer: Bearer, teller: &Teller<'_>) -> Vec<String> {
    let line = |(name, value): (&str, &OptionValue)| match value {
        OptionValue::Flag(flag) => flag.then(|| teller.name(name)),
        OptionValue::Choice(word) => Some(format!("{}: {}", teller.name(name), teller.name(word))),
        number => Some(format!("{}: {number}", teller.name(name))),
    };
    rules.stats_of(bearer).filter_map(line).collect()
}

impl Sketch<'_> {
    pub(super) fn card_color(&self, color: Color) -> Color {
        if self.theme.game_colors == GameColors::None { with_alpha(grey(color), 255) } else { color }
    }

    fn add_emblem(&mut self, emblem: Emblem, centre: Pos2, size: f32, angle: f32, color: Color) {
        let rect = Rect::from_center_size(centre, Vec2::splat(size));
        self.quads.push(Quad { sprite: Sprite::Emblem(emblem), rect, angle, color });
    }

    /// Lines one under another, from `top`. Returns where they end.
    fn add_lines(&mut self, lines: Vec<String>, top: Pos2, size: f32, color: Color) -> f32 {
        let mut centre = top + vec2(0.0, 0.6 * size);
        for text in lines {
            self.labels.push(Label { text, centre, size, color, tag: None });
            centre.y += 1.2 * size;
        }
        centre.y - 0.6 * size
    }

    /// `edge` is the colour of a line round it, which marks it out.
    pub(super) fn add_card(&mut self, laid: Laid, edge: Option<Color>, teller: &Teller<'_>) {
        let (rect, unit) = (laid.rect, laid.rect.height());
        self.largest_sprite = self.largest_sprite.max(unit);
        self.add(Sprite::Card, rect.translate(vec2(-0.008, 0.015) * unit).expand(1.0), with_alpha(BLACK, 70));
        let (outline, width) = edge.map_or((mix(PAPER, BLACK, 0.45), 0.7), |color| (color, 3.0));
        self.add(Sprite::Card, rect.expand(width), outline);
        self.add(Sprite::Card, rect, PAPER);
        match laid.card.map(|card| (card, self.model.rules.card(card).pips)) {
            Some((_, Some(pips))) => self.add_pips(laid, pips),
            Some((card, None)) => self.add_words(laid, card, teller),
            None => {
                let back = self.card_color(BACK);
                self.add(Sprite::Card, rect.shrink(0.04 * unit), back);
                for (share, color) in [(0.56, mix(back, WHITE, 0.35)), (0.46, back), (0.24, mix(back, WHITE, 0.35))] {
                    self.add_emblem(Emblem::Suit(Suit::Diamonds), rect.center(), share * unit, 0.0, color);
                }
            }
        }
    }

    fn add_pips(&mut self, Laid { rect, exposed, .. }: Laid, pips: Pips) {
        let (unit, suit) = (rect.height(), Emblem::Suit(pips.suit));
        let color = if pips.suit.is_red() { self.card_color(RED) } else { INK };
        let (corner, size) = (rect.min + vec2(0.105, 0.11) * unit, if pips.rank == 10 { 0.125 } else { 0.155 } * unit);
        if size >= SMALLEST_TYPE && exposed >= 0.17 * unit {
            self.labels.push(Label { text: pips.index().to_owned(), centre: corner, size, color, tag: None });
        }
        self.add_emblem(suit, corner + vec2(0.0, 0.15 * unit), 0.125 * unit, 0.0, color);
        self.add_emblem(suit, rect.max - vec2(0.09, 0.1) * unit, 0.11 * unit, std::f32::consts::PI, color);
        match pips.rank {
            1 | 14 => self.add_emblem(suit, rect.center(), 0.34 * unit, 0.0, color),
            11..=13 => {
                let (gold, panel) =
                    (self.card_color(GOLD), Rect::from_center_size(rect.center(), vec2(0.33, 0.72) * unit));
                self.add(Sprite::Block, panel.expand(0.008 * unit), color);
                self.add(Sprite::Block, panel, mix(PAPER, gold, 0.25));
                self.add_emblem(
                    Emblem::Court(pips.rank),
                    rect.center() - vec2(0.0, 0.16 * unit),
                    0.29 * unit,
                    0.0,
                    mix(gold, BLACK, 0.15),
                );
                self.add_emblem(suit, rect.center() + vec2(0.0, 0.16 * unit), 0.24 * unit, 0.0, color);
            }
            rank => {
                for place in pip_places(rank) {
                    let angle = if place.y > 0.0 { std::f32::consts::PI } else { 0.0 };
                    self.add_emblem(suit, rect.center() + place * vec2(0.1, 0.29) * unit, 0.135 * unit, angle, color);
                }
            }
        }
    }

    fn add_words(&mut self, Laid { rect, exposed, .. }: Laid, card: Card, teller: &Teller<'_>) {
        let (rules, unit) = (&self.model.rules, rect.height());
        let (face, [r, g, b]) = (&rules.look.cards[card.index()], BANDS[card.index() % BANDS.len()]);
        let color = self.card_color(face.color.unwrap_or(Color([r, g, b, 255])));
        let (text, stats) = (teller.card_text(card), stat_lines(rules, Bearer::Card(card), teller).join(", "));
        let inner = rect.shrink(0.035 * unit);
        let is_bare = text.is_empty() && stats.is_empty() && face.picture.is_none();
        let band = if is_bare { inner } else { inner.with_max_y(inner.top() + 0.2 * unit) };
        let mut body = inner.with_min_y(band.bottom() + 0.02 * unit);
        self.add(Sprite::Card, inner, color);
        if !is_bare {
            self.add(Sprite::Block, body.shrink(0.015 * unit).with_min_y(band.bottom()), mix(PAPER, color, 0.06));
        }
        if face.picture.is_some() {
            let side = if text.is_empty() { 0.56 } else { 0.3 } * unit;
            self.add(
                Sprite::CardArt(card),
                Rect::from_center_size(body.center_top() + vec2(0.0, side / 2.0), Vec2::splat(side)),
                WHITE,
            );
            body.min.y += side;
        }

        let (title, width) = (teller.card_title(card), exposed.min(rect.width()) - 0.08 * unit);
        let longest_word = title.split_whitespace().map(|word| word.chars().count()).max().unwrap_or(1) as f32;
        let usual = if is_bare {
            0.3
        } else if title.chars().count() as f32 * LETTER * 0.11 * unit > width {
            0.085
        } else {
            0.11
        };
        let size = (usual * unit).min(width / (LETTER * longest_word)).floor().max(LEGIBLE);
        if 0.12 * unit < SMALLEST_TYPE || width < 2.0 * size {
            return;
        }
        let (middle, lines) = (
            rect.left() + 0.04 * unit + width / 2.0,
            fitted(&title, size, width, (band.height() / size / 1.1).max(1.0) as usize),
        );
        let top = band.center().y - 0.6 * size * lines.len() as f32;
        self.add_lines(lines, Pos2::new(middle, top), size, contrast(color));
        if is_bare || exposed.round() < rect.width().floor() {
            return;
        }
        // Stats that are all that a card has to say take the place of its text, and are larger.
        let (text, stats, share) =
            if text.is_empty() && face.picture.is_none() { (stats, String::new(), 0.1) } else { (text, stats, 0.068) };
        let mut size = (share * unit).floor().max(LEGIBLE);
        let height_at = |size: f32| {
            let lines =
                |text: &String| if text.is_empty() { 0 } else { fitted(text, size, width - 4.0, usize::MAX).len() };
            1.2 * size * (lines(&text) + lines(&stats)) as f32
        };
        while size > LEGIBLE && height_at(size) > body.height() - 0.03 * unit {
            size -= 1.0;
        }
        let room = ((body.height() - 0.03 * unit) / (1.2 * size)) as usize;
        let footer = if stats.is_empty() {
            Vec::new()
        } else {
            fitted(&stats, size, width - 4.0, if text.is_empty() { room } else { room / 3 })
        };
        let (lines, footer_height) =
            (fitted(&text, size, width - 4.0, room - footer.len()), 1.2 * size * footer.len() as f32);
        let top = body.center().y - footer_height / 2.0 - 0.6 * size * lines.len() as f32 - 0.01 * unit;
        self.add_lines(lines, Pos2::new(middle, top), size, INK);
        self.add_lines(
            footer,
            Pos2::new(middle, body.bottom() - 0.03 * unit - footer_height),
            size,
            mix(color, BLACK, 0.3),
        );
    }
}
