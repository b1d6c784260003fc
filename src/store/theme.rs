//! Themes: the colours of the window, the board and the pieces.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::{Store, StoreError, file};
use crate::ruleset::{Color, MAX_SEATS};

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes");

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
    /// The themes that are built into the library, by file name.
    pub fn shipped() -> Vec<Self> {
        SHIPPED.files().filter_map(|it| file::parse(it.path(), it.contents_utf8()?).ok()).collect()
    }
}

impl Store {
    /// The folders that themes are read from. A later one's replace an earlier one's of the same name.
    pub fn theme_folders(&self) -> [PathBuf; 2] {
        [self.home.join("themes"), "themes".into()]
    }

    /// Every theme, and the faults of the files that cannot be read.
    pub fn themes(&self) -> (Vec<Theme>, Vec<StoreError>) {
        let (mut themes, mut faults) = (Theme::shipped(), Vec::new());
        for path in self.theme_folders().iter().flat_map(|it| file::list(it)) {
            match file::read::<Theme>(&path) {
                Ok(theme) => match themes.iter_mut().find(|it| it.name == theme.name) {
                    Some(same) => *same = theme,
                    None => themes.push(theme),
                },
                Err(fault) => faults.push(fault),
            }
        }
        (themes, faults)
    }

    /// Writes a theme, and returns the name that it has been given. Only the one that it was `edited_from` is
    /// replaced: if another has its name, it gets a number.
    pub fn keep_theme(&self, theme: &Theme, edited_from: Option<&str>) -> Result<String, StoreError> {
        let ([folder, _], (known, _)) = (self.theme_folders(), self.themes());
        let is_same = edited_from == Some(&theme.name);
        let is_free = |name: &String| is_same || known.iter().all(|it| it.name != *name);
        let numbered = (2..).map(|number: u32| format!("{} {number}", theme.name));
        let name = [theme.name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        let theme = &Theme { name, ..theme.clone() };
        let has_name = |path: &Path| file::read::<Theme>(path).is_ok_and(|it| it.name == theme.name);
        let own = file::list(&folder).into_iter().rfind(|it| has_name(it));
        let path = own.unwrap_or_else(|| file::new_path(&folder, &theme.name));
        file::write(&path, theme).map(|()| theme.name.clone())
    }
}
