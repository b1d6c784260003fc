//! The strings of a ruleset, by number.

use indexmap::IndexSet;

/// A string written in a ruleset, by its number. States and native code hold only the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Text(pub(crate) u32);

impl Text {
    pub const PLY_LIMIT: Self = Self(0);
    pub const NO_MOVES: Self = Self(1);
    pub const TIME: Self = Self(2);
    pub const RESIGNATION: Self = Self(3);
}

/// The engine's own reasons for ending a game, and every string of a ruleset.
#[derive(Clone, Debug)]
pub struct Texts(IndexSet<String>);

impl Default for Texts {
    fn default() -> Self {
        Self(["ply limit", "no moves", "time", "resignation"].map(str::to_owned).into())
    }
}

impl Texts {
    pub fn add(&mut self, text: &str) -> Text {
        self.find(text).unwrap_or_else(|| Text(self.0.insert_full(text.to_owned()).0 as u32))
    }

    pub fn find(&self, text: &str) -> Option<Text> {
        self.0.get_index_of(text).map(|index| Text(index as u32))
    }

    pub fn get(&self, text: Text) -> &str {
        self.0.get_index(text.0 as usize).map_or("", String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Text, &str)> {
        (0..).map(Text).zip(self.0.iter().map(String::as_str))
    }
}
