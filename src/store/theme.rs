//! Reading and writing themes.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Store, StoreError, file};
use crate::scene::Theme;

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes");

impl Theme {
    /// The one that a new user has.
    pub fn usual() -> Self {
        Self::shipped().swap_remove(0)
    }

    /// The themes that are built into the library, by file name.
    pub fn shipped() -> Vec<Self> {
        SHIPPED.files().filter_map(|it| file::parse(it.path(), it.contents_utf8()?).ok()).collect()
    }

    /// The light one, on white.
    pub fn for_paper() -> Self {
        let light = Self::shipped().into_iter().find(|theme| theme.name == "Light").unwrap_or_else(Self::usual);
        Self { background: crate::scene::WHITE, ..light }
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

    /// The one in the user's settings. A fault in a file is for the window to report.
    pub fn chosen_theme(&self) -> Theme {
        let (name, (themes, _)) = (self.settings().unwrap_or_default().theme, self.themes());
        themes.into_iter().find(|theme| theme.name == name).unwrap_or_else(Theme::usual)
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
