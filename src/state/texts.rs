//! The strings of a ruleset, by number.

use std::hash::{DefaultHasher, Hash, Hasher};

use elsa::sync::FrozenMap;
use indexmap::IndexSet;

/// The numbers of texts that are built start here, and stay below twice this.
const FIRST_BUILT: u32 = 1 << 30;
const MAX_BUILT: usize = 100_000;
const MAX_BUILT_BYTES: usize = 500;

/// A string that a ruleset has written or built, by its number. States and native code hold only the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Text(pub(crate) u32);

impl Text {
    pub const PLY_LIMIT: Self = Self(0);
    pub const NO_MOVES: Self = Self(1);
    pub const TIME: Self = Self(2);
    pub const RESIGNATION: Self = Self(3);
}

/// The engine's own reasons for ending a game, and every string of a ruleset.
#[derive(Debug)]
pub struct Texts {
    written: IndexSet<String>,
    /// What templates have made. Each is numbered by its hash, so that all threads and both tiers agree.
    built: FrozenMap<u32, String>,
    /// Whether the scripts have a template that is not just for the status line.
    pub has_templates: bool,
}

impl Default for Texts {
    fn default() -> Self {
        let written = ["ply limit", "no moves", "time", "resignation"].map(str::to_owned).into();
        Self { written, built: FrozenMap::new(), has_templates: false }
    }
}

impl Texts {
    /// The reason of a draw that the players have agreed to.
    pub const AGREEMENT: &str = "agreement";
    /// The reason of a game in which at most one side has not been put out.
    pub const ELIMINATION: &str = "elimination";

    pub fn add(&mut self, text: &str) -> Text {
        self.find(text).unwrap_or_else(|| Text(self.written.insert_full(text.to_owned()).0 as u32))
    }

    /// A text that is written out whole.
    pub fn find(&self, text: &str) -> Option<Text> {
        self.written.get_index_of(text).map(|index| Text(index as u32))
    }

    /// The number of any text. Equal texts get equal numbers.
    pub fn build(&self, text: &str) -> Result<Text, String> {
        if let Some(written) = self.find(text) {
            return Ok(written);
        } else if text.len() > MAX_BUILT_BYTES {
            return Err(format!("a text that is built for the engine can have at most {MAX_BUILT_BYTES} bytes"));
        }
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let mut hash = hasher.finish() as u32;
        loop {
            let number = FIRST_BUILT + hash % FIRST_BUILT;
            let held = match self.built.get(&number) {
                Some(held) => held,
                None if self.built.len() < MAX_BUILT => self.built.insert(number, text.to_owned()),
                None => return Err(format!("the script has built more than {MAX_BUILT} different texts")),
            };
            if held == text {
                return Ok(Text(number));
            }
            hash = hash.wrapping_add(1);
        }
    }

    pub fn get(&self, Text(number): Text) -> &str {
        let written = self.written.get_index(number as usize).map(String::as_str);
        written.or_else(|| self.built.get(&number)).unwrap_or_default()
    }

    /// Those that are written out whole.
    pub fn iter(&self) -> impl Iterator<Item = (Text, &str)> {
        (0..).map(Text).zip(self.written.iter().map(String::as_str))
    }
}
