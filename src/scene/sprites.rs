//! The pictures that a scene is made of, and what each is drawn from.

use emath::Vec2;

use super::Theme;
use super::color::WHITE;
use super::media::{Drawing, svg_document};
use super::placement::Placement;
use crate::ruleset::{Card, Color, MAX_SEATS, Picture, Seat, Suit};
use crate::state::{Model, Piece};

/// A smaller token has no room for its letter.
const SMALLEST_LETTERED: u32 = 22;

/// A sign on a card of the standard deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Emblem {
    Suit(Suit),
    /// The jack's shield, the queen's coronet or the king's crown, by rank.
    Court(u8),
}

impl Emblem {
    /// An SVG path in a box 100 wide.
    pub fn outline(self) -> &'static str {
        match self {
            Self::Suit(Suit::Clubs) => {
                "M50 3A22 22 0 0 1 67 39A22 22 0 1 1 55 70Q56 88 67 97H33Q44 88 45 70A22 22 0 1 1 33 39A22 22 0 0 1 50 3Z"
            }
            Self::Suit(Suit::Diamonds) => "M50 2Q67 28 89 50Q67 72 50 98Q33 72 11 50Q33 28 50 2Z",
            Self::Suit(Suit::Spades) => {
                "M50 2C62 24 93 38 93 61A20 20 0 0 1 55 70Q56 88 67 97H33Q44 88 45 70A20 20 0 0 1 7 61C7 38 38 24 50 2Z"
            }
            Self::Suit(Suit::Hearts) => "M50 96C38 74 5 56 5 30A23 23 0 0 1 50 24A23 23 0 0 1 95 30C95 56 62 74 50 96Z",
            Self::Court(11) => {
                "M50 6Q68 16 88 15V48Q88 78 50 96Q12 78 12 48V15Q32 16 50 6ZM26 50V64L50 46L74 64V50L50 32Z"
            }
            Self::Court(12) => "M16 76L4 34L26 54L29 22L42 50L50 12L58 50L71 22L74 54L96 34L84 76ZM17 82H83V92H17Z",
            Self::Court(_) => {
                "M45 2H55V11H64V20H55V34Q70 22 86 30Q104 46 84 76H16Q-4 46 14 30Q30 22 45 34V20H36V11H45ZM17 82H83V94H17Z"
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    // These are white, and take their colour when drawn.
    Block,
    Hex,
    Disc,
    Ring,
    /// A square with round corners.
    Die,
    /// The same, for a rectangle of a card's shape.
    Card,
    Emblem(Emblem),
    /// The shape that tells a seat's pieces apart without colour.
    Mark(Seat),
    Piece(Piece),
    /// A piece in the guise with this index.
    Guise(Piece, usize),
    /// What is drawn over each cell of a piece.
    Overlay(Piece),
    CardArt(Card),
    /// The look's picture of a cell.
    Ground,
    /// The look's picture of the whole board.
    Background,
    /// A piece that covers this many cells of a rank.
    Joined(Piece, u32),
}

impl Sprite {
    /// Whether it is one of the engine's plain shapes, and not a picture.
    pub fn is_shape(self) -> bool {
        matches!(
            self,
            Self::Block
                | Self::Hex
                | Self::Disc
                | Self::Ring
                | Self::Die
                | Self::Card
                | Self::Emblem(_)
                | Self::Mark(_)
        )
    }
}

const SHAPES: [(Sprite, &str); 5] = [
    (Sprite::Die, r#"<rect x="1" y="1" width="98" height="98" rx="18"/>"#),
    (Sprite::Block, r#"<rect x="-9" y="-9" width="118" height="118"/>"#),
    (Sprite::Hex, r#"<path d="M50 0 100 25V75L50 100 0 75V25z"/>"#),
    (Sprite::Disc, r#"<circle cx="50" cy="50" r="49"/>"#),
    (Sprite::Ring, r##"<circle cx="50" cy="50" r="45" fill="none" stroke="#fff" stroke-width="8"/>"##),
];

/// The corners of each seat's mark, in a box 100 wide. The first seat goes unmarked on the board.
pub const MARKS: [&[[f32; 2]]; MAX_SEATS] = [
    &[],
    &[[50.0, 2.0], [98.0, 50.0], [50.0, 98.0], [2.0, 50.0]],
    &[[50.0, 4.0], [96.0, 84.0], [4.0, 84.0]],
    &[[16.0, 16.0], [84.0, 16.0], [84.0, 84.0], [16.0, 84.0]],
    &[[4.0, 16.0], [96.0, 16.0], [50.0, 96.0]],
    &[[4.0, 34.0], [96.0, 34.0], [96.0, 66.0], [4.0, 66.0]],
    &[[34.0, 4.0], [66.0, 4.0], [66.0, 96.0], [34.0, 96.0]],
    &[[72.0, 6.0], [94.0, 28.0], [28.0, 94.0], [6.0, 72.0]],
];

/// A piece with no art, or with art that cannot be drawn, is a token.
const TOKEN: &str = r#"<circle cx="50" cy="53" r="40" fill="black" opacity=".25"/>
    <circle class="side line" cx="50" cy="50" r="39" stroke-width="3"/>
    <circle class="accent" cx="50" cy="50" r="31" fill="none" stroke-width="1.5" opacity=".45"/>"#;

/// What one sprite is drawn from.
#[derive(Clone)]
pub(super) struct Source {
    pub sprite: Sprite,
    pub picture: Option<Picture>,
    /// The engine's own shapes, for when there is no picture or it fails.
    pub shapes: String,
    pub letter: Option<String>,
    pub owner: Color,
    /// Its width.
    pub cells: u32,
}

/// The picture of a whole board.
#[derive(Clone)]
pub(super) struct Backdrop {
    pub picture: Picture,
    /// In cell widths.
    extent: Vec2,
    owner: Color,
}

impl Backdrop {
    const MAX_SIDE: f32 = 2048.0;

    pub fn of(model: &Model, theme: &Theme) -> Option<Self> {
        let (picture, placement) = (model.rules.look.background.clone()?, Placement::new(model.board()));
        let owner = theme.game_cell(&model.rules).unwrap_or(theme.cell);
        Some(Self { picture, extent: placement.bounds.shrink(placement.margin()).size(), owner })
    }

    /// At so many pixels to a cell, if that is not too large.
    pub fn drawing(&self, size: u32) -> Drawing {
        let pixels =
            (self.extent * (size as f32).min(Self::MAX_SIDE / self.extent.max_elem())).round().max(Vec2::splat(1.0));
        Drawing { width: pixels.x as u32, height: pixels.y as u32, owner: self.owner }
    }

    /// What stands in for a picture that cannot be drawn.
    pub fn plain(drawing: Drawing) -> Vec<u8> {
        drawing.owner.0.repeat((drawing.width * drawing.height) as usize)
    }
}

impl Source {
    fn shape(sprite: Sprite, shapes: String) -> Self {
        Self { sprite, picture: None, shapes, letter: None, owner: WHITE, cells: 1 }
    }

    /// Every sprite that a game can need.
    pub fn all(model: &Model, theme: &Theme) -> Vec<Self> {
        let rules = &model.rules;
        let mut sources: Vec<Self> = SHAPES.map(|(sprite, shape)| Self::shape(sprite, shape.to_owned())).into();
        for seat in rules.seats().skip(1) {
            let points: Vec<String> = MARKS[seat.index()].iter().map(|[x, y]| format!("{x},{y}")).collect();
            sources.push(Self::shape(Sprite::Mark(seat), format!(r#"<polygon points="{}"/>"#, points.join(" "))));
        }
        if let Some(picture) = &rules.look.cell_art {
            let (picture, owner) = (Some(picture.clone()), theme.game_cell(rules).unwrap_or(theme.cell));
            sources.push(Self { picture, owner, ..Self::shape(Sprite::Ground, String::new()) });
        }
        if !rules.cards.is_empty() {
            sources.push(Self::shape(
                Sprite::Card,
                r#"<rect x=".4" y=".3" width="99.2" height="99.4" rx="8" ry="5.8"/>"#.to_owned(),
            ));
            for emblem in Suit::ALL.map(Emblem::Suit).into_iter().chain([11, 12, 13].map(Emblem::Court)) {
                sources.push(Self::shape(Sprite::Emblem(emblem), format!(r#"<path d="{}"/>"#, emblem.outline())));
            }
        }
        for (card, face) in rules.all_cards().zip(&rules.look.cards).filter(|(_, face)| face.picture.is_some()) {
            let (picture, owner) = (face.picture.clone(), face.color.unwrap_or(theme.accent));
            let letter = rules.card(card).title.chars().next().map(String::from);
            sources.push(Self { picture, owner, letter, ..Self::shape(Sprite::CardArt(card), TOKEN.to_owned()) });
        }
        for kind in rules.all_kinds() {
            let art = &rules.look.art[kind.index()];
            let owners = rules.seats().take(if rules.kind(kind).neutral { 1 } else { usize::MAX });
            for piece in owners.map(|seat| model.piece(kind, seat)) {
                let source = |sprite, picture: Option<&Picture>, cells| Self {
                    sprite,
                    picture: picture.cloned(),
                    shapes: TOKEN.to_owned(),
                    // The only kind of piece needs no letter, unless it stands in for art.
                    letter: (picture.is_some() || rules.kinds.len() > 1).then(|| rules.kind(kind).letter.clone()),
                    owner: theme.piece_color(rules, piece),
                    cells,
                };
                sources.push(source(Sprite::Piece(piece), art.picture(piece.owner).or(art.joined.first()), 1));
                for (index, guise) in art.guises.iter().enumerate() {
                    sources.push(source(Sprite::Guise(piece, index), Some(&guise.picture), 1));
                }
                if let Some(overlay) = &art.overlay {
                    // A token in its place would hide the piece.
                    let pictured = source(Sprite::Overlay(piece), Some(overlay), 1);
                    sources.push(Self { shapes: String::new(), letter: None, ..pictured });
                }
                let joined = (1..=art.longest_joined()).zip(&art.joined);
                sources
                    .extend(joined.map(|(cells, picture)| source(Sprite::Joined(piece, cells), Some(picture), cells)));
            }
        }
        sources
    }

    /// The engine's own shapes as an SVG, for drawing at this height.
    pub fn own_svg(&self, height: u32) -> String {
        let letter = self.letter.as_ref().filter(|_| height >= SMALLEST_LETTERED).map(|letter| {
            let size = 42 - 6 * letter.chars().count().min(3);
            let style =
                format!(r#"font-family="sans-serif" font-weight="bold" font-size="{size}" text-anchor="middle""#);
            let signs: String = letter.chars().map(|sign| format!("&#{};", u32::from(sign))).collect();
            format!(r#"<text class="trim" x="50" y="{}" {style}>{signs}</text>"#, 51 + size / 3)
        });
        svg_document(&format!("{}{}", self.shapes, letter.unwrap_or_default()))
    }
}
