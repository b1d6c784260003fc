//! Positions as SVG.

use std::fmt::{self, Debug};
use std::path::PathBuf;

use super::playing::Match;
use crate::scene::media::Helper;
use crate::scene::{Still, Theme, starts_high, svg};

/// Draws positions as the window does.
///
/// A small file of art can be made to take hours or gigabytes to draw. So a painter either trusts the game, or has its
/// art drawn by another process, which can be stopped. Either way, the SVG can run no script and fetch nothing.
///
/// ```
/// # let toml = "players = ['First', 'Second']\nboard = { columns = 3, rows = 3 }\npieces.stone = { letter = 'S' }";
/// # let rhai = "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); }";
/// # let playing = rulesmith::Game::from_text(toml, rhai)?.start(1)?;
/// let painting = rulesmith::Painter::trusting().paint(&playing, 1);
/// assert!(painting.svg.contains("<svg") && painting.warnings.is_empty());
/// # Ok::<(), rulesmith::Error>(())
/// ```
pub struct Painter {
    helper: Helper,
    theme: Theme,
}

/// A position, drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Painting {
    /// A whole document, which needs no other file.
    pub svg: String,
    /// A sentence for each file of art that could not be drawn. A plain token stands in for it.
    pub warnings: Vec<String>,
}

impl Painter {
    /// Draws a game's art in this process, with no bound on time or memory. It is for the shipped games and your own.
    pub fn trusting() -> Self {
        Self { helper: Helper::trusting(), theme: Theme::usual() }
    }

    /// Has the art drawn by `program`, which is the `rulesmith` binary. It is for games from strangers.
    pub fn guarded(program: impl Into<PathBuf>) -> Self {
        Self { helper: Helper::new(program), theme: Theme::usual() }
    }

    /// The position as a seat sees it, or as a spectator does if there is no such seat.
    pub fn paint(&mut self, playing: &Match, seat: usize) -> Painting {
        let (game, viewer) = (playing.0.game(), playing.viewer(seat));
        let view = playing.0.view(viewer);
        let flipped = viewer.is_some_and(|seat| starts_high(game.rules(), seat));
        let scenes = Still { game, view: &view, shown: view.seen(), flipped }.scenes(&self.theme);
        let gallery = svg::Gallery::new(game.model(), &self.theme, &scenes, &mut self.helper);
        let svg = svg::document(&game.rules().name, &scenes, &gallery, self.theme.background);
        Painting { svg, warnings: gallery.faults }
    }
}

impl Debug for Painter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Painter").finish_non_exhaustive()
    }
}
