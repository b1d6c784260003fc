//! Themes: the colours of the window, the board and the pieces.

use serde::{Deserialize, Serialize};

use super::color::{contrast, grey, mix, with_alpha};
use crate::ruleset::{Color, MAX_SEATS, Ruleset, Seat};
use crate::state::Piece;

/// Which of the colours that a game chooses for itself are used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameColors {
    #[default]
    All,
    /// Those of single kinds of piece, but not of the sides or the cells.
    Pieces,
    /// As `Pieces`, and all art is drawn in greys.
    None,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Theme {
    pub name: String,
    pub background: Color,
    pub panel: Color,
    pub control: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub frame: Color,
    pub coordinate: Color,
    pub cell: Color,
    pub dark_cell: Color,
    pub last_move: Color,
    pub selected: Color,
    pub legal: Color,
    pub illegal: Color,
    pub seats: [Color; MAX_SEATS],
    pub neutral: Color,
    #[serde(default)]
    pub game_colors: GameColors,
}

impl Theme {
    /// Where the theme overrules a game's colours, the lighter side stays the lighter.
    pub fn seat_color(&self, rules: &Ruleset, seat: Seat) -> Color {
        let own = |seat: Seat| rules.look.colors[seat.index()].unwrap_or(self.seats[seat.index()]);
        if self.game_colors == GameColors::All {
            return own(seat);
        }
        // Blue counts as darker than a red of the same brightness.
        let lightness = |Color([r, g, b, _]): Color| 4 * i32::from(r) + 6 * i32::from(g) - i32::from(b);
        let darker = rules.seats().filter(|&it| (lightness(own(it)), it) < (lightness(own(seat)), seat)).count();
        let mut palette = self.seats[..rules.players.len()].to_vec();
        palette.sort_by_key(|&it| lightness(it));
        palette[darker]
    }

    /// Whether a seat's pieces carry a shape: in a theme that does not rely on a game's colours, or where an earlier
    /// seat has nearly the same colour.
    pub fn needs_mark(&self, rules: &Ruleset, seat: Seat) -> bool {
        const NEAR: u8 = 40;
        let Color(own) = self.seat_color(rules, seat);
        let is_near = |Color(other): Color| own.iter().zip(other).all(|(one, other)| one.abs_diff(other) < NEAR);
        let mut earlier = rules.seats().take(seat.index());
        earlier.any(|other| self.game_colors != GameColors::All || is_near(self.seat_color(rules, other)))
    }

    pub fn piece_color(&self, rules: &Ruleset, piece: Piece) -> Color {
        let owners = piece.owner.map_or(self.neutral, |seat| self.seat_color(rules, seat));
        rules.look.art[piece.kind.index()]
            .color
            .map_or(owners, |it| if self.game_colors == GameColors::None { grey(it) } else { it })
    }

    /// The game's colour for its cells, unless it has none or the theme overrules it.
    pub fn game_cell(&self, rules: &Ruleset) -> Option<Color> {
        rules.look.cell_color.filter(|_| self.game_colors == GameColors::All)
    }

    fn game_frame(&self, rules: &Ruleset) -> Option<Color> {
        rules.look.frame_color.filter(|_| self.game_colors == GameColors::All)
    }

    pub fn frame_color(&self, rules: &Ruleset) -> Color {
        self.game_frame(rules).map_or(self.frame, |own| with_alpha(own, 255))
    }

    pub fn coordinate_color(&self, rules: &Ruleset) -> Color {
        self.game_frame(rules).map_or(self.coordinate, |frame| mix(contrast(frame), with_alpha(frame, 255), 0.15))
    }

    /// For a message about something that is wrong.
    pub fn warning(&self) -> Color {
        mix(with_alpha(self.illegal, 255), self.text, if self.game_colors == GameColors::None { 1.0 } else { 0.35 })
    }
}
